#include "serve/server.h"

#include "base/text.h"
#include "world/embedded.h"
#include "world/library.h"

#include <arpa/inet.h>
#include <errno.h>
#include <glib.h>
#include <microhttpd.h>
#include <string.h>
#include <unistd.h>

enum { USUAL_PORT = 4040, LONGEST_WAIT_SECONDS = 20, MOST_CONNECTIONS = 64 };

/* A page asks here to be answered when the build that it shows is no longer the latest. */
#define WAIT_PATH "/.weft/newer-than/"

struct Server {
    struct {
        __typeof__(&MHD_start_daemon) start_daemon;
        __typeof__(&MHD_stop_daemon) stop_daemon;
        __typeof__(&MHD_lookup_connection_value) lookup_value;
        __typeof__(&MHD_create_response_from_buffer) create_response;
        __typeof__(&MHD_add_response_header) add_header;
        __typeof__(&MHD_queue_response) queue_response;
        __typeof__(&MHD_destroy_response) destroy_response;
    } http;
    struct MHD_Daemon *daemon;
    unsigned port;

    GMutex lock; /* guards what follows */
    GCond shown;
    gint64 version; /* a time, so that a restarted server repeats none; 0 before the first build */
    Arena *arena;
    Output *output;
    char *messages;
};

typedef struct {
    unsigned status;
    const char *type;
    Buffer body;
} Answer;

static const char *media_type(const char *path) {
    static const char *const types[][2] = {{".html", "text/html; charset=utf-8"},
                                           {".css", "text/css; charset=utf-8"},
                                           {".js", "text/javascript; charset=utf-8"},
                                           {".svg", "image/svg+xml"},
                                           {".png", "image/png"},
                                           {".jpg", "image/jpeg"},
                                           {".jpeg", "image/jpeg"},
                                           {".gif", "image/gif"},
                                           {".otf", "font/otf"},
                                           {".ttf", "font/ttf"}};
    for (size_t i = 0; i < COUNT_OF(types); i++)
        if (text_ends_with(path, types[i][0]))
            return types[i][1];
    return "text/plain; charset=utf-8";
}

static void add_preview_parts(const Server *server, Buffer *page) {
    if (server->messages && *server->messages) {
        buffer_printf(page,
                      "<style>%s</style><pre id=\"weft-errors\" role=\"alert\" tabindex=\"0\">",
                      embedded_file("templates/preview.css").data);
        buffer_add_html(page, server->messages, strlen(server->messages));
        buffer_add(page, "</pre>");
    }
    buffer_printf(page, "<script data-wait=\"" WAIT_PATH "%" G_GINT64_FORMAT "\">%s</script>",
                  server->version, embedded_file("templates/preview.js").data);
}

static void answer_file(const Server *server, const char *url, Answer *answer) {
    const char *path = arena_printf(answer->body.arena, "%s%s", url + (*url == '/'),
                                    text_ends_with(url, "/") ? "index.html" : "");
    Bytes file = server->output ? output_find(server->output, path) : (Bytes){0};
    answer->type = media_type(path);
    if (file.data) {
        buffer_add_bytes(&answer->body, file.data, file.length);
    } else if (text_equal(path, "favicon.ico")) {
        answer->status = MHD_HTTP_NO_CONTENT;
    } else {
        answer->status = MHD_HTTP_NOT_FOUND;
        buffer_add(&answer->body, "<!doctype html><title>weft</title><p>The book has no such page "
                                  "now. <a href=\"/\">Front page</a></p>");
    }
    if (text_ends_with(path, ".html"))
        add_preview_parts(server, &answer->body);
}

/* Called with the lock held. */
static bool wait_for_other_than(Server *server, gint64 version) {
    gint64 deadline = g_get_monotonic_time() + LONGEST_WAIT_SECONDS * G_TIME_SPAN_SECOND;
    while (server->version == version || !server->version)
        if (!g_cond_wait_until(&server->shown, &server->lock, deadline))
            return false;
    return true;
}

/* Another site could give its own name the loopback address, and then read the book. */
static bool is_own_host(const char *host) {
    size_t length = host ? strcspn(host, ":") : 0;
    return length == strlen("localhost") && (g_ascii_strncasecmp(host, "localhost", length) == 0 ||
                                             text_starts_with(host, "127.0.0.1"));
}

static void answer_request(Server *server, const char *url, Answer *answer) {
    g_mutex_lock(&server->lock);
    if (!text_starts_with(url, WAIT_PATH)) {
        wait_for_other_than(server, 0);
        answer_file(server, url, answer);
    } else if (!wait_for_other_than(server, g_ascii_strtoll(url + strlen(WAIT_PATH), NULL, 10))) {
        answer->status = MHD_HTTP_NO_CONTENT;
    }
    g_mutex_unlock(&server->lock);
}

static enum MHD_Result on_request(void *data, struct MHD_Connection *connection, const char *url,
                                  const char *method, const char *version, const char *upload,
                                  size_t *upload_size, void **request) {
    (void)version, (void)upload, (void)upload_size, (void)request;
    Server *server = data;
    Answer answer = {MHD_HTTP_OK, "text/plain", {.arena = arena_new()}};
    if (!is_own_host(server->http.lookup_value(connection, MHD_HEADER_KIND, "Host")))
        answer.status = MHD_HTTP_FORBIDDEN;
    else if (!text_equal(method, "GET") && !text_equal(method, "HEAD"))
        answer.status = MHD_HTTP_METHOD_NOT_ALLOWED;
    else
        answer_request(server, url, &answer);
    struct MHD_Response *response = server->http.create_response(
        answer.body.length, (void *)buffer_text(&answer.body), MHD_RESPMEM_MUST_COPY);
    server->http.add_header(response, "Content-Type", answer.type);
    server->http.add_header(response, "Cache-Control", "no-cache");
    server->http.add_header(response, "X-Content-Type-Options", "nosniff");
    server->http.add_header(response, "Cross-Origin-Resource-Policy", "same-origin");
    enum MHD_Result result = server->http.queue_response(connection, answer.status, response);
    server->http.destroy_response(response);
    arena_free(answer.body.arena);
    return result;
}

static bool load_http(Server *server, Diagnostics *diagnostics) {
    void *library = library_open(diagnostics, "libmicrohttpd.so.12", "libmicrohttpd12");
    if (!library)
        return false;
    server->http.start_daemon = FROM_LIBRARY(library, MHD_start_daemon);
    server->http.stop_daemon = FROM_LIBRARY(library, MHD_stop_daemon);
    server->http.lookup_value = FROM_LIBRARY(library, MHD_lookup_connection_value);
    server->http.create_response = FROM_LIBRARY(library, MHD_create_response_from_buffer);
    server->http.add_header = FROM_LIBRARY(library, MHD_add_response_header);
    server->http.queue_response = FROM_LIBRARY(library, MHD_queue_response);
    server->http.destroy_response = FROM_LIBRARY(library, MHD_destroy_response);
    return true;
}

/* Gives a listening socket and sets `*port` to its port, or gives -1 and sets `errno`. */
static int listen_on_loopback(unsigned *port) {
    struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons(*port), .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t size = sizeof address;
    int listener = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    if (listener < 0)
        return -1;
    setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int));
    if (bind(listener, (struct sockaddr *)&address, size) != 0 ||
        listen(listener, SOMAXCONN) != 0 ||
        getsockname(listener, (struct sockaddr *)&address, &size) != 0) {
        close(listener);
        return -1;
    }
    *port = ntohs(address.sin_port);
    return listener;
}

static void release_server(void *data) {
    Server *server = data;
    server_show(server, NULL, NULL, "");
    server->http.stop_daemon(server->daemon);
    arena_free(server->arena);
    g_free(server->messages);
}

Server *server_start(const Context *context, long port) {
    Server *server = NEW(context->arena, Server);
    if (!load_http(server, context->diagnostics))
        return NULL;
    server->port = port < 0 ? USUAL_PORT : (unsigned)port;
    int listener = listen_on_loopback(&server->port);
    if (listener < 0 && port < 0) {
        server->port = 0;
        listener = listen_on_loopback(&server->port);
    }
    if (listener >= 0)
        server->daemon = server->http.start_daemon(
            MHD_USE_AUTO_INTERNAL_THREAD | MHD_USE_THREAD_PER_CONNECTION, 0, NULL, NULL, on_request,
            server, MHD_OPTION_LISTEN_SOCKET, listener, MHD_OPTION_CONNECTION_LIMIT,
            (unsigned)MOST_CONNECTIONS, MHD_OPTION_CONNECTION_TIMEOUT, 3U * LONGEST_WAIT_SECONDS,
            MHD_OPTION_END);
    if (!server->daemon) {
        add_hint(report(context->diagnostics, SEVERITY_SETUP, (Span){0},
                        "cannot listen on port %u: %s", server->port, g_strerror(errno)),
                 "choose another with --port");
        return NULL;
    }
    arena_defer(context->arena, release_server, server);
    return server;
}

unsigned server_port(const Server *server) {
    return server->port;
}

void server_show(Server *server, Arena *arena, Output *output, const char *messages) {
    g_mutex_lock(&server->lock);
    Arena *outdated = arena;
    if (output) {
        outdated = server->arena;
        server->arena = arena;
        server->output = output;
    }
    g_free(server->messages);
    server->messages = g_strdup(messages);
    server->version = MAX(server->version + 1, g_get_real_time());
    g_cond_broadcast(&server->shown);
    g_mutex_unlock(&server->lock);
    arena_free(outdated);
}

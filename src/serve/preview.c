#include "serve/preview.h"

#include "world/store.h"
#include "world/watch.h"

#include <glib.h>

typedef struct {
    Watch *watch;
    World *world;
    GMutex lock;
    bool overtaken;
} Round;

static bool is_still_wanted(void *listener, size_t finished, size_t total) {
    (void)finished, (void)total;
    Round *round = listener;
    g_mutex_lock(&round->lock);
    round->overtaken = round->overtaken || watch_sees_change(round->watch, round->world, 0);
    bool wanted = !round->overtaken;
    g_mutex_unlock(&round->lock);
    return wanted;
}

static const char *error_messages(const Context *context) {
    Buffer out = {.arena = context->arena};
    size_t count;
    Diagnostic *const *reports = diagnostics_sorted(context->diagnostics, &count);
    for (size_t i = 0; i < count; i++)
        if (reports[i]->severity >= SEVERITY_ERROR)
            diagnostic_format(&out, reports[i], false);
    return buffer_text(&out);
}

/* The pages outlive the rest of the build, which is many times their size. */
static void show(const Context *context, const Build *build, Server *server) {
    Arena *arena = arena_new();
    Output *pages = build->woven ? output_new(arena) : NULL;
    Strings paths = pages ? output_paths(build->output, context->arena) : (Strings){0};
    for (size_t i = 0; i < paths.count; i++) {
        Bytes bytes = output_find(build->output, paths.items[i]);
        output_add(pages, paths.items[i], bytes_copy(arena, bytes));
    }
    server_show(server, arena, pages, error_messages(context));
}

static bool build_and_wait(const Context *outer, Arena *arena, BuildOptions options, Server *server,
                           PreviewListener *listener) {
    int64_t started = g_get_monotonic_time();
    Context context = {arena, world_new(arena, world_root(outer->world)), diagnostics_new(arena),
                       outer->jobs};
    Round round = {.watch = watch_new(arena, outer->diagnostics), .world = context.world};
    if (!round.watch)
        return false;
    options.formats = FORMAT_HTML;
    options.keep_going = true;
    options.run.progress = is_still_wanted;
    options.run.listener = &round;
    Build build = build_book(&context, &options);
    if (round.overtaken)
        return true;
    show(&context, &build, server);
    listener(&context, &build.summary, started);
    store_trim(&context);
    while (!watch_sees_change(round.watch, round.world, -1)) {
    }
    return true;
}

void preview_run(const Context *context, const BuildOptions *options, Server *server,
                 PreviewListener *listener) {
    for (bool going = true; going;) {
        Arena *arena = arena_new();
        going = build_and_wait(context, arena, *options, server, listener);
        arena_free(arena);
    }
}

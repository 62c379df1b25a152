#include "serve/preview.h"

#include "world/store.h"
#include "world/watch.h"

#include <glib.h>
#include <stdatomic.h>

/* While a build runs, its list of inputs grows, and the watch takes them up this often. */
enum { LOOK_MILLISECONDS = 20 };

typedef struct {
    Watch *watch;
    World *world;
    atomic_bool built;
} Round;

static void *wait_for_change(void *data) {
    Round *round = data;
    while (!watch_sees_change(round->watch, round->world, round->built ? -1 : LOOK_MILLISECONDS)) {
    }
    world_abandon(round->world);
    return NULL;
}

static bool is_still_wanted(void *world, size_t finished, size_t total) {
    (void)finished, (void)total;
    return !world_is_abandoned(world);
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
    options.run.listener = context.world;
    GThread *watcher = g_thread_new("watch", wait_for_change, &round);
    Build build = build_book(&context, &options);
    round.built = true;
    if (!world_is_abandoned(context.world)) {
        show(&context, &build, server);
        listener(&context, &build.summary, started);
        store_trim(&context);
    }
    g_thread_join(watcher);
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

#include "world/watch.h"

#include "base/path.h"
#include "base/text.h"

#include <errno.h>
#include <glib.h>
#include <limits.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/inotify.h>
#include <unistd.h>

/* Editors save in several steps, of which only the last should be built. */
enum { SETTLING_MILLISECONDS = 8, MOST_SETTLINGS = 12 };
enum { MOST_LINKS = 40 };

enum {
    EVENTS = IN_CLOSE_WRITE | IN_MODIFY | IN_ATTRIB | IN_CREATE | IN_DELETE | IN_MOVE | IN_MOVE_SELF
};

struct Watch {
    int events;
    size_t watched; /* how many of the world's inputs */
};

/* Closing waits for the kernel some ten milliseconds, which the next build should not. */
static gpointer close_later(gpointer events) {
    close(GPOINTER_TO_INT(events));
    return NULL;
}

static void release_watch(void *watch) {
    g_thread_unref(g_thread_new("close", close_later, GINT_TO_POINTER(((Watch *)watch)->events)));
}

Watch *watch_new(Arena *arena, Diagnostics *diagnostics) {
    Watch *watch = NEW(arena, Watch);
    watch->events = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
    if (watch->events < 0) {
        report(diagnostics, SEVERITY_SETUP, (Span){0}, "cannot watch files: %s", g_strerror(errno));
        return NULL;
    }
    arena_defer(arena, release_watch, watch);
    return watch;
}

/* The file and every folder above it, for its coming, its going and its being replaced; and the
 * same for what a link on the way leads to, which may be missing for the moment. */
static void add_path(const Watch *watch, Arena *arena, const char *root, const char *path,
                     int *links_left) {
    for (; path; path = *path ? path_folder(arena, path) : NULL) {
        const char *whole = arena_printf(arena, "%s/%s", root, path);
        inotify_add_watch(watch->events, whole, EVENTS);
        char target[PATH_MAX] = "";
        if (readlink(whole, target, sizeof target - 1) < 0 || --*links_left < 0)
            continue;
        g_autofree char *folder = realpath(path_folder(arena, whole), NULL);
        g_autofree char *real = g_canonicalize_filename(target, folder ? folder : root);
        if (text_starts_with(real, root) && real[strlen(root)] == '/')
            add_path(watch, arena, root, real + strlen(root) + 1, links_left);
    }
}

/* The book's folder itself may be removed and made again, as a checkout or an unpacking does. */
static void add_folder_above(const Watch *watch, Arena *arena, const char *root) {
    do
        root = path_folder(arena, root);
    while (inotify_add_watch(watch->events, arena_printf(arena, "%s/", root),
                             IN_CREATE | IN_DELETE | IN_MOVE) < 0 &&
           *root);
}

/* An input is compared after its watch is set, so that no change can slip in between. */
static bool new_inputs_changed(Watch *watch, World *world) {
    Arena *arena = arena_new();
    Inputs inputs = world_inputs(world, arena);
    World *now = world_new(arena, world_root(world));
    bool changed = false;
    if (!watch->watched)
        add_folder_above(watch, arena, world_root(world));
    for (; watch->watched < inputs.count && !changed; watch->watched++) {
        Input input = inputs.items[watch->watched];
        if (input.kind == INPUT_SYSTEM_FILE)
            continue;
        add_path(watch, arena, world_root(world), path_resolve(arena, "", input.path),
                 &(int){MOST_LINKS});
        changed = !world_has_input(now, input);
    }
    watch->watched -= changed;
    arena_free(arena);
    return changed;
}

static bool take_events(const Watch *watch, int milliseconds) {
    char events[4096];
    if (poll(&(struct pollfd){watch->events, POLLIN, 0}, 1, milliseconds) <= 0)
        return false;
    while (read(watch->events, events, sizeof events) > 0) {
    }
    return true;
}

bool watch_sees_change(Watch *watch, World *world, int milliseconds) {
    if (new_inputs_changed(watch, world))
        return true;
    if (!take_events(watch, milliseconds))
        return false;
    for (int i = 0; i < MOST_SETTLINGS && take_events(watch, SETTLING_MILLISECONDS); i++) {
    }
    watch->watched = 0;
    return new_inputs_changed(watch, world);
}

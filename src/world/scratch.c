#include "world/scratch.h"

#include "base/vec.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

/* No handler of weft's own can run after SIGKILL, so a janitor waits in a session of its own.
 * Each line that it reads lists the running groups, and its input ends when weft does. */
static const char janitor_script[] = "while read -r line; do groups=$line; done\n"
                                     "for group in $groups; do kill -KILL -$group; done\n"
                                     "rm -rf \"$1\" || { chmod -R u+rwx \"$1\"; rm -rf \"$1\"; }\n";

struct Scratch {
    Arena *arena;
    GMutex lock;
    char *root; /* NULL until it is needed */
    size_t folder_count;
    pid_t janitor;
    int to_janitor;
    VEC(pid_t) groups;
};

static void release(void *object) {
    Scratch *scratch = object;
    if (!scratch->root)
        return;
    if (rmdir(scratch->root) == 0)
        kill(scratch->janitor, SIGKILL);
    close(scratch->to_janitor);
    TEMP_FAILURE_RETRY(waitpid(scratch->janitor, NULL, 0));
    free(scratch->root);
}

Scratch *scratch_new(Arena *arena) {
    Scratch *scratch = NEW(arena, Scratch);
    scratch->arena = arena_child(arena);
    arena_defer(arena, release, scratch);
    return scratch;
}

static int start_janitor(Scratch *scratch, char *root) {
    /* A socket rather than a pipe, because writing to it need not risk SIGPIPE. */
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return errno;
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, ends[0], STDIN_FILENO);
    posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    posix_spawn_file_actions_adddup2(&files, STDOUT_FILENO, STDERR_FILENO);
    posix_spawn_file_actions_addclosefrom_np(&files, STDERR_FILENO + 1);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);
    char *arguments[] = {"sh", "-c", (char *)janitor_script, "janitor", root, NULL};
    char *environment[] = {"PATH=/usr/bin:/bin", NULL};
    int failure =
        posix_spawn(&scratch->janitor, "/bin/sh", &files, &attributes, arguments, environment);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    close(ends[0]);
    scratch->to_janitor = ends[1];
    if (failure)
        close(ends[1]);
    return failure;
}

static int make_root(Scratch *scratch) {
    char *pattern = arena_printf(scratch->arena, "%s/weft-XXXXXX", g_get_tmp_dir());
    char *root = mkdtemp(pattern) ? realpath(pattern, NULL) : NULL;
    if (!root)
        return errno;
    int failure = start_janitor(scratch, root);
    if (failure) {
        rmdir(root);
        free(root);
    } else {
        scratch->root = root;
    }
    return failure;
}

const char *scratch_folder(Scratch *scratch, Arena *arena, const char **folder) {
    g_mutex_lock(&scratch->lock);
    int failure = scratch->root ? 0 : make_root(scratch);
    if (!failure) {
        *folder = arena_printf(arena, "%s/%06zu", scratch->root, scratch->folder_count++);
        failure = g_mkdir_with_parents(*folder, 0700) == 0 ? 0 : errno;
    }
    g_mutex_unlock(&scratch->lock);
    return failure ? arena_printf(arena, "cannot make a folder in %s: %s", g_get_tmp_dir(),
                                  g_strerror(failure))
                   : NULL;
}

void scratch_note_group(Scratch *scratch, pid_t group, bool running) {
    g_mutex_lock(&scratch->lock);
    if (running)
        vec_push(scratch->arena, &scratch->groups, group);
    g_autoptr(GString) line = g_string_new("");
    size_t kept = 0;
    for (size_t i = 0; i < scratch->groups.count; i++) {
        if (running || scratch->groups.items[i] != group) {
            g_string_append_printf(line, "%d ", scratch->groups.items[i]);
            scratch->groups.items[kept++] = scratch->groups.items[i];
        }
    }
    scratch->groups.count = kept;
    g_string_append_c(line, '\n');
    send(scratch->to_janitor, line->str, line->len, MSG_NOSIGNAL);
    g_mutex_unlock(&scratch->lock);
}

#include "base/heap.h"
#include "cli/commands.h"
#include "cli/console.h"

#include <glib.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

typedef int CommandFunction(const Context *context, const Arguments *arguments);

static CommandFunction *const command_functions[] = {
    [COMMAND_NEW] = command_new,       [COMMAND_BUILD] = command_build,
    [COMMAND_CHECK] = command_check,   [COMMAND_UPDATE] = command_update,
    [COMMAND_TANGLE] = command_tangle, [COMMAND_SHEETS] = command_sheets,
    [COMMAND_SERVE] = command_serve,   [COMMAND_CLEAN] = command_clean,
};

static int run_command(Context *context, Arguments *arguments) {
    Command command = arguments->command;
    bool takes_file = command == COMMAND_CHECK || command == COMMAND_SHEETS;
    bool is_folder = g_file_test(arguments->path, G_FILE_TEST_IS_DIR);
    bool exists = g_file_test(arguments->path, G_FILE_TEST_EXISTS);
    if (!is_folder && command != COMMAND_NEW && !(takes_file && exists)) {
        report(context->diagnostics, SEVERITY_SETUP, (Span){0},
               exists ? "'%s' is a file; name the book's folder" : "'%s' does not exist",
               arguments->path);
        return console_report(context);
    }
    /* A file is named relative to the current folder. */
    context->world = world_new(context->arena, is_folder ? arguments->path : ".");
    context->jobs = arguments->jobs;
    if (command == COMMAND_SERVE)
        heap_keep_small();
    arguments->build.run.progress = console_progress;
    return command_functions[command](context, arguments);
}

static int run(Context *context, char **words) {
    Arguments arguments;
    if (!arguments_parse(context->arena, context->diagnostics, words, &arguments))
        return console_report(context);
    if (arguments.command < COUNT_OF(command_functions))
        return run_command(context, &arguments);
    Buffer out = {.arena = context->arena};
    if (arguments.command == COMMAND_VERSION)
        buffer_add(&out, "weft " G_STRINGIFY(WEFT_VERSION) "\n");
    else
        help_write(&out, arguments.help_topic);
    fputs(buffer_text(&out), stdout);
    return EXIT_FINE;
}

int main(int count, char **words) {
    /* A file-size limit then fails the write, like a full disk, and does not kill weft. */
    signal(SIGXFSZ, SIG_IGN);
    heap_set_up();
    Arena *arena = arena_new();
    Context context = {.arena = arena, .diagnostics = diagnostics_new(arena)};
    int status = run(&context, words + (count > 0));
#ifdef __SANITIZE_ADDRESS__
    arena_free(arena);
    return status;
#else
    /* The system takes the memory back faster than freeing it would; only the search for leaks
     * needs that. `exit` would tear down libraries under a thread that is still loading fonts. */
    fflush(NULL);
    _exit(status);
#endif
}

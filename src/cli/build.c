/* The commands that fill or empty an output folder. */
#include "cli/commands.h"

#include "base/owned.h"
#include "base/text.h"
#include "build/release.h"
#include "cli/console.h"
#include "world/publish.h"
#include "world/store.h"

#include <stdio.h>

const char *output_folder(const Context *context, const Arguments *arguments, const char *usual) {
    if (arguments->out)
        return arguments->out;
    const char *folder =
        text_equal(arguments->path, ".")
            ? usual
            : owned(context->arena, g_build_filename(arguments->path, usual, NULL));
    if (!g_file_test(folder, G_FILE_TEST_IS_SYMLINK))
        return folder;
    add_hint(
        report(context->diagnostics, SEVERITY_SETUP, (Span){0}, "'%s' is a symbolic link", folder),
        "if the place that it leads to is meant, name it with -o");
    return NULL;
}

int command_build(const Context *context, const Arguments *arguments) {
    int64_t started = g_get_monotonic_time();
    const char *folder = output_folder(context, arguments, "book");
    if (!folder)
        return console_report(context);
    BuildSummary summary = release_book(context, &arguments->build, folder);
    int status = console_report(context);
    if (status == EXIT_FINE)
        console_summary(context, &summary, started);
    return status;
}

int command_tangle(const Context *context, const Arguments *arguments) {
    if (!arguments->out) {
        report(context->diagnostics, SEVERITY_SETUP, (Span){0},
               "'weft tangle' needs a folder to write to: -o OUT");
        return console_report(context);
    }
    Publication publication = {.folder = arguments->out, .output = build_tangled_files(context)};
    PublishedFiles written = {0};
    if (!has_errors(context))
        publish(context, &publication, &written);
    int status = console_report(context);
    if (status == EXIT_FINE)
        fprintf(stderr, "%s tangled\n", counted(context->arena, written.count, "file"));
    return status;
}

int command_clean(const Context *context, const Arguments *arguments) {
    const char *folder = output_folder(context, arguments, "book");
    if (folder) {
        unpublish(context, folder);
        store_remove(context);
    }
    return console_report(context);
}

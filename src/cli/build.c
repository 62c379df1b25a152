/* The commands that fill or empty an output folder. */
#include "cli/commands.h"

#include "base/owned.h"
#include "base/path.h"
#include "base/text.h"
#include "build/release.h"
#include "build/sheets.h"
#include "cli/console.h"
#include "verify/ledger.h"
#include "world/publish.h"
#include "world/store.h"

#include <stdio.h>

static const char *in_book(Arena *arena, const Arguments *arguments, const char *path) {
    return text_equal(arguments->path, ".")
               ? path
               : owned(arena, g_build_filename(arguments->path, path, NULL));
}

const char *output_folder(const Context *context, const Arguments *arguments, const char *usual) {
    if (arguments->out)
        return arguments->out;
    for (const char *part = usual; *part; part = path_folder(context->arena, part)) {
        const char *folder = in_book(context->arena, arguments, part);
        if (!g_file_test(folder, G_FILE_TEST_IS_SYMLINK))
            continue;
        add_hint(report(context->diagnostics, SEVERITY_SETUP, (Span){0}, "'%s' is a symbolic link",
                        folder),
                 "if the place that it leads to is meant, name it with -o");
        return NULL;
    }
    return in_book(context->arena, arguments, usual);
}

static void warn_of_ledger(const Context *context, const char *folder) {
    if (published_file(context, folder, LEDGER_NAME).data)
        add_hint(report_warning(context->diagnostics, (Span){0},
                                "%s/" LEDGER_NAME
                                " is from the full book, and holds the numbers of its solutions",
                                folder),
                 "give the students' book a folder of its own with -o");
}

/* The keys are not this command's to delete, and must not be handed out with the book. */
static void report_answer_keys(const Context *context, const char *folder) {
    Strings folders = published_folders(context, folder);
    for (size_t i = 0; i < folders.count; i++)
        if (published_file(context, folders.items[i], KEY_FILE).data)
            add_hint(report_error(context->diagnostics, (Span){0},
                                  "the answer key %s/" KEY_FILE " would lie in the students' book",
                                  folders.items[i]),
                     "give the students' book a folder of its own with -o");
}

int command_build(const Context *context, const Arguments *arguments) {
    int64_t started = g_get_monotonic_time();
    const char *folder = output_folder(context, arguments, "book");
    bool for_students = arguments->build.profile == PROFILE_STUDENT;
    if (folder && for_students)
        report_answer_keys(context, folder);
    if (has_errors(context))
        return console_report(context);
    BuildSummary summary = release_book(context, &arguments->build, folder);
    if (for_students && !has_errors(context))
        warn_of_ledger(context, folder);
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
    Publication publication = {
        .folder = arguments->out, .maker = "tangle", .output = build_tangled_files(context)};
    PublishedFiles written = {0};
    if (!has_errors(context))
        publish(context, &publication, &written);
    int status = console_report(context);
    if (status == EXIT_FINE)
        fprintf(stderr, "%s tangled\n", text_counted(context->arena, written.count, "file"));
    return status;
}

static void remove_sheets(const Context *context, const Arguments *arguments) {
    const char *top = output_folder(context, arguments, SHEETS_FOLDER);
    Strings folders = top ? published_folders(context, top) : (Strings){0};
    for (size_t i = folders.count; i-- > 0;)
        unpublish(context, folders.items[i]);
}

int command_clean(const Context *context, const Arguments *arguments) {
    const char *folder = output_folder(context, arguments, "book");
    if (folder) {
        if (!arguments->out)
            remove_sheets(context, arguments);
        unpublish(context, folder);
        store_remove(context);
    }
    return console_report(context);
}

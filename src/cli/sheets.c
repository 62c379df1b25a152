#include "cli/commands.h"

#include "base/owned.h"
#include "base/path.h"
#include "base/text.h"
#include "build/sheets.h"
#include "cli/console.h"
#include "world/publish.h"

#include <stdio.h>
#include <string.h>

/* The nearest folder above a file that is a book, or else the file's own. */
static const char *book_around(Arena *arena, const char *absolute_path) {
    const char *own = path_folder(arena, absolute_path);
    for (const char *folder = own; *folder; folder = path_folder(arena, folder))
        if (g_file_test(arena_printf(arena, "%s/book.yaml", folder), G_FILE_TEST_EXISTS) ||
            g_file_test(arena_printf(arena, "%s/chapters", folder), G_FILE_TEST_IS_DIR))
            return folder;
    return own;
}

/* Subfolders are mirrored, so that sheets of one name keep their own keys. */
static const char *usual_folder(Arena *arena, const char *sheet) {
    static const char *const dropped[] = {"chapters/", "sheets/"};
    for (size_t i = 0; i < COUNT_OF(dropped); i++)
        if (text_starts_with(sheet, dropped[i]))
            sheet += strlen(dropped[i]);
    return arena_printf(arena, SHEETS_FOLDER "/%s", path_stem(arena, sheet));
}

static bool read_order(const Context *context, const Arguments *arguments, SheetOrder *order) {
    if (!arguments->variants == !arguments->class_list ||
        g_file_test(arguments->path, G_FILE_TEST_IS_DIR)) {
        report(context->diagnostics, SEVERITY_SETUP, (Span){0},
               "'weft sheets' needs a Markdown file, and either --count N or --class CSV");
        return false;
    }
    order->count = arguments->variants;
    const Source *list =
        arguments->class_list ? world_user_source(context, arguments->class_list) : NULL;
    if (list)
        order->list = class_list_parse(context, list);
    if (order->list.students.count > MOST_VARIANTS)
        report_error(context->diagnostics, order->list.students.items[MOST_VARIANTS].span,
                     "a class list may have at most %d students", MOST_VARIANTS);
    return !has_errors(context);
}

int command_sheets(const Context *outside, const Arguments *arguments) {
    Arena *arena = outside->arena;
    int64_t started = g_get_monotonic_time();
    SheetOrder order = {0};
    if (!read_order(outside, arguments, &order))
        return console_report(outside);
    const char *sheet = owned(arena, g_canonicalize_filename(arguments->path, NULL));
    const char *root = book_around(arena, sheet);
    order.path = sheet + strlen(root) + 1;
    Context context = *outside;
    context.world = world_new(arena, *root ? root : "/");
    Arguments in_book = *arguments;
    in_book.path = g_str_equal(world_root(context.world), world_root(outside->world)) ? "." : root;
    const char *folder = output_folder(&context, &in_book, usual_folder(arena, order.path));
    Build build = folder ? build_sheets(&context, &arguments->build, &order) : (Build){0};
    PublishedFiles written = {0};
    const char *maker = g_strdelimit(arena_printf(arena, "sheets %s", order.path), "\r\n", ' ');
    if (build.woven)
        publish(&context, &(Publication){.folder = folder, .maker = maker, .output = build.output},
                &written);
    int status = console_report(&context);
    if (status == EXIT_FINE)
        fprintf(stderr, "%s and their key are in %s, %.2f s\n",
                text_counted(arena, written.count - 1, "sheet"), folder, seconds_since(started));
    return status;
}

#include "build/linked_files.h"

#include "base/owned.h"
#include "base/path.h"
#include "base/text.h"
#include "build/profile.h"
#include "doc/figure.h"
#include "resolve/references.h"
#include "verify/ledger.h"

#include <string.h>

#define USUAL_OUTPUT "book/"

typedef struct {
    const Context *context;
    const Build *build;
    const Book *book;
    bool copy;
} Linker;

static bool is_page_or_figure(Arena *arena, const Book *book, const char *path) {
    for (size_t i = 0; i < book->chapters.count; i++) {
        const Chapter *chapter = book->chapters.items[i];
        if (text_equal(path, arena_printf(arena, "%s.html", chapter->stem)))
            return true;
        FOR_EACH_NODE(node, chapter->root)
            if (node_is_picture(node) && (text_equal(path, node->as.figure->file) ||
                                          text_equal(path, node->as.figure->dark_file)))
                return true;
    }
    return false;
}

static bool is_code(const Linker *linker, const char *path) {
    Arena *arena = linker->context->arena;
    const char *file = path_resolve(arena, linker->book->folder, path);
    const char *folder = arena_printf(arena, "%s/", file);
    Strings paths = output_paths(linker->build->output, arena);
    for (size_t i = 0; i < paths.count; i++)
        if (text_equal(paths.items[i], file) || text_starts_with(paths.items[i], folder))
            return true;
    return false;
}

/* Whether weft writes this path of the output folder, in some format. Another language is taken
 * to have the same files as this one. */
static bool is_output(const Linker *linker, const char *path) {
    static const char *const always[] = {"", "index.html", "book.pdf", LEDGER_NAME};
    Arena *arena = linker->context->arena;
    size_t length = strcspn(path, "/");
    Strings langs = linker->build->langs;
    if (text_is_one_of(arena_strndup(arena, path, length), langs.items + 1, langs.count - 1))
        path += length + (path[length] == '/');
    if (text_starts_with(path, "assets/"))
        return !world_read(linker->context->world, arena_printf(arena, "templates/%s", path))
                    ->missing;
    return text_is_one_of(path, always, COUNT_OF(always)) || text_starts_with(path, "sheets/") ||
           is_code(linker, path) || is_page_or_figure(arena, linker->book, path);
}

static const char *page_folder(Arena *arena, const Book *book, const Chapter *chapter) {
    return path_resolve(arena, book->folder, path_folder(arena, chapter->stem));
}

/* Makes the link go from a page in `folder` to `path`, both within the output folder. */
static void redirect(Arena *arena, Node *link, const char *folder, const char *path) {
    Buffer address = {.arena = arena};
    for (; *folder; folder = path_folder(arena, folder))
        buffer_add(&address, "../");
    buffer_add(&address, owned(arena, g_uri_escape_string(path, "/", true)));
    buffer_add(&address, link->text + strcspn(link->text, "?#"));
    link->text = buffer_text(&address);
}

/* Gives NULL, or why `path` of the book cannot be published. */
static const char *publish_file(const Linker *linker, Node *link, const char *folder,
                                const char *path) {
    Arena *arena = linker->context->arena;
    if (!path)
        return "it lies outside the book's folder";
    if (path_is_markdown(path))
        return "Markdown is published only as a chapter";
    /* What an earlier build left there is outdated, and may hold solutions. */
    if (text_starts_with(path, USUAL_OUTPUT)) {
        if (!is_output(linker, path + strlen(USUAL_OUTPUT)))
            return "weft writes no such file";
        redirect(arena, link, folder, path + strlen(USUAL_OUTPUT));
        return NULL;
    }
    const File *file = world_read(linker->context->world, path);
    if (file->problem)
        return file->problem;
    const char *copy =
        path_resolve(arena, linker->book->folder, arena_printf(arena, "files/%s", path));
    Bytes bytes = profile_file(linker->context, linker->book, path, file->bytes);
    if (linker->copy)
        output_add(linker->build->output, copy, bytes);
    redirect(arena, link, folder, copy);
    return NULL;
}

static void follow_link(const Linker *linker, const Chapter *chapter, Node *link) {
    Arena *arena = linker->context->arena;
    const char *file = link_file(arena, link);
    if (!file || !*file)
        return;
    const char *folder = page_folder(arena, linker->book, chapter);
    const char *source = path_resolve(arena, path_folder(arena, chapter->source->path), file);
    const char *problem = publish_file(linker, link, folder, source);
    /* An untranslated chapter's links were written for the original's page. */
    const char *written_for = chapter->is_untranslated ? path_folder(arena, chapter->stem) : folder;
    const char *output = path_resolve(arena, written_for, file);
    if (problem && output && chapter->is_untranslated)
        redirect(arena, link, folder, output);
    /* A page beside the book on its site is not weft's to check. */
    if (!problem || (output ? is_output(linker, output) : text_ends_with(file, ".html")))
        return;
    add_hint(report_error(linker->context->diagnostics, link->span,
                          "the link '%s' leads to no file: %s", link->text, problem),
             "a path starts from the chapter's folder; give a full address for a file elsewhere");
    link->kind = NODE_SPAN;
}

void linked_files_add(const Context *context, const Build *build, const Book *book, bool copy) {
    Linker linker = {context, build, book, copy};
    for (size_t i = 0; i < book->chapters.count; i++) {
        const Chapter *chapter = book->chapters.items[i];
        FOR_EACH_NODE(node, chapter->root)
            if (node->kind == NODE_LINK && !node->target && chapter->source)
                follow_link(&linker, chapter, node);
    }
}

#include "build/earlier.h"

#include "base/path.h"
#include "base/text.h"
#include "build/stamp.h"
#include "parse/outline.h"

#include <string.h>

#define CHAPTERS "chapters/"

typedef struct {
    const Context *context;
    const char *folder;
    Outline outline;
    Earlier found;
} Search;

/* The translation's folder that `path` is or lies in, or else "". */
static const char *translation_of(const Search *search, const char *path) {
    for (size_t i = 0; i < search->outline.translations.count; i++) {
        const char *folder = search->outline.translations.items[i].folder;
        if (text_starts_with(path, folder) && strcspn(path, "/") == strlen(folder))
            return folder;
    }
    return "";
}

/* A change among a translation's chapters outdates only that translation, and any other all. */
static Strings current_editions(const Search *search, const Stamp *stamp) {
    Arena *arena = search->context->arena;
    Strings outdated = {0}, current = {0};
    for (size_t i = 0; i < stamp->inputs.count; i++) {
        Input input = stamp->inputs.items[i];
        if (world_has_input(search->context->world, input))
            continue;
        const char *folder = text_starts_with(input.path, CHAPTERS)
                                 ? translation_of(search, input.path + strlen(CHAPTERS))
                                 : "";
        if (!*folder)
            return current;
        vec_push(arena, &outdated, folder);
    }
    for (size_t i = 0; i < stamp->folders.count; i++)
        if (!text_is_one_of(stamp->folders.items[i], outdated.items, outdated.count))
            vec_push(arena, &current, stamp->folders.items[i]);
    return current;
}

static void add_edition(Search *search, const Stamp *stamp, const char *folder) {
    Arena *arena = search->context->arena;
    Edition edition = {.lang = *folder ? folder : search->outline.settings.lang, .folder = folder};
    PublishedFiles files = {0};
    for (size_t i = 0; i < stamp->files.count; i++) {
        const char *path = stamp->files.items[i].path;
        if (!text_equal(translation_of(search, path), folder))
            continue;
        vec_push(arena, &files, stamp->files.items[i]);
        if (text_ends_with(path, ".html"))
            vec_push(arena, &edition.stems, path_stem(arena, path + strlen(folder) + !!*folder));
    }
    vec_push(arena, &search->found.files, files);
    if (text_is_one_of("index", edition.stems.items, edition.stems.count) &&
        manifest_lists(search->context, search->folder, BOOK_MAKER, files))
        vec_push(arena, &search->found.on_web, edition);
}

static void add_builds(Search *search, const BuildOptions *options, const char *lang) {
    BuildOptions other = *options;
    other.lang = lang;
    for (other.formats = 1; other.formats <= ALL_FORMATS; other.formats++) {
        bool is_replaced = !options->lang && !(other.formats & ~options->formats);
        Stamp stamp;
        if (is_replaced || !stamp_load(search->context, &other, &stamp))
            continue;
        Strings folders = current_editions(search, &stamp);
        for (size_t i = 0; i < folders.count; i++)
            add_edition(search, &stamp, folders.items[i]);
    }
}

/* --lang takes "pt" for "pt-BR" too. */
static void add_builds_in(Search *search, const BuildOptions *options, const Settings *settings) {
    add_builds(search, options, settings->lang);
    if (!text_equal(settings->lang, settings->language->code))
        add_builds(search, options, settings->language->code);
}

Earlier earlier_builds(const Context *context, const BuildOptions *options, const char *folder) {
    Context quiet = *context;
    quiet.diagnostics = diagnostics_new(context->arena);
    Search search = {context, folder, .outline = outline_load(&quiet)};
    add_builds(&search, options, NULL);
    add_builds_in(&search, options, &search.outline.settings);
    for (size_t i = 0; i < search.outline.translations.count; i++)
        add_builds_in(&search, options, &search.outline.translations.items[i].settings);
    return search.found;
}

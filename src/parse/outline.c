#include "parse/outline.h"

#include "base/owned.h"
#include "base/parallel.h"
#include "base/path.h"
#include "base/text.h"
#include "parse/chapter.h"
#include "parse/yaml.h"

#include <string.h>

#define CHAPTERS "chapters/"

/* The entries of a list, where a single value counts as a list of one. */
static const Yaml *first_of(const Yaml *yaml) {
    if (yaml && yaml->kind == YAML_LIST)
        return yaml->first;
    return yaml && (yaml->kind == YAML_MAP || *yaml->text) ? yaml : NULL;
}

#define FOR_EACH_ITEM(item, yaml)                                                                  \
    for (const Yaml *item = first_of(yaml); item; item = item->key ? NULL : item->next)

static NamedFiles read_files(const Context *context, const Yaml *yaml) {
    NamedFiles files = {0};
    FOR_EACH_ITEM(item, yaml)
        if (yaml_text(context, item, NULL))
            vec_push(context->arena, &files, (NamedFile){item->text, item->span});
    return files;
}

/* The settings that a translation can give again. */
static void read_wording(const Context *context, const Yaml *map, Settings *settings) {
    settings->title = yaml_text(context, yaml_get(map, "title"), settings->title);
    settings->subtitle = yaml_text(context, yaml_get(map, "subtitle"), settings->subtitle);
    settings->date = yaml_text(context, yaml_get(map, "date"), settings->date);
    if (yaml_get(map, "author"))
        settings->authors = (Strings){0};
    FOR_EACH_ITEM(author, yaml_get(map, "author"))
        if (yaml_text(context, author, NULL))
            vec_push(context->arena, &settings->authors, author->text);
}

static const Yaml *map_at(const Context *context, const Yaml *map, const char *key) {
    const Yaml *value = yaml_get(map, key);
    return yaml_is(context, value, YAML_MAP) ? value : NULL;
}

static void read_fonts(const Context *context, const Yaml *fonts, Settings *settings) {
    static const char *const keys[] = {"text", "sans", "code", "math"};
    yaml_check_keys(context, fonts, keys, COUNT_OF(keys));
    settings->fonts.text = yaml_text(context, yaml_get(fonts, "text"), NULL);
    settings->fonts.sans = yaml_text(context, yaml_get(fonts, "sans"), NULL);
    settings->fonts.code = yaml_text(context, yaml_get(fonts, "code"), NULL);
    settings->fonts.math = yaml_text(context, yaml_get(fonts, "math"), NULL);
}

static Settings read_settings(const Context *context, const Yaml *map) {
    Settings settings = {.lang = lang_parse(context, yaml_get(map, "lang"), "en"),
                         .bibliographies = read_files(context, yaml_get(map, "bibliography")),
                         .filters = read_files(context, yaml_get(map, "filters")),
                         .macros = map_at(context, map, "macros"),
                         .page = map_at(context, map, "page")};
    settings.language = language_find(settings.lang);
    read_wording(context, map, &settings);
    read_fonts(context, map_at(context, map, "fonts"), &settings);
    const Yaml *parameters = map_at(context, map, "params");
    for (const Yaml *entry = parameters ? parameters->first : NULL; entry; entry = entry->next)
        vec_push(context->arena, &settings.parameters,
                 (Parameter){entry->key, yaml_text(context, entry, ""), entry->span, false});
    return settings;
}

static void add_translation(const Context *context, Outline *outline, const Yaml *tag,
                            const Yaml *map) {
    static const char *const keys[] = {"title", "subtitle", "author", "date", "parts"};
    Translation translation = {outline->settings, lang_parse(context, tag, "en"), tag->span, NULL};
    if (!text_equal(translation.folder, tag->text))
        return;
    bool repeated = g_ascii_strcasecmp(tag->text, outline->settings.lang) == 0;
    for (size_t i = 0; i < outline->translations.count; i++)
        repeated |= g_ascii_strcasecmp(tag->text, outline->translations.items[i].folder) == 0;
    if (repeated) {
        report_error(context->diagnostics, tag->span, "the book is already in '%s'", tag->text);
        return;
    }
    translation.settings.lang = tag->text;
    translation.settings.language = language_find(tag->text);
    if (yaml_is(context, map, YAML_MAP)) {
        yaml_check_keys(context, map, keys, COUNT_OF(keys));
        read_wording(context, map, &translation.settings);
        if (yaml_is(context, yaml_get(map, "parts"), YAML_LIST))
            translation.parts = yaml_get(map, "parts");
    }
    vec_push(context->arena, &outline->translations, translation);
}

/* Either a list of tags, or a map from each tag to its title and so on. */
static void read_translations(const Context *context, const Yaml *yaml, Outline *outline) {
    FOR_EACH_ITEM(item, yaml) {
        if (item->kind != YAML_MAP)
            add_translation(context, outline, item, NULL);
        for (const Yaml *entry = item->kind == YAML_MAP ? item->first : NULL; entry;
             entry = entry->next)
            add_translation(context, outline, &(Yaml){.text = entry->key, .span = entry->key_span},
                            entry);
    }
}

static void add_entry(const Context *context, Outline *outline, OutlineEntry entry) {
    const char *path = path_resolve(context->arena, "", entry.file.path);
    if (path)
        entry.file.path = path;
    bool below = text_starts_with(entry.file.path, CHAPTERS);
    entry.stem = path_stem(context->arena, entry.file.path + (below ? strlen(CHAPTERS) : 0));
    if (g_ascii_strcasecmp(entry.stem, "index") == 0)
        entry.stem = "index";
    vec_push(context->arena, &outline->entries, entry);
}

static void read_chapter_list(const Context *context, const Yaml *list, OutlineEntry model,
                              Outline *outline) {
    static const char *const keys[] = {"part", "chapters"};
    FOR_EACH_ITEM(item, list) {
        if (item->kind == YAML_MAP) {
            yaml_check_keys(context, item, keys, COUNT_OF(keys));
            model.part = yaml_text(context, yaml_get(item, "part"), NULL);
            if (!yaml_get(item, "chapters"))
                continue;
            read_chapter_list(context, yaml_get(item, "chapters"), model, outline);
        } else if (yaml_text(context, item, NULL)) {
            model.file = (NamedFile){item->text, item->span};
            add_entry(context, outline, model);
        }
        model.part = NULL;
    }
}

static void warn_of_subfolder(const Context *context, const Outline *outline, const char *name) {
    for (size_t i = 0; i < outline->translations.count; i++)
        if (text_equal(name,
                       arena_printf(context->arena, "%s/", outline->translations.items[i].folder)))
            return;
    Strings names = world_list(context->world, arena_printf(context->arena, CHAPTERS "%s", name));
    for (size_t i = 0; i < names.count; i++) {
        if (!path_is_markdown(names.items[i]))
            continue;
        add_hint(report_warning(context->diagnostics, (Span){0},
                                "the Markdown in " CHAPTERS "%s is not part of the book", name),
                 "list its files under 'chapters:' in book.yaml, or its language under "
                 "'translations:'");
        return;
    }
}

static void find_chapters(const Context *context, const Yaml *appendices, Outline *outline) {
    Strings names = world_list(context->world, "chapters");
    for (size_t i = 0; i < names.count; i++) {
        const char *path = arena_printf(context->arena, CHAPTERS "%s", names.items[i]);
        bool is_appendix = false;
        FOR_EACH_ITEM(item, appendices)
            is_appendix |= text_equal(path_resolve(context->arena, "", item->text), path);
        if (text_ends_with(path, "/"))
            warn_of_subfolder(context, outline, names.items[i]);
        else if (path_is_markdown(path) && !is_appendix)
            add_entry(context, outline, (OutlineEntry){.file.path = path});
    }
}

static void put_front_page_first(Outline *outline) {
    OutlineEntry *entries = outline->entries.items;
    for (size_t i = 1; i < outline->entries.count; i++) {
        OutlineEntry entry = entries[i];
        if (text_equal(entry.stem, "index")) {
            memmove(entries + 1, entries, i * sizeof entry);
            entries[0] = entry;
        }
    }
}

static const Yaml *read_book_yaml(const Context *context) {
    static const char *const keys[] = {
        "title",        "subtitle", "author",       "date",    "lang",   "chapters", "appendices",
        "translations", "params",   "bibliography", "filters", "macros", "page",     "fonts"};
    static const char *const spellings[] = {"book.yaml", "book.yml", "Book.yaml", "BOOK.YAML"};
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        if (world_read(context->world, spellings[i])->missing)
            continue;
        const Source *source = world_source(context, spellings[i], (Span){0});
        const Yaml *map =
            source ? yaml_parse_map(context, (Span){source, 0, source->length}) : NULL;
        yaml_check_keys(context, map, keys, COUNT_OF(keys));
        return map;
    }
    return NULL;
}

Outline outline_load(const Context *context) {
    const Yaml *map = read_book_yaml(context), *appendices = yaml_get(map, "appendices");
    Outline outline = {.settings = read_settings(context, map)};
    read_translations(context, yaml_get(map, "translations"), &outline);
    if (first_of(yaml_get(map, "chapters")))
        read_chapter_list(context, yaml_get(map, "chapters"), (OutlineEntry){0}, &outline);
    else
        find_chapters(context, appendices, &outline);
    read_chapter_list(context, appendices, (OutlineEntry){.is_appendix = true}, &outline);
    put_front_page_first(&outline);
    return outline;
}

typedef struct {
    const Context *context;
    const Outline *outline;
    const OutlineEntry *entry;
    const Source *source;
    Chapter *chapter;
} Reading;

static void read_chapter(void *shared, size_t index, Arena *arena, size_t worker) {
    (void)worker;
    Reading *reading = (Reading *)shared + index;
    const OutlineEntry *entry = reading->entry;
    Context context = *reading->context;
    context.arena = arena;
    Chapter *chapter = reading->chapter =
        chapter_parse(&context, reading->source, entry->stem, reading->outline->settings.lang);
    chapter->part = entry->part;
    if (entry->is_appendix && chapter->kind == CHAPTER_NUMBERED)
        chapter->kind = CHAPTER_APPENDIX;
}

Manuscript manuscript_load(const Context *context, const Outline *outline) {
    Manuscript manuscript = {.settings = outline->settings};
    VEC(Reading) readings = {0};
    GHashTable *paths_by_stem = string_map(context->arena);
    for (size_t i = 0; i < outline->entries.count; i++) {
        const OutlineEntry *entry = &outline->entries.items[i];
        const char *other = g_hash_table_lookup(paths_by_stem, entry->stem);
        if (other) {
            report_error(context->diagnostics, entry->file.span,
                         "'%s' and '%s' would both be the page %s.html", other, entry->file.path,
                         entry->stem);
            continue;
        }
        g_hash_table_insert(paths_by_stem, (gpointer)entry->stem, (gpointer)entry->file.path);
        const Source *source = world_source(context, entry->file.path, entry->file.span);
        if (source)
            vec_push(context->arena, &readings, (Reading){context, outline, entry, source, NULL});
    }
    parallel_for(context->arena, context->jobs, readings.count, read_chapter, readings.items);
    for (size_t i = 0; i < readings.count; i++)
        vec_push(context->arena, &manuscript.chapters, readings.items[i].chapter);
    return manuscript;
}

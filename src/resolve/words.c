#include "resolve/words.h"

#include "base/owned.h"
#include "base/path.h"
#include "world/embedded.h"

#include <string.h>

struct Words {
    GHashTable *by_language_and_key; /* "ru figure" */
};

static Strings fields_of(Arena *arena, Span line) {
    Strings fields = {0};
    for (char *rest = span_text(arena, line); rest;)
        vec_push(arena, &fields, g_strstrip(strsep(&rest, "\t")));
    return fields;
}

static void add_table(Arena *arena, Words *words, const Source *table) {
    Strings header = fields_of(arena, source_line(table, 1));
    for (uint32_t number = 2; number <= table->line_count; number++) {
        Strings row = fields_of(arena, source_line(table, number));
        for (size_t i = 1; i < MIN(row.count, header.count); i++)
            if (*row.items[i])
                g_hash_table_insert(words->by_language_and_key,
                                    arena_printf(arena, "%s %s", header.items[i], row.items[0]),
                                    (gpointer)row.items[i]);
    }
}

const Words *words_load(const Context *context) {
    Arena *arena = context->arena;
    Words *words = NEW(arena, Words);
    words->by_language_and_key = string_map(arena);
    Strings paths = embedded_list(arena, "templates/words/");
    for (size_t i = 0; i < paths.count; i++) {
        const char *path = paths.items[i];
        add_table(arena, words, source_new(arena, path, embedded_file(path)));
        const Source *own = world_read(context->world, path)->missing
                                ? NULL
                                : world_source(context, path, (Span){0});
        if (own)
            add_table(arena, words, own);
    }
    return words;
}

static const char *lookup(const Words *words, const char *code, const char *key) {
    char name[128];
    g_snprintf(name, sizeof name, "%s %s", code, key);
    return g_hash_table_lookup(words->by_language_and_key, name);
}

const char *word(const Words *words, const Language *language, const char *key) {
    const char *found = lookup(words, language->code, key);
    if (!found)
        found = lookup(words, "en", key);
    return found ? found : key;
}

const char *phrase(Arena *arena, const Words *words, const Language *language, const char *key,
                   ...) {
    Strings fillings = {0};
    va_list arguments;
    va_start(arguments, key);
    for (const char *filling; (filling = va_arg(arguments, const char *));)
        vec_push(arena, &fillings, filling);
    va_end(arguments);
    Buffer out = {.arena = arena};
    for (const char *at = word(words, language, key); *at; at++) {
        if (at[0] == '{' && at[1] >= '1' && (size_t)(at[1] - '1') < fillings.count &&
            at[2] == '}') {
            buffer_add(&out, fillings.items[at[1] - '1']);
            at += 2;
        } else {
            buffer_add_char(&out, *at);
        }
    }
    return buffer_text(&out);
}

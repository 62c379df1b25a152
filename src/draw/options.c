#include "draw/options.h"

#include "base/buffer.h"
#include "base/text.h"

#include <string.h>

const Description *option(const Description *table, const char *key) {
    for (size_t i = 0; table && table->kind == DESCRIPTION_TABLE && i < table->field_count; i++)
        if (strcmp(table->items[table->count + i].key, key) == 0)
            return &table->items[table->count + i];
    return NULL;
}

const char *unknown_word_hint(Arena *arena, const char *word, Strings known) {
    const char *nearest = text_nearest(word, known.items, known.count);
    if (nearest)
        return arena_printf(arena, "did you mean '%s'?", nearest);
    Buffer hint = {.arena = arena};
    for (size_t i = 0; i < known.count; i++)
        buffer_printf(&hint, "%s'%s'", i ? ", " : "choose from ", known.items[i]);
    return hint.data;
}

void options_check(Sketch *sketch, const Description *table, const char *names) {
    if (!table || table->kind != DESCRIPTION_TABLE)
        return;
    Strings known = text_words(sketch->arena, names);
    for (size_t i = 0; i < table->field_count; i++) {
        const char *key = table->items[table->count + i].key;
        if (text_is_one_of(key, known.items, known.count))
            continue;
        const char *offered = arena_strndup(sketch->arena, names, strcspn(names, "|"));
        sketch_unknown(
            sketch,
            arena_printf(sketch->arena, "%s has no option", table->key ? table->key : "this"), key,
            text_words(sketch->arena, offered));
    }
}

static const Description *option_of_kind(Sketch *sketch, const Description *table, const char *key,
                                         DescriptionKind kind) {
    static const char *const kinds[] = {"a number", "true or false", "a string", "a table"};
    const Description *value = option(table, key);
    if (!value || value->kind == kind)
        return value;
    sketch_fail(sketch, key, "'%s' must be %s, not %s", key, kinds[kind], kinds[value->kind]);
    return NULL;
}

const char *option_text(Sketch *sketch, const Description *table, const char *key) {
    const Description *value = option(table, key);
    if (value && value->kind == DESCRIPTION_NUMBER)
        return sketch_format(sketch, real_scalar(value->number), NULL);
    value = option_of_kind(sketch, table, key, DESCRIPTION_TEXT);
    return value ? value->text : NULL;
}

const Description *option_table(Sketch *sketch, const Description *table, const char *key) {
    return option_of_kind(sketch, table, key, DESCRIPTION_TABLE);
}

bool option_flag(Sketch *sketch, const Description *table, const char *key, bool otherwise) {
    const Description *value = option_of_kind(sketch, table, key, DESCRIPTION_FLAG);
    return value ? value->number != 0 : otherwise;
}

double option_between(Sketch *sketch, const Description *table, const char *key, double otherwise,
                      double low, double high) {
    const Description *value = option_of_kind(sketch, table, key, DESCRIPTION_NUMBER);
    if (!value)
        return otherwise;
    if (value->number >= low && value->number <= high)
        return value->number;
    sketch_fail(sketch, key, "'%s' must be from %g to %g, not %g", key, low, high, value->number);
    return otherwise;
}

double option_number(Sketch *sketch, const Description *table, const char *key, double otherwise) {
    return option_between(sketch, table, key, otherwise, -1e300, 1e300);
}

const Description *option_numbers(Sketch *sketch, const Description *table, const char *key) {
    const Description *list = option_table(sketch, table, key);
    for (size_t i = 0; list && i < list->count; i++) {
        if (list->items[i].kind != DESCRIPTION_NUMBER || !isfinite(list->items[i].number)) {
            sketch_fail(sketch, key, "'%s' must list finite numbers", key);
            return NULL;
        }
    }
    return list;
}

int option_choice(Sketch *sketch, const Description *table, const char *key, const char *names,
                  int otherwise) {
    const char *text = option_text(sketch, table, key);
    if (!text)
        return otherwise;
    Strings known = text_words(sketch->arena, names);
    for (size_t i = 0; i < known.count; i++)
        if (strcmp(text, known.items[i]) == 0)
            return (int)i;
    sketch_unknown(sketch, arena_printf(sketch->arena, "'%s' cannot be", key), text, known);
    return otherwise;
}

Colour option_colour(Sketch *sketch, const Description *table, const char *key, Colour otherwise) {
    const Description *value = option(table, key);
    if (value && value->kind == DESCRIPTION_NUMBER)
        return colour_of(COLOUR_SERIES, option_between(sketch, table, key, 1, 1, 1000) - 1);
    const char *text = option_text(sketch, table, key);
    Colour colour = otherwise;
    if (text && !colour_parse(text, &colour)) {
        Strings known = text_words(sketch->arena, colour_names);
        vec_push(sketch->arena, &known, "#rrggbb");
        sketch_unknown(sketch, "there is no colour", text, known);
    }
    return colour;
}

Scalar item_scalar(Sketch *sketch, const Description *item) {
    if (item->kind == DESCRIPTION_TEXT)
        return (Scalar){.kind = SCALAR_TEXT, .text = item->text};
    if (item->kind != DESCRIPTION_TABLE)
        return real_scalar(item->number);
    sketch_fail(sketch, item->key, "a table stands where a number or a string belongs");
    return real_scalar(NAN);
}

const char *item_text(Sketch *sketch, const Description *list, size_t index) {
    if (!list || index >= list->count)
        return NULL;
    Scalar item = item_scalar(sketch, &list->items[index]);
    return item.kind == SCALAR_TEXT ? item.text : sketch_format(sketch, item, NULL);
}

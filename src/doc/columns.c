#include "doc/columns.h"

#include "base/text.h"

#include <string.h>

static const char DIGITS[] = "0123456789";

static const char *skip_one_of(const char *text, const char *const *choices, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (text_starts_with(text, choices[i]))
            return text + strlen(choices[i]);
    return text;
}

static const char *skip_whole_part(const char *text, const Language *language) {
    const char *const separators[] = {
        " ", "\u00A0", "\u202F", "\u2009", "\\,", language->decimal_mark == '.' ? "," : "."};
    text += strspn(text, DIGITS);
    for (const char *group; (group = skip_one_of(text, separators, COUNT_OF(separators))) != text &&
                            strspn(group, DIGITS) == 3;)
        text = group + 3;
    return text;
}

const char *cell_fraction(Arena *arena, const Node *cell, const Language *language) {
    static const char *const signs[] = {"-", "+", "−", "±", "~", "≈"};
    static const char *const marks[] = {".", ",", "{,}"};
    static const char *const endings[] = {"%", "\\%", "×", "\\times", "e-", "e+"};
    const char *text = skip_one_of(node_plain_text(arena, cell), signs, COUNT_OF(signs));
    if (!strspn(text, DIGITS))
        return NULL;
    const char *fraction = skip_whole_part(text, language);
    const char *digits = skip_one_of(fraction, marks, COUNT_OF(marks));
    const char *rest = digits + strspn(digits, DIGITS);
    if (*rest) {
        static const char *const spaces[] = {" ", "\u00A0", "\u202F", "\u2009"};
        rest = skip_one_of(rest, spaces, COUNT_OF(spaces));
        if (skip_one_of(rest, endings, COUNT_OF(endings)) == rest)
            return NULL;
    }
    return *fraction == '{' ? arena_printf(arena, ",%s", digits) : fraction;
}

const Node *table_header(const Node *table) {
    return node_caption(table) ? table->first->next : table->first;
}

size_t table_column_count(const Node *table) {
    size_t count = 0;
    if (table_header(table))
        FOR_EACH_CHILD(cell, table_header(table))
            count++;
    return count;
}

const bool *numeric_columns(Arena *arena, const Node *table, const Language *language) {
    static const char *const blanks[] = {"", "-", "–", "—", "…"};
    size_t count = table_column_count(table);
    bool *numeric = NEW_ARRAY(arena, bool, count), *ruled_out = NEW_ARRAY(arena, bool, count);
    for (const Node *row = count ? table_header(table)->next : NULL; row; row = row->next) {
        size_t i = 0;
        for (const Node *cell = row->first; cell && i < count; cell = cell->next, i++) {
            if (ruled_out[i])
                continue;
            if (cell->as.alignment != ALIGN_LEFT && cell_fraction(arena, cell, language))
                numeric[i] = true;
            else if (!text_is_one_of(node_plain_text(arena, cell), blanks, COUNT_OF(blanks)))
                numeric[i] = false, ruled_out[i] = true;
        }
    }
    return numeric;
}

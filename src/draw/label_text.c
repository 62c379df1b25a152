#include "draw/label_text.h"

#include "base/number.h"

#include <stdlib.h>
#include <string.h>

const char *label_literal(Arena *arena, const char *text) {
    if (!text || !strchr(text, '$'))
        return text;
    Buffer out = {.arena = arena};
    for (; *text; text++) {
        if (*text == '$')
            buffer_add_char(&out, '\\');
        buffer_add_char(&out, *text);
    }
    return buffer_text(&out);
}

static bool opens_or_closes_math(const char *text, const char *at) {
    return *at == '$' && (at == text || at[-1] != '\\');
}

const char *label_in_two_lines(Arena *arena, const char *text) {
    char *copy = arena_strdup(arena, text), *middle = copy + strlen(copy) / 2, *best = NULL;
    bool in_math = false;
    for (char *at = copy; *at; at++) {
        in_math ^= opens_or_closes_math(copy, at);
        if (*at == ' ' && !in_math && (!best || labs(at - middle) < labs(best - middle)))
            best = at;
    }
    if (best && !strchr(copy, '\n'))
        *best = '\n';
    return copy;
}

/* The printf conversion that `text` starts with. */
static const char *conversion_at(Arena *arena, const char *text) {
    size_t length = 1 + strspn(text + 1, "+- #'0123456789.hlz");
    return arena_strndup(arena, text, length + (text[length] != '\0'));
}

const char *label_format_problem(Arena *arena, const char *format) {
    const char *only = NULL,
               *advice = "write one conversion, such as %.2f, and %% for a per cent sign";
    while ((format = strchr(format, '%'))) {
        const char *conversion = conversion_at(arena, format);
        format += strlen(conversion);
        if (strcmp(conversion, "%%") == 0)
            continue;
        if (only)
            return advice;
        only = conversion;
    }
    return only ? number_format_problem(only) : advice;
}

const char *label_format(Arena *arena, Scalar value, const char *format, const Language *language) {
    if (!format)
        return label_literal(arena, number_format(arena, value, NULL, language, NOTATION_TEXT));
    Buffer out = {.arena = arena};
    bool in_math = false;
    for (const char *at = format; *at; at++) {
        if (*at != '%' || at[1] == '%') {
            in_math ^= opens_or_closes_math(format, at);
            buffer_add_char(&out, *at);
            at += *at == '%';
            continue;
        }
        const char *conversion = conversion_at(arena, at);
        const char *text = number_format(arena, value, conversion, language,
                                         in_math ? NOTATION_TEX : NOTATION_TEXT);
        buffer_add(&out, in_math ? text : label_literal(arena, text));
        at += strlen(conversion) - 1;
    }
    return buffer_text(&out);
}

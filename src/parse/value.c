#include "parse/value.h"

#include "base/number.h"
#include "base/text.h"
#include "doc/value.h"
#include "parse/lines.h"

#include <glib.h>
#include <string.h>

static const char *text_at(Span span) {
    return span.source->text + span.start;
}

static size_t backticks_at(Span span) {
    return MIN(strspn(text_at(span), "`"), span.end - span.start);
}

size_t code_span_length(Span span) {
    size_t opening = backticks_at(span), length = span.end - span.start;
    const char *text = text_at(span);
    for (size_t at = opening; at < length;) {
        const char *found = memchr(text + at, '`', length - at);
        if (!found)
            break;
        size_t run = backticks_at(span_part(span, (size_t)(found - text), length));
        at = (size_t)(found - text) + run;
        if (run == opening)
            return at;
    }
    return 0;
}

/* Drops white space at both ends, and the quote marks that begin a continued line. */
static Span trimmed(Span span) {
    const char *text = span.source->text;
    for (bool new_line = false; span.start < span.end; span.start++) {
        new_line |= text[span.start] == '\n';
        if (!g_ascii_isspace(text[span.start]) && !(new_line && text[span.start] == '>'))
            break;
    }
    while (span.start < span.end && g_ascii_isspace(text[span.end - 1]))
        span.end--;
    return span;
}

static bool split_value(Span code, Span *format, Span *rest) {
    uint32_t ticks = (uint32_t)backticks_at(code);
    Span inside = trimmed((Span){code.source, code.start + ticks, code.end - ticks});
    const char *open = text_at(inside), *close = memchr(open, '}', inside.end - inside.start);
    if (*open != '{' || !close)
        return false;
    Span braced = trimmed(span_part(inside, 1, (size_t)(close - open) - 1));
    if (g_ascii_tolower(*text_at(braced)) != 'c')
        return false;
    *format = trimmed(span_part(braced, 1, SIZE_MAX));
    *rest = trimmed(span_part(inside, (size_t)(close - open) + 1, SIZE_MAX));
    bool has_format = format->start < format->end;
    return rest->start < rest->end &&
           (!has_format || *text_at(*format) == '%' || *text_at(*format) == '.');
}

bool is_value(Span code) {
    Span format, rest;
    return split_value(code, &format, &rest);
}

static const char *on_one_line(Arena *arena, Span span) {
    Buffer out = {.arena = arena};
    while (span.start < span.end) {
        if (*text_at(span) == '\n') {
            span = trimmed(span);
            buffer_add_char(&out, ' ');
        } else if (text_at(span)[0] == '\\' && text_at(span)[1] == '|' &&
                   text_at(span)[-1] != '\\') {
            span.start++; /* A table cell's way to write a bar, which means nothing else in C. */
        } else {
            buffer_add_char(&out, span.source->text[span.start++]);
        }
    }
    return buffer_text(&out);
}

/* The offset of the first "=>" outside C's string and character literals, or the end. */
static uint32_t find_arrow(Span span) {
    const char *text = span.source->text;
    char quote = 0;
    for (uint32_t at = span.start; at + 1 < span.end; at++) {
        if (quote && text[at] == '\\')
            at++;
        else if (quote)
            quote = text[at] == quote ? 0 : quote;
        else if (text[at] == '"' || text[at] == '\'')
            quote = text[at];
        else if (text[at] == '=' && text[at + 1] == '>')
            return at;
    }
    return span.end;
}

Node *value_parse(const Context *context, Span code) {
    Arena *arena = context->arena;
    Span format = code, rest = code;
    split_value(code, &format, &rest);
    uint32_t arrow = find_arrow(rest);
    Node *node = node_new(arena, NODE_VALUE, code);
    Value *value = node->as.value = NEW(arena, Value);
    value->format = format.start < format.end ? span_text(arena, format) : NULL;
    value->expression_span = trimmed((Span){code.source, rest.start, arrow});
    value->expression = on_one_line(arena, value->expression_span);
    if (arrow < rest.end) {
        value->claim_span = trimmed((Span){code.source, arrow + 2, rest.end});
        value->claim = on_one_line(arena, value->claim_span);
    }
    if (!*value->expression || (value->claim && !*value->claim))
        add_hint(report_error(context->diagnostics, code, "nothing stands %s '=>'",
                              *value->expression ? "after" : "before"),
                 "a claim reads `{c} expression => number`");
    else if (value->claim && value->format && !number_format_is_decimal(value->format) &&
             g_ascii_strncasecmp(value->claim, "0x", 2) != 0)
        add_hint(report_error(context->diagnostics, value->claim_span,
                              "a claim is read in decimal, not in the format '%s'", value->format),
                 "claim hexadecimal digits as 0xFF, or leave out '=>' to print the value");
    else
        return node;
    *node = (Node){.kind = NODE_TEXT, .span = code, .text = "?"};
    return node;
}

static void add_tex(Arena *arena, Node *formula, uint32_t start, uint32_t end) {
    Span span = {formula->span.source, start, end};
    if (start < end)
        node_add_text(arena, formula, span_text(arena, span))->span = span;
}

/* How far a continued line's indentation and `quotes` quote marks reach. */
static uint32_t skip_prefix(const char *text, uint32_t at, size_t quotes) {
    for (; text[at] == ' ' || text[at] == '\t' || (text[at] == '>' && quotes); at++)
        quotes -= text[at] == '>';
    return at;
}

Node *formula_parse(const Context *context, Span span, bool display) {
    Arena *arena = context->arena;
    const Source *source = span.source;
    Node *formula = node_new(arena, NODE_MATH, span);
    formula->as.formula.display = display;
    const char *typed = text_at(span);
    bool is_bracketed = text_starts_with(typed, "\\(") || text_starts_with(typed, "\\[");
    uint32_t delimiter = *typed == '$' ? 1 + display : is_bracketed ? 2 : 0;
    uint32_t start = span.start + delimiter, end = span.end - delimiter;
    size_t quotes = line_prefix(text_at(source_line(source, span_line(span)))).quotes;
    for (uint32_t at = start; at < end;) {
        Span code = {source, at, end};
        code.end = at + (source->text[at] == '`' ? (uint32_t)code_span_length(code) : 0);
        if (code.end > at && is_value(code)) {
            add_tex(arena, formula, start, at);
            node_append(formula, value_parse(context, code));
            start = at = code.end;
        } else if (source->text[at] == '\n') {
            add_tex(arena, formula, start, at);
            node_add(arena, formula, NODE_SOFT_BREAK)->span = (Span){source, at, at + 1};
            start = at = skip_prefix(source->text, at + 1, quotes);
        } else {
            at += source->text[at] == '`' ? (uint32_t)backticks_at((Span){source, at, end}) : 1;
        }
    }
    add_tex(arena, formula, start, end);
    return formula;
}

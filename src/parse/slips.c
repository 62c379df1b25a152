/* Slips that Markdown would pass over in silence, leaving a number unchecked or words unprinted. */
#include "parse/reader.h"

#include "base/owned.h"
#include "base/text.h"
#include "parse/lines.h"

#include <glib.h>
#include <string.h>

#define CYRILLIC_ES "с"
#define CAPITAL_CYRILLIC_ES "С"

static bool holds_claim(const char *text, size_t length) {
    const char *arrow = memmem(text, length, "=>", 2);
    return arrow && g_ascii_isdigit(arrow[2 + strspn(arrow + 2, " ~-.")]);
}

static void check_code(const Reader *reader, const Node *code) {
    const char *close = *code->text == '{' ? strchr(code->text, '}') : NULL;
    if (!close || is_blank(close + 1))
        return;
    const char *name = code->text + 1 + strspn(code->text + 1, " .");
    bool is_cyrillic =
        text_starts_with(name, CYRILLIC_ES) || text_starts_with(name, CAPITAL_CYRILLIC_ES);
    if (!is_cyrillic && g_ascii_tolower(*name) != 'c')
        return;
    const char *rest = g_utf8_next_char(name);
    bool has_format = memchr(rest, '%', (size_t)(close - rest)) && !g_ascii_isalpha(*rest);
    if (rest == close || has_format || holds_claim(close, strlen(close)))
        add_hint(report_error(reader->context->diagnostics, code->span,
                              is_cyrillic
                                  ? "this value starts with a Cyrillic letter, not with 'c'"
                                  : "this looks like a value, but would be printed as code"),
                 "write `{c} expression`, or `{c %%.2f} expression` with a format");
}

/* The length of the "[^name]" that `text` starts with, or 0. */
static size_t footnote_mark_length(const char *text) {
    if (!text_starts_with(text, "[^"))
        return 0;
    size_t name = strcspn(text + 2, "[] \t\n");
    return name && text[2 + name] == ']' ? name + 3 : 0;
}

static void check_footnote_marks(const Reader *reader, const Node *text) {
    for (const char *at = text->text; (at = strstr(at, "[^")); at += 2) {
        size_t length = footnote_mark_length(at);
        Span typed = length ? node_text_span(text, (size_t)(at - text->text), length) : text->span;
        if (!length || !typed.start || strchr("\\ \n", typed.source->text[typed.start - 1]))
            continue;
        if (!reader->is_code)
            report_warning(reader->context->diagnostics, typed,
                           "a footnote cannot be cited from an attribute or a setting");
        else
            add_hint(report_warning(reader->context->diagnostics, typed,
                                    "there is no footnote %.*s", (int)length, at),
                     "define it on a line that starts with '%.*s:'", (int)length, at);
    }
}

/* A stray backtick earlier in the paragraph, or a missing one, leaves a value as plain text. */
static void check_loose_values(const Reader *reader, const Node *text) {
    if (text->parent->kind == NODE_MATH)
        return;
    const char *typed = span_text(reader->arena, text->span);
    bool follows_code = text->previous && text->previous->kind == NODE_CODE;
    for (const char *at = typed; (at = strstr(at, "{c")); at++) {
        if (at[2] != '}' && !text_starts_with(at + 2, " %"))
            continue;
        size_t length = 1 + strcspn(at + 1, "`{");
        bool is_opened = at > typed ? at[-1] == '`' : follows_code;
        bool is_escaped = at - typed >= 2 && is_opened && at[-2] == '\\';
        bool is_closed = at[length] == '`' && at[length - 1] != '\\';
        if (!is_escaped && (is_opened || is_closed || holds_claim(at, length)))
            add_hint(report_error(reader->context->diagnostics,
                                  span_part(text->span, (size_t)(at - typed), length),
                                  "this looks like a value, but would be printed as text"),
                     "look for a missing or stray backtick in this paragraph; \\` prints one");
    }
}

static void check_inline_note(const Reader *reader, const Node *text) {
    const char *at = strstr(text->text, "^[");
    if (at && g_unichar_isupper(g_utf8_get_char(at + 2)) &&
        g_unichar_islower(g_utf8_get_char(g_utf8_next_char(at + 2))))
        add_hint(report_warning(reader->context->diagnostics,
                                node_text_span(text, (size_t)(at - text->text), 2),
                                "this is printed as typed, and not as a footnote"),
                 "write [^name] here, and the note on a line that starts with '[^name]:'");
}

static void check_text(const Reader *reader, const Node *text) {
    if (!strpbrk(text->text, "^{"))
        return;
    check_footnote_marks(reader, text);
    check_loose_values(reader, text);
    check_inline_note(reader, text);
}

static void check_alternative_text(const Reader *reader, const Node *picture) {
    const Attribute *alt = find_attribute(&picture->attributes, "alt");
    if (alt && (strstr(alt->value, "`{c}") || strstr(alt->value, "`{c ")))
        add_hint(report_error(reader->context->diagnostics, alt->span,
                              "alternative text cannot hold a value"),
                 "put the number in the caption");
}

/* Markdown takes the end of vector<int>, or the middle of a<b and c>d, for a tag. */
static void report_unclosed_tags(const Reader *reader, Nodes tags) {
    static const char *const unpaired[] = {
        "",     "br",  "wbr", "hr", "img", "input", "source", "track", "embed", "area",  "link",
        "meta", "col", "p",   "li", "dt",  "dd",    "tr",     "td",    "th",    "option"};
    GHashTable *closed = string_map(reader->arena);
    for (size_t i = 0; i < tags.count; i++)
        if (tags.items[i]->as.tag.closing)
            g_hash_table_add(closed, (gpointer)tags.items[i]->as.tag.name);
    for (size_t i = 0; i < tags.count; i++) {
        const Node *tag = tags.items[i];
        if (tag->parent->kind != NODE_HTML_BLOCK &&
            !g_hash_table_contains(closed, tag->as.tag.name) && !text_ends_with(tag->text, "/>") &&
            !text_is_one_of(tag->as.tag.name, unpaired, COUNT_OF(unpaired)))
            add_hint(report_warning(reader->context->diagnostics, tag->span,
                                    "this is read as an HTML tag, and is not printed"),
                     "put code in backticks and a formula in dollar signs, or write \\<");
    }
}

void report_slips(const Reader *reader, const Node *root) {
    Nodes tags = {0};
    FOR_EACH_NODE(node, root) {
        if (node->kind == NODE_HTML_TAG)
            vec_push(reader->arena, &tags, node);
        else if (node->kind == NODE_CODE)
            check_code(reader, node);
        else if (node->kind == NODE_TEXT)
            check_text(reader, node);
        else if (node_is_picture(node))
            check_alternative_text(reader, node);
    }
    report_unclosed_tags(reader, tags);
}

static void report_dropped_footnotes(const Reader *reader) {
    const Source *source = reader->masked.original.source;
    bool *is_kept = NEW_ARRAY(reader->arena, bool, source->line_count + 2);
    for (size_t i = 1; i < reader->footnote_count; i++) {
        uint32_t start = block_start(reader, reader->footnotes[i].definition);
        is_kept[span_line(unmasked_span(&reader->masked, start, start))] = true;
    }
    for (uint32_t number = span_line(reader->masked.original); number <= source->line_count;
         number++) {
        Span line = source_line(source, number);
        const char *text = source->text + line.start;
        size_t length = footnote_mark_length(text);
        if (length && text[length] == ':' && !reader->is_code[number] && !is_kept[number])
            report_warning(reader->context->diagnostics, span_part(line, 0, length),
                           "this footnote is not printed: nothing cites it, or its name is taken");
    }
}

void report_dropped(const Reader *reader) {
    report_dropped_footnotes(reader);
    for (size_t i = 0; i < reader->masked.masks.count; i++) {
        const Mask *mask = &reader->masked.masks.items[i];
        if (!mask->used && (mask->kind == MASK_VALUE || mask->kind == MASK_SPAN_END))
            report_warning(reader->context->diagnostics, mask->span,
                           "this is neither printed nor checked");
    }
}

void report_surplus_cells(const Reader *reader, Span row, size_t columns) {
    const char *text = row.source->text;
    uint32_t at = row.start + (uint32_t)line_prefix(text + row.start).length;
    for (at += text[at] == '|'; at < row.end && columns; at++)
        columns -= text[at] == '|' && text[at - 1] != '\\';
    at += (uint32_t)strspn(text + at, "| \t");
    if (at < row.end)
        add_hint(report_warning(reader->context->diagnostics,
                                unmasked_span(&reader->masked, at, row.end),
                                "this is not printed, as it lies beyond the table's last column"),
                 "write a bar within a cell as \\|, or add a column");
}

/* The entries of a BibTeX file. Whatever stands between entries is a comment. */
#include "parse/bibtex.h"

#include "base/owned.h"
#include "base/text.h"

#include <string.h>

/* Abbreviations may be built from one another, and so double at each step. */
enum { MOST_MIB = 64 };

typedef struct {
    const Context *context;
    Bibliography *bibliography;
    const Source *source;
    const char *at;
} Parser;

static Span span_between(const Parser *parser, const char *start, const char *end) {
    const char *text = parser->source->text;
    return (Span){parser->source, (uint32_t)(start - text), (uint32_t)(end - text)};
}

static bool expected(const Parser *parser, const char *what) {
    report_error(parser->context->diagnostics, span_between(parser, parser->at, parser->at),
                 "expected %s here", what);
    return false;
}

/* An entry that was copied from a web page is indented with no-break spaces. */
static bool is_space(const char *at) {
    return g_ascii_isspace(*at) || text_starts_with(at, "\u00A0");
}

static void skip_space(Parser *parser) {
    while (is_space(parser->at) || *parser->at == '%')
        parser->at =
            *parser->at == '%' ? strchrnul(parser->at, '\n') : g_utf8_next_char(parser->at);
}

static bool accept(Parser *parser, char mark) {
    skip_space(parser);
    bool found = *parser->at == mark;
    parser->at += found;
    return found;
}

/* In lower case; "" if there is none. */
static const char *read_name(Parser *parser) {
    skip_space(parser);
    size_t length = 0;
    while (!strchr("\"#%'(),={}@", parser->at[length]) && !is_space(parser->at + length))
        length++;
    char *name = arena_strndup(parser->context->arena, parser->at, length);
    for (char *letter = name; *letter; letter++)
        *letter = g_ascii_tolower(*letter);
    parser->at += length;
    return name;
}

static bool starts_entry(const char *at) {
    if (*at++ != '@')
        return false;
    at += strspn(at, " \t");
    if (!g_ascii_isalpha(*at))
        return false;
    while (g_ascii_isalpha(*at))
        at++;
    at += strspn(at, " \t\n");
    return *at == '{' || *at == '(';
}

/* A value ends at the next entry even if it is unclosed, so that one slip costs one entry. */
static bool read_delimited(Parser *parser, Bytes *value) {
    const char *open = parser->at++;
    char close = *open == '{' ? '}' : '"';
    for (size_t depth = 0; *parser->at; parser->at++) {
        const char *at = parser->at;
        if (*at == '\n' && starts_entry(at + 1))
            break;
        if (depth == 0 && *at == close && !(close == '"' && at[-1] == '\\')) {
            *value = (Bytes){open + 1, (size_t)(parser->at++ - open - 1)};
            return true;
        }
        depth += (*at == '{') - (*at == '}' && depth > 0);
    }
    report_error(parser->context->diagnostics, span_between(parser, open, open + 1),
                 "this '%c' is never closed", *open);
    return false;
}

static bool read_abbreviation(Parser *parser, Bytes *value) {
    static const char *const months[] = {"jan", "feb", "mar", "apr", "may", "jun",
                                         "jul", "aug", "sep", "oct", "nov", "dec"};
    const char *start = parser->at, *name = read_name(parser);
    if (!*name)
        return expected(parser, "a value");
    const char *meaning = g_hash_table_lookup(parser->bibliography->abbreviations, name);
    if (!meaning && !g_ascii_isdigit(*name) && !text_is_one_of(name, months, COUNT_OF(months)))
        add_hint(report_warning(parser->context->diagnostics,
                                span_between(parser, start, parser->at), "no @string defines '%s'",
                                name),
                 "put plain text in braces");
    *value = meaning ? bytes_of(meaning) : (Bytes){start, (size_t)(parser->at - start)};
    return true;
}

/* name = piece # piece */
static bool read_field(Parser *parser, Attribute *field) {
    field->key = read_name(parser);
    if (!*field->key)
        return expected(parser, "a field's name or the end of the entry");
    if (!accept(parser, '='))
        return expected(parser, "'='");
    skip_space(parser);
    const char *start = parser->at;
    Buffer value = {.arena = parser->context->arena};
    do {
        skip_space(parser);
        Bytes piece;
        bool delimited = *parser->at == '{' || *parser->at == '"';
        if (!(delimited ? read_delimited(parser, &piece) : read_abbreviation(parser, &piece)))
            return false;
        field->span = span_between(parser, start, parser->at);
        if ((parser->bibliography->size += piece.length) > (size_t)MOST_MIB << 20) {
            report_error(parser->context->diagnostics, field->span,
                         "the bibliography grows over the limit of %d MiB here", MOST_MIB);
            parser->at += strlen(parser->at);
            return false;
        }
        buffer_add_bytes(&value, piece.data, piece.length);
    } while (accept(parser, '#'));
    field->value = buffer_text(&value);
    return true;
}

static void read_fields(Parser *parser, char close, Attributes *fields) {
    for (bool after_comma = true; !accept(parser, close); after_comma = accept(parser, ',')) {
        Attribute field;
        if (!after_comma) {
            expected(parser, close == '}' ? "',' or '}'" : "',' or ')'");
            return;
        }
        if (!read_field(parser, &field))
            return;
        vec_push(parser->context->arena, &fields->list, field);
    }
}

/* A faulty entry keeps the fields before the fault, so that citing it is not a second error. */
static void read_work(Parser *parser, const char *type, char close) {
    skip_space(parser);
    const char *key = parser->at;
    parser->at += strcspn(key, close == '}' ? " \t\n,}" : " \t\n,)");
    BibEntry *entry = NEW(parser->context->arena, BibEntry);
    entry->type = type;
    entry->span = span_between(parser, key, parser->at);
    entry->key = span_text(parser->context->arena, entry->span);
    if (!*entry->key) {
        expected(parser, "the entry's key");
        return;
    }
    if (accept(parser, ','))
        read_fields(parser, close, &entry->fields);
    else if (!accept(parser, close))
        expected(parser, "',' after the key");
    const BibEntry *first = g_hash_table_lookup(parser->bibliography->entries, entry->key);
    if (first)
        report_warning(parser->context->diagnostics, entry->span,
                       "the key '%s' is already taken at %s:%u, so this entry is ignored",
                       entry->key, first->span.source->path, span_line(first->span));
    else
        g_hash_table_insert(parser->bibliography->entries, (gpointer)entry->key, entry);
}

static void skip_comment(Parser *parser, char open, char close) {
    for (size_t depth = 1; depth && *parser->at; parser->at++)
        depth += (*parser->at == open) - (*parser->at == close);
}

static void read_entry(Parser *parser) {
    parser->at++;
    const char *type = read_name(parser);
    skip_space(parser);
    char open = *parser->at++, close = open == '{' ? '}' : ')';
    if (text_equal(type, "comment") || text_equal(type, "preamble")) {
        skip_comment(parser, open, close);
    } else if (text_equal(type, "string")) {
        Attributes fields = {0};
        read_fields(parser, close, &fields);
        for (size_t i = 0; i < fields.list.count; i++)
            g_hash_table_insert(parser->bibliography->abbreviations,
                                (gpointer)fields.list.items[i].key,
                                (gpointer)fields.list.items[i].value);
    } else {
        read_work(parser, type, close);
    }
}

Bibliography *bibliography_new(Arena *arena) {
    Bibliography *bibliography = NEW(arena, Bibliography);
    *bibliography = (Bibliography){string_map(arena), string_map(arena), 0};
    return bibliography;
}

void bibtex_parse(const Context *context, Bibliography *bibliography, const Source *source) {
    Parser parser = {context, bibliography, source, source->text};
    for (skip_space(&parser); *parser.at; skip_space(&parser)) {
        if (starts_entry(parser.at))
            read_entry(&parser);
        else
            parser.at++;
    }
}

static const Attribute *own_field(const BibEntry *entry, const char *name) {
    const Attribute *field = find_attribute(&entry->fields, name);
    return field && field->value[strspn(field->value, " \t\n{}")] ? field : NULL;
}

const Attribute *bibtex_field(const Bibliography *bibliography, const BibEntry *entry,
                              const char *name) {
    const Attribute *field = own_field(entry, name), *link = own_field(entry, "crossref");
    const BibEntry *parent = link ? g_hash_table_lookup(bibliography->entries, link->value) : NULL;
    if (field || !parent)
        return field;
    field = own_field(parent, name);
    return !field && text_equal(name, "booktitle") ? own_field(parent, "title") : field;
}

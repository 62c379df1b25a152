#include "parse/attributes.h"

#include "base/text.h"
#include "parse/lines.h"

#include <glib.h>
#include <string.h>

/* Keeps the search for a closing brace linear in the chapter. */
enum { LONGEST_ATTRIBUTES = 4096 };

typedef struct {
    Arena *arena;
    const Source *source;
    uint32_t at, end;
} Scanner;

static char peek(const Scanner *scanner) {
    return scanner->at < scanner->end ? scanner->source->text[scanner->at] : '\0';
}

static bool take(Scanner *scanner, char wanted) {
    bool found = peek(scanner) == wanted;
    scanner->at += found;
    return found;
}

static uint32_t space_ahead(const Scanner *scanner) {
    if (!peek(scanner) || peek(scanner) == '\n')
        return peek(scanner) == '\n';
    size_t length = spacing_length(scanner->source->text + scanner->at);
    return (uint32_t)MIN(length, scanner->end - scanner->at);
}

/* A continued line may start with the marks of a block quote. */
static void skip_space(Scanner *scanner) {
    for (bool new_line = false; space_ahead(scanner) || (new_line && peek(scanner) == '>');) {
        new_line |= peek(scanner) == '\n';
        scanner->at += MAX(space_ahead(scanner), 1);
    }
}

static Span word(Scanner *scanner, const char *stops) {
    Span span = {scanner->source, scanner->at, 0};
    while (peek(scanner) && !space_ahead(scanner) && !strchr(stops, peek(scanner)))
        scanner->at++;
    span.end = scanner->at;
    return span;
}

static bool quoted_value(Scanner *scanner, char quote, Attribute *attribute) {
    Buffer value = {.arena = scanner->arena};
    attribute->span = (Span){scanner->source, scanner->at, 0};
    while (peek(scanner) && peek(scanner) != quote) {
        if (peek(scanner) == '\n') {
            skip_space(scanner);
            buffer_add_char(&value, ' ');
            continue;
        }
        if (take(scanner, '\\') && peek(scanner) != quote)
            buffer_add_char(&value, '\\');
        buffer_add_char(&value, peek(scanner));
        scanner->at++;
    }
    attribute->span.end = scanner->at;
    attribute->value = buffer_text(&value);
    return take(scanner, quote);
}

static bool value(Scanner *scanner, Attribute *attribute) {
    char quote = peek(scanner);
    if (take(scanner, '"') || take(scanner, '\''))
        return quoted_value(scanner, quote, attribute);
    attribute->span = word(scanner, "{}");
    attribute->value = span_text(scanner->arena, attribute->span);
    return true;
}

/* Takes "=", with any spaces around it. In `a= b=1`, the value of `a` is empty. */
static bool equals_sign(Scanner *scanner) {
    Scanner ahead = *scanner;
    skip_space(&ahead);
    if (!take(&ahead, '='))
        return false;
    *scanner = ahead;
    skip_space(&ahead);
    Scanner after_word = ahead;
    word(&after_word, "={}\"'");
    if (peek(&after_word) != '=' && peek(&ahead) != '.' && peek(&ahead) != '#')
        *scanner = ahead;
    return true;
}

static bool item(Scanner *scanner, Attributes *attributes, const char **first_word) {
    bool is_id = take(scanner, '#'), is_class = !is_id && take(scanner, '.');
    Span name = word(scanner, is_id ? "{},\"" : "{}=,\"'");
    Attribute attribute = {span_text(scanner->arena, name), NULL, name};
    if (!*attribute.key || (is_class && g_ascii_isdigit(*attribute.key)))
        return false;
    if (is_id) {
        attributes->id = attribute.key;
        return true;
    }
    if (text_equal(attribute.key, "-")) {
        attribute.key = "unnumbered";
    } else if (!is_class && equals_sign(scanner)) {
        if (!value(scanner, &attribute))
            return false;
    } else if (!is_class) {
        if (!first_word)
            return false;
        if (!*first_word && !attributes->list.count) {
            *first_word = attribute.key;
            return true;
        }
    }
    vec_push(scanner->arena, &attributes->list, attribute);
    return true;
}

size_t attributes_parse(Arena *arena, Span span, Attributes *attributes, const char **first_word) {
    Scanner scanner = {arena, span.source, span.start,
                       MIN(span.end, span.start + LONGEST_ATTRIBUTES)};
    Attributes found = {0};
    if (!take(&scanner, '{'))
        return 0;
    take(&scanner, ':'); /* kramdown's spelling */
    for (skip_space(&scanner); !take(&scanner, '}'); skip_space(&scanner))
        if (!take(&scanner, ',') && !item(&scanner, &found, first_word))
            return 0;
    if (!found.id && !found.list.count && !first_word)
        return 0;
    *attributes = found;
    return scanner.at - span.start;
}

static void check_attribute(const Context *context, Attribute *attribute, const char *const *known,
                            size_t count) {
    /* Common elsewhere, and one letter from a name of ours. */
    static const char *const foreign[] = {"wide", "side", "tab", "tile"};
    const char *near = NULL;
    for (size_t i = 0; i < count; i++) {
        bool is_class = *known[i] == '.';
        const char *name = known[i] + is_class;
        size_t distance = text_distance(attribute->key, name);
        if (distance == 0 && is_class == !attribute->value) {
            attribute->key = name;
            return;
        }
        if (distance == 0 || (is_class == !attribute->value && distance <= 1 + strlen(name) / 8))
            near = known[i];
    }
    if (near && !text_is_one_of(attribute->key, foreign, COUNT_OF(foreign)))
        add_hint(report_error(context->diagnostics, attribute->span, "unknown attribute '%s%s%s'",
                              attribute->value ? "" : ".", attribute->key,
                              attribute->value ? "=" : ""),
                 "did you mean '%s%s'?", near, *near == '.' ? "" : "=");
}

void attributes_check(const Context *context, Attributes *attributes, const char *const *known,
                      size_t count) {
    for (size_t i = 0; i < attributes->list.count; i++)
        check_attribute(context, &attributes->list.items[i], known, count);
}

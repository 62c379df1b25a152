#include "html/template.h"

#include "base/text.h"

#include <string.h>

#define WORD_PREFIX "word:"

typedef struct {
    enum { PIECE_TEXT, PIECE_VALUE, PIECE_WORD } kind;
    Bytes text;   /* or a word's key */
    size_t value; /* which placeholder */
} Piece;

struct Template {
    const Words *words;
    const char *const *placeholders;
    size_t placeholder_count;
    VEC(Piece) pieces;
};

static void report_unknown(const Context *context, const Template *template, Span span,
                           const char *name) {
    Diagnostic *error = report_error(context->diagnostics, span, "unknown placeholder '%s'", name);
    if (add_suggestion(error, name, template->placeholders, template->placeholder_count))
        return;
    Buffer known = {.arena = context->arena};
    for (size_t i = 0; i < template->placeholder_count; i++)
        buffer_printf(&known, "%s, ", template->placeholders[i]);
    add_hint(error, "this template may use %sand " WORD_PREFIX "KEY", buffer_text(&known));
}

static void add_word(const Context *context, Template *template, Span span, const char *key) {
    if (word(template->words, language_find("en"), key) == key) {
        Diagnostic *error = report_error(context->diagnostics, span, "unknown word '%s'", key);
        add_hint(error, "the keys are in the first column of the tables in templates/words/");
    }
    vec_push(context->arena, &template->pieces, (Piece){.kind = PIECE_WORD, .text = bytes_of(key)});
}

/* `span` includes the braces. */
static void add_placeholder(const Context *context, Template *template, Span span) {
    const char *name =
        text_trim(context->arena, span.source->text + span.start + 2, span.end - span.start - 4);
    if (text_starts_with(name, WORD_PREFIX)) {
        add_word(context, template, span, name + strlen(WORD_PREFIX));
        return;
    }
    for (size_t i = 0; i < template->placeholder_count; i++) {
        if (text_equal(name, template->placeholders[i])) {
            vec_push(context->arena, &template->pieces, (Piece){.kind = PIECE_VALUE, .value = i});
            return;
        }
    }
    report_unknown(context, template, span, name);
}

const Template *template_load(const Context *context, const Words *words, const char *name,
                              const char *const *placeholders, size_t count) {
    Template *template = NEW(context->arena, Template);
    *template = (Template){words, placeholders, count, {0}};
    const Source *source = world_template(context, name);
    for (const char *rest = source ? source->text : ""; *rest;) {
        const char *open = strstr(rest, "{{");
        Bytes text = {rest, open ? (size_t)(open - rest) : strlen(rest)};
        vec_push(context->arena, &template->pieces, (Piece){.kind = PIECE_TEXT, .text = text});
        if (!open)
            break;
        rest = open + strcspn(open, "}\n");
        bool closed = text_starts_with(rest, "}}");
        rest += closed ? 2 : 0;
        Span span = {source, (uint32_t)(open - source->text), (uint32_t)(rest - source->text)};
        if (closed)
            add_placeholder(context, template, span);
        else
            report_error(context->diagnostics, span, "this placeholder lacks its closing '}}'");
    }
    return template;
}

void template_fill(Buffer *out, const Template *template, const Language *language,
                   const char *const *values) {
    for (size_t i = 0; i < template->pieces.count; i++) {
        const Piece *piece = &template->pieces.items[i];
        if (piece->kind == PIECE_TEXT) {
            buffer_add_bytes(out, piece->text.data, piece->text.length);
        } else if (piece->kind == PIECE_VALUE) {
            buffer_add(out, values[piece->value]);
        } else {
            const char *text = word(template->words, language, piece->text.data);
            buffer_add_html(out, text, strlen(text));
        }
    }
}

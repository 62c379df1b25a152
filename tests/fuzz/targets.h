/* The parsers that weft wrote, each behind a function that takes any bytes. `make fuzz` explores
 * them, and a unit test replays seeds/, where each find is kept. */
#pragma once

#include "base/text.h"
#include "html/mathml.h"
#include "math/parse.h"
#include "parse/attributes.h"
#include "parse/bibtex.h"
#include "parse/chapter.h"
#include "parse/class_list.h"
#include "resolve/typography.h"
#include "run/channel.h"
#include "tangle/cells.h"
#include "verify/claim.h"
#include "verify/verify.h"

#include <glib.h>
#include <string.h>

static const Language *language_for(Span input) {
    return language_find(input.end % 2 ? "en" : "ru");
}

static void fuzz_attributes(const Context *context, Span input) {
    Attributes attributes;
    const char *first_word = NULL;
    g_assert(attributes_parse(context->arena, input, &attributes, NULL) <= input.end);
    g_assert(attributes_parse(context->arena, input, &attributes, &first_word) <= input.end);
}

static void fuzz_markdown(const Context *context, Span input) {
    Chapter *chapter = chapter_parse(context, input.source, "one", language_for(input)->code);
    typography_apply(context->arena, chapter);
    FOR_EACH_NODE(node, chapter->root) {
        g_assert(node->span.start <= node->span.end && node->span.end <= input.end);
        g_assert(!node->text || g_utf8_validate(node->text, -1, NULL));
    }
}

static void fuzz_tex(const Context *context, Span input) {
    MathCommands *commands = math_commands_new(context->arena, NULL, context->diagnostics);
    MathSource source = {input.source->text, language_for(input), input.end % 4 < 2, NULL, 0};
    MathFormula formula = math_parse(context->arena, commands, source);
    g_assert(!formula.tree != !formula.error);
    if (formula.tree)
        mathml_add(&(Buffer){.arena = context->arena}, formula.tree, source.display,
                   &(MathmlHooks){0});
}

static void fuzz_cell(const Context *context, Span input) {
    CodeLines lines = {0};
    for (uint32_t number = 1; number <= input.source->line_count; number++) {
        Span line = source_line(input.source, number);
        vec_push(
            context->arena, &lines,
            (CodeLine){"", input.source->text + line.start, line.end - line.start, NULL, line});
    }
    GHashTable *definers = g_hash_table_new(g_str_hash, g_str_equal);
    const Cell *cell = cell_split(context->arena, lines, definers);
    for (size_t i = 0; i < cell->pieces.count; i++)
        g_assert(cell->pieces.items[i].start <= cell->pieces.items[i].end &&
                 cell->pieces.items[i].end <= strlen(cell->text));
    g_hash_table_unref(definers);
}

/* A value, a line end and a claim. Whatever `weft update` would write must then hold. */
static void fuzz_claim(const Context *context, Span input) {
    Scalar value = {SCALAR_REAL, .real = g_ascii_strtod(input.source->text, NULL)};
    const char *typed = span_text(context->arena, source_line(input.source, 2));
    Claim claim = claim_read(typed, value.kind, language_for(input));
    Claim mended =
        claim_read(claim_retype(context->arena, &claim, value, 0), value.kind, language_for(input));
    g_assert(!claim.kind || claim_holds(context->arena, &mended, value));
}

static void fuzz_arithmetic(const Context *context, Span input) {
    verify_document(context, chapter_parse(context, input.source, "one", language_for(input)->code),
                    true);
}

static void fuzz_bibtex(const Context *context, Span input) {
    bibtex_parse(context, bibliography_new(context->arena), input.source);
    bibtex_people(context->arena, input.source->text);
    bibtex_plain_text(context->arena, input.source->text);
}

static void fuzz_channel(const Context *context, Span input) {
    static const bool keeps_data[] = {true, false, true, true};
    size_t position = 0, step = 0;
    channel_decode(context->arena, input.source->raw, keeps_data, COUNT_OF(keeps_data) - 1);
    channel_follow(input.source->raw, &position, &step, COUNT_OF(keeps_data) - 1);
}

static void fuzz_class_list(const Context *context, Span input) {
    class_list_parse(context, input.source);
}

static const struct {
    const char *name;
    void (*run)(const Context *context, Span input);
} fuzz_targets[] = {
    {"attributes", fuzz_attributes},
    {"markdown", fuzz_markdown},
    {"tex", fuzz_tex},
    {"cell", fuzz_cell},
    {"claim", fuzz_claim},
    {"arithmetic", fuzz_arithmetic},
    {"bibtex", fuzz_bibtex},
    {"channel", fuzz_channel},
    {"class-list", fuzz_class_list},
};

/* Only the channel ever sees bytes that are not UTF-8. */
static void fuzz_run(const char *name, Bytes bytes) {
    if (!text_equal(name, "channel") && !g_utf8_validate_len(bytes.data, bytes.length, NULL))
        return;
    Arena *arena = arena_new();
    Context context = {arena, NULL, diagnostics_new(arena), 1};
    bytes.data = arena_strndup(arena, bytes.data, bytes.length);
    const Source *source = source_new(arena, "input", bytes);
    for (size_t i = 0; i < COUNT_OF(fuzz_targets); i++)
        if (text_equal(fuzz_targets[i].name, name))
            fuzz_targets[i].run(&context, (Span){source, 0, source->length});
    size_t count;
    Diagnostic *const *reports = diagnostics_sorted(context.diagnostics, &count);
    for (size_t i = 0; i < count; i++)
        diagnostic_format(&(Buffer){.arena = arena}, reports[i], false);
    arena_free(arena);
}

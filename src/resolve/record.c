#include "resolve/record.h"
#include <glib.h>

#include <string.h>

typedef struct {
    Arena *arena;
    const Words *words;
    const Language *language;
} Writer;

static const char *say(const Writer *writer, const char *key) {
    return word(writer->words, writer->language, key);
}

/* Adds a paragraph in which the parts between backticks are code. */
static void add_paragraph(Arena *arena, Node *parent, const char *text) {
    Node *paragraph = node_add(arena, parent, NODE_PARAGRAPH);
    for (bool code = false; *text; code = !code) {
        size_t length = strcspn(text, "`");
        if (length)
            node_add(arena, paragraph, code ? NODE_CODE : NODE_TEXT)->text =
                arena_strndup(arena, text, length);
        text += length + (text[length] == '`');
    }
}

static void add_row(Arena *arena, Node *table, const char *what, const char *count) {
    Node *row = node_add(arena, table, NODE_ROW);
    node_add_text(arena, node_add(arena, row, NODE_CELL), what);
    Node *cell = node_add(arena, row, NODE_CELL);
    cell->as.alignment = ALIGN_RIGHT;
    node_add_text(arena, cell, count);
}

static void add_counts(const Writer *writer, Node *root, Coverage coverage) {
    const struct {
        const char *key;
        size_t count;
    } rows[] = {
        {"record-computed", coverage.computed},     {"record-claimed", coverage.claimed},
        {"record-audited", coverage.audited},       {"record-given", coverage.given},
        {"record-unverified", coverage.unverified}, {"record-conditions", coverage.conditions},
        {"record-outputs", coverage.outputs},
    };
    Node *table = NULL;
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        if (!rows[i].count)
            continue;
        if (!table) {
            table = node_add(writer->arena, root, NODE_TABLE);
            add_row(writer->arena, table, say(writer, "record-what"), say(writer, "record-count"));
        }
        add_row(writer->arena, table, say(writer, rows[i].key),
                arena_printf(writer->arena, "%zu", rows[i].count));
    }
}

void record_append(const Context *context, Manuscript *manuscript, const Words *words,
                   Coverage coverage, RunReport run) {
    if (!run.compiler && !coverage.audited)
        return;
    Arena *arena = context->arena;
    const Language *language = manuscript->settings.language;
    Writer writer = {arena, words, language};
    Node *root = chapter_generate(arena, manuscript, "verification", say(&writer, "record"))->root;
    bool is_draft = has_errors(context);
    add_paragraph(arena, root, say(&writer, is_draft ? "record-draft" : "record-passed"));
    add_counts(&writer, root, coverage);
    if (run.compiler)
        add_paragraph(arena, root,
                      phrase(arena, words, language, "record-compiler", run.compiler,
                             run.flags ? run.flags : "", NULL));
    add_paragraph(
        arena, root,
        phrase(arena, words, language, "record-recheck", G_STRINGIFY(WEFT_VERSION), NULL));
}

#include "verify/ledger.h"

#include "base/owned.h"
#include "base/text.h"
#include "verify/outputs.h"
#include "verify/values.h"

#include <stdlib.h>
#include <string.h>

#define HEADER "# weft ledger, format "
#define COLUMNS "chapter\tkind\texpression\tvalue"

enum { FORMAT = 1, MOST_NOTES = 20 };

/* All text is escaped as in the file. */
typedef struct {
    const char *key; /* the chapter, the kind and the expression, each followed by a tab */
    const char *value;
    Span span;        /* in the chapter, or for a stored row in the ledger */
    const Node *node; /* NULL for a stored row */
    bool paired;
} Row;

typedef VEC(Row) Rows;

static const char *escaped(Arena *arena, const char *text) {
    static const char special[] = "\\\t\n\r", letters[] = "\\tnr";
    if (!strpbrk(text, special))
        return text;
    Buffer out = {.arena = arena};
    for (; *text; text++) {
        const char *found = strchr(special, *text);
        buffer_printf(&out, found ? "\\%c" : "%c", found ? letters[found - special] : *text);
    }
    return buffer_text(&out);
}

static const char *chapter_name(Arena *arena, const Chapter *chapter) {
    return escaped(arena, chapter->stem);
}

static const char *row_key(Arena *arena, const Chapter *chapter, const char *kind,
                           const char *expression) {
    return arena_printf(arena, "%s\t%s\t%s\t", chapter_name(arena, chapter), kind,
                        escaped(arena, expression));
}

static void add_value_row(Arena *arena, const Chapter *chapter, const Node *node, Rows *rows) {
    const Value *value = node->as.value;
    bool condition = node->kind == NODE_SPAN;
    const char *text =
        condition ? "true" : value_printed(arena, value, chapter->language, NOTATION_TEXT);
    vec_push(arena, rows,
             (Row){row_key(arena, chapter, condition ? "holds" : "value", value->expression),
                   escaped(arena, text_trim(arena, text, strlen(text))), node->span, node, false});
}

static void add_output_rows(Arena *arena, const Chapter *chapter, const Node *node, Rows *rows) {
    const CodeBlock *cell = node->as.code;
    const char *name = node->attributes.id ? node->attributes.id : cell->chunk;
    const char *key = row_key(arena, chapter, "output", name ? name : "");
    Strings lines = output_lines(arena, cell->output);
    Span fence = lines.count && node->span.source
                     ? source_line(node->span.source, span_line(node->span))
                     : node->span;
    for (size_t i = 0; i < lines.count; i++)
        vec_push(arena, rows, (Row){key, escaped(arena, lines.items[i]), fence, node, false});
}

/* False if a part of the chapter was not computed. */
static bool add_chapter_rows(Arena *arena, const Chapter *chapter, Rows *rows) {
    bool complete = true;
    FOR_EACH_NODE(node, chapter->root) {
        if (node->kind == NODE_CODE_BLOCK && node->as.code->is_cell) {
            complete &= node->as.code->ran;
            add_output_rows(arena, chapter, node, rows);
        } else if (node_value(node)) {
            complete &= node->as.value->computed;
            if (node->as.value->computed)
                add_value_row(arena, chapter, node, rows);
        }
    }
    return complete;
}

Bytes ledger_write(Arena *arena, const Manuscript *manuscript) {
    Rows rows = {0};
    for (size_t i = 0; i < manuscript->chapters.count; i++)
        add_chapter_rows(arena, manuscript->chapters.items[i], &rows);
    Buffer out = {.arena = arena};
    buffer_printf(&out, HEADER "%d\n" COLUMNS "\n", FORMAT);
    for (size_t i = 0; i < rows.count; i++)
        buffer_printf(&out, "%s%s\n", rows.items[i].key, rows.items[i].value);
    return buffer_bytes(&out);
}

bool ledger_is_one(Bytes bytes) {
    size_t bom = bom_length(bytes);
    return bytes.length > bom + strlen(HEADER) &&
           memcmp(bytes.data + bom, HEADER, strlen(HEADER)) == 0;
}

typedef struct {
    const Context *context;
    const char *path;
    LedgerUse use;
    size_t differences;
    const Node *last_reported; /* a cell's output is reported once, and not line by line */
} Comparison;

/* An editor that trims lines removes the tabs before empty fields, so those may be missing. */
static bool read_row(Arena *arena, Span line, Row *row) {
    g_auto(GStrv) fields = g_strsplit(span_text(arena, line), "\t", 5);
    size_t count = g_strv_length(fields);
    if (count < 2 || count > 4)
        return false;
    *row = (Row){.key = arena_printf(arena, "%s\t%s\t%s\t", fields[0], fields[1],
                                     count > 2 ? fields[2] : ""),
                 .value = arena_strdup(arena, count > 3 ? fields[3] : ""),
                 .span = line};
    return true;
}

static bool read_rows(const Comparison *comparison, Bytes stored, Rows *rows) {
    Arena *arena = comparison->context->arena;
    Diagnostics *diagnostics = comparison->context->diagnostics;
    const Source *source = source_new(arena, comparison->path, stored);
    Span damage = source_line(source, 1);
    long format = ledger_is_one(stored) ? strtol(source->text + strlen(HEADER), NULL, 10) : 0;
    if (format > FORMAT) {
        add_hint(
            report_error(diagnostics, damage,
                         "this ledger has format %ld, but this weft reads only up to format %d",
                         format, FORMAT),
            "install a later weft, or delete the ledger to start a new one");
        return false;
    }
    bool sound = format > 0;
    for (uint32_t number = 3; sound && number <= source->line_count; number++) {
        Row row;
        damage = source_line(source, number);
        if (damage.start < damage.end && (sound = read_row(arena, damage, &row)))
            vec_push(arena, rows, row);
    }
    if (!sound && comparison->use == LEDGER_CHECK)
        add_hint(report_error(diagnostics, damage, "this is not a line of a weft ledger"),
                 "restore the ledger, or delete it and let `weft build` write a new one");
    return sound;
}

static const char *row_subject(Arena *arena, const Row *row) {
    g_auto(GStrv) fields = g_strsplit(row->key, "\t", 4);
    if (!text_equal(fields[1], "output"))
        return arena_printf(arena, "`%s`", fields[2]);
    return row->node ? "a line of this cell's output" : "a line of output";
}

static const char *row_value(Arena *arena, const Row *row) {
    return strstr(row->key, "\toutput\t") ? arena_printf(arena, "\"%s\"", row->value) : row->value;
}

/* Its row holds the typed number, and it has an error of its own. */
static bool is_false_claim(Arena *arena, const Node *node) {
    return node->kind == NODE_VALUE &&
           !value_is_sound(arena, node->as.value, node_chapter(node)->language);
}

/* Either row may be NULL. */
static void report_difference(Comparison *comparison, const Row *stored, const Row *now) {
    Arena *arena = comparison->context->arena;
    bool telling = comparison->use == LEDGER_TELL;
    if (now && (now->node == comparison->last_reported || is_false_claim(arena, now->node)))
        return;
    comparison->last_reported = now ? now->node : NULL;
    if (++comparison->differences > MOST_NOTES && telling)
        return;
    const Row *row = now ? now : stored;
    const char *subject = row_subject(arena, row), *value = row_value(arena, row), *message;
    if (!now)
        message = arena_printf(arena, "%s was %s, and is no longer in the book", subject, value);
    else if (!stored)
        message = arena_printf(arena, "%s is %s, which is %s", subject, value,
                               telling ? "new in the ledger" : "not in the ledger");
    else
        message = arena_printf(arena, "%s is now %s, but the ledger %s %s", subject, value,
                               telling ? "had" : "has", row_value(arena, stored));
    Diagnostic *diagnostic =
        report(comparison->context->diagnostics, telling ? SEVERITY_NOTE : SEVERITY_ERROR,
               row->span, "%s", message);
    if (!telling)
        add_hint(diagnostic, "if the change is meant, `weft build` records it in %s",
                 comparison->path);
}

typedef VEC(Row *) RowList;

/* The rows that share a key, in reading order. */
typedef struct {
    RowList stored, now;
} Group;

/* When rows came or went, those that kept their value are taken to be the same ones. */
static void pair_equal_values(Arena *arena, Group *group) {
    GHashTable *by_value = string_map(arena);
    for (size_t i = group->stored.count; i-- > 0;) {
        Row *row = group->stored.items[i];
        RowList *rows = g_hash_table_lookup(by_value, row->value);
        if (!rows)
            g_hash_table_insert(by_value, (gpointer)row->value, rows = NEW(arena, RowList));
        vec_push(arena, rows, row);
    }
    for (size_t i = 0; i < group->now.count; i++) {
        RowList *rows = g_hash_table_lookup(by_value, group->now.items[i]->value);
        if (rows && rows->count)
            rows->items[--rows->count]->paired = group->now.items[i]->paired = true;
    }
}

static const Row *next_unpaired(const RowList *rows, size_t *index) {
    while (*index < rows->count && rows->items[*index]->paired)
        ++*index;
    return *index < rows->count ? rows->items[(*index)++] : NULL;
}

static void compare_group(Comparison *comparison, Group *group) {
    if (group->stored.count != group->now.count)
        pair_equal_values(comparison->context->arena, group);
    for (size_t i = 0, j = 0;;) {
        const Row *stored = next_unpaired(&group->stored, &i),
                  *now = next_unpaired(&group->now, &j);
        if (!stored && !now)
            return;
        if (!stored || !now || !text_equal(stored->value, now->value))
            report_difference(comparison, stored, now);
    }
}

typedef VEC(Group *) Groups;

static void group_rows(Arena *arena, Rows rows, GHashTable *failed, GHashTable *by_key,
                       Groups *groups) {
    for (size_t i = 0; i < rows.count; i++) {
        Row *row = &rows.items[i];
        if (g_hash_table_contains(failed, arena_strndup(arena, row->key, strcspn(row->key, "\t"))))
            continue;
        Group *group = g_hash_table_lookup(by_key, row->key);
        if (!group) {
            g_hash_table_insert(by_key, (gpointer)row->key, group = NEW(arena, Group));
            vec_push(arena, groups, group);
        }
        RowList *list = row->node ? &group->now : &group->stored;
        vec_push(arena, list, row);
    }
}

void ledger_compare(const Context *context, const Manuscript *manuscript, const char *path,
                    Bytes stored, LedgerUse use) {
    Arena *arena = context->arena;
    Comparison comparison = {.context = context, .path = path, .use = use};
    Rows old = {0}, now = {0};
    if (!read_rows(&comparison, stored, &old))
        return;
    GHashTable *failed = string_map(arena), *by_key = string_map(arena);
    for (size_t i = 0; i < manuscript->chapters.count; i++) {
        const Chapter *chapter = manuscript->chapters.items[i];
        if (!add_chapter_rows(arena, chapter, &now))
            g_hash_table_add(failed, (gpointer)chapter_name(arena, chapter));
    }
    Groups groups = {0};
    group_rows(arena, now, failed, by_key, &groups);
    group_rows(arena, old, failed, by_key, &groups);
    for (size_t i = 0; i < groups.count; i++)
        compare_group(&comparison, groups.items[i]);
    if (use == LEDGER_TELL && comparison.differences > MOST_NOTES)
        report(context->diagnostics, SEVERITY_NOTE, (Span){0},
               "%zu results changed in %s; the first %d follow", comparison.differences, path,
               MOST_NOTES);
}

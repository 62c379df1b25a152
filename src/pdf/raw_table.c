/* An author's <table> is set as a Markdown table would be, from copies of its nodes. */
#include "base/text.h"
#include "pdf/blocks.h"

#include <stdlib.h>

enum { MOST_COLUMNS = 200 };

typedef struct {
    Arena *arena;
    Node *table, *row, *holder; /* `holder` takes the text: a cell or the caption */
    int column, column_count;
    long rows_spanned[MOST_COLUMNS]; /* by a cell of an earlier row, from this row on */
} Builder;

static bool is_tag(const Node *node, const char *names, bool closing) {
    return node->kind == NODE_HTML_TAG && node->as.tag.closing == closing &&
           text_is_among(node->as.tag.name, names);
}

static void append_copy(Arena *arena, Node *parent, const Node *node) {
    Node *copy = NEW(arena, Node);
    *copy = *node;
    copy->parent = copy->first = copy->last = copy->previous = copy->next = NULL;
    copy->anchor = NULL; /* links lead to the original */
    node_append(parent, copy);
    FOR_EACH_CHILD(child, node)
        append_copy(arena, copy, child);
}

long cell_reach(const Node *cell, const char *key) {
    const char *typed = attribute_value(&cell->attributes, key);
    return typed ? MAX(strtol(typed, NULL, 10), 1) : 1;
}

static void add_row(Builder *builder) {
    builder->row = node_add(builder->arena, builder->table, NODE_ROW);
    builder->column = 0;
    for (int i = 0; i < builder->column_count; i++)
        builder->rows_spanned[i] -= builder->rows_spanned[i] > 0;
}

/* A cell that spans others has the first of their places, and the rest stay empty. */
static bool add_cell(Builder *builder, const Node *tag) {
    if (!builder->row)
        add_row(builder);
    if (builder->row == builder->table->first && is_tag(tag, "td", false) && !builder->column)
        add_row(builder); /* an empty header is not printed */
    for (; builder->column < builder->column_count && builder->rows_spanned[builder->column];
         builder->column++)
        node_add(builder->arena, builder->row, NODE_CELL);
    long columns = cell_reach(tag, "colspan");
    if (columns > MOST_COLUMNS - builder->column)
        return false;
    builder->holder = node_add(builder->arena, builder->row, NODE_CELL);
    for (long i = 1; i < columns; i++)
        node_add(builder->arena, builder->row, NODE_CELL);
    for (long i = 0; i < columns; i++)
        builder->rows_spanned[builder->column++] = cell_reach(tag, "rowspan");
    builder->column_count = MAX(builder->column_count, builder->column);
    builder->holder->attributes = tag->attributes;
    append_copy(builder->arena, builder->holder, tag); /* <th> makes its text bold */
    return true;
}

/* Reads up to </table>, and returns that; NULL if the table is cut off or is not a plain one. */
static const Node *read_table(Builder *builder, const Node *start, Node *caption) {
    for (const Node *node = start->next; node; node = node->next) {
        if (is_tag(node, "table", true))
            return node;
        if (is_tag(node, "table", false))
            return NULL;
        if (is_tag(node, "td th", false)) {
            if (!add_cell(builder, node))
                return NULL;
        } else if (is_tag(node, "tr", false)) {
            add_row(builder);
            builder->holder = NULL;
        } else if (is_tag(node, "caption", false)) {
            builder->holder = caption;
        } else if (is_tag(node, "td th tr caption thead tbody tfoot", true)) {
            builder->holder = NULL;
        } else if (builder->holder) {
            append_copy(builder->arena, builder->holder, node);
        } else if (!node_is_white_space(node) && (node->kind != NODE_HTML_TAG || node->first)) {
            return NULL;
        }
    }
    return NULL;
}

static void fill_rows(const Builder *builder) {
    FOR_EACH_CHILD(row, builder->table) {
        int count = 0;
        FOR_EACH_CHILD(cell, row)
            count++;
        for (; count < builder->column_count; count++)
            node_add(builder->arena, row, NODE_CELL);
    }
}

static Node *new_part(Arena *arena, Node *parts, NodeKind kind) {
    return parts->last && parts->last->kind == kind ? parts->last : node_add(arena, parts, kind);
}

/* A div with the block's tables and what stands between them; or NULL. */
static const Node *split_at_tables(Arena *arena, const Node *block) {
    const Node *start = block->first;
    while (start && !is_tag(start, "table", false))
        start = start->next;
    if (!start)
        return NULL;
    Node *parts = node_new(arena, NODE_DIV, block->span);
    parts->parent = block->parent;
    for (const Node *node = block->first; node; node = node->next) {
        if (!is_tag(node, "table", false)) {
            append_copy(arena, new_part(arena, parts, NODE_HTML_BLOCK), node);
            continue;
        }
        Builder builder = {arena, .table = node_add(arena, parts, NODE_TABLE)};
        Node *caption = node_new(arena, NODE_CAPTION, node->span);
        node = read_table(&builder, node, caption);
        if (!node)
            return NULL;
        fill_rows(&builder);
        if (caption->first)
            node_prepend(builder.table, caption);
    }
    return parts;
}

bool set_raw_tables(Column column, const Node *block) {
    const Node *parts = split_at_tables(column.layout->kept, block);
    if (!parts)
        return false;
    for (const Node *node = block->first; node; node = node_next(node, block))
        flow_anchor(column.flow, node);
    set_blocks(column, parts);
    return true;
}

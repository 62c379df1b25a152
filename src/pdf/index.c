/* The index, in two columns. Each page's worth of entries becomes one row. */
#include "pdf/blocks.h"
#include "pdf/inlines.h"

static void set_entry(Column column, const Node *entry) {
    bool is_heading = entry->kind == NODE_HEADING;
    flow_anchor(column.flow, entry);
    if (is_heading) {
        flow_space(column.flow, 0.8f * column.line_height);
        column.look = look_label(column, INK_ACCENT, true);
    }
    Paragraph paragraph = paragraph_new(column);
    paragraph.indent = -1.2f * em(column);
    add_inlines(&paragraph, column.look, entry);
    paragraph_set(&paragraph, "P");
    if (is_heading) {
        flow_space(column.flow, 0.15f * column.line_height);
        flow_penalty(column.flow, PENALTY_NEVER);
    }
}

/* How many of the rows fill a column of this height; at least one, if there are any. */
static size_t rows_in_column(Row *const *rows, size_t count, float height) {
    size_t fitting = 0;
    for (float used = 0; fitting < count; fitting++) {
        used +=
            rows_gap(fitting ? rows[fitting - 1] : NULL, rows[fitting]) + row_extent(rows[fitting]);
        if (used > height && fitting)
            break;
    }
    for (size_t end = fitting; end > fitting / 2; end--)
        if (end == count || rows[end]->penalty < PENALTY_NEVER)
            return end;
    return fitting;
}

static size_t rows_in_columns(Row *const *rows, size_t count, float height) {
    size_t left = rows_in_column(rows, count, height);
    return left + rows_in_column(rows + left, count - left, height);
}

void set_index(Column column, const Node *index) {
    Layout *layout = column.layout;
    float gutter = 2 * em(column);
    Column half = column_sized(column, 0.88f * em(column));
    half.flow = flow_new(layout);
    half.frame = NULL;
    half.width = (column.width - gutter) / 2;
    half.alignment = ALIGN_LEFT;
    half.keeps_words = true;
    FOR_EACH_CHILD(entry, index) {
        if (entry->kind == NODE_HEADING || entry->kind == NODE_PARAGRAPH)
            set_entry(half, entry);
        else
            set_block(half, entry);
    }

    Flow *flow = column.flow;
    float height =
        flow->tallest - rows_extent(flow->rows.items, flow->rows.count) - flow->next.space;
    Row *const *rows = half.flow->rows.items;
    for (size_t count = half.flow->rows.count, taken; count; rows += taken, count -= taken) {
        if (height < flow->tallest / 4)
            height = flow->tallest;
        /* On the last page, the columns end level. */
        while (height > 0 && count > 2 && rows_in_columns(rows, count, height - 4) == count)
            height -= 4;
        size_t left = rows_in_column(rows, count, height);
        taken = rows_in_columns(rows, count, height);
        Row page = {.box = box_group(layout->arena)};
        Row columns[] = {rows_stack(layout->arena, rows, left, 1, NULL),
                         rows_stack(layout->arena, rows + left, taken - left, 1, NULL)};
        row_place(layout->arena, &page, &columns[0], 0, 0);
        row_place(layout->arena, &page, &columns[1], half.width + gutter, 0);
        flow_add_stack(flow, &page, 0, column.frame);
        height = flow->tallest;
    }
}

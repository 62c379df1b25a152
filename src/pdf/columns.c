/* Blocks beside one another: the parts of a figure, and those of a lab's `.side-by-side` div. */
#include "doc/figure.h"
#include "doc/groups.h"
#include "pdf/blocks.h"

/* The least room that a block can do with: for text in ems, for a picture as a share of its width.
 */
static const float NARROWEST_TEXT = 9, SMALLEST_PICTURE = 0.62f;
/* Of the text area. No page break can divide a row, so taller blocks stay one under another. */
static const float TALLEST_ROW = 0.6f;
static const float GUTTER = 0.6f;

static float least_width(Column column, const Node *block) {
    float picture = 0, text = NARROWEST_TEXT * em(column);
    FOR_EACH_NODE(node, block)
        if (node_is_picture(node))
            picture = MAX(picture, SMALLEST_PICTURE * node->as.figure->width);
    return picture > 0 ? MAX(picture, text) : 1.5f * text;
}

static float share_of_width(Column column, size_t count) {
    return (column.width - (float)(count - 1) * GUTTER * em(column)) / (float)count;
}

/* How many of the blocks can share a row equally; at least one. */
static size_t count_in_row(Column column, const Node *const *blocks, size_t count) {
    float least = 0;
    for (size_t i = 0; i < count; i++) {
        least = MAX(least, least_width(column, blocks[i]));
        if (i > 0 && share_of_width(column, i + 1) < least)
            return i;
    }
    return count;
}

/* Returns false, and adds nothing, if the row would be too tall. */
static bool set_row(Column column, const Node *const *blocks, size_t count) {
    Arena *arena = column.layout->arena;
    Column part = column;
    part.width = share_of_width(column, count);
    part.frame = NULL;
    part.alignment = ALIGN_LEFT;
    Row row = {.box = box_group(arena)};
    for (size_t i = 0; i < count; i++, part.x += part.width + GUTTER * em(column)) {
        part.flow = flow_new(column.layout);
        set_block(part, blocks[i]);
        flow_finish(part.flow);
        Row stack = rows_stack(arena, part.flow->rows.items, part.flow->rows.count, 1, NULL);
        row_place(arena, &row, &stack, 0, 0);
    }
    if (row.depth > TALLEST_ROW * column.flow->tallest)
        return false;
    flow_space(column.flow, block_space(column));
    flow_add_stack(column.flow, &row, 0, column.frame);
    flow_space(column.flow, block_space(column));
    return true;
}

void set_side_by_side(Column column, const Node *div) {
    VEC(const Node *) blocks = {0};
    FOR_EACH_CHILD(block, div)
        if (!is_unprinted(column, block))
            vec_push(column.layout->arena, &blocks, block);
    for (size_t first = 0, count; first < blocks.count; first += count) {
        count = node_is_group(div)
                    ? MIN(group_columns(div), blocks.count - first)
                    : count_in_row(column, blocks.items + first, blocks.count - first);
        if (count > 1 && set_row(column, blocks.items + first, count))
            continue;
        for (size_t i = first; i < first + count; i++)
            set_block(column, blocks.items[i]);
    }
}

void set_group(Column column, const Node *group) {
    Column apart = column;
    apart.flow = flow_new(column.layout);
    apart.nested = true;
    flow_anchor(apart.flow, group);
    bool is_above = group_has_caption_above(group);
    if (is_above && set_caption(apart, group))
        flow_penalty(apart.flow, PENALTY_NEVER);
    set_side_by_side(apart, group);
    if (!is_above) {
        apart.flow->next.space = 0.45f * column.line_height;
        flow_penalty(apart.flow, PENALTY_NEVER);
        set_caption(apart, group);
    }
    set_exhibit(column, apart.flow, group, TALLEST_ROW);
}

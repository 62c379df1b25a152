/* Lists with bullets, numbers or check boxes. */
#include "pdf/blocks.h"

void put_marker(Column column, size_t first, const Box *marker, float x) {
    Arena *arena = column.layout->arena;
    Rows *rows = &column.flow->rows;
    while (first < rows->count && !rows->items[first]->box)
        first++;
    if (first == rows->count) {
        Row *empty = flow_add(column.flow, box_group(arena), column.x, column.frame);
        empty->height = 0.9f * em(column);
        empty->depth = MAX(0, column.line_height - empty->height);
    }
    /* Beside a picture or a table, the marker stands at the top. */
    Row *row = rows->items[first];
    bool is_line = row->height > 0.5f * em(column) && row->height < 3 * em(column);
    Box *line = box_group(arena);
    box_place(arena, line, tag_box(arena, column_tagged(column, "Lbl").tag, marker), x - row->x,
              is_line ? 0 : 0.9f * em(column) - row->height);
    box_place(arena, line, row->box, 0, 0);
    row->box = line;
}

/* The box's data says whether it is ticked. */
static void paint_check_box(cairo_t *cairo, const Box *box) {
    cairo_scale(cairo, box->width, box->height);
    cairo_set_line_width(cairo, 0.07);
    cairo_rectangle(cairo, 0, 0, 1, 1);
    cairo_stroke(cairo);
    if (((const Node *)box->picture.data)->as.task == TASK_DONE) {
        cairo_set_line_width(cairo, 0.14);
        cairo_move_to(cairo, 0.2, 0.52);
        cairo_line_to(cairo, 0.42, 0.76);
        cairo_line_to(cairo, 0.82, 0.24);
        cairo_stroke(cairo);
    }
}

static const Box *marker_of(Column column, const Node *item, long number) {
    static const char *const bullets[] = {"•", "–", "◦"};
    Layout *layout = column.layout;
    Look look = {.text.size = em(column), .colour = column.look.colour};
    if (item->as.task != TASK_NONE)
        return box_picture(layout->arena, 0.62f * em(column), 0.62f * em(column), paint_check_box,
                           item);
    const char *typed = attribute_value(&item->attributes, "marker");
    if (typed)
        return shape_words(layout, look, typed);
    if (item->parent->as.list.ordered)
        return shape_words(layout, look, arena_printf(layout->arena, "%ld.", number));
    size_t depth = 0;
    for (const Node *around = item->parent->parent; around; around = around->parent)
        depth += around->kind == NODE_LIST && !around->as.list.ordered;
    return shape_words(layout, look, bullets[depth % COUNT_OF(bullets)]);
}

void set_list(Column column, const Node *list) {
    if (!list->last)
        return;
    float gap = 0.5f * em(column), indent = 1.75f * em(column);
    long number = list->as.list.start;
    FOR_EACH_CHILD(item, list) {
        float room = marker_of(column, item, number++)->width + gap;
        indent = MAX(indent, room);
    }
    number = list->as.list.start;
    float between = (list->as.list.tight ? 0.12f : 0.35f) * column.line_height;
    float around = column.tight ? between : 0.4f * column.line_height;

    Column inside = column_tagged(column_inset(column, indent, 0), "L");
    inside.nested = true;
    inside.tight = list->as.list.tight;
    flow_space(column.flow, around);
    if (list->parent->kind == NODE_ITEM)
        flow_penalty(column.flow, BREAK_IN_BLOCK);
    FOR_EACH_CHILD(item, list) {
        Column entry = column_tagged(inside, "LI");
        size_t first = column.flow->rows.count;
        flow_anchor(column.flow, item);
        if (item->previous && (!item->next || !item->previous->previous))
            flow_penalty(column.flow, BREAK_IN_BLOCK); /* rather not one item alone on a page */
        set_blocks(column_tagged(entry, "LBody"), item);
        const Box *marker = marker_of(column, item, number++);
        put_marker(entry, first, marker, inside.x - gap - marker->width);
        flow_space(column.flow, item->next ? between : around);
    }
}

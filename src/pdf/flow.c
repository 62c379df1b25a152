#include "pdf/flow.h"

#include <glib.h>

static const float BAR_WIDTH = 1.6f, BORDER_WIDTH = 0.5f;
/* Where a page break cuts a frame, the frame reaches this far past its text. */
static const float CUT_OVERHANG = 3;

Row *flow_add(Flow *flow, const Box *box, float x, const Frame *frame) {
    if (box && box->height + box->depth > flow->tallest)
        box = box_scaled(flow->arena, box, flow->tallest / (box->height + box->depth));
    Row *row = NEW(flow->arena, Row);
    *row = flow->next;
    flow->next = (Row){0};
    row->box = box;
    row->x = x;
    row->height = box ? box->height : 0;
    row->depth = box ? box->depth : 0;
    row->frame = frame;
    vec_push(flow->arena, &flow->rows, row);
    return row;
}

void flow_append(Flow *flow, const Flow *more) {
    if (!more->rows.count)
        return;
    /* The first row takes over what waited for it. */
    Row *first = more->rows.items[0];
    vec_push_all(flow->arena, &first->anchors, flow->next.anchors);
    first->space = flow->next.space;
    first->penalty = flow->next.penalty;
    first->asides = flow->next.asides;
    flow->next = (Row){0};
    vec_push_all(flow->arena, &flow->rows, more->rows);
}

void flow_pad(Flow *flow, float height, const Frame *frame) {
    flow_add(flow, NULL, 0, frame)->height = height;
}

void flow_space(Flow *flow, float space) {
    flow->next.space = MAX(flow->next.space, space);
}

void flow_penalty(Flow *flow, int penalty) {
    flow->next.penalty = flow->next.penalty ? MAX(flow->next.penalty, penalty) : penalty;
}

void flow_anchor(Flow *flow, const Node *node) {
    if (node->anchor || node->kind == NODE_DOCUMENT)
        vec_push(flow->arena, &flow->next.anchors, (Anchor){node, 0});
}

void flow_finish(Flow *flow) {
    if (!flow->next.anchors.count && !flow->next.asides.count)
        return;
    flow->next.space = 0;
    flow_penalty(flow, PENALTY_NEVER);
    flow_pad(flow, 0, NULL);
}

void flow_bind(Flow *flow, size_t first, int penalty, size_t least) {
    for (size_t i = first + 1; i < flow->rows.count; i++) {
        bool strands = i - first < least || flow->rows.count - i < least;
        Row *row = flow->rows.items[i];
        row->penalty = MAX(row->penalty, strands ? PENALTY_NEVER : penalty);
    }
}

float rows_gap(const Row *above, const Row *below) {
    if (!above)
        return 0;
    return above->floats ? MAX(above->space, below->space) : below->space;
}

float rows_extent(Row *const *rows, size_t count) {
    float extent = 0;
    for (size_t i = 0; i < count; i++)
        extent += rows_gap(i ? rows[i - 1] : NULL, rows[i]) + row_extent(rows[i]);
    return extent;
}

static bool frame_holds(const Frame *frame, const Row *row) {
    for (const Frame *around = row->frame; around; around = around->parent)
        if (around == frame)
            return true;
    return false;
}

static void place_rule(Arena *arena, Box *group, Rgb colour, float x, float y, float width,
                       float height) {
    if (!colour)
        return;
    Box *rule = box_rule(arena, width, 0, height);
    rule->colour = colour;
    box_place(arena, group, rule, x, y);
}

typedef struct {
    Arena *arena;
    Box *group;
    Row *const *rows;
    const float *tops;
    size_t count;
} Stacking;

/* Draws the frames that begin at row `first`, outermost first. A frame begins and ends with
 * padding, so one that does not was cut by a page break and stays open there. */
static void draw_frames(const Stacking *stack, size_t first, const Frame *frame) {
    if (!frame || (first > 0 && frame_holds(frame, stack->rows[first - 1])))
        return;
    draw_frames(stack, first, frame->parent);
    size_t last = first;
    while (last + 1 < stack->count && frame_holds(frame, stack->rows[last + 1]))
        last++;
    bool cut_above = stack->rows[first]->box, cut_below = stack->rows[last]->box;
    float top = stack->tops[first] - (cut_above ? CUT_OVERHANG : 0);
    float bottom =
        stack->tops[last] + row_extent(stack->rows[last]) + (cut_below ? CUT_OVERHANG : 0);
    float x = frame->x, width = frame->width, height = bottom - top;
    Arena *arena = stack->arena;
    Box *group = stack->group;
    box_place(arena, group, tag_mark(arena, NULL), 0, 0);
    place_rule(arena, group, frame->fill, x, top, width, height);
    place_rule(arena, group, frame->bar, x, top, BAR_WIDTH, height);
    place_rule(arena, group, frame->border, x, top, BORDER_WIDTH, height);
    place_rule(arena, group, frame->border, x + width - BORDER_WIDTH, top, BORDER_WIDTH, height);
    place_rule(arena, group, cut_above ? 0 : frame->border, x, top, width, BORDER_WIDTH);
    place_rule(arena, group, cut_below ? 0 : frame->border, x, bottom - BORDER_WIDTH, width,
               BORDER_WIDTH);
}

static void inherit(Arena *arena, Row *row, const Row *part, float y) {
    for (size_t i = 0; i < part->anchors.count; i++) {
        Anchor anchor = part->anchors.items[i];
        vec_push(arena, &row->anchors, (Anchor){anchor.node, y + anchor.y});
    }
    vec_push_all(arena, &row->notes, part->notes);
}

void row_place(Arena *arena, Row *row, const Row *stack, float x, float y) {
    if (stack->box)
        box_place(arena, (Box *)row->box, stack->box, x + stack->x, y + stack->height);
    row->depth = MAX(row->depth, y + row_extent(stack));
    inherit(arena, row, stack, y);
}

Row rows_stack(Arena *arena, Row *const *rows, size_t count, float spread, float *tops) {
    tops = tops ? tops : NEW_ARRAY(arena, float, count);
    float y = 0;
    for (size_t i = 0; i < count; i++) {
        tops[i] = y + spread * rows_gap(i ? rows[i - 1] : NULL, rows[i]);
        y = tops[i] + row_extent(rows[i]);
    }
    Stacking stacking = {arena, box_group(arena), rows, tops, count};
    for (size_t i = 0; i < count; i++)
        draw_frames(&stacking, i, rows[i]->frame);
    Row stack = {.box = stacking.group};
    for (size_t i = 0; i < count; i++)
        row_place(arena, &stack, rows[i], 0, tops[i]);
    return stack;
}

Row *flow_add_stack(Flow *flow, const Row *stack, float x, const Frame *frame) {
    Box *box = box_group(flow->arena);
    box_append(flow->arena, box, stack->box);
    box->height = 0;
    box->depth = stack->depth;
    Row *row = flow_add(flow, box, x, frame);
    inherit(flow->arena, row, stack, 0);
    return row;
}

/* Fits formulas to their place: in a paragraph, in a display or in a label. */
#include "type/math.h"

#include "type/math_layout.h"

#include <glib.h>

struct MathSetter {
    Arena *arena;
    Shaper *shaper;
    MathFont *font;
};

MathSetter *math_setter_new(Arena *arena, Shaper *shaper) {
    MathSetter *setter = NEW(arena, MathSetter);
    *setter = (MathSetter){arena, shaper, NULL};
    return setter;
}

static Layout layout_of(MathSetter *setter, float size, Span typed_at) {
    if (!setter->font)
        setter->font = math_font_new(setter->arena, setter->shaper);
    return (Layout){setter->arena, setter->shaper, setter->font, size, typed_at, false};
}

const Box *math_set_box(MathSetter *setter, const MathNode *tree, float size, Span typed_at) {
    return math_set(layout_of(setter, size, typed_at), tree);
}

static const Box *shrunk_to(Arena *arena, const Box *box, float width) {
    return box->width > width && width > 0 ? box_scaled(arena, box, width / box->width) : box;
}

/* TeX's penalties, and higher ones for places that it would not consider or should not like. */
static int penalty_after(const MathNode *node, int bracket_depth) {
    enum { RELATION = 500, BINARY = 700, PUNCTUATION = 900, IN_BRACKETS = 1000 };
    bool after_punctuation = node->atom == ATOM_PUNCTUATION && node->next;
    if (!after_punctuation && !math_may_break_after(node))
        return PENALTY_NEVER;
    int penalty = after_punctuation ? PUNCTUATION : node->atom == ATOM_BINARY ? BINARY : RELATION;
    return penalty + (bracket_depth ? IN_BRACKETS : 0);
}

/* The space around relations and operators follows that between the words of a line. */
static Item glue_before(Layout layout, const MathNode *node) {
    float gap = math_gap(layout, node);
    return node->gap > 3 ? item_glue(gap, gap / 2, gap / 4) : item_glue(gap, 0, 0);
}

/* Replaces the items from `start`, among which no line can break, if they are too wide. */
static void shrink_items(Arena *arena, Items *items, size_t start, float width) {
    float total = 0;
    for (size_t i = start; i < items->count; i++)
        total += items->items[i].width;
    if (total <= width)
        return;
    const Box *box = box_of_items(arena, items->items + start, items->count - start);
    items->count = start;
    vec_push(arena, items, item_box(shrunk_to(arena, box, width)));
}

void math_set_inline(MathSetter *setter, Items *items, const MathNode *tree, float size,
                     float width, Span typed_at) {
    Layout layout = layout_of(setter, size, typed_at);
    Arena *arena = setter->arena;
    size_t start = items->count;
    int depth = 0;
    Box *run = box_group(arena);
    for (const MathNode *node = math_outer_row(tree)->first; node; node = node->next) {
        box_append(arena, run, math_set(layout, node));
        depth = math_bracket_depth_after(node, depth);
        int penalty = penalty_after(node, depth);
        if (!node->next || (penalty == PENALTY_NEVER && node->next->gap <= 3)) {
            run->width += node->next ? math_gap(layout, node->next) : 0;
            continue;
        }
        vec_push(arena, items, item_box(run));
        run = box_group(arena);
        if (penalty < PENALTY_NEVER)
            shrink_items(arena, items, start, width);
        vec_push(arena, items, item_penalty(penalty));
        vec_push(arena, items, glue_before(layout, node->next));
        start = penalty < PENALTY_NEVER ? items->count : start;
    }
    vec_push(arena, items, item_box(run));
    shrink_items(arena, items, start, width);
}

static MathDisplay set_unshrunk(Layout layout, const MathNode *tree, float width) {
    const MathNode *whole = math_unwrapped(tree);
    if (whole->kind == MATH_TABLE) {
        MathDisplay display = math_set_table(layout, whole, width);
        display.box = box_coloured(layout.arena, display.box, whole->colour);
        return display;
    }
    const Box *box = math_set(layout, tree);
    if (box->width <= width * MATH_UNNOTICED_EXCESS)
        return (MathDisplay){.box = box};
    Lines lines = math_set_lines(layout, tree, width);
    Box *raised = box_group(layout.arena);
    box_place(layout.arena, raised, lines.box, 0, -lines.last_baseline);
    return (MathDisplay){.box = raised};
}

MathDisplay math_set_display(MathSetter *setter, const MathNode *tree, float size, float width,
                             Span typed_at) {
    MathDisplay display = set_unshrunk(layout_of(setter, size, typed_at), tree, width);
    float natural = display.box->width;
    display.box = shrunk_to(setter->arena, display.box, width);
    for (size_t i = 0; natural > width && i < display.lines.count; i++)
        display.lines.items[i].top *= display.box->width / natural;
    return display;
}

MathSlices math_slice_display(Arena *arena, const Box *display) {
    Placed lines = {display, 0, 0};
    while (lines.box->kind == BOX_GROUP && lines.box->children.count == 1) {
        Placed only = lines.box->children.items[0];
        lines = (Placed){only.box, lines.x + only.x, lines.y + only.y};
    }
    MathSlices slices = {0};
    Box *slice = NULL;
    float top = -display->height, baseline = top; /* of the slice */
    for (size_t i = 0; lines.box->kind == BOX_GROUP && i < lines.box->children.count; i++) {
        Placed part = lines.box->children.items[i];
        float y = lines.y + part.y, part_top = y - part.box->height;
        if (slice && part_top < top - 0.01f) { /* something spans the lines */
            slices.count = 0;
            break;
        }
        if (!slice || part_top > baseline + slice->depth + 0.01f) {
            top = slice ? baseline + slice->depth : top;
            baseline = y;
            slice = NEW(arena, Box);
            *slice = (Box){BOX_GROUP, display->colour, display->width, .height = baseline - top};
            vec_push(arena, &slices, slice);
        }
        box_place(arena, slice, part.box, lines.x + part.x, y - baseline);
    }
    if (!slices.count)
        vec_push(arena, &slices, display);
    return slices;
}

/* What stands over, under and at the corners of a base: scripts, limits and accents. */
#include "type/math_layout.h"

#include <glib.h>
#include <math.h>

typedef struct {
    const Box *sub, *sup; /* either may be NULL */
} Scripts;

static float width_of(const Box *box) {
    return box ? box->width : 0;
}

static float superscript_shift(Layout layout, const MathNode *node, Piece base, const Box *sup) {
    float shift = layout.cramped ? MEASURE(layout, node, SUPERSCRIPT_SHIFT_UP_CRAMPED)
                                 : MEASURE(layout, node, SUPERSCRIPT_SHIFT_UP);
    if (!base.is_glyph)
        shift =
            fmaxf(shift, base.box->height - MEASURE(layout, node, SUPERSCRIPT_BASELINE_DROP_MAX));
    return fmaxf(shift, sup->depth + MEASURE(layout, node, SUPERSCRIPT_BOTTOM_MIN));
}

static float subscript_shift(Layout layout, const MathNode *node, Piece base, const Box *sub) {
    float shift = MEASURE(layout, node, SUBSCRIPT_SHIFT_DOWN);
    if (!base.is_glyph)
        shift = fmaxf(shift, base.box->depth + MEASURE(layout, node, SUBSCRIPT_BASELINE_DROP_MIN));
    return fmaxf(shift, sub->height - MEASURE(layout, node, SUBSCRIPT_TOP_MAX));
}

static Piece set_beside(Layout layout, const MathNode *node, Piece base, Scripts scripts) {
    float up = scripts.sup ? superscript_shift(layout, node, base, scripts.sup) : 0;
    float down = scripts.sub ? subscript_shift(layout, node, base, scripts.sub) : 0;
    if (scripts.sub && scripts.sup) {
        float bottom = up - scripts.sup->depth;
        float lack =
            MEASURE(layout, node, SUB_SUPERSCRIPT_GAP_MIN) - (bottom + down - scripts.sub->height);
        float room_above = MEASURE(layout, node, SUPERSCRIPT_BOTTOM_MAX_WITH_SUBSCRIPT) - bottom;
        float raise = fmaxf(fminf(lack, room_above), 0);
        up += raise;
        down += fmaxf(lack - raise, 0);
    }
    /* A letter leans out of its box, while an integral leans within it. */
    float sup_x = base.box->width + (base.is_glyph ? base.italic : 0);
    Box *box = box_group(layout.arena);
    box_place(layout.arena, box, base.box, 0, 0);
    if (scripts.sub)
        box_place(layout.arena, box, scripts.sub, sup_x - base.italic, down);
    if (scripts.sup)
        box_place(layout.arena, box, scripts.sup, sup_x, -up);
    box->width += MEASURE(layout, node, SPACE_AFTER_SCRIPT);
    return math_plain_piece(box);
}

static Piece set_stacked(Layout layout, const MathNode *node, Piece base, Scripts scripts) {
    float width = fmaxf(base.box->width, fmaxf(width_of(scripts.sub), width_of(scripts.sup)));
    if (node->first->kind == MATH_ARROW)
        base.box =
            math_wide_glyph(math_pen(layout, node), node->first->as.symbol.character, width).box;
    width = fmaxf(width, base.box->width);
    InkRange ink = math_ink(base.box);
    Box *box = box_group(layout.arena);
    box_place(layout.arena, box, base.box, (width - base.box->width) / 2, 0);
    if (scripts.sub) {
        float drop = fmaxf(MEASURE(layout, node, LOWER_LIMIT_BASELINE_DROP_MIN),
                           MEASURE(layout, node, LOWER_LIMIT_GAP_MIN) + scripts.sub->height);
        box_place(layout.arena, box, scripts.sub, (width - scripts.sub->width - base.italic) / 2,
                  drop - ink.bottom);
    }
    if (scripts.sup) {
        float rise = fmaxf(MEASURE(layout, node, UPPER_LIMIT_BASELINE_RISE_MIN),
                           MEASURE(layout, node, UPPER_LIMIT_GAP_MIN) + scripts.sup->depth);
        box_place(layout.arena, box, scripts.sup, (width - scripts.sup->width + base.italic) / 2,
                  -ink.top - rise);
    }
    return math_plain_piece(box);
}

Piece math_set_scripts(Layout layout, const MathNode *node) {
    const MathNode *sub = math_subscript(node), *sup = math_superscript(node);
    Scripts scripts = {sub ? math_set(math_cramped(layout), sub) : NULL,
                       sup ? math_set(layout, sup) : NULL};
    Piece base = math_set_piece(layout, node->first);
    return (node->as.scripts.stacked ? set_stacked : set_beside)(layout, node, base, scripts);
}

/* Hats and tildes come in a few widths, and look better a little short than too long. */
static float accent_width(const MathNode *node, const Box *base) {
    if (!node->as.accent.wide)
        return 0;
    return node->as.accent.character <= 0x330 ? 0.8f * base->width : base->width;
}

Piece math_set_accent(Layout layout, const MathNode *node) {
    bool under = node->as.accent.under, is_brace = node->as.accent.character >= U'⎴';
    Piece base = math_set_piece(under || is_brace ? layout : math_cramped(layout), node->first);
    const Box *mark = math_wide_glyph(math_pen(layout, node), node->as.accent.character,
                                      accent_width(node, base.box))
                          .box;
    InkRange ink = math_ink(mark);
    float gap = MEASURE(layout, node, UNDERBAR_VERTICAL_GAP), y;
    if (under)
        y = base.box->depth + gap + ink.top;
    else if (is_brace)
        y = -base.box->height - gap + ink.bottom;
    else
        y = -fmaxf(base.box->height - MEASURE(layout, node, ACCENT_BASE_HEIGHT), 0);
    float centre = under || is_brace ? base.box->width / 2 : base.accent_x;
    /* A narrow accent may hang over its neighbours. */
    float shift = node->as.accent.wide ? fmaxf(mark->width / 2 - centre, 0) : 0;

    Box *box = box_group(layout.arena);
    box_place(layout.arena, box, base.box, shift, 0);
    box_place(layout.arena, box, mark, shift + centre - mark->width / 2, y);
    box->height = fmaxf(base.box->height, ink.top - y);
    box->depth = fmaxf(base.box->depth, y - ink.bottom);
    if (node->as.accent.wide)
        return math_plain_piece(box);
    box->width = base.box->width;
    return (Piece){box, base.italic, centre, base.is_glyph};
}

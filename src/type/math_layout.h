/* What the files of math layout share; others include type/math.h. */
#pragma once

#include "type/math.h"
#include "type/math_font.h"

/* A formula that is too wide by less than this is shrunk rather than broken. */
#define MATH_UNNOTICED_EXCESS 1.08f

/* One formula being set. */
typedef struct {
    Arena *arena;
    Shaper *shaper;
    MathFont *font;
    float size;
    Span typed_at;
    bool cramped; /* under a bar or in a subscript, where superscripts are lower */
} Layout;

/* The size of a node's type, in points. */
float math_em(Layout layout, const MathNode *node);
MathPen math_pen(Layout layout, const MathNode *node);

/* A measure of the font at a node's size, in points. */
#define MEASURE(layout, node, name)                                                                \
    (math_font_constant((layout).font, HB_OT_MATH_CONSTANT_##name) * math_em(layout, node))

Piece math_set_piece(Layout layout, const MathNode *node);
/* The piece with its italic correction. */
const Box *math_set(Layout layout, const MathNode *node);
/* The space before a node of a row, in points. */
float math_gap(Layout layout, const MathNode *node);

typedef VEC(const Box *) MathBoxes;

/* A box for each child of a fenced row, with the delimiters as tall as the whole row needs. */
MathBoxes math_set_fenced_children(Layout layout, const MathNode *node);

/* math_scripts.c */
Piece math_set_scripts(Layout layout, const MathNode *node);
Piece math_set_accent(Layout layout, const MathNode *node);

/* math_table.c. The cells of its widest column are broken if that helps it to fit in `room`,
 * and its numbers stand at the end of that, unless it is infinite. */
MathDisplay math_set_table(Layout layout, const MathNode *node, float room);

/* math_lines.c */
typedef struct {
    const Box *box; /* with the baseline of the first line */
    float last_baseline;
} Lines;

/* A row in as few lines of `width` as its relations and operators allow. */
Lines math_set_lines(Layout layout, const MathNode *row, float width);

/* A row of words, flush left in lines of `width`, with the baseline of the first. */
const Box *math_set_words(Layout layout, const MathNode *row, float width);

static inline Layout math_cramped(Layout layout) {
    layout.cramped = true;
    return layout;
}

static inline Piece math_plain_piece(const Box *box) {
    return (Piece){box, 0, box->width / 2, false};
}

/* Formulas as boxes, by TeX's rules and the math font's OpenType MATH table. */
#pragma once

#include "math/tree.h"
#include "type/shape.h"

/* Remembers the glyphs that it has measured, and belongs to one thread. It reads no font until it
 * is given a formula. */
typedef struct MathSetter MathSetter;

/* The setter and all its boxes live in `arena`. */
MathSetter *math_setter_new(Arena *arena, Shaper *shaper);

/* In each of these, `size` is that of the text around the formula, in points, and a character that
 * no font has is reported at `typed_at`. */

/* Appends an inline formula to a paragraph. It may break after relations and binary operators; a
 * piece wider than `width` is shrunk. */
void math_set_inline(MathSetter *setter, Items *items, const MathNode *tree, float size,
                     float width, Span typed_at);

typedef struct {
    const Node *stand_in;
    float top; /* below that of the display */
} MathLineTop;

typedef struct {
    const Box *box;         /* its baseline is that of its last line, where a number belongs */
    VEC(MathLineTop) lines; /* those that have a stand-in, if the display is one table */
} MathDisplay;

/* A display formula that is at most `width` wide: broken into lines or shrunk if need be. One whose
 * lines have numbers takes the whole width, with the numbers at its right. */
MathDisplay math_set_display(MathSetter *setter, const MathNode *tree, float size, float width,
                             Span typed_at);

/* A formula on one line, however long. */
const Box *math_set_box(MathSetter *setter, const MathNode *tree, float size, Span typed_at);

typedef VEC(const Box *) MathSlices;

/* A display cut between its lines, for one that must go on over a page. Each slice is as wide as
 * the whole, and they stack with no gap. A display that cannot be cut is its own only slice. */
MathSlices math_slice_display(Arena *arena, const Box *display);

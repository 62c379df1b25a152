/* The glyphs and measures of an OpenType math font. For the files of math layout only. */
#pragma once

#include "math/tree.h"
#include "type/shape.h"

#include <hb-ot.h>

/* A part of a formula, with what its neighbours, scripts and accents need to know. */
typedef struct {
    const Box *box;
    float italic;   /* how far its top leans out past the box */
    float accent_x; /* where an accent is centred */
    bool is_glyph;  /* scripts do not follow the height of a lone glyph */
} Piece;

typedef struct MathFont MathFont;

MathFont *math_font_new(Arena *arena, Shaper *shaper);

/* In ems; a percentage comes as a fraction. */
float math_font_constant(const MathFont *font, hb_ot_math_constant_t constant);

/* A font at one size. */
typedef struct {
    MathFont *font;
    float size;
    int script_level; /* 0 to 2: small sizes have sturdier shapes */
    Span typed_at;
} MathPen;

/* From another font if the math font lacks it. */
Piece math_glyph(MathPen pen, uint32_t character, MathAlphabet alphabet);

/* The smallest form of a character that is at least `length` tall: a variant, else one assembled
 * from parts, else the largest there is. Its place against the baseline is the caller's to set. */
Piece math_tall_glyph(MathPen pen, uint32_t character, float length);
/* The same for width; the box is as wide as its ink. A length of 0 gives the plain glyph. */
Piece math_wide_glyph(MathPen pen, uint32_t character, float length);

/* Unlike a box's height and depth, which start at the baseline, these may be negative. */
typedef struct {
    float top, bottom; /* above the baseline */
} InkRange;

InkRange math_ink(const Box *box);

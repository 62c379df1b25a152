/* Rows, fences, fractions, roots and frames, after appendix G of The TeXbook with the measures of
 * the OpenType MATH table in place of TeX's font parameters. */
#include "type/math_layout.h"

#include <glib.h>
#include <math.h>

float math_em(Layout layout, const MathNode *node) {
    if (node->style <= MATH_STYLE_TEXT)
        return layout.size;
    hb_ot_math_constant_t scale = node->style == MATH_STYLE_SCRIPT
                                      ? HB_OT_MATH_CONSTANT_SCRIPT_PERCENT_SCALE_DOWN
                                      : HB_OT_MATH_CONSTANT_SCRIPT_SCRIPT_PERCENT_SCALE_DOWN;
    return layout.size * MAX(math_font_constant(layout.font, scale), 0.5f);
}

MathPen math_pen(Layout layout, const MathNode *node) {
    int level = math_script_level(node->style);
    return (MathPen){layout.font, math_em(layout, node), level, layout.typed_at};
}

float math_gap(Layout layout, const MathNode *node) {
    return node->gap ? node->gap * math_em(layout, node) / 18 : 0;
}

static const Box *blank(Layout layout, float width) {
    Box *box = box_group(layout.arena);
    box->width = width;
    return box;
}

static Piece set_space(Layout layout, const MathNode *node) {
    float em = math_em(layout, node), width = node->as.space.width * em;
    float height = node->as.space.height * em, depth = node->as.space.depth * em;
    if (height + depth <= 0)
        return math_plain_piece(blank(layout, width));
    Box *box = box_rule(layout.arena, width, height, depth);
    box->kind = width > 0 ? BOX_RULE : BOX_GROUP; /* viewers draw even a rule of no width */
    return math_plain_piece(box);
}

static Piece set_symbol(Layout layout, const MathNode *node) {
    MathPen pen = math_pen(layout, node);
    Piece piece = math_glyph(pen, node->as.symbol.character, node->as.symbol.alphabet);
    if (!node->as.symbol.negated)
        return piece;
    const Box *stroke = math_wide_glyph(pen, MATH_NEGATION, 0).box;
    Box *box = box_group(layout.arena);
    box_place(layout.arena, box, piece.box, 0, 0);
    box_place(layout.arena, box, stroke, (piece.box->width - stroke->width) / 2, 0);
    piece.box = box;
    return piece;
}

static Piece set_word(Layout layout, const MathNode *node) {
    MathPen pen = math_pen(layout, node);
    const char *text = node->as.word.text;
    Piece piece = math_glyph(pen, g_utf8_get_char(text), node->as.word.alphabet);
    if (!*g_utf8_next_char(text))
        return piece;
    Box *box = box_group(layout.arena);
    for (; *text; text = g_utf8_next_char(text)) {
        piece = math_glyph(pen, g_utf8_get_char(text), node->as.word.alphabet);
        box_append(layout.arena, box, piece.box);
    }
    return (Piece){box, piece.italic, box->width / 2, true};
}

static Piece set_text(Layout layout, const MathNode *node) {
    MathAlphabet alphabet = node->kind == MATH_TEXT ? node->as.word.alphabet : ALPHABET_UPRIGHT;
    Family family = alphabet & ALPHABET_MONO   ? FAMILY_CODE
                    : alphabet & ALPHABET_SANS ? FAMILY_SANS
                                               : FAMILY_TEXT;
    TextStyle style = {{family, alphabet & ALPHABET_BOLD, alphabet & ALPHABET_ITALIC},
                       .size = math_em(layout, node)};
    if (family == FAMILY_CODE) {
        Fonts *fonts = shaper_fonts(layout.shaper);
        style.size *= fonts_face(fonts, (Typeface){.family = FAMILY_TEXT})->x_height /
                      fonts_face(fonts, style.typeface)->x_height;
    }
    const char *text = math_word(node);
    const Box *box = shape_text(layout.shaper, style, text, strlen(text), layout.typed_at);
    /* Text fonts do not say how far their italics lean. */
    return (Piece){box, style.typeface.italic ? 0.06f * style.size : 0, box->width / 2, true};
}

static Piece centred_on_axis(Layout layout, const MathNode *node, Piece piece) {
    InkRange ink = math_ink(piece.box);
    float drop = (ink.top + ink.bottom) / 2 - MEASURE(layout, node, AXIS_HEIGHT);
    Box *box = box_group(layout.arena);
    box_place(layout.arena, box, piece.box, 0, drop);
    box->height = ink.top - drop;
    box->depth = drop - ink.bottom;
    return (Piece){box, piece.italic, box->width / 2, false};
}

/* Its box already holds its italic correction, which only its scripts need. */
static Piece set_operator(Layout layout, const MathNode *node) {
    float height =
        node->style == MATH_STYLE_DISPLAY ? MEASURE(layout, node, DISPLAY_OPERATOR_MIN_HEIGHT) : 0;
    uint32_t character = node->as.symbol.character;
    /* Fonts tend to ask for no more than a sum needs, which leaves an integral short of the
     * fraction beside it. */
    if (height && ((character >= U'∫' && character <= U'∳') || character == U'⨌'))
        height = MAX(height, 1.9f * math_em(layout, node));
    return centred_on_axis(layout, node,
                           math_tall_glyph(math_pen(layout, node), character, height));
}

/* As in TeX, a delimiter may fall a little short of what it encloses. */
static Piece set_delimiter(Layout layout, const MathNode *node, float enclosed) {
    float em = math_em(layout, node);
    if (!node->as.symbol.character)
        return math_plain_piece(blank(layout, MATH_NULL_DELIMITER * em));
    float height = MAX(0.901f * enclosed, enclosed - 0.5f * em);
    return centred_on_axis(
        layout, node, math_tall_glyph(math_pen(layout, node), node->as.symbol.character, height));
}

static void append_atom(Layout layout, Box *row, const MathNode *node, const Box *box) {
    row->width += math_gap(layout, node);
    box_append(layout.arena, row, box);
}

static Piece set_row(Layout layout, const MathNode *node) {
    if (node->first && !node->first->next)
        return math_set_piece(layout, node->first);
    Box *row = box_group(layout.arena);
    for (const MathNode *child = node->first; child; child = child->next)
        append_atom(layout, row, child, math_set(layout, child));
    return math_plain_piece(row);
}

static bool fits_its_row(const MathNode *node) {
    return node->kind == MATH_DELIMITER && !node->as.symbol.size;
}

MathBoxes math_set_fenced_children(Layout layout, const MathNode *node) {
    MathBoxes boxes = {0};
    float axis = MEASURE(layout, node, AXIS_HEIGHT), reach = 0;
    for (const MathNode *child = node->first; child; child = child->next) {
        const Box *box = fits_its_row(child) ? NULL : math_set(layout, child);
        vec_push(layout.arena, &boxes, box);
        if (box)
            reach = MAX(reach, MAX(box->height - axis, box->depth + axis));
    }
    const MathNode *child = node->first;
    for (size_t i = 0; child && i < boxes.count; i++, child = child->next)
        if (!boxes.items[i])
            boxes.items[i] = box_coloured(layout.arena, set_delimiter(layout, child, 2 * reach).box,
                                          child->colour);
    return boxes;
}

static Piece set_fenced(Layout layout, const MathNode *node) {
    MathBoxes boxes = math_set_fenced_children(layout, node);
    Box *row = box_group(layout.arena);
    const MathNode *child = node->first;
    for (size_t i = 0; child && i < boxes.count; i++, child = child->next)
        append_atom(layout, row, child, boxes.items[i]);
    return math_plain_piece(row);
}

typedef struct {
    float up, down;
} Shifts;

#define BY_STYLE(display, otherwise)                                                               \
    (node->style == MATH_STYLE_DISPLAY ? MEASURE(layout, node, display)                            \
                                       : MEASURE(layout, node, otherwise))

static Shifts fraction_shifts(Layout layout, const MathNode *node, const Box *over,
                              const Box *under) {
    float axis = MEASURE(layout, node, AXIS_HEIGHT);
    float half_bar = MEASURE(layout, node, FRACTION_RULE_THICKNESS) / 2;
    float gap_over = BY_STYLE(FRACTION_NUM_DISPLAY_STYLE_GAP_MIN, FRACTION_NUMERATOR_GAP_MIN);
    float gap_under = BY_STYLE(FRACTION_DENOM_DISPLAY_STYLE_GAP_MIN, FRACTION_DENOMINATOR_GAP_MIN);
    return (Shifts){
        fmaxf(BY_STYLE(FRACTION_NUMERATOR_DISPLAY_STYLE_SHIFT_UP, FRACTION_NUMERATOR_SHIFT_UP),
              axis + half_bar + gap_over + over->depth),
        fmaxf(BY_STYLE(FRACTION_DENOMINATOR_DISPLAY_STYLE_SHIFT_DOWN,
                       FRACTION_DENOMINATOR_SHIFT_DOWN),
              half_bar - axis + gap_under + under->height)};
}

static Shifts stack_shifts(Layout layout, const MathNode *node, const Box *over, const Box *under) {
    Shifts shifts = {BY_STYLE(STACK_TOP_DISPLAY_STYLE_SHIFT_UP, STACK_TOP_SHIFT_UP),
                     BY_STYLE(STACK_BOTTOM_DISPLAY_STYLE_SHIFT_DOWN, STACK_BOTTOM_SHIFT_DOWN)};
    float gap = shifts.up - over->depth + shifts.down - under->height;
    float lack = fmaxf(BY_STYLE(STACK_DISPLAY_STYLE_GAP_MIN, STACK_GAP_MIN) - gap, 0);
    return (Shifts){shifts.up + lack / 2, shifts.down + lack / 2};
}

/* `top` is measured downwards, as in a group. */
static void place_rule(Layout layout, Box *box, float x, float top, float width, float height) {
    box_place(layout.arena, box, box_rule(layout.arena, width, height, 0), x, top + height);
}

static Piece set_fraction(Layout layout, const MathNode *node) {
    const Box *over = math_set(layout, node->first);
    const Box *under = math_set(math_cramped(layout), node->first->next);
    Shifts shifts = (node->as.has_bar ? fraction_shifts : stack_shifts)(layout, node, over, under);
    float width = MAX(over->width, under->width);
    float margin = node->as.has_bar ? MATH_NULL_DELIMITER * math_em(layout, node) : 0;
    Box *box = box_group(layout.arena);
    box_place(layout.arena, box, over, margin + (width - over->width) / 2, -shifts.up);
    box_place(layout.arena, box, under, margin + (width - under->width) / 2, shifts.down);
    if (node->as.has_bar) {
        float bar = MEASURE(layout, node, FRACTION_RULE_THICKNESS);
        place_rule(layout, box, margin, -MEASURE(layout, node, AXIS_HEIGHT) - bar / 2, width, bar);
    }
    box->width = width + 2 * margin;
    return math_plain_piece(box);
}

static Piece set_root(Layout layout, const MathNode *node) {
    const Box *base = math_set(math_cramped(layout), node->first);
    float bar = MEASURE(layout, node, RADICAL_RULE_THICKNESS);
    float gap = BY_STYLE(RADICAL_DISPLAY_STYLE_VERTICAL_GAP, RADICAL_VERTICAL_GAP);
    /* In a line of text, a wide gap would call for a sign that pushes the lines apart. */
    if (node->style != MATH_STYLE_DISPLAY)
        gap = MIN(gap, 1.5f * bar);
    float needed = base->height + base->depth + gap + bar;
    const Box *sign = math_tall_glyph(math_pen(layout, node), U'√', needed).box;
    InkRange ink = math_ink(sign);
    float sign_height = ink.top - ink.bottom;
    float top = base->height + gap + bar + MAX(sign_height - needed, 0) / 2;

    Box *box = box_group(layout.arena);
    float x = 0;
    if (node->first->next) {
        const Box *index = math_set(layout, node->first->next);
        float before = MEASURE(layout, node, RADICAL_KERN_BEFORE_DEGREE);
        float raise = sign_height *
                      math_font_constant(layout.font,
                                         HB_OT_MATH_CONSTANT_RADICAL_DEGREE_BOTTOM_RAISE_PERCENT);
        float overlap = -MEASURE(layout, node, RADICAL_KERN_AFTER_DEGREE);
        x = MAX(before + index->width - overlap, 0);
        box_place(layout.arena, box, index, x + overlap - index->width,
                  sign_height - top - raise - index->depth);
    }
    box_place(layout.arena, box, sign, x, ink.top - top);
    box_place(layout.arena, box, base, x + sign->width, 0);
    /* The bar starts inside the sign, so that no seam shows. */
    place_rule(layout, box, x + sign->width - bar / 4, -top, base->width + bar / 4, bar);
    box->height = MAX(box->height, top + MEASURE(layout, node, RADICAL_EXTRA_ASCENDER));
    return math_plain_piece(box);
}

typedef struct {
    MathEnclosure kind;
    float thickness;
} Strokes;

static void paint_strokes(cairo_t *cairo, const Box *box) {
    const Strokes *strokes = box->picture.data;
    if (strokes->kind != ENCLOSE_FALLING) {
        cairo_move_to(cairo, 0, box->height);
        cairo_line_to(cairo, box->width, 0);
    }
    if (strokes->kind != ENCLOSE_RISING) {
        cairo_move_to(cairo, 0, 0);
        cairo_line_to(cairo, box->width, box->height);
    }
    cairo_set_line_width(cairo, strokes->thickness);
    cairo_stroke(cairo);
}

static void place_strokes(Layout layout, Box *box, const MathNode *node, float thickness) {
    Strokes *strokes = NEW(layout.arena, Strokes);
    *strokes = (Strokes){node->as.enclosure.kind, thickness};
    float reach = 0.1f * math_em(layout, node), height = box->height + box->depth + 2 * reach;
    box_place(layout.arena, box,
              box_picture(layout.arena, box->width, height, paint_strokes, strokes), 0,
              box->depth + reach);
}

static void place_frame(Layout layout, Box *box, const Box *base, float margin, float thickness) {
    float width = base->width + 2 * margin, height = base->height + base->depth + 2 * margin;
    float top = -base->height - margin;
    place_rule(layout, box, 0, top, width, thickness);
    place_rule(layout, box, 0, top + height - thickness, width, thickness);
    place_rule(layout, box, 0, top, thickness, height);
    place_rule(layout, box, width - thickness, top, thickness, height);
}

static Piece set_enclosure(Layout layout, const MathNode *node) {
    MathEnclosure kind = node->as.enclosure.kind;
    const Box *base =
        math_set(kind == ENCLOSE_OVERLINE ? math_cramped(layout) : layout, node->first);
    float rule = MEASURE(layout, node, OVERBAR_RULE_THICKNESS);
    float margin = kind == ENCLOSE_BOX || kind == ENCLOSE_FILL ? 0.34f * math_em(layout, node) : 0;
    Box *box = box_group(layout.arena);
    if (kind == ENCLOSE_FILL) {
        Box *fill = box_rule(layout.arena, base->width + 2 * margin, base->height + margin,
                             base->depth + margin);
        fill->colour = node->as.enclosure.fill;
        box_place(layout.arena, box, fill, 0, 0);
    }
    box_place(layout.arena, box, base, margin, 0);
    if (kind == ENCLOSE_OVERLINE) {
        float top = base->height + MEASURE(layout, node, OVERBAR_VERTICAL_GAP) + rule;
        place_rule(layout, box, 0, -top, base->width, rule);
        box->height += MEASURE(layout, node, OVERBAR_EXTRA_ASCENDER);
    } else if (kind == ENCLOSE_UNDERLINE) {
        float top = base->depth + MEASURE(layout, node, UNDERBAR_VERTICAL_GAP);
        place_rule(layout, box, 0, top, base->width, rule);
        box->depth += MEASURE(layout, node, UNDERBAR_EXTRA_DESCENDER);
    } else if (kind == ENCLOSE_BOX) {
        place_frame(layout, box, base, margin, 0.8f * rule);
    } else if (kind != ENCLOSE_FILL) {
        place_strokes(layout, box, node, 0.8f * rule);
    }
    return math_plain_piece(box);
}

static Piece set_phantom(Layout layout, const MathNode *node) {
    const Box *base = math_set(layout, node->first);
    Alignment edge = node->as.phantom.overhang;
    float share = edge == ALIGN_RIGHT ? 1 : edge == ALIGN_CENTRE ? 0.5f : 0;
    Box *box = box_group(layout.arena);
    if (!node->as.phantom.hidden)
        box_place(layout.arena, box, base, -share * base->width, 0);
    box->width = node->as.phantom.no_width ? 0 : base->width;
    box->height = node->as.phantom.no_height ? 0 : base->height;
    box->depth = node->as.phantom.no_depth ? 0 : base->depth;
    return math_plain_piece(box);
}

static Piece set_uncoloured(Layout layout, const MathNode *node) {
    switch (node->kind) {
    case MATH_SYMBOL:
    case MATH_ARROW:
        return set_symbol(layout, node);
    case MATH_OPERATOR:
        return set_operator(layout, node);
    case MATH_DELIMITER:
        return set_delimiter(layout, node, node->as.symbol.size * math_em(layout, node));
    case MATH_NUMBER:
    case MATH_NAME:
        return set_word(layout, node);
    case MATH_TEXT:
    case MATH_REFERENCE:
        return set_text(layout, node);
    case MATH_SPACE:
        return set_space(layout, node);
    case MATH_FENCED:
        return set_fenced(layout, node);
    case MATH_FRACTION:
        return set_fraction(layout, node);
    case MATH_ROOT:
        return set_root(layout, node);
    case MATH_SCRIPTS:
        return math_set_scripts(layout, node);
    case MATH_ACCENT:
        return math_set_accent(layout, node);
    case MATH_ENCLOSURE:
        return set_enclosure(layout, node);
    case MATH_PHANTOM:
        return set_phantom(layout, node);
    case MATH_TABLE:
        return math_plain_piece(math_set_table(layout, node, INFINITY).box);
    default:
        return set_row(layout, node);
    }
}

Piece math_set_piece(Layout layout, const MathNode *node) {
    Piece piece = set_uncoloured(layout, node);
    if (node->colour && !piece.box->colour)
        piece.box = box_coloured(layout.arena, piece.box, node->colour);
    return piece;
}

const Box *math_set(Layout layout, const MathNode *node) {
    Piece piece = math_set_piece(layout, node);
    if (piece.italic <= 0 || !piece.is_glyph)
        return piece.box;
    Box *box = NEW(layout.arena, Box);
    *box = *piece.box;
    box->width += piece.italic;
    return box;
}

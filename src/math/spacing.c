/* TeX's rules for styles and for the space between atoms (The TeXbook, chapters 17 and 18). */
#include "math/parser.h"

/* In eighteenths of an em, by the atom on the left and then that on the right. Scripts leave out
 * the negative ones. */
static const signed char gaps[ATOM_NONE][ATOM_NONE] = {
    [ATOM_ORDINARY] = {0, 3, -4, -5, 0, 0, 0, -3},
    [ATOM_OPERATOR] = {3, 3, 0, -5, 0, 0, 0, -3},
    [ATOM_BINARY] = {-4, -4, 0, 0, -4, 0, 0, -4},
    [ATOM_RELATION] = {-5, -5, 0, 0, -5, 0, 0, -5},
    [ATOM_OPEN] = {0, 0, 0, 0, 0, 0, 0, 0},
    [ATOM_CLOSE] = {0, 3, -4, -5, 0, 0, 0, -3},
    [ATOM_PUNCTUATION] = {-3, -3, 0, -3, -3, -3, -3, -3},
    [ATOM_INNER] = {-3, 3, -4, -5, -3, 0, -3, -3},
};

static bool ends_operand(const MathNode *node) {
    return node &&
           (node->atom == ATOM_ORDINARY || node->atom == ATOM_CLOSE || node->atom == ATOM_INNER);
}

static bool starts_operand(const MathNode *node) {
    while (node && node->atom == ATOM_NONE)
        node = node->next;
    return node && node->atom != ATOM_RELATION && node->atom != ATOM_CLOSE &&
           node->atom != ATOM_PUNCTUATION;
}

/* TeX sets a fence off from its neighbours, so that f\left(x\right) is looser than f(x). Here, as
 * with LaTeX's mleftright, it opens and closes like plain brackets, except after an operator. */
static MathAtom atom_at_side(const MathNode *node, MathAtom side) {
    const MathNode *base = node->kind == MATH_SCRIPTS ? node->first : node;
    return base->kind == MATH_FENCED && node->atom == ATOM_INNER ? side : node->atom;
}

static int gap_between(const MathNode *left, const MathNode *right) {
    if (left->atom == ATOM_OPERATOR)
        return gaps[ATOM_OPERATOR][right->atom];
    return gaps[atom_at_side(left, ATOM_CLOSE)][atom_at_side(right, ATOM_OPEN)];
}

static void space_row(MathNode *row) {
    const MathNode *previous = NULL;
    for (MathNode *node = row->first; node; node = node->next) {
        if (node->atom == ATOM_NONE)
            continue;
        /* A binary operator without two operands is a sign. */
        if (node->atom == ATOM_BINARY && !(ends_operand(previous) && starts_operand(node->next)))
            node->atom = ATOM_ORDINARY;
        int gap = previous ? gap_between(previous, node) : 0;
        node->gap = gap < 0 && node->style >= MATH_STYLE_SCRIPT ? 0 : abs(gap);
        previous = node;
    }
}

static MathStyle style_of_child(const MathNode *node, const MathNode *child) {
    if (node->kind == MATH_FRACTION)
        return math_fraction_style(node->style);
    if (node->kind == MATH_SCRIPTS && child != node->first)
        return math_script_style(node->style);
    if (node->kind == MATH_ROOT && child != node->first)
        return MATH_STYLE_SCRIPT_SCRIPT;
    return node->style;
}

void math_space_tree(MathNode *node, MathStyle style) {
    if (node->style == MATH_STYLE_INHERITED)
        node->style = style;
    if (node->kind == MATH_SCRIPTS)
        node->as.scripts.stacked |=
            node->first->limits == LIMITS_ALWAYS ||
            (node->first->limits == LIMITS_IN_DISPLAY && node->style == MATH_STYLE_DISPLAY);
    for (MathNode *child = node->first; child; child = child->next)
        math_space_tree(child, style_of_child(node, child));
    if (node->kind == MATH_ROW || node->kind == MATH_FENCED || node->kind == MATH_VALUE)
        space_row(node);
}

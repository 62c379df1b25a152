/* Finds the links of a chain such as "y = 0.25 * 12 = 3" whose two sides can be read whole. */
#pragma once

#include "verify/arithmetic.h"

/* What the words of a link's sentence say about its kind of arithmetic. */
typedef struct {
    double modulus;     /* the one that it names; NaN if that is no number, and 0 if none */
    bool has_remainder; /* "7 ÷ 2 = 3, remainder 1" */
    bool is_binary;     /* "in binary", "in two's complement" */
    bool has_base;      /* "in octal", "in base 3" */
    bool has_width;     /* "in an unsigned char" */
} Setting;

typedef struct {
    Side left, right;
    Term *relation;
    /* The words around it may change its meaning ("the log of 2 + 6 = 3"), so it counts
     * if it holds and is passed over if it does not. */
    bool doubtful;
    const Term *unit;   /* the word that follows, which may be a unit; or NULL */
    const Terms *terms; /* of its whole block */
    Setting setting;
} Link;

typedef VEC(Link) Links;

/* Replaces `links` by those among `terms`. Their sides may still fail to evaluate. */
void links_find(Arena *arena, const Terms *terms, Links *links);

/* The number, if the side only states one, as "−3.5 × 10⁴" and "20%" do; otherwise NULL. */
const Term *side_literal(Side side);

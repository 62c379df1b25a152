/* Finds the links of a chain such as "y = 0.25 * 12 = 3" whose two sides can be read whole. */
#pragma once

#include "verify/arithmetic.h"

typedef struct {
    Side left, right;
    Term *relation;
    /* The words around it may change its meaning ("the log of 2 + 6 = 3"), so it counts
     * if it holds and is passed over if it does not. */
    bool doubtful;
    const Term *unit; /* the word that follows, which may be a unit; or NULL */
    double modulus;   /* the one that its sentence names; NaN if that is no number, and 0 if none */
} Link;

typedef VEC(Link) Links;

/* Replaces `links` by those among `terms`. Their sides may still fail to evaluate. */
void links_find(Arena *arena, const Terms *terms, Links *links);

/* The number, if the side only states one, as "−3.5 × 10⁴" and "20%" do; otherwise NULL. */
const Term *side_literal(Side side);

/* Works out one side of an equation from its terms. */
#pragma once

#include "verify/terms.h"

/* The terms from `first` up to but not including `end`. */
typedef struct {
    Term *first, *end;
} Side;

/* All that a result may be, given the rounding of its operands and of binary arithmetic. */
typedef struct {
    double low, high;
} Range;

typedef enum {
    READ_AS_TYPED,
    READ_AS_ROUNDED, /* a decimal of three or more significant digits may be a rounded one */
    READ_AS_C,       /* whole numbers only: division drops the remainder, ^ in prose is XOR */
    READ_AS_BINARY,
} Reading;

/* False unless the side is one whole expression with a finite value. */
bool arithmetic_evaluate(Side side, Reading reading, Range *result);

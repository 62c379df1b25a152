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
    READ_AS_COMPUTED,  /* each inserted value is its exact one */
    READ_AS_SHORTHAND, /* 5 × 10^3 is one number even after "/", and so are 0.1(6) and 9.81(2) */
    READ_AS_ROUNDED,   /* a decimal of three or more significant digits may be a rounded one */
    READ_AS_C,         /* whole numbers only: "/" drops the remainder, ^ in prose is XOR */
    READ_AS_QUOTIENTS, /* whole numbers only: any division drops the remainder */
    READ_AS_BINARY,
} Reading;

/* False unless the side is one whole expression with a finite value. */
bool arithmetic_evaluate(Side side, Reading reading, Range *result);

/* Whether it divides a number other than zero by zero. */
bool arithmetic_divides_by_zero(Side side);

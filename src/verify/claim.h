/* The number that an author typed after "=>": what it asserts, and its style. Plain C. */
#pragma once

#include "base/number.h"
#include "verify/numeral.h"

typedef enum {
    CLAIM_UNREADABLE,
    CLAIM_DECIMAL,
    CLAIM_HEXADECIMAL,
    CLAIM_INFINITY,
    CLAIM_NAN,
    CLAIM_TEXT, /* any claim about a string */
} ClaimKind;

/* Each `Bytes` is a part of `typed`, and empty if the claim has no such part. */
typedef struct {
    ClaimKind kind;
    const char *typed;
    const Language *language;

    Bytes about; /* the "~" of "~16" */
    Bytes sign;
    Numeral numeral; /* of a bare power of ten: 1, with no length */
    Bytes power;     /* from the numeral to the exponent: "e", " \times 10^{", " × 10" */
    Bytes exponent_digits, power_end, percent;
    int exponent;

    double number; /* what all that amounts to: 0.51 for "51%" */
    double unit;   /* the worth of its last digit: 0.01 for "51%" */
} Claim;

/* Reads a claim about a value of this kind. */
Claim claim_read(const char *typed, ScalarKind kind, const Language *language);

/* Whether it asserts more than a rounding: a whole number or a bare power of ten, without "~". */
bool claim_is_exact(const Claim *claim);

bool claim_holds(Arena *arena, const Claim *claim, Scalar value);

/* What its author would have typed for `value`, with `more_digits` beyond the typed precision.
 * The result is a claim that holds. */
const char *claim_retype(Arena *arena, const Claim *claim, Scalar value, int more_digits);

/* The typed number as the book prints it. */
const char *claim_show(Arena *arena, const Claim *claim, Notation notation);

/* Any value as the book prints it, at the precision and in the style of the claim `typed`.
 * An exact tie, or an exact value of two significant digits, is given in full. */
const char *claim_format(Arena *arena, const char *typed, Scalar value, const Language *language,
                         Notation notation);

/* The units that follow a result, as in "9.8 × 3 = 29.4 m/s". */
#pragma once

#include "verify/terms.h"

/* Whether a term that is no word of prose starts a unit: \mathrm{N}, a degree sign, "kg" in TeX. */
bool unit_starts_at(const Term *term);

/* The term after the unit or word at `first`, with its powers and other factors: "kg·m/s^2". */
const Term *unit_end(const Term *first);

/* Whether it is the symbol of a metric unit or of a time or angle, such as "km" or "h". */
bool unit_is_symbol(const Term *term);

typedef struct {
    double items[48];
    size_t count;
} Factors;

/* By what a result in `unit` may have been multiplied, if its operands are in another unit.
 * `terms` are those of its block. */
Factors unit_conversions(const Term *unit, const Terms *terms);

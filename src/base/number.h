/* The one place where a computed value becomes text: for prose, formulas, tables, plot axes and
 * live labs. Plain C. */
#pragma once

#include "base/data.h"
#include "base/language.h"

typedef enum {
    NOTATION_TEXT, /* "−0,25", "3.5 × 10⁻⁵" */
    NOTATION_TEX,  /* "-0{,}25", "3.5 \times 10^{-5}"; strings become \text{…} */
} Notation;

/* Why `format` is not a printf format for one value, or NULL if it is one. */
const char *number_format_problem(const char *format);

/* Writes a value in a valid printf `format`. With a NULL format, whole numbers come in full and
 * others to 6 significant digits. A rounded zero has no sign. */
const char *number_format(Arena *arena, Scalar value, const char *format, const Language *language,
                          Notation notation);

/* The shortest C spelling that reads back as exactly this value. */
const char *number_exact(Arena *arena, Scalar value);

/* The one place where a computed value becomes text: for prose, formulas, tables, plot axes and
 * live labs. Plain C. */
#pragma once

#include "base/buffer.h"
#include "base/data.h"
#include "base/language.h"

typedef enum {
    NOTATION_TEXT, /* "−0,25", "3.5 × 10⁻⁵" */
    NOTATION_TEX,  /* "-0{,}25", "3.5 \times 10^{-5}"; strings become \text{…} */
} Notation;

/* Why `format` is not a printf format for one value, or NULL if it is one. */
const char *number_format_problem(const char *format);
/* False for "%x", "%o", "%a" and "%c". */
bool number_format_is_decimal(const char *format);

/* Writes a value in a valid printf `format`. With a NULL format, whole numbers come in full and
 * others to 6 significant digits. So does a value that the format would misstate, such as 2.7 in
 * "%d". An integer is converted as printf does it, at the width of its type unless the format has
 * "h" or "hh". A rounded zero has no sign. */
const char *number_format(Arena *arena, Scalar value, const char *format, const Language *language,
                          Notation notation);

/* The shortest C spelling that reads back as exactly this value. A string is given as it is. */
const char *number_exact(Arena *arena, Scalar value);

/* What the language puts between thousands: ',' or '.' or ' '. */
char number_group_mark(const Language *language);

/* Adds `count` digits with `separator` between their thousands. */
void number_add_grouped(Buffer *out, const char *digits, size_t count, const char *separator);

/* Adds an exponent as raised characters: "⁻¹²". */
void number_add_raised(Buffer *out, int exponent);
/* Reads such an exponent and returns its length in bytes, which is 0 if there is none. */
size_t number_read_raised(const char *text, int *exponent);

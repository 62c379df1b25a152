/* Values as the text of labels, in which TeX stands between dollar signs. */
#pragma once

#include "base/data.h"
#include "base/language.h"

/* Text from a program, in which a dollar sign stays one. NULL stays NULL. */
const char *label_literal(Arena *arena, const char *text);

/* Broken at the space nearest its middle that is outside formulas, unless it is broken already. */
const char *label_in_two_lines(Arena *arena, const char *text);

/* Why `format` is not text around one printf conversion, or NULL if it is. */
const char *label_format_problem(Arena *arena, const char *format);

/* `format` is NULL or valid. Its conversion may stand inside a formula: "$A = %.2f$". */
const char *label_format(Arena *arena, Scalar value, const char *format, const Language *language);

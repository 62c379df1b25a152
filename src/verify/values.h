/* Inserted values, claims and conditions. */
#pragma once

#include "base/number.h"
#include "doc/value.h"
#include "verify/verify.h"

/* Shows and checks the value of a value node or of a span with `holds=`, and counts it. */
void value_verify(const Context *context, const Node *node, const Language *language,
                  Coverage *coverage);

/* How a computed value is printed, wherever it stands. */
const char *value_printed(Arena *arena, const Value *value, const Language *language,
                          Notation notation);

/* Whether it was computed, and is no claim that fails. */
bool value_is_sound(Arena *arena, const Value *value, const Language *language);

/* Reports a number with a letter O for a zero; `letter` points at that letter. */
void report_look_alike(const Context *context, Span span, Bytes number, const char *letter);

/* Reading `{c} expression => claim`, and formulas that hold such values. */
#pragma once

#include "doc/node.h"
#include "world/world.h"

/* The length of the code span that `span` starts with, or 0 if its backticks are not closed. */
size_t code_span_length(Span span);

/* Whether a whole code span, backticks included, is a value. */
bool is_value(Span code);

/* The node for such a code span. */
Node *value_parse(const Context *context, Span code);

/* The node for a formula, with its dollar signs if it has any. */
Node *formula_parse(const Context *context, Span span, bool display);

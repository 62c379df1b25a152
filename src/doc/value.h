/* A C expression in the text: an inserted value, a claim, or the condition of `holds=`. */
#pragma once

#include "base/data.h"
#include "doc/node.h"

struct Value {
    const char *expression;
    Span expression_span;
    const char *format; /* "%.3f", or NULL */
    const char *claim;  /* what was typed after "=>", or NULL */
    Span claim_span;

    /* Set by run/. A value that is not computed has had its cause reported. */
    bool computed;
    Scalar result;       /* a condition gives the integer 0 or 1 */
    bool varied;         /* its program read a parameter that -P or a worksheet changed */
    const Node *listing; /* the last shown cell before it, or NULL */

    /* Set by verify/; never NULL after that, except for a condition. */
    const char *shown; /* as the book prints it: TeX inside a formula, and text elsewhere */
    const char *exact; /* all its digits */
};

/* The value of a value node or of a span with `holds=`; NULL for any other node. */
static inline Value *node_value(const Node *node) {
    return node->kind == NODE_VALUE || node->kind == NODE_SPAN ? node->as.value : NULL;
}

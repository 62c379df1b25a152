/* What the files of the MathML writer share; others include html/mathml.h. */
#pragma once

#include "html/mathml.h"

typedef struct {
    Buffer *out;
    const MathmlHooks *hooks;
    const MathNode *full_table; /* that reaches from margin to margin, or NULL */
} Writer;

/* What the browser would give an element that said nothing. */
typedef struct {
    MathStyle style;
    uint32_t colour;
    int before, after; /* the gaps that an operator carries, in eighteenths of an em */
    bool is_low;       /* nothing in the row calls for a tall delimiter */
} Place;

/* mathml.c */
void mathml_add_node(const Writer *writer, const MathNode *node, Place place);

/* mathml_table.c */
void mathml_add_table(const Writer *writer, const MathNode *node, Place place);

/* mathml_tokens.c */

/* Adds `tag`, such as "<mi", and leaves it open for more attributes. */
void mathml_open_tag(const Writer *writer, const char *tag, const MathNode *node, Place place);
void mathml_add_length(Buffer *out, const char *before, float ems, const char *after);
/* A gap as a quoted attribute value. */
const char *mathml_gap_length(int gap);

void mathml_use_character(const Writer *writer, uint32_t character);
void mathml_add_character(const Writer *writer, uint32_t character);

/* Whether it is written as <mo>, and so can carry the gaps beside it. */
bool mathml_is_operator(const MathNode *node);
void mathml_add_token(const Writer *writer, const MathNode *node, Place place);

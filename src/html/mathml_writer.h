/* What mathml.c takes from mathml_tokens.c; others include html/mathml.h. */
#pragma once

#include "html/mathml.h"

typedef struct {
    Buffer *out;
    const MathmlHooks *hooks;
} Writer;

/* What the browser would give an element that said nothing. */
typedef struct {
    MathStyle style;
    uint32_t colour;
    int before, after; /* the gaps that an operator carries, in eighteenths of an em */
    bool is_low;       /* nothing in the row calls for a tall delimiter */
} Place;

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

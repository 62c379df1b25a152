/* Hides weft's own syntax from cmark, which would damage it.
 *
 * Each formula, value, reference, pair of attribute braces and div fence is replaced by a token
 * that Markdown leaves alone: MASK_START, the mask's index, and "}". Its edges are punctuation,
 * like those of what it hides, so emphasis beside it reads the same. */
#pragma once

#include "doc/node.h"
#include "world/world.h"

/* Leaves room for the levels that reading adds: captions, formulas' pieces, link texts. */
enum { DEEPEST_TYPED = DEEPEST_NESTING - 8 };

#define MASK_START "{\x01"

typedef enum {
    MASK_LITERAL, /* text that cmark must not interpret */
    MASK_MATH,
    MASK_DISPLAY_MATH,
    MASK_VALUE,
    MASK_REFERENCE,
    MASK_CITATION,
    MASK_SPAN_START, /* the "[" of [words]{…} */
    MASK_SPAN_END,   /* its "]{…}" */
    MASK_ATTRIBUTES,
    MASK_ITEM_LABEL, /* "(a) "; its token follows a bullet, so that cmark reads a list */
    MASK_DIV_FENCE,  /* its token stands in <? ?>, which cmark takes for a block */
} MaskKind;

typedef struct {
    MaskKind kind;
    Span span;
    Attributes attributes;
    bool needs_blank_line; /* right under raw HTML or a table, which run on until one */
    bool is_box_head;      /* a fence that is made a list item, so that cmark finds where it ends */
    uint32_t masked_start, masked_end;
    bool used; /* set by whoever meets its token */
} Mask;

typedef VEC(Mask) Masks;

typedef struct {
    Span original;
    const Source *source; /* the masked text */
    Masks masks;          /* in order */
} Masked;

/* Finds what to hide. `is_code`, indexed by line number, tells which lines to pass over; NULL
 * means that `span` holds only inlines. Reports and gives false past a limit. */
bool masks_find(const Context *context, Span span, const bool *is_code, Masks *masks);

/* Replaces the masks by their tokens. */
Masked masks_apply(Arena *arena, Span span, Masks masks);

/* The mask whose token `text` starts with, or NULL; `*after` is set past the token. */
Mask *mask_at(const Masked *masked, const char *text, const char **after);

/* A copy of `text` with each token turned back into what it hides. */
const char *unmask(Arena *arena, const Masked *masked, const char *text);

/* The source span for bytes [start, end) of the masked text. */
Span unmasked_span(const Masked *masked, uint32_t start, uint32_t end);

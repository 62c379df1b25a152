/* The state shared by the files that find weft's own syntax for masking. */
#pragma once

#include "parse/lettered.h"
#include "parse/mask.h"

#include <glib.h>

typedef struct {
    const Context *context;
    const Source *source;
    const char *text;
    const bool *is_code;
    uint32_t at, end;
    uint32_t run_end;           /* where the current run of lines ends */
    uint32_t unclosed_until;    /* where the search for the end of a display last failed */
    uint32_t unbracketed_until; /* the same for \) and \] */
    Masks masks;
    VEC(uint32_t) open_brackets;
    Lettering lettering;
    bool in_html; /* a line since the last blank one started with a tag */
    bool refused;
} Finder;

static inline Span span_of(const Finder *finder, uint32_t start, uint32_t end) {
    return (Span){finder->source, start, end};
}

static inline Mask *add_mask(Finder *finder, MaskKind kind, uint32_t start, uint32_t end) {
    vec_push(finder->context->arena, &finder->masks,
             (Mask){.kind = kind, .span = span_of(finder, start, end)});
    finder->at = MAX(finder->at, end);
    return &vec_last(&finder->masks);
}

/* mask_formulas.c */
/* Masks the formula that starts at a dollar sign, or steps over the sign. */
void find_at_dollar(Finder *finder);
/* The same at a backslash. */
void find_at_backslash(Finder *finder);

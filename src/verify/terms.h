/* A paragraph, heading, cell or caption as the arithmetic audit sees it: numbers, operators, and
 * whatever stands between them. Prose and formulas give the same terms. */
#pragma once

#include "base/language.h"
#include "doc/node.h"
#include "world/world.h"

typedef enum {
    /* What arithmetic is made of */
    TERM_NUMBER,
    TERM_PLUS,
    TERM_MINUS,
    TERM_TIMES,
    TERM_DIVIDE,
    TERM_POWER,
    TERM_RAISED, /* "²"; `number` is the exponent */
    TERM_FACTORIAL,
    TERM_PERCENT,
    TERM_FRACTION, /* \frac, before its two arguments */
    TERM_BINOMIAL,
    TERM_ROOT,
    TERM_OPEN,
    TERM_CLOSE,

    /* What ends it */
    TERM_EQUALS,
    TERM_ABOUT,   /* ≈ */
    TERM_BREAK,   /* a comma, "<" or the like: what stands on either side is whole */
    TERM_STOP,    /* the end of a sentence, or of all terms */
    TERM_GAP,     /* a line end, a wide space or the edge of a formula, which may or may not part */
    TERM_WORD,    /* of prose */
    TERM_UNKNOWN, /* a variable, a function or any other sign: part of something unreadable */
} TermKind;

typedef struct {
    TermKind kind;
    bool spaced;    /* white space stands before it */
    bool in_math;   /* it is TeX */
    bool given;     /* within .given */
    bool unchecked; /* within .unchecked */
    bool audited;   /* set by the audit: it is part of a link that holds */

    /* Of a number */
    bool is_index;   /* the whole number of x_1, x^2 or x1, which is no quantity */
    bool is_decimal; /* it has decimals or an exponent */
    bool is_cut;     /* "…" follows its digits */
    int significant;
    double number, unit; /* `unit` is the worth of its last digit */
    double exact;        /* what an inserted value was before it was rounded; else `number` */

    const Node *node;
    const char *text; /* within the node's text, or a value's shown text */
    uint32_t length;
} Term;

typedef VEC(Term) Terms;

/* Whether `node` is a block of inlines with a number among them. Most paragraphs have none. */
bool terms_stand_in(const Node *node);

/* Replaces `terms` by those of a block's inlines, between two stops, and reports look-alikes. A
 * footnote's text is left out. */
void terms_read(const Context *context, const Node *block, const Language *language, Terms *terms);

static inline bool term_is_arithmetic(const Term *term) {
    return term->kind <= TERM_CLOSE;
}

static inline bool term_is_operator(const Term *term) {
    return term->kind >= TERM_PLUS && term->kind <= TERM_POWER;
}

static inline bool term_is_relation(const Term *term) {
    return term->kind == TERM_EQUALS || term->kind == TERM_ABOUT;
}

bool term_is(const Term *term, const char *text);

static inline bool term_starts_power_of_ten(const Term *term) {
    return term_is(term, "10") && (term[1].kind == TERM_POWER || term[1].kind == TERM_RAISED);
}

/* Whether it is a word or a command in `list`, which is in lower case and parted by spaces. */
bool term_is_listed(const Term *term, const char *list);

Span term_span(const Term *term);

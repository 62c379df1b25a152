/* What the signs and TeX commands that people type mean to the arithmetic audit. */
#pragma once

#include "verify/terms.h"

typedef enum {
    SIGN_TERM,    /* a term of its `kind` */
    SIGN_SPACE,   /* a space, a currency, or a command that changes only the look of what follows */
    SIGN_SETTING, /* its argument is no part of the formula; `kind` is the term that it leaves */
    SIGN_COLOUR,  /* the same, and it leaves no term */
    SIGN_TEXT,    /* its argument is prose */
    SIGN_REMARK,  /* the same, between two lines of a formula, which reads on across it */
    SIGN_CELL,    /* its third argument is a cell of a table, and the others are settings */
} SignRole;

typedef struct {
    size_t length; /* in bytes; never 0 */
    SignRole role;
    TermKind kind;
} Sign;

/* The sign at `text`, which does not start a number. In prose, a word is one sign. */
Sign sign_read(const char *text, bool in_math);

/* How much of what follows the sign at `text` only sets it up, as the {c|c} of an array does. */
size_t sign_settings_length(Sign sign, const char *text);

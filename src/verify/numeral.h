/* The digits of a number as people type them: "1,234.5", "0{,}25", "10 000", ".5". Plain C. */
#pragma once

#include "base/buffer.h"
#include "base/language.h"

#include <stdbool.h>

enum { LONGEST_NUMERAL = 120 };

typedef enum {
    NUMERAL_SOUND,
    NUMERAL_FOREIGN,   /* with another language's decimal mark: "0.25" in Russian */
    NUMERAL_AMBIGUOUS, /* the same, but the mark could also group thousands: "1.250" in Russian */
    NUMERAL_MALFORMED, /* no one number: "1.2.3", or longer than LONGEST_NUMERAL */
} NumeralForm;

typedef struct {
    size_t length; /* in bytes; 0 if no numeral starts here */
    NumeralForm form;
    char plain[LONGEST_NUMERAL + 1]; /* as C writes it: "1234.5" */
    int decimals;
    int significant;       /* the digits from the first that is not zero */
    Bytes separator, mark; /* as typed, between thousands and before the decimals; or empty */
} Numeral;

/* Reads the numeral at the start of `text`. It has no sign and no exponent. */
void numeral_read(const char *text, const Language *language, Numeral *numeral);

/* What a numeral's separator or mark stands for: ',' or '.' or ' '. */
char numeral_mark_meaning(Bytes mark);

/* If the word at `text` is a number with a letter O in place of a zero, such as "1O" or "O,25",
 * gives its length in bytes and the letter's offset. Otherwise gives 0. */
size_t numeral_look_alike(const char *text, size_t *letter);

/* "the Cyrillic letter О" and the like, for a letter that numeral_look_alike found. */
const char *numeral_letter_name(const char *letter);

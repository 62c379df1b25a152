/* How a language writes numbers and quotations. Plain C.
 * The words that weft generates are in templates/words/. */
#pragma once

typedef struct {
    const char *code; /* the first part of a language tag: "pt" */
    char decimal_mark;
    const char *quotes[4];   /* opening and closing, outer pair then inner pair */
    const char *hyphenation; /* the patterns' name, such as "en_US" */
} Language;

/* The conventions for a tag such as "pt-BR", in any letter case; NULL if weft has none. */
const Language *language_find(const char *tag);

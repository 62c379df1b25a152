/* How a cited work is named in the text and described in the bibliography: by author and year. */
#pragma once

#include "parse/bibtex.h"
#include "resolve/words.h"

typedef struct {
    Arena *arena;
    const Bibliography *bibliography;
    const Words *words;
    const Language *language;
} CitationStyle;

/* "Knuth", "Knuth and Plass", "Abadi et al."; the title if nobody is named. */
const char *work_short_name(const CitationStyle *style, const BibEntry *entry);

/* "1984", or the words for "no date". */
const char *work_year(const CitationStyle *style, const BibEntry *entry);

/* Puts works in order of authors, year and title, when compared with strcmp. */
const char *work_sort_key(const CitationStyle *style, const BibEntry *entry);

/* Fills an empty paragraph with the full reference. `year` may carry a letter: "1984a". */
void work_describe(const CitationStyle *style, const BibEntry *entry, const char *year,
                   Node *paragraph);

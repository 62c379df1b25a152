/* The book as a row of sections, each of which starts on a new page and is set on its own. */
#pragma once

#include "pdf/pages.h"

typedef enum {
    SECTION_TITLE,
    SECTION_CONTENTS,
    SECTION_PART, /* the page that opens the part which starts with `chapter` */
    SECTION_CHAPTER,
    SECTION_SOLUTIONS,
} SectionKind;

typedef struct {
    SectionKind kind;
    const Chapter *chapter;
    const Node *start; /* what links to its first page lead to */
    const char *title; /* unless it is a chapter */

    Pages pages;
    PageGuesses guesses;
    int first_page; /* from 1; the title and the contents are counted apart from the rest */
} Section;

typedef VEC(Section) Sections;

static inline bool section_is_front_matter(const Section *section) {
    return section->kind == SECTION_TITLE || section->kind == SECTION_CONTENTS;
}

Sections sections_of(Arena *arena, const Book *book, const PageStyle *style);

/* Gives one of `sections` its pages and guesses. */
void section_set(Layout *layout, const Sections *sections, Section *section, const Tag *document);

/* An entry of the contents and of the outline. */
typedef struct {
    int level; /* 0 for a part, else that of a heading */
    const Node *target;
    const char *number; /* or NULL */
    const char *words;  /* NULL if `target` is a heading, which has them */
} Entry;

typedef VEC(Entry) Entries;

Entries entries_of(Arena *arena, const Book *book, const Sections *sections);

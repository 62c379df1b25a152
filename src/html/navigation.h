/* The ways from one page to another. */
#pragma once

#include "html/page.h"

/* A page of the book and its sections. */
typedef struct {
    const Chapter *chapter; /* NULL for a front page that the author did not write */
    const char *stem;
    Nodes sections; /* its headings in the contents, without its title */
} OutlineEntry;

/* The pages in reading order. The first is the front page. */
typedef VEC(OutlineEntry) Outline;

Outline outline_of(Arena *arena, const Book *book);

/* Every chapter and its sections, for the front page. */
void write_contents(Page *page, const Outline *outline);
/* The chapters near the one at `position`, and that one's sections. */
void write_sidebar(Page *page, const Outline *outline, size_t position);
/* Links to the pages before and after. */
void write_neighbours(Page *page, const Outline *outline, size_t position);
/* Links to this page in the other languages, if there are any. */
void write_languages(Page *page);

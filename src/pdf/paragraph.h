/* A paragraph: words, spaces and formulas gathered in a row, then broken into lines. */
#pragma once

#include "pdf/layout.h"

typedef struct {
    Item item;
    const Look *look;
    const Node *node; /* in a box without width: an anchor, or a footnote to set */
    bool is_word;     /* a run of glyphs that may be hyphenated */
    bool fills;       /* glue that takes all that its line has to spare */
} Piece;

typedef struct {
    Column column;
    Arena *scratch;
    VEC(Piece) pieces;
    size_t last_shown;   /* how many pieces there are up to the last that has no `node` */
    float indent;        /* of the first line; if negative, the others are indented instead */
    bool takes_displays; /* otherwise a display formula is set within the line */
} Paragraph;

/* A paragraph's memory is released by paragraph_set or paragraph_discard. */
Paragraph paragraph_new(Column column);
void paragraph_discard(Paragraph *paragraph);

/* A copy that lasts as long as the paragraph, as every look given to it must. */
const Look *paragraph_look(Paragraph *paragraph, Look look);

/* Adds text, in which any run of white space is one space. */
void paragraph_add_text(Paragraph *paragraph, const Look *look, const char *text, Span typed_at);
/* The same for generated words. */
void paragraph_add_words(Paragraph *paragraph, Look look, const char *text);
void paragraph_add_space(Paragraph *paragraph, const Look *look);
/* A space of fixed width, at which the line does not break. */
void paragraph_add_gap(Paragraph *paragraph, float width);
/* Sends what follows to the right edge. */
void paragraph_add_fill(Paragraph *paragraph);
void paragraph_add_item(Paragraph *paragraph, const Look *look, Item item);
/* Notes the place of a footnote to set, or of a node that has an anchor; others are passed over. */
void paragraph_add_node(Paragraph *paragraph, const Node *node);

/* Whether it has nothing to show. */
bool paragraph_is_blank(const Paragraph *paragraph);
/* Whether nothing but space was added since the start or the last forced break. */
bool paragraph_at_line_start(const Paragraph *paragraph);

/* The width of the paragraph's longest line if it never wraps, and the least in which it reads
 * well. */
typedef struct {
    float least, most;
} Widths;

Widths paragraph_widths(const Paragraph *paragraph);

/* Breaks what was added so far into lines, and adds them to the column as an element named
 * `tag_name`, or as decoration if that is NULL. The paragraph is then empty again. */
void paragraph_flush(Paragraph *paragraph, const char *tag_name);
/* Flushes the paragraph for the last time. */
void paragraph_set(Paragraph *paragraph, const char *tag_name);

/* What all the code that turns nodes into rows works with. */
#pragma once

#include "pdf/flow.h"
#include "pdf/hyphenation.h"
#include "pdf/style.h"
#include "resolve/book.h"
#include "type/math.h"

#include <glib.h>

/* A page number that some text was set with. If it turns out wrong, the text is set again. */
typedef struct {
    const Node *node;
    int page;
} PageGuess;

typedef VEC(PageGuess) PageGuesses;

/* One thread's own. */
typedef struct {
    Arena *arena; /* freed when the section at hand has its pages */
    Arena *kept;  /* for the finished pages, and what they point to */
    const Book *book;
    const PageStyle *style;
    Shaper *shaper;
    MathSetter *math;
    Items formula; /* reused for each inline formula */
    Hyphenator *hyphenator;
    GHashTable *divisions; /* the words that were hyphenated in `language`, by box */
    const Language *language;

    GHashTable *solutions; /* for each exercise, its solution if that is at the back; read only */
    GHashTable *pages;     /* each anchor's page number when last set; read only */
    PageGuesses guesses;
} Layout;

/* How a piece of text looks. */
typedef struct {
    TextStyle text;
    Rgb colour; /* 0 for that of plain text */
    float raise;
    bool struck, underlined, highlighted;
    bool verbatim;       /* code or an address: never hyphenated, but divided at punctuation */
    bool undivided;      /* a label or a short name, which is never divided */
    const Node *target;  /* where it links to, in the book */
    const char *address; /* or outside */
} Look;

/* Where and how blocks are set. Passed by value, so that a block can change it for its children. */
typedef struct {
    Layout *layout;
    Flow *flow;
    float x, width;
    Look look;
    float line_height;
    Alignment alignment; /* ALIGN_DEFAULT justifies */
    const Frame *frame;
    const Tag *tag;
    bool nested;      /* inside another block: paragraphs are spaced apart, and nothing floats */
    bool tight;       /* in a tight list */
    bool keeps_words; /* nothing is hyphenated */
    bool echo;        /* a copy, as in the contents: it has no links, anchors or footnotes */
} Column;

Flow *flow_new(Layout *layout);

/* The whole width of the text area, with a new flow. */
Column column_new(Layout *layout, const Tag *tag);

/* Narrower by this much on each side, or by less once little width is left. */
Column column_inset(Column column, float left, float right);
/* With text of another size, and lines to match. */
Column column_sized(Column column, float size);
/* Within a new element of the PDF's structure. */
Column column_tagged(Column column, const char *name);

/* Opens a frame across the column, and returns the column inside it. */
Column frame_open(Column column, Frame frame, float side_padding, float padding);
void frame_close(Column inside, float padding);

/* Adds a row with a horizontal line. */
Row *set_rule(Column column, float thickness, Rgb colour);

static inline Rgb ink(Column column, InkRole role) {
    return column.layout->style->inks[role];
}

static inline float em(Column column) {
    return column.look.text.size;
}

/* The look of labels and headings: sans, in a colour. */
Look look_label(Column column, InkRole role, bool bold);

const Box *shape_words(Layout *layout, Look look, const char *text);

/* Whether a solution is printed at the back of the book. */
bool solution_is_moved(const Book *book, const Node *solution);

/* The page that a node, or else the nearest that holds it, stood on when last set; or 0. */
int page_lookup(GHashTable *pages, const Node *node);
/* The same, noted as a guess. */
int page_of(Layout *layout, const Node *node);
/* The generated phrase `key` with that page's number in it. */
const char *page_phrase(Layout *layout, const char *key, const Node *node);

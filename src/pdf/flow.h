/* A column of any length: rows that are not yet cut into pages. */
#pragma once

#include "pdf/tags.h"

/* What is drawn behind and around a run of rows, on every page that they reach. */
typedef struct Frame {
    const struct Frame *parent;
    float x, width;
    Rgb fill, bar, border; /* 0 for none; the bar is at the left */
} Frame;

/* A node that links may lead to, `y` below the top of its row or stack. */
typedef struct {
    const Node *node;
    float y;
} Anchor;

typedef struct Row Row;
typedef VEC(Row *) Rows;
typedef VEC(Anchor) Anchors;

struct Row {
    const Box *box; /* NULL for padding */
    float x;
    float height, depth; /* the room that it takes above and below the baseline */
    float space;         /* before it; dropped at the top of a page */
    int penalty;         /* for starting a page with it */
    bool floats;         /* later rows may pass it; its space is kept after it too */
    const Frame *frame;
    const Node *heading; /* that starts here; no float passes it */
    const Row *header;   /* is repeated above it at the top of a page */
    Row *smaller;        /* of a float: takes its place where that saves a gap */
    Anchors anchors;
    Rows notes;  /* the lines of the footnotes that it cites */
    Rows asides; /* each a whole aside, for the margin beside it */
};

typedef struct {
    Arena *arena;
    float tallest; /* a row that is taller is shrunk */
    Rows rows;
    Row *subject; /* the first row of the latest block, if an aside may stand beside it */
    Row next;     /* the space, penalty, heading, anchors and asides that the next row gets */
} Flow;

/* Adds a row that takes the room of its box; of none, if that is NULL. */
Row *flow_add(Flow *flow, const Box *box, float x, const Frame *frame);
/* Adds all the rows of another flow. */
void flow_append(Flow *flow, const Flow *more);
/* Adds blank room, such as begins and ends a frame. */
void flow_pad(Flow *flow, float height, const Frame *frame);
/* Of several spaces or penalties in a row, the largest holds. */
void flow_space(Flow *flow, float space);
void flow_penalty(Flow *flow, int penalty);
void flow_anchor(Flow *flow, const Node *node);
/* Gives a row to anchors and asides that still wait for one. */
void flow_finish(Flow *flow);

/* Discourages page breaks between the rows from `first` on, and forbids those that would leave
 * fewer than `least` of them on a page. */
void flow_bind(Flow *flow, size_t first, int penalty, size_t least);

static inline float row_extent(const Row *row) {
    return row->height + row->depth;
}

/* The space between two rows; 0 if `above` is NULL. */
float rows_gap(const Row *above, const Row *below);
float rows_extent(Row *const *rows, size_t count);

/* The rows as one, with their frames drawn, and with all their anchors and notes. Its baseline is
 * its top. The spaces between the rows are multiplied by `spread`. If `tops` is not NULL, it gets
 * where each row starts. */
Row rows_stack(Arena *arena, Row *const *rows, size_t count, float spread, float *tops);

/* Puts a stack into another row, with the stack's top left corner at (x, y) from the row's top. The
 * row's baseline is its top, and its box a group. */
void row_place(Arena *arena, Row *row, const Row *stack, float x, float y);

/* Adds a stack, as one row that no page break divides. */
Row *flow_add_stack(Flow *flow, const Row *stack, float x, const Frame *frame);

/* Block nodes into the rows of a column. */
#pragma once

#include "pdf/paragraph.h"

/* The cost of a page break. One between blocks that leaves n lines empty costs about 8n². */
enum {
    BREAK_BEFORE_HEADING = -60,
    BREAK_IN_BLOCK = 40,         /* a long listing, table or frame */
    BREAK_IN_SHORT_BLOCK = 1600, /* one of a few lines, or between a cell and its output */
    BREAK_AFTER_REMARK = 400,  /* between a line or two of text and the listing or picture below */
    BREAK_AFTER_LEAD_IN = 800, /* between a sentence and what completes it */
};

/* blocks.c */

/* Whether a block leaves no trace where it stands, as a hidden cell does. */
bool is_unprinted(Column column, const Node *block);
/* Sets the children of `parent`, apart from a caption. */
void set_blocks(Column column, const Node *parent);
void set_block(Column column, const Node *node);
/* Sets the label and the caption of a figure, table or listing, if it has either. */
bool set_caption(Column column, const Node *node);
/* `interrupts` says that the formula's paragraph has text before it. */
void set_display(Column column, const Node *formula, bool interrupts);
/* Adds the lines of a footnote to the row that cites it. */
void set_footnote(Column column, const Node *footnote, Row *citing);

/* The room that sets a listing, a table or a frame apart from the text. */
float block_space(Column column);
/* Binds the rows from `first` on as those of one such block. */
void bind_block(Column column, size_t first);
/* Adds the rows of `apart` to the column as one row, which floats if `node` is numbered. */
Row *set_apart(Column column, const Flow *apart, const Node *node);

/* lists.c */
void set_list(Column column, const Node *list);
/* Puts a marker such as a bullet at `x`, before the first line in the rows from `first` on. */
void put_marker(Column column, size_t first, const Box *marker, float x);

/* divs.c */
void set_div(Column column, const Node *div);
/* Whether an aside is short and plain enough for the margin, and the page has one for it. */
bool aside_fits_margin(Column column, const Node *aside);
void set_quote(Column column, const Node *quote);
void set_problem(Column column, const Node *problem);
/* A solution at the back of the book. */
void set_moved_solution(Column column, const Node *solution);

/* columns.c */
void set_side_by_side(Column column, const Node *div);
void set_group(Column column, const Node *group);

/* headings.c */
void set_heading(Column column, const Node *heading);
/* Opens a chapter's first page. `label` may be NULL; the title is `heading`, or else `words`. */
void set_chapter_title(Column column, const char *label, const Node *heading, const char *words);

/* listing.c */
void set_listing(Column column, const Node *block);

/* table.c */
void set_table(Column column, const Node *table);
/* Adds the rows of a table or a group. They float whole if `node` is numbered and they take less
 * than this share of a page; otherwise they stay in place, and may break. */
void set_exhibit(Column column, Flow *apart, const Node *node, float tallest_float);

/* raw_table.c */
/* Sets a block of raw HTML that holds tables. Sets nothing, and returns false, if it has none, or
 * one that is nested or is not closed in the block. */
bool set_raw_tables(Column column, const Node *block);
/* Its "colspan" or "rowspan", or else 1. */
long cell_reach(const Node *cell, const char *key);

/* pictures.c */
void set_figure_block(Column column, const Node *figure);
/* The picture of a figure or an image, fitted to the column; NULL if there is none to paint. */
const Box *picture_of(Column column, const Node *node);
/* What stands in for a picture that is on the web or is broken. */
void add_picture_words(Paragraph *paragraph, Look look, const Node *node);

/* index.c */
void set_index(Column column, const Node *index);

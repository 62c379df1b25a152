/* The tree as HTML. */
#pragma once

#include "html/page.h"

/* blocks.c */
/* The node's children inside one element. */
void write_element(Page *page, const char *tag, const Node *node);
void write_children(Page *page, const Node *parent);
/* `first` and the blocks after it, each followed by the footnotes that it cites. */
void write_text(Page *page, const Node *first);
/* The node's label and caption in a `tag` element, if it has either. */
void write_caption(Page *page, const Node *node, const char *tag);
/* A hidden copy of each thing that the page cites from another page, for previews. */
void write_previews(Page *page);

/* inlines.c */
void write_inline(Page *page, const Node *node);
/* A link to a heading, with its number and title. */
void write_heading_link(Page *page, const Node *heading, bool is_current);

/* figures.c */
void write_figure(Page *page, const Node *figure);
void write_image(Page *page, const Node *image);

/* tables.c */
void write_table(Page *page, const Node *table);

/* listings.c */
void write_listing(Page *page, const Node *block);

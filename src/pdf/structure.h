/* Writes what makes a PDF more than pictures of pages: its structure, links and destinations. */
#pragma once

#include "pdf/tags.h"
#include "type/paint.h"

#include <glib.h>

typedef struct {
    cairo_t *cairo;
    GHashTable *pages;  /* has each node that is on some page */
    const Tag *current; /* the innermost open element */
    bool holds_text;    /* it is one for text, and not just around others */
    Buffer attributes;
    Strings descriptions; /* of each "Figure" and "Formula" that was opened, in order */
} Structure;

void structure_close_all(Structure *structure);
/* Closes the element that holds text, so that what is painted next is decoration. */
void structure_leave_text(Structure *structure);

/* A MarkHandler for a Structure. */
void structure_mark(void *structure, const Box *mark, double x, double y);

void structure_add_destination(Structure *structure, const Node *node, double x, double y);
/* Cairo's attributes for a link to `node`, valid until the next call; NULL if it is on no page. */
const char *structure_link_to(Structure *structure, const Node *node);

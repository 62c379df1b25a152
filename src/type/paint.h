/* Boxes onto a Cairo surface. In a PDF, the text copies out as it was typed. */
#pragma once

#include "type/box.h"

/* Makes a colour, which must not be 0, the source. */
void paint_use_colour(cairo_t *cairo, Rgb colour);

/* Paints a box with its origin at (x, y). Parts without a colour use the current source.
 * Leaves the state of `cairo` as it was, but for its path. */
void box_paint(cairo_t *cairo, const Box *box, double x, double y);

/* Told of each BOX_MARK and its origin. */
typedef void MarkHandler(void *user, const Box *mark, double x, double y);

/* Like box_paint. */
void box_paint_marked(cairo_t *cairo, const Box *box, double x, double y, MarkHandler *handler,
                      void *user);

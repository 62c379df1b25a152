/* The one painter of drawings, for the PDF and for SVG and PNG files alike. */
#pragma once

#include "draw/drawing.h"

#include <cairo.h>

/* Paints with the drawing's top left corner at the origin, one unit to a point, on whatever
 * background is there. Leaves the state of `cairo` as it was. */
void paint_drawing(cairo_t *cairo, const Drawing *drawing, Theme theme);

/* How a series looks. Each differs from the others in dashes, marker and hatching as well as in
 * colour, so that it can be told apart in grey print. */
#pragma once

#include "draw/hatch.h"

typedef enum {
    MARKER_CIRCLE,
    MARKER_SQUARE,
    MARKER_TRIANGLE,
    MARKER_DIAMOND,
    MARKER_CROSS,
    MARKER_PLUS,
    MARKER_NONE,
} Marker;

typedef enum { DASH_SOLID, DASH_DASHED, DASH_DOTTED, DASH_DASHDOT } Dash;

typedef struct {
    Colour colour;
    double width;
    Dash dash;
    Marker marker;
    double marker_size;
    Hatch hatch;
} Style;

/* The look of the series with this number, from 0. */
Style style_of_series(size_t index);
/* `style` with the statement's colour, opacity, width, dash, marker and size. */
Style style_read(Sketch *sketch, const Description *statement, Style style);

Stroke style_stroke(Style style);
/* The more markers there are, the smaller they get. */
double marker_size_for(size_t count);
/* Paints a marker at each point; a crowd becomes dots, and a multitude an image of its density. */
void sketch_markers(Sketch *sketch, const Point *points, size_t count, Style style, Rect area);
/* Paints a line; one too tangled for a small file becomes an image of its density. */
void sketch_line(Sketch *sketch, Path line, Style style, Rect area);

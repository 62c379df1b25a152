/* Labels that find their own places: near what they name, off the marks where that is possible,
 * and never on each other. */
#pragma once

#include "draw/sketch.h"

/* In order of preference. */
typedef enum {
    SIDE_ABOVE,
    SIDE_RIGHT,
    SIDE_LEFT,
    SIDE_BELOW,
    SIDE_ON, /* centred on the anchor, hiding what is beneath */
    SIDE_ANY,
} Side;

typedef struct {
    Label label;
    Colour ink;
    Points anchors;   /* the places that it may name, the best first */
    double clearance; /* the radius of what stands at an anchor */
    Side side;
    bool is_optional; /* nothing is lost if it finds no place */
    size_t statement;
} Note;

typedef VEC(Note) Notes;

/* Anchors at even steps along a line, starting a `share` of the way along it and going back. */
Points anchors_along(Arena *arena, const Path *line, double share);

/* Places and paints the notes within `area`, avoiding the drawing's shapes from `first_shape` on.
 */
void notes_paint(Sketch *sketch, const Notes *notes, Rect area, size_t first_shape);

/* Fine lines over a fill, which tell fills apart where their colours cannot: in grey print, and
 * in pale tints for a colour-blind reader. */
#pragma once

#include "draw/sketch.h"

/* A bit for each direction of the lines; 0 is none. */
typedef unsigned Hatch;

/* The first two series differ enough in lightness, and stay plain. */
Hatch hatch_of_series(size_t index);

/* Adds the lines within `rect`, each as a move and a line. They lie on one lattice for the whole
 * drawing, so that neighbouring fills join up. */
void path_add_hatch(Arena *arena, Path *path, Rect rect, Hatch hatch);

/* Paints such lines so that they show on `fill`. */
void sketch_hatch(Sketch *sketch, Path lines, Colour fill);

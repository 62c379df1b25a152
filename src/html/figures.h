/* How a page shows drawings: what its markup, the files and the live labs must agree on. */
#pragma once

#include "base/arena.h"

/* CSS pixels to a point. A drawing grows as the text does, so that its labels stay in proportion.
 */
#define DRAWING_SCALE 1.7

/* The media query under which a drawing's narrow layout takes its place. */
#define NARROW_SCREEN "screen and (width < 30rem)"

/* Where the narrow layout of a figure's `file` or `dark_file` is kept. */
const char *narrow_figure_file(Arena *arena, const char *file);

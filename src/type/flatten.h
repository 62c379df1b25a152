/* A tree of boxes as a list that is small to keep and quick to paint. */
#pragma once

#include "type/box.h"

/* A group of the same size that paints the same, and holds no groups. Cairo's cost is mostly per
 * call, so neighbouring runs of one face, size and colour become one run, and a mark that repeats
 * the one before it is left out.
 *
 * It shares only faces, and the data of pictures and marks, with `box`, which may then be freed. */
const Box *box_flatten(Arena *arena, const Box *box);

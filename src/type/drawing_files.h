/* A drawing as the bytes of a file: the same bytes for the same drawing. Their `data` is NULL if
 * Cairo fails. */
#pragma once

#include "base/buffer.h"
#include "draw/drawing.h"

/* On a transparent background, with text as outlines. */
Bytes drawing_as_svg(Arena *arena, const Drawing *drawing, Theme theme);

/* On white, and sharp across a full-screen slide. */
Bytes drawing_as_png(Arena *arena, const Drawing *drawing);

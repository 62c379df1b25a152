/* A drawing as the bytes of a file, added to `out`: the same bytes for the same drawing. Each
 * function gives false if Cairo fails. */
#pragma once

#include "base/buffer.h"
#include "draw/drawing.h"

/* On a transparent background, with text as outlines. */
bool drawing_add_svg(Buffer *out, const Drawing *drawing, Theme theme);

/* On white, and sharp across a full-screen slide. */
bool drawing_add_png(Buffer *out, const Drawing *drawing);

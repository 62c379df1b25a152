/* A name for what a drawing looks like. */
#pragma once

#include "draw/drawing.h"
#include "world/digest.h"

/* Adds all that paint_drawing reads, the fonts' files and Cairo's version included. False if that
 * cannot be known, because a function paints part of a label. */
bool drawing_digest(const Drawing *drawing, Digest *digest);

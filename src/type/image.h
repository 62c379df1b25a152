/* An author's PNG, JPEG, GIF and SVG files: their size for both writers, and their picture for
 * Cairo. */
#pragma once

#include "world/world.h"

#include <cairo.h>

typedef struct Image Image;

/* Reads a file of the book and checks its outline, without decoding its pixels. If it is no usable
 * image, reports why at `asked_at` and gives NULL. */
const Image *image_load(const Context *context, const char *path, Span asked_at);

/* The natural size in points, once the picture is turned upright. */
void image_size(const Image *image, double *width, double *height);

/* Fills the box from the origin to (width, height). A file that turns out to be damaged is reported
 * where it was asked for. Any thread may paint. */
void image_paint(cairo_t *cairo, const Image *image, double width, double height);

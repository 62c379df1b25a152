/* What an image file says about itself, read without any image library. */
#pragma once

#include "base/buffer.h"

#include <stdbool.h>

#define POINTS_PER_PIXEL 0.75 /* as in CSS: 96 pixels to the inch */

typedef enum { IMAGE_PNG, IMAGE_JPEG, IMAGE_GIF, IMAGE_SVG } ImageFormat;

typedef struct {
    ImageFormat format;
    double width, height; /* in pixels, as stored */
    double density;       /* pixels to the inch; 0 if the file does not say */
    unsigned orientation; /* EXIF's code from 1 (upright) to 8 */
    bool is_cmyk;
} ImageHeader;

/* Goes by content, not by name; `file` is followed by a NUL. Gives NULL, or what is wrong. */
const char *image_header_read(Bytes file, ImageHeader *header);

/* A copy of the same length, to be freed with g_free, in which no <a> has an address. */
char *svg_without_links(Bytes file);

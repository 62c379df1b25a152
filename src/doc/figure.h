/* A picture: drawn by a Lua script, or read from an image file. */
#pragma once

#include "base/data.h"
#include "doc/node.h"

typedef enum {
    FIGURE_INLINE_SCRIPT, /* the node's `text` is the Lua, and `body` its source lines */
    FIGURE_SCRIPT_FILE,
    FIGURE_IMAGE,
    FIGURE_REMOTE, /* an address on the web, which weft never fetches: writers show a link */
} FigureKind;

struct Figure {
    FigureKind kind;
    const char *path; /* relative to the book, or the address; NULL for an inline script */
    Span body;
    const char *alt; /* alt=, or an inline image's text; resolve/ falls back on the caption */

    const Data *data;              /* run/: what a script may draw; NULL if its program failed */
    const struct Drawing *drawing; /* script/; NULL if the script failed */
    const struct Image *image;     /* resolve/; NULL if the file is unreadable */

    /* The natural size in points: script/ sets a drawing's, and resolve/ an image's. */
    double width, height;

    /* Set by resolve/: the files in the output folder. Only a drawing has a dark one. */
    const char *file, *dark_file;
};

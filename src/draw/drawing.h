/* A finished picture as a list of shapes, painted in order. Plain C.
 *
 * Lengths are in points; the origin is the top left corner and y grows downwards. */
#pragma once

#include "base/vec.h"
#include "draw/colour.h"

typedef struct {
    double x, y;
} Point;

typedef struct {
    double left, top, right, bottom;
} Rect;

/* A move and a line take one point each, a cubic curve three, and a close none. */
typedef enum { PATH_MOVE, PATH_LINE, PATH_CURVE, PATH_CLOSE } PathVerb;

typedef struct {
    VEC(uint8_t) verbs;
    VEC(Point) points;
} Path;

/* Strokes have round joins and caps. Fills follow the non-zero rule. */
typedef struct {
    Colour colour;
    double width;
    double dashes[4]; /* on, off, on, off; solid if all are zero */
} Stroke;

/* Lines of text with TeX between dollar signs; "\$" is a dollar sign. */
typedef struct {
    const char *text;
    double size;
    double width, ascent, descent;
    const void *typeset; /* whatever the measurer wants to hand to the painter */
} Label;

/* From one baseline of a label to the next, in ems. */
#define LABEL_LINE_PITCH 1.25

/* Pixels that index a palette, stretched smoothly over `area`. Row 0 is the top one. */
typedef struct {
    Rect area;
    size_t columns, rows;
    const uint8_t *pixels;
    const Colour *palette; /* of 256 */
} Raster;

typedef enum { SHAPE_PATH, SHAPE_TEXT, SHAPE_RASTER, SHAPE_CLIP, SHAPE_UNCLIP } ShapeKind;

typedef struct {
    ShapeKind kind;
    union {
        struct {
            Path path;
            Colour fill;
            Stroke stroke; /* painted over the fill */
        };
        struct {
            Label label;
            Point origin; /* where the baseline starts */
            double angle; /* about the origin, in radians, clockwise */
            Colour ink;
        };
        Raster raster;
        Rect clip; /* holds until the matching SHAPE_UNCLIP */
    };
} Shape;

typedef struct Drawing {
    double width, height;
    VEC(Shape) shapes;

    const struct Drawing *narrow; /* the same laid out for a phone, or NULL if this one serves */

    /* What it was drawn from: draw/plot.h turns this and new data into a new drawing. */
    const struct Description *description;
    /* The script looked at the data itself, so the description is good for that data only. */
    bool script_read_data;
} Drawing;

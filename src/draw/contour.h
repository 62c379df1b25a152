/* Where a sampled function crosses a level, by marching squares. */
#pragma once

#include "base/data.h"
#include "draw/geometry.h"

typedef enum {
    CONTOUR_SMOOTH,      /* the function changes evenly between samples */
    CONTOUR_PROBABILITY, /* it is a sigmoid of one that does */
    CONTOUR_CLASS, /* it jumps: the contour parts the samples equal to the level from others */
} ContourKind;

typedef VEC(Points) Contours;

/* Lines in the grid's own coordinates; one that closes ends where it starts. With `closed`, all
 * do, by running along the grid's edge, so that they enclose the samples at or above the level.
 * Without it, a class's lines leave out its borders with higher classes. */
Contours contour_trace(Arena *arena, const DataGrid *grid, double level, ContourKind kind,
                       bool closed);

/* The grid with at most `most` samples each way, interpolated or else the nearest. */
DataGrid grid_reduced(Arena *arena, const DataGrid *grid, size_t most, bool interpolate);

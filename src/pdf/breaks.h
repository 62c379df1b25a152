/* Knuth and Plass's choice of line breaks: the best for the paragraph as a whole. */
#pragma once

#include "type/box.h"

/* Sums over all that comes before a place in the paragraph. */
typedef struct {
    double width, stretch, shrink;
} Extent;

/* A place where a line may end. A line from `a` to `b` measures `b.end` less `a.start`. */
typedef struct {
    Extent end;   /* with the hyphen, if any */
    Extent start; /* of the next line: past the space that a break drops */
    int penalty;  /* PENALTY_FORCED ends a line that need not be full */
    bool hyphen;
    uint32_t piece, offset; /* the caller's own notes of where this is */
} Breakpoint;

typedef VEC(Breakpoint) Breakpoints;

typedef struct {
    VEC(size_t) chosen; /* indices, from the first breakpoint to the last */
    double worst;       /* the largest share of its stretch that a line uses */
} Breaks;

/* The first breakpoint is the paragraph's start, and the last is forced. `give` is stretch that
 * every line has. A line is too wide only if it has no breakpoint inside. */
Breaks breaks_choose(Arena *arena, const Breakpoints *points, double width, double give);

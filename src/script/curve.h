/* Samples a function for plot.curve: closely where it bends, up to the edges of its domain, and
 * with a gap at each jump and pole. The same function always gives the same points. */
#pragma once

#include "draw/scale.h"

typedef double CurveFunction(void *owner, double x);

typedef struct {
    Points points; /* by rising x; a y that is not finite is a gap */
    Range shown;   /* all values of y but those that run off towards a pole */
} Curve;

/* Starts from `samples` even steps, at least 2, and calls `function` only from `from` to `to`,
 * which is greater. */
Curve curve_sample(Arena *arena, CurveFunction *function, void *owner, double from, double to,
                   size_t samples);

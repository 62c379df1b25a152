/* Building paths, and keeping them small however much data they come from. */
#pragma once

#include "draw/drawing.h"

#include <math.h>

#define HALF_TURN 3.14159265358979323846

typedef VEC(Point) Points;

static inline double clamp(double value, double low, double high) {
    return value < low ? low : value > high ? high : value;
}

static inline bool point_is_finite(Point point) {
    return isfinite(point.x) && isfinite(point.y);
}

static inline Point point_between(Point from, Point to, double share) {
    return (Point){from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share};
}

static inline double point_distance(Point a, Point b) {
    return sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

static inline Rect rect_grown(Rect rect, double by) {
    return (Rect){rect.left - by, rect.top - by, rect.right + by, rect.bottom + by};
}

static inline bool rect_holds(Rect rect, Point point) {
    return point.x >= rect.left && point.x <= rect.right && point.y >= rect.top &&
           point.y <= rect.bottom;
}

/* The nearest point of the rectangle. */
static inline Point rect_nearest(Rect rect, Point point) {
    return (Point){clamp(point.x, rect.left, rect.right), clamp(point.y, rect.top, rect.bottom)};
}

/* The least gap between two different x, and between two different y; 1 where there is none. */
Point least_spacing(Arena *arena, Points points);

void path_add(Arena *arena, Path *path, PathVerb verb, const Point *points);
void path_add_segment(Arena *arena, Path *path, Point from, Point to);
void path_add_polygon(Arena *arena, Path *path, const Point *corners, size_t count);
void path_add_rect(Arena *arena, Path *path, Rect rect);
void path_add_circle(Arena *arena, Path *path, Point centre, double radius);

/* Adds a line through the points, leaving out those that make no visible difference. */
void path_add_simplified(Arena *arena, Path *path, const Point *points, size_t count);

/* The same for the parts of the line within `area`. A point that is not finite leaves a gap. */
void path_add_clipped(Arena *arena, Path *path, const Point *points, size_t count, Rect area);

/* Visits points `step` apart along a path, taking the control points of curves as corners. */
void path_walk(const Path *path, double step, void (*visit)(void *, Point), void *visitor);
double path_length(const Path *path);

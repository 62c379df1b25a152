#include "draw/geometry.h"

#include <stdlib.h>

/* In points. Both are finer than a printer's dot or the thinnest line shows. */
static const double TOLERANCE = 0.06, COLUMN_WIDTH = 0.4;

static int by_value(const void *a, const void *b) {
    double left = *(const double *)a, right = *(const double *)b;
    return (left > right) - (left < right);
}

static double least_gap(double *values, size_t count) {
    double least = INFINITY;
    qsort(values, count, sizeof *values, by_value);
    for (size_t i = 1; i < count; i++)
        if (values[i] - values[i - 1] > 1e-9 * (values[count - 1] - values[0]))
            least = fmin(least, values[i] - values[i - 1]);
    return isinf(least) ? 1 : least;
}

Point least_spacing(Arena *arena, Points points) {
    double *xs = NEW_ARRAY(arena, double, points.count + 1);
    double *ys = NEW_ARRAY(arena, double, points.count + 1);
    size_t x_count = 0, y_count = 0;
    for (size_t i = 0; i < points.count; i++) {
        if (isfinite(points.items[i].x))
            xs[x_count++] = points.items[i].x;
        if (isfinite(points.items[i].y))
            ys[y_count++] = points.items[i].y;
    }
    return (Point){least_gap(xs, x_count), least_gap(ys, y_count)};
}

static size_t point_count(PathVerb verb) {
    return verb == PATH_CURVE ? 3 : verb != PATH_CLOSE;
}

void path_add(Arena *arena, Path *path, PathVerb verb, const Point *points) {
    vec_push(arena, &path->verbs, verb);
    for (size_t i = 0; i < point_count(verb); i++)
        vec_push(arena, &path->points, points[i]);
}

void path_add_segment(Arena *arena, Path *path, Point from, Point to) {
    path_add(arena, path, PATH_MOVE, &from);
    path_add(arena, path, PATH_LINE, &to);
}

void path_add_polygon(Arena *arena, Path *path, const Point *corners, size_t count) {
    for (size_t i = 0; i < count; i++)
        path_add(arena, path, i ? PATH_LINE : PATH_MOVE, &corners[i]);
    path_add(arena, path, PATH_CLOSE, NULL);
}

void path_add_rect(Arena *arena, Path *path, Rect rect) {
    Point corners[] = {{rect.left, rect.top},
                       {rect.right, rect.top},
                       {rect.right, rect.bottom},
                       {rect.left, rect.bottom}};
    path_add_polygon(arena, path, corners, COUNT_OF(corners));
}

void path_add_circle(Arena *arena, Path *path, Point centre, double radius) {
    const double handle = 0.5522847498; /* makes a cubic curve fit a quarter circle */
    Point from = {radius, 0};
    path_add(arena, path, PATH_MOVE, &(Point){centre.x + radius, centre.y});
    for (int quarter = 0; quarter < 4; quarter++) {
        Point to = {-from.y, from.x};
        Point curve[] = {{centre.x + from.x + handle * to.x, centre.y + from.y + handle * to.y},
                         {centre.x + to.x + handle * from.x, centre.y + to.y + handle * from.y},
                         {centre.x + to.x, centre.y + to.y}};
        path_add(arena, path, PATH_CURVE, curve);
        from = to;
    }
    path_add(arena, path, PATH_CLOSE, NULL);
}

static double distance_to_segment(Point point, Point from, Point to) {
    double dx = to.x - from.x, dy = to.y - from.y, square = dx * dx + dy * dy;
    double share = square > 0 ? ((point.x - from.x) * dx + (point.y - from.y) * dy) / square : 0;
    return point_distance(point, point_between(from, to, clamp(share, 0, 1)));
}

/* Douglas and Peucker's method: split at the point that strays furthest. */
static void add_stretch(Arena *arena, Path *path, const Point *first, const Point *last) {
    const Point *split = NULL;
    double furthest = TOLERANCE;
    for (const Point *point = first + 1; point < last; point++) {
        double distance = distance_to_segment(*point, *first, *last);
        if (distance > furthest) {
            furthest = distance;
            split = point;
        }
    }
    if (split) {
        add_stretch(arena, path, first, split);
        add_stretch(arena, path, split, last);
    } else {
        path_add(arena, path, PATH_LINE, last);
    }
}

void path_add_simplified(Arena *arena, Path *path, const Point *points, size_t count) {
    enum { LONGEST_STRETCH = 128 }; /* the method is quadratic at worst */
    if (count == 0)
        return;
    path_add(arena, path, PATH_MOVE, points);
    if (count == 1)
        path_add(arena, path, PATH_LINE, points);
    for (size_t start = 0; start + 1 < count; start += LONGEST_STRETCH) {
        size_t end = start + LONGEST_STRETCH < count ? start + LONGEST_STRETCH : count - 1;
        add_stretch(arena, path, points + start, points + end);
    }
}

/* Of neighbours in one thin column, only the first, highest, lowest and last show. */
static void thin_by_columns(Points *line) {
    Point *points = line->items;
    size_t kept = 0;
    for (size_t start = 0, end; start < line->count; start = end) {
        size_t top = start, bottom = start;
        for (end = start; end < line->count && fabs(points[end].x - points[start].x) < COLUMN_WIDTH;
             end++) {
            top = points[end].y < points[top].y ? end : top;
            bottom = points[end].y > points[bottom].y ? end : bottom;
        }
        for (size_t i = start; i < end; i++)
            if (i == start || i == top || i == bottom || i == end - 1)
                points[kept++] = points[i];
    }
    line->count = kept;
}

/* Narrows [enter, leave] to the shares of a segment at which one coordinate is within bounds. */
static bool narrow(double from, double to, double low, double high, double *enter, double *leave) {
    if (from == to)
        return from >= low && from <= high;
    double at_low = (low - from) / (to - from), at_high = (high - from) / (to - from);
    *enter = fmax(*enter, fmin(at_low, at_high));
    *leave = fmin(*leave, fmax(at_low, at_high));
    return *enter <= *leave;
}

static void finish_line(Arena *arena, Path *path, Points *line) {
    thin_by_columns(line);
    path_add_simplified(arena, path, line->items, line->count);
    line->count = 0;
}

void path_add_clipped(Arena *arena, Path *path, const Point *points, size_t count, Rect area) {
    Arena *scratch = arena_new();
    Points line = {0};
    area = rect_grown(area, TOLERANCE);
    for (size_t i = 0; i < count; i++) {
        Point to = points[i], from = i && point_is_finite(points[i - 1]) ? points[i - 1] : to;
        double enter = 0, leave = 1;
        if (line.count && rect_holds(area, to)) {
            vec_push(scratch, &line, to);
            continue;
        }
        if (point_is_finite(to) && narrow(from.x, to.x, area.left, area.right, &enter, &leave) &&
            narrow(from.y, to.y, area.top, area.bottom, &enter, &leave)) {
            if (!line.count)
                vec_push(scratch, &line, rect_nearest(area, point_between(from, to, enter)));
            vec_push(scratch, &line,
                     rect_nearest(area, leave == 1 ? to : point_between(from, to, leave)));
        }
        if (!rect_holds(area, to))
            finish_line(arena, path, &line);
    }
    finish_line(arena, path, &line);
    arena_free(scratch);
}

void path_walk(const Path *path, double step, void (*visit)(void *, Point), void *visitor) {
    const Point *next = path->points.items;
    Point pen = {0}, start = {0};
    double ahead = 0;
    for (size_t i = 0; i < path->verbs.count; i++) {
        PathVerb verb = path->verbs.items[i];
        if (verb == PATH_MOVE) {
            pen = start = *next++;
            visit(visitor, pen);
            ahead = step;
            continue;
        }
        for (size_t corner = 0; corner < (verb == PATH_CURVE ? 3 : 1); corner++) {
            Point to = verb == PATH_CLOSE ? start : *next++;
            double length = point_distance(pen, to);
            while (ahead <= length) {
                visit(visitor, point_between(pen, to, ahead / length));
                ahead += step;
            }
            ahead -= length;
            pen = to;
        }
    }
}

double path_length(const Path *path) {
    double length = 0;
    const Point *point = path->points.items;
    for (size_t i = 0; i < path->verbs.count; point += point_count(path->verbs.items[i++]))
        if (path->verbs.items[i] == PATH_LINE)
            length += point_distance(point[-1], point[0]);
    return length;
}

/* The grid is ringed with samples that count as outside, so that every contour is a loop. Each
 * edge between two samples has a number, and each crossed edge points to the next one on its loop,
 * which keeps the inside on its left. */
#include "draw/contour.h"

typedef struct {
    const DataGrid *grid;
    double level;
    ContourKind kind;
    size_t stride; /* the columns with the ring */
    bool *inside;
    uint32_t *next; /* by edge, plus one: edge 2n goes right from sample n, and 2n + 1 up */
} Tracer;

typedef struct {
    Point point, sample; /* in columns and rows; `sample` is where its edge starts */
    bool is_upright;
    bool is_rim;   /* its edge leads out of the grid, or to a sample that has no value */
    double beyond; /* the class on its other side; 0 unless the contour is a class's */
} Crossing;

typedef VEC(Crossing) Loop;

static double value_at(const Tracer *tracer, size_t sample) {
    const DataGrid *grid = tracer->grid;
    size_t column = sample % tracer->stride - 1, row = sample / tracer->stride - 1;
    return column < grid->columns && row < grid->rows ? grid->values[row * grid->columns + column]
                                                      : NAN;
}

static void link_cell(const Tracer *tracer, size_t corner) {
    size_t stride = tracer->stride;
    /* Both anticlockwise: edge i leads from corner i to the next. */
    size_t corners[] = {corner, corner + 1, corner + stride + 1, corner + stride};
    size_t edges[] = {2 * corner, 2 * (corner + 1) + 1, 2 * (corner + stride), 2 * corner + 1};
    for (size_t i = 0; i < 4; i++) {
        if (!tracer->inside[corners[i]] || tracer->inside[corners[(i + 1) % 4]])
            continue;
        size_t exit = (i + 3) % 4;
        while (tracer->inside[corners[exit]])
            exit = (exit + 3) % 4;
        tracer->next[edges[i]] = edges[exit] + 1;
    }
}

static double straightened(const Tracer *tracer, double value) {
    if (tracer->kind != CONTOUR_PROBABILITY)
        return value;
    value = clamp(value, 1e-15, 1 - 1e-15);
    return log(value / (1 - value));
}

static Crossing crossing_of(const Tracer *tracer, size_t edge) {
    size_t sample = edge / 2, row = sample / tracer->stride;
    Crossing crossing = {.sample = {sample % tracer->stride - 1.0, row - 1.0},
                         .is_upright = edge % 2};
    double from = value_at(tracer, sample);
    double to = value_at(tracer, sample + (crossing.is_upright ? tracer->stride : 1));
    crossing.is_rim = isnan(from) || isnan(to);
    double share = (straightened(tracer, tracer->level) - straightened(tracer, from)) /
                   (straightened(tracer, to) - straightened(tracer, from));
    if (crossing.is_rim)
        share = isnan(from);
    else if (tracer->kind == CONTOUR_CLASS || !(share >= 0 && share <= 1))
        share = 0.5;
    if (tracer->kind == CONTOUR_CLASS && !crossing.is_rim)
        crossing.beyond = from == tracer->level ? to : from;
    crossing.point = crossing.sample;
    *(crossing.is_upright ? &crossing.point.y : &crossing.point.x) += share;
    return crossing;
}

/* Crossings are smoothed only with neighbours on the same border. */
static const Crossing *neighbour(const Loop *loop, size_t index, long steps) {
    const Crossing *other = &loop->items[(index + loop->count + steps) % loop->count];
    return other->is_rim || other->beyond != loop->items[index].beyond ? NULL : other;
}

static double determinant(const double *a, const double *b, const double *c) {
    return a[0] * (b[1] * c[2] - b[2] * c[1]) - a[1] * (b[0] * c[2] - b[2] * c[0]) +
           a[2] * (b[0] * c[1] - b[1] * c[0]);
}

/* How far to the left of a crossing, as seen along `way`, lies the parabola that best fits its
 * neighbours from `first` to `last`. A straight line would shrink every curve. */
static double fitted_offset(const Loop *loop, size_t index, long first, long last, Point way) {
    Point here = loop->items[index].point;
    double powers[5] = {0}, offsets[3] = {0}, reach = fmax(-first, last) + 1;
    for (long step = first; step <= last; step++) {
        Point point = neighbour(loop, index, step)->point;
        double along = (point.x - here.x) * way.x + (point.y - here.y) * way.y;
        double aside = (point.y - here.y) * way.x - (point.x - here.x) * way.y;
        double term = 1 - step * step / (reach * reach);
        for (size_t power = 0; power < COUNT_OF(powers); power++, term *= along) {
            powers[power] += term;
            if (power < COUNT_OF(offsets))
                offsets[power] += term * aside;
        }
    }
    return determinant(offsets, powers + 1, powers + 2) /
           determinant(powers, powers + 1, powers + 2);
}

static void smooth_crossing(Loop *loop, size_t index, long reach) {
    const double margin = 0.02;
    long first = 0, last = 0;
    while (-first < reach && neighbour(loop, index, first - 1))
        first--;
    while (last < reach && neighbour(loop, index, last + 1))
        last++;
    Point from = neighbour(loop, index, first)->point, to = neighbour(loop, index, last)->point;
    double length = point_distance(from, to);
    Point way = {(to.x - from.x) / length, (to.y - from.y) / length};
    Crossing *crossing = &loop->items[index];
    double move =
        fitted_offset(loop, index, first, last, way) / (crossing->is_upright ? way.x : -way.y);
    if (last - first < 3 || !isfinite(move))
        return;
    Point *point = &crossing->point, low = crossing->sample;
    if (crossing->is_upright)
        point->y = clamp(point->y + move, low.y + margin, low.y + 1 - margin);
    else
        point->x = clamp(point->x + move, low.x + margin, low.x + 1 - margin);
}

/* Irons out the stairs of a class boundary, long waves first. Each crossing only slides along its
 * own edge, so every sample stays on its true side. */
static void relax(Loop *loop) {
    static const size_t reaches[] = {16, 10, 6, 4};
    for (size_t round = 0; round < COUNT_OF(reaches); round++)
        for (size_t i = 0; i < loop->count; i++)
            if (!loop->items[i].is_rim)
                smooth_crossing(loop, i, (long)fmin(reaches[round], loop->count / 7.0));
}

/* The border between two classes is left to the higher one, but for a step to join on to it. */
static bool is_left_out(const Tracer *tracer, const Loop *loop, size_t index) {
    bool is_shared = tracer->kind == CONTOUR_CLASS;
    for (size_t i = index + loop->count - 1; is_shared && i <= index + loop->count + 1; i++)
        is_shared = loop->items[i % loop->count].beyond > tracer->level;
    return is_shared || loop->items[index].is_rim;
}

static void add_loop(Arena *arena, Contours *contours, const Tracer *tracer, const Loop *loop,
                     bool closed) {
    const DataGrid *grid = tracer->grid;
    size_t start = 0;
    while (!closed && start < loop->count && !is_left_out(tracer, loop, start))
        start++;
    Points line = {0};
    for (size_t i = 0; i <= loop->count; i++) {
        const Crossing *crossing = &loop->items[(start + i) % loop->count];
        bool breaks = !closed && is_left_out(tracer, loop, (start + i) % loop->count);
        Point share = {crossing->point.x / (grid->columns - 1),
                       crossing->point.y / (grid->rows - 1)};
        if (!breaks)
            vec_push(arena, &line,
                     (Point){grid->x_min + share.x * (grid->x_max - grid->x_min),
                             grid->y_min + share.y * (grid->y_max - grid->y_min)});
        if (!breaks && i < loop->count)
            continue;
        if (line.count > 1)
            vec_push(arena, contours, line);
        line = (Points){0};
    }
}

Contours contour_trace(Arena *arena, const DataGrid *grid, double level, ContourKind kind,
                       bool closed) {
    Arena *scratch = arena_new();
    size_t stride = grid->columns + 2, count = stride * (grid->rows + 2);
    Tracer tracer = {grid,
                     level,
                     kind,
                     stride,
                     NEW_ARRAY(scratch, bool, count),
                     NEW_ARRAY(scratch, uint32_t, 2 * count)};
    for (size_t row = 0; row < grid->rows; row++) {
        const double *values = grid->values + row * grid->columns;
        for (size_t i = 0; i < grid->columns; i++)
            tracer.inside[(row + 1) * stride + i + 1] =
                kind == CONTOUR_CLASS ? values[i] == level : values[i] >= level;
    }
    for (size_t corner = 0; corner + stride + 1 < count; corner++) {
        const bool *at = tracer.inside + corner;
        if (at[0] != at[1] || at[0] != at[stride] || at[0] != at[stride + 1])
            link_cell(&tracer, corner);
    }
    Contours contours = {0};
    Loop loop = {0};
    for (size_t first = 0; first < 2 * count; first++) {
        loop.count = 0;
        for (size_t edge = first, next; (next = tracer.next[edge]); edge = next - 1) {
            vec_push(scratch, &loop, crossing_of(&tracer, edge));
            tracer.next[edge] = 0;
        }
        if (kind == CONTOUR_CLASS)
            relax(&loop);
        if (loop.count)
            add_loop(arena, &contours, &tracer, &loop, closed);
    }
    arena_free(scratch);
    return contours;
}

static double sample(const DataGrid *grid, double x, double y, bool interpolate) {
    size_t column = (size_t)fmin(x, grid->columns - 2), row = (size_t)fmin(y, grid->rows - 2);
    const double *low = grid->values + row * grid->columns + column, *high = low + grid->columns;
    double across = x - column, up = y - row;
    if (!interpolate)
        return (up < 0.5 ? low : high)[across >= 0.5];
    double below = low[0] + (low[1] - low[0]) * across;
    return below + (high[0] + (high[1] - high[0]) * across - below) * up;
}

DataGrid grid_reduced(Arena *arena, const DataGrid *grid, size_t most, bool interpolate) {
    DataGrid reduced = *grid;
    if (grid->columns <= most && grid->rows <= most)
        return reduced;
    reduced.columns = grid->columns < most ? grid->columns : most;
    reduced.rows = grid->rows < most ? grid->rows : most;
    double *values = NEW_ARRAY(arena, double, reduced.columns *reduced.rows);
    for (size_t row = 0; row < reduced.rows; row++)
        for (size_t i = 0; i < reduced.columns; i++)
            values[row * reduced.columns + i] =
                sample(grid, i * (grid->columns - 1.0) / (reduced.columns - 1),
                       row * (grid->rows - 1.0) / (reduced.rows - 1), interpolate);
    reduced.values = values;
    return reduced;
}

#include "draw/style.h"

#include "draw/options.h"

enum { MOST_MARKERS = 300, MOST_DOTS = 3000, MOST_CORNERS = 8000, PIXELS_PER_POINT = 2 };

Style style_of_series(size_t index) {
    return (Style){colour_of(COLOUR_SERIES, index), 1.4, index % 4, index % MARKER_NONE, 0,
                   hatch_of_series(index)};
}

Style style_read(Sketch *sketch, const Description *statement, Style style) {
    style.colour = colour_faded(option_colour(sketch, statement, "colour", style.colour),
                                option_between(sketch, statement, "opacity", 1, 0, 1));
    style.width = option_between(sketch, statement, "width", style.width, 0, 100);
    style.dash =
        option_choice(sketch, statement, "dash", "solid dashed dotted dashdot", style.dash);
    style.marker = option_choice(sketch, statement, "marker",
                                 "circle square triangle diamond cross plus none", style.marker);
    style.marker_size = option_between(sketch, statement, "size", style.marker_size, 0, 100);
    return style;
}

Stroke style_stroke(Style style) {
    /* In line widths, before the round caps lengthen each dash by one. */
    static const double patterns[][4] = {
        {0}, {3.2, 2.6, 3.2, 2.6}, {0.05, 2, 0.05, 2}, {4, 2.2, 0.05, 2.2}};
    Stroke stroke = solid(style.colour, style.width);
    for (size_t i = 0; i < COUNT_OF(stroke.dashes); i++)
        stroke.dashes[i] = patterns[style.dash][i] * fmax(style.width, 0.9);
    return stroke;
}

typedef struct {
    Rect area;
    size_t columns, rows, brush;
    uint32_t *counts, most;
} Density;

static Density density_new(Arena *arena, Rect area, size_t brush) {
    Density density = {area, (size_t)((area.right - area.left) * PIXELS_PER_POINT) + 1,
                       (size_t)((area.bottom - area.top) * PIXELS_PER_POINT) + 1, .brush = brush};
    density.counts = NEW_ARRAY(arena, uint32_t, density.columns * density.rows);
    return density;
}

static void density_add(void *target, Point point) {
    Density *density = target;
    double shift = (density->brush - 1) / 2.0;
    size_t left = (size_t)fmax(0, (point.x - density->area.left) * PIXELS_PER_POINT - shift);
    size_t top = (size_t)fmax(0, (point.y - density->area.top) * PIXELS_PER_POINT - shift);
    for (size_t row = top; row < top + density->brush && row < density->rows; row++) {
        for (size_t i = left; i < left + density->brush && i < density->columns; i++) {
            uint32_t count = ++density->counts[row * density->columns + i];
            density->most = count > density->most ? count : density->most;
        }
    }
}

/* A few levels are all that the eye reads, and they compress well. */
static void paint_density(Sketch *sketch, const Density *density, Colour colour) {
    enum { LEVELS = 8 };
    Colour *palette = NEW_ARRAY(sketch->arena, Colour, 256);
    for (int level = 1; level <= LEVELS; level++)
        palette[level] = colour_faded(colour, 0.2 + 0.8 * level / LEVELS);
    uint8_t *pixels = NEW_ARRAY(sketch->arena, uint8_t, density->columns * density->rows);
    for (size_t i = 0; i < density->columns * density->rows; i++)
        if (density->counts[i])
            pixels[i] = (uint8_t)ceil(LEVELS * sqrt(density->counts[i] / (double)density->most));
    sketch_raster(sketch,
                  (Raster){density->area, density->columns, density->rows, pixels, palette});
}

/* The radii give all shapes about the same weight. */
static void add_marker(Arena *arena, Path *path, Point centre, Marker marker, double radius) {
    static const struct {
        int corners;
        double first_angle, radius;
    } shapes[] = {[MARKER_SQUARE] = {4, 0.25, 1.26},
                  [MARKER_TRIANGLE] = {3, -0.5, 1.42},
                  [MARKER_DIAMOND] = {4, 0, 1.3},
                  [MARKER_CROSS] = {4, 0.25, 1.1},
                  [MARKER_PLUS] = {4, 0, 1.1}};
    if (marker == MARKER_CIRCLE) {
        path_add_circle(arena, path, centre, radius);
        return;
    }
    Point corners[4] = {{0}};
    radius *= shapes[marker].radius;
    for (int i = 0; i < shapes[marker].corners; i++) {
        double angle = HALF_TURN * (shapes[marker].first_angle + 2.0 * i / shapes[marker].corners);
        corners[i] = (Point){centre.x + radius * cos(angle), centre.y + radius * sin(angle)};
    }
    if (marker < MARKER_CROSS) {
        path_add_polygon(arena, path, corners, shapes[marker].corners);
    } else {
        path_add_segment(arena, path, corners[0], corners[2]);
        path_add_segment(arena, path, corners[1], corners[3]);
    }
}

/* A rim of paper keeps it apart from the markers and lines beneath it. */
static void paint_marker(Sketch *sketch, Point centre, Style style, double size) {
    Path path = {0};
    add_marker(sketch->arena, &path, centre, style.marker, size / 2);
    if (style.marker >= MARKER_CROSS)
        sketch_path(sketch, path, (Colour){0}, solid(style.colour, size / 4.5));
    else
        sketch_path(sketch, path, style.colour, solid(PAPER, size / 10));
}

double marker_size_for(size_t count) {
    return clamp(11 / pow(count + 1, 0.2), 2, 7.5);
}

void sketch_markers(Sketch *sketch, const Point *points, size_t count, Style style, Rect area) {
    if (style.marker == MARKER_NONE)
        return;
    if (count > MOST_DOTS) {
        Density density = density_new(sketch->arena, area, count > 100000 ? 2 : 3);
        for (size_t i = 0; i < count; i++)
            density_add(&density, points[i]);
        paint_density(sketch, &density, style.colour);
        return;
    }
    double size = style.marker_size ? style.marker_size : marker_size_for(count);
    Path dots = {0};
    for (size_t i = 0; i < count; i++) {
        if (count > MOST_MARKERS)
            path_add_segment(sketch->arena, &dots, points[i],
                             (Point){points[i].x + 0.02, points[i].y});
        else
            paint_marker(sketch, points[i], style, size);
    }
    sketch_path(sketch, dots, (Colour){0}, solid(colour_faded(style.colour, 0.75), size));
}

void sketch_line(Sketch *sketch, Path line, Style style, Rect area) {
    double length = path_length(&line);
    if (line.points.count > MOST_CORNERS) {
        Density density = density_new(sketch->arena, area, 2);
        path_walk(&line, fmax(1.0 / PIXELS_PER_POINT, length / 5e6), density_add, &density);
        paint_density(sketch, &density, style.colour);
        return;
    }
    /* A line that doubles back on itself so often shows no dashes, and clots unless it is thin. */
    double extent = area.right - area.left + area.bottom - area.top;
    if (length > 20 * extent || (length > 3 * extent && line.points.count > 2 * extent)) {
        style.dash = DASH_SOLID;
        style.width /= 2;
    }
    sketch_path(sketch, line, (Colour){0}, style_stroke(style));
}

#include "draw/field.h"

/* A sample to a point or so is all that a figure can show. */
enum { MOST_TRACED = 256, MOST_PIXELS = 320, MOST_CORNERS = 3000 };

Field *field_read(Layer *layer) {
    const DataGrid *grid = grid_open(layer->sketch, layer->statement);
    if (!grid)
        return NULL;
    if (layer->x->is_log || layer->y->is_log)
        sketch_fail(layer->sketch, NULL, "%s needs linear axes", layer->mark->name);
    Field *field = NEW(layer->sketch->arena, Field);
    *field = (Field){grid, .is_whole = true};
    for (size_t i = 0; i < grid->columns * grid->rows; i++) {
        double value = grid->values[i];
        range_include(&field->range, value);
        field->is_whole = field->is_whole && (value == floor(value) || isnan(value));
    }
    scale_include(layer->x, grid->x_min, false);
    scale_include(layer->x, grid->x_max, false);
    scale_include(layer->y, grid->y_min, false);
    scale_include(layer->y, grid->y_max, false);
    layer->x->is_tight = layer->y->is_tight = true;
    layer->x->has_fractions = layer->y->has_fractions = true;
    return field;
}

Path field_contour(const Layer *layer, const DataGrid *grid, double level, ContourKind kind,
                   bool closed) {
    Rect near = rect_grown(layer->panel->area, 1e4);
    Path path = {0};
    for (size_t most = MOST_TRACED; most == MOST_TRACED || path.points.count > MOST_CORNERS;
         most /= 2) {
        Arena *scratch = arena_new();
        DataGrid reduced = grid_reduced(scratch, grid, most, kind != CONTOUR_CLASS);
        Contours contours = contour_trace(scratch, &reduced, level, kind, closed);
        path.verbs.count = path.points.count = 0;
        for (size_t i = 0; i < contours.count; i++) {
            Points line = contours.items[i];
            for (size_t j = 0; j < line.count; j++)
                line.items[j] = rect_nearest(near, layer_position(layer, line.items[j]));
            path_add_simplified(layer->sketch->arena, &path, line.items, line.count);
        }
        arena_free(scratch);
    }
    return path;
}

/* From the top left sample to the bottom right one. */
static Rect grid_rect(const Layer *layer, const DataGrid *grid) {
    Point first = layer_position(layer, (Point){grid->x_min, grid->y_max});
    Point last = layer_position(layer, (Point){grid->x_max, grid->y_min});
    return (Rect){first.x, first.y, last.x, last.y};
}

/* That of the nearest sample; NaN outside the grid, which covers `rect`. */
static double value_at(const DataGrid *grid, Rect rect, Point point) {
    double across = (point.x - rect.left) / (rect.right - rect.left);
    double up = (point.y - rect.bottom) / (rect.top - rect.bottom);
    if (!rect_holds((Rect){0, 0, 1, 1}, (Point){across, up}))
        return NAN;
    return grid->values[lround(up * (grid->rows - 1)) * grid->columns +
                        lround(across * (grid->columns - 1))];
}

Path field_hatch(const Layer *layer, const DataGrid *grid, double value, Hatch hatch) {
    Arena *arena = layer->sketch->arena;
    Rect rect = grid_rect(layer, grid);
    Path lines = {0}, kept = {0};
    path_add_hatch(arena, &lines, layer->panel->area, hatch);
    for (size_t i = 0; i + 1 < lines.points.count; i += 2) {
        Point from = lines.points.items[i], to = lines.points.items[i + 1], start = from;
        size_t steps = (size_t)point_distance(from, to) + 1;
        bool was_inside = false;
        for (size_t step = 0; step <= steps; step++) {
            Point point = point_between(from, to, (double)step / steps);
            bool is_inside = step < steps && value_at(grid, rect, point) == value;
            if (is_inside && !was_inside)
                start = point;
            else if (was_inside && !is_inside)
                path_add_segment(arena, &kept, start, point);
            was_inside = is_inside;
        }
    }
    return kept.points.count > MOST_CORNERS ? (Path){0} : kept;
}

void field_paint_image(const Layer *layer, const DataGrid *grid, const Colour *palette,
                       Shader *shader, const void *shading) {
    Arena *scratch = arena_new();
    DataGrid reduced = grid_reduced(scratch, grid, MOST_PIXELS, true);
    size_t columns = reduced.columns, rows = reduced.rows;
    uint8_t *pixels = NEW_ARRAY(layer->sketch->arena, uint8_t, columns * rows);
    for (size_t row = 0; row < rows; row++)
        for (size_t i = 0; i < columns; i++)
            pixels[(rows - 1 - row) * columns + i] =
                shader(shading, reduced.values[row * columns + i]);
    arena_free(scratch);
    /* A sample lies in the middle of its pixel. */
    Rect rect = grid_rect(layer, grid);
    double across = (rect.right - rect.left) / (columns - 1) / 2;
    double down = (rect.bottom - rect.top) / (rows - 1) / 2;
    Rect area = {rect.left - across, rect.top - down, rect.right + across, rect.bottom + down};
    sketch_raster(layer->sketch, (Raster){area, columns, rows, pixels, palette});
}

void field_clip(const Layer *layer, const DataGrid *grid) {
    Rect rect = grid_rect(layer, grid), area = layer->panel->area;
    Point first = {fmin(rect.left, rect.right), fmin(rect.top, rect.bottom)};
    Point last = {fmax(rect.left, rect.right), fmax(rect.top, rect.bottom)};
    first = rect_nearest(area, first);
    last = rect_nearest(area, last);
    sketch_clip(layer->sketch, (Rect){first.x, first.y, last.x, last.y});
}

/* plot.heatmap: a grid as a smooth image, or a table's rows as cells. */
#include "draw/field.h"
#include "draw/marks.h"
#include "draw/options.h"
#include "draw/series.h"

enum { MOST_CELLS = 10000, MOST_SHOWN_VALUES = 400 };

typedef struct {
    const DataGrid *grid; /* or NULL, and then there are cells */
    Points centres;
    VEC(double) values;
    Point cell_size; /* flattened */
} Heatmap;

/* The values that lie a share of a cell beyond a cell's centre. */
static Point cell_corner(const Layer *layer, const Heatmap *map, size_t index, double share) {
    Point centre = map->centres.items[index];
    return (Point){scale_shifted(layer->x, centre.x, share * map->cell_size.x),
                   scale_shifted(layer->y, centre.y, share * map->cell_size.y)};
}

static void read_cells(Layer *layer, Heatmap *map) {
    Sketch *sketch = layer->sketch;
    const Rows *rows = rows_open(sketch, layer->statement, "data");
    Channel x = rows_channel_or_next(rows, "x"), y = rows_channel_or_next(rows, "y");
    Channel value = rows_channel_or_next(rows, "value");
    if (!value.rows)
        sketch_fail(sketch, NULL, "a heat map of rows needs three columns: x, y and value");
    if (rows->count > MOST_CELLS)
        sketch_fail(sketch, NULL, "a heat map of rows has at most %d cells", MOST_CELLS)->hint =
            "sample larger ones with weft_grid";
    for (size_t row = 0; row < rows->count && !sketch->failed; row++) {
        vec_push(sketch->arena, &map->centres,
                 (Point){read_onto_scale(layer->x, &x, row, false),
                         read_onto_scale(layer->y, &y, row, false)});
        vec_push(sketch->arena, &map->values, channel_number(&value, row));
        read_onto_scale(&layer->panel->shade, &value, row, false);
    }
    Points flat = {0};
    for (size_t i = 0; i < map->centres.count; i++)
        vec_push(sketch->arena, &flat,
                 (Point){scale_flatten(layer->x, map->centres.items[i].x),
                         scale_flatten(layer->y, map->centres.items[i].y)});
    map->cell_size = least_spacing(sketch->arena, flat);
    for (size_t i = 0; i < 2 * map->centres.count; i++) {
        Point corner = cell_corner(layer, map, i / 2, i % 2 ? 0.5 : -0.5);
        scale_include(layer->x, corner.x, false);
        scale_include(layer->y, corner.y, false);
    }
    layer->x->is_tight = layer->y->is_tight = true;
    layer->x->name = x.name;
    layer->y->name = y.name;
    layer->panel->shade.name = value.name;
}

static void read_heatmap(Layer *layer) {
    Sketch *sketch = layer->sketch;
    Scale *shade = &layer->panel->shade;
    Heatmap *map = NEW(sketch->arena, Heatmap);
    const Description *data = option(layer->statement, "data");
    bool is_typed = !data && option(layer->statement, "value");
    if (is_typed ||
        (data && data->kind == DESCRIPTION_TEXT && data_table(sketch->setting->data, data->text))) {
        read_cells(layer, map);
    } else {
        const Field *field = field_read(layer);
        if (!field)
            return;
        map->grid = field->grid;
        shade->has_fractions = !field->is_whole;
        for (size_t i = 0; i < map->grid->columns * map->grid->rows; i++)
            scale_include(shade, map->grid->values[i], false);
    }
    /* Values well to both sides of zero get a colour for each sign, and zero the middle. */
    double largest = fmax(-shade->data.low, shade->data.high);
    bool has_both_signs = !shade->is_log && fmin(-shade->data.low, shade->data.high) > largest / 5;
    bool diverges = option_choice(sketch, layer->statement, "colours", "sequential diverging",
                                  has_both_signs) == 1;
    layer->panel->ramp = diverges ? COLOUR_DIVERGING : COLOUR_RAMP;
    if (diverges)
        shade->data = (Range){true, -largest, largest};
    shade->is_tight = true;
    layer->content = map;
}

/* 0 for no value, and otherwise the place along the ramp. */
static uint8_t shade_by_value(const void *shading, double value) {
    const Scale *shade = shading;
    double share = (scale_position(shade, value) - shade->from) / (shade->to - shade->from);
    return isnan(share) ? 0 : (uint8_t)(1.5 + 254 * clamp(share, 0, 1));
}

static void paint_value(const Layer *layer, Rect cell, double value, uint8_t level) {
    Sketch *sketch = layer->sketch;
    const char *format = sketch_format_option(sketch, layer->statement);
    Label label = sketch_label(sketch,
                               sketch_format(sketch, real_scalar(value),
                                             format || value == floor(value) ? format : "%.2g"),
                               TICK_SIZE);
    bool is_deep = layer->panel->ramp == COLOUR_RAMP ? level > 135 : level < 40 || level > 225;
    if (label.width + 2 < cell.right - cell.left && TICK_SIZE < cell.bottom - cell.top)
        sketch_text(sketch, label,
                    (Point){(cell.left + cell.right) / 2, (cell.top + cell.bottom) / 2},
                    (Point){0.5, 0.5}, 0, is_deep ? PAPER : INK);
}

static void paint_cells(const Layer *layer, const Heatmap *map, const Colour *palette) {
    bool shows_values = option_flag(layer->sketch, layer->statement, "values",
                                    map->values.count <= MOST_SHOWN_VALUES);
    for (size_t i = 0; i < map->centres.count; i++) {
        Point a = layer_position(layer, cell_corner(layer, map, i, -0.5));
        Point b = layer_position(layer, cell_corner(layer, map, i, 0.5));
        uint8_t level = shade_by_value(&layer->panel->shade, map->values.items[i]);
        if (!level || !point_is_finite(a) || !point_is_finite(b))
            continue;
        a = rect_nearest(layer->panel->area, a);
        b = rect_nearest(layer->panel->area, b);
        Rect cell = {fmin(a.x, b.x), fmin(a.y, b.y), fmax(a.x, b.x), fmax(a.y, b.y)};
        /* Large cells get a gap; small ones overlap, or seams would show. */
        double size = fmin(cell.right - cell.left, cell.bottom - cell.top);
        if (size > 0)
            sketch_rect(layer->sketch, rect_grown(cell, size > 10 ? -0.5 : 0.15), palette[level]);
        if (shows_values)
            paint_value(layer, cell, map->values.items[i], level);
    }
}

static void paint_heatmap(const Layer *layer) {
    const Heatmap *map = layer->content;
    Colour *palette = NEW_ARRAY(layer->sketch->arena, Colour, 256);
    for (uint32_t level = 1; level < 256; level++)
        palette[level] = colour_of(layer->panel->ramp, level);
    if (map->grid) {
        field_clip(layer, map->grid);
        field_paint_image(layer, map->grid, palette, shade_by_value, &layer->panel->shade);
        sketch_unclip(layer->sketch);
    } else {
        paint_cells(layer, map, palette);
    }
}

const Mark mark_heatmap = {"plot.heatmap", "data optional x y where value values format colours",
                           read_heatmap, .paint = paint_heatmap};

/* plot.points, plot.label and plot.arrow. */
#include "draw/marks.h"
#include "draw/options.h"
#include "draw/series.h"

enum { MOST_ARROWS = 5000 };

static Side read_side(const Layer *layer) {
    return option_choice(layer->sketch, layer->statement, "side", "above right left below on",
                         SIDE_ANY);
}

static void read_points(Layer *layer) {
    const Rows *rows = rows_open(layer->sketch, layer->statement, "data");
    layer->content = series_read(layer, rows, SAMPLE_MARKER, true);
}

static void paint_points(const Layer *layer) {
    const SeriesList *list = layer->content;
    size_t total = 0;
    for (size_t i = 0; i < list->count; i++)
        total += list->items[i].points.count;
    for (size_t i = 0; i < list->count; i++) {
        Series series = list->items[i];
        if (!series.style.marker_size)
            series.style.marker_size = marker_size_for(total);
        series_paint_markers(layer, &series);
        for (size_t j = 0; j < series.texts.count; j++)
            series_add_note(layer, &series, j, layer_position(layer, series.points.items[j]),
                            series.style.marker_size / 2, read_side(layer));
    }
}

const Mark mark_points = {"plot.points", SERIES_OPTIONS "x y text side marker size", read_points,
                          .paint = paint_points};

/* Labels and arrows are remarks in ink, and take no series' look. */
static Series *read_remarks(Layer *layer, const Rows *rows) {
    Sketch *sketch = layer->sketch;
    Series *series = layer->content = NEW(sketch->arena, Series);
    series->style = style_read(sketch, layer->statement, (Style){INK, .width = 0.8});
    Channel x = rows_channel_or_next(rows, "x"), y = rows_channel_or_next(rows, "y");
    if (rows->count && !(x.rows && y.rows))
        sketch_fail(sketch, NULL, "%s needs x and y", layer->mark->name);
    for (size_t row = 0; row < rows->count; row++) {
        vec_push(sketch->arena, &series->rows, row);
        vec_push(sketch->arena, &series->points,
                 (Point){read_onto_scale(layer->x, &x, row, true),
                         read_onto_scale(layer->y, &y, row, true)});
    }
    series_read_texts(rows, series);
    return series;
}

static void add_remark(const Layer *layer, size_t index, Points anchors) {
    const Series *series = layer->content;
    if (index < series->texts.count)
        layer_add_note(layer, (Note){series->texts.items[index], series->style.colour, anchors,
                                     .side = read_side(layer)});
}

static void read_label(Layer *layer) {
    const Series *series = read_remarks(layer, rows_open(layer->sketch, layer->statement, "data"));
    if (series->texts.count < series->points.count)
        sketch_fail(layer->sketch, NULL, "plot.label needs text");
}

static void paint_label(const Layer *layer) {
    const Series *series = layer->content;
    for (size_t i = 0; i < series->points.count; i++) {
        Point point = layer_position(layer, series->points.items[i]);
        Points anchors = {0};
        if (rect_holds(rect_grown(layer->panel->area, 0.1), point))
            vec_push(layer->sketch->arena, &anchors, point);
        add_remark(layer, i, anchors);
    }
}

const Mark mark_label = {"plot.label", ROW_OPTIONS "x y text format side colour opacity",
                         read_label, .paint = paint_label};

static void read_arrow(Layer *layer) {
    Sketch *sketch = layer->sketch;
    const Rows *rows = rows_open(sketch, layer->statement, "data");
    Series *series = read_remarks(layer, rows);
    Channel x = rows_channel_or_next(rows, "x2"), y = rows_channel_or_next(rows, "y2");
    if (rows->count && !(x.rows && y.rows))
        sketch_fail(sketch, NULL, "plot.arrow needs an end: to = {x, y}, or x2 and y2");
    if (rows->count > MOST_ARROWS)
        sketch_fail(sketch, NULL, "plot.arrow draws at most %d arrows", MOST_ARROWS);
    for (size_t row = 0; row < rows->count; row++)
        vec_push(sketch->arena, &series->ends,
                 (Point){read_onto_scale(layer->x, &x, row, true),
                         read_onto_scale(layer->y, &y, row, true)});
}

static void paint_arrow(const Layer *layer) {
    Sketch *sketch = layer->sketch;
    const Series *series = layer->content;
    Stroke stroke = style_stroke(series->style);
    Rect area = layer->panel->area;
    for (size_t i = 0; i < series->points.count; i++) {
        Point ends[] = {layer_position(layer, series->points.items[i]),
                        layer_position(layer, series->ends.items[i])};
        if (!point_is_finite(ends[0]) || !point_is_finite(ends[1]))
            continue;
        if (rect_holds(rect_grown(area, 0.1), ends[1]))
            ends[1] = sketch_arrow_head(sketch, ends[0], ends[1], stroke);
        Path shaft = {0};
        path_add_clipped(sketch->arena, &shaft, ends, 2, area);
        sketch_path(sketch, shaft, (Colour){0}, stroke);
        if (i < series->texts.count)
            add_remark(layer, i, anchors_along(sketch->arena, &shaft, 0.5));
    }
}

const Mark mark_arrow = {"plot.arrow",
                         ROW_OPTIONS "from to x y x2 y2 text format side colour opacity width dash",
                         read_arrow, .paint = paint_arrow};

/* plot.line, plot.curve, plot.area and plot.rule. */
#include "draw/marks.h"
#include "draw/options.h"
#include "draw/series.h"

static bool is_straight(const Layer *layer) {
    return option(layer->statement, "slope") || option(layer->statement, "intercept");
}

/* A straight line's slope is kept as x, and its intercept as y. */
static double height_of_straight(Point line, double x) {
    return line.x * x + line.y;
}

/* A straight line crosses whatever the axes show, so it sets their range only if nothing does. */
static void read_straight(Layer *layer, const Rows *rows) {
    Sketch *sketch = layer->sketch;
    Channel slope = rows_channel(rows, option(layer->statement, "slope"));
    Channel intercept = rows_channel(rows, option(layer->statement, "intercept"));
    SeriesList *list = layer->content = NEW(sketch->arena, SeriesList);
    series_split(layer, rows, SAMPLE_LINE, NULL, list);
    bool is_alone = true;
    for (size_t i = 0; i < layer->panel->layers.count; i++)
        is_alone &= is_straight(&layer->panel->layers.items[i]);
    Scale x = *layer->x;
    scale_choose_range(sketch, &x, 300, true);
    layer->y->is_used = layer->y->has_fractions = true;
    for (size_t index = 0; index < list->count; index++) {
        Series *series = &list->items[index];
        for (size_t i = 0; i < series->rows.count; i++) {
            size_t row = series->rows.items[i];
            Point line = {slope.rows ? channel_number(&slope, row) : 0,
                          intercept.rows ? channel_number(&intercept, row) : 0};
            vec_push(sketch->arena, &series->points, line);
            for (int end = 0; is_alone && end < 2; end++)
                scale_include(layer->y, height_of_straight(line, scale_value_at(&x, end)), false);
        }
        series_read_texts(rows, series);
    }
}

static void read_line(Layer *layer) {
    const Rows *rows = rows_open(layer->sketch, layer->statement, "data");
    if (is_straight(layer))
        read_straight(layer, rows);
    else
        layer->content = series_read(layer, rows, SAMPLE_LINE, option(layer->statement, "marker"));
}

static void label_line(const Layer *layer, const Path *line, Label label, Colour ink) {
    if (label.text)
        layer_add_note(layer, (Note){label, ink, anchors_along(layer->sketch->arena, line, 0.94),
                                     .side = SIDE_ANY});
}

static void trace_straight(const Layer *layer, const Series *series, Path *path) {
    enum { SAMPLES = 200 }; /* it curves on a log axis */
    size_t steps = layer->x->is_log || layer->y->is_log ? SAMPLES : 1;
    for (size_t i = 0; i < series->points.count; i++) {
        Point points[SAMPLES + 1];
        for (size_t step = 0; step <= steps; step++) {
            double x = scale_value_at(layer->x, (double)step / steps);
            points[step] =
                layer_position(layer, (Point){x, height_of_straight(series->points.items[i], x)});
        }
        path_add_clipped(layer->sketch->arena, path, points, steps + 1, layer->panel->area);
        if (i < series->texts.count) {
            Path own = {0};
            path_add_clipped(layer->sketch->arena, &own, points, steps + 1, layer->panel->area);
            label_line(layer, &own, series->texts.items[i], INK);
        }
    }
}

/* With `steps`, each value holds until the next x. */
static void trace_series(const Layer *layer, const Series *series, Path *path) {
    bool steps = option_flag(layer->sketch, layer->statement, "steps", false);
    Arena *scratch = arena_new();
    Points line = {0};
    for (size_t i = 0; i < series->points.count; i++) {
        Point point = layer_position(layer, series->points.items[i]);
        if (steps && line.count)
            vec_push(scratch, &line, (Point){point.x, vec_last(&line).y});
        vec_push(scratch, &line, point);
        series_add_note(layer, series, i, point, 1, SIDE_ANY);
    }
    path_add_clipped(layer->sketch->arena, path, line.items, line.count, layer->panel->area);
    arena_free(scratch);
}

static void paint_line(const Layer *layer) {
    Sketch *sketch = layer->sketch;
    const SeriesList *list = layer->content;
    for (size_t i = 0; i < list->count; i++) {
        Series series = list->items[i];
        Path path = {0};
        (is_straight(layer) ? trace_straight : trace_series)(layer, &series, &path);
        sketch_line(sketch, path, series.style, layer->panel->area);
        const LegendEntry *entry = legend_find(layer->panel->legend, series.label);
        if (entry && layer->panel->legend->position == LEGEND_LINES)
            label_line(layer, &path, entry->label, series.style.colour);
        if (series.points.count == 1 && series.style.marker == MARKER_NONE)
            series.style.marker = MARKER_CIRCLE;
        if (!series.style.marker_size && series.points.count < 50)
            series.style.marker_size = 5;
        if (!is_straight(layer))
            series_paint_markers(layer, &series);
    }
}

const Mark mark_line = {"plot.line",
                        SERIES_OPTIONS "x y slope intercept text width dash marker size steps",
                        read_line, .paint = paint_line};

/* Like series_read. If the script has sampled a function, that runs off the axes near a pole:
 * unless they are logarithmic, they show only the values `within` two limits. */
static SeriesList *read_samples(Layer *layer, const Rows *rows, unsigned samples) {
    Range others = layer->y->data;
    SeriesList *list = series_read(layer, rows, samples, false);
    const Description *within = option_numbers(layer->sketch, layer->statement, "within");
    if (!within || within->count != 2 || layer->y->is_log)
        return list;
    layer->y->data = others;
    for (size_t i = 0; list->count && i < list->items->points.count; i++)
        scale_include(
            layer->y,
            clamp(list->items->points.items[i].y, within->items[0].number, within->items[1].number),
            false);
    return list;
}

static void read_curve(Layer *layer) {
    layer->content =
        read_samples(layer, rows_open(layer->sketch, layer->statement, "data"), SAMPLE_LINE);
}

const Mark mark_curve = {"plot.curve",
                         "from to samples axis label class colour opacity width dash | x y within",
                         read_curve, .paint = paint_line};

static void read_area(Layer *layer) {
    Sketch *sketch = layer->sketch;
    const Rows *rows = rows_open(sketch, layer->statement, "data");
    SeriesList *list = layer->content = read_samples(layer, rows, SAMPLE_SWATCH);
    Channel other = rows_channel(rows, option(layer->statement, "y2"));
    if (!other.rows)
        scale_include(layer->y, 0, false);
    for (size_t i = 0; i < list->count; i++) {
        Series *series = &list->items[i];
        for (size_t j = 0; j < series->rows.count; j++)
            vec_push(sketch->arena, &series->ends,
                     (Point){series->points.items[j].x,
                             other.rows
                                 ? read_onto_scale(layer->y, &other, series->rows.items[j], false)
                                 : 0});
        if (!option(layer->statement, "opacity"))
            series->style.colour.opacity = 0.22F;
        series->style.hatch = 0; /* a band lies behind lines, which hatching would blur */
        legend_add(sketch, layer->panel->legend, series->label, 0, SAMPLE_SWATCH, series->style);
    }
}

/* Adds the band from point `first` up to the next gap, and gives the index of that. */
static size_t trace_band(const Layer *layer, const Series *series, size_t first, Path *path) {
    Arena *arena = layer->sketch->arena;
    Rect near = rect_grown(layer->panel->area, 1e4);
    Points outline = {0}, bases = {0};
    size_t end = first;
    for (; end < series->points.count; end++) {
        Point top = layer_base_position(layer, series->points.items[end]);
        Point base = layer_base_position(layer, series->ends.items[end]);
        if (!point_is_finite(top) || !point_is_finite(base))
            break;
        vec_push(arena, &outline, rect_nearest(near, top));
        vec_push(arena, &bases, rect_nearest(near, base));
    }
    while (bases.count)
        vec_push(arena, &outline, bases.items[--bases.count]);
    if (outline.count)
        path_add_clipped(arena, path, outline.items, outline.count, near);
    return end;
}

static void paint_area(const Layer *layer) {
    Sketch *sketch = layer->sketch;
    const SeriesList *list = layer->content;
    sketch_clip(sketch, layer->panel->area);
    for (size_t i = 0; i < list->count; i++) {
        const Series *series = &list->items[i];
        Path path = {0};
        for (size_t first = 0; first < series->points.count;)
            first = trace_band(layer, series, first, &path) + 1;
        sketch_path(sketch, path, series->style.colour, (Stroke){0});
    }
    sketch_unclip(sketch);
}

const Mark mark_area = {"plot.area", SERIES_OPTIONS "x y y2 | within", read_area,
                        .paint = paint_area};

static void read_rule(Layer *layer) {
    Sketch *sketch = layer->sketch;
    const Description *x = option(layer->statement, "x"), *y = option(layer->statement, "y");
    if (!x == !y)
        sketch_fail(sketch, NULL, "plot.rule needs either x or y");
    const Rows *rows = rows_open(sketch, layer->statement, "data");
    Channel place = rows_channel(rows, x ? x : y);
    Series *series = layer->content = NEW(sketch->arena, Series);
    series->style = style_read(sketch, layer->statement,
                               (Style){MUTED, 0.7, DASH_DASHED, .marker = MARKER_NONE});
    for (size_t row = 0; row < rows->count; row++) {
        double value = read_onto_scale(x ? layer->x : layer->y, &place, row, true);
        vec_push(sketch->arena, &series->rows, row);
        vec_push(sketch->arena, &series->points, (Point){value, value});
    }
    series_read_texts(rows, series);
    legend_add(sketch, layer->panel->legend, option_text(sketch, layer->statement, "label"),
               NO_SERIES, SAMPLE_LINE, series->style);
}

static void paint_rule(const Layer *layer) {
    const Series *series = layer->content;
    Rect area = layer->panel->area;
    Path all = {0};
    for (size_t i = 0; i < series->points.count; i++) {
        Point at = layer_position(layer, series->points.items[i]);
        Point upright[] = {{at.x, area.bottom}, {at.x, area.top}};
        Point level[] = {{area.left, at.y}, {area.right, at.y}};
        const Point *ends = option(layer->statement, "x") ? upright : level;
        path_add_clipped(layer->sketch->arena, &all, ends, 2, area);
        if (i < series->texts.count) {
            Path own = {0};
            path_add_clipped(layer->sketch->arena, &own, ends, 2, area);
            label_line(layer, &own, series->texts.items[i], series->style.colour);
        }
    }
    sketch_line(layer->sketch, all, series->style, area);
}

const Mark mark_rule = {"plot.rule", ROW_OPTIONS "x y text format label colour opacity width dash",
                        read_rule, .paint = paint_rule};

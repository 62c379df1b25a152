/* plot.bars and plot.histogram. A bar reaches from its point to the opposite corner in `ends`. */
#include "draw/marks.h"
#include "draw/options.h"
#include "draw/series.h"

enum { MOST_BARS = 5000, MOST_BINS = 1000 };
/* In points: about the least that the bars span, and a label's distance. */
static const double SHORT_AXIS = 130, LABEL_GAP = 6;

static bool is_horizontal(const Layer *layer) {
    return option_flag(layer->sketch, layer->statement, "horizontal", false);
}

/* On a dark bar a label would be lost, so the axis reaches past the bars. */
static void make_room_for_labels(const Layer *layer, const SeriesList *list) {
    Range bars = layer->y->data;
    for (size_t index = 0; index < list->count; index++) {
        const Series *series = &list->items[index];
        for (size_t i = 0; i < series->points.count && i < series->texts.count; i++) {
            const Label *label = &series->texts.items[i];
            double length = LABEL_GAP + (is_horizontal(layer) ? label->width : label_height(label));
            double room = (bars.high - bars.low) * fmin(length / SHORT_AXIS, 1);
            double height = series->points.items[i].y;
            scale_include(
                layer->y,
                layer->y->is_log ? height * pow(10, room) : height + copysign(room, height), false);
        }
    }
}

static void add_bar(Layer *layer, Series *series, double left, double right, double height) {
    vec_push(layer->sketch->arena, &series->points, (Point){left, height});
    vec_push(layer->sketch->arena, &series->ends, (Point){right, 0});
    scale_include(layer->y, 0, false);
    scale_include(layer->y, height, false);
    if (layer->y->is_log)
        scale_include(layer->y, height / 2, false);
}

/* Horizontal bars are upright ones whose scales have changed places. They read downwards. */
static void lay_down(Layer *layer) {
    Scale *places = layer->y;
    layer->y = layer->x;
    layer->x = places;
    places->is_reversed = option_flag(layer->sketch, places->settings, "reverse", true);
}

/* A bar's position on its layer's scales as a point within the axes. */
static Point on_page(const Layer *layer, Point position) {
    Point point = is_horizontal(layer) ? (Point){position.y, position.x} : position;
    return rect_nearest(layer->panel->area, point);
}

static void paint_bar(const Layer *layer, const Series *series, size_t index, Path *fill,
                      Path *hatch) {
    Point tip = layer_position(layer, series->points.items[index]);
    Point base = layer_base_position(layer, series->ends.items[index]);
    double gap = fabs(base.x - tip.x) > 3 ? copysign(0.35, base.x - tip.x) : 0;
    Point a = on_page(layer, (Point){tip.x + gap, tip.y});
    Point b = on_page(layer, (Point){base.x - gap, base.y});
    if (!point_is_finite(a) || !point_is_finite(b))
        return;
    Rect bar = {fmin(a.x, b.x), fmin(a.y, b.y), fmax(a.x, b.x), fmax(a.y, b.y)};
    if (a.x != b.x && a.y != b.y)
        path_add_rect(layer->sketch->arena, fill, bar);
    if (gap != 0)
        path_add_hatch(layer->sketch->arena, hatch, bar, series->style.hatch);
    Side side = is_horizontal(layer) ? (a.x >= b.x ? SIDE_RIGHT : SIDE_LEFT)
                                     : (a.y <= b.y ? SIDE_ABOVE : SIDE_BELOW);
    series_add_note(layer, series, index, on_page(layer, (Point){(tip.x + base.x) / 2, tip.y}), 0,
                    side);
}

static void paint_bars(const Layer *layer) {
    const SeriesList *list = layer->content;
    for (size_t i = 0; i < list->count; i++) {
        const Series *series = &list->items[i];
        Path fill = {0}, hatch = {0};
        for (size_t j = 0; j < series->points.count; j++)
            paint_bar(layer, series, j, &fill, &hatch);
        sketch_path(layer->sketch, fill, series->style.colour, (Stroke){0});
        sketch_hatch(layer->sketch, hatch, series->style.colour);
    }
}

/* The series stand side by side in four fifths of the room between neighbouring places. */
static void read_bars(Layer *layer) {
    Sketch *sketch = layer->sketch;
    if (is_horizontal(layer))
        lay_down(layer);
    const Rows *rows = rows_open(sketch, layer->statement, "data");
    SeriesList *list = layer->content = series_read(layer, rows, SAMPLE_SWATCH, false);
    if (rows->count > MOST_BARS) {
        sketch_fail(sketch, NULL, "plot.bars draws at most %d bars", MOST_BARS)->hint =
            "plot.histogram and plot.area suit more";
        return;
    }
    Points all = {0};
    for (size_t i = 0; i < list->count; i++)
        for (size_t j = 0; j < list->items[i].points.count; j++)
            vec_push(sketch->arena, &all, list->items[i].points.items[j]);
    double room = least_spacing(sketch->arena, all).x, width = 0.8 * room / list->count;
    for (size_t i = 0; i < list->count; i++) {
        Series *series = &list->items[i];
        Points places = series->points;
        series->points = (Points){0};
        for (size_t j = 0; j < places.count; j++) {
            Point place = places.items[j];
            double left = place.x - 0.4 * room + i * width;
            add_bar(layer, series, left, left + width, place.y);
            scale_include(layer->x, place.x - 0.55 * room, false);
            scale_include(layer->x, place.x + 0.55 * room, false);
        }
    }
    make_room_for_labels(layer, list);
    layer->x->is_tight = true;
}

const Mark mark_bars = {"plot.bars", SERIES_OPTIONS "x y text horizontal", read_bars, paint_bars,
                        false};

typedef struct {
    double start, width;
    size_t count;
} Bins;

/* Unless their number is given, bins have round edges, and whole values sit in their middles. */
static Bins choose_bins(const Layer *layer, const Channel *values, size_t count) {
    Range range = {0};
    bool are_whole = true;
    for (size_t row = 0; row < count; row++) {
        double value = channel_number(values, row);
        range_include(&range, value);
        are_whole &= !isfinite(value) || value == floor(value);
    }
    double span = range.high - range.low;
    size_t wanted = option_between(layer->sketch, layer->statement, "bins", 0, 1, MOST_BINS);
    if (span <= fmax(1e-12 * fabs(range.high), 1e-300))
        return (Bins){range.low - 0.5, 1, 1};
    if (wanted)
        return (Bins){range.low, span / wanted, wanted};
    double width = round_step(span / clamp(3 * cbrt(count), 6, 80));
    if (are_whole && width <= 1)
        return (Bins){range.low - 0.5, 1, (size_t)span + 1};
    double start = floor(range.low / width) * width;
    return (Bins){start, width, (size_t)((range.high - start) / width) + 1};
}

static void read_histogram(Layer *layer) {
    Sketch *sketch = layer->sketch;
    const Rows *rows = rows_open(sketch, layer->statement, "data");
    Channel values = rows_channel_or_next(rows, "x");
    if (rows->count && !values.rows)
        sketch_fail(sketch, NULL, "plot.histogram needs data = \"name\", or a list as x");
    SeriesList *list = layer->content = NEW(sketch->arena, SeriesList);
    series_split(layer, rows, SAMPLE_SWATCH, NULL, list);
    Bins bins = choose_bins(layer, &values, rows->count);
    bool is_density = option_flag(sketch, layer->statement, "density", false);
    if (!layer->x->is_used)
        layer->x->name = values.name;
    layer->x->has_fractions |= bins.width < 1;
    layer->y->has_fractions |= is_density;
    scale_include(layer->x, bins.start, true);
    scale_include(layer->x, bins.start + bins.width * bins.count, true);
    for (size_t i = 0; i < list->count; i++) {
        Series *series = &list->items[i];
        size_t *counts = NEW_ARRAY(sketch->arena, size_t, bins.count), total = 0;
        for (size_t j = 0; j < series->rows.count; j++) {
            double bin = (channel_number(&values, series->rows.items[j]) - bins.start) / bins.width;
            if (isfinite(bin)) {
                counts[(size_t)clamp(bin + 1e-9, 0, bins.count - 1)]++;
                total++;
            }
        }
        for (size_t bin = 0; bin < bins.count; bin++)
            add_bar(layer, series, bins.start + bin * bins.width,
                    bins.start + (bin + 1) * bins.width,
                    is_density ? counts[bin] / (total * bins.width) : counts[bin]);
        if (list->count > 1 && !option(layer->statement, "opacity"))
            series->style.colour.opacity = 0.6F;
        legend_add(sketch, layer->panel->legend, series->label, 0, SAMPLE_SWATCH, series->style);
    }
}

const Mark mark_histogram = {"plot.histogram", SERIES_OPTIONS "x bins density", read_histogram,
                             paint_bars, false};

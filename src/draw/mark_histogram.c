/* plot.histogram. Until they are counted, a series' values are the x of its `ends`. */
#include "draw/bars.h"
#include "draw/marks.h"
#include "draw/options.h"

enum { MOST_BINS = 1000 };

/* In flattened units, so that bins look equally wide on a log axis too. */
typedef struct {
    double start, width;
    size_t count;
} Bins;

/* 0 if the author leaves it open. */
static size_t wanted_bins(const Layer *layer) {
    return option_between(layer->sketch, layer->statement, "bins", 0, 1, MOST_BINS);
}

static void read_histogram(Layer *layer) {
    Sketch *sketch = layer->sketch;
    const Rows *rows = rows_open(sketch, layer->statement, "data");
    Channel values = rows_channel_or_next(rows, "x");
    if (rows->count && !values.rows)
        sketch_fail(sketch, NULL, "plot.histogram needs data = \"name\", or a list as x");
    SeriesList *list = layer->content = NEW(sketch->arena, SeriesList);
    series_split(layer, rows, SAMPLE_SWATCH, NULL, list);
    offer_title(layer, layer->x, values.name);
    layer->x->is_used = true;
    wanted_bins(layer); /* reports a bad number along with the other statements' faults */
    for (size_t i = 0; i < list->count; i++) {
        Series *series = &list->items[i];
        for (size_t j = 0; j < series->rows.count; j++)
            vec_push(sketch->arena, &series->ends,
                     (Point){channel_number(&values, series->rows.items[j]), 0});
    }
}

/* The values of the histograms that share bins. */
typedef struct {
    Range range; /* flattened */
    size_t most; /* in one statement */
    bool has_fractions;
} Spread;

static void spread_include(Spread *spread, const Layer *layer) {
    const SeriesList *list = layer->content;
    size_t count = 0;
    for (size_t i = 0; i < list->count; count += list->items[i++].ends.count) {
        for (size_t j = 0; j < list->items[i].ends.count; j++) {
            double value = list->items[i].ends.items[j].x;
            range_include(&spread->range, scale_flatten(layer->x, value));
            spread->has_fractions |= layer->x->is_log || (isfinite(value) && value != floor(value));
        }
    }
    spread->most = count > spread->most ? count : spread->most;
}

/* Bins have round edges unless their number is given. Whole values sit in their middles if they
 * can. */
static Bins choose_bins(Spread spread, size_t wanted) {
    Range range = spread.range;
    double span = range.high - range.low;
    if (span <= fmax(1e-12 * fabs(range.high), 1e-300))
        return (Bins){range.low - 0.5, 1, 1};
    if (wanted && !spread.has_fractions && fmod(span + 1, wanted) == 0)
        return (Bins){range.low - 0.5, (span + 1) / wanted, wanted};
    if (wanted)
        return (Bins){range.low, span / wanted, wanted};
    double width = round_step(span / clamp(3 * cbrt(spread.most), 6, 80));
    if (!spread.has_fractions && width <= 1)
        return (Bins){range.low - 0.5, 1, (size_t)span + 1};
    double start = floor(range.low / width) * width;
    return (Bins){start, width, (size_t)((range.high - start) / width) + 1};
}

static void count_series(const Layer *layer, Series *series, Bins bins, bool is_density) {
    Arena *arena = layer->sketch->arena;
    size_t *counts = NEW_ARRAY(arena, size_t, bins.count), total = 0;
    for (size_t i = 0; i < series->ends.count; i++) {
        double value = series->ends.items[i].x;
        double bin = (scale_flatten(layer->x, value) - bins.start) / bins.width;
        total += isfinite(value) != 0;
        if (isfinite(bin))
            counts[(size_t)clamp(bin + 1e-9, 0, bins.count - 1)]++;
    }
    for (size_t bin = 0; bin < bins.count; bin++) {
        Range sides = {true, bins.start + bin * bins.width, bins.start + (bin + 1) * bins.width};
        double left = scale_unflatten(layer->x, sides.low);
        double right = scale_unflatten(layer->x, sides.high);
        double height = is_density ? counts[bin] / (total * (right - left)) : counts[bin];
        vec_push(arena, &series->points, (Point){left, height});
        vec_push(arena, &series->sides, sides);
        bars_include_height(layer, height);
        scale_include(layer->x, left, true);
        scale_include(layer->x, right, true);
    }
}

static void count_layer(const Layer *layer, Bins bins, bool is_overlaid) {
    Sketch *sketch = layer->sketch;
    const SeriesList *list = layer->content;
    bool is_density = option_flag(sketch, layer->statement, "density", false);
    layer->x->has_fractions |= bins.width < 1;
    layer->y->has_fractions |= is_density;
    for (size_t i = 0; i < list->count; i++) {
        Series *series = &list->items[i];
        count_series(layer, series, bins, is_density);
        if (is_overlaid && !option(layer->statement, "opacity"))
            series->style.colour.opacity = 0.6F;
        legend_add(sketch, layer->panel->legend, series->label, 0, SAMPLE_SWATCH, series->style);
    }
}

/* Counts can be compared only in the same bins, so histograms that ask for as many share them. */
static void count_histograms(Panel *panel) {
    VEC(const Layer *) layers = {0};
    Spread *spreads = NULL; /* by the number of bins asked for */
    size_t series_count = 0;
    for (size_t i = 0; i < panel->layers.count; i++) {
        const Layer *layer = &panel->layers.items[i];
        if (layer->mark != &mark_histogram)
            continue;
        if (!spreads)
            spreads = NEW_ARRAY(layer->sketch->arena, Spread, MOST_BINS + 1);
        layer->sketch->statement = layer->number;
        spread_include(&spreads[wanted_bins(layer)], layer);
        series_count += ((const SeriesList *)layer->content)->count;
        vec_push(layer->sketch->arena, &layers, layer);
    }
    for (size_t i = 0; i < layers.count; i++) {
        const Layer *layer = layers.items[i];
        layer->sketch->statement = layer->number;
        size_t wanted = wanted_bins(layer);
        count_layer(layer, choose_bins(spreads[wanted], wanted), series_count > 1);
    }
}

const Mark mark_histogram = {"plot.histogram", SERIES_OPTIONS "x bins density", read_histogram,
                             bars_paint, .settle = count_histograms};

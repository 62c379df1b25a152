/* plot.bars: reading them, and sharing out the room among all those of a panel. */
#include "draw/bars.h"
#include "draw/marks.h"
#include "draw/options.h"

#include <stdlib.h>

enum { MOST_BARS = 5000 };
/* In points: about the least that the bars span, and a label's distance. */
static const double SHORT_AXIS = 130, LABEL_GAP = 6;
/* The share of the room between neighbouring places that bars fill. */
static const double FILLED = 0.8;

/* On a dark bar a label would be lost, so the axis reaches past the bars. */
static void make_room_for_labels(const Layer *layer, const SeriesList *list) {
    Range bars = layer->y->data;
    for (size_t index = 0; index < list->count; index++) {
        const Series *series = &list->items[index];
        for (size_t i = 0; i < series->points.count && i < series->texts.count; i++) {
            const Label *label = &series->texts.items[i];
            double length =
                LABEL_GAP + (layer_lies_down(layer) ? label->width : label_height(label));
            double room = (bars.high - bars.low) * fmin(length / SHORT_AXIS, 1);
            double height = series->points.items[i].y;
            scale_include(layer->y, scale_shifted(layer->y, height, copysign(room, height)), false);
        }
    }
}

static void read_bars(Layer *layer) {
    Sketch *sketch = layer->sketch;
    if (option_flag(sketch, layer->statement, "horizontal", false)) {
        layer_lay_down(layer);
        layer->x->is_reversed = option_flag(sketch, layer->x->settings, "reverse", true);
    }
    const Rows *rows = rows_open(sketch, layer->statement, "data");
    SeriesList *list = layer->content = series_read(layer, rows, SAMPLE_SWATCH, false);
    if (rows->count > MOST_BARS) {
        sketch_fail(sketch, NULL, "plot.bars draws at most %d bars", MOST_BARS)->hint =
            "plot.histogram and plot.area suit more";
        return;
    }
    for (size_t i = 0; i < list->count; i++) {
        Series *series = &list->items[i];
        for (size_t j = 0; j < series->points.count; j++) {
            bars_include_height(layer, series->points.items[j].y);
            vec_push(sketch->arena, &series->sides, (Range){false, NAN, NAN});
        }
    }
    make_room_for_labels(layer, list);
    layer->x->is_tight = true;
}

typedef struct {
    double place, height; /* the place is flattened */
    Range *sides;
    const Range *covered; /* the sides of the bar that it highlights, or NULL */
    size_t order;
    bool hangs; /* no bar of its statement rises above zero */
} Bar;

typedef VEC(Bar) Bars;

/* Bars that only repeat some of the `first` earlier ones highlight those. */
static void find_covered(const Bars *bars, size_t first) {
    bool all_repeat = bars->count - first < first;
    for (size_t i = first; all_repeat && i < bars->count; i++) {
        Bar *bar = &bars->items[i];
        for (const Bar *other = bars->items; !bar->covered && other < bars->items + first; other++)
            if (other->place == bar->place && other->height == bar->height)
                bar->covered = other->sides;
        all_repeat = bar->covered;
    }
    for (size_t i = first; !all_repeat && i < bars->count; i++)
        bars->items[i].covered = NULL;
}

/* Gives whether they lie on both sides of zero. */
static bool add_bars(const Layer *layer, Bars *bars) {
    size_t first = bars->count;
    Range heights = {true, 0, 0};
    for (size_t i = 0; i < layer->series->count; i++) {
        const Series *series = &layer->series->items[i];
        for (size_t j = 0; j < series->points.count; j++) {
            Bar bar = {scale_flatten(layer->x, series->points.items[j].x),
                       series->points.items[j].y, &series->sides.items[j], .order = bars->count};
            range_include(&heights, bar.height);
            if (isfinite(bar.place))
                vec_push(layer->sketch->arena, bars, bar);
        }
    }
    for (size_t i = first; i < bars->count; i++)
        bars->items[i].hangs = heights.low < 0;
    find_covered(bars, first);
    return heights.low < 0 && heights.high > 0;
}

static int by_place(const void *a, const void *b) {
    const Bar *left = a, *right = b;
    if (left->hangs != right->hangs)
        return left->hangs - right->hangs;
    if (left->place != right->place)
        return left->place < right->place ? -1 : 1;
    return (left->order > right->order) - (left->order < right->order);
}

/* How many of the sorted bars stand where the one at `first` does. */
static size_t cluster_size(const Bars *bars, size_t first, double room) {
    const Bar *start = &bars->items[first];
    size_t size = 1;
    while (first + size < bars->count && start[size].hangs == start->hangs &&
           start[size].place - start->place < room / 2)
        size++;
    return size;
}

/* All are equally wide, and those of one place stand side by side around it. */
static void stand_side_by_side(Bars *bars, double room) {
    if (!bars->count)
        return;
    qsort(bars->items, bars->count, sizeof(Bar), by_place);
    size_t largest = 1;
    for (size_t first = 0, size; first < bars->count; first += size) {
        size = cluster_size(bars, first, room);
        largest = size > largest ? size : largest;
    }
    double width = FILLED * room / largest;
    for (size_t first = 0, size; first < bars->count; first += size) {
        size = cluster_size(bars, first, room);
        for (size_t i = 0; i < size; i++) {
            double left = bars->items[first].place + (i - size / 2.0) * width;
            *bars->items[first + i].sides = (Range){true, left, left + width};
        }
    }
}

/* A statement whose bars all hang down may share places with one whose bars all rise. */
static void arrange_along(const Panel *panel, Scale *scale) {
    Bars all = {0}, standing = {0};
    bool has_mixed_signs = false;
    for (size_t i = 0; i < panel->layers.count; i++)
        if (panel->layers.items[i].mark == &mark_bars && panel->layers.items[i].x == scale)
            has_mixed_signs |= add_bars(&panel->layers.items[i], &all);
    if (!all.count)
        return;
    Arena *arena = panel->layers.items->sketch->arena;
    Points places = {0};
    for (Bar *bar = all.items; bar < all.items + all.count; bar++) {
        bar->hangs &= !has_mixed_signs;
        vec_push(arena, &places, (Point){bar->place, 0});
        if (!bar->covered)
            vec_push(arena, &standing, *bar);
    }
    double room = least_spacing(arena, places).x;
    stand_side_by_side(&standing, room);
    for (const Bar *bar = all.items; bar < all.items + all.count; bar++) {
        if (bar->covered)
            *bar->sides = *bar->covered;
        scale_include(scale, scale_unflatten(scale, bar->place - 0.55 * room), false);
        scale_include(scale, scale_unflatten(scale, bar->place + 0.55 * room), false);
    }
}

static void arrange_bars(Panel *panel) {
    arrange_along(panel, &panel->x);
    arrange_along(panel, &panel->y);
    arrange_along(panel, &panel->right);
}

const Mark mark_bars = {"plot.bars", SERIES_OPTIONS "x y text horizontal", read_bars, bars_paint,
                        .settle = arrange_bars};

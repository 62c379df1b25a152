#include "draw/bars.h"

/* In points: between wide neighbours, and the least width that shows. */
static const double GAP = 0.7, THINNEST = 0.8;

void bars_include_height(const Layer *layer, double height) {
    layer->y->bears_bars = true;
    scale_include(layer->y, 0, false);
    scale_include(layer->y, height, false);
    if (layer->y->is_log)
        scale_include(layer->y, height / 2, false);
}

/* A bar's position on its layer's scales as a point within the axes. */
static Point on_page(const Layer *layer, Point position) {
    return rect_nearest(layer->panel->area, layer_turned(layer, position));
}

static void paint_bar(const Layer *layer, const Series *series, size_t index, Path *fill,
                      Path *hatch) {
    Range sides = series->sides.items[index];
    Point tip = layer_position(
        layer, (Point){scale_unflatten(layer->x, sides.low), series->points.items[index].y});
    Point base = layer_base_position(layer, (Point){scale_unflatten(layer->x, sides.high), 0});
    double width = fabs(base.x - tip.x),
           inset = width > 3 ? GAP / 2 : fmin(width - THINNEST, 0) / 2;
    double gap = base.x < tip.x ? -inset : inset;
    Point a = on_page(layer, (Point){tip.x + gap, tip.y});
    Point b = on_page(layer, (Point){base.x - gap, base.y});
    if (!point_is_finite(a) || !point_is_finite(b))
        return;
    Rect bar = {fmin(a.x, b.x), fmin(a.y, b.y), fmax(a.x, b.x), fmax(a.y, b.y)};
    if (a.x != b.x && a.y != b.y)
        path_add_rect(layer->sketch->arena, fill, bar);
    if (inset > 0)
        path_add_hatch(layer->sketch->arena, hatch, bar, series->style.hatch);
    Side side = layer_lies_down(layer) ? (a.x >= b.x ? SIDE_RIGHT : SIDE_LEFT)
                                       : (a.y <= b.y ? SIDE_ABOVE : SIDE_BELOW);
    series_add_note(layer, series, index, on_page(layer, (Point){(tip.x + base.x) / 2, tip.y}), 0,
                    side);
}

void bars_paint(const Layer *layer) {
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

/* plot.errors. An error bar reaches from its point to the one in `ends`. */
#include "draw/marks.h"
#include "draw/options.h"
#include "draw/series.h"

enum { MOST_ERROR_BARS = 5000 };
static const double CAP = 2.5;

static bool holds_numbers(const Channel *channel) {
    return channel->rows && channel_at(channel, 0).kind != SCALAR_TEXT;
}

static void read_errors(Layer *layer) {
    Sketch *sketch = layer->sketch;
    const Rows *rows = rows_open(sketch, layer->statement, "data");
    Channel x = rows_channel_or_next(rows, "x"), y = rows_channel_or_next(rows, "y");
    Channel y2 = rows_channel(rows, option(layer->statement, "y2"));
    Channel error = y2.rows ? (Channel){0} : rows_channel_or_next(rows, "error");
    if (rows->count && !(x.rows && holds_numbers(&y) && holds_numbers(y2.rows ? &y2 : &error)))
        sketch_fail(sketch, NULL, "plot.errors needs x, and numbers for y and for error or y2");
    if (rows->count > MOST_ERROR_BARS)
        sketch_fail(sketch, NULL, "plot.errors draws at most %d bars", MOST_ERROR_BARS)->hint =
            "a band from plot.area suits more";
    if (sketch->failed)
        return;
    Series *series = layer->content = NEW(sketch->arena, Series);
    series->style = style_read(sketch, layer->statement, (Style){INK, .width = 0.7});
    for (size_t row = 0; row < rows->count; row++) {
        double place = read_onto_scale(layer->x, &x, row, true), value = channel_number(&y, row);
        double low = y2.rows ? value : value - channel_number(&error, row);
        double high = y2.rows ? channel_number(&y2, row) : value + channel_number(&error, row);
        scale_include(layer->y, low, true);
        scale_include(layer->y, high, true);
        layer->y->has_fractions |= low != floor(low) || high != floor(high);
        vec_push(sketch->arena, &series->points, (Point){place, low < high ? high : low});
        vec_push(sketch->arena, &series->ends, (Point){place, low < high ? low : high});
    }
}

static void paint_errors(const Layer *layer) {
    const Series *series = layer->content;
    Path path = {0};
    for (size_t i = 0; i < series->points.count; i++) {
        Point top = layer_position(layer, series->points.items[i]);
        Point foot = layer_base_position(layer, series->ends.items[i]);
        Point strokes[][2] = {{top, foot},
                              {{top.x - CAP, top.y}, {top.x + CAP, top.y}},
                              {{foot.x - CAP, foot.y}, {foot.x + CAP, foot.y}}};
        for (size_t j = 0; point_is_finite(top) && point_is_finite(foot) && j < 3; j++)
            path_add_clipped(layer->sketch->arena, &path, strokes[j], 2, layer->panel->area);
    }
    sketch_path(layer->sketch, path, (Colour){0}, style_stroke(series->style));
}

const Mark mark_errors = {"plot.errors", ROW_OPTIONS "x y y2 error colour opacity width",
                          read_errors, paint_errors, false};

/* plot.errors: error bars, each on the bar or in the colour of the series that it belongs to. */
#include "draw/marks.h"
#include "draw/options.h"
#include "draw/series.h"

enum { MOST_ERROR_BARS = 5000 };
static const double CAP = 2.5;

typedef struct {
    double place, value, low, high;
    Scalar group; /* NaN if the statement has none */
    Colour colour;
} ErrorBar;

typedef struct {
    VEC(ErrorBar) bars;
    Style style;
    bool is_grouped;
} Errors;

static bool holds_numbers(const Channel *channel) {
    return channel->rows && channel_at(channel, 0).kind != SCALAR_TEXT;
}

static bool has_horizontal_bars(const Panel *panel) {
    for (size_t i = 0; i < panel->layers.count; i++) {
        const Layer *layer = &panel->layers.items[i];
        const Description *horizontal = option(layer->statement, "horizontal");
        if (layer->mark == &mark_bars && horizontal && horizontal->kind == DESCRIPTION_FLAG &&
            horizontal->number)
            return true;
    }
    return false;
}

static void read_errors(Layer *layer) {
    Sketch *sketch = layer->sketch;
    if (option_flag(sketch, layer->statement, "horizontal", has_horizontal_bars(layer->panel)))
        layer_lay_down(layer);
    const Rows *rows = rows_open(sketch, layer->statement, "data");
    Channel x = rows_channel_or_next(rows, "x"), y = rows_channel_or_next(rows, "y");
    Channel y2 = rows_channel(rows, option(layer->statement, "y2")), by = series_grouping(rows);
    Channel error = y2.rows ? (Channel){0} : rows_channel_or_next(rows, "error");
    if (rows->count && !(x.rows && holds_numbers(&y) && holds_numbers(y2.rows ? &y2 : &error)))
        sketch_fail(sketch, NULL, "plot.errors needs x, and numbers for y and for error or y2");
    if (rows->count > MOST_ERROR_BARS)
        sketch_fail(sketch, NULL, "plot.errors draws at most %d bars", MOST_ERROR_BARS)->hint =
            "a band from plot.area suits more";
    if (sketch->failed)
        return;
    Errors *errors = layer->content = NEW(sketch->arena, Errors);
    errors->style = style_read(sketch, layer->statement, (Style){INK, .width = 0.7});
    errors->is_grouped = by.rows;
    for (size_t row = 0; row < rows->count; row++) {
        double place = read_onto_scale(layer->x, &x, row, true), value = channel_number(&y, row);
        double low = y2.rows ? value : value - channel_number(&error, row);
        double high = y2.rows ? channel_number(&y2, row) : value + channel_number(&error, row);
        scale_include(layer->y, low, true);
        scale_include(layer->y, high, true);
        layer->y->has_fractions |= low != floor(low) || high != floor(high);
        vec_push(sketch->arena, &errors->bars,
                 (ErrorBar){place, value, low < high ? low : high, low < high ? high : low,
                            channel_at(&by, row), errors->style.colour});
    }
}

/* The error's group counts most, then a bar as high as its value, then one that ends within it. */
static int likeness(const Layer *layer, const ErrorBar *error, const Series *series,
                    double height) {
    const Errors *errors = layer->content;
    return 4 * (errors->is_grouped && scalars_equal(series->group, error->group)) +
           2 * (height == error->value) + (height >= error->low && height <= error->high);
}

/* The middle of the likeliest bar at the error's place, or else that place. Of equals, it takes
 * the one drawn last before it. */
static double place_on_bar(const Layer *layer, const ErrorBar *error) {
    double place = error->place;
    int best = -1;
    for (const Layer *other = layer->panel->layers.items; other <= &vec_last(&layer->panel->layers);
         other++) {
        for (size_t i = 0;
             other->mark == &mark_bars && other->x == layer->x && i < other->series->count; i++) {
            const Series *series = &other->series->items[i];
            for (size_t j = 0; j < series->points.count; j++) {
                if (series->points.items[j].x != error->place)
                    continue;
                int score = likeness(layer, error, series, series->points.items[j].y);
                if (score > best || (score == best && other < layer)) {
                    Range sides = series->sides.items[j];
                    place = scale_unflatten(layer->x, (sides.low + sides.high) / 2);
                    best = score;
                }
            }
        }
    }
    return place;
}

/* That of its group's points or line. On a bar, that colour would not show. */
static Colour group_colour(const Panel *panel, const ErrorBar *error) {
    for (size_t i = 0; i < panel->layers.count; i++) {
        const Layer *layer = &panel->layers.items[i];
        bool lends = layer->series && (layer->mark == &mark_points || layer->mark == &mark_line);
        for (size_t j = 0; lends && j < layer->series->count; j++)
            if (scalars_equal(layer->series->items[j].group, error->group))
                return colour_faded(layer->series->items[j].style.colour, error->colour.opacity);
    }
    return error->colour;
}

/* On a log axis, one that reaches zero runs off the axes, and has no cap there. */
static void paint_error(const Layer *layer, const ErrorBar *error, Stroke stroke) {
    double place = place_on_bar(layer, error);
    Point top = layer_position(layer, (Point){place, error->high});
    Point foot = layer_base_position(layer, (Point){place, error->low});
    Point strokes[][2] = {{top, foot},
                          {{top.x - CAP, top.y}, {top.x + CAP, top.y}},
                          {{foot.x - CAP, foot.y}, {foot.x + CAP, foot.y}}};
    size_t count = layer->y->is_log && error->low <= 0 ? 2 : 3;
    Path path = {0};
    for (size_t i = 0; point_is_finite(top) && point_is_finite(foot) && i < count; i++) {
        Point ends[] = {layer_turned(layer, strokes[i][0]), layer_turned(layer, strokes[i][1])};
        path_add_clipped(layer->sketch->arena, &path, ends, 2, layer->panel->area);
    }
    sketch_path(layer->sketch, path, (Colour){0}, stroke);
}

static void paint_errors(const Layer *layer) {
    const Errors *errors = layer->content;
    Stroke stroke = style_stroke(errors->style);
    for (size_t i = 0; i < errors->bars.count; i++) {
        if (errors->is_grouped && !option(layer->statement, "colour"))
            stroke.colour = group_colour(layer->panel, &errors->bars.items[i]);
        paint_error(layer, &errors->bars.items[i], stroke);
    }
}

const Mark mark_errors = {"plot.errors",
                          ROW_OPTIONS "x y y2 error group class horizontal colour opacity width",
                          read_errors, .paint = paint_errors};

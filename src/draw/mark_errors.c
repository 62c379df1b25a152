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
    const Range *sides; /* of the bar that it stands on, or NULL */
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
                            channel_at(&by, row), .colour = errors->style.colour});
    }
}

/* A bar that an error may stand on. */
typedef struct {
    const Layer *layer;
    const Series *series;
    Point tip;
    const Range *sides;
    int misfit; /* of its series, to the errors that are being placed */
    bool is_taken;
} Seat;

typedef VEC(Seat) Seats;

static Seats seats_of(const Panel *panel) {
    Seats seats = {0};
    for (size_t i = 0; i < panel->layers.count; i++) {
        const Layer *layer = &panel->layers.items[i];
        for (size_t j = 0; layer->mark == &mark_bars && j < layer->series->count; j++) {
            const Series *series = &layer->series->items[j];
            for (size_t k = 0; k < series->points.count; k++)
                vec_push(layer->sketch->arena, &seats,
                         (Seat){layer, series, series->points.items[k],
                                .sides = &series->sides.items[k]});
        }
    }
    return seats;
}

/* Best is a bar as high as the error's value, and next one that ends within it. */
static int height_misfit(const ErrorBar *error, double height) {
    return height == error->value ? 0 : height >= error->low && height <= error->high ? 1 : 2;
}

/* How badly a series suits a statement's errors, at all the places that they share. */
static int series_misfit(const Series *series, const Errors *errors) {
    int sum = 0;
    for (size_t i = 0; i < series->points.count; i++) {
        Point tip = series->points.items[i];
        double least = NAN;
        for (size_t j = 0; j < errors->bars.count; j++)
            if (errors->bars.items[j].place == tip.x)
                least = fmin(least, height_misfit(&errors->bars.items[j], tip.y));
        sum += isnan(least) ? 0 : (int)least;
    }
    return sum;
}

static bool suits_less(const Layer *layer, const ErrorBar *error, const Seat *a, const Seat *b) {
    const Errors *errors = layer->content;
    const int faults[][2] = {/* the gravest first */
                             {errors->is_grouped && !scalars_equal(a->series->group, error->group),
                              errors->is_grouped && !scalars_equal(b->series->group, error->group)},
                             {height_misfit(error, a->tip.y), height_misfit(error, b->tip.y)},
                             {a->misfit, b->misfit},
                             {a->layer > layer, b->layer > layer},
                             {a->is_taken, b->is_taken}};
    for (size_t i = 0; i < COUNT_OF(faults); i++)
        if (faults[i][0] != faults[i][1])
            return faults[i][0] > faults[i][1];
    return false;
}

static void take_seat(const Layer *layer, ErrorBar *error, const Seats *seats) {
    Seat *best = NULL;
    for (size_t i = 0; i < seats->count; i++) {
        Seat *seat = &seats->items[i];
        if (seat->tip.x == error->place && seat->layer->x == layer->x &&
            !(best && suits_less(layer, error, seat, best)))
            best = seat;
    }
    if (best) {
        best->is_taken = true;
        error->sides = best->sides;
    }
}

/* The last error chooses first, and of equal bars takes the last, so both keep their order. */
static void settle_errors(Panel *panel) {
    Seats seats = seats_of(panel);
    for (size_t i = panel->layers.count; i-- > 0;) {
        const Layer *layer = &panel->layers.items[i];
        if (layer->mark != &mark_errors)
            continue;
        const Errors *errors = layer->content;
        for (size_t j = 0; j < seats.count; j++) {
            Seat *seat = &seats.items[j];
            seat->misfit = j && seat[-1].series == seat->series
                               ? seat[-1].misfit
                               : series_misfit(seat->series, errors);
        }
        for (size_t j = errors->bars.count; j-- > 0;)
            take_seat(layer, &errors->bars.items[j], &seats);
    }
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
    const Range *sides = error->sides;
    double place = sides ? scale_unflatten(layer->x, (sides->low + sides->high) / 2) : error->place;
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
                          read_errors, .settle = settle_errors, .paint = paint_errors};

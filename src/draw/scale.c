#include "draw/scale.h"

#include "draw/options.h"

#include <string.h>

enum { MOST_CATEGORIES = 200, MOST_TICKS = 200 };

/* Beyond this, the difference of two values could overflow. */
static const double LARGEST = 1e300;
/* Absorbs the rounding of a value that is meant to lie on a tick. */
static const double SLACK = 1e-9;

void range_include(Range *range, double value) {
    if (!(fabs(value) <= LARGEST))
        return;
    if (!range->holds_any)
        *range = (Range){true, value, value};
    else if (value < range->low)
        range->low = value;
    else if (value > range->high)
        range->high = value;
}

double scale_flatten(const Scale *scale, double value) {
    if (!(fabs(value) <= LARGEST) || (scale->is_log && value <= 0))
        return NAN;
    return scale->is_log ? log10(value) : value;
}

double scale_unflatten(const Scale *scale, double place) {
    return scale->is_log ? pow(10, clamp(place, -300, 300)) : place;
}

double scale_shifted(const Scale *scale, double value, double by) {
    return scale_unflatten(scale, scale_flatten(scale, value) + by);
}

void scale_read(Sketch *sketch, Scale *scale, const Description *settings) {
    if (!settings)
        return;
    scale->settings = settings;
    scale->statement = sketch->statement;
    options_check(sketch, settings, "label scale min max ticks format percent reverse");
    if (settings->kind != DESCRIPTION_TEXT &&
        (settings->kind != DESCRIPTION_TABLE || settings->count))
        sketch_fail(sketch, settings->key, "'%s' must be a title or a table of settings",
                    settings->key)
            ->hint = "for example, { label = \"time\", min = 0, max = 10 }";
    scale->is_log = option_choice(sketch, settings, "scale", "linear log", 0) == 1;
    scale->is_reversed = option_flag(sketch, settings, "reverse", false);
    double min = option_number(sketch, settings, "min", NAN);
    double max = option_number(sketch, settings, "max", NAN);
    if (min >= max)
        sketch_fail(sketch, "min", "'min' must be below 'max'")->hint =
            "reverse = true turns an axis round";
    if (scale->is_log && (min <= 0 || max <= 0))
        sketch_fail(sketch, min <= 0 ? "min" : "max", "a log axis shows only positive values");
}

double scale_value(Scale *scale, const Channel *channel, size_t row) {
    Scalar value = channel_at(channel, row);
    if (value.kind != SCALAR_TEXT)
        return scalar_number(value);
    Sketch *sketch = channel->rows->sketch;
    if (sketch->failed)
        return NAN;
    const char *text = channel_text(channel, value, NULL);
    for (size_t i = 0; i < scale->categories.count; i++)
        if (strcmp(scale->categories.items[i], text) == 0)
            return i;
    if (scale->is_log)
        return channel_number(channel, row);
    if (scale->categories.count == MOST_CATEGORIES)
        sketch_fail(sketch, channel->name, "an axis can name at most %d things", MOST_CATEGORIES);
    vec_push(sketch->arena, &scale->categories, text);
    return scale->categories.count - 1;
}

void scale_include(Scale *scale, double value, bool padded) {
    scale->is_used = true;
    range_include(padded ? &scale->padded : &scale->data, scale_flatten(scale, value));
}

double round_step(double least) {
    double power = pow(10, floor(log10(least))), share = least / power - SLACK;
    return power * (share <= 1 ? 1 : share <= 2 ? 2 : share <= 5 ? 5 : 10);
}

/* A step that suits an axis of this length. On a log scale it counts decades. */
static double step_for(const Scale *scale, double span, double length, bool horizontal) {
    double step = round_step(span / fmax(2.5, length / (horizontal ? 36 : 21)));
    if (span < 2.2 * step) /* fewer than three ticks might be left */
        step = round_step(step / 2.6);
    bool is_whole = scale->is_log || (!scale->has_fractions && span >= 2 &&
                                      (scale->data.holds_any || scale->padded.holds_any));
    return is_whole ? fmax(step, 1) : step;
}

static Range needed_range(const Scale *scale) {
    Range range = scale->data;
    if (scale->padded.holds_any) {
        range_include(&range, scale->padded.low);
        range_include(&range, scale->padded.high);
        double room = scale->is_tight ? 0 : 0.06 * (range.high - range.low);
        double least = scale->bears_bars && !scale->is_log && range.low == 0 ? 0 : -INFINITY;
        range_include(&range, fmax(scale->padded.low - room, least));
        range_include(&range, scale->padded.high + room);
    }
    if (scale->categories.count) {
        range_include(&range, -0.5);
        range_include(&range, scale->categories.count - 0.5);
    }
    return range.holds_any ? range : (Range){true, 0, 1};
}

void scale_choose_range(Sketch *sketch, Scale *scale, double length, bool horizontal) {
    double min = scale_flatten(scale, option_number(sketch, scale->settings, "min", NAN));
    double max = scale_flatten(scale, option_number(sketch, scale->settings, "max", NAN));
    Range range = needed_range(scale);
    double low = isnan(min) ? fmin(range.low, max) : min;
    double high = isnan(max) ? fmax(range.high, min) : max;
    if (high - low <= fmax(1e-12 * fabs(high), 1 / LARGEST)) {
        double room = fabs(high) < 1 / LARGEST || scale->is_log ? 1 : fabs(high) / 10;
        low -= isnan(min) || !isnan(max) ? room : 0;
        high += isnan(max) ? room : 0;
    }
    /* An end moves out to a tick if that costs little room. */
    double step = step_for(scale, high - low, length, horizontal);
    double reach = scale->is_tight || scale->categories.count ? 0 : horizontal ? 0.04 : 0.12;
    double below = floor(low / step + SLACK) * step, above = ceil(high / step - SLACK) * step;
    scale->low = isnan(min) && low - below < reach * (high - low) ? fmin(below, low) : low;
    scale->high = isnan(max) && above - high < reach * (high - low) ? fmax(above, high) : high;
}

const char *step_text(Sketch *sketch, double value, double step, double largest) {
    int last_digit = (int)floor(log10(step) + SLACK);
    if (largest < 1e7 && largest >= 1e-4)
        return sketch_format(sketch, real_scalar(value),
                             arena_printf(sketch->arena, "%%%s.%df", largest >= 1e5 ? "'" : "",
                                          last_digit < 0 ? -last_digit : 0));
    if (fabs(value) < step / 2)
        return "0";
    int digits = (int)floor(log10(fabs(value)) + SLACK) - last_digit;
    while (digits > 0 && fmod(round(value / pow(10, last_digit++)), 10) == 0)
        digits--;
    return sketch_format(sketch, real_scalar(value),
                         arena_printf(sketch->arena, "%%.%de", digits > 0 ? digits : 0));
}

/* "0.001" and "1000" while all ticks are that short, and otherwise "10⁻⁹". */
static const char *power_text(Sketch *sketch, const Scale *scale, double value) {
    if (scale->low > -4.99 && scale->high < 5.99)
        return sketch_format(sketch, real_scalar(value), "%g");
    const char *text = sketch_format(sketch, real_scalar(value), "%.0e");
    const char *power = text[0] == '1' ? strstr(text, "10") : NULL;
    return value == 1 ? "1" : power ? power : text;
}

/* `step` is 0 for a tick that is not one of an even row. */
static void add_tick(Sketch *sketch, Scale *scale, double value, double step, bool is_minor) {
    double place = scale_flatten(scale, value), slack = SLACK * (scale->high - scale->low);
    if (!(place >= scale->low - slack && place <= scale->high + slack))
        return;
    const char *format = sketch_format_option(sketch, scale->settings), *text = NULL;
    bool is_percent = option_flag(sketch, scale->settings, "percent", false);
    double factor = is_percent ? 100 : 1;
    double largest = fmax(fabs(scale_value_at(scale, 0)), fabs(scale_value_at(scale, 1)));
    if (format || (!step && (is_percent || option(scale->settings, "ticks"))))
        text = sketch_format(sketch, real_scalar(value * factor), format);
    else if (step)
        text = step_text(sketch, value * factor, step * factor, largest * factor);
    else
        text = power_text(sketch, scale, value);
    if (is_percent)
        text = arena_printf(sketch->arena, "%s%%", text);
    vec_push(sketch->arena, &scale->ticks,
             (Tick){value, sketch_label(sketch, is_minor ? NULL : text, TICK_SIZE)});
}

/* A number, or { number, "label" }. */
static void add_listed_tick(Sketch *sketch, Scale *scale, const Description *item) {
    bool is_named = item->kind == DESCRIPTION_TABLE && item->count == 2;
    const Description *value = is_named ? item->items : item;
    size_t before = scale->ticks.count;
    if (value->kind == DESCRIPTION_NUMBER)
        add_tick(sketch, scale, value->number, 0, is_named);
    else
        sketch_fail(sketch, "ticks", "a tick must be a number, or a pair such as { 1, \"one\" }");
    if (is_named && scale->ticks.count > before)
        vec_last(&scale->ticks).label = sketch_label(sketch, item_text(sketch, item, 1), TICK_SIZE);
}

static void add_even_ticks(Sketch *sketch, Scale *scale, double step) {
    double first = floor(scale_value_at(scale, 0) / step);
    for (int i = 0; i < MOST_TICKS && (first + i - 1) * step <= scale_value_at(scale, 1); i++)
        add_tick(sketch, scale, (first + i) * step, step, false);
}

static void add_log_ticks(Sketch *sketch, Scale *scale, double length, int decades) {
    double per_decade = length / (scale->high - scale->low);
    bool names_more = scale->high - scale->low < 2.5 && per_decade > 70;
    for (int power = (int)floor(scale->low); power <= scale->high + SLACK; power++) {
        if (power % decades == 0)
            add_tick(sketch, scale, pow(10, power), 0, false);
        for (int digit = 2; decades == 1 && per_decade > 28 && digit < 10; digit++)
            add_tick(sketch, scale, digit * pow(10, power), 0,
                     !names_more || (digit != 2 && digit != 5));
    }
}

double scale_widest_tick(const Scale *scale) {
    double widest = 0;
    for (size_t i = 0; i < scale->ticks.count; i++)
        widest = fmax(widest, scale->ticks.items[i].label.width);
    return widest;
}

static void add_category_ticks(Sketch *sketch, Scale *scale, double length, bool horizontal) {
    double room = length / (scale->high - scale->low);
    size_t every = (size_t)clamp(ceil(1.3 * TICK_SIZE / room), 1, MOST_CATEGORIES);
    for (size_t i = 0; i < scale->categories.count; i += every)
        if (i >= scale->low && i <= scale->high)
            vec_push(sketch->arena, &scale->ticks,
                     (Tick){i, sketch_label(sketch, scale->categories.items[i], TICK_SIZE)});
    scale->slants_labels = horizontal && scale_widest_tick(scale) + 3 > room * every;
}

/* Widens the step until the labels have room. */
static void add_chosen_ticks(Sketch *sketch, Scale *scale, double length, bool horizontal) {
    bool by_decades = scale->is_log && scale->high - scale->low >= 0.9;
    double span =
        by_decades ? scale->high - scale->low : scale_value_at(scale, 1) - scale_value_at(scale, 0);
    double step = scale->is_log && !by_decades ? round_step(span / 5)
                                               : step_for(scale, span, length, horizontal);
    for (;; step = span < 5 * step ? 2 * step : round_step(step * 1.5)) {
        scale->ticks.count = 0;
        if (by_decades)
            add_log_ticks(sketch, scale, length, (int)step);
        else
            add_even_ticks(sketch, scale, step);
        if (!horizontal || scale->ticks.count <= 2 || step > span ||
            scale_widest_tick(scale) + 8 < length * step / span)
            return;
    }
}

void scale_choose_ticks(Sketch *sketch, Scale *scale, double length, bool horizontal) {
    const Description *settings = scale->settings;
    sketch->statement = scale->statement;
    scale_choose_range(sketch, scale, length, horizontal);
    const char *title = settings && settings->kind == DESCRIPTION_TEXT
                            ? settings->text
                            : option_text(sketch, settings, "label");
    scale->title =
        sketch_label(sketch, title ? title : label_literal(sketch->arena, scale->name), LABEL_SIZE);
    scale->title = sketch_fit_label(sketch, scale->title, length + 8);
    scale->ticks.count = 0;
    const Description *ticks = option_table(sketch, settings, "ticks");
    for (size_t i = 0; ticks && i < ticks->count && i < MOST_TICKS; i++)
        add_listed_tick(sketch, scale, &ticks->items[i]);
    if (!ticks && scale->categories.count)
        add_category_ticks(sketch, scale, length, horizontal);
    else if (!ticks)
        add_chosen_ticks(sketch, scale, length, horizontal);
}

void scale_place(Scale *scale, double from, double to) {
    scale->from = scale->is_reversed ? to : from;
    scale->to = scale->is_reversed ? from : to;
}

double scale_position(const Scale *scale, double value) {
    double share = (scale_flatten(scale, value) - scale->low) / (scale->high - scale->low);
    return scale->from + clamp(share, -1e12, 1e12) * (scale->to - scale->from);
}

double scale_value_at(const Scale *scale, double share) {
    return scale_unflatten(scale, scale->low + share * (scale->high - scale->low));
}

/* One axis: its range, its ticks, and where each value lies on the page.
 *
 * A scale is first told of all the data, then given its ticks, then placed. */
#pragma once

#include "draw/rows.h"

/* A zeroed range holds nothing. */
typedef struct {
    bool holds_any;
    double low, high;
} Range;

void range_include(Range *range, double value);

typedef struct {
    double value;
    Label label; /* none for a minor tick */
} Tick;

typedef struct {
    /* What the author asked for. */
    const Description *settings;
    size_t statement;
    bool is_log, is_reversed;

    /* What the marks need. Ranges hold logarithms if the scale does. */
    bool is_used;
    bool is_tight;        /* a grid fills the axis, which must not reach past it */
    bool bears_bars;      /* they stand on zero, so padding stops there */
    bool has_fractions;   /* if not, neither do the ticks */
    Range data, padded;   /* the second is for markers, which want room around them */
    Strings categories;   /* the text that stands at 0, 1, … */
    const char *name;     /* the title if the author gives none */
    const char *named_by; /* the kind of mark that gave it */
    size_t series_count;
    Colour series_colour; /* of the last series */

    /* Set by scale_choose_ticks. */
    double low, high;
    Label title;
    VEC(Tick) ticks;
    bool slants_labels;

    double from, to; /* where `low` and `high` lie on the page */
} Scale;

/* Reads an axis' option of plot.axes: a title, or a table of settings. */
void scale_read(Sketch *sketch, Scale *scale, const Description *settings);

/* A value in units that are equally long all along the axis: its logarithm on a log scale. NaN if
 * the scale cannot show it. Widths and gaps belong in these units. */
double scale_flatten(const Scale *scale, double value);
double scale_unflatten(const Scale *scale, double place);
/* The value that lies `by` such units further on. */
double scale_shifted(const Scale *scale, double value, double by);

/* A channel's value as a number on this scale; text takes the next free whole number. */
double scale_value(Scale *scale, const Channel *channel, size_t row);
/* Makes room for a value, if the scale can show it at all. */
void scale_include(Scale *scale, double value, bool padded);

/* Settles the range alone, for an axis about `length` points long. */
void scale_choose_range(Sketch *sketch, Scale *scale, double length, bool horizontal);
/* Settles the range, the ticks and the title. */
void scale_choose_ticks(Sketch *sketch, Scale *scale, double length, bool horizontal);
double scale_widest_tick(const Scale *scale);

void scale_place(Scale *scale, double from, double to);
/* NaN for a value that the scale cannot show. */
double scale_position(const Scale *scale, double value);
/* The value at a share of the way from low to high. */
double scale_value_at(const Scale *scale, double share);

/* The least of 1, 2 and 5 times a power of ten that is not below `least`. */
double round_step(double least);
/* A multiple of `step` with just the digits that tell it from its neighbours up to `largest`. */
const char *step_text(Sketch *sketch, double value, double step, double largest);

/* A statement's rows split into series, each with its look and its entry in the legend. */
#pragma once

#include "draw/panel.h"

#define ROW_OPTIONS "data where optional axis "
#define SERIES_OPTIONS ROW_OPTIONS "group class label labels format colour opacity "

typedef struct {
    const char *label; /* or NULL */
    Scalar group;      /* its value of `group` or `class`; NaN without them */
    Style style;
    VEC(size_t) rows;
    Points points;    /* filled in by the mark, one for each row */
    Points ends;      /* a second point for each, if the mark needs one */
    VEC(Range) sides; /* of a bar for each, in flattened units of x */
    VEC(Label) texts; /* one for each, if the statement has `text` */
} Series;

typedef struct SeriesList {
    Series *items;
    size_t count, capacity;
} SeriesList;

/* The option `class`, or else `group`. */
Channel series_grouping(const Rows *rows);

/* Appends a series for each value of `group` or `class`, or one for all rows. `samples` is what
 * the legend shows of them, and `name` their label if the statement gives none; it may be NULL. */
void series_split(Layer *layer, const Rows *rows, unsigned samples, const char *name,
                  SeriesList *list);

/* The usual reading: series with the points that `x` and `y` give, and their texts. If `y` lists
 * columns, each makes its own series. The scales make room for them, with padding if asked. */
SeriesList *series_read(Layer *layer, const Rows *rows, unsigned samples, bool padded);

/* Measures the text of each of a series' rows, if the statement has `text`. */
void series_read_texts(const Rows *rows, Series *series);
/* An axis takes its title from the first column on it, unless the same kind of mark then labels
 * another: "train" is no title for "train" and "test". */
void offer_title(const Layer *layer, Scale *scale, const char *name);
/* A channel's value on a scale, which makes room for it. */
double read_onto_scale(Scale *scale, const Channel *channel, size_t row, bool padded);

/* The label that the statement's `labels` and `format` give the value in place `index`. */
const char *value_label(Sketch *sketch, const Description *statement, size_t index, Scalar value,
                        const char *otherwise);

/* Asks for the text of point `index`, if any, to be placed by `anchor`. */
void series_add_note(const Layer *layer, const Series *series, size_t index, Point anchor,
                     double clearance, Side side);

/* Paints the markers of the points that lie within the axes. */
void series_paint_markers(const Layer *layer, const Series *series);

/* The one legend of a figure. Series with the same label share an entry, in any panel. */
#pragma once

#include "draw/style.h"

/* What an entry shows beside its label; it may show several. */
enum { SAMPLE_LINE = 1, SAMPLE_MARKER = 2, SAMPLE_SWATCH = 4 };

/* For an entry that has none of the series' looks. */
enum { NO_SERIES = 63 };

typedef struct {
    Label label;
    size_t series;
    unsigned samples;
    Style line, marker, swatch;
    Point place; /* within the legend */
} LegendEntry;

typedef enum { LEGEND_TOP, LEGEND_BOTTOM, LEGEND_RIGHT, LEGEND_LINES, LEGEND_NONE } LegendPosition;

typedef struct {
    LegendPosition position;
    VEC(LegendEntry) entries;
    double width, height; /* set by legend_arrange */
} Legend;

/* NULL if there is none. */
LegendEntry *legend_find(const Legend *legend, const char *text);
/* Does nothing if `text` is NULL or empty. */
void legend_add(Sketch *sketch, Legend *legend, const char *text, size_t series, unsigned samples,
                Style style);

/* Sets the entries in rows at most `width` wide, or in a column if the legend is on the right. */
void legend_arrange(Legend *legend, double width);
void legend_paint(Sketch *sketch, const Legend *legend, Point corner);

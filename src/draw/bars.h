/* What plot.bars and plot.histogram share. A layer's `content` is a list of series, in which a bar
 * has its place and height in `points`, and its breadth in `sides`. */
#pragma once

#include "draw/series.h"

/* Makes room on the layer's y scale for a bar. */
void bars_include_height(const Layer *layer, double height);
void bars_paint(const Layer *layer);

/* Every kind of mark. Each is defined in one of the files mark_*.c. */
#pragma once

#include "draw/panel.h"

extern const Mark mark_line, mark_curve, mark_area, mark_rule;
extern const Mark mark_points, mark_label, mark_arrow;
extern const Mark mark_bars, mark_histogram, mark_errors;
extern const Mark mark_heatmap, mark_contours, mark_regions;
extern const Mark mark_network;
extern const Mark mark_path, mark_text;

/* A drawing in the making: what every part of draw/ works with.
 *
 * A fault is recorded and the work goes on with a harmless value, so that one pass finds the
 * faults of all statements. Nothing is painted once there is one. */
#pragma once

#include "draw/geometry.h"
#include "draw/label_text.h"
#include "draw/plot.h"

/* In points, for a book whose text is 10 or 11. */
#define LABEL_SIZE 9.0
#define TICK_SIZE 8.0
#define TITLE_SIZE 9.5
#define HAIRLINE 0.5

#define PAPER colour_of(COLOUR_PAPER, 0)
#define INK colour_of(COLOUR_INK, 0)
#define MUTED colour_of(COLOUR_MUTED, 0)
#define FAINT colour_of(COLOUR_FAINT, 0)

typedef struct {
    Arena *arena;
    const PlotSetting *setting;
    PlotProblems *problems;
    Drawing *drawing;
    size_t statement; /* the one being read or painted */
    bool failed;
    PlotProblem dropped; /* stands in for a statement's later problems */
} Sketch;

/* `word` is the word at fault, or NULL. The caller may set the result's hint. */
PlotProblem *sketch_fail(Sketch *sketch, const char *word, const char *format, ...) PRINTF_LIKE(3);
PlotProblem *sketch_warn(Sketch *sketch, const char *message);
/* Reports `message` about `word`, hinting at the nearest of `known`, or else at them all. */
void sketch_unknown(Sketch *sketch, const char *message, const char *word, Strings known);

/* NULL gives a label of no size, which is never painted. */
Label sketch_label(Sketch *sketch, const char *text, double size);
/* The label in two lines if it is wider than `width`, and smaller too if that is not enough. */
Label sketch_fit_label(Sketch *sketch, Label label, double width);
/* label_format in the figure's language. */
const char *sketch_format(Sketch *sketch, Scalar value, const char *format);
/* The option `format` of a table, checked; or NULL. */
const char *sketch_format_option(Sketch *sketch, const Description *table);

/* Labels are laid out as if each had capitals, so that neighbours share a baseline. */
double label_ascent(const Label *label);
double label_height(const Label *label);

/* Where a label lies when `anchor` is at the given shares of its width and height. */
Rect label_rect(const Label *label, Point anchor, Point shares);

void sketch_path(Sketch *sketch, Path path, Colour fill, Stroke stroke);
void sketch_segment(Sketch *sketch, Point from, Point to, Stroke stroke);
void sketch_rect(Sketch *sketch, Rect rect, Colour fill);
/* Paints a label as label_rect places it, turned about the anchor. */
void sketch_text(Sketch *sketch, Label label, Point anchor, Point shares, double angle, Colour ink);
/* Paints an arrow's head, and gives the point where its shaft should end. */
Point sketch_arrow_head(Sketch *sketch, Point from, Point tip, Stroke stroke);
void sketch_raster(Sketch *sketch, Raster raster);
void sketch_clip(Sketch *sketch, Rect area);
void sketch_unclip(Sketch *sketch);

static inline Stroke solid(Colour colour, double width) {
    return (Stroke){.colour = colour, .width = width};
}

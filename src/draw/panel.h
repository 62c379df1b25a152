/* One pair of axes and the marks layered on it. */
#pragma once

#include "draw/legend.h"
#include "draw/notes.h"
#include "draw/scale.h"

typedef struct Panel Panel;
typedef struct Layer Layer;

/* A kind of statement that draws something. */
typedef struct {
    const char *name;
    const char *options;
    /* Gathers the values into the layer's `content`, and tells the scales and the legend. */
    void (*read)(Layer *layer);
    void (*paint)(const Layer *layer);
    bool needs_no_axes;
    /* Optional. Called once all of a panel's layers are read, for what they must agree on. */
    void (*settle)(Panel *panel);
} Mark;

struct Layer {
    const Mark *mark;
    Sketch *sketch;
    Panel *panel;
    const Description *statement;
    size_t number; /* of the statement */
    Scale *x, *y;
    void *content;
    const struct SeriesList *series; /* if series_read made them */
};

struct Panel {
    Legend *legend;
    Label title;
    Scale x, y, right;
    Scale shade;             /* the colour bar */
    ColourRole ramp;         /* of the colour bar */
    const Description *axes; /* the last plot.axes, or NULL */
    size_t axes_statement;
    VEC(Layer) layers;
    uint64_t used_series; /* a bit for each look that is taken */
    Notes notes;

    /* A panel without axes takes its size from its marks: from the points that a canvas covers,
     * or from the height that a network asks for. */
    bool has_axes;
    Range canvas_x, canvas_y;
    double wanted_height;

    /* Set by panel_measure. */
    Rect margins;
    double width, height; /* of the area within the margins */
    double zoom;          /* below 1 if a canvas has to shrink */

    bool borrows_y_labels; /* from the panel on its left */

    Rect area; /* set by panel_paint */
};

/* Reads plot.axes. */
void panel_read_axes(Sketch *sketch, Panel *panel, const Description *statement);

/* Chooses ticks and margins for a cell of this width. A `height` of 0 leaves that to the panel. */
void panel_measure(Sketch *sketch, Panel *panel, double width, double height);
/* Whether measured panels have y axes that read the same. */
bool panels_share_y(const Panel *a, const Panel *b);
/* Drops a measured panel's x title if the panel below has the same. */
void panel_share_x_title(Panel *panel, const Panel *below);
/* Paints with the area's top left corner at `corner`. */
void panel_paint(Sketch *sketch, Panel *panel, Point corner);

/* Makes a layer's x run down the y axis, and its y along the x axis. */
void layer_lay_down(Layer *layer);
bool layer_lies_down(const Layer *layer);
/* Turns what layer_position gives into a point of the page, for a layer that may lie down. */
Point layer_turned(const Layer *layer, Point position);

/* Where a layer's value lies on the page. */
Point layer_position(const Layer *layer, Point value);
/* The same for the foot of a bar or an area, which on a log axis stands at the low end. */
Point layer_base_position(const Layer *layer, Point value);
/* Asks for a label to be placed once the panel's marks are painted. */
void layer_add_note(const Layer *layer, Note note);

#include "draw/panel.h"

#include "base/text.h"
#include "draw/options.h"

static const double TICK_LENGTH = 3, TICK_GAP = 2.5, TITLE_GAP = 7, EDGE = 4;
static const double BAR_GAP = 9, BAR_WIDTH = 7;
static const double TALLEST_SQUARE = 210;

void panel_read_axes(Sketch *sketch, Panel *panel, const Description *statement) {
    options_check(sketch, statement, "x y right shade equal grid visible");
    if (panel->axes)
        sketch_fail(sketch, NULL, "this panel already has its plot.axes")->hint =
            "give all the settings in one call, or start a new panel with plot.panel{}";
    panel->axes = statement;
    panel->axes_statement = sketch->statement;
    panel->has_axes = true;
    scale_read(sketch, &panel->x, option(statement, "x"));
    scale_read(sketch, &panel->y, option(statement, "y"));
    scale_read(sketch, &panel->right, option(statement, "right"));
    scale_read(sketch, &panel->shade, option(statement, "shade"));
}

void layer_lay_down(Layer *layer) {
    Scale *places = layer->y;
    layer->y = layer->x;
    layer->x = places;
}

bool layer_lies_down(const Layer *layer) {
    return layer->y == &layer->panel->x;
}

Point layer_turned(const Layer *layer, Point position) {
    return layer_lies_down(layer) ? (Point){position.y, position.x} : position;
}

Point layer_position(const Layer *layer, Point value) {
    return (Point){scale_position(layer->x, value.x), scale_position(layer->y, value.y)};
}

Point layer_base_position(const Layer *layer, Point value) {
    Point point = layer_position(layer, value);
    return (Point){point.x, layer->y->is_log && value.y <= 0 ? layer->y->from : point.y};
}

void layer_add_note(const Layer *layer, Note note) {
    note.statement = layer->number;
    if (note.label.text && note.anchors.count)
        vec_push(layer->sketch->arena, &layer->panel->notes, note);
}

static bool axes_flag(Sketch *sketch, const Panel *panel, const char *key, bool otherwise) {
    sketch->statement = panel->axes_statement;
    return option_flag(sketch, panel->axes, key, otherwise);
}

static bool shows_axes(Sketch *sketch, const Panel *panel) {
    return panel->has_axes && axes_flag(sketch, panel, "visible", true);
}

/* Measuring */

/* A symbol reads better standing than turned. */
static bool stands_upright(const Label *title) {
    return title->width < 2 * LABEL_SIZE;
}

static double title_breadth(const Scale *scale, bool horizontal) {
    const Label *title = &scale->title;
    if (!title->text)
        return 0;
    return TITLE_GAP + (!horizontal && stands_upright(title) ? title->width : label_height(title));
}

static double ticks_breadth(const Scale *scale, bool horizontal) {
    double widest = scale_widest_tick(scale);
    double labels = !horizontal            ? widest
                    : scale->slants_labels ? 0.71 * widest + 5
                                           : 0.75 * TICK_SIZE;
    return scale->ticks.count ? TICK_LENGTH + TICK_GAP + labels : 0;
}

static double axis_breadth(const Scale *scale, bool horizontal) {
    return ticks_breadth(scale, horizontal) + title_breadth(scale, horizontal);
}

static double right_axis_breadth(const Panel *panel) {
    return panel->right.is_used ? axis_breadth(&panel->right, false) : 0;
}

/* Chooses ticks for the panel's present size, and makes room for them. */
static void fit_margins(Sketch *sketch, Panel *panel) {
    Rect *margins = &panel->margins;
    scale_choose_ticks(sketch, &panel->x, panel->width, true);
    scale_choose_ticks(sketch, &panel->y, panel->height, false);
    if (panel->right.is_used)
        scale_choose_ticks(sketch, &panel->right, panel->height, false);
    if (panel->shade.is_used)
        scale_choose_ticks(sketch, &panel->shade, panel->height, false);
    if (!shows_axes(sketch, panel))
        return;
    double beside = right_axis_breadth(panel), overhang = scale_widest_tick(&panel->x) / 2;
    if (panel->shade.is_used)
        beside += BAR_GAP + BAR_WIDTH + axis_breadth(&panel->shade, false);
    bool slants = panel->x.slants_labels;
    margins->left = fmax(axis_breadth(&panel->y, false) + 2,
                         slants ? 1.42 * panel->x.ticks.items[0].label.width / 2 : overhang);
    margins->right = fmax(beside + 2, fmax(slants ? 0 : overhang + 1, EDGE));
    margins->bottom = axis_breadth(&panel->x, true) + EDGE;
}

/* Height over width if a unit is to be as long on both axes; otherwise 0. */
static double fixed_shape(Sketch *sketch, const Panel *panel) {
    double shape = (panel->y.high - panel->y.low) / (panel->x.high - panel->x.low);
    bool suits = panel->x.is_tight && panel->y.is_tight && shape > 0.4 && shape < 1.6;
    return axes_flag(sketch, panel, "equal", suits) ? clamp(shape, 0.02, 50) : 0;
}

/* The margins depend on the ticks and the ticks on the size, so a second round settles both. */
static void measure_axes(Sketch *sketch, Panel *panel, double width, double height) {
    Rect *margins = &panel->margins;
    panel->width = fmax(width - 45, 20);
    panel->height = height ? fmax(height - 35, 20) : fmin(0.72 * width, 0.3 * width + 68);
    for (int round = 0; round < 2; round++) {
        fit_margins(sketch, panel);
        panel->width = fmax(width - margins->left - margins->right, 20);
        if (height)
            panel->height = fmax(height - margins->top - margins->bottom, 20);
        double shape = fixed_shape(sketch, panel);
        if (shape) {
            double tallest = height ? panel->height : TALLEST_SQUARE * fmax(1, width / 360);
            panel->width = fmin(panel->width, tallest / shape);
            panel->height = panel->width * shape;
        }
    }
}

static void measure_canvas(Panel *panel, double width, double height) {
    Range x = panel->canvas_x, y = panel->canvas_y;
    Rect margins = panel->margins;
    panel->x.low = x.low - 1;
    panel->x.high = x.high + 1;
    panel->y.low = y.low - 1;
    panel->y.high = y.high + 1;
    double across = panel->x.high - panel->x.low, up = panel->y.high - panel->y.low;
    double tallest = height ? height - margins.top - margins.bottom : 2 * width;
    panel->zoom = clamp(fmin((width - 2 * EDGE) / across, tallest / up), 1e-9, 1);
    panel->width = across * panel->zoom;
    panel->height = up * panel->zoom;
}

void panel_measure(Sketch *sketch, Panel *panel, double width, double height) {
    panel->zoom = 1;
    panel->margins = (Rect){EDGE, EDGE + 1, EDGE, EDGE};
    panel->title = sketch_fit_label(sketch, panel->title, 0.8 * width);
    if (panel->title.text)
        panel->margins.top += label_height(&panel->title) + TITLE_GAP - 1;
    if (panel->has_axes) {
        measure_axes(sketch, panel, width, height);
    } else if (panel->wanted_height) {
        panel->width = fmax(width - 2 * EDGE, 20);
        panel->height =
            height ? fmax(height - panel->margins.top - EDGE, 20) : panel->wanted_height;
        panel->x.high = panel->width;
        panel->y.high = panel->height;
    } else {
        measure_canvas(panel, width, height);
    }
}

bool panels_share_y(const Panel *a, const Panel *b) {
    const Scale *y = &a->y, *other = &b->y;
    bool same = a->has_axes && b->has_axes && !a->right.is_used && !a->shade.is_used &&
                a->height == b->height && y->low == other->low && y->high == other->high &&
                y->is_reversed == other->is_reversed && y->ticks.count == other->ticks.count &&
                text_equal(y->title.text, other->title.text);
    for (size_t i = 0; same && i < y->ticks.count; i++)
        same = text_equal(y->ticks.items[i].label.text, other->ticks.items[i].label.text);
    return same;
}

void panel_share_x_title(Panel *panel, const Panel *below) {
    if (!text_equal(panel->x.title.text, below->x.title.text))
        return;
    panel->margins.bottom = fmax(panel->margins.bottom - title_breadth(&panel->x, true), EDGE);
    panel->x.title = (Label){0};
}

/* Painting */

static void paint_grid(Sketch *sketch, const Panel *panel) {
    Rect area = panel->area;
    Path lines = {0};
    for (size_t i = 0; i < panel->y.ticks.count && !panel->y.categories.count; i++) {
        double y = scale_position(&panel->y, panel->y.ticks.items[i].value);
        if (panel->y.ticks.items[i].label.text)
            path_add_segment(sketch->arena, &lines, (Point){area.left, y}, (Point){area.right, y});
    }
    sketch_path(sketch, lines, (Colour){0}, solid(FAINT, HAIRLINE));
}

static void paint_x_axis(Sketch *sketch, const Scale *scale, Rect area) {
    Path lines = {0};
    path_add_segment(sketch->arena, &lines, (Point){area.left, area.bottom},
                     (Point){area.right, area.bottom});
    for (size_t i = 0; i < scale->ticks.count; i++) {
        const Tick *tick = &scale->ticks.items[i];
        double x = scale_position(scale, tick->value);
        double length = tick->label.text ? TICK_LENGTH : TICK_LENGTH / 2;
        path_add_segment(sketch->arena, &lines, (Point){x, area.bottom},
                         (Point){x, area.bottom + length});
        Point below = {x, area.bottom + TICK_LENGTH + TICK_GAP + 0.5};
        if (scale->slants_labels)
            sketch_text(sketch, tick->label, below, (Point){1, 0.5}, -HALF_TURN / 4, MUTED);
        else
            sketch_text(sketch, tick->label, below, (Point){0.5, 0}, 0, MUTED);
    }
    sketch_path(sketch, lines, (Colour){0}, solid(MUTED, HAIRLINE));
    Point middle = {(area.left + area.right) / 2,
                    area.bottom + ticks_breadth(scale, true) + TITLE_GAP - 1};
    sketch_text(sketch, scale->title, middle, (Point){0.5, 0}, 0, INK);
}

/* `outwards` is -1 for an axis on the left and 1 for one on the right. */
static void paint_y_axis(Sketch *sketch, const Scale *scale, double x, double outwards, Colour line,
                         bool labelled) {
    Path lines = {0};
    Point inner_side = {outwards < 0, 0.5};
    path_add_segment(sketch->arena, &lines, (Point){x, scale->from}, (Point){x, scale->to});
    for (size_t i = 0; i < scale->ticks.count; i++) {
        const Tick *tick = &scale->ticks.items[i];
        double y = scale_position(scale, tick->value);
        double length = tick->label.text ? TICK_LENGTH : TICK_LENGTH / 2;
        path_add_segment(sketch->arena, &lines, (Point){x, y}, (Point){x + outwards * length, y});
        if (labelled)
            sketch_text(sketch, tick->label, (Point){x + outwards * (TICK_LENGTH + TICK_GAP), y},
                        inner_side, 0, MUTED);
    }
    sketch_path(sketch, lines, (Colour){0},
                solid(line, line.role == COLOUR_MUTED ? HAIRLINE : 0.9));
    if (!labelled)
        return;
    Point middle = {x + outwards * (ticks_breadth(scale, false) + TITLE_GAP - 1),
                    (scale->from + scale->to) / 2};
    if (stands_upright(&scale->title))
        sketch_text(sketch, scale->title, middle, inner_side, 0, INK);
    else
        sketch_text(sketch, scale->title, middle, (Point){0.5, 1}, outwards * HALF_TURN / 2, INK);
}

static void paint_colour_bar(Sketch *sketch, const Panel *panel) {
    enum { STEPS = 64 };
    const Scale *shade = &panel->shade;
    double left = panel->area.right + right_axis_breadth(panel) + BAR_GAP;
    double step = (shade->to - shade->from) / STEPS;
    /* Each band reaches under the next, or seams would show between them. */
    for (int i = 0; i < STEPS; i++)
        sketch_rect(sketch,
                    (Rect){left, shade->from + step * fmin(i + 2, STEPS), left + BAR_WIDTH,
                           shade->from + step * i},
                    colour_of(panel->ramp, i * 255 / (STEPS - 1)));
    paint_y_axis(sketch, shade, left + BAR_WIDTH, 1, MUTED, true);
}

/* With two axes, one that serves a single series takes its colour. */
static Colour axis_colour(const Panel *panel, const Scale *scale) {
    return panel->right.is_used && scale->series_count == 1 ? scale->series_colour : MUTED;
}

static void paint_axes(Sketch *sketch, const Panel *panel) {
    paint_x_axis(sketch, &panel->x, panel->area);
    paint_y_axis(sketch, &panel->y, panel->area.left, -1, axis_colour(panel, &panel->y),
                 !panel->borrows_y_labels);
    if (panel->right.is_used)
        paint_y_axis(sketch, &panel->right, panel->area.right, 1, axis_colour(panel, &panel->right),
                     true);
    if (panel->shade.is_used)
        paint_colour_bar(sketch, panel);
}

void panel_paint(Sketch *sketch, Panel *panel, Point corner) {
    Rect area = {corner.x, corner.y, corner.x + panel->width, corner.y + panel->height};
    panel->area = area;
    scale_place(&panel->x, area.left, area.right);
    scale_place(&panel->y, area.bottom, area.top);
    scale_place(&panel->right, area.bottom, area.top);
    scale_place(&panel->shade, area.bottom, area.top);
    sketch_text(sketch, panel->title, (Point){(area.left + area.right) / 2, area.top - TITLE_GAP},
                (Point){0.5, 1}, 0, INK);
    if (shows_axes(sketch, panel)) {
        if (axes_flag(sketch, panel, "grid", !panel->y.is_tight))
            paint_grid(sketch, panel);
        paint_axes(sketch, panel);
    }
    size_t first_shape = sketch->drawing->shapes.count;
    for (size_t i = 0; i < panel->layers.count; i++) {
        const Layer *layer = &panel->layers.items[i];
        sketch->statement = layer->number;
        if (layer->content)
            layer->mark->paint(layer);
    }
    notes_paint(sketch, &panel->notes, rect_grown(area, panel->has_axes ? -1 : 0), first_shape);
}

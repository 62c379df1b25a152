/* Reads the statements into panels, and arranges the panels and the legend. */
#include "draw/plot.h"

#include "base/text.h"
#include "draw/marks.h"
#include "draw/options.h"

enum { MOST_PANELS = 64 };
static const double USUAL_WIDTH = 360, COLUMN_GAP = 8, ROW_GAP = 6, LEGEND_GAP = 3;
/* For a figure beside others: the least width that it gets, and the step by which that grows. */
static const double LEAST_ROOM = 80, ROOM_GROWTH = 1.2;
/* Across a phone, a drawing of the first width has tick labels of 12 px, and one of the second 10.
 */
static const double NARROW_WIDTH = 240, WIDEST_ON_A_PHONE = 280;

static const Mark *const marks[] = {&mark_line,      &mark_curve,   &mark_area,     &mark_rule,
                                    &mark_points,    &mark_label,   &mark_arrow,    &mark_bars,
                                    &mark_histogram, &mark_heatmap, &mark_contours, &mark_regions,
                                    &mark_network,   &mark_path,    &mark_text,     &mark_errors};

typedef struct {
    Sketch sketch;
    VEC(Panel *) panels;
    Legend legend;
    double width, height; /* 0 unless the author says */
    double room;          /* the most that it takes if the author does not say */
    size_t columns;
    double overlap; /* of neighbouring cells, where a panel needs no room for its y labels */
} Plot;

/* Reading */

static Panel *add_panel(Plot *plot) {
    Panel *panel = NEW(plot->sketch.arena, Panel);
    panel->legend = &plot->legend;
    if (plot->panels.count == MOST_PANELS)
        sketch_fail(&plot->sketch, NULL, "a figure has at most %d panels", MOST_PANELS);
    vec_push(plot->sketch.arena, &plot->panels, panel);
    return panel;
}

static Panel *current_panel(Plot *plot) {
    return plot->panels.count ? vec_last(&plot->panels) : add_panel(plot);
}

static void add_layer(Plot *plot, const Mark *mark, const Description *statement) {
    Sketch *sketch = &plot->sketch;
    Panel *panel = current_panel(plot);
    options_check(sketch, statement, mark->options);
    bool on_right = option_choice(sketch, statement, "axis", "left right", 0) == 1;
    panel->has_axes |= !mark->needs_no_axes;
    vec_push(sketch->arena, &panel->layers,
             (Layer){mark, sketch, panel, statement, sketch->statement, &panel->x,
                     .y = on_right ? &panel->right : &panel->y});
}

static void read_statement(Plot *plot, const Description *statement) {
    Sketch *sketch = &plot->sketch;
    for (size_t i = 0; i < COUNT_OF(marks); i++) {
        if (text_equal(statement->key, marks[i]->name)) {
            add_layer(plot, marks[i], statement);
            return;
        }
    }
    if (text_equal(statement->key, "plot.figure")) {
        options_check(sketch, statement, "width height columns");
        plot->width = option_between(sketch, statement, "width", plot->width, 50, 2000);
        plot->height = option_between(sketch, statement, "height", plot->height, 50, 2000);
        plot->columns = option_between(sketch, statement, "columns", plot->columns, 1, MOST_PANELS);
    } else if (text_equal(statement->key, "plot.legend")) {
        options_check(sketch, statement, "position");
        plot->legend.position =
            option_choice(sketch, statement, "position", "top bottom right lines none", LEGEND_TOP);
    } else if (text_equal(statement->key, "plot.panel")) {
        options_check(sketch, statement, "title");
        add_panel(plot)->title =
            sketch_label(sketch, option_text(sketch, statement, "title"), TITLE_SIZE);
    } else if (text_equal(statement->key, "plot.axes")) {
        panel_read_axes(sketch, current_panel(plot), statement);
    }
    if (statement->count)
        sketch_fail(sketch, NULL, "%s takes only named options", statement->key);
}

static void read_layers(Sketch *sketch, Panel *panel) {
    for (size_t i = 0; i < panel->layers.count; i++) {
        Layer *layer = &panel->layers.items[i];
        sketch->statement = layer->number;
        layer->mark->read(layer);
    }
    for (size_t i = 0; i < COUNT_OF(marks) && !sketch->failed; i++)
        if (marks[i]->settle)
            marks[i]->settle(panel);
}

/* Marks are read after all settings, which may stand anywhere in their panel. */
static void read_description(Plot *plot, const Description *description) {
    for (size_t i = 0; i < description->count; i++) {
        plot->sketch.statement = i;
        read_statement(plot, &description->items[i]);
    }
    current_panel(plot);
    size_t count = plot->panels.count;
    if (!plot->columns)
        plot->columns =
            fmax(round((count == 4 ? 2 : 3) * (plot->width ? 1 : plot->room / USUAL_WIDTH)), 1);
    if (plot->columns > count)
        plot->columns = count;
    for (size_t i = 0; i < plot->panels.count; i++)
        read_layers(&plot->sketch, plot->panels.items[i]);
}

/* Arranging */

static double outer_width(const Panel *panel) {
    return panel->margins.left + panel->width + panel->margins.right;
}

/* Panels above one another share their margins, so that their axes line up. */
static void align_column(const Plot *plot, size_t column, double cell_width) {
    double left = 0, right = 0;
    for (size_t i = column; i < plot->panels.count; i += plot->columns) {
        left = fmax(left, plot->panels.items[i]->margins.left);
        right = fmax(right, plot->panels.items[i]->margins.right);
    }
    for (size_t i = column; i < plot->panels.count; i += plot->columns) {
        Panel *panel = plot->panels.items[i];
        if (!panel->has_axes || outer_width(panel) < cell_width - 0.01)
            continue;
        panel->margins.left = left;
        panel->margins.right = right;
        panel->width = fmax(cell_width - left - right, 20);
    }
}

static size_t row_count(const Plot *plot) {
    return (plot->panels.count + plot->columns - 1) / plot->columns;
}

/* Gives the width of a cell: less than was on offer if no panel needs it all. */
static double measure_panels(Plot *plot, double width, double height) {
    size_t rows = row_count(plot);
    double cell_width =
               (width - (COLUMN_GAP - plot->overlap) * (plot->columns - 1)) / plot->columns,
           widest = 0;
    double cell_height = height ? fmax((height - ROW_GAP * (rows - 1)) / rows, 20) : 0;
    for (size_t i = 0; i < plot->panels.count; i++) {
        Panel *panel = plot->panels.items[i];
        panel_measure(&plot->sketch, panel, fmax(cell_width, 20), cell_height);
        widest = fmax(widest, fmax(outer_width(panel), panel->title.width + panel->margins.left));
    }
    for (size_t column = 0; column < plot->columns; column++)
        align_column(plot, column, cell_width);
    return plot->width ? fmax(cell_width, widest) : widest;
}

static bool rows_share_y(const Plot *plot) {
    for (size_t i = 0; i < plot->panels.count; i++)
        if (i % plot->columns && !panels_share_y(plot->panels.items[i - 1], plot->panels.items[i]))
            return false;
    return plot->columns > 1;
}

/* Like measure_panels, but an axis that repeats along a row is labelled once, and the panels
 * grow into the room that this frees. */
static double measure_sharing_labels(Plot *plot, double width, double height) {
    Panel **panels = plot->panels.items;
    double cell_width = measure_panels(plot, width, height);
    if (rows_share_y(plot)) {
        double least_margin = INFINITY;
        for (size_t i = 0; i < plot->panels.count; i++)
            least_margin = fmin(least_margin, panels[i]->margins.left);
        plot->overlap = fmax(least_margin - COLUMN_GAP / 2, 0);
        cell_width = measure_panels(plot, width, height);
        for (size_t i = 0; i < plot->panels.count; i++)
            panels[i]->borrows_y_labels =
                i % plot->columns && panels_share_y(panels[i - 1], panels[i]);
    }
    for (size_t i = 0; !height && i + plot->columns < plot->panels.count; i++)
        panel_share_x_title(panels[i], panels[i + plot->columns]);
    return cell_width;
}

/* Paints the row that starts with panel `first`, and gives its lower edge. */
static double paint_row(Plot *plot, size_t first, Point corner, double cell_width) {
    Panel **panels = plot->panels.items + first;
    size_t count = plot->panels.count - first;
    count = count < plot->columns ? count : plot->columns;
    double top = 0, bottom = 0;
    for (size_t i = 0; i < count; i++)
        top = fmax(top, corner.y + panels[i]->margins.top);
    for (size_t i = 0; i < count; i++) {
        Panel *panel = panels[i];
        double left = corner.x + i * (cell_width + COLUMN_GAP - plot->overlap) +
                      (cell_width - outer_width(panel)) / 2;
        panel_paint(&plot->sketch, panel, (Point){left + panel->margins.left, top});
        bottom = fmax(bottom, top + panel->height + panel->margins.bottom);
    }
    return bottom;
}

/* A legend in rows is centred on the panels' areas, as far as the edges let it. */
static void paint_legend(Plot *plot, double top) {
    const Legend *legend = &plot->legend;
    double width = plot->sketch.drawing->width;
    Rect first = plot->panels.items[0]->area, last = plot->panels.items[plot->columns - 1]->area;
    double left = clamp((first.left + last.right - legend->width) / 2, 0, width - legend->width);
    if (legend->position == LEGEND_RIGHT)
        legend_paint(&plot->sketch, legend, (Point){width - legend->width - 1, first.top - 3});
    else
        legend_paint(&plot->sketch, legend, (Point){left, top});
}

static void arrange(Plot *plot) {
    Legend *legend = &plot->legend;
    Drawing *drawing = plot->sketch.drawing;
    size_t count = plot->panels.count;
    double width = plot->width ? plot->width : plot->room;
    legend_arrange(legend, width - 2);
    bool is_beside = legend->position == LEGEND_RIGHT && legend->height;
    double beside = is_beside ? legend->width + COLUMN_GAP : 0;
    double band = !is_beside && legend->height ? legend->height + LEGEND_GAP : 0;

    double cell_width = measure_sharing_labels(plot, width - beside,
                                               plot->height ? fmax(plot->height - band, 20) : 0);
    double panels_width =
        plot->columns * cell_width + (plot->columns - 1) * (COLUMN_GAP - plot->overlap);
    drawing->width = ceil(fmax(panels_width + beside, legend->width + 2) - 0.01);
    Point corner = {(drawing->width - beside - panels_width) / 2,
                    legend->position == LEGEND_BOTTOM ? 0 : band};
    for (size_t first = 0; first < count; first += plot->columns)
        corner.y = paint_row(plot, first, corner, cell_width) + ROW_GAP;
    double bottom = corner.y - ROW_GAP;
    paint_legend(plot, legend->position == LEGEND_BOTTOM ? bottom + LEGEND_GAP : 0);
    if (legend->position == LEGEND_BOTTOM)
        bottom += band;
    drawing->height = ceil(fmax(bottom, is_beside ? legend->height + 20 : 0) - 0.01);
}

static bool shrinks_canvas(const Plot *plot) {
    for (size_t i = 0; i < plot->panels.count; i++)
        if (plot->panels.items[i]->zoom != 1)
            return true;
    return false;
}

static bool is_cramped(const Plot *plot) {
    return !plot->width && plot->room < USUAL_WIDTH;
}

Drawing *plot_draw(Arena *arena, const Description *description, const PlotSetting *setting,
                   PlotProblems *problems) {
    double room = (USUAL_WIDTH + COLUMN_GAP) / fmax(setting->abreast, 1) - COLUMN_GAP;
    room = fmax(room, LEAST_ROOM);
    for (;;) {
        Drawing *drawing = NEW(arena, Drawing);
        drawing->description = description;
        Plot plot = {.sketch = {arena, setting, problems, .drawing = drawing}, .room = room};
        read_description(&plot, description);
        if (plot.sketch.failed)
            return NULL;
        size_t warnings = problems->count; /* which more room would not mend */
        if (is_cramped(&plot) && plot.legend.position == LEGEND_RIGHT)
            plot.legend.position = LEGEND_TOP;
        arrange(&plot);
        if (!is_cramped(&plot) || (problems->count == warnings && !shrinks_canvas(&plot)))
            return plot.sketch.failed ? NULL : drawing;
        problems->count = 0;
        room = fmin(room * ROOM_GROWTH, USUAL_WIDTH);
    }
}

/* A row takes half as many panels, and keeps its height. */
static void make_narrow(Plot *plot) {
    double row_height = plot->height / row_count(plot);
    plot->width = NARROW_WIDTH;
    plot->columns = (plot->columns + 1) / 2;
    plot->height = row_height * row_count(plot);
    if (plot->legend.position == LEGEND_RIGHT)
        plot->legend.position = LEGEND_TOP;
}

Drawing *plot_draw_narrow(Arena *arena, const Drawing *wide, const PlotSetting *setting) {
    bool may_grow = setting->abreast > 1 && wide->width < NARROW_WIDTH;
    if (wide->width <= WIDEST_ON_A_PHONE && !may_grow)
        return NULL;
    PlotProblems problems = {0};
    Plot plot = {.sketch = {arena, setting, &problems, .drawing = NEW(arena, Drawing)},
                 .room = USUAL_WIDTH};
    read_description(&plot, wide->description);
    if (may_grow && plot.width)
        return NULL;
    make_narrow(&plot);
    arrange(&plot);
    bool is_better = !problems.count && !shrinks_canvas(&plot) &&
                     (may_grow || plot.sketch.drawing->width < wide->width);
    return is_better ? plot.sketch.drawing : NULL;
}

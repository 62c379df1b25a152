/* The free canvas. The script has applied its transforms, and turned every shape into a path:
 * a letter of "MLCZ" for each verb, and x and y of each point.
 *
 * In a panel with axes, coordinates are the axes' values; otherwise they are points. */
#include "draw/marks.h"
#include "draw/options.h"

#include <string.h>

/* Far beyond any page, yet within what painters can handle. */
static const double FURTHEST = 1e6;

static void include_point(const Layer *layer, Point point, double reach_x, double reach_y) {
    Panel *panel = layer->panel;
    if (panel->has_axes) {
        scale_include(layer->x, point.x, true);
        scale_include(layer->y, point.y, true);
        layer->x->has_fractions = layer->y->has_fractions = true;
        return;
    }
    if (fabs(point.x) > FURTHEST || fabs(point.y) > FURTHEST)
        sketch_fail(layer->sketch, NULL, "a canvas reaches at most %g points each way", FURTHEST);
    for (int side = -1; side <= 1; side += 2) {
        range_include(&panel->canvas_x, point.x + side * reach_x);
        range_include(&panel->canvas_y, point.y + side * reach_y);
    }
}

/* What a scale cannot show, such as zero on a log axis, stands at its low end. */
static Point place(const Layer *layer, Point point) {
    Point placed = layer_position(layer, point);
    placed.x = isfinite(placed.x) ? placed.x : layer->x->from;
    placed.y = isfinite(placed.y) ? placed.y : layer->y->from;
    return rect_nearest(rect_grown(layer->panel->area, 1e4), placed);
}

typedef struct {
    Path path;
    Colour fill;
    Style line;
    bool starts_with_head, ends_with_head;
} Outline;

static bool read_verbs(Arena *arena, Path *path, const char *verbs, const Description *numbers) {
    static const char letters[] = "MLCZ";
    size_t used = 0;
    for (const char *letter = verbs; *letter; letter++) {
        const char *found = strchr(letters, *letter);
        size_t count = *letter == 'C' ? 3 : *letter != 'Z';
        if (!found || used + 2 * count > numbers->count)
            return false;
        Point points[3];
        for (size_t i = 0; i < count; i++, used += 2)
            points[i] = (Point){numbers->items[used].number, numbers->items[used + 1].number};
        path_add(arena, path, found - letters, points);
    }
    return verbs[0] == 'M';
}

static void read_path(Layer *layer) {
    Sketch *sketch = layer->sketch;
    const Description *statement = layer->statement;
    Outline *outline = layer->content = NEW(sketch->arena, Outline);
    const char *verbs = option_text(sketch, statement, "verbs");
    const Description *numbers = option_numbers(sketch, statement, "coordinates");
    if (!verbs || !numbers || !read_verbs(sketch->arena, &outline->path, verbs, numbers))
        sketch_fail(sketch, NULL, "a path must start with a point");
    outline->fill = colour_faded(option_colour(sketch, statement, "fill", (Colour){0}),
                                 option_between(sketch, statement, "opacity", 1, 0, 1));
    outline->line = style_read(sketch, statement, (Style){INK, .width = 0.8});
    if (option(statement, "fill"))
        outline->line.colour.opacity = 1;
    int heads = option_choice(sketch, statement, "arrow", "none end start both", 0);
    outline->ends_with_head = heads & 1 && outline->path.points.count > 1;
    outline->starts_with_head = heads & 2 && outline->path.points.count > 1;
    double reach = outline->line.width * (heads ? 1 : 0.5) + (heads ? 1.5 : 0);
    for (size_t i = 0; i < outline->path.points.count; i++)
        include_point(layer, outline->path.points.items[i], reach, reach);
}

/* Moves the path's end back to the head's notch. `inwards` steps towards the rest of the path. */
static void add_head(Sketch *sketch, Point *tip, int inwards, size_t count, Stroke stroke) {
    const Point *from = tip + inwards;
    for (size_t tried = 2; tried < count && point_distance(*from, *tip) < 1; tried++)
        from += inwards;
    *tip = sketch_arrow_head(sketch, *from, *tip, stroke);
}

static void paint_path(const Layer *layer) {
    Sketch *sketch = layer->sketch;
    Outline *outline = layer->content;
    Point *points = outline->path.points.items;
    size_t count = outline->path.points.count;
    for (size_t i = 0; i < count; i++)
        points[i] = place(layer, points[i]);
    outline->line.width *= layer->panel->zoom;
    Stroke stroke = style_stroke(outline->line);
    if (layer->panel->has_axes)
        sketch_clip(sketch, layer->panel->area);
    if (outline->starts_with_head)
        add_head(sketch, points, 1, count, stroke);
    if (outline->ends_with_head)
        add_head(sketch, points + count - 1, -1, count, stroke);
    sketch_path(sketch, outline->path, outline->fill, stroke);
    if (layer->panel->has_axes)
        sketch_unclip(sketch);
}

const Mark mark_path = {"canvas.path", "fill colour opacity width dash arrow | verbs coordinates",
                        read_path, paint_path, .needs_no_axes = true};

typedef struct {
    Label label;
    Point anchor, shares;
    double angle;
    Colour ink;
} Caption;

static void read_text(Layer *layer) {
    Sketch *sketch = layer->sketch;
    const Description *statement = layer->statement;
    /* In the order of Side; the label keeps a little away from its anchor. */
    static const Point directions[] = {{0, -1}, {1, 0}, {-1, 0}, {0, 1}, {0, 0}};
    Point way =
        directions[option_choice(sketch, statement, "side", "above right left below on", SIDE_ON)];
    double size = option_between(sketch, statement, "size", LABEL_SIZE, 1, 200);
    Label label = sketch_label(sketch, option_text(sketch, statement, "text"), size);
    if (!label.text)
        return;
    Caption *caption = layer->content = NEW(sketch->arena, Caption);
    *caption = (Caption){
        label,
        {option_number(sketch, statement, "x", 0), option_number(sketch, statement, "y", 0)},
        {0.5 - way.x * (0.5 + 0.35 * size / fmax(label.width, 1)),
         0.5 - way.y * (0.5 + 0.45 * size / label_height(&label))},
        -option_number(sketch, statement, "angle", 0) * HALF_TURN / 180,
        style_read(sketch, statement, (Style){.colour = INK}).colour};
    Rect rect = label_rect(&label, (Point){0, 0}, caption->shares);
    double along = cos(caption->angle), across = sin(caption->angle);
    for (int corner = 0; corner < 4; corner++) {
        double x = corner & 1 ? rect.left : rect.right, y = corner & 2 ? rect.top : rect.bottom;
        Point turned = {caption->anchor.x + x * along - y * across,
                        caption->anchor.y - x * across - y * along};
        include_point(layer, layer->panel->has_axes ? caption->anchor : turned, 1, 0.2 * size);
    }
}

static void paint_text(const Layer *layer) {
    const Caption *caption = layer->content;
    Label label = caption->label;
    if (layer->panel->zoom < 1)
        label = sketch_label(layer->sketch, label.text, fmax(label.size * layer->panel->zoom, 0.1));
    sketch_text(layer->sketch, label, place(layer, caption->anchor), caption->shares,
                caption->angle, caption->ink);
}

const Mark mark_text = {"canvas.text", "text x y side size angle colour opacity", read_text,
                        paint_text, .needs_no_axes = true};

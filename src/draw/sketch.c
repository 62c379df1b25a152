#include "draw/sketch.h"

#include "draw/options.h"

static PlotProblem *add_problem(Sketch *sketch, PlotProblem problem) {
    for (size_t i = 0; i < sketch->problems->count; i++)
        if (sketch->problems->items[i].statement == problem.statement)
            return &sketch->dropped;
    vec_push(sketch->arena, sketch->problems, problem);
    sketch->failed |= !problem.is_warning;
    return &vec_last(sketch->problems);
}

PlotProblem *sketch_fail(Sketch *sketch, const char *word, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_vprintf(sketch->arena, format, arguments);
    va_end(arguments);
    return add_problem(sketch, (PlotProblem){sketch->statement, message, .word = word});
}

PlotProblem *sketch_warn(Sketch *sketch, const char *message) {
    return add_problem(sketch, (PlotProblem){sketch->statement, message, .is_warning = true});
}

void sketch_unknown(Sketch *sketch, const char *message, const char *word, Strings known) {
    sketch_fail(sketch, word, "%s '%s'", message, word)->hint =
        unknown_word_hint(sketch->arena, word, known);
}

Label sketch_label(Sketch *sketch, const char *text, double size) {
    if (!text || !*text)
        return (Label){0};
    Label label = {.text = text, .size = size};
    sketch->setting->measure(sketch->setting->measurer, &label, sketch->statement);
    return label;
}

Label sketch_fit_label(Sketch *sketch, Label label, double width) {
    if (label.width > width)
        label = sketch_label(sketch, label_in_two_lines(sketch->arena, label.text), label.size);
    if (label.width > width)
        label = sketch_label(sketch, label.text, label.size * width / label.width);
    return label;
}

const char *sketch_format(Sketch *sketch, Scalar value, const char *format) {
    return label_format(sketch->arena, value, format, sketch->setting->language);
}

const char *sketch_format_option(Sketch *sketch, const Description *table) {
    const char *format = option_text(sketch, table, "format");
    const char *problem = format ? label_format_problem(sketch->arena, format) : NULL;
    if (problem)
        sketch_fail(sketch, "format", "'%s' is not a format for one value", format)->hint = problem;
    return problem ? NULL : format;
}

double label_ascent(const Label *label) {
    double capitals = 0.66 * label->size;
    return label->ascent > 1.2 * capitals ? label->ascent : capitals;
}

double label_height(const Label *label) {
    return label_ascent(label) + (label->descent > 0.35 * label->size ? label->descent : 0);
}

Rect label_rect(const Label *label, Point anchor, Point shares) {
    double left = anchor.x - shares.x * label->width;
    double top = anchor.y - shares.y * label_height(label);
    return (Rect){left, top, left + label->width, top + label_height(label)};
}

static void add_shape(Sketch *sketch, Shape shape) {
    vec_push(sketch->arena, &sketch->drawing->shapes, shape);
}

void sketch_path(Sketch *sketch, Path path, Colour fill, Stroke stroke) {
    if (path.verbs.count)
        add_shape(sketch, (Shape){SHAPE_PATH, .path = path, .fill = fill, .stroke = stroke});
}

void sketch_segment(Sketch *sketch, Point from, Point to, Stroke stroke) {
    Path path = {0};
    path_add_segment(sketch->arena, &path, from, to);
    sketch_path(sketch, path, (Colour){0}, stroke);
}

void sketch_rect(Sketch *sketch, Rect rect, Colour fill) {
    Path path = {0};
    path_add_rect(sketch->arena, &path, rect);
    sketch_path(sketch, path, fill, (Stroke){0});
}

void sketch_text(Sketch *sketch, Label label, Point anchor, Point shares, double angle,
                 Colour ink) {
    if (!label.text)
        return;
    Rect rect = label_rect(&label, (Point){0, 0}, shares);
    double x = rect.left, y = rect.top + label_ascent(&label);
    Point origin = {anchor.x + x * cos(angle) - y * sin(angle),
                    anchor.y + x * sin(angle) + y * cos(angle)};
    add_shape(sketch,
              (Shape){SHAPE_TEXT, .label = label, .origin = origin, .angle = angle, .ink = ink});
}

Point sketch_arrow_head(Sketch *sketch, Point from, Point tip, Stroke stroke) {
    double length = point_distance(from, tip);
    if (!(length > 0))
        return tip;
    double size = fmin(3.5 + 2.5 * stroke.width, 0.7 * length);
    Point base = point_between(tip, from, size / length);
    Point notch = point_between(tip, base, 0.75);
    Point wing = {(tip.y - base.y) * 0.38, (base.x - tip.x) * 0.38};
    Point corners[] = {
        tip, {base.x + wing.x, base.y + wing.y}, notch, {base.x - wing.x, base.y - wing.y}};
    Path head = {0};
    path_add_polygon(sketch->arena, &head, corners, COUNT_OF(corners));
    sketch_path(sketch, head, stroke.colour, (Stroke){0});
    return notch;
}

void sketch_raster(Sketch *sketch, Raster raster) {
    /* Painters cannot scale an image down to nothing, or up without bound. */
    double width = fabs(raster.area.right - raster.area.left);
    double height = fabs(raster.area.bottom - raster.area.top);
    if (width > 0.01 && height > 0.01 && width < 1e6 && height < 1e6)
        add_shape(sketch, (Shape){SHAPE_RASTER, .raster = raster});
}

void sketch_clip(Sketch *sketch, Rect area) {
    add_shape(sketch, (Shape){SHAPE_CLIP, .clip = area});
}

void sketch_unclip(Sketch *sketch) {
    add_shape(sketch, (Shape){.kind = SHAPE_UNCLIP});
}

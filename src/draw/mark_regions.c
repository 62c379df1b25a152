/* plot.regions and plot.contours. */
#include "draw/field.h"
#include "draw/marks.h"
#include "draw/options.h"
#include "draw/series.h"

enum { MOST_CLASSES = 32, MOST_LEVELS = 50, SHADES = 127 };

/* Pale enough for markers of the same colour to stand out. */
static const double PALEST = 0.07, DEEPEST = 0.3;

typedef struct {
    Field field;
    ContourKind kind;
    double level;
    size_t classes;
    Style boundary;
} Regions;

static Colour class_colour(size_t number, double depth) {
    return colour_faded(colour_of(COLOUR_SERIES, number), depth);
}

static void read_regions(Layer *layer) {
    Sketch *sketch = layer->sketch;
    const Description *statement = layer->statement;
    const Field *field = field_read(layer);
    if (!field)
        return;
    Regions *regions = layer->content = NEW(sketch->arena, Regions);
    Range range = field->range;
    bool is_probability = range.low >= 0 && range.high <= 1;
    double level = option_number(sketch, statement, "level", is_probability ? 0.5 : 0);
    *regions = (Regions){*field, CONTOUR_SMOOTH, level, 2,
                         style_read(sketch, statement, (Style){INK, .width = 1})};
    if (field->is_whole && range.low >= 0 && !option(statement, "level")) {
        regions->kind = CONTOUR_CLASS;
        regions->classes = (size_t)clamp(range.high + 1, 2, MOST_CLASSES);
        if (range.high >= MOST_CLASSES)
            sketch_fail(sketch, NULL, "classes count from 0 to at most %d", MOST_CLASSES - 1)
                ->hint = "give a level to part other values in two";
    } else if (is_probability && level > 0 && level < 1) {
        regions->kind = CONTOUR_PROBABILITY;
    }
    for (size_t number = 0; number < regions->classes; number++) {
        Scalar value = {.kind = SCALAR_INTEGER, .integer = number};
        const char *label =
            value_label(sketch, statement, number, value, sketch_format(sketch, value, NULL));
        legend_add(
            sketch, layer->panel->legend, label, number, SAMPLE_SWATCH,
            (Style){.colour = class_colour(number, DEEPEST), .hatch = hatch_of_series(number)});
        layer->panel->used_series |= (uint64_t)1 << number;
    }
    legend_add(sketch, layer->panel->legend, option_text(sketch, statement, "boundary"), NO_SERIES,
               SAMPLE_LINE, regions->boundary);
}

/* Entries from 1 shade class 0 and the next SHADES class 1, the deeper the surer. */
static uint8_t shade_by_sureness(const void *shading, double value) {
    const Regions *regions = shading;
    Range range = regions->kind == CONTOUR_PROBABILITY ? (Range){true, 0, 1} : regions->field.range;
    bool is_high = value >= regions->level;
    double sureness =
        (value - regions->level) / ((is_high ? range.high : range.low) - regions->level);
    if (isnan(value))
        return 0;
    return 1 + is_high * SHADES + (sureness > 0 ? (uint8_t)(fmin(sureness, 1) * (SHADES - 1)) : 0);
}

static void paint_regions(const Layer *layer) {
    Sketch *sketch = layer->sketch;
    const Regions *regions = layer->content;
    const DataGrid *grid = regions->field.grid;
    Stroke boundary = style_stroke(regions->boundary);
    field_clip(layer, grid);
    if (regions->kind == CONTOUR_CLASS) {
        for (size_t number = 0; number < regions->classes; number++) {
            Colour fill = class_colour(number, DEEPEST);
            sketch_path(sketch, field_contour(layer, grid, number, CONTOUR_CLASS, true), fill,
                        (Stroke){0});
            sketch_hatch(sketch, field_hatch(layer, grid, number, hatch_of_series(number)), fill);
        }
        for (size_t number = 1; number < regions->classes; number++)
            sketch_path(sketch, field_contour(layer, grid, number, CONTOUR_CLASS, false),
                        (Colour){0}, boundary);
    } else {
        Colour *palette = NEW_ARRAY(sketch->arena, Colour, 256);
        for (size_t i = 0; i < 2 * SHADES; i++)
            palette[1 + i] = class_colour(
                i / SHADES, PALEST + (DEEPEST - PALEST) * (double)(i % SHADES) / (SHADES - 1));
        field_paint_image(layer, grid, palette, shade_by_sureness, regions);
        sketch_path(sketch, field_contour(layer, grid, regions->level, regions->kind, false),
                    (Colour){0}, boundary);
    }
    sketch_unclip(sketch);
}

const Mark mark_regions = {"plot.regions",
                           "data optional level labels format boundary colour width dash",
                           read_regions, .paint = paint_regions};

typedef struct {
    const DataGrid *grid;
    VEC(Tick) levels;
    Style style;
} Levels;

static void add_level(const Layer *layer, Levels *levels, double value, const char *text) {
    Sketch *sketch = layer->sketch;
    const char *format = sketch_format_option(sketch, layer->statement);
    if (format || !text)
        text = sketch_format(sketch, real_scalar(value), format);
    if (!option_flag(sketch, layer->statement, "values", true))
        text = NULL;
    vec_push(sketch->arena, &levels->levels, (Tick){value, sketch_label(sketch, text, 7)});
}

static void add_round_levels(const Layer *layer, Levels *levels, Range range) {
    double about = option_between(layer->sketch, layer->statement, "levels", 10, 1, MOST_LEVELS);
    double largest = fmax(fabs(range.low), fabs(range.high));
    if (range.high - range.low <= fmax(1e-12 * largest, 1e-300))
        return;
    double step = round_step((range.high - range.low) / (about + 1));
    double first = floor(range.low / step) + 1;
    for (int i = 0; (first + i) * step < range.high; i++)
        add_level(layer, levels, (first + i) * step,
                  step_text(layer->sketch, (first + i) * step, step, largest));
}

static void read_contours(Layer *layer) {
    Sketch *sketch = layer->sketch;
    const Field *field = field_read(layer);
    if (!field)
        return;
    Levels *levels = layer->content = NEW(sketch->arena, Levels);
    levels->grid = field->grid;
    levels->style = style_read(sketch, layer->statement, (Style){MUTED, .width = 0.6});
    const Description *listed = option(layer->statement, "levels");
    if (!listed || listed->kind != DESCRIPTION_TABLE)
        add_round_levels(layer, levels, field->range);
    else if (listed->count > MOST_LEVELS)
        sketch_fail(sketch, "levels", "plot.contours draws at most %d levels", MOST_LEVELS);
    else if (option_numbers(sketch, layer->statement, "levels"))
        for (size_t i = 0; i < listed->count; i++)
            add_level(layer, levels, listed->items[i].number, NULL);
    legend_add(sketch, layer->panel->legend, option_text(sketch, layer->statement, "label"),
               NO_SERIES, SAMPLE_LINE, levels->style);
}

static void paint_contours(const Layer *layer) {
    Sketch *sketch = layer->sketch;
    const Levels *levels = layer->content;
    field_clip(layer, levels->grid);
    for (size_t i = 0; i < levels->levels.count; i++) {
        Tick level = levels->levels.items[i];
        Path path = field_contour(layer, levels->grid, level.value, CONTOUR_SMOOTH, false);
        sketch_path(sketch, path, (Colour){0}, style_stroke(levels->style));
        layer_add_note(layer, (Note){level.label, MUTED, anchors_along(sketch->arena, &path, 0.6),
                                     .side = SIDE_ON, .is_optional = true});
    }
    sketch_unclip(sketch);
}

const Mark mark_contours = {"plot.contours",
                            "data optional levels values format label colour opacity width dash",
                            read_contours, .paint = paint_contours};

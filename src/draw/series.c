#include "draw/series.h"

#include "base/number.h"
#include "base/text.h"
#include "draw/marks.h"
#include "draw/options.h"

/* More groups than MOST_LOOKS are told apart by shade alone, and only the outermost are named. */
enum { MOST_LOOKS = 12, MOST_GROUPS = 1000, MOST_TEXTS = 500, MOST_SERIES_BITS = 64 };

const char *value_label(Sketch *sketch, const Description *statement, size_t index, Scalar value,
                        const char *otherwise) {
    const Description *labels = option_table(sketch, statement, "labels");
    const char *key = value.kind == SCALAR_TEXT ? value.text : number_exact(sketch->arena, value);
    const char *label = option_text(sketch, labels, key);
    if (!label)
        label = item_text(sketch, labels, index);
    const char *format = option(statement, "text") ? NULL : sketch_format_option(sketch, statement);
    return label ? label : format ? sketch_format(sketch, value, format) : otherwise;
}

/* A label keeps its look throughout the figure, and no other label takes that look. */
static size_t choose_look(const Panel *panel, const char *label) {
    const Legend *legend = panel->legend;
    const LegendEntry *entry = legend_find(legend, label);
    if (entry)
        return entry->series;
    uint64_t used = panel->used_series;
    for (size_t i = 0; label && i < legend->entries.count; i++)
        used |= (uint64_t)1 << legend->entries.items[i].series % MOST_SERIES_BITS;
    size_t look = 0;
    while (look + 1 < MOST_SERIES_BITS && used >> look & 1)
        look++;
    return look;
}

static void dress(Layer *layer, Series *series, size_t look, Style style, unsigned samples) {
    if (option(layer->statement, "colour") && !option(layer->statement, "class"))
        style = style_of_series(0);
    if (!(samples & SAMPLE_MARKER))
        style.marker = MARKER_NONE;
    series->style = style = style_read(layer->sketch, layer->statement, style);
    if (style.colour.role == COLOUR_SERIES)
        layer->panel->used_series |= (uint64_t)1 << style.colour.value % MOST_SERIES_BITS;
    layer->y->series_count++;
    layer->y->series_colour = style.colour;
    if (style.marker != MARKER_NONE)
        samples |= SAMPLE_MARKER;
    if (samples & SAMPLE_LINE && layer->panel->legend->position == LEGEND_LINES)
        samples = 0;
    legend_add(layer->sketch, layer->panel->legend, series->label, look, samples, style);
}

Channel series_grouping(const Rows *rows) {
    const Description *class = option(rows->statement, "class");
    return rows_channel(rows, class ? class : option(rows->statement, "group"));
}

static SeriesList group_rows(const Rows *rows, const Channel *by) {
    Arena *arena = rows->sketch->arena;
    SeriesList groups = {0};
    size_t found = 0;
    for (size_t row = 0; row < rows->count; row++) {
        Scalar value = channel_at(by, row);
        /* Rows come group by group or in turns, so the search starts at the last one found. */
        size_t tried = 0;
        for (; tried < groups.count && !scalars_equal(groups.items[found].group, value); tried++)
            found = (found + 1) % groups.count;
        if (tried == groups.count) {
            if (groups.count == MOST_GROUPS) {
                sketch_fail(rows->sketch, by->name, "the rows fall into over %d groups",
                            MOST_GROUPS);
                break;
            }
            found = groups.count;
            vec_push(arena, &groups, (Series){.group = value});
        }
        vec_push(arena, &groups.items[found].rows, row);
    }
    return groups;
}

static bool is_class_number(Scalar value) {
    double number = scalar_number(value);
    return number >= 0 && number < MOST_SERIES_BITS && number == floor(number);
}

/* Class k has look k, as in plot.regions, whichever classes are present. */
static bool sort_classes(SeriesList *groups) {
    for (size_t i = 0; i < groups->count; i++)
        if (!is_class_number(groups->items[i].group))
            return false;
    for (size_t i = 1; i < groups->count; i++) {
        for (Series *at = &groups->items[i];
             at > groups->items && scalar_number(at[-1].group) > scalar_number(at->group); at--) {
            Series later = at[-1];
            at[-1] = *at;
            *at = later;
        }
    }
    return true;
}

/* Regions in the same panel have named the classes already. */
static const char *class_name(const Panel *panel, size_t class) {
    for (size_t i = 0; i < panel->legend->entries.count; i++) {
        const LegendEntry *entry = &panel->legend->entries.items[i];
        if (entry->series == class && entry->samples & SAMPLE_SWATCH && panel->x.is_tight)
            return entry->label.text;
    }
    return NULL;
}

void series_split(Layer *layer, const Rows *rows, unsigned samples, const char *name,
                  SeriesList *list) {
    Sketch *sketch = layer->sketch;
    const Description *statement = layer->statement, *class = option(statement, "class");
    Channel by = series_grouping(rows);
    SeriesList groups = group_rows(rows, &by);
    bool by_number = class && sort_classes(&groups);
    const char *label = option_text(sketch, statement, "label");
    for (size_t i = 0; i < groups.count; i++) {
        Series *series = &groups.items[i];
        Scalar value = groups.items[i].group;
        size_t index = by_number ? (size_t)scalar_number(value) : i;
        bool is_crowd = !by_number && groups.count > MOST_LOOKS;
        series->label = label ? label : name;
        if (by.rows && !label && (!is_crowd || i == 0 || i + 1 == groups.count)) {
            const char *known = by_number ? class_name(layer->panel, index) : NULL;
            const char *own = value_label(sketch, statement, index, value,
                                          known ? known : channel_text(&by, value, NULL));
            series->label = name ? arena_printf(sketch->arena, "%s, %s", name, own) : own;
        }
        size_t look = by_number ? index : choose_look(layer->panel, series->label);
        Style style = style_of_series(look);
        if (is_crowd && !label)
            style =
                (Style){colour_of(COLOUR_RAMP, 80 + 175 * i / (groups.count - 1)), .width = 0.8};
        dress(layer, series, look, style, samples);
        vec_push(sketch->arena, list, *series);
    }
}

void series_read_texts(const Rows *rows, Series *series) {
    Sketch *sketch = rows->sketch;
    Channel text = rows_channel(rows, option(rows->statement, "text"));
    if (!text.rows && rows->is_typed && rows->table && rows->table->columns.count > 2)
        text = (Channel){rows, .column = 2};
    if (text.rows && rows->count > MOST_TEXTS) {
        sketch_fail(sketch, "text", "%zu labels are more than the %d that a mark can have",
                    rows->count, MOST_TEXTS);
        return;
    }
    const char *format = sketch_format_option(sketch, rows->statement);
    for (size_t i = 0; text.rows && i < series->rows.count; i++) {
        Scalar value = channel_at(&text, series->rows.items[i]);
        vec_push(sketch->arena, &series->texts,
                 sketch_label(sketch, channel_text(&text, value, format), LABEL_SIZE));
    }
}

double read_onto_scale(Scale *scale, const Channel *channel, size_t row, bool padded) {
    double value = scale_value(scale, channel, row);
    scale_include(scale, value, padded);
    scale->has_fractions |= isfinite(value) && value != floor(value);
    return value;
}

static void read_points(Layer *layer, const Rows *rows, Channel x, Channel y, bool padded,
                        Series *series) {
    /* Without x, each group counts from 1, but classes only colour one run of points or bars. */
    bool is_one_run = option(layer->statement, "class") && layer->mark != &mark_line;
    size_t count = series->rows.count;
    series->points = (Points){NEW_ARRAY(layer->sketch->arena, Point, count), count, count};
    for (size_t i = 0; i < count; i++) {
        size_t row = series->rows.items[i];
        Point *point = &series->points.items[i];
        point->x = x.rows ? read_onto_scale(layer->x, &x, row, padded) : (is_one_run ? row : i) + 1;
        point->y = read_onto_scale(layer->y, &y, row, padded);
        if (!x.rows)
            scale_include(layer->x, point->x, padded);
    }
    series_read_texts(rows, series);
}

void offer_title(const Layer *layer, Scale *scale, const char *name) {
    if (!scale->is_used) {
        scale->name = name;
        scale->named_by = layer->mark->name;
    } else if (name && scale->named_by == layer->mark->name && !text_equal(name, scale->name) &&
               option(layer->statement, "label")) {
        scale->name = NULL;
    }
}

SeriesList *series_read(Layer *layer, const Rows *rows, unsigned samples, bool padded) {
    Sketch *sketch = layer->sketch;
    SeriesList *list = NEW(sketch->arena, SeriesList);
    layer->series = list;
    const Description *ys = option(layer->statement, "y");
    bool has_several = rows->table && ys && ys->count && ys->items[0].kind == DESCRIPTION_TEXT;
    Channel x = rows_channel_or_next(rows, "x");
    Channel y = has_several ? (Channel){0} : rows_channel_or_next(rows, "y");
    if (!ys && !y.rows && x.rows && rows->count) { /* the values may be their own labels */
        Channel text = rows_channel(rows, option(layer->statement, "text"));
        y = text.name && channel_at(&text, 0).kind != SCALAR_TEXT ? text : y;
    }
    if (!ys && !y.rows && x.rows && !option(layer->statement, "x")) {
        y = x;
        x = (Channel){0};
    }
    if (!has_several && !y.rows && rows->count)
        sketch_fail(sketch, NULL, "%s has no values for y", layer->mark->name)->hint =
            "name a program's rows with data = \"name\", or give x and y";
    if (y.values && y.values->kind == DESCRIPTION_TEXT)
        sketch_fail(sketch, y.values->text, "%s names a column but no data", layer->mark->name);
    offer_title(layer, layer->x, x.name);
    offer_title(layer, layer->y, y.name);
    for (size_t i = 0; i < (has_several ? ys->count : 1); i++) {
        size_t first = list->count;
        const char *name = NULL;
        if (has_several) {
            y = rows_channel(rows, &ys->items[i]);
            name = label_literal(sketch->arena, y.name);
            if (!option(layer->statement, "group"))
                name = value_label(sketch, layer->statement, i, item_scalar(sketch, &ys->items[i]),
                                   name);
        }
        series_split(layer, rows, samples, name, list);
        for (size_t j = first; j < list->count; j++)
            read_points(layer, rows, x, y, padded, &list->items[j]);
    }
    return list;
}

void series_add_note(const Layer *layer, const Series *series, size_t index, Point anchor,
                     double clearance, Side side) {
    if (index >= series->texts.count || !rect_holds(rect_grown(layer->panel->area, 0.1), anchor))
        return;
    Note note = {series->texts.items[index], INK, .clearance = clearance, .side = side};
    vec_push(layer->sketch->arena, &note.anchors, anchor);
    layer_add_note(layer, note);
}

void series_paint_markers(const Layer *layer, const Series *series) {
    if (series->style.marker == MARKER_NONE)
        return;
    Rect area = layer->panel->area;
    Arena *scratch = arena_new();
    Points shown = {0};
    for (size_t i = 0; i < series->points.count; i++) {
        Point point = layer_position(layer, series->points.items[i]);
        if (rect_holds(rect_grown(area, 0.1), point))
            vec_push(scratch, &shown, point);
    }
    sketch_markers(layer->sketch, shown.items, shown.count, series->style, area);
    arena_free(scratch);
}

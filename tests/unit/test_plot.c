/* draw/ on its own, as a live lab uses it: descriptions and data in, shapes out. */
#include "unit.h"

#include "base/text.h"
#include "draw/contour.h"
#include "draw/sketch.h"
#include "script/describe.h"

#include <float.h>
#include <glib.h>
#include <string.h>

static void measure(void *measurer, Label *label, size_t statement) {
    (void)measurer, (void)statement;
    label->width = 0.5 * label->size * g_utf8_strlen(label->text, -1);
    label->ascent = 0.7 * label->size;
}

static Described describe(const Context *context, const char *script, const Data *data) {
    Chapter *chapter = NEW(context->arena, Chapter);
    *chapter = (Chapter){.lang = "en", .language = language_find("en")};
    Node *root = node_new(context->arena, NODE_DOCUMENT, test_span(context, script));
    root->as.chapter = chapter;
    Node *node = node_add(context->arena, root, NODE_FIGURE);
    node->text = script;
    node->as.figure = &(Figure){FIGURE_INLINE_SCRIPT, .body = root->span, .data = data};
    Described described = describe_figure(context, node, &(Precompiled){.arena = context->arena});
    assert_non_null(described.description);
    return described;
}

static const Drawing *draw_with(const Context *context, const Description *description,
                                const Data *data) {
    PlotSetting setting = {data, language_find("en"), .measure = measure};
    PlotProblems problems = {0};
    return plot_draw(context->arena, description, &setting, &problems);
}

static const Drawing *draw(const Context *context, const char *script) {
    Data none = {0};
    const Drawing *drawing =
        draw_with(context, describe(context, script, &none).description, &none);
    assert_non_null(drawing);
    return drawing;
}

/* All its text in the order of painting, each piece followed by a bar. */
static const char *texts(const Context *context, const Drawing *drawing) {
    Buffer out = {.arena = context->arena};
    for (size_t i = 0; i < drawing->shapes.count; i++)
        if (drawing->shapes.items[i].kind == SHAPE_TEXT)
            buffer_printf(&out, "%s|", drawing->shapes.items[i].label.text);
    return buffer_text(&out);
}

static void assert_y_ticks(const Context *context, const char *values, const char *axis,
                           const char *expected) {
    const char *script = arena_printf(
        context->arena, "plot.line{ y = {%s} } plot.axes{ x = { ticks = {} }, y = {%s} }", values,
        axis);
    assert_string_equal(texts(context, draw(context, script)), expected);
}

static void ticks_are_round_and_distinct(void **state) {
    assert_y_ticks(*state, "0.0003, 0.4979", "", "0.0|0.1|0.2|0.3|0.4|0.5|");
    assert_y_ticks(*state, "-0.99, 1", "", "−1.0|−0.5|0.0|0.5|1.0|");
    assert_y_ticks(*state, "1, 4", "", "1|2|3|4|");
    assert_y_ticks(*state, "0, 1", "percent = true", "0%|20%|40%|60%|80%|100%|");
    assert_y_ticks(*state, "0.001, -5, 1", "scale = 'log'", "0.001|0.01|0.1|1|");
    assert_y_ticks(*state, "1e-8, 1e-5", "scale = 'log'", "10⁻⁸|10⁻⁷|10⁻⁶|10⁻⁵|");
    assert_y_ticks(*state, "0, 4", "ticks = {0, {math.pi, 'π'}, {7, 'far'}}", "0|π|");
    assert_y_ticks(*state, "0, 0", "", "−1|0|1|");
    assert_y_ticks(*state, "0/0, 1/0", "", "0.0|0.2|0.4|0.6|0.8|1.0|");
}

static void an_axis_is_labelled_once_only_if_panels_agree(void **state) {
    const char *panel = "plot.panel{} plot.line{ y = {0, %d} }"
                        "plot.axes{ x = { ticks = {} }, y = { label = 'y', ticks = {1} } }";
    for (int top = 2; top <= 3; top++) {
        const Context *context = *state;
        const char *script =
            arena_printf(context->arena, "%s%s", arena_printf(context->arena, panel, 2),
                         arena_printf(context->arena, panel, top));
        assert_string_equal(texts(context, draw(context, script)), top == 2 ? "1|y|" : "1|y|1|y|");
    }
}

static void a_long_title_breaks_outside_formulas(void **state) {
    const Drawing *drawing =
        draw(*state, "plot.axes{ x = { ticks = {} }, y = { ticks = {}, label ="
                     "'a rather long title with $a + b + c$ in the middle of it' } }");
    assert_string_equal(texts(*state, drawing),
                        "a rather long title with\n$a + b + c$ in the middle of it|");
}

static Data table_data(Arena *arena, const char *name, size_t width, const double *cells,
                       size_t count) {
    static const char *const names[] = {"a", "b", "c", "d"};
    DataTable *table = NEW(arena, DataTable);
    table->name = name;
    for (size_t i = 0; i < width; i++)
        vec_push(arena, &table->columns, names[i]);
    for (size_t i = 0; i < count; i++)
        vec_push(arena, &table->cells, real_scalar(cells[i]));
    Data data = {0};
    vec_push(arena, &data.tables, table);
    return data;
}

static void one_description_follows_new_data(void **state) {
    const Context *context = *state;
    Data small = table_data(context->arena, "t", 3, (double[]){0, 0, 1, 1, 0, 0.25}, 6);
    Data large = table_data(context->arena, "t", 3, (double[]){0, 0, 0, 1, 0, 0.5, 1, 1, 0.75}, 9);
    Described named = describe(context, "plot.network{ activations = 't' }", &small);
    assert_false(named.read_data);
    assert_string_equal(texts(context, draw_with(context, named.description, &small)),
                        "1.00|0.25|");
    assert_string_equal(texts(context, draw_with(context, named.description, &large)),
                        "0.00|0.50|0.75|");
    assert_true(describe(context, "plot.line{ y = data.column('t', 1) }", &small).read_data);
}

static void a_class_keeps_its_colour_when_others_are_absent(void **state) {
    const Drawing *drawing = draw(*state, "plot.points{ x = {1}, y = {1}, class = {2} }");
    size_t markers = 0;
    for (size_t i = 0; i < drawing->shapes.count; i++) {
        const Shape *shape = &drawing->shapes.items[i];
        if (shape->kind == SHAPE_PATH && shape->fill.role == COLOUR_SERIES) {
            assert_int_equal(shape->fill.value, 2);
            markers++;
        }
    }
    assert_int_equal(markers, 2); /* one is in the legend */
}

/* The box around all that a drawing fills or strokes in one colour. */
static Rect extent_of(const Drawing *drawing, bool is_fill, ColourRole role, uint32_t value) {
    Rect box = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    for (size_t i = 0; i < drawing->shapes.count; i++) {
        const Shape *shape = &drawing->shapes.items[i];
        Colour colour = is_fill ? shape->fill : shape->stroke.colour;
        if (shape->kind != SHAPE_PATH || colour.role != role || colour.value != value)
            continue;
        for (size_t j = 0; j < shape->path.points.count; j++) {
            Point at = shape->path.points.items[j];
            box = (Rect){fmin(box.left, at.x), fmin(box.top, at.y), fmax(box.right, at.x),
                         fmax(box.bottom, at.y)};
        }
    }
    return box;
}

static void horizontal_bars_read_downwards(void **state) {
    const Drawing *drawing = draw(*state, "plot.bars{ x = {'a', 'b'}, y = {1, 3}, class = {0, 1},"
                                          " horizontal = true } plot.legend{ position = 'none' }");
    Rect a = extent_of(drawing, true, COLOUR_SERIES, 0),
         b = extent_of(drawing, true, COLOUR_SERIES, 1);
    assert_true(a.left == b.left && a.bottom < b.top);
    assert_float_equal(b.right - b.left, 3 * (a.right - a.left), 0.01);
}

static void a_bars_label_stands_beyond_it(void **state) {
    const Drawing *drawing =
        draw(*state, "plot.bars{ y = {-9, 99}, text = {'−9 m', '99 m'}, horizontal = true }"
                     "plot.figure{ width = 200 }");
    Rect bars = extent_of(drawing, true, COLOUR_SERIES, 0);
    const Shape *high = &vec_last(&drawing->shapes), *low = high - 1;
    assert_string_equal(low->label.text, "−9 m");
    assert_string_equal(high->label.text, "99 m");
    assert_true(low->origin.x + low->label.width < bars.left && high->origin.x > bars.right);
}

static void a_column_can_label_its_own_bars(void **state) {
    const Context *context = *state;
    Data data = table_data(context->arena, "t", 2, (double[]){1, 20, 2, 50}, 4);
    Described script = describe(context, "plot.bars{ data = 't', text = 'b' }", &data);
    assert_string_equal(texts(context, draw_with(context, script.description, &data)),
                        "1|2|a|0|10|20|30|40|50|60|b|20|50|");
}

static void an_error_bar_spans_its_range(void **state) {
    static const char *const ranges[] = {"y = 3, error = 1", "y = 2, y2 = 4", "y = 4, y2 = 2"};
    const Context *context = *state;
    for (size_t i = 0; i < COUNT_OF(ranges); i++) {
        const Drawing *drawing = draw(
            context, arena_printf(context->arena,
                                  "plot.line{ x = {0, 2}, y = {2, 4} } plot.errors{ x = 1, %s }",
                                  ranges[i]));
        Rect line = extent_of(drawing, false, COLOUR_SERIES, 0);
        Rect bar = extent_of(drawing, false, COLOUR_INK, 0);
        assert_float_equal(bar.top, line.top, 0.01);
        assert_float_equal(bar.bottom, line.bottom, 0.01);
        assert_float_equal(bar.left + bar.right, line.left + line.right, 0.01);
    }
}

static Rect bars_of(const Drawing *drawing, uint32_t series) {
    return extent_of(drawing, true, COLOUR_SERIES, series);
}

static const Drawing *draw_bare(const Context *context, const char *script) {
    return draw(context,
                arena_printf(context->arena, "%s plot.legend{ position = 'none' }", script));
}

/* All that is filled must lie where the logarithms of its values would on linear axes. */
static void a_log_axis_shows_widths_as_a_linear_one_shows_logarithms(void **state) {
    static const char *const marks[][2] = {
        {"plot.bars{ x = {v(1), v(2), v(4)}, y = {1, 2, 3} }", "x"},
        {"plot.bars{ x = {v(1), v(2), v(4)}, y = {1, 2, 3}, horizontal = true }", "y"},
        {"plot.histogram{ x = {v(1.1), v(1.2), v(2.6), v(3.9)} }", "x"},
        {"plot.heatmap{ x = {v(1), v(2), v(4)}, y = 1, value = {1, 2, 3} }", "x"},
        {"plot.heatmap{ y = {v(1), v(2), v(4)}, x = 1, value = {1, 2, 3} }", "y"}};
    const Context *context = *state;
    for (size_t i = 0; i < COUNT_OF(marks); i++) {
        const Drawing *both[2];
        for (int is_log = 0; is_log < 2; is_log++)
            both[is_log] =
                draw(context, arena_printf(context->arena,
                                           "local function v(n) return %s end %s plot.axes{ %s = { "
                                           "scale = '%s', ticks = {}, min = v(0), max = v(5) } }",
                                           is_log ? "10^n" : "n", marks[i][0], marks[i][1],
                                           is_log ? "log" : "linear"));
        assert_int_equal(both[0]->shapes.count, both[1]->shapes.count);
        for (size_t j = 0; j < both[0]->shapes.count; j++) {
            const Shape *linear = &both[0]->shapes.items[j], *log = &both[1]->shapes.items[j];
            if (linear->kind != SHAPE_PATH)
                continue;
            assert_int_equal(linear->path.points.count, log->path.points.count);
            for (size_t k = 0; k < linear->path.points.count; k++)
                assert_true(
                    point_distance(linear->path.points.items[k], log->path.points.items[k]) < 0.01);
        }
    }
}

static void bars_stand_side_by_side_only_if_they_would_hide_each_other(void **state) {
    const Drawing *two = draw_bare(*state, "plot.bars{ y = {1} } plot.bars{ y = {1} }");
    assert_true(bars_of(two, 0).right < bars_of(two, 1).left);
    const Drawing *marked = draw_bare(*state, "plot.bars{ y = {1, 2} } plot.bars{ x = 2, y = 2 }");
    assert_true(bars_of(marked, 0).right == bars_of(marked, 1).right);
    const Drawing *opposed = draw_bare(*state, "plot.bars{ y = {1} } plot.bars{ y = {-2} }");
    assert_true(bars_of(opposed, 0).left == bars_of(opposed, 1).left);
    const Drawing *classes = draw_bare(*state, "plot.bars{ y = {1, 1, 2}, class = {0, 0, 1} }");
    assert_true(bars_of(classes, 0).right < bars_of(classes, 1).left);
}

static void an_error_bar_stands_on_its_own_bar(void **state) {
    static const char *const scripts[] = {
        "plot.bars{ x = 1, y = {3, 3}, group = {'p', 'q'} } plot.errors{ x = 1, y = 3, error = 1, "
        "group = 'q' }",
        "plot.bars{ x = 1, y = {3, 3}, class = {1, 0} } plot.errors{ x = 1, y = 3, error = 1, "
        "class = 1 }",
        "plot.errors{ x = 1, y = 4, error = 1 } plot.bars{ y = 3 } plot.bars{ y = 4 }",
        "plot.bars{ y = 3 } plot.bars{ y = 3 } plot.errors{ x = 1, y = 3, error = 1 } plot.bars{ y "
        "= 3 }"};
    for (size_t i = 0; i < COUNT_OF(scripts); i++) {
        const Drawing *drawing = draw_bare(*state, scripts[i]);
        Rect bar = bars_of(drawing, 1), error = extent_of(drawing, false, COLOUR_INK, 0);
        assert_float_equal(bar.left + bar.right, error.left + error.right, 0.01);
    }
    const Drawing *lying = draw_bare(
        *state, "plot.bars{ y = 3, horizontal = true } plot.errors{ x = 1, y = 3, error = 1 }");
    Rect error = extent_of(lying, false, COLOUR_INK, 0);
    assert_float_equal(error.left + error.right, 2 * bars_of(lying, 0).right, 0.01);
}

static void error_bars_part_when_their_bars_tie(void **state) {
    static const char *const scripts[] = {
        "plot.bars{ y = {3, 4} } plot.bars{ y = {3, 5} } p{3, 4} q{3, 5}",
        "plot.bars{ y = {3, 4} } plot.bars{ y = {3, 5} } q{3, 5} p{3, 4}",
        "plot.bars{ y = {3, 4} } plot.bars{ y = {3, 4} } p{3, 4} q{3, 4}",
        "plot.bars{ y = {3, 4} } p{3, 4} p{3, 4} plot.bars{ y = {3, 4} } q{3, 4}"};
    for (size_t i = 0; i < COUNT_OF(scripts); i++) {
        const Drawing *drawing = draw_bare(
            *state, arena_printf(((Context *)*state)->arena,
                                 "function p(y) plot.errors{ x = {1, 2}, y = y, error = 1 } end "
                                 "function q(y) plot.errors{ x = {1, 2}, y = y, error = 1, "
                                 "colour = 'red' } end %s",
                                 scripts[i]));
        Rect bars = bars_of(drawing, 0), errors = extent_of(drawing, false, COLOUR_INK, 0);
        assert_float_equal(bars.left + bars.right, errors.left + errors.right, 0.01);
    }
}

static void histograms_share_their_bins_and_show_through(void **state) {
    const Context *context = *state;
    Data data = table_data(context->arena, "t", 2, (double[]){0.1, 9.2, 9.3, 9.4}, 4);
    Described script = describe(context,
                                "plot.histogram{ data = 't', x = 'a', label = 'A' }"
                                "plot.histogram{ data = 't', x = 'b', label = 'B' }"
                                "plot.legend{ position = 'none' } plot.axes{ x = { ticks = {} } }",
                                &data);
    const Drawing *drawing = draw_with(context, script.description, &data);
    assert_true(bars_of(drawing, 0).right == bars_of(drawing, 1).right);
    assert_true(vec_last(&drawing->shapes).fill.opacity < 1);
    assert_null(strchr(texts(context, drawing), 'a'));
}

static void a_bar_stands_at_its_value_and_never_vanishes(void **state) {
    Rect bin = bars_of(
        draw(*state,
             "plot.histogram{ x = {1, 2, 3}, bins = 3 } plot.axes{ x = { min = 0, max = 4 } }"),
        0);
    Rect line = extent_of(
        draw(*state,
             "plot.line{ x = {0.5, 3.5}, y = {0, 1} } plot.axes{ x = { min = 0, max = 4 } }"),
        false, COLOUR_SERIES, 0);
    assert_float_equal(bin.right - bin.left, line.right - line.left, 8);
    const Drawing *low =
        draw(*state, "plot.bars{ y = {1, 99} } plot.errors{ x = 1, y = 1, error = 1 }");
    assert_float_equal(bars_of(low, 0).bottom, extent_of(low, false, COLOUR_MUTED, 0).bottom - 3,
                       0.01);
    Rect thin = bars_of(draw_bare(*state, "plot.bars{ x = {1, 2, 9999}, y = 1, class = {0, 0, 1} } "
                                          "plot.axes{ x = { max = 11000 } }"),
                        1);
    assert_true(thin.right - thin.left > 0.7);
}

/* How many separate pieces the last shape has. */
static size_t piece_count(const Drawing *drawing) {
    const Path *path = &vec_last(&drawing->shapes).path;
    size_t moves = 0;
    for (size_t i = 0; i < path->verbs.count; i++)
        moves += path->verbs.items[i] == PATH_MOVE;
    return moves;
}

static void a_pole_breaks_a_curve_and_runs_off_the_axes(void **state) {
    const Drawing *drawing =
        draw(*state, "plot.curve{ math.tan, from = -5, to = 5 } plot.axes{ x = { ticks = {} } }");
    assert_string_equal(texts(*state, drawing), "−10|−5|0|5|10|");
    assert_int_equal(piece_count(drawing), 5);
    const Drawing *band =
        draw(*state, "plot.area{ math.tan, from = -5, to = 5 } plot.axes{ x = { ticks = {} } }");
    assert_string_equal(texts(*state, band), texts(*state, drawing));
}

static void a_missing_value_breaks_a_band(void **state) {
    Drawing drawing = *draw(*state, "plot.area{ y = {1, 2, 0/0, 2, 1} }");
    drawing.shapes.count--; /* the end of its clip */
    assert_int_equal(piece_count(&drawing), 2);
}

static void hatching_stays_within_its_region(void **state) {
    const Drawing *drawing =
        draw(*state, "plot.regions{ function(x) return x // 1 end, x = {0, 3.9}, y = {0, 1} }"
                     "plot.legend{ position = 'none' }");
    assert_true(isinf(extent_of(drawing, false, COLOUR_SERIES, 1).left));
    Rect region = extent_of(drawing, true, COLOUR_SERIES, 2);
    Rect hatching = extent_of(drawing, false, COLOUR_SERIES, 2);
    assert_float_equal(hatching.left, region.left, 2);
    assert_float_equal(hatching.right, region.right, 2);
}

static const Drawing *draw_narrow(const Context *context, const char *script) {
    Data none = {0};
    PlotSetting setting = {&none, language_find("en"), .measure = measure};
    return plot_draw_narrow(context->arena, draw(context, script), &setting);
}

static void a_drawing_beside_others_takes_its_share(void **state) {
    static const struct {
        const char *script;
        size_t abreast;
        double least, most, on_a_phone;
    } cases[] = {{"plot.line{ y = {1, 2} }", 2, 176, 176, 240},
                 {"plot.line{ y = {1, 2} }", 3, 114, 115, 240},
                 {"plot.line{ y = {1, 2} } plot.figure{ width = 200 }", 2, 200, 200, 0},
                 {"canvas.line{ {0, 0}, {260, 20} }", 2, 260, 280, 0}};
    const Context *context = *state;
    Data none = {0};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        PlotSetting setting = {&none, language_find("en"), measure, .abreast = cases[i].abreast};
        const Description *description = describe(context, cases[i].script, &none).description;
        const Drawing *part = plot_draw(context->arena, description, &setting, &(PlotProblems){0});
        assert_true(part->width >= cases[i].least && part->width <= cases[i].most);
        const Drawing *narrow = plot_draw_narrow(context->arena, part, &setting);
        assert_true((narrow ? narrow->width : 0) == cases[i].on_a_phone);
    }
}

static void only_a_drawing_that_gains_gets_a_narrow_layout(void **state) {
    const Drawing *one = draw_narrow(*state, "plot.line{ y = {1, 2} }");
    const Drawing *two =
        draw_narrow(*state, "plot.line{ y = {1, 2} } plot.panel{} plot.bars{ y = 1 }");
    assert_true(one->width == 240 && two->width == 240 && two->height > 1.8 * one->height);
    assert_null(draw_narrow(*state, "plot.line{ y = {1, 2} } plot.figure{ width = 200 }"));
    assert_null(draw_narrow(*state, "canvas.line{ {0, 0}, {330, 20} }"));
}

static void labels_never_overlap(void **state) {
    const Drawing *drawing = draw(*state, "local x, y, text = {}, {}, {}\n"
                                          "for i = 1, 30 do\n"
                                          "  x[i], y[i] = math.random()^3, math.random()^3\n"
                                          "  text[i] = 'point ' .. i\n"
                                          "end\n"
                                          "plot.points{ x = x, y = y, text = text }");
    Rect rects[30];
    size_t count = 0;
    for (size_t i = 0; i < drawing->shapes.count; i++) {
        const Shape *shape = &drawing->shapes.items[i];
        if (shape->kind != SHAPE_TEXT || !text_starts_with(shape->label.text, "point"))
            continue;
        Rect rect = label_rect(&shape->label, shape->origin, (Point){0, 1});
        for (size_t j = 0; j < count; j++)
            assert_true(rect.right < rects[j].left || rects[j].right < rect.left ||
                        rect.bottom < rects[j].top || rects[j].bottom < rect.top);
        rects[count++] = rect;
    }
    assert_int_equal(count, 30);
}

static void thinning_keeps_a_spike_and_a_gap(void **state) {
    enum { COUNT = 100000 };
    Arena *arena = ((Context *)*state)->arena;
    Point *points = NEW_ARRAY(arena, Point, COUNT);
    for (size_t i = 0; i < COUNT; i++)
        points[i] = (Point){300.0 * i / COUNT, i == 777 ? 5 : i == 50000 ? NAN : 100};
    Path path = {0};
    path_add_clipped(arena, &path, points, COUNT, (Rect){0, 0, 300, 200});
    size_t moves = 0, spikes = 0;
    for (size_t i = 0; i < path.points.count; i++) {
        moves += path.verbs.items[i] == PATH_MOVE;
        spikes += path.points.items[i].y == 5;
    }
    assert_int_equal(moves, 2);
    assert_int_equal(spikes, 1);
    assert_in_range(path.points.count, 5, 40);
}

static DataGrid sampled(Arena *arena, double (*function)(double, double)) {
    enum { SIDE = 41 };
    double *values = NEW_ARRAY(arena, double, SIDE *SIDE);
    for (int row = 0; row < SIDE; row++)
        for (int column = 0; column < SIDE; column++)
            values[row * SIDE + column] = function(column / 20.0 - 1, row / 20.0 - 1);
    return (DataGrid){"grid", -1, 1, -1, 1, SIDE, SIDE, values};
}

static double steep_sigmoid(double x, double y) {
    return 1 / (1 + exp(-200 * (x + 0.3 * y - 0.11)));
}

static double step(double x, double y) {
    return x + 0.3 * y > 0.11;
}

static void boundaries_lie_where_they_should(void **state) {
    Arena *arena = ((Context *)*state)->arena;
    DataGrid cone = sampled(arena, hypot), soft = sampled(arena, steep_sigmoid);
    DataGrid hard = sampled(arena, step);
    Contours circle = contour_trace(arena, &cone, 0.63, CONTOUR_SMOOTH, false);
    assert_int_equal(circle.count, 1);
    for (size_t i = 0; i < circle.items[0].count; i++)
        assert_float_equal(point_distance(circle.items[0].items[i], (Point){0, 0}), 0.63, 0.001);
    Contours lines[] = {contour_trace(arena, &soft, 0.5, CONTOUR_PROBABILITY, false),
                        contour_trace(arena, &hard, 1, CONTOUR_CLASS, false)};
    for (size_t kind = 0; kind < 2; kind++) {
        assert_int_equal(lines[kind].count, 1);
        Points line = lines[kind].items[0];
        /* A step's stairs would stray by half a sample, 0.025; its ends have nothing to go by. */
        for (size_t i = 8; i + 8 < line.count; i++)
            assert_float_equal(line.items[i].x + 0.3 * line.items[i].y, 0.11, kind ? 0.012 : 1e-6);
    }
}

static void assert_paintable(const Drawing *drawing) {
    assert_true(drawing->width >= 1 && drawing->width < 5000);
    assert_true(drawing->height >= 1 && drawing->height < 5000);
    for (size_t i = 0; i < drawing->shapes.count; i++) {
        const Shape *shape = &drawing->shapes.items[i];
        for (size_t j = 0; shape->kind == SHAPE_PATH && j < shape->path.points.count; j++)
            assert_true(point_distance(shape->path.points.items[j], (Point){0, 0}) < 1e5);
        if (shape->kind == SHAPE_TEXT)
            assert_true(point_distance(shape->origin, (Point){0, 0}) < 1e5);
    }
}

static void any_numbers_give_a_picture_or_a_problem(void **state) {
    static const double awkward[] = {0,         1,       2,     -1,       0.5,      1 + DBL_EPSILON,
                                     1e-310,    1e-299,  1e300, -1e300,   NAN,      INFINITY,
                                     -INFINITY, DBL_MAX, 1e15,  1e15 + 1, 1 + 1e-11};
    static const char *const marks[] = {
        "line{ data = 't', marker = 'plus', steps = true }",
        "line{ data = 't', slope = 'a', intercept = 'b', text = 'c' }",
        "points{ data = 't', class = 'c', text = 'd' }",
        "area{ data = 't', y2 = 'c' }",
        "bars{ data = 't', group = 'c', text = 'd' }",
        "bars{ data = 't', group = 'c', text = 'd', horizontal = true }",
        "errors{ data = 't' }",
        "bars{ data = 't' } plot.bars{ data = 't' } plot.errors{ data = 't', group = 'd' }",
        "histogram{ data = 't', density = true }",
        "arrow{ data = 't' }",
        "rule{ data = 't', x = 'a', text = 'b' }",
        "heatmap{ data = 't' }",
        "heatmap{ data = 'g' }",
        "regions{ data = 'g' }",
        "contours{ data = 'g' }",
        "network{ weights = 't', values = true }"};
    static const char *const axes[] = {
        "", "plot.axes{ x = { scale = 'log' }, y = { scale = 'log' } }",
        "plot.axes{ x = { min = 1 }, y = { max = 1, reverse = true }, equal = true }"};
    const Context *context = *state;
    GRand *random = g_rand_new_with_seed(1);
    size_t drawn = 0, tried = 0;
    for (size_t i = 0; i < COUNT_OF(marks) * COUNT_OF(axes); i++) {
        const char *script = arena_printf(context->arena, "plot.%s %s", marks[i / COUNT_OF(axes)],
                                          axes[i % COUNT_OF(axes)]);
        const Description *description = describe(context, script, &(Data){0}).description;
        for (int round = 0; round < 60; round++, tried++) {
            Context inner = *context;
            inner.arena = arena_new();
            double cells[16], few[3];
            for (size_t j = 0; j < COUNT_OF(few); j++)
                few[j] = awkward[g_rand_int_range(random, 0, COUNT_OF(awkward))];
            for (size_t j = 0; j < COUNT_OF(cells); j++)
                cells[j] = few[g_rand_int_range(random, 0, COUNT_OF(few))];
            Data data = table_data(inner.arena, "t", 4, cells, 4 * (round % 5));
            DataGrid grid = {"g", 0, round % 4 ? 1 : few[0], 0, 1, 4, 4, cells};
            vec_push(inner.arena, &data.grids, &grid);
            const Drawing *drawing = draw_with(&inner, description, &data);
            if (drawing)
                assert_paintable(drawing);
            PlotSetting setting = {&data, language_find("en"), .measure = measure};
            const Drawing *narrow =
                drawing ? plot_draw_narrow(inner.arena, drawing, &setting) : NULL;
            if (narrow)
                assert_paintable(narrow);
            drawn += drawing != NULL;
            arena_free(inner.arena);
        }
    }
    g_rand_free(random);
    assert_true(drawn > tried * 2 / 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(ticks_are_round_and_distinct),
        TEST(an_axis_is_labelled_once_only_if_panels_agree),
        TEST(a_long_title_breaks_outside_formulas),
        TEST(one_description_follows_new_data),
        TEST(a_class_keeps_its_colour_when_others_are_absent),
        TEST(horizontal_bars_read_downwards),
        TEST(a_bars_label_stands_beyond_it),
        TEST(a_column_can_label_its_own_bars),
        TEST(an_error_bar_spans_its_range),
        TEST(a_log_axis_shows_widths_as_a_linear_one_shows_logarithms),
        TEST(bars_stand_side_by_side_only_if_they_would_hide_each_other),
        TEST(an_error_bar_stands_on_its_own_bar),
        TEST(error_bars_part_when_their_bars_tie),
        TEST(histograms_share_their_bins_and_show_through),
        TEST(a_bar_stands_at_its_value_and_never_vanishes),
        TEST(a_pole_breaks_a_curve_and_runs_off_the_axes),
        TEST(a_missing_value_breaks_a_band),
        TEST(hatching_stays_within_its_region),
        TEST(a_drawing_beside_others_takes_its_share),
        TEST(only_a_drawing_that_gains_gets_a_narrow_layout),
        TEST(labels_never_overlap),
        TEST(thinning_keeps_a_spike_and_a_gap),
        TEST(boundaries_lie_where_they_should),
        TEST(any_numbers_give_a_picture_or_a_problem),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

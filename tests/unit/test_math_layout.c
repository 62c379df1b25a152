/* Positions are for TeX Gyre Termes Math at 10 points. */
#include "unit.h"

#include "html/mathml.h"
#include "math/parser.h"
#include "type/math.h"

#include <math.h>

enum { SIZE = 10, WIDE = 1000 };

/* A line for each run, rule and picture, with its place. */
static void dump_box(Buffer *out, const Box *box, float x, float y) {
    switch (box->kind) {
    case BOX_GROUP:
        for (size_t i = 0; i < box->children.count; i++) {
            Placed child = box->children.items[i];
            dump_box(out, child.box, x + child.x, y + child.y);
        }
        break;
    case BOX_GLYPHS:
        buffer_printf(out, "%.2f %.2f text %.1fpt %.2f \"%s\"\n", x, y, box->run.size, box->width,
                      box->run.text);
        break;
    case BOX_RULE:
    case BOX_PICTURE:
        buffer_printf(out, "%.2f %.2f %s %.2f x %.2f\n", x, y - box->height,
                      box->kind == BOX_RULE ? "rule" : "picture", box->width,
                      box->height + box->depth);
        break;
    case BOX_MARK:
        break;
    }
}

typedef struct {
    Arena *arena;
    MathCommands *commands;
    MathSetter *setter;
} Bench;

static Bench bench_of(const Context *context) {
    Shaper *shaper = shaper_new(context, fonts_new(context, NEW(context->arena, Settings)));
    return (Bench){context->arena, math_commands_new(context->arena, NULL, context->diagnostics),
                   math_setter_new(context->arena, shaper)};
}

static const MathNode *tree_of(Bench bench, const char *tex, bool display) {
    MathFormula formula =
        math_parse(bench.arena, bench.commands, (MathSource){tex, .display = display});
    assert_non_null(formula.tree);
    return formula.tree;
}

static const Box *display(Bench bench, const char *tex, float width) {
    return math_set_display(bench.setter, tree_of(bench, tex, true), SIZE, width, (Span){0}).box;
}

static const char *dump(Bench bench, const char *tex, float width) {
    Buffer out = {.arena = bench.arena};
    dump_box(&out, display(bench, tex, width), 0, 0);
    return buffer_text(&out);
}

static void places_scripts(void **state) {
    Bench bench = bench_of(*state);
    assert_string_equal(dump(bench, "V_i^2", WIDE), "0.00 0.00 text 10.0pt 6.11 \"V\"\n"
                                                    "6.11 2.77 text 7.4pt 2.53 \"i\"\n"
                                                    "7.16 -3.39 text 7.4pt 4.22 \"2\"\n");
    assert_string_equal(dump(bench, "\\sum_i^n\\int_a^b", WIDE),
                        "0.00 0.00 text 10.0pt 11.97 \"∑\"\n"
                        "4.72 10.13 text 7.4pt 2.53 \"i\"\n"
                        "3.88 -10.44 text 7.4pt 4.22 \"n\"\n"
                        "13.64 0.00 text 10.0pt 7.50 \"∫\"\n"
                        "18.63 8.74 text 7.4pt 4.22 \"a\"\n"
                        "21.14 -10.41 text 7.4pt 4.22 \"b\"\n");
}

static void places_fractions_and_roots(void **state) {
    Bench bench = bench_of(*state);
    assert_string_equal(dump(bench, "\\frac{1}{\\sqrt x}", WIDE),
                        "4.04 -6.34 text 10.0pt 5.00 \"1\"\n"
                        "1.20 6.72 text 10.0pt 5.94 \"√\"\n"
                        "7.14 6.89 text 10.0pt 4.75 \"x\"\n"
                        "7.01 0.56 rule 4.88 x 0.52\n"
                        "1.20 -2.76 rule 10.69 x 0.52\n");
}

static void aligns_columns(void **state) {
    Bench bench = bench_of(*state);
    assert_string_equal(dump(bench, "\\begin{array}{r|l}1&2\\\\\\hline33&4\\end{array}", WIDE),
                        "10.00 -6.30 text 10.0pt 5.00 \"1\"\n"
                        "25.40 -6.30 text 10.0pt 5.03 \"2\"\n"
                        "0.00 -2.70 rule 35.43 x 0.40\n"
                        "5.00 6.10 text 10.0pt 5.00 \"3\"\n"
                        "10.00 6.10 text 10.0pt 5.00 \"3\"\n"
                        "25.40 6.10 text 10.0pt 5.00 \"4\"\n"
                        "20.00 -14.70 rule 0.40 x 24.40\n");
}

static void lets_cells_and_rules_span_columns(void **state) {
    Bench bench = bench_of(*state);
    assert_string_equal(
        dump(bench, "\\begin{array}{c|c}1&1\\\\\\cline{2-2}\\multicolumn2r{1}\\end{array}", WIDE),
        "5.00 -6.30 text 10.0pt 5.00 \"1\"\n"
        "20.40 -6.30 text 10.0pt 5.00 \"1\"\n"
        "15.00 -2.70 rule 15.40 x 0.40\n"
        "20.40 6.10 text 10.0pt 5.00 \"1\"\n"
        "15.00 -14.70 rule 0.40 x 12.00\n");
    /* The columns share the 15 points that they lack. */
    assert_non_null(
        strstr(dump(bench, "\\begin{array}{ll}1&1\\\\\\multicolumn2l{3333333}\\end{array}", WIDE),
               "\n27.50 "));
}

static void stretches_to_any_length(void **state) {
    Bench bench = bench_of(*state);
    for (int ems = 1; ems <= 30; ems++) {
        const char *tall =
            arena_printf(bench.arena, "\\left\\{\\rule[.25em]{0em}{%dem}\\right.", ems);
        const Box *brace = display(bench, tall, WIDE)->children.items[0].box;
        float height = brace->height + brace->depth, wanted = 2 * ems * SIZE;
        assert_true(height >= wanted - 0.51f * SIZE && height <= wanted + 0.3f * SIZE);
        assert_true(fabsf(brace->height - brace->depth - 0.5f * SIZE) < 0.01f);

        const char *wide = arena_printf(bench.arena, "\\underbrace{\\hspace{%dem}}", ems);
        float width = display(bench, wide, WIDE)->children.items[1].box->width;
        assert_true(width >= ems * SIZE - 0.1f && width <= (ems + 1) * SIZE);
    }
}

static void breaks_inline_formulas_at_relations(void **state) {
    Bench bench = bench_of(*state);
    Items items = {0};
    math_set_inline(bench.setter, &items, tree_of(bench, "a=-b+(c+d)", false), SIZE, WIDE,
                    (Span){0});
    Buffer breaks = {.arena = bench.arena};
    for (size_t i = 0; i < items.count; i++)
        if (items.items[i].kind == ITEM_PENALTY)
            buffer_printf(&breaks, "%d ", items.items[i].penalty);
    assert_string_equal(breaks.data, "10000 500 10000 700 10000 1700 ");
}

static void fits_a_display_to_its_width(void **state) {
    Bench bench = bench_of(*state);
    assert_string_equal(dump(bench, "a=\\phantom{000000}+\\phantom{000000}=\\phantom{000000}", 100),
                        "0.00 -15.00 text 10.0pt 5.04 \"a\"\n"
                        "7.82 -15.00 text 10.0pt 6.60 \"=\"\n"
                        "49.46 -15.00 text 10.0pt 6.60 \"+\"\n"
                        "7.82 0.00 text 10.0pt 6.60 \"=\"\n");
    const char *aligned = "\\begin{aligned}a&=111111+222222+333333\\end{aligned}";
    assert_true(display(bench, aligned, 100)->width <= 100);
    const char *unshrunk[] = {aligned,
                              "a=\\left(111111+\\left[222222+333333+444444\\right]\\right)",
                              "aaaa=\\frac{11111111111111111}{2}"};
    for (size_t i = 0; i < COUNT_OF(unshrunk); i++) {
        const char *first_run = strstr(dump(bench, unshrunk[i], 100), "text ");
        assert_true(strtod(first_run + strlen("text "), NULL) > 0.92 * SIZE);
    }
    assert_true(fabsf(display(bench, "\\frac{111111+222222}{3}", 40)->width - 40) < 0.01f);
}

static void slices_a_display_between_its_lines(void **state) {
    Bench bench = bench_of(*state);
    const Box *box = display(bench, "\\begin{aligned}a&=\\frac12\\\\&=b\\\\c\\end{aligned}", WIDE);
    MathSlices slices = math_slice_display(bench.arena, box);
    assert_int_equal(slices.count, 3);
    Box *stacked = box_group(bench.arena);
    float y = -box->height;
    for (size_t i = 0; i < slices.count; i++) {
        box_place(bench.arena, stacked, slices.items[i], 0, y + slices.items[i]->height);
        y += slices.items[i]->height + slices.items[i]->depth;
    }
    Buffer whole = {.arena = bench.arena}, pieced = {.arena = bench.arena};
    dump_box(&whole, box, 0, 0);
    dump_box(&pieced, stacked, 0, 0);
    assert_string_equal(pieced.data, whole.data);

    const Box *ruled = display(bench, "\\begin{array}{c|c}a&b\\\\c&d\\end{array}", WIDE);
    assert_int_equal(math_slice_display(bench.arena, ruled).count, 1);
}

static void check_sane(Bench bench, const MathNode *tree) {
    const Box *box = math_set_display(bench.setter, tree, SIZE, 60, (Span){0}).box;
    assert_true(box->width <= 60.01f && isfinite(box->height) && isfinite(box->depth));
    Items items = {0};
    math_set_inline(bench.setter, &items, tree, SIZE, 60, (Span){0});
    assert_int_equal(vec_last(&items).kind, ITEM_BOX);

    Buffer out = {.arena = bench.arena};
    mathml_add(&out, tree, false, &(MathmlHooks){0});
    GMarkupParseContext *xml = g_markup_parse_context_new(&(GMarkupParser){0}, 0, NULL, NULL);
    GString *closed = g_string_new(arena_printf(bench.arena, "<p>%s</p>", out.data));
    g_string_replace(closed, "<wbr>", "<wbr/>", 0);
    if (!g_markup_parse_context_parse(xml, closed->str, -1, NULL) ||
        !g_markup_parse_context_end_parse(xml, NULL))
        fail_msg("not well formed: %s", out.data);
    g_string_free(closed, TRUE);
    g_markup_parse_context_free(xml);
}

static void sets_or_refuses_any_jumble(void **state) {
    static const char *const pieces[] = {"{",
                                         "}",
                                         "{}",
                                         "{a}",
                                         "{1em}",
                                         "{red}",
                                         "^",
                                         "_",
                                         "'",
                                         "&",
                                         "$",
                                         "[",
                                         "]",
                                         "(",
                                         ".",
                                         ",",
                                         "1",
                                         "x",
                                         "=",
                                         "-",
                                         "#1",
                                         "²",
                                         "я",
                                         "\u0302",
                                         "%",
                                         "\n",
                                         "\\",
                                         "\\\\",
                                         " ",
                                         "\\left(",
                                         "\\right)",
                                         "\\text{",
                                         "\\begin{cases}",
                                         "\\end{cases}",
                                         "\\tag{1}",
                                         "\\label{a}",
                                         "{r@{.}|l}",
                                         "\\def\\f#1",
                                         "\\f"};
    Bench bench = bench_of(*state);
    Strings names = bench.commands->names;
    GRand *random = g_rand_new_with_seed(1);
    size_t parsed = 0;
    for (size_t round = 0; round < 12 * names.count; round++) {
        Buffer tex = {.arena = bench.arena};
        int length = g_rand_int_range(random, 1, 7),
            command_at = g_rand_int_range(random, 0, length);
        for (int i = 0; i < length; i++) {
            if (i == command_at)
                buffer_printf(&tex, "%s ", names.items[round % names.count]);
            buffer_add(&tex, pieces[g_rand_int_range(random, 0, COUNT_OF(pieces))]);
        }
        MathSource source = {tex.data, language_find("ru"), .display = round / names.count % 2};
        MathFormula formula = math_parse(bench.arena, bench.commands, source);
        assert_true(formula.tree || (formula.error && formula.error_place.end <= tex.length));
        if (formula.tree)
            check_sane(bench, formula.tree);
        parsed += formula.tree != NULL;
    }
    g_rand_free(random);
    assert_true(parsed > names.count);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(places_scripts),
        TEST(places_fractions_and_roots),
        TEST(aligns_columns),
        TEST(lets_cells_and_rules_span_columns),
        TEST(stretches_to_any_length),
        TEST(breaks_inline_formulas_at_relations),
        TEST(fits_a_display_to_its_width),
        TEST(slices_a_display_between_its_lines),
        TEST(sets_or_refuses_any_jumble),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

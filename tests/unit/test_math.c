#include "unit.h"

#include "html/mathml.h"
#include "math/parse.h"

#include <glib.h>
#include <string.h>

static MathFormula parse_in(const Context *context, const char *lang, const char *tex) {
    MathCommands *commands = math_commands_new(context->arena, NULL, context->diagnostics);
    return math_parse(context->arena, commands,
                      (MathSource){tex, language_find(lang), .display = true});
}

/* Leaves as they are printed, gaps as numbers in angle brackets, and the rest as name(children). */
static void sketch(Buffer *out, const MathNode *node) {
    static const char *const names[] = {
        [MATH_ROW] = "",          [MATH_FENCED] = "fenced",   [MATH_VALUE] = "value",
        [MATH_FRACTION] = "frac", [MATH_ROOT] = "root",       [MATH_ACCENT] = "accent",
        [MATH_ENCLOSURE] = "box", [MATH_PHANTOM] = "phantom", [MATH_TABLE] = "table",
        [MATH_LINE] = "line"};
    if (node->gap)
        buffer_printf(out, "‹%u› ", node->gap);
    if (node->kind <= MATH_ARROW) {
        uint32_t character = math_styled(node->as.symbol.character, node->as.symbol.alphabet);
        math_add_character(out, character ? character : '.');
    } else if (node->kind <= MATH_REFERENCE) {
        buffer_printf(out, node->kind == MATH_TEXT ? "'%s'" : "%s", math_word(node));
    } else if (node->kind == MATH_SPACE) {
        buffer_printf(out, "‹%.2fem›", node->as.space.width);
    } else {
        if (node->kind == MATH_SCRIPTS)
            buffer_printf(out, "%s%s%s", node->as.scripts.stacked ? "limits" : "",
                          node->as.scripts.has_sub ? "_" : "", node->as.scripts.has_sup ? "^" : "");
        else
            buffer_add(out, names[node->kind]);
        buffer_add_char(out, '{');
        for (const MathNode *child = node->first; child; child = child->next) {
            sketch(out, child);
            buffer_add(out, child->next ? " " : "");
        }
        buffer_add_char(out, '}');
    }
}

static const char *sketch_of(const Context *context, MathFormula formula) {
    if (!formula.tree)
        return formula.error;
    Buffer out = {.arena = context->arena};
    sketch(&out, formula.tree);
    return arena_strndup(context->arena, out.data + 1, out.length - 2);
}

#define READS_IN(lang, tex, expected)                                                              \
    assert_string_equal(sketch_of(*state, parse_in(*state, lang, tex)), expected)
#define READS(tex, expected) READS_IN("en", tex, expected)

static void spaces_atoms_as_tex_does(void **state) {
    READS("a+b=c", "𝑎 ‹4› + ‹4› 𝑏 ‹5› = ‹5› 𝑐");
    READS("-a=-(b)", "− 𝑎 ‹5› = ‹5› − ( 𝑏 )");
    READS("(a+)", "( 𝑎 + )");
    READS("a{+}b", "𝑎 {+} 𝑏");
    READS("f(x,y)", "𝑓 ( 𝑥 , ‹3› 𝑦 )");
    READS("2\\sin x", "2 ‹3› sin ‹3› 𝑥");
    READS("a:=b", "𝑎 ‹5› : = ‹5› 𝑏");
    READS("x_{i+1}", "_{𝑥 {𝑖 + 1}}");
    READS("a\\!+b", "𝑎 ‹-0.17em› ‹4› + ‹4› 𝑏");
    READS("a\\mathrel{R}b", "𝑎 ‹5› 𝑅 ‹5› 𝑏");
    READS("a\\textcolor{red}{+}b", "𝑎 ‹4› + ‹4› 𝑏");
    READS("f\\left(x\\middle|y\\right.", "𝑓 fenced{( 𝑥 ‹5› | ‹5› 𝑦 .}");
    READS("1,\\dots,2+\\dots+3", "1 , ‹3› … ‹3› , ‹3› 2 ‹4› + ‹4› ⋯ ‹4› + ‹4› 3");
}

static void takes_one_token_as_an_argument(void **state) {
    READS("\\frac123", "frac{1 2} 3");
    READS("x^23", "^{𝑥 2} 3");
    READS("x^\\frac12", "^{𝑥 frac{1 2}}");
    READS("\\sqrt[3]x", "root{𝑥 3}");
    READS("a\\over b", "frac{{𝑎} {𝑏}}");
    READS("n\\choose k", "fenced{( frac{{𝑛} {𝑘}} )}");
    READS("f''^2_i", "_^{𝑓 𝑖 {′ ′ {2}}}");
    READS("^a", "^{{} 𝑎}");
}

static void stacks_limits_in_displays(void **state) {
    READS("\\sum_i", "limits_{∑ 𝑖}");
    READS("\\textstyle\\sum_i", "_{∑ 𝑖}");
    READS("\\frac{\\sum_i}{\\sum\\limits_i}", "frac{_{∑ 𝑖} limits_{∑ 𝑖}}");
    READS("\\int_a\\sum\\nolimits_i", "_{∫ 𝑎} ‹3› _{∑ 𝑖}");
    READS("\\operatorname*{top}_k", "limits_{top 𝑘}");
    READS("\\underbrace a_b", "limits_{accent{𝑎} 𝑏}");
}

static void knows_the_alphabets(void **state) {
    READS("h\\mathbf W\\mathbb R\\mathcal L\\mathfrak g\\mathsf T\\mathtt x", "ℎ 𝐖 ℝ ℒ 𝔤 𝖳 𝚡");
    READS("\\theta\\Theta\\boldsymbol\\theta\\boldsymbol\\Sigma\\mathrm\\mu\\partial",
          "𝜃 Θ 𝜽 𝚺 μ 𝜕");
    READS("{\\bf x}y", "𝐱 𝑦");
    READS("\\boldsymbol{\\mathcal A}", "𝓐");
}

static void reads_unicode_typed_directly(void **state) {
    READS("α≤x²⁺¹·w₁", "𝛼 ‹5› ≤ ‹5› ^{𝑥 {2 + 1}} ‹4› ⋅ ‹4› _{𝑤 1}");
    READS("∑_i ŷ", "limits_{∑ 𝑖} ‹3› accent{𝑦}");
    READS("S_{общ}", "_{𝑆 'общ'}");
    READS("\\mathrm{média}", "média");
    READS("\\not=\\not\\in", "≠ ∉");
}

static void keeps_a_decimal_comma_in_its_number(void **state) {
    READS_IN("ru", "0,4625", "0,4625");
    READS_IN("pt-BR", "0,5, 1,5", "0,5 , ‹3› 1,5");
    READS_IN("en", "0,5", "0 , ‹3› 5");
    READS_IN("en", "0{,}5", "0,5");
    READS_IN("ru", "1,2,3", "1 , ‹3› 2 , ‹3› 3");
    READS_IN("ru", "1,2,\\dots", "1 , ‹3› 2 , ‹3› …");
    READS_IN("ru", "1,2.5,3+0,5", "1 , ‹3› 2.5 , ‹3› 3 ‹4› + ‹4› 0,5");
}

static void reads_text(void **state) {
    READS("\\text{если $x$ -- a\\_b}", "{'если ' {𝑥} ' – a_b'}");
    READS("\\text{caf\\'e \\{\\^{}\\textbackslash\\}}", "'café {^\\}'");
    READS("\\text{Stra\\ss e \\L\\k a}", "'Straße Łą'");
    READS("\\text{1\\textsuperscript{st}}", "{'1' ^{{} 'st'}}");
    READS("50% + a % comment\n", "50 % ‹4› + ‹4› 𝑎");
}

static void reads_tables(void **state) {
    READS("\\begin{matrix}a&b\\\\c\\\\\\end{matrix}", "{table{line{{𝑎} {𝑏}} line{{𝑐} {}}}}");
    READS("\\begin{aligned}a&=b\\end{aligned}", "{table{line{{𝑎} {{} ‹5› = ‹5› 𝑏}}}}");
    READS("\\begin{equation*}a\\nonumber\\end{equation*}", "{𝑎}");
    READS("\\begin{multline}-a\\\\-b\\end{multline}",
          "{table{line{{− 𝑎}} line{{{} ‹4› − ‹4› 𝑏}}}}");
    READS("a\\\\ [b]", "table{line{{𝑎}} line{{[ 𝑏 ]}}}");
    READS("a\\tag1\\\\b", "table{line{{𝑎} {{'(' '1' ')'}}} line{{𝑏} {}}}");
    assert_string_equal(parse_in(*state, "en", "\\begin{split}a\\tag3\\\\b\\end{split}").tag, "3");
    assert_string_equal(parse_in(*state, "en", "\\tag{2a}\\begin{gather}a\\\\b\\end{gather}").tag,
                        "2a");
}

static void reads_columns(void **state) {
    READS("\\begin{array}{*{2}{r@{.}}l}1&2&3\\\\\\end{array}",
          "{table{line{{1} {.} {2} {.} {3}}}}");
    READS("\\begin{array}{r@{.}ll}\\multicolumn{2}{c}{a}&b\\end{array}",
          "{table{line{{𝑎} {} {} {𝑏}}}}");
    READS("\\begin{matrix}\\hdotsfor{2}&a\\end{matrix}", "{table{line{{⋯} {⋯} {𝑎}}}}");
    READS("\\begin{gather}a\\intertext{if $b$, so}c\\end{gather}",
          "{table{line{{𝑎} {}} line{{{'if '} {{𝑏} ', '} {'so'}} {}} line{{𝑐} {}}}}");
}

static void expands_macros(void **state) {
    READS("\\DeclarePairedDelimiter\\f\\lceil\\rceil\\f a\\f*b\\f[\\big]c",
          "⌈ 𝑎 ⌉ fenced{⌈ 𝑏 ⌉} ⌈ 𝑐 ⌉");
    READS("\\allowdisplaybreaks[1]a", "𝑎");
    READS("\\newcommand{\\f}[2]{#2#1}\\f a{bc}", "𝑏 𝑐 𝑎");
    READS("\\newcommand\\f[2][n]{#2^#1}\\f x\\f[2]y", "^{𝑥 𝑛} ^{𝑦 2}");
    READS("\\def\\f#1{#1#1}\\f{\\f a}", "𝑎 𝑎 𝑎 𝑎");
    READS("\\let\\old\\phi\\renewcommand\\phi{\\old'}\\phi", "^{𝜙 ′}");
    READS("\\providecommand\\pi{3}\\pi", "𝜋");
    READS("\\DeclareMathOperator{\\tr}{tr}\\tr A", "tr ‹3› 𝐴");
}

/* "?" holds the place of a value. */
static const char *with_value(const Context *context, const char *tex, const char *shown) {
    MathValue value = {strchr(tex, '?') - tex, shown, NULL};
    MathCommands *commands = math_commands_new(context->arena, NULL, context->diagnostics);
    MathSource source = {tex, .values = &value, .value_count = 1};
    return sketch_of(context, math_parse(context->arena, commands, source));
}

static void keeps_a_value_whole(void **state) {
    assert_string_equal(with_value(*state, "x^?", "12"), "^{𝑥 value{12}}");
    assert_string_equal(with_value(*state, "\\pi?", "0{,}5"), "𝜋 value{0,5}");
    assert_string_equal(with_value(*state, "=?", "-3"), "= ‹5› value{− 3}");
    assert_string_equal(with_value(*state, "?^2", "3"), "^{value{3} 2}");
    assert_string_equal(with_value(*state, "?^2", "-3"), "^{value{( − 3 )} 2}");
    assert_string_equal(with_value(*state, "{?}^2", "-3"), "^{value{( − 3 )} 2}");
    assert_string_equal(with_value(*state, "?^\\circ", "-3"), "^{value{− 3} ∘}");
    assert_string_equal(with_value(*state, "2?", "-3"), "2 value{( − 3 )}");
    assert_string_equal(with_value(*state, "1/?", "2\\times10^{9}"),
                        "1 / value{( 2 ‹4› × ‹4› ^{10 9} )}");
    assert_string_equal(with_value(*state, "\\text{is ?.}", "-3"), "{'is ' value{− 3} '.'}");
    assert_string_equal(with_value(*state, "\\hspace{?}", "1"),
                        "a computed value cannot stand here");
}

static void points_at_errors(void **state) {
    static const struct {
        const char *tex, *at, *error, *hint;
    } cases[] = {
        {"a+\\farc12", "\\farc", "unknown TeX command '\\farc'", "did you mean '\\frac'?"},
        {"\\def\\f{\\oops}1+\\f", "\\f", "unknown TeX command '\\oops'", NULL},
        {"\\begin{pmatrx}", "pmatrx", "unknown environment 'pmatrx'", "did you mean 'pmatrix'?"},
        {"\\color{bleu}", "bleu", "unknown colour 'bleu'", "did you mean 'blue'?"},
        {"\\frac{a}", "\\frac", "'\\frac' lacks an argument", NULL},
        {"x^", "^", "'^' lacks an argument", NULL},
        {"a{b", "{", "this '{' has no '}'", NULL},
        {"a}", "}", "this '}' has no '{'", NULL},
        {"a&b", "&", "'&' stands outside the columns of a table", NULL},
        {"x_a_b", "_", "a second subscript on one base", NULL},
        {"\\left(a", "\\left", "this '\\left' has no '\\right'", NULL},
        {"\\left{a\\right}", "\\left", "'\\left' needs a delimiter after it, such as ( or \\{",
         NULL},
        {"\\begin{cases}\\end{array}", "array", "'\\begin{cases}' is closed by '\\end{array}'",
         NULL},
        {"\\begin{array}{cp{1em}}", "p", "'p' is not a kind of column", NULL},
        {"\\begin{array}{*{0}c}", "0", "'0' is not a number of columns from 1 to 100", NULL},
        {"\\begin{matrix}\\cline2", "2", "'2' is not a range of columns", NULL},
        {"a\\multicolumn1cb", "\\multicolumn", "'\\multicolumn' must start a cell of a table",
         NULL},
        {"\\O(n)", "\\O", "'\\O' is the letter Ø, which stands only in text", NULL},
        {"\\color{red!x}", "red!x", "'red!x' is not a colour", NULL},
        {"\\hspace{2}", "2", "'2' is not a length", NULL},
        {"\\kern 900em", "\\kern", "the length '900em' is more than 100 em", NULL},
        {"\\def\\f{x\\f}\\f", "\\f", "'\\f' goes through more than 60 other macros", NULL},
        {"\\def\\f#1{#1#1}\\f\\f", "\\f", "this formula grows to more than 50000 tokens", NULL},
    };
    const Context *context = *state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        MathFormula formula = parse_in(context, "en", cases[i].tex);
        MathPlace place = formula.error_place;
        assert_null(formula.tree);
        assert_string_equal(formula.error, cases[i].error);
        assert_string_equal(
            arena_strndup(context->arena, cases[i].tex + place.start, place.end - place.start),
            cases[i].at);
        if (cases[i].hint)
            assert_string_equal(formula.hint, cases[i].hint);
    }
}

static void refuses_deep_nesting(void **state) {
    static const char *const openers[] = {"{",      "x^{",     "\\left(",        "\\text{$",
                                          "\\not ", "\\over ", "\\begin{matrix}"};
    const Context *context = *state;
    for (size_t i = 0; i < COUNT_OF(openers); i++) {
        Buffer tex = {.arena = context->arena};
        for (int n = 0; n < 5000; n++)
            buffer_add(&tex, openers[i]);
        READS(tex.data, "this formula is nested more than 60 deep");
    }
}

static const char *mathml_of(const Context *context, const char *tex) {
    Buffer out = {.arena = context->arena};
    mathml_add(&out, parse_in(context, "en", tex).tree, true, &(MathmlHooks){0});
    buffer_truncate(&out, out.length - strlen("</math>"));
    return out.data + strlen("<math display=\"block\">");
}

#define WRITES(tex, expected) assert_string_equal(mathml_of(*state, tex), expected)

static void writes_mathml_core(void **state) {
    WRITES("x<2", "<mi>x</mi><mo>&lt;</mo><mn>2</mn>");
    WRITES("-x", "<mo lspace=\"0\" rspace=\"0\">−</mo><mi>x</mi>");
    WRITES("\\mathbf W\\mathrm d", "<mi>𝐖</mi><mi mathvariant=\"normal\">d</mi>");
    WRITES("\\ln x", "<mi>ln</mi><mspace width=\".167em\"/><mi>x</mi>");
    WRITES("\\hat y", "<mover accent=\"true\"><mi>y</mi><mo stretchy=\"false\">ˆ</mo></mover>");
    WRITES("\\text{ <b>}", "<mtext>\u00A0&lt;b&gt;</mtext>");
    WRITES("\\color{#f00}x", "<mi mathcolor=\"#ff0000\">x</mi>");
    WRITES("\\color{red!50}x", "<mi mathcolor=\"#ff8080\">x</mi>");
    WRITES("\\color{red!20!blue}x", "<mi mathcolor=\"#3300cc\">x</mi>");
    WRITES("\\tfrac12",
           "<mfrac displaystyle=\"false\" scriptlevel=\"0\"><mn>1</mn><mn>2</mn></mfrac>");
}

static void cuts_long_formulas_where_lines_may_break(void **state) {
    const Context *context = *state;
    MathCommands *commands = math_commands_new(context->arena, NULL, context->diagnostics);
    const MathNode *tree =
        math_parse(context->arena, commands, (MathSource){.tex = "a(b=c)d=ee"}).tree;
    Buffer out = {.arena = context->arena};
    mathml_add(&out, tree, false, &(MathmlHooks){0});
    assert_non_null(strstr(out.data, "d</mi><mo>=</mo></math><wbr><math>"));
    assert_ptr_equal(strstr(out.data, "<wbr>"), g_strrstr(out.data, "<wbr>"));
    assert_non_null(strstr(mathml_of(context, "a(b=c)d=ee"), "d</mi><mo>=</mo></mrow><mrow>"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(spaces_atoms_as_tex_does),
        TEST(takes_one_token_as_an_argument),
        TEST(stacks_limits_in_displays),
        TEST(knows_the_alphabets),
        TEST(reads_unicode_typed_directly),
        TEST(keeps_a_decimal_comma_in_its_number),
        TEST(reads_text),
        TEST(reads_tables),
        TEST(reads_columns),
        TEST(expands_macros),
        TEST(keeps_a_value_whole),
        TEST(points_at_errors),
        TEST(refuses_deep_nesting),
        TEST(writes_mathml_core),
        TEST(cuts_long_formulas_where_lines_may_break),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

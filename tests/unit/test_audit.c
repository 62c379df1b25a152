#include "parse/chapter.h"
#include "unit.h"
#include "verify/verify.h"

#include <glib.h>
#include <string.h>

typedef struct {
    Coverage coverage;
    size_t notes, alarms;
    const char *message; /* the first */
} Findings;

static Findings audit(const Context *context, const char *lang, const char *text) {
    Context own = *context;
    const Chapter *chapter = chapter_parse(&own, test_span(&own, text).source, "test", lang);
    own.diagnostics = diagnostics_new(own.arena);
    Findings findings = {.coverage = verify_document(&own, chapter, false), .message = ""};
    findings.alarms = diagnostics_count(own.diagnostics, SEVERITY_WARNING);
    findings.notes = diagnostics_count(own.diagnostics, SEVERITY_NOTE) - findings.alarms;
    size_t count;
    Diagnostic *const *reports = diagnostics_sorted(own.diagnostics, &count);
    if (count)
        findings.message = reports[0]->message;
    return findings;
}

/* In each, '#' stands for a digit: first the right one, then a wrong one. */
static const char *const equations[][4] = {
    {"ru", "y = Ax = 0,25 * 12 = #", "3", "4"},
    {"ru", "$0{,}2# \\cdot 12 = 3$", "5", "6"},
    {"ru", "Итого 12 : 4 = #, а дальше", "3", "2"},
    {"ru", "10 000 – 2 500 = 7 #00", "5", "6"},
    {"pt", "1.000 × 2,5 = 2.#00", "5", "6"},
    {"en", "$\\frac{7}{20} = 0.3#$", "5", "6"},
    {"en", "$\\frac12 + \\tfrac1{4} = 0.7#$", "5", "6"},
    {"en", "So 2*3*4 = 2#.", "4", "5"},
    {"en", "(that is, 6 ÷ 4 − 1 = 0.#)", "5", "6"},
    {"en", "a) 3 x 4 = 1# apples", "2", "3"},
    {"en", "3 × 400 = 12#0 square feet", "0", "1"},
    {"en", "a total of 4 · 2 = # (see below)", "8", "9"},
    {"en", "2 + 2 = **#**", "4", "5"},
    {"en", "$0.4 \\cdot 40$ = 1#", "6", "7"},
    {"en", "1 + 2 +\n3 = #", "6", "7"},
    {"en", "1 + 1 = 2\n2 + 2 = #\n3 + 3 = 6", "4", "5"},
    {"en", "$-3^2 = -#$", "9", "8"},
    {"en", "2¹⁰ = 1,02#", "4", "5"},
    {"en", "$5! = 1#0$", "2", "3"},
    {"en", "$\\binom{5}{2} = 1#$", "0", "1"},
    {"en", "$2\\sqrt{2} \\approx 2.#28$", "8", "9"},
    {"en", "$\\sqrt[3]{27} = #$", "3", "4"},
    {"en", "$2\\left(3 + 4\\right) = 1#$", "4", "5"},
    {"en", "$1/3 = 0.33#\\ldots$", "3", "5"},
    {"en", "3 × \\$1.50 = \\$4.#0", "5", "6"},
    {"en", "20/3 = #", "7", "8"},
    {"en", "$7/20 = 3#\\%$", "5", "6"},
    {"en", "$1/8000 = 1.2# \\times 10^{-4}$", "5", "7"},
    {"en", "$5#1 = 3 \\cdot 11 \\cdot 17$", "6", "7"},
    {"en", "$2 \\cdot 3 = #\\text{ m}$", "6", "7"},
    {"en", "$0.5 \\cdot 4 + 1 = 2 + #$", "1", "2"},
    {"en", "$$\\begin{aligned} y &= 2 + 3 \\\\\n &= # \\\\ z &= x \\end{aligned}$$", "5", "6"},
    {"en", "\\begin{align} 2 + 2 &= 4 \\\\ \\intertext{so} 3 + 4 &= # \\end{align}", "7", "8"},
    {"en", "\\begin{align} x &= 2 + 3 \\\\ \\shortintertext{or} &= #. \\end{align}", "5", "6"},
    {"en", "\\begin{align} x \\\\ \\intertext{as $\\frac{8}{2} = #$, so} y \\end{align}", "4", "5"},
    {"en", "\\begin{align} x \\\\ \\intertext{as {2 + 2} = #.} y \\end{align}", "4", "5"},
    {"en", "$$x \\text{ if \\(2^3 = #\\)}$$", "8", "9"},
    {"en", "\\begin{alignat}{2} 2 + 2 &= # \\tag*{1.5} \\end{alignat}", "4", "5"},
    {"en", "\\begin{gather} 2 + 2 = # \\label {a1} \\\\ x \\tag{2.5} \\end{gather}", "4", "5"},
    {"en", "$$\\begin{array}{|c|c|} \\hline 2 + 2 = # & x \\end{array}$$", "4", "5"},
    {"en", "$$\\begin{array}{cc} x \\\\ \\cline{1-2} 2 + 2 = # \\end{array}$$", "4", "5"},
    {"en", "$$\\begin{array}{cc} \\multicolumn{2}{c}{2 + 2 = #} \\end{array}$$", "4", "5"},
    {"en", "<table><tr><td>x</td><td>11 + 11 = 2#</td></tr></table>", "2", "3"},
    {"en", "<p>Sum<br>2 + 2 = <b>#</b></p>", "4", "5"},
    {"en", "| a |\n|---|\n| 2 + 2 = # |", "4", "5"},
    {"en", "Text[^1]\n\n[^1]: 2 + 2 = #", "4", "5"},
    {"en", "$\\frac{2#}{4} = 5$", "0", "3"},
    {"en", "$# \\div 2 = 3$", "6", "7"},
    {"ru", "# : 2 = 3", "6", "7"},
    {"en", "$9.8 \\cdot 3 = 2#.4\\,\\mathrm{m/s}$", "9", "8"},
    {"en", "$2 \\cdot 5 = 1#\\ \\mathrm{kg} \\cdot \\mathrm{m}\\,\\mathrm{s}^{-2}$", "0", "1"},
    {"en", "$3 \\cdot 4 = 1#\\,\\text{m}^2$", "2", "3"},
    {"en", "3 * 4 = 1# m/s^2, so", "2", "3"},
    {"en", "$3 \\cdot 4 = 1#\\,kg$", "2", "3"},
    {"en", "$90 - 35 = #5^\\circ$", "5", "6"},
    {"en", "$20 + 5 = 2#^{\\circ}\\mathrm{C}$", "5", "6"},
    {"en", "20 + 5 = 2#°C", "5", "6"},
    {"en", "$4.9 \\cdot 4 = 1.96 \\cdot 10^#$ m", "1", "2"},
    {"en", "2 * 3 = 6e# N", "0", "3"},
    {"en", "In 5 km, 4.9 * 4 = 196e-# m", "1", "0"},
    {"en", "9.8 * 70 = 6#6 N", "8", "9"},
    {"pt", "R$ 1.200,50 + R$ 300,00 = R$ 1.#00,50.", "5", "6"},
    {"pt", "$R\\$\\,2 + \\text{US\\$ }3 = R\\$ #$", "5", "6"},
    {"en", "$1.01^{365} = #7.8$", "3", "4"},
    {"en", "1000 × 1.05^10 = 16#8.89", "2", "3"},
    {"en", "$3 \\times 10^8 / 5 \\times 10^{14} = # \\times 10^{-7}$", "6", "5"},
    {"en", "$2 \\cdot 4.905 = 9.8#(2)$", "1", "5"},
    {"en", "$0.5(4) = #$", "2", "3"},
    {"ru", "1/6 = 0,1(#)", "6", "7"},
    {"ru", "$\\frac{2}{3} = 0{,}(#)$", "6", "7"},
    {"ru", "0,(#) = 1/3", "3", "4"},
    {"en", "$\\frac{2}{3} = 0.\\overline{#}$", "6", "7"},
    {"pt", "Temos 2 . 3 + 1 = #.", "7", "4"},
    {"en", "In an unsigned char, 255 + 2 = #56 + 1.", "2", "3"},
    {"en", "A binary search needs 2^4 = 1# steps.", "6", "7"},
    {"en", "6/# = 2", "3", "0"},
    {"en", "$2 = 1 + \\frac{3}{#}$", "3", "0"},
    {"en", "1 - 0.0167 = 0.983#", "3", "4"},
    {"en", "400/108 ≈ 3.#", "7", "9"},
    {"en", "1/19 ≈ 0.0#", "5", "6"},
    {"en", "A 16-bit word has 2^1# = 4096 pages.", "2", "4"},
    {"en", "[2 + 2 = #]{.given}, [3]{.unchecked}", "4", "5"},
};

static void true_equations_pass_and_false_ones_do_not(void **state) {
    const Context *context = *state;
    for (size_t i = 0; i < COUNT_OF(equations); i++) {
        char *text = arena_strdup(context->arena, equations[i][1]), *digit = strchr(text, '#');
        *digit = *equations[i][2];
        Findings right = audit(context, equations[i][0], text);
        if (right.alarms || right.notes || !(right.coverage.audited + right.coverage.given))
            fail_msg("not confirmed: %s: %s", text, right.message);
        *digit = *equations[i][3];
        if (audit(context, equations[i][0], text).alarms != 1)
            fail_msg("not caught: %s", text);
    }
}

static void what_may_mean_something_else_is_passed_over(void **state) {
    const char *texts[] = {"5/4 = 1",
                           "7 ÷ 2 = 3, remainder 1",
                           "$17 \\div 5 = 3$ R 2",
                           "$9.8 \\cdot 72 = 710$ N",
                           "$2 \\cdot 500 = 1\\,\\mathrm{km}$",
                           "Each is 49 cm, so 49 * 4 = 1.96 m",
                           "2 * 3 = 60000 cm²",
                           "2 * 45 = 1 h 30 min",
                           "$2 \\cdot 3 = 2\\,\\mathrm{m} \\cdot 3\\,\\mathrm{m}$",
                           "$4 + 6 = 2\\,\\mathrm{Var}(X)$",
                           "$1 + 1 = 5\\,\\mathrm{m} - x$",
                           "$0 - 4 = 4\\mathrm{i}^2$",
                           "So 8 + 4 + 1 = 1101 in binary.",
                           "In binary 1.01 + 0.11 = 10.00.",
                           "In two's complement -5 = 11111011.",
                           "In octal, 7 + 1 = 10.",
                           "In base 3, 2 + 2 = 11.",
                           "In an unsigned char, 255 + 1 = 0.",
                           "In an `int8_t`, 127 + 1 = -128.",
                           "CH4 + 2O2 → CO2 + 2H2O",
                           "4Fe + 3O2 = 2Fe2O3",
                           "2 . 3 + 1 = 7",
                           "1.200,50 + 300,00 = 1.500,50",
                           "5 ^ 3 = 6",
                           "101 + 11 = 1000",
                           "0x10 = 16",
                           "010 = 8",
                           "$2^{10} \\approx 1000$",
                           "$2^{64} \\approx 10^{19}$",
                           "$365/7 \\approx 50$",
                           "$2 \\cdot 16 \\cdot 32 = 10^3$",
                           "2 * 500 = 1 km",
                           "3 * 20 = 1 minute",
                           "2 * 7 = 2 weeks",
                           "2048 * 8192 * 2 = 34MB",
                           "$2 + 1 = 2 \\cdot 1.\\underbrace{50}_2$",
                           "$1024 \\times 1024 = 1\\,\\text{MB}$",
                           "$3 \\cdot 5 = 1 \\pmod 7$",
                           "3 * 5 = 1 (mod 7)",
                           "$3 \\cdot 5 = 1 \\quad \\pmod n$",
                           "Modulo 7, we have $3 \\cdot 5 = 1$.",
                           "17 mod 5 = 2",
                           "17 % 5 = 2",
                           "$x + 2 + 3 = 9$",
                           "x - 2 + 3 = 9",
                           "$n$ - 1 = 4",
                           "2x + 3 = 7",
                           "$2 + 3 = 7 - x$",
                           "26 = 5 + 3x",
                           "$f(2) + 3 = 9$",
                           "f(2) + 3 = 9",
                           "$\\log_2 8 = 3$",
                           "log 10 + 90 = 91",
                           "$x_1 = 5$",
                           "$a^2 = 9$",
                           "$|2 - 5| = 3$",
                           "$\\lfloor 7/2 \\rfloor = 3$",
                           "$1 + \\dots + 4 = 10$",
                           "$2\\frac{1}{2} = 2.5$",
                           "1 1/2 = 1.5",
                           "12 x 1 and 1/4 = 15",
                           "20% of 50 + 1 = 11",
                           "80 + 10% = 88",
                           "1/4 * 100 = 25%",
                           "$(1, 2) + (3, 4) = (4, 6)$",
                           "$P(1 + 1 = 3)$",
                           "Step 1 = 5",
                           "ages 10–19 = 35 people",
                           "$\\text{odds of 6} = 1/5$",
                           "$0. 482 - 0.461 = 0.021$",
                           "2 + 2 == 5",
                           "2 + 2 != 5",
                           "$2 + 2 \\neq 5$",
                           "2 + 2 <= 5",
                           "1 << 3 = 8",
                           "10:30 + 1 = 11:30",
                           "6/2(1+2) = 1",
                           "1/0 = 0",
                           "0/0 = 1",
                           "1/0 = 2/0",
                           "2/3 ≈ 0.66",
                           "$12 = 3 \\\\times 4$",
                           "$1/4 = 25\\\\%$",
                           "$3\\! = 6$",
                           "In a 12-bit register, 4095 + 301 = 300.",
                           "2 + 2 = 4!",
                           "10<sup>3</sup> + 1 = 1001",
                           "`n` + 1 + 1 = 7",
                           "`2 + 2 = 5`",
                           "2 + 3 =\n4 + 5 =\n6 + 7 =",
                           "[$1 + 1 = 0$]{.unchecked}",
                           "::: {.unchecked}\n1 + 1 = 0, 1O\n:::",
                           "$$1 + 2 \\\\ + 3 = 6$$",
                           "$$1 + 2 \\\\ \\intertext{and then} + 3 = 6$$",
                           "$$x \\\\ \\intertext{Work modulo 5. Then} 3 + 4 = 2.$$",
                           "<table><tr><td>5</td><td>≈ 2.24</td></tr></table>",
                           "<https://a.b/1+1=3>",
                           "H2O, O2, -O3, $2O(n)$, 0o17, 1o lugar"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        Findings findings = audit(*state, "en", texts[i]);
        if (findings.alarms || findings.notes)
            fail_msg("%s: %s", texts[i], findings.message);
    }
}

static void rounded_operands_are_allowed_and_noted(void **state) {
    Findings findings = audit(*state, "en", "0.333 * 300 = 100.0");
    assert_int_equal(findings.alarms, 0);
    assert_string_equal(findings.message, "this holds only if its operands are rounded: as typed, "
                                          "0.333 * 300 is 99.9, not 100.0");
    assert_int_equal(audit(*state, "en", "1.00417^360 = 4.468").notes, 1);
    assert_int_equal(audit(*state, "en", "(10.3 - 10.1)^2 = 0.05").notes, 1);
    assert_int_equal(audit(*state, "en", "9.8 * 72 = 700 N").alarms, 1);
    assert_int_equal(audit(*state, "en", "2.5 * 61 = 150 apples").alarms, 1);
    assert_int_equal(audit(*state, "en", "0.33 * 300 = 100.0").alarms, 1);
    assert_int_equal(audit(*state, "en", "123 * 456 = 56089").alarms, 1);
    assert_int_equal(audit(*state, "en", "3 * 400 = 120 apples").alarms, 1);
    assert_int_equal(audit(*state, "en", "Modulo 7, we have $3 \\cdot 5 = 2$.").alarms, 1);
}

static void a_letter_for_a_zero_is_named(void **state) {
    const char *cases[][2] = {
        {"x = \u041E,25 * 12 = 3", "'\u041E,25' has the Cyrillic letter \u041E in place of a zero"},
        {"$4O + 1$", "'4O' has the Latin letter O in place of a zero"},
        {"это 0,\u043E5.", "'0,\u043E5' has the Cyrillic letter \u043E in place of a zero"},
        {"всего 2O2 дня", "'2O2' has the Latin letter O in place of a zero"},
        {"1o0", "'1o0' has the Latin letter o in place of a zero"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Findings findings = audit(*state, "ru", cases[i][0]);
        assert_int_equal(findings.alarms, 1);
        assert_string_equal(findings.message, cases[i][1]);
    }
}

static void each_number_of_a_list_is_counted(void **state) {
    const char *texts[] = {"(0.1,0.2,0.3)", "$[0.25,1,0.75]$", "1,2,3e-4", "1.5 and 2 100.5"};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        assert_int_equal(audit(*state, "en", texts[i]).coverage.unverified, 3);
    assert_int_equal(audit(*state, "en", "version 1.2.3 and 1,234.5").coverage.unverified, 1);
}

static void only_what_a_formula_states_is_counted(void **state) {
    const char *texts[] = {"$$x \\\\ \\intertext{at 0.5, $y = 1.5$} y \\tag*{1.2} \\label{a:1.2}$$",
                           "$$\\begin{array}{c@{\\hspace{0.5em}}c} \\multicolumn{2}{c}{0.5} \\\\"
                           "\\cline{1-2} \\multicolumn1c{1.5} \\end{array}$$"};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        assert_int_equal(audit(*state, "en", texts[i]).coverage.unverified, 2);
}

static void any_text_is_safe_to_audit(void **state) {
    const char *pieces[] = {"1",
                            "0.5",
                            ",",
                            " ",
                            "=",
                            "≈",
                            "+",
                            "-",
                            "/",
                            "^",
                            "(",
                            ")",
                            "{",
                            "}",
                            "[",
                            "$",
                            "!",
                            "%",
                            "²",
                            "\\frac",
                            "\\sqrt",
                            "\\\\",
                            "\\",
                            "\n",
                            "x",
                            "O",
                            "e9",
                            "of",
                            "mod",
                            "\\text{",
                            "\\binom",
                            "&",
                            "and",
                            "999",
                            ".",
                            ":",
                            "\\mathrm",
                            "m",
                            "\\circ",
                            "°",
                            "R$",
                            "\\dot{",
                            "\\intertext{",
                            "\\(",
                            "\\multicolumn",
                            "\\tag"};
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    size_t audited = 0;
    for (int i = 0; i < 4000; i++) {
        Buffer text = {.arena = ((Context *)*state)->arena};
        for (int count = g_rand_int_range(random, 1, 16); count > 0; count--) {
            int choices = g_rand_boolean(random) ? 7 : (int)COUNT_OF(pieces);
            buffer_add(&text, pieces[g_rand_int_range(random, 0, choices)]);
        }
        const char *wrapped = arena_printf(text.arena, i % 2 ? "$%s$" : "%s", text.data);
        audited += audit(*state, i % 3 ? "en" : "ru", wrapped).coverage.audited;
    }
    assert_true(audited > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(true_equations_pass_and_false_ones_do_not),
                                       TEST(what_may_mean_something_else_is_passed_over),
                                       TEST(rounded_operands_are_allowed_and_noted),
                                       TEST(a_letter_for_a_zero_is_named),
                                       TEST(each_number_of_a_list_is_counted),
                                       TEST(only_what_a_formula_states_is_counted),
                                       TEST(any_text_is_safe_to_audit)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

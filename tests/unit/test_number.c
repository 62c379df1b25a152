#include "base/number.h"
#include "unit.h"

#include <glib.h>
#include <math.h>

#define REAL(x) ((Scalar){.kind = SCALAR_REAL, .real = (x)})
#define INTEGER(x) ((Scalar){.kind = SCALAR_INTEGER, .integer = (x)})
#define UNSIGNED(x) ((Scalar){.kind = SCALAR_UNSIGNED, .natural = (x)})
#define TEXT(x) ((Scalar){.kind = SCALAR_TEXT, .text = (x)})

static void values_are_written_in_both_notations(void **state) {
    const struct {
        Scalar value;
        const char *format, *lang, *text, *tex;
    } cases[] = {
        {REAL(19961), NULL, "en", "19961", "19961"},
        {REAL(123456789), NULL, "en", "123456789", "123456789"},
        {REAL(-0.4625), NULL, "ru", "−0,4625", "-0{,}4625"},
        {REAL(0.1F), NULL, "en", "0.1", "0.1"},
        {REAL(2.0 / 3), NULL, "pt", "0,666667", "0{,}666667"},
        {REAL(1e-9), NULL, "en", "10⁻⁹", "10^{-9}"},
        {REAL(6.02e23), NULL, "en", "6.02\u00A0×\u00A010²³", "6.02 \\times 10^{23}"},
        {REAL(-0.0), NULL, "en", "0", "0"},
        {REAL(-0.0001), "%.2f", "en", "0.00", "0.00"},
        {REAL(0.0001), "%+.2f", "en", "0.00", "0.00"},
        {REAL(1.5), "%+.2lf", "en", "+1.50", "+1.50"},
        {REAL(-1.5), "%06.1f", "en", "−001.5", "-001.5"},
        {REAL(51), "%.1f%%", "en", "51.0%", "51.0\\%"},
        {REAL(-INFINITY), "%d", "en", "−∞", "-\\infty "},
        {REAL(NAN), "%f", "en", "NaN", "\\mathrm{NaN}"},
        {INTEGER(7), "%3d kg", "en", "  7 kg", "7\\text{ kg}"},
        {INTEGER(1234567), "%'d", "en", "1,234,567", "1{,}234{,}567"},
        {INTEGER(10000), "%'d", "pt", "10.000", "10.000"},
        {INTEGER(10000), "%'d", "ru", "10\u202F000", "10\\,000"},
        {INTEGER(254), "%#06x", "en", "0x00fe", "\\text{0x00fe}"},
        {INTEGER('A'), "%c", "en", "A", "\\text{A}"},
        {TEXT("a_b {5%}"), NULL, "en", "a_b {5%}", "\\text{a\\_b \\{5\\%\\}}"},
        /* A format for another type. */
        {REAL(2.7), "%d", "en", "2.7", "2.7"},
        {{SCALAR_UNSIGNED, true, .natural = UINT32_MAX}, "%lld", "en", "4294967295", "4294967295"},
        {REAL(3), "%d", "en", "3", "3"},
        {REAL(1234.5), "%.2s", "en", "1234.5", "1234.5"},
        {INTEGER(3), "%.2f", "en", "3.00", "3.00"},
        {REAL(-16), "%x", "en", "−16", "-16"},
        {INTEGER(-1), "%u", "en", "18446744073709551615", "18446744073709551615"},
        {TEXT("да"), "%.3s", "en", "д", "\\text{д}"},
        {INTEGER(INT64_MIN), "%d", "en", "−9223372036854775808", "-9223372036854775808"},
        {UNSIGNED(UINT64_MAX), "%.1f", "en", "18446744073709551615.0", "18446744073709551615.0"},
        {UNSIGNED(UINT64_MAX), "%.20g", "en", "18446744073709551615", "18446744073709551615"},
        {TEXT("yes"), "%.1f", "en", "yes", "\\text{yes}"},
    };
    Arena *arena = ((Context *)*state)->arena;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const Language *language = language_find(cases[i].lang);
        assert_string_equal(
            number_format(arena, cases[i].value, cases[i].format, language, NOTATION_TEXT),
            cases[i].text);
        assert_string_equal(
            number_format(arena, cases[i].value, cases[i].format, language, NOTATION_TEX),
            cases[i].tex);
    }
}

static void integers_are_converted_as_printf_does_it(void **state) {
    const char *formats[] = {"%d",  "%u",  "%08X",  "%hhx",   "%hhd", "%hu",  "%hi",
                             "%#o", "%+u", "%#.3o", "%08.3d", "% x",  "%-6d", "%#010x"};
    const int numbers[] = {0, 8, 200, 300, 40000, -1, -16, INT32_MAX, INT32_MIN};
    Arena *arena = ((Context *)*state)->arena;
    for (size_t i = 0; i < COUNT_OF(formats) * COUNT_OF(numbers); i++) {
        const char *format = formats[i % COUNT_OF(formats)];
        int number = numbers[i / COUNT_OF(formats)];
        g_autoptr(GString) expected = g_string_new(arena_printf(arena, format, number));
        g_string_replace(expected, "-", "−", 1);
        const Scalar values[] = {{SCALAR_INTEGER, true, .integer = number},
                                 {SCALAR_UNSIGNED, true, .natural = (unsigned)number}};
        bool keeps_unsigned = number < 0 && strchr(format, 'd') && !strchr(format, 'h');
        for (size_t j = 0; j < COUNT_OF(values) - keeps_unsigned; j++)
            assert_string_equal(
                number_format(arena, values[j], format, language_find("en"), NOTATION_TEXT),
                expected->str);
    }
}

static void bad_formats_are_refused(void **state) {
    (void)state;
    const char *bad[] = {"",    "%",    "%%",   "%n",    "%p",           "%d %d",
                         "%*d", "%.*f", "%1$d", "%.1f%", "%9999999999d", "%.100f"};
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        assert_non_null(number_format_problem(bad[i]));
    assert_null(number_format_problem("%%%-+8.3Lf%%"));
}

static void exact_spellings_read_back(void **state) {
    Arena *arena = ((Context *)*state)->arena;
    assert_string_equal(number_exact(arena, REAL(0.1)), "0.1");
    assert_string_equal(number_exact(arena, REAL(0.1 + 0.2)), "0.30000000000000004");
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int i = 0; i < 2000; i++) {
        double value = ldexp(g_rand_double(random) - 0.5, g_rand_int_range(random, -1070, 1020));
        assert_true(strtod(number_exact(arena, REAL(value)), NULL) == value);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(values_are_written_in_both_notations), TEST(integers_are_converted_as_printf_does_it),
        TEST(bad_formats_are_refused), TEST(exact_spellings_read_back)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

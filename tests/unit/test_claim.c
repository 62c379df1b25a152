#include "unit.h"
#include "verify/claim.h"

#include <glib.h>
#include <math.h>

#define REAL(x) ((Scalar){.kind = SCALAR_REAL, .real = (x)})
#define INTEGER(x) ((Scalar){.kind = SCALAR_INTEGER, .integer = (x)})
#define TEXT(x) ((Scalar){.kind = SCALAR_TEXT, .text = (x)})

static bool holds(Arena *arena, const char *lang, const char *typed, Scalar value) {
    Claim claim = claim_read(typed, value.kind, language_find(lang));
    return claim_holds(arena, &claim, value);
}

static void a_claim_holds_and_is_retyped_in_its_own_style(void **state) {
    const struct {
        const char *lang, *typed;
        Scalar fits, other;
        const char *retyped;
    } cases[] = {
        {"en", "0.4625", REAL(0.46254), REAL(0.46256), "0.4626"},
        {"ru", "0,4625", REAL(0.4625), REAL(-1.2), "-1,2000"},
        {"ru", "0{,}46", REAL(0.4625), REAL(0.5), "0{,}50"},
        {"en", ".5", REAL(0.5), REAL(0.31), ".3"},
        {"en", "−0.25", REAL(-0.25), REAL(-0.75), "−0.75"},
        {"en", "-0.25", REAL(-0.25), REAL(0.25), "0.25"},
        {"en", "+1.5", REAL(1.5), REAL(2), "+2.0"},
        {"en", "0.01", REAL(0.01), REAL(-0.001), "0.00"},
        {"en", "10,000", INTEGER(10000), INTEGER(1234567), "1,234,567"},
        {"pt", "1.234,5", REAL(1234.5), REAL(12345.67), "12.345,7"},
        {"ru", "10 000", REAL(10000), REAL(200000), "200 000"},
        {"ru", "10\\,000", REAL(10000), REAL(999), "999"},
        {"en", "51%", REAL(0.513), REAL(51), "5100%"},
        {"ru", "12,5 \\%", REAL(0.125), REAL(0.3), "30,0 \\%"},
        {"en", "3.5e-5", REAL(3.54e-5), REAL(9.99e-4), "1.0e-3"},
        {"en", "3.5E+05", REAL(3.5e5), REAL(2e7), "2.0E+07"},
        {"en", "2.7e-315", REAL(2.685e-315), REAL(1e-320), "1.0e-320"},
        {"en", "35e-6", REAL(3.5e-5), REAL(1.2e-4), "120e-6"},
        {"en", "3.5 \\times 10^{-5}", REAL(3.5e-5), REAL(4e12), "4.0 \\times 10^{12}"},
        {"ru", "3,5·10⁻⁵", REAL(3.5e-5), REAL(2.5e-12), "2,5·10⁻¹²"},
        {"en", "10^{-9}", REAL(1e-9), REAL(1e-7), "10^{-7}"},
        {"en", "10^6", INTEGER(1000000), INTEGER(1000001), "1000001"},
        {"en", "16", REAL(16.000000000001), REAL(16.4), "16.4"},
        {"en", "16", REAL(16), REAL(16.0000001), "~16"},
        {"en", "0", REAL(-0.0), REAL(3.3e-19), "3.3e-19"},
        {"en", "~0", REAL(0.1 + 0.2 - 0.3), REAL(0.6), "~1"},
        {"en", "9.5e0", REAL(9.5), REAL(99.96), "1.0e2"},
        {"en", "9.5e+02", REAL(950), REAL(2), "2.0e+00"},
        {"en", "007", INTEGER(7), INTEGER(42), "042"},
        {"en", "-05.0", REAL(-5), REAL(-123), "-123.0"},
        {"en", "~16", REAL(16.4), REAL(16.6), "~17"},
        {"en", "2432902008176640000", INTEGER(2432902008176640000), INTEGER(2432902008176640001),
         "2432902008176640001"},
        {"en", "0.30000000000000004", REAL(0.1 + 0.2), REAL(0.3), "0.29999999999999999"},
        {"en", "0x0F", INTEGER(15), INTEGER(171), "0xAB"},
        {"en", "NaN", REAL(NAN), REAL(2), "2"},
        {"en", "-\\infty", REAL(-INFINITY), REAL(INFINITY), "∞"},
        {"en", "yes", TEXT("yes"), TEXT("no way"), "no way"},
        {"en", "\"yes\"", TEXT("yes"), TEXT("no"), "\"no\""},
        {"en", "yes", TEXT("yes"), TEXT(""), "\"\""},
    };
    Arena *arena = ((Context *)*state)->arena;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Claim claim = claim_read(cases[i].typed, cases[i].fits.kind, language_find(cases[i].lang));
        if (!claim_holds(arena, &claim, cases[i].fits) ||
            claim_holds(arena, &claim, cases[i].other))
            fail_msg("%s", cases[i].typed);
        assert_string_equal(claim_retype(arena, &claim, cases[i].other, 0), cases[i].retyped);
    }
}

static void a_tie_may_go_either_way(void **state) {
    Arena *arena = ((Context *)*state)->arena;
    assert_true(holds(arena, "en", "0.7437", REAL(0.5 * 29.75 / 20)));
    assert_true(holds(arena, "en", "0.7438", REAL(0.5 * 29.75 / 20)));
    assert_true(holds(arena, "en", "2.68", REAL(2.675)));
    assert_true(holds(arena, "en", "0.4", REAL(0.35F)));
    assert_false(holds(arena, "en", "2.68", REAL(2.6749999999)));
}

static void doubtful_spellings_are_not_guessed_at(void **state) {
    (void)state;
    const char *cases[][2] = {
        {"en", "0,25"},  {"en", "1,23"},   {"en", "1.2.3"}, {"en", "1,234,56"},
        {"ru", "1.250"}, {"ru", "0.25"},   {"pt", "0.250"}, {"ru", "1,234.5"},
        {"en", "5 kg"},  {"en", "1/3"},    {"en", "1e"},    {"en", "1e999"},
        {"en", "--1"},   {"en", "2^{10}"}, {"en", "~"},     {"en", "0x"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        if (claim_read(cases[i][1], SCALAR_REAL, language_find(cases[i][0])).kind)
            fail_msg("%s", cases[i][1]);
}

static void a_claim_is_printed_in_either_notation(void **state) {
    const char *cases[][4] = {
        {"ru", "-0,25", "−0,25", "-0{,}25"},
        {"ru", "0{,}25", "0,25", "0{,}25"},
        {"en", "-0.00", "0.00", "0.00"},
        {"en", "~16", "16", "16"},
        {"en", "1,000", "1,000", "1{,}000"},
        {"ru", "10 000", "10\u00A0000", "10\\,000"},
        {"en", "51%", "51%", "51\\%"},
        {"en", "3.5e-5", "3.5e-5", "3.5 \\times 10^{-5}"},
        {"en", "3.5\\cdot10^{-5}", "3.5\u00A0·\u00A010⁻⁵", "3.5 \\cdot 10^{-5}"},
        {"en", "inf", "∞", "\\infty "},
    };
    Arena *arena = ((Context *)*state)->arena;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Claim claim = claim_read(cases[i][1], SCALAR_REAL, language_find(cases[i][0]));
        assert_string_equal(claim_show(arena, &claim, NOTATION_TEXT), cases[i][2]);
        assert_string_equal(claim_show(arena, &claim, NOTATION_TEX), cases[i][3]);
    }
}

static void a_varied_value_keeps_the_digits_that_matter(void **state) {
    const struct {
        double value;
        const char *shown;
    } cases[] = {{0.25, "0.25"},   {0.04, "0.04"},  {1, "1.0"},
                 {2.0 / 3, "0.7"}, {0.4125, "0.4"}, {0.52, "0.5"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(claim_format(((Context *)*state)->arena, "0.5", REAL(cases[i].value),
                                         language_find("en"), NOTATION_TEXT),
                            cases[i].shown);
}

static void whatever_is_retyped_holds(void **state) {
    const char *styles[] = {"1",   "~1",     "0,50", "−1.000,0", "5%",    "1,5e3", "15e2",
                            "0e0", "10^{3}", "~10³", "2·10^4",   "1e2 %", "0x1",   "NaN"};
    Arena *arena = ((Context *)*state)->arena;
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    for (int i = 0; i < 5000; i++) {
        int range = i % 5 ? 40 : 1000;
        double number = ldexp(g_rand_double(random) - 0.3, g_rand_int_range(random, -range, range));
        Scalar value = i % 3 ? REAL(number) : INTEGER((int64_t)fmod(number, 1e18));
        Claim claim = claim_read(styles[i % COUNT_OF(styles)], value.kind, language_find("pt"));
        const char *retyped = claim_retype(arena, &claim, value, 0);
        if (!holds(arena, "pt", retyped, value))
            fail_msg("%s gave %s for %s", claim.typed, retyped, number_exact(arena, value));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(a_claim_holds_and_is_retyped_in_its_own_style),
                                       TEST(a_tie_may_go_either_way),
                                       TEST(doubtful_spellings_are_not_guessed_at),
                                       TEST(a_claim_is_printed_in_either_notation),
                                       TEST(a_varied_value_keeps_the_digits_that_matter),
                                       TEST(whatever_is_retyped_holds)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

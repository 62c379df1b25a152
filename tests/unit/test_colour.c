/* The palettes as colour-blind readers and a grey printer see them. */
#include "unit.h"

#include "draw/style.h"

typedef double Sight[3][3];

/* Normal sight, then protanopia, deuteranopia and tritanopia on linear sRGB, from Machado, Oliveira
 * and Fernandes (2009). */
static const Sight sights[] = {
    {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
    {{0.152286, 1.052583, -0.204868},
     {0.114503, 0.786281, 0.099216},
     {-0.003882, -0.048116, 1.051998}},
    {{0.367322, 0.860646, -0.227968},
     {0.280085, 0.672501, 0.047413},
     {-0.011820, 0.042940, 0.968881}},
    {{1.255528, -0.076749, -0.178779},
     {-0.078411, 0.930809, 0.147602},
     {0.004733, 0.691367, 0.303900}},
};

typedef struct {
    double lightness, a, b;
} Lab;

static void transform(const Sight matrix, double values[3]) {
    double given[] = {values[0], values[1], values[2]};
    for (int i = 0; i < 3; i++)
        values[i] = clamp(
            matrix[i][0] * given[0] + matrix[i][1] * given[1] + matrix[i][2] * given[2], 0, 1);
}

/* In CIELAB, where a distance of about 2 can just be seen. */
static Lab seen(Colour colour, Theme theme, const Sight sight) {
    static const Sight to_xyz_over_white = {
        {0.4339, 0.3762, 0.1899}, {0.2126, 0.7152, 0.0722}, {0.0177, 0.1095, 0.8728}};
    double values[3];
    for (int i = 0; i < 3; i++) {
        double level = (colour_in_theme(colour, theme) >> (16 - 8 * i) & 255) / 255.0;
        values[i] = level <= 0.04045 ? level / 12.92 : pow((level + 0.055) / 1.055, 2.4);
    }
    transform(sight, values);
    transform(to_xyz_over_white, values);
    for (int i = 0; i < 3; i++)
        values[i] = values[i] > 0.008856 ? cbrt(values[i]) : 7.787 * values[i] + 16.0 / 116;
    return (Lab){116 * values[1] - 16, 500 * (values[0] - values[1]),
                 200 * (values[1] - values[2])};
}

static void series_differ_for_every_sight(void **state) {
    (void)state;
    for (Theme theme = THEME_LIGHT; theme <= THEME_DARK; theme++) {
        for (size_t sight = 0; sight < COUNT_OF(sights); sight++) {
            for (size_t i = 0; i < SERIES_COLOURS; i++) {
                for (size_t j = 0; j < i; j++) {
                    Lab p = seen(style_of_series(i).colour, theme, sights[sight]);
                    Lab q = seen(style_of_series(j).colour, theme, sights[sight]);
                    assert_true(hypot(p.lightness - q.lightness, hypot(p.a - q.a, p.b - q.b)) > 10);
                }
            }
        }
    }
}

static void series_differ_in_grey(void **state) {
    (void)state;
    for (size_t i = 0; i < SERIES_COLOURS; i++) {
        for (size_t j = 0; j < i; j++) {
            Style p = style_of_series(i), q = style_of_series(j);
            bool by_lightness = fabs(seen(p.colour, THEME_LIGHT, sights[0]).lightness -
                                     seen(q.colour, THEME_LIGHT, sights[0]).lightness) > 25;
            assert_true(by_lightness || p.hatch != q.hatch);
            assert_true(p.dash != q.dash || p.marker != q.marker);
        }
    }
}

static void the_ramp_moves_away_from_the_paper_for_every_sight(void **state) {
    (void)state;
    for (Theme theme = THEME_LIGHT; theme <= THEME_DARK; theme++) {
        for (size_t sight = 0; sight < COUNT_OF(sights); sight++) {
            for (uint32_t level = 15; level <= 255; level += 15) {
                double step =
                    seen(colour_of(COLOUR_RAMP, level), theme, sights[sight]).lightness -
                    seen(colour_of(COLOUR_RAMP, level - 15), theme, sights[sight]).lightness;
                assert_true((theme == THEME_DARK ? step : -step) > 1);
            }
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(series_differ_for_every_sight),
        cmocka_unit_test(series_differ_in_grey),
        cmocka_unit_test(the_ramp_moves_away_from_the_paper_for_every_sight),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* The points that plot.curve takes from a function. */
#include "unit.h"

#include "script/curve.h"

typedef struct {
    double (*function)(double);
    double from, to;
    size_t calls;
} Subject;

static double call(void *owner, double x) {
    Subject *subject = owner;
    assert_true(x >= subject->from && x <= subject->to);
    subject->calls++;
    return subject->function(x);
}

static Curve sampled(void **state, Subject *subject) {
    return curve_sample(((Context *)*state)->arena, call, subject, subject->from, subject->to, 401);
}

static double mains(double t) {
    return sin(2 * HALF_TURN * 50 * t);
}
static double radio(double t) {
    return sin(1e7 * t);
}
static double semicircle(double x) {
    return sqrt(1 - x * x);
}
static double inverse(double x) {
    return 1 / x;
}
static double inverse_square(double x) {
    return 1 / ((x - 0.123) * (x - 0.123));
}
static double resonance(double x) {
    return 1 / hypot(1 - x * x, 0.002 * x);
}
static double pulse(double x) {
    return x > 1 && x < 1.2 ? 100 : sin(x);
}
static double cancelling(double x) {
    return (1 - cos(x)) / (x * x);
}

static void a_wave_keeps_all_its_cycles(void **state) {
    static const double ends[] = {7.5, 8, 24}; /* at 8, every even sample is zero */
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        Points points = sampled(state, &(Subject){mains, .to = ends[i]}).points;
        size_t crests = 0;
        for (size_t j = 1; j < points.count; j++)
            crests += points.items[j - 1].y < 0.9 && points.items[j].y >= 0.9;
        assert_int_equal(crests, (size_t)(50 * ends[i]));
    }
}

static void pieces_and_ranges_are_the_functions_own(void **state) {
    struct {
        Subject subject;
        size_t pieces;
        double low, high, slack;
    } cases[] = {
        {{semicircle, -1.3, .to = 1.3}, 1, 0, 1, 0.002},
        {{cbrt, -1, .to = 8}, 1, -1, 2, 1e-9},
        {{floor, -2.5, .to = 2.5}, 6, -3, 2, 0},
        {{pulse, 0, .to = 10}, 3, -1, 100, 0.001},
        {{resonance, 0, .to = 3.1}, 1, 0, 500, 0.5},
        {{cancelling, -1, .to = 1}, 2, 0.4597, 0.5, 0.0001},
        {{inverse, 0.001, .to = 10}, 1, 0.1, 1000, 1e-9},
        {{inverse, -2, .to = 2}, 2, -8, 8, 2},
        {{inverse_square, -2, .to = 2}, 2, 0, 50, 5},
        {{log, -1, .to = 10}, 1, -2, 2.3, 0.5},
        {{tan, -100, .to = 100}, 65, -10, 10, 3},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Curve curve = sampled(state, &cases[i].subject);
        assert_float_equal(curve.shown.low, cases[i].low, cases[i].slack);
        assert_float_equal(curve.shown.high, cases[i].high, cases[i].slack);
        size_t pieces = 0;
        bool was_shown = false;
        for (size_t j = 0; j < curve.points.count; j++) {
            double y = curve.points.items[j].y;
            bool is_shown = y >= curve.shown.low && y <= curve.shown.high;
            pieces += is_shown && !was_shown;
            was_shown = is_shown;
        }
        assert_int_equal(pieces, cases[i].pieces);
    }
}

static void a_smooth_curve_is_cheap_and_any_is_bounded(void **state) {
    Subject smooth = {sin, .to = 10}, wild = {radio, .to = 10};
    assert_int_equal(sampled(state, &smooth).points.count, 401);
    sampled(state, &wild);
    assert_in_range(smooth.calls, 0, 1700);
    assert_in_range(wild.calls, 0, 60000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_wave_keeps_all_its_cycles),
        TEST(pieces_and_ranges_are_the_functions_own),
        TEST(a_smooth_curve_is_cheap_and_any_is_bounded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "pdf/breaks.h"
#include "unit.h"

#include <glib.h>
#include <math.h>

enum { SPACE = 10, STRETCH = 6, SHRINK = 3 };

static Breakpoints points_of_words(Arena *arena, const int *widths, size_t count) {
    Breakpoints points = {0};
    vec_push(arena, &points, (Breakpoint){0});
    Extent sum = {0};
    for (size_t i = 0; i < count; i++) {
        sum.width += widths[i];
        Extent end = sum;
        sum = (Extent){sum.width + SPACE, sum.stretch + STRETCH, sum.shrink + SHRINK};
        vec_push(arena, &points,
                 (Breakpoint){end, sum, .penalty = i + 1 == count ? PENALTY_FORCED : 0});
    }
    return points;
}

/* TeX's demerits for the lines between the chosen points, worked out apart from breaks.c. */
static double demerits(const Breakpoints *points, const size_t *chosen, size_t count,
                       double width) {
    double total = 0;
    int before = 1;
    for (size_t i = 1; i < count; i++) {
        Extent start = points->items[chosen[i - 1]].start, end = points->items[chosen[i]].end;
        double spare = width - (end.width - start.width);
        double ratio = spare < 0        ? spare / (end.shrink - start.shrink)
                       : i + 1 == count ? 0
                                        : spare / (end.stretch - start.stretch + 1);
        if (ratio < -1 || ratio >= 5)
            return INFINITY;
        int fitness = (ratio >= -0.5) + (ratio > 0.5) + (ratio > 1);
        total += pow(10 + 100 * pow(fabs(ratio), 3), 2) + (abs(fitness - before) > 1 ? 10000 : 0);
        before = fitness;
    }
    return total;
}

static void no_other_choice_is_better(void **state) {
    enum { WORDS = 13, WIDTH = 150 };
    Arena *arena = ((Context *)*state)->arena;
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    int compared = 0;
    for (int round = 0; round < 60; round++) {
        int widths[WORDS];
        for (size_t i = 0; i < WORDS; i++)
            widths[i] = g_rand_int_range(random, 8, 45);
        Breakpoints points = points_of_words(arena, widths, WORDS);
        double best = INFINITY;
        for (unsigned subset = 0; subset < 1 << (WORDS - 1); subset++) {
            size_t chosen[WORDS + 1] = {0}, count = 1;
            for (size_t i = 1; i <= WORDS; i++)
                if (i == WORDS || subset >> (i - 1) & 1)
                    chosen[count++] = i;
            best = fmin(best, demerits(&points, chosen, count, WIDTH));
        }
        if (isinf(best))
            continue;
        Breaks breaks = breaks_choose(arena, &points, WIDTH, 1);
        assert_true(demerits(&points, breaks.chosen.items, breaks.chosen.count, WIDTH) <=
                    best + 1e-3);
        compared++;
    }
    assert_true(compared > 50);
}

static void a_word_wider_than_the_line_stands_alone(void **state) {
    Arena *arena = ((Context *)*state)->arena;
    Breakpoints points = points_of_words(arena, (int[]){30, 30, 500, 30, 30}, 5);
    Breaks breaks = breaks_choose(arena, &points, 100, 1);
    assert_int_equal(breaks.chosen.count, 4);
    assert_memory_equal(breaks.chosen.items, ((size_t[]){0, 2, 3, 5}), 4 * sizeof(size_t));
}

static void one_awful_line_is_no_way_out_of_several_loose_ones(void **state) {
    Arena *arena = ((Context *)*state)->arena;
    Breakpoints points = points_of_words(arena, (int[]){20, 20, 90, 40, 40, 90, 60}, 7);
    Breaks breaks = breaks_choose(arena, &points, 200, 1);
    assert_true(breaks.chosen.items[1] >= 3);
}

static void no_line_passes_a_forced_break(void **state) {
    Arena *arena = ((Context *)*state)->arena;
    Breakpoints points = points_of_words(arena, (int[]){10, 10, 10}, 3);
    points.items[1].penalty = PENALTY_FORCED;
    Breaks breaks = breaks_choose(arena, &points, 100, 1);
    assert_int_equal(breaks.chosen.count, 3);
    assert_int_equal(breaks.chosen.items[1], 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(no_other_choice_is_better),
                                       TEST(a_word_wider_than_the_line_stands_alone),
                                       TEST(one_awful_line_is_no_way_out_of_several_loose_ones),
                                       TEST(no_line_passes_a_forced_break)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

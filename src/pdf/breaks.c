#include "pdf/breaks.h"

#include <glib.h>
#include <math.h>
#include <stdlib.h>

/* TeX's values, but for a far stronger dislike of a last line that holds only part of a word. */
enum { LINE_PENALTY = 10, DOUBLE_HYPHEN = 10000, FINAL_HYPHEN = 100000, UNEVEN_LINES = 10000 };
/* Keeps the search linear when breakpoints have no width between them. */
enum { MOST_POINTS_IN_A_LINE = 500 };

typedef enum { TIGHT, DECENT, LOOSE, VERY_LOOSE, FITNESS_COUNT } Fitness;

/* The best way found to end a line of one fitness at one breakpoint. */
typedef struct Way {
    const struct Way *before;
    double demerits, ratio;
    size_t point;
} Way;

typedef struct {
    Way ways[FITNESS_COUNT]; /* those not found have infinite demerits */
} Ways;

/* How much of its stretch a line uses; negative for shrink, and below -1 if it cannot fit. */
static inline double ratio_of(const Breakpoint *from, const Breakpoint *to, double width,
                              double give) {
    double spare = width - (to->end.width - from->start.width);
    if (spare < -0.001)
        return spare / MAX(to->end.shrink - from->start.shrink, 0.001);
    if (to->penalty == PENALTY_FORCED || spare < 0)
        return 0;
    return spare / MAX(to->end.stretch - from->start.stretch + give, 0.001);
}

static Fitness fitness_of(double ratio) {
    return ratio < -0.5 ? TIGHT : ratio <= 0.5 ? DECENT : ratio <= 1 ? LOOSE : VERY_LOOSE;
}

static double demerits_of(const Breakpoint *from, const Breakpoint *to, double ratio) {
    /* Past 5 the cube goes on as its tangent, or one awful line would swamp the sums. */
    double size = fabs(ratio),
           badness = size < 5 ? 100 * size * size * size : 12500 + 7500 * (size - 5);
    double demerits = (LINE_PENALTY + badness) * (LINE_PENALTY + badness);
    if (to->penalty != PENALTY_FORCED)
        demerits += (double)to->penalty * abs(to->penalty);
    if (from->hyphen && to->hyphen)
        demerits += DOUBLE_HYPHEN;
    if (from->hyphen && to->penalty == PENALTY_FORCED)
        demerits += FINAL_HYPHEN;
    return demerits;
}

static void try_line(const Ways *from, Ways *to, double demerits, double ratio) {
    int fitness = fitness_of(ratio);
    Way *way = &to->ways[fitness];
    for (int before = 0; before < FITNESS_COUNT; before++) {
        double total =
            from->ways[before].demerits + demerits + (abs(before - fitness) > 1 ? UNEVEN_LINES : 0);
        if (total < way->demerits)
            *way = (Way){&from->ways[before], total, ratio, way->point};
    }
}

static const Way *best_of(const Ways *ways) {
    const Way *best = ways->ways;
    for (size_t i = 1; i < FITNESS_COUNT; i++)
        if (ways->ways[i].demerits < best->demerits)
            best = &ways->ways[i];
    return best;
}

/* Tries the longest line that ends at `end` first, then shorter ones while they may be better. */
static void find_ways(const Breakpoint *points, Ways *ways, size_t first, size_t end, double width,
                      double give) {
    for (size_t start = first; start < end; start++) {
        double ratio = ratio_of(&points[start], &points[end], width, give);
        if (ratio > 5 && start > first + 2)
            return;
        ratio = MAX(ratio, -1);
        try_line(&ways[start], &ways[end], demerits_of(&points[start], &points[end], ratio), ratio);
    }
}

Breaks breaks_choose(Arena *arena, const Breakpoints *points, double width, double give) {
    const Breakpoint *point = points->items;
    Ways *ways = NEW_ARRAY(arena, Ways, points->count);
    for (size_t i = 0; i < points->count; i++)
        for (size_t j = 0; j < FITNESS_COUNT; j++)
            ways[i].ways[j] = (Way){.demerits = i == 0 && j == DECENT ? 0 : INFINITY, .point = i};

    size_t first = 0; /* the earliest start of a line that can reach `end` */
    for (size_t end = 1; end < points->count; end++) {
        if (point[end - 1].penalty == PENALTY_FORCED)
            first = end - 1;
        while (first + 1 < end && (end - first > MOST_POINTS_IN_A_LINE ||
                                   ratio_of(&point[first], &point[end], width, give) < -1))
            first++;
        find_ways(point, ways, first, end, width, give);
    }

    Breaks breaks = {0};
    const Way *last = best_of(&ways[points->count - 1]);
    for (const Way *way = last; way; way = way->before)
        breaks.chosen.capacity++;
    size_t at = breaks.chosen.count = breaks.chosen.capacity;
    breaks.chosen.items = NEW_ARRAY(arena, size_t, at);
    for (const Way *way = last; way; way = way->before) {
        breaks.chosen.items[--at] = way->point;
        breaks.worst = fmax(breaks.worst, way->ratio);
    }
    return breaks;
}

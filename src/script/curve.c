/* Each round probes the open stretches at two inner points, and parts in three those that are not
 * yet straight. Rounds cover the whole curve, so one that runs out of calls is evenly coarse; then
 * only the FEW steepest stretches go on, among which its jumps and poles are. */
#include "script/curve.h"

#include <stdlib.h>

/* Ten rounds narrow a stretch 59,049 times. Closer to a gap, rounding would spoil many formulas. */
enum { ROUNDS = 10, MOST_CALLS = 40000, FEW = 1000 };
/* How far a line may stray, as a share of the curve's height. */
static const double TOLERANCE = 5e-4;

typedef struct {
    double x, y;
    bool is_open;      /* the stretch to the next sample needs probing */
    double outer_rise; /* of the stretch that this one was part of */
} Sample;

typedef VEC(Sample) Samples;

typedef struct {
    Arena *arena;
    CurveFunction *function;
    void *owner;
    double from, to;
    Samples samples;
    size_t probes;
    Range usual;      /* of y: only a peak or a pole lies beyond */
    double tolerance; /* within that range */
} Sampler;

static Sample sample_at(const Sampler *sampler, double x) {
    x = clamp(x, sampler->from, sampler->to);
    return (Sample){x, sampler->function(sampler->owner, x), .is_open = true};
}

/* Near the first or second third. The golden ratio varies that, so no period keeps in step. */
static Sample probe(Sampler *sampler, const Sample *stretch, int third) {
    double jitter = fmod((double)++sampler->probes * 0.6180339887498949, 1) - 0.5;
    double share = third / 3.0 + 0.1 * jitter;
    return sample_at(sampler, stretch[0].x + share * (stretch[1].x - stretch[0].x));
}

/* Serves for samples too, which start with their x. */
static int by_value(const void *a, const void *b) {
    double left = *(const double *)a, right = *(const double *)b;
    return (left > right) - (left < right);
}

static void sample_evenly(Sampler *sampler, size_t count) {
    double from = sampler->from, to = sampler->to, steps = (double)count - 1;
    bool may_be_log = from > 0 && to >= 100 * from;
    Samples *samples = &sampler->samples;
    vec_push(sampler->arena, samples, sample_at(sampler, to));
    for (size_t i = 0; i + 1 < count; i++) {
        vec_push(sampler->arena, samples, sample_at(sampler, from + (to - from) * i / steps));
        if (may_be_log && i)
            vec_push(sampler->arena, samples, sample_at(sampler, from * pow(to / from, i / steps)));
    }
    qsort(samples->items, samples->count, sizeof(Sample), by_value);
    vec_last(samples).is_open = false;
}

/* By quantiles, which a pole cannot upset, of probes, which a period cannot. */
static void gauge_height(Sampler *sampler) {
    VEC(double) values = {0};
    for (size_t i = 0; i + 1 < sampler->samples.count; i++) {
        double y = probe(sampler, &sampler->samples.items[i], 1).y;
        if (isfinite(y))
            vec_push(sampler->arena, &values, y);
    }
    if (!values.count)
        return;
    qsort(values.items, values.count, sizeof(double), by_value);
    const double *least = values.items, *most = &vec_last(&values);
    size_t tenth = values.count / 10, hundredth = values.count / 100;
    double low = least[tenth], high = *(most - tenth);
    double height = fmax(high - low, (*(most - hundredth) - least[hundredth]) / 100);
    sampler->usual = (Range){true, low - (high - low), high + (high - low)};
    sampler->tolerance = fmax(TOLERANCE * height, 1e-13 * fmax(fabs(low), fabs(high)));
}

/* How far a value lies above the usual range, or below it if negative. */
static double excess(const Sampler *sampler, double y) {
    return y - clamp(y, sampler->usual.low, sampler->usual.high);
}

static double tolerance_at(const Sampler *sampler, double y) {
    return sampler->tolerance + TOLERANCE * fabs(excess(sampler, y));
}

static bool is_on_chord(const Sampler *sampler, Sample first, Sample inner, Sample last) {
    double share = (inner.x - first.x) / (last.x - first.x);
    return !(fabs(first.y + share * (last.y - first.y) - inner.y) > tolerance_at(sampler, inner.y));
}

/* At an edge of the domain, a short stretch is done once its values have come to rest. */
static bool is_done(const Sampler *sampler, const Sample four[4], int round) {
    Range values = {0};
    int finite = 0;
    for (int i = 0; i < 4; i++) {
        finite += isfinite(four[i].y) != 0;
        range_include(&values, four[i].y);
    }
    if (finite == 4)
        return is_on_chord(sampler, four[0], four[1], four[3]) &&
               is_on_chord(sampler, four[0], four[2], four[3]);
    return !finite || (finite >= 2 && round >= 2 && values.high - values.low <= sampler->tolerance);
}

/* Gives the number of stretches left open. */
static size_t refine(Sampler *sampler, int round) {
    Samples old = sampler->samples, new = {0};
    size_t open = 0;
    for (const Sample *at = old.items; at < old.items + old.count; at++) {
        vec_push(sampler->arena, &new, *at);
        if (!at->is_open)
            continue;
        Sample four[4] = {at[0], [3] = at[1]};
        four[1] = probe(sampler, at, 1);
        four[2] = probe(sampler, at, 2);
        if (is_done(sampler, four, round)) {
            vec_last(&new).is_open = false;
            continue;
        }
        vec_last(&new).outer_rise = four[1].outer_rise = four[2].outer_rise =
            fabs(at[1].y - at[0].y);
        vec_push(sampler->arena, &new, four[1]);
        vec_push(sampler->arena, &new, four[2]);
        open += 3;
    }
    sampler->samples = new;
    return open;
}

static double steepness(const Sampler *sampler, const Sample *stretch) {
    double size = fabs(stretch[1].y - stretch[0].y) + fabs(excess(sampler, stretch->y));
    return isnan(size) ? INFINITY : size;
}

/* Leaves at most FEW open. */
static void keep_steepest_open(Sampler *sampler) {
    Sample *first = sampler->samples.items, *end = first + sampler->samples.count;
    VEC(double) sizes = {0};
    for (const Sample *at = first; at < end; at++)
        if (at->is_open)
            vec_push(sampler->arena, &sizes, steepness(sampler, at));
    if (sizes.count <= FEW)
        return;
    qsort(sizes.items, sizes.count, sizeof(double), by_value);
    for (Sample *at = first; at < end; at++)
        at->is_open = at->is_open && steepness(sampler, at) > sizes.items[sizes.count - FEW - 1];
}

/* However short the stretch becomes, its ends stay apart. */
static bool leaps(const Sampler *sampler, const Sample *stretch) {
    double rise = fabs(stretch[1].y - stretch[0].y);
    return stretch->is_open && rise > sampler->tolerance && rise > 0.9 * stretch->outer_rise;
}

/* Towards a pole, each step that comes 30 times closer gains about as much as the last, or more. */
static bool is_pole(const Sampler *sampler, const Sample *peak) {
    const Samples *samples = &sampler->samples;
    for (int side = -1; side <= 1; side += 2) {
        if (peak == (side < 0 ? samples->items : &vec_last(samples)))
            continue;
        if (isinf(peak[side].y))
            return true;
        if (!(side < 0 ? peak - 1 : peak)->is_open)
            continue;
        for (int way = -1; way <= 1; way += 2) {
            double step = 4 * way * fabs(peak[side].x - peak->x);
            double near = sample_at(sampler, peak->x + step).y;
            double middle = sample_at(sampler, peak->x + 30 * step).y;
            double gain = fabs(near - middle);
            if (gain > sampler->tolerance &&
                gain > 0.6 * fabs(middle - sample_at(sampler, peak->x + 900 * step).y))
                return true;
        }
    }
    return false;
}

/* Each run of samples beyond the usual range counts up to its peak, unless that is a pole. */
static Range shown_range(const Sampler *sampler) {
    bool seeks_poles = sampler->usual.low < sampler->usual.high;
    Range shown = {0};
    const Sample *end = sampler->samples.items + sampler->samples.count;
    for (const Sample *at = sampler->samples.items; at < end;) {
        const Sample *peak = at++;
        if (!isfinite(peak->y))
            continue;
        double beyond = excess(sampler, peak->y);
        for (; at < end && isfinite(at->y) && excess(sampler, at->y) * beyond > 0; at++)
            peak = (at->y - peak->y) * beyond > 0 ? at : peak;
        bool runs_off = seeks_poles && beyond != 0 && is_pole(sampler, peak);
        range_include(&shown,
                      runs_off ? clamp(peak->y, sampler->usual.low, sampler->usual.high) : peak->y);
    }
    return shown;
}

Curve curve_sample(Arena *arena, CurveFunction *function, void *owner, double from, double to,
                   size_t samples) {
    Sampler sampler = {arena, function, owner, from, to, .probes = 0};
    sample_evenly(&sampler, samples);
    gauge_height(&sampler);
    size_t open = refine(&sampler, 0), calls = 0;
    for (int round = 1; round < ROUNDS && open; round++) {
        calls += 2 * open;
        if (calls > MOST_CALLS)
            keep_steepest_open(&sampler);
        open = refine(&sampler, round);
    }
    Curve curve = {.shown = shown_range(&sampler)};
    for (size_t i = 0; i < sampler.samples.count; i++) {
        const Sample *at = &sampler.samples.items[i];
        vec_push(arena, &curve.points, (Point){at->x, at->y});
        if (leaps(&sampler, at))
            vec_push(arena, &curve.points, (Point){at->x, NAN});
    }
    return curve;
}

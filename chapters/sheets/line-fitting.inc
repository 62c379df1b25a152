/* The cell that the line-fitting worksheet runs in each of its languages. */
#include "line.h"
#include "neuron.h"

/* One of the `count` values first, first + step, and so on. */
static double pick(long long *state, double first, double step, int count) {
    random_weight(state);
    return first + step * (*state / 16 % count);
}

long long state = (long long)fabs(fmod(weft_param("seed", 1), 2147483646)) + 1;
for (int i = 0; i < 3; i++)
    random_weight(&state);

/* Slopes in tenths and widths in tens keep every target whole and every result short. */
double start = pick(&state, 1, 1, 3) / 10, rate = 0.5;
Example low = {.x = pick(&state, 30, 10, 3)}, high = {.x = pick(&state, 10, 10, 2)};
low.target = round(low.x * (start + pick(&state, 2, 2, 2) / 10));
high.target = high.x * pick(&state, 16, 1, 9) / 10;

Step full1 = learn(start, low, 1), full2 = learn(full1.slope, high, 1);
Step first = learn(start, low, rate), second = learn(first.slope, high, rate);

double p = low.target / low.x, q = high.target / high.x, settled = start;
for (int epoch = 0; epoch < 2000; epoch++)
    settled = learn(learn(settled, low, 0.01).slope, high, 0.01).slope;

int both_above = start * low.x < low.target - 1 && start * high.x < high.target + 1;
int between = second.slope * low.x > low.target - 1 && second.slope * high.x < high.target + 1;
int near_mean = fabs(settled - (p + q) / 2) < 0.01;

weft_row("parcels", low.x, low.target - 1);
weft_row("parcels", high.x, high.target + 1);
weft_row("initial", start);
weft_row("plain", full2.slope);
weft_row("smoothed", second.slope);

#include <math.h>
#include <stdio.h>

#define RATE 0.05

enum { SAMPLES = 64, ROUNDS = 10, EPOCHS = 20 };

typedef struct {
    double x, y;
} Sample;

typedef struct {
    double slope, bias;
} Line;

static double noise(unsigned *state) {
    *state = *state * 1103515245U + 12345U;
    return (*state >> 16) / 65536.0 - 0.5;
}

static void make_samples(Sample *samples) {
    unsigned state = 1;
    for (int i = 0; i < SAMPLES; i++) {
        samples[i].x = (double)i / SAMPLES;
        samples[i].y = 3 * samples[i].x - 1 + noise(&state) / 4;
    }
}

static double miss(Line line, Sample sample) {
    return line.slope * sample.x + line.bias - sample.y;
}

static double root_mean_square(Line line, const Sample *samples) {
    double sum = 0;
    for (int i = 0; i < SAMPLES; i++)
        sum += pow(miss(line, samples[i]), 2);
    return sqrt(sum / SAMPLES);
}

static Line improved(Line line, const Sample *samples) {
    Line next = line;
    for (int i = 0; i < SAMPLES; i++) {
        next.slope -= RATE * miss(line, samples[i]) * samples[i].x / SAMPLES;
        next.bias -= RATE * miss(line, samples[i]) / SAMPLES;
    }
    return next;
}

int main(void) {
    Sample samples[SAMPLES];
    make_samples(samples);
    Line line = {0, 0};
    double loss[ROUNDS] = {0};
    for (int round = 0; round < ROUNDS; round++) {
        for (int epoch = 0; epoch < EPOCHS; epoch++)
            line = improved(line, samples);
        loss[round] = root_mean_square(line, samples);
        printf("%d %.6f\n", round, loss[round]);
    }
}

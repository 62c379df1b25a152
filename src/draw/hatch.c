#include "draw/hatch.h"

enum { RISING = 1, FALLING = 2, LEVEL = 4, UPRIGHT = 8 };
static const double PITCH = 4;

Hatch hatch_of_series(size_t index) {
    static const Hatch hatches[SERIES_COLOURS] = {
        0, 0, RISING, FALLING, LEVEL, UPRIGHT, RISING | FALLING, LEVEL | UPRIGHT};
    return hatches[index % SERIES_COLOURS];
}

static void add_parallels(Arena *arena, Path *path, Rect rect, double angle) {
    Point along = {cos(angle), sin(angle)}, across = {-along.y, along.x};
    Point corner = {rect.left, rect.top};
    Point centre = point_between(corner, (Point){rect.right, rect.bottom}, 0.5);
    double reach = point_distance(centre, corner);
    double phase = fmod(centre.x * across.x + centre.y * across.y, PITCH);
    int each_side = (int)(reach / PITCH) + 1;
    for (int i = -each_side; i <= each_side; i++) {
        double offset = i * PITCH - phase;
        Point middle = {centre.x + offset * across.x, centre.y + offset * across.y};
        Point ends[] = {{middle.x - reach * along.x, middle.y - reach * along.y},
                        {middle.x + reach * along.x, middle.y + reach * along.y}};
        path_add_clipped(arena, path, ends, 2, rect);
    }
}

void path_add_hatch(Arena *arena, Path *path, Rect rect, Hatch hatch) {
    static const double half_turns[] = {-0.25, 0.25, 0, 0.5};
    for (size_t i = 0; i < COUNT_OF(half_turns); i++)
        if (hatch >> i & 1)
            add_parallels(arena, path, rect, half_turns[i] * HALF_TURN);
}

void sketch_hatch(Sketch *sketch, Path lines, Colour fill) {
    Colour colour = fill.opacity > 0.5 ? PAPER : fill;
    colour.opacity = 0.6F;
    if (lines.points.count)
        sketch_path(sketch, lines, (Colour){0}, solid(colour, HAIRLINE));
}

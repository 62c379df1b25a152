#include "draw/notes.h"

enum { CELL = 2, MOST_ANCHORS = 16 };

/* Costs are in points of distance that a label would rather move. */
static const double COST_OF_COVERED_CELL = 7, COST_OF_NEXT_ANCHOR = 0.8;

typedef struct {
    Rect area;
    size_t columns, rows;
    bool *inked; /* a cell for each CELL × CELL points */
    VEC(Rect) taken;
} Room;

typedef struct {
    Rect rect;
    Point anchor;
    double distance, cost;
    size_t covered;
} Spot;

typedef struct {
    Arena *arena;
    Points points;
} Collector;

static void collect(void *target, Point point) {
    Collector *collector = target;
    vec_push(collector->arena, &collector->points, point);
}

Points anchors_along(Arena *arena, const Path *line, double share) {
    Collector all = {.arena = arena};
    path_walk(line, fmax(path_length(line) / MOST_ANCHORS, 1), collect, &all);
    size_t count = all.points.count, stride = count / (MOST_ANCHORS + 2) + 1;
    Points anchors = {0};
    for (size_t i = 0; i < count; i += stride)
        vec_push(arena, &anchors,
                 all.points.items[((size_t)(share * (count - 1)) + count - i) % count]);
    return anchors;
}

static size_t cell_of(double offset, size_t count) {
    return (size_t)clamp(offset / CELL, 0, count - 1);
}

static void mark_ink(void *target, Point point) {
    Room *room = target;
    if (rect_holds(room->area, point))
        room->inked[cell_of(point.y - room->area.top, room->rows) * room->columns +
                    cell_of(point.x - room->area.left, room->columns)] = true;
}

static Room survey(Sketch *sketch, Rect area, size_t first_shape) {
    Room room = {area, (size_t)((area.right - area.left) / CELL) + 1,
                 .rows = (size_t)((area.bottom - area.top) / CELL) + 1};
    room.inked = NEW_ARRAY(sketch->arena, bool, room.columns *room.rows);
    for (size_t i = first_shape; i < sketch->drawing->shapes.count; i++) {
        const Shape *shape = &sketch->drawing->shapes.items[i];
        if (shape->kind == SHAPE_PATH && (shape->stroke.width > 0 || shape->fill.opacity > 0.5))
            path_walk(&shape->path, CELL / 2.0, mark_ink, &room);
        if (shape->kind == SHAPE_TEXT && shape->angle == 0) {
            Point corner = {shape->origin.x, shape->origin.y - label_ascent(&shape->label)};
            vec_push(sketch->arena, &room.taken, label_rect(&shape->label, corner, (Point){0, 0}));
        }
    }
    return room;
}

static bool is_free(const Room *room, Rect rect) {
    if (!rect_holds(room->area, (Point){rect.left, rect.top}) ||
        !rect_holds(room->area, (Point){rect.right, rect.bottom}))
        return false;
    rect = rect_grown(rect, 2.5);
    for (size_t i = 0; i < room->taken.count; i++) {
        Rect other = room->taken.items[i];
        if (rect.left < other.right && other.left < rect.right && rect.top < other.bottom &&
            other.top < rect.bottom)
            return false;
    }
    return true;
}

static size_t covered_cells(const Room *room, Rect rect) {
    size_t count = 0;
    size_t left = cell_of(rect.left - room->area.left, room->columns);
    size_t right = cell_of(rect.right - room->area.left, room->columns);
    size_t bottom = cell_of(rect.bottom + 1 - room->area.top, room->rows);
    for (size_t row = cell_of(rect.top - room->area.top, room->rows); row <= bottom; row++)
        for (size_t column = left; column <= right; column++)
            count += room->inked[row * room->columns + column];
    return count;
}

static void try_spot(const Room *room, Spot spot, Spot *best) {
    if (spot.cost >= best->cost || !is_free(room, spot.rect))
        return;
    spot.covered = covered_cells(room, spot.rect);
    spot.cost += spot.covered * COST_OF_COVERED_CELL;
    if (spot.cost < best->cost)
        *best = spot;
}

static void try_around(const Room *room, const Note *note, Point anchor, double cost, Spot *best) {
    /* The first four are in the order of Side. */
    static const Point directions[] = {{0, -1}, {1, 0},   {-1, 0}, {0, 1},
                                       {1, -1}, {-1, -1}, {1, 1},  {-1, 1}};
    static const double distances[] = {0, 2.5, 9, 17, 27, 40, 56, 76, 100};
    for (size_t ring = 0; ring < COUNT_OF(distances); ring++) {
        for (size_t i = 0; i < COUNT_OF(directions); i++) {
            Point way = directions[i];
            double reach = (note->clearance + 3.5 + distances[ring]) / hypot(way.x, way.y);
            Rect rect = label_rect(&note->label,
                                   (Point){anchor.x + way.x * reach, anchor.y + way.y * reach},
                                   (Point){(1 - way.x) / 2, (1 - way.y) / 2});
            double bias = note->side == SIDE_ANY ? 0.2 * i : note->side == i ? 0 : 1e4;
            try_spot(room, (Spot){rect, anchor, distances[ring], cost + bias + distances[ring], 0},
                     best);
        }
    }
}

static Spot best_spot(const Room *room, const Note *note) {
    Spot best = {.cost = INFINITY};
    for (size_t i = 0; i < note->anchors.count; i++) {
        Point anchor = note->anchors.items[i];
        double cost = i * COST_OF_NEXT_ANCHOR;
        if (note->side == SIDE_ON)
            try_spot(room,
                     (Spot){label_rect(&note->label, anchor, (Point){0.5, 0.5}), anchor,
                            .cost = cost * 10},
                     &best);
        else
            try_around(room, note, anchor, cost, &best);
    }
    return best;
}

static void paint_leader(Sketch *sketch, Room *room, const Note *note, Spot spot) {
    Point end = rect_nearest(rect_grown(spot.rect, 1.5), spot.anchor);
    double share = (note->clearance + 1) / point_distance(spot.anchor, end);
    sketch_segment(sketch, point_between(spot.anchor, end, share), end, solid(MUTED, HAIRLINE));
    path_walk(&vec_last(&sketch->drawing->shapes).path, CELL / 2.0, mark_ink, room);
}

void notes_paint(Sketch *sketch, const Notes *notes, Rect area, size_t first_shape) {
    if (!notes->count)
        return;
    Room room = survey(sketch, area, first_shape);
    for (size_t i = 0; i < notes->count; i++) {
        const Note *note = &notes->items[i];
        Spot spot = best_spot(&room, note);
        sketch->statement = note->statement;
        if (isinf(spot.cost)) {
            if (!note->is_optional)
                sketch_warn(sketch,
                            arena_printf(sketch->arena, "there is no room for the label '%s'",
                                         note->label.text))
                    ->hint = "use fewer or shorter labels, or a larger plot.figure";
            continue;
        }
        if (spot.distance > 5)
            paint_leader(sketch, &room, note, spot);
        if (spot.covered)
            sketch_rect(sketch, rect_grown(spot.rect, 1.5),
                        colour_faded(PAPER, note->side == SIDE_ON ? 1 : 0.8));
        sketch_text(sketch, note->label, (Point){spot.rect.left, spot.rect.top}, (Point){0, 0}, 0,
                    note->ink);
        vec_push(sketch->arena, &room.taken, spot.rect);
    }
}

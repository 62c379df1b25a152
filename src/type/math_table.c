/* Matrices, arrays and aligned equations. */
#include "type/math_layout.h"

#include <glib.h>
#include <math.h>

#define RULE_THICKNESS 0.04f
#define DOUBLE_RULE_PITCH 0.2f

typedef struct {
    const MathNode *node;
    const Box *box;
} Cell;

/* The upright edge before a column, or after the last. */
typedef struct {
    int most_rules;
    float x;
} Edge;

typedef struct {
    Layout layout;
    const MathNode *node;
    const MathTable *table;
    float em;
    size_t columns, lines;
    Cell *cells;   /* line after line */
    float *widths; /* of each column, without its padding */
    Edge *edges;
    float *tops; /* of each line with the rules over it, and then the bottom of the last */
    Box *box;
} Grid;

static MathCell looks_of(const Grid *grid, size_t line, size_t column) {
    return grid->cells[line * grid->columns + column].node->as.cell;
}

static float rules_room(const Grid *grid, int count) {
    return count ? ((count - 1) * DOUBLE_RULE_PITCH + RULE_THICKNESS) * grid->em : 0;
}

static int upright_rules(const Grid *grid, size_t line, size_t edge) {
    int count = edge < grid->columns ? looks_of(grid, line, edge).left_rules : 0;
    size_t start = edge; /* of the cell before the edge */
    while (start > 0 && !looks_of(grid, line, --start).span)
        continue;
    MathCell before = looks_of(grid, line, start);
    return start + before.span == edge ? MAX(count, before.right_rules) : count;
}

static float cell_left(const Grid *grid, size_t column) {
    Edge edge = grid->edges[column];
    return edge.x + rules_room(grid, edge.most_rules) +
           grid->table->columns.items[column].before * grid->em;
}

static float cell_room(const Grid *grid, size_t column, size_t span) {
    size_t last = column + span - 1;
    return cell_left(grid, last) + grid->widths[last] - cell_left(grid, column);
}

/* Gives the width of the table. */
static float place_edges(Grid *grid) {
    for (size_t i = 0; i < grid->columns; i++)
        grid->edges[i + 1].x =
            cell_left(grid, i) + grid->widths[i] + grid->table->columns.items[i].after * grid->em;
    Edge last = grid->edges[grid->columns];
    return last.x + rules_room(grid, last.most_rules);
}

static float measure_columns(Grid *grid) {
    memset(grid->widths, 0, grid->columns * sizeof(float));
    for (size_t i = 0; i < grid->lines * grid->columns; i++) {
        float *width = &grid->widths[i % grid->columns];
        if (grid->cells[i].node->as.cell.span == 1)
            *width = MAX(*width, grid->cells[i].box->width);
    }
    /* A cell that is wider than its columns widens them all, as in a browser and unlike TeX. */
    for (size_t i = 0; i < grid->lines * grid->columns; i++) {
        Cell cell = grid->cells[i];
        size_t column = i % grid->columns, span = cell.node->as.cell.span;
        if (span < 2 || cell.node->as.cell.is_prose)
            continue;
        place_edges(grid);
        float excess = fmaxf(cell.box->width - cell_room(grid, column, span), 0);
        for (size_t j = column; j < column + span; j++)
            grid->widths[j] += excess / (float)span;
    }
    return place_edges(grid);
}

static void break_widest_column(Grid *grid, float excess, float room) {
    size_t widest = 0;
    for (size_t i = 1; i < grid->columns - grid->table->has_numbers; i++)
        widest = grid->widths[i] > grid->widths[widest] ? i : widest;
    float width = MAX(grid->widths[widest] - excess, room / 2);
    for (size_t i = widest; i < grid->lines * grid->columns; i += grid->columns) {
        Cell *cell = &grid->cells[i];
        if (cell->node->as.cell.span == 1 && cell->box->width > width)
            cell->box = math_set_lines(grid->layout, cell->node, width).box;
    }
}

/* Centres the lines in `room` as far as their numbers allow, and puts those at its end. */
static void spread(Grid *grid, float width, float room) {
    size_t numbers = grid->columns - 1;
    float slack = room - width, indent = MIN((room - grid->edges[numbers].x) / 2, slack);
    grid->edges[0].x = indent;
    grid->widths[numbers] += slack - indent;
    place_edges(grid);
}

static int level_rules(const Grid *grid, size_t line, size_t column) {
    return line < grid->lines ? looks_of(grid, line, column).top_rules
                              : looks_of(grid, line - 1, column).bottom_rules;
}

/* Those over a line, or under the last. Gives the place after them. */
static float place_level_rules(Grid *grid, size_t line, float y) {
    Arena *arena = grid->layout.arena;
    int most = 0;
    for (size_t start = 0, end = 0; start < grid->columns; start = end) {
        int count = level_rules(grid, line, start);
        while (end < grid->columns && level_rules(grid, line, end) == count)
            end++;
        float left = grid->edges[start].x,
              right = grid->edges[end].x + rules_room(grid, grid->edges[end].most_rules);
        for (int i = 0; i < count; i++)
            box_place(arena, grid->box, box_rule(arena, right - left, 0, RULE_THICKNESS * grid->em),
                      left, y + i * DOUBLE_RULE_PITCH * grid->em);
        most = MAX(most, count);
    }
    return y + rules_room(grid, most);
}

static void place_upright_rules(Grid *grid, size_t edge) {
    Arena *arena = grid->layout.arena;
    for (size_t start = 0, end = 0; start < grid->lines; start = end) {
        int count = upright_rules(grid, start, edge);
        while (end < grid->lines && upright_rules(grid, end, edge) == count)
            end++;
        float top = grid->tops[start], height = grid->tops[end] - top;
        for (int i = 0; i < count; i++)
            box_place(arena, grid->box, box_rule(arena, RULE_THICKNESS * grid->em, 0, height),
                      grid->edges[edge].x + i * DOUBLE_RULE_PITCH * grid->em, top);
    }
}

/* Gives the place under the line. */
static float place_line(Grid *grid, const Cell *cells, float top) {
    const MathTable *table = grid->table;
    float padding = table->stretch ? MATH_CELL_PADDING * grid->em : 0;
    float height = MATH_STRUT_HEIGHT * table->stretch * grid->em;
    float depth = MATH_STRUT_DEPTH * table->stretch * grid->em;
    for (size_t i = 0; i < grid->columns; i++) {
        height = MAX(height, cells[i].box->height + padding);
        depth = MAX(depth, cells[i].box->depth + padding);
    }
    for (size_t i = 0; i < grid->columns; i += cells[i].node->as.cell.span) {
        MathCell looks = cells[i].node->as.cell;
        float share = looks.alignment == ALIGN_LEFT ? 0 : looks.alignment == ALIGN_RIGHT ? 1 : 0.5f;
        float x =
            cell_left(grid, i) + share * (cell_room(grid, i, looks.span) - cells[i].box->width);
        box_place(grid->layout.arena, grid->box, cells[i].box, looks.is_prose ? 0 : x,
                  top + height);
    }
    return top + height + depth;
}

static void place_lines(Grid *grid, float width, MathDisplay *display) {
    float y = 0;
    size_t index = 0;
    for (const MathNode *line = grid->node->first; line; line = line->next, index++) {
        Cell *cells = grid->cells + index * grid->columns;
        if (cells->node->as.cell.is_prose)
            cells->box = math_set_words(grid->layout, cells->node, width);
        if (line->as.line.stand_in)
            vec_push(grid->layout.arena, &display->lines, (MathLineTop){line->as.line.stand_in, y});
        grid->tops[index] = y;
        y = place_line(grid, cells, place_level_rules(grid, index, y));
        y += line->next ? (grid->table->line_gap + line->as.line.extra) * grid->em : 0;
    }
    grid->tops[index] = place_level_rules(grid, index, y);
    for (size_t edge = 0; edge <= grid->columns; edge++)
        place_upright_rules(grid, edge);
}

static Grid grid_of(Layout layout, const MathNode *node) {
    Arena *arena = layout.arena;
    size_t columns = node->as.table->columns.count;
    Grid grid = {layout,
                 node,
                 node->as.table,
                 math_em(layout, node),
                 columns,
                 .widths = NEW_ARRAY(arena, float, columns),
                 .edges = NEW_ARRAY(arena, Edge, columns + 1),
                 .box = box_group(arena)};
    for (const MathNode *line = node->first; line; line = line->next)
        grid.lines++;
    Cell *next = grid.cells = NEW_ARRAY(arena, Cell, grid.lines * columns);
    for (const MathNode *line = node->first; line; line = line->next)
        for (const MathNode *cell = line->first; cell; cell = cell->next)
            *next++ =
                (Cell){cell, cell->as.cell.is_prose ? box_group(arena) : math_set(layout, cell)};
    for (size_t line = 0; line < grid.lines; line++) {
        for (size_t edge = 0; edge <= columns; edge++) {
            int count = upright_rules(&grid, line, edge);
            grid.edges[edge].most_rules = MAX(grid.edges[edge].most_rules, count);
        }
    }
    grid.tops = NEW_ARRAY(arena, float, grid.lines + 1);
    return grid;
}

MathDisplay math_set_table(Layout layout, const MathNode *node, float room) {
    layout.cramped = false;
    Grid grid = grid_of(layout, node);
    float width = measure_columns(&grid);
    if (width > room * MATH_UNNOTICED_EXCESS) {
        break_widest_column(&grid, width - room, room);
        width = measure_columns(&grid);
    }
    if (grid.table->has_numbers && width < room && isfinite(room)) {
        spread(&grid, width, room);
        width = room;
    }
    Box *centred = box_group(layout.arena);
    MathDisplay display = {.box = centred};
    place_lines(&grid, width, &display);
    grid.box->width = MAX(grid.box->width, width);
    grid.box->depth = grid.tops[grid.lines];
    box_place(layout.arena, centred, grid.box, 0,
              -grid.box->depth / 2 - MEASURE(layout, node, AXIS_HEIGHT));
    return display;
}

/* Matrices, arrays and aligned equations. */
#include "type/math_layout.h"

#include <glib.h>
#include <math.h>

#define RULE_THICKNESS 0.04f
#define DOUBLE_RULE_PITCH 0.2f

typedef struct {
    Layout layout;
    const MathNode *node;
    const MathTable *table;
    float em;
    size_t columns;
    VEC(const Box *) cells; /* line after line */
    float *widths;          /* of the widest cell in each column */
    Box *box;
    float indent;
    MathDisplay result;
} Grid;

static float rules_room(const Grid *grid, int count) {
    return count ? ((count - 1) * DOUBLE_RULE_PITCH + RULE_THICKNESS) * grid->em : 0;
}

static float column_room(const Grid *grid, size_t index) {
    MathColumn column = grid->table->columns.items[index];
    return rules_room(grid, column.rules) + (column.before + column.after) * grid->em +
           grid->widths[index];
}

static float measure_columns(Grid *grid) {
    memset(grid->widths, 0, grid->columns * sizeof(float));
    for (size_t i = 0; i < grid->cells.count; i++) {
        float *width = &grid->widths[i % grid->columns];
        *width = MAX(*width, grid->cells.items[i]->width);
    }
    float total = rules_room(grid, grid->table->right_rules);
    for (size_t i = 0; i < grid->columns; i++)
        total += column_room(grid, i);
    return total;
}

static size_t widest_column(const Grid *grid) {
    size_t widest = 0;
    for (size_t i = 1; i < grid->columns - grid->table->has_numbers; i++)
        widest = grid->widths[i] > grid->widths[widest] ? i : widest;
    return widest;
}

static void break_column(Grid *grid, size_t column, float width) {
    size_t index = 0;
    for (const MathNode *line = grid->node->first; line; line = line->next)
        for (const MathNode *cell = line->first; cell; cell = cell->next, index++)
            if (index % grid->columns == column && grid->cells.items[index]->width > width)
                grid->cells.items[index] = math_set_lines(grid->layout, cell, width).box;
}

/* Gives the place after the rules. */
static float place_level_rules(Grid *grid, int count, float y, float width) {
    Arena *arena = grid->layout.arena;
    for (int i = 0; i < count; i++)
        box_place(arena, grid->box, box_rule(arena, width, 0, RULE_THICKNESS * grid->em), 0,
                  y + i * DOUBLE_RULE_PITCH * grid->em);
    return y + rules_room(grid, count);
}

static void place_upright_rules(Grid *grid, float height) {
    Arena *arena = grid->layout.arena;
    float x = 0;
    for (size_t column = 0; column <= grid->columns; column++) {
        bool is_edge = column == grid->columns;
        int count = is_edge ? grid->table->right_rules : grid->table->columns.items[column].rules;
        for (int i = 0; i < count; i++)
            box_place(arena, grid->box, box_rule(arena, RULE_THICKNESS * grid->em, 0, height),
                      x + i * DOUBLE_RULE_PITCH * grid->em, 0);
        x += is_edge ? 0 : column_room(grid, column);
    }
}

/* Gives the place under the line. */
static float place_line(Grid *grid, const Box *const *cells, float top) {
    const MathTable *table = grid->table;
    float padding = table->stretch ? MATH_CELL_PADDING * grid->em : 0;
    float height = MATH_STRUT_HEIGHT * table->stretch * grid->em;
    float depth = MATH_STRUT_DEPTH * table->stretch * grid->em;
    for (size_t i = 0; i < grid->columns; i++) {
        height = MAX(height, cells[i]->height + padding);
        depth = MAX(depth, cells[i]->depth + padding);
    }
    float x = grid->indent;
    for (size_t i = 0; i < grid->columns; i++) {
        MathColumn column = table->columns.items[i];
        float share = column.alignment == ALIGN_LEFT    ? 0
                      : column.alignment == ALIGN_RIGHT ? 1
                                                        : 0.5f;
        float indent = rules_room(grid, column.rules) + column.before * grid->em +
                       share * (grid->widths[i] - cells[i]->width);
        box_place(grid->layout.arena, grid->box, cells[i], x + indent, top + height);
        x += column_room(grid, i);
    }
    return top + height + depth;
}

static float place_lines(Grid *grid, float width) {
    const MathNode *line = grid->node->first;
    float y = 0;
    for (size_t i = 0; line && i < grid->cells.count; i += grid->columns, line = line->next) {
        if (line->as.line.stand_in)
            vec_push(grid->layout.arena, &grid->result.lines,
                     (MathLineTop){line->as.line.stand_in, y});
        y = place_line(grid, grid->cells.items + i,
                       place_level_rules(grid, line->as.line.rules, y, width));
        y += line->next ? (grid->table->line_gap + line->as.line.extra) * grid->em : 0;
    }
    return place_level_rules(grid, grid->table->bottom_rules, y, width);
}

/* Centres the lines in `room` as far as their numbers allow, and puts those at its end. */
static void spread(Grid *grid, float width, float room) {
    size_t numbers = grid->columns - 1;
    float slack = room - width;
    grid->indent = MIN((slack + column_room(grid, numbers)) / 2, slack);
    grid->widths[numbers] += slack - grid->indent;
}

MathDisplay math_set_table(Layout layout, const MathNode *node, float room) {
    Arena *arena = layout.arena;
    const MathTable *table = node->as.table;
    layout.cramped = false;
    Grid grid = {layout,
                 node,
                 table,
                 math_em(layout, node),
                 table->columns.count,
                 .widths = NEW_ARRAY(arena, float, table->columns.count),
                 .box = box_group(arena)};
    for (const MathNode *line = node->first; line; line = line->next)
        for (const MathNode *cell = line->first; cell; cell = cell->next)
            vec_push(arena, &grid.cells, math_set(layout, cell));
    float width = measure_columns(&grid);
    if (width > room * MATH_UNNOTICED_EXCESS) {
        size_t widest = widest_column(&grid);
        break_column(&grid, widest, MAX(room - (width - grid.widths[widest]), room / 2));
        width = measure_columns(&grid);
    }
    if (table->has_numbers && width < room && isfinite(room)) {
        spread(&grid, width, room);
        width = room;
    }
    float height = place_lines(&grid, width);
    place_upright_rules(&grid, height);
    grid.box->width = width;
    grid.box->depth = height;

    Box *centred = box_group(arena);
    box_place(arena, centred, grid.box, 0, -height / 2 - MEASURE(layout, node, AXIS_HEIGHT));
    grid.result.box = centred;
    return grid.result;
}

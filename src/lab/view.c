#include "lab/view.h"

#include "base/text.h"
#include "doc/figure.h"
#include "doc/groups.h"
#include "doc/value.h"
#include "draw/rows.h"

#include <string.h>

static void put_number(Buffer *out, double number) {
    buffer_add_bytes(out, &number, sizeof number);
}

static void put_count(Buffer *out, size_t count) {
    put_number(out, (double)count);
}

static void put_string(Buffer *out, const char *text) {
    buffer_add_char(out, (char)(text != NULL));
    if (text)
        buffer_add_bytes(out, text, strlen(text) + 1);
}

static void put_description(Buffer *out, const Description *item) {
    put_count(out, item->kind);
    put_string(out, item->key);
    if (item->kind == DESCRIPTION_TEXT) {
        put_string(out, item->text);
    } else if (item->kind != DESCRIPTION_TABLE) {
        put_number(out, item->number);
    } else {
        put_count(out, item->count);
        put_count(out, item->field_count);
        for (size_t i = 0; i < item->count + item->field_count; i++)
            put_description(out, &item->items[i]);
    }
}

static void put_table(Buffer *out, const DataTable *table) {
    put_string(out, table->name);
    put_count(out, table->columns.count);
    for (size_t i = 0; i < table->columns.count; i++)
        put_string(out, table->columns.items[i]);
    put_count(out, table->cells.count);
    for (size_t i = 0; i < table->cells.count; i++) {
        const Scalar *cell = &table->cells.items[i];
        put_count(out, cell->kind);
        buffer_add_char(out, (char)cell->has_32_bits);
        if (cell->kind == SCALAR_TEXT)
            put_string(out, cell->text);
        else
            buffer_add_bytes(out, &cell->natural, sizeof cell->natural);
    }
}

static void put_grid(Buffer *out, const DataGrid *grid) {
    const double bounds[] = {grid->x_min, grid->x_max, grid->y_min, grid->y_max};
    put_string(out, grid->name);
    buffer_add_bytes(out, bounds, sizeof bounds);
    put_count(out, grid->columns);
    put_count(out, grid->rows);
    buffer_add_bytes(out, grid->values, grid->columns * grid->rows * sizeof *grid->values);
}

static bool mentions(const Description *item, const char *name) {
    for (size_t i = 0; item->kind == DESCRIPTION_TABLE && i < item->count + item->field_count; i++)
        if (mentions(&item->items[i], name))
            return true;
    return item->kind == DESCRIPTION_TEXT && text_equal(item->text, name);
}

/* The lab's own tables go without their rows, and stand in when a run makes none. */
static void put_figure(Buffer *out, const Lab *lab, const Figure *figure) {
    const Description *description = figure->drawing->description;
    const Data *seen = figure->data, *own = &lab->results->data;
    Buffer tables = {.arena = out->arena}, grids = {.arena = out->arena};
    size_t table_count = 0, grid_count = 0;
    for (size_t i = 0; i < seen->tables.count; i++) {
        const DataTable *table = seen->tables.items[i];
        DataTable empty = {table->name, .columns = table->columns};
        if (mentions(description, table->name)) {
            put_table(&tables, data_table(own, table->name) ? &empty : table);
            table_count++;
        }
    }
    for (size_t i = 0; i < seen->grids.count; i++) {
        const DataGrid *grid = seen->grids.items[i];
        if (!data_grid(own, grid->name) && mentions(description, grid->name)) {
            put_grid(&grids, grid);
            grid_count++;
        }
    }
    put_description(out, description);
    put_count(out, table_count);
    buffer_add_bytes(out, buffer_text(&tables), tables.length);
    put_count(out, grid_count);
    buffer_add_bytes(out, buffer_text(&grids), grids.length);
}

static size_t next_cell(const Steps *steps, size_t step) {
    do
        step++;
    while (step < steps->count && !steps->items[step].cell);
    return step;
}

static void put_slot(Buffer *out, const Lab *lab, const Slot *slot) {
    put_count(out, slot->kind);
    switch (slot->kind) {
    case SLOT_VALUE:
    case SLOT_MATH:
    case SLOT_CONDITION:
        put_count(out, slot->step);
        put_count(out, slot->brackets & BRACKET_NEGATIVE);
        put_count(out, slot->brackets & BRACKET_PRODUCT);
        put_string(out, slot->node->as.value->format);
        put_string(out, slot->node->as.value->claim);
        put_string(out, slot->node->as.value->shown);
        break;
    case SLOT_OUTPUT:
        put_count(out, slot->step);
        put_count(out, next_cell(&lab->job->program->steps, slot->step));
        break;
    case SLOT_FIGURE:
    case SLOT_TABLE:
        put_count(out, group_columns_around(slot->node));
        put_figure(out, lab, slot->node->as.figure);
        break;
    case SLOT_SETTING:
        put_string(out, slot->format);
        break;
    }
}

Bytes view_write(Arena *arena, const Lab *lab, const Lettering *lettering) {
    Buffer out = {.arena = arena};
    const Steps *steps = &lab->job->program->steps;
    put_string(&out, node_chapter(lab->div)->language->code);
    put_count(&out, steps->count);
    for (size_t i = 0; i < steps->count; i++)
        put_count(&out, step_is_own_cell(&steps->items[i]));
    put_count(&out, lettering->pieces.count);
    for (size_t i = 0; i < lettering->pieces.count; i++) {
        const LabelPiece *piece = &lettering->pieces.items[i];
        const double numbers[] = {piece->before, piece->after, piece->width, piece->ascent,
                                  piece->descent};
        put_string(&out, piece->text);
        buffer_add_bytes(&out, numbers, sizeof numbers);
    }
    put_count(&out, lab->slots.count);
    for (size_t i = 0; i < lab->slots.count; i++)
        put_slot(&out, lab, &lab->slots.items[i]);
    return buffer_bytes(&out);
}

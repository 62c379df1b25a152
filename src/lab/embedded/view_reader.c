#include "engine.h"

#include <string.h>

typedef struct {
    Arena *arena;
    const char *at;
} Reader;

static void take_bytes(Reader *reader, void *to, size_t size) {
    memcpy(to, reader->at, size);
    reader->at += size;
}

static double take_number(Reader *reader) {
    double number;
    take_bytes(reader, &number, sizeof number);
    return number;
}

static size_t take_count(Reader *reader) {
    return (size_t)take_number(reader);
}

static const char *take_string(Reader *reader) {
    if (!*reader->at++)
        return NULL;
    const char *text = reader->at;
    reader->at += strlen(text) + 1;
    return text;
}

static void take_description(Reader *reader, Description *item) {
    item->kind = take_count(reader);
    item->key = take_string(reader);
    if (item->kind == DESCRIPTION_TEXT) {
        item->text = take_string(reader);
    } else if (item->kind != DESCRIPTION_TABLE) {
        item->number = take_number(reader);
    } else {
        item->count = take_count(reader);
        item->field_count = take_count(reader);
        Description *items = NEW_ARRAY(reader->arena, Description, item->count + item->field_count);
        for (size_t i = 0; i < item->count + item->field_count; i++)
            take_description(reader, &items[i]);
        item->items = items;
    }
}

static const DataTable *take_table(Reader *reader) {
    DataTable *table = NEW(reader->arena, DataTable);
    table->name = take_string(reader);
    for (size_t left = take_count(reader); left; left--)
        vec_push(reader->arena, &table->columns, take_string(reader));
    for (size_t left = take_count(reader); left; left--) {
        Scalar cell = {.kind = take_count(reader)};
        cell.has_32_bits = *reader->at++;
        if (cell.kind == SCALAR_TEXT)
            cell.text = take_string(reader);
        else
            take_bytes(reader, &cell.natural, sizeof cell.natural);
        vec_push(reader->arena, &table->cells, cell);
    }
    return table;
}

static const DataGrid *take_grid(Reader *reader) {
    DataGrid *grid = NEW(reader->arena, DataGrid);
    grid->name = take_string(reader);
    grid->x_min = take_number(reader);
    grid->x_max = take_number(reader);
    grid->y_min = take_number(reader);
    grid->y_max = take_number(reader);
    grid->columns = take_count(reader);
    grid->rows = take_count(reader);
    double *values = NEW_ARRAY(reader->arena, double, grid->columns * grid->rows);
    take_bytes(reader, values, grid->columns * grid->rows * sizeof *values);
    grid->values = values;
    return grid;
}

static Slot take_slot(Reader *reader) {
    Slot slot = {.kind = take_count(reader)};
    switch (slot.kind) {
    case SLOT_VALUE:
    case SLOT_MATH:
    case SLOT_CONDITION:
        slot.step = take_count(reader);
        slot.brackets_negative = take_count(reader);
        slot.brackets_product = take_count(reader);
        slot.format = take_string(reader);
        slot.claim = take_string(reader);
        slot.printed = take_string(reader);
        break;
    case SLOT_OUTPUT:
        slot.step = take_count(reader);
        slot.next_cell = take_count(reader);
        break;
    case SLOT_FIGURE:
    case SLOT_TABLE:
        slot.abreast = take_count(reader);
        take_description(reader, &slot.description);
        for (size_t left = take_count(reader); left; left--)
            vec_push(reader->arena, &slot.chapter_data.tables, take_table(reader));
        for (size_t left = take_count(reader); left; left--)
            vec_push(reader->arena, &slot.chapter_data.grids, take_grid(reader));
        break;
    case SLOT_SETTING:
        slot.format = take_string(reader);
        break;
    }
    return slot;
}

static LabelPiece take_piece(Reader *reader) {
    LabelPiece piece = {.text = take_string(reader)};
    piece.before = take_count(reader);
    piece.after = take_count(reader);
    piece.width = take_number(reader);
    piece.ascent = take_number(reader);
    piece.descent = take_number(reader);
    return piece;
}

View view_read(Arena *arena, const char *bytes) {
    Reader reader = {arena, bytes};
    View view = {.language = language_find(take_string(&reader))};
    view.step_count = take_count(&reader);
    view.keeps_data = NEW_ARRAY(arena, bool, view.step_count);
    for (size_t i = 0; i < view.step_count; i++)
        view.keeps_data[i] = take_count(&reader);
    for (size_t left = take_count(&reader); left; left--)
        vec_push(arena, &view.pieces, take_piece(&reader));
    for (size_t left = take_count(&reader); left; left--)
        vec_push(arena, &view.slots, take_slot(&reader));
    return view;
}

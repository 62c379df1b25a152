#include "draw/rows.h"

#include "base/text.h"
#include "draw/options.h"

#include <stdlib.h>
#include <string.h>

/* The options that give one value for each row. */
static const char *const channel_options[] = {
    "x", "y", "x2", "y2", "error", "text", "group", "class", "slope", "intercept", "value"};

const DataTable *data_table(const Data *data, const char *name) {
    for (size_t i = 0; i < data->tables.count; i++)
        if (text_equal(data->tables.items[i]->name, name))
            return data->tables.items[i];
    return NULL;
}

const DataGrid *data_grid(const Data *data, const char *name) {
    for (size_t i = 0; i < data->grids.count; i++)
        if (text_equal(data->grids.items[i]->name, name))
            return data->grids.items[i];
    return NULL;
}

Strings data_names(Arena *arena, const Data *data) {
    Strings names = {0};
    for (size_t i = 0; i < data->tables.count; i++)
        vec_push(arena, &names, data->tables.items[i]->name);
    for (size_t i = 0; i < data->grids.count; i++)
        vec_push(arena, &names, data->grids.items[i]->name);
    return names;
}

bool data_is_optional(Sketch *sketch, const Description *statement) {
    return option_flag(sketch, statement, "optional", false) || sketch->setting->data_is_optional;
}

static void report_missing(Sketch *sketch, const Description *statement, const char *name,
                           bool wants_grid) {
    const Data *data = sketch->setting->data;
    Strings names = data_names(sketch->arena, data);
    if (data_table(data, name) || data_grid(data, name))
        sketch_fail(sketch, name, "%s needs %s, but '%s' is %s", statement->key,
                    wants_grid ? "a grid" : "rows", name, wants_grid ? "rows" : "a grid");
    else if (data_is_optional(sketch, statement))
        return;
    else if (names.count)
        sketch_unknown(sketch, "the program made no data named", name, names);
    else
        sketch_fail(sketch, name, "the program made no data named '%s'", name)->hint =
            arena_printf(sketch->arena, "call %s(\"%s\", …) in a cell before the figure",
                         wants_grid ? "weft_grid" : "weft_row", name);
}

/* The number of columns if there is no such column. */
static size_t find_column(const DataTable *table, const char *name) {
    size_t count = table->columns.count;
    for (size_t i = 0; i < count; i++)
        if (strcmp(table->columns.items[i], name) == 0)
            return i;
    char *end;
    size_t position = name[0] == '#' ? strtoul(name + 1, &end, 10) : 0;
    return position && position <= count && !*end ? position - 1 : count;
}

static Channel column_channel(const Rows *rows, size_t column) {
    rows->claimed[column] = true;
    return (Channel){rows, rows->is_typed ? NULL : rows->table->columns.items[column], column,
                     NULL};
}

static Channel named_channel(const Rows *rows, const char *name) {
    size_t column = find_column(rows->table, name);
    if (column < rows->table->columns.count)
        return column_channel(rows, column);
    sketch_unknown(rows->sketch,
                   arena_printf(rows->sketch->arena, "'%s' has no column", rows->table->name), name,
                   rows->table->columns);
    return (Channel){0};
}

/* Rows typed as { {1, 2}, {3, 4, "a label"} }. */
static const DataTable *typed_table(Sketch *sketch, const Description *list) {
    static const char *const names[] = {"x", "y", "text"};
    DataTable *table = NEW(sketch->arena, DataTable);
    table->name = list->key;
    size_t width = 2;
    for (size_t row = 0; row < list->count; row++) {
        const Description *item = &list->items[row];
        if (item->kind != DESCRIPTION_TABLE || item->count < 2 || item->count > COUNT_OF(names)) {
            sketch_fail(sketch, NULL, "item %zu is not a point such as {1, 2}", row + 1)->hint =
                "to draw a program's rows, write data = \"name\"";
            return NULL;
        }
        width = item->count > width ? item->count : width;
    }
    for (size_t i = 0; i < COUNT_OF(names) && i < width; i++)
        vec_push(sketch->arena, &table->columns, names[i]);
    for (size_t i = 0; i < list->count * width; i++) {
        const Description *item = &list->items[i / width];
        vec_push(sketch->arena, &table->cells,
                 i % width < item->count ? item_scalar(sketch, &item->items[i % width])
                                         : (Scalar){.kind = SCALAR_TEXT, .text = ""});
    }
    return table;
}

static void keep_matching(Rows *rows, const Description *condition) {
    Channel channel = named_channel(rows, condition->key);
    bool is_list = condition->kind == DESCRIPTION_TABLE;
    const Description *wanted = is_list ? condition->items : condition;
    size_t *kept = NEW_ARRAY(rows->sketch->arena, size_t, rows->count), count = 0;
    for (size_t row = 0; row < rows->count; row++) {
        bool matches = false;
        for (size_t i = 0; !matches && i < (is_list ? condition->count : 1); i++)
            matches =
                scalars_equal(channel_at(&channel, row), item_scalar(rows->sketch, &wanted[i]));
        if (matches)
            kept[count++] = rows->kept ? rows->kept[row] : row;
    }
    if (channel.rows && is_list)
        rows->claimed[channel.column] = false; /* it still varies, so it is worth drawing */
    rows->kept = kept;
    rows->count = count;
}

static void claim_named_columns(Rows *rows, const Description *value) {
    if (value && value->kind == DESCRIPTION_TEXT)
        named_channel(rows, value->text);
    for (size_t i = 0; value && value->kind == DESCRIPTION_TABLE && i < value->count; i++)
        if (value->items[i].kind == DESCRIPTION_TEXT &&
            find_column(rows->table, value->items[i].text) < rows->table->columns.count)
            named_channel(rows, value->items[i].text);
}

static void open_table(Rows *rows) {
    size_t width = rows->table->columns.count;
    rows->count = width ? rows->table->cells.count / width : 0;
    rows->claimed = NEW_ARRAY(rows->sketch->arena, bool, width);
    const Description *where = option_table(rows->sketch, rows->statement, "where");
    for (size_t i = 0; where && i < where->field_count; i++)
        keep_matching(rows, &where->items[where->count + i]);
    const Description *text = option(rows->statement, "text");
    if (text && text->kind == DESCRIPTION_TEXT && find_column(rows->table, text->text) == width &&
        !text_nearest(text->text, rows->table->columns.items, width))
        sketch_fail(rows->sketch, text->text, "'%s' has no column '%s'", rows->table->name,
                    text->text)
            ->hint = "for words of your own, list one for each row: text = { \"…\" }";
    for (size_t i = 0; i < COUNT_OF(channel_options); i++)
        claim_named_columns(rows, option(rows->statement, channel_options[i]));
}

static size_t typed_row_count(const Description *statement) {
    for (size_t i = 0; i < COUNT_OF(channel_options); i++) {
        const Description *value = option(statement, channel_options[i]);
        if (value && value->kind == DESCRIPTION_TABLE)
            return value->count;
    }
    return 1;
}

Rows *rows_open(Sketch *sketch, const Description *statement, const char *key) {
    Rows *rows = NEW(sketch->arena, Rows);
    const char *name = option_text(sketch, statement, key);
    *rows = (Rows){sketch, statement, .is_typed = !name};
    if (name && !(rows->table = data_table(sketch->setting->data, name)))
        report_missing(sketch, statement, name, false);
    else if (!name && statement->count)
        rows->table = typed_table(sketch, statement);
    else if (!name)
        rows->count = typed_row_count(statement);
    if (rows->table)
        open_table(rows);
    return rows;
}

Channel rows_channel(const Rows *rows, const Description *value) {
    if (!value || (!rows->table && !rows->is_typed))
        return (Channel){0};
    if (value->kind == DESCRIPTION_TEXT && rows->table)
        return named_channel(rows, value->text);
    if (value->kind == DESCRIPTION_TABLE && value->count != rows->count) {
        sketch_fail(rows->sketch, value->key, "'%s' lists %u values for %zu rows",
                    value->key ? value->key : "a table", value->count, rows->count);
        return (Channel){0};
    }
    return (Channel){rows, .values = value};
}

Channel rows_channel_or_next(const Rows *rows, const char *key) {
    const Description *value = option(rows->statement, key);
    for (size_t i = 0; !value && rows->table && i < rows->table->columns.count; i++)
        if (!rows->claimed[i])
            return column_channel(rows, i);
    return rows_channel(rows, value);
}

Scalar channel_at(const Channel *channel, size_t row) {
    const Rows *rows = channel->rows;
    const Description *values = channel->values;
    if (!rows)
        return real_scalar(NAN);
    if (values)
        return item_scalar(rows->sketch,
                           values->kind == DESCRIPTION_TABLE ? &values->items[row] : values);
    size_t source = rows->kept ? rows->kept[row] : row;
    return rows->table->cells.items[source * rows->table->columns.count + channel->column];
}

double channel_number(const Channel *channel, size_t row) {
    Scalar value = channel_at(channel, row);
    if (value.kind == SCALAR_TEXT && !channel->rows->sketch->failed)
        sketch_fail(channel->rows->sketch, channel->name,
                    "the text '%.40s' stands where a number belongs", value.text);
    return scalar_number(value);
}

const char *channel_text(const Channel *channel, Scalar value, const char *format) {
    if (value.kind == SCALAR_TEXT && !format && !channel->name)
        return value.text;
    return sketch_format(channel->rows->sketch, value, format);
}

bool scalars_equal(Scalar a, Scalar b) {
    if (a.kind == SCALAR_TEXT || b.kind == SCALAR_TEXT)
        return a.kind == b.kind && strcmp(a.text, b.text) == 0;
    double left = scalar_number(a), right = scalar_number(b);
    return left == right || (isnan(left) && isnan(right));
}

/* The script's samples of a function: { x_min, x_max, y_min, y_max, columns, value, … }. */
static const DataGrid *typed_grid(Sketch *sketch, const Description *samples) {
    enum { HEAD = 5 };
    double *numbers = NEW_ARRAY(sketch->arena, double, samples->count + HEAD);
    for (size_t i = 0; i < samples->count; i++)
        numbers[i] = scalar_number(item_scalar(sketch, &samples->items[i]));
    if (!(numbers[4] >= 1 && numbers[4] + HEAD <= samples->count)) {
        sketch_fail(sketch, "data", "'data' must name a grid");
        return NULL;
    }
    DataGrid *grid = NEW(sketch->arena, DataGrid);
    size_t columns = (size_t)numbers[4];
    *grid = (DataGrid){"the function",
                       numbers[0],
                       numbers[1],
                       numbers[2],
                       numbers[3],
                       columns,
                       (samples->count - HEAD) / columns,
                       numbers + HEAD};
    return grid;
}

const DataGrid *grid_open(Sketch *sketch, const Description *statement) {
    const Description *data = option(statement, "data");
    const DataGrid *grid = NULL;
    if (data && data->kind == DESCRIPTION_TABLE)
        grid = typed_grid(sketch, data);
    else if (!data || data->kind != DESCRIPTION_TEXT)
        sketch_fail(sketch, NULL, "%s needs data = \"name\", or a function", statement->key);
    else if (!(grid = data_grid(sketch->setting->data, data->text)))
        report_missing(sketch, statement, data->text, true);
    if (!grid)
        return NULL;
    double area = fabs((grid->x_max - grid->x_min) * (grid->y_max - grid->y_min));
    double reach = fabs(grid->x_min) + fabs(grid->x_max) + fabs(grid->y_min) + fabs(grid->y_max);
    if (grid->columns >= 2 && grid->rows >= 2 && area > 0 && reach < 1e299)
        return grid;
    sketch_fail(sketch, NULL, "the grid of '%s' must span a finite width and height", grid->name);
    return NULL;
}

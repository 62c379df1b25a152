/* plot.table: a program's rows as the cells of a table. */
#include "base/number.h"
#include "base/text.h"
#include "draw/options.h"
#include "draw/rows.h"

enum { MOST_CELLS = 100000 };

bool plot_is_table(const Description *description) {
    for (size_t i = 0; i < description->count; i++)
        if (text_equal(description->items[i].key, "plot.table"))
            return true;
    return false;
}

static const char *read_format(Sketch *sketch, const Description *table) {
    const char *format = option_text(sketch, table, "format");
    const char *problem = format ? number_format_problem(format) : NULL;
    if (problem)
        sketch_fail(sketch, format, "'%s' is not a format for one value", format)->hint = problem;
    return format;
}

/* `settings` is the column's own table of options, or NULL. */
static PlotColumn read_column(const Rows *rows, Channel channel, const Description *settings) {
    Sketch *sketch = rows->sketch;
    options_check(sketch, settings, "label format");
    Scalar *cells = NEW_ARRAY(sketch->arena, Scalar, rows->count);
    bool has_reals = false;
    for (size_t row = 0; row < rows->count; row++) {
        cells[row] = channel_at(&channel, row);
        has_reals |= cells[row].kind == SCALAR_REAL;
    }
    const char *format = read_format(sketch, settings);
    const char *shared_format = read_format(sketch, rows->statement);
    return (PlotColumn){channel.name, option_text(sketch, settings, "label"),
                        format || !has_reals ? format : shared_format, cells};
}

static void read_columns(const Rows *rows, PlotTable *table) {
    Sketch *sketch = rows->sketch;
    const Description *columns = option_table(sketch, rows->statement, "columns");
    for (size_t i = 0; columns && i < columns->count; i++) {
        const Description *item = &columns->items[i];
        const Description *name = item->count == 1 ? item->items : item;
        if (name->kind != DESCRIPTION_TEXT)
            sketch_fail(sketch, "columns", "column %zu is neither a name nor { \"name\", … }",
                        i + 1);
        else
            vec_push(sketch->arena, &table->columns,
                     read_column(rows, rows_channel(rows, name), item));
    }
    for (Channel next; !columns && (next = rows_channel_or_next(rows, "columns")).rows;)
        vec_push(sketch->arena, &table->columns, read_column(rows, next, NULL));
    if (!table->columns.count)
        sketch_fail(sketch, NULL, "the table has no columns");
}

PlotTable *plot_table(Arena *arena, const Description *description, const PlotSetting *setting,
                      PlotProblems *problems) {
    Sketch sketch = {arena, setting, problems, .statement = description->count - 1};
    const Description *statement = &description->items[0];
    if (description->count > 1)
        sketch_fail(&sketch, NULL, "plot.table must be its script's only statement");
    options_check(&sketch, statement, "data where columns format");
    if (!option(statement, "data"))
        sketch_fail(&sketch, NULL, "plot.table needs data = \"name\"");
    const Rows *rows = rows_open(&sketch, statement, "data");
    if (sketch.failed)
        return NULL;
    PlotTable *table = NEW(arena, PlotTable);
    *table = (PlotTable){rows->table->name, .row_count = rows->count};
    read_columns(rows, table);
    if (table->row_count * table->columns.count > MOST_CELLS)
        sketch_fail(&sketch, NULL, "the table has over %d cells", MOST_CELLS)->hint =
            "choose rows with where = { … }, or plot them";
    return sketch.failed ? NULL : table;
}

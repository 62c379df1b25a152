/* Where a statement's values come from: a program's table or grid, or the script itself. */
#pragma once

#include "draw/sketch.h"

/* The rows of a table that pass the statement's `where`; without a table, as many rows as the
 * statement's lists are long. */
typedef struct {
    Sketch *sketch;
    const Description *statement;
    const DataTable *table;
    bool is_typed; /* the values are the author's, so text may hold TeX */
    size_t count;
    const size_t *kept; /* NULL if all are */
    bool *claimed;      /* for each column, whether an option names it */
} Rows;

/* One value for each row. A zeroed channel is absent. */
typedef struct {
    const Rows *rows;
    const char *name;          /* of its column, if that is a program's */
    size_t column;             /* if `values` is NULL */
    const Description *values; /* a list, or one value for all rows */
} Channel;

/* Reads the table that the option `key` names, or the statement's own list of rows. */
Rows *rows_open(Sketch *sketch, const Description *statement, const char *key);

/* What an option's value stands for: a column ("name", or "#2" by position), a list or a
 * constant. NULL gives an absent channel. */
Channel rows_channel(const Rows *rows, const Description *value);
/* The option `key`; without it, the first column that nothing has claimed, if any. */
Channel rows_channel_or_next(const Rows *rows, const char *key);

/* NaN if the channel is absent. */
Scalar channel_at(const Channel *channel, size_t row);
double channel_number(const Channel *channel, size_t row);
/* A value of this channel as the text of a label; `format` may be NULL. */
const char *channel_text(const Channel *channel, Scalar value, const char *format);

bool scalars_equal(Scalar a, Scalar b);

/* NULL if there is none; neither reports. */
const DataTable *data_table(const Data *data, const char *name);
const DataGrid *data_grid(const Data *data, const char *name);
/* The names of all tables and grids. */
Strings data_names(Arena *arena, const Data *data);

/* Whether the statement may draw nothing for want of data. */
bool data_is_optional(Sketch *sketch, const Description *statement);

/* The grid that `data` names or holds. NULL if there is none, which is a fault unless the
 * statement is optional. */
const DataGrid *grid_open(Sketch *sketch, const Description *statement);

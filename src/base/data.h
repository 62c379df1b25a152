/* What a book's programs compute: single values, tables of rows and sampled grids. Plain C. */
#pragma once

#include "base/vec.h"

#include <stdbool.h>
#include <stdint.h>

typedef enum { SCALAR_INTEGER, SCALAR_UNSIGNED, SCALAR_REAL, SCALAR_TEXT } ScalarKind;

/* A C value, typed and exact. */
typedef struct {
    ScalarKind kind;
    bool has_32_bits; /* an int or an unsigned, or a type that C promotes to one; else 64 */
    union {
        int64_t integer;
        uint64_t natural;
        double real;
        const char *text;
    };
} Scalar;

static inline Scalar real_scalar(double value) {
    return (Scalar){.kind = SCALAR_REAL, .real = value};
}

/* The value as a double; NaN for text. */
static inline double scalar_number(Scalar scalar) {
    switch (scalar.kind) {
    case SCALAR_INTEGER:
        return (double)scalar.integer;
    case SCALAR_UNSIGNED:
        return (double)scalar.natural;
    case SCALAR_REAL:
        return scalar.real;
    default:
        return __builtin_nan("");
    }
}

/* The rows of all `weft_row("name", …)` calls with one name. */
typedef struct {
    const char *name;
    Strings columns;   /* the arguments as the first call spelled them: "epoch", "error" */
    VEC(Scalar) cells; /* row after row */
} DataTable;

/* A function sampled by `weft_grid`, at evenly spaced points that include both ends. */
typedef struct {
    const char *name;
    double x_min, x_max, y_min, y_max;
    size_t columns, rows;
    const double *values; /* values[row * columns + column]; row 0 lies at y_min */
} DataGrid;

typedef struct {
    VEC(const DataTable *) tables;
    VEC(const DataGrid *) grids;
} Data;

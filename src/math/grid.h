/* A table while it is read: what tables.c, columns.c and numbers.c share. */
#pragma once

#include "math/parser.h"

typedef enum {
    COLUMNS_ONE,      /* lines, centred */
    COLUMNS_BROKEN,   /* the same, of which each goes on with the one before */
    COLUMNS_MATRIX,   /* centred, or as a starred matrix's option says */
    COLUMNS_ARRAY,    /* as its argument says */
    COLUMNS_CASES,    /* flush left */
    COLUMNS_PAIRS,    /* right and left in turn, which meet at a relation */
    COLUMNS_COUNTED,  /* pairs, of which an argument gives the number */
    COLUMNS_EQNARRAY, /* right, centred, left */
} Columns;

typedef enum {
    NUMBERS_NONE,    /* a \label or a \tag belongs to what holds the table */
    NUMBERS_SEVERAL, /* to its line, unless one label is all that there is */
    NUMBERS_EACH,    /* to its line */
} Numbers;

typedef struct {
    const char *name;
    Columns columns;
    MathStyle style;
    float column_gap;
    uint32_t left, right;
    Numbers numbers;
} Environment;

typedef struct {
    Siblings cells;
    size_t count;
    Tagging tagging;
    size_t first_label, end_label; /* among the formula's */
    MathNode *number;              /* as it is shown, or NULL */
} Line;

typedef struct {
    const Environment *environment;
    MathTable *table;
    Alignment alignment; /* of a matrix */
    VEC(Line) lines;
    MathPlace place;
} Grid;

/* numbers.c. Gives the lines their numbers; false if none has one. */
bool math_number_lines(Parser *parser, Grid *grid);

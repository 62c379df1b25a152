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
    Alignment alignment;
    MathColumn padding;
    uint8_t right_rules;
    Tokens filler; /* from @{…}: what each line has in this column */
} Column;

/* What "|r@{.}l|" says. */
typedef struct {
    uint8_t left_rules;
    VEC(Column) columns;
} Format;

typedef struct {
    uint8_t over[MATH_MOST_COLUMNS];
} LevelRules;

typedef struct {
    Siblings cells;
    size_t count;
    LevelRules rules;
    Tagging tagging;
    size_t first_label, end_label; /* among the formula's */
    MathNode *number;              /* as it is shown, or NULL */
} Line;

typedef struct {
    const Environment *environment;
    MathTable *table;
    Alignment alignment; /* of a matrix */
    Format format;
    VEC(Line) lines;
    LevelRules bottom_rules;
    MathPlace place;
} Grid;

/* tables.c */

/* Makes a row the line's next cell, with the looks of its column. */
void math_add_cell(Parser *parser, Grid *grid, Line *line, MathNode *cell);

/* columns.c */

Alignment math_alignment_of(uint32_t letter);
void math_push_column(Parser *parser, Format *format, Column column, MathPlace place);
/* The argument of an array. Each column has `padding` at both sides. */
Format math_read_format(Parser *parser, Token owner, float padding);
/* Any \hline and \cline that start a line. */
void math_read_rules(Parser *parser, const Grid *grid, Line *line);
/* Reads up to the next "&" or the end of the line. */
void math_read_cell(Parser *parser, Grid *grid, Line *line);
/* Lets the cell `wide` reach over the line's next column too. */
void math_cover_cell(Parser *parser, Grid *grid, Line *line, MathNode *wide);

/* numbers.c */

/* Gives the lines their numbers; false if none has one. */
bool math_number_lines(Parser *parser, Grid *grid);

/* Reads TeX mathematics. docs/math.md lists what is understood. */
#pragma once

#include "base/diagnostics.h"
#include "base/language.h"
#include "doc/yaml.h"
#include "math/tree.h"

enum {
    MATH_DEEPEST_NESTING = 60, /* of groups, and of macros that use macros */
    MATH_MOST_TOKENS = 50000,  /* in one formula, counting all that its macros expand to */
    MATH_MOST_COLUMNS = 100,
    MATH_MOST_CELLS = 20000, /* in all the tables of one formula */
};

/* The standard commands and a book's macros. Any number of threads may parse with one at once. */
typedef struct MathCommands MathCommands;

/* `macros` is Settings.macros, or NULL. Its faults go to `diagnostics`. */
MathCommands *math_commands_new(Arena *arena, const Yaml *macros, Diagnostics *diagnostics);

/* A computed value, for which one byte of the TeX holds the place. */
typedef struct {
    uint32_t offset;
    const char *tex;
    const Node *node;
} MathValue;

typedef struct {
    const char *tex;
    const Language *language; /* for the decimal mark; NULL means a point */
    bool display;
    const MathValue *values; /* in order */
    size_t value_count;
} MathSource;

/* Bytes of the TeX. What comes out of a macro has the place of the macro's use. */
typedef struct {
    uint32_t start, end;
} MathPlace;

typedef struct {
    MathNode *node;
    MathPlace place;
} MathReference;

typedef struct {
    const char *name;
    MathNode *line;  /* that it numbers; NULL if it numbers the whole formula */
    const char *tag; /* of that line, or NULL */
    bool is_refused; /* \nonumber leaves it nothing to number */
} MathLabel;

typedef struct {
    const MathNode *tree;     /* a row; NULL if there is an error */
    const char *error, *hint; /* the hint may be NULL */
    MathPlace error_place;

    const char *tag; /* from a \tag that numbers the whole formula, or NULL */
    VEC(MathLabel) labels;
    VEC(MathReference) references;
    struct MathMacros *definitions; /* for math_commands_keep */
} MathFormula;

MathFormula math_parse(Arena *arena, const MathCommands *commands, MathSource source);

/* Makes what a formula defined known to those that follow. */
void math_commands_keep(MathCommands *commands, const MathFormula *formula);

/* Turns a description and a program's data into a drawing. docs/figures.md gives the meaning of
 * each statement.
 *
 * All of draw/ is plain C and needs only base/{arena,buffer,text,number,language}.c, so that a
 * live lab can run it in the browser on new data. */
#pragma once

#include "base/data.h"
#include "base/language.h"
#include "draw/description.h"
#include "draw/drawing.h"

typedef struct {
    const Data *data;
    const Language *language;
    /* Fills in a label that has its text and size. Text from the description may hold TeX and
     * line ends. Numbers and text from the data are plain, unless a `format` puts them in TeX. */
    void (*measure)(void *measurer, Label *label, size_t statement);
    void *measurer;
    size_t abreast;        /* how many figures share the width of the text; 0 counts as 1 */
    bool data_is_optional; /* in a live lab: the build has checked the names, and a run may make
                              none */
} PlotSetting;

typedef struct {
    size_t statement;
    const char *message;
    const char *hint; /* or NULL */
    const char *word; /* the word in the statement that is at fault, or NULL */
    bool is_warning;
} PlotProblem;

/* At most one for each statement. */
typedef VEC(PlotProblem) PlotProblems;

/* NULL if there is a problem other than a warning. One that stands beside others and names no width
 * takes its share, or as little more as keeps all its labels and shrinks no canvas. */
Drawing *plot_draw(Arena *arena, const Description *description, const PlotSetting *setting,
                   PlotProblems *problems);

/* A drawing laid out again for a phone, where it has the whole width. NULL if it suits a phone
 * already, or if the new layout would lose a label or shrink a canvas. */
Drawing *plot_draw_narrow(Arena *arena, const Drawing *wide, const PlotSetting *setting);

typedef struct {
    const char *name;    /* in the program's rows */
    const char *heading; /* Markdown; NULL to show the name */
    const char *format;  /* or NULL */
    const Scalar *cells;
} PlotColumn;

typedef struct {
    const char *name;
    VEC(PlotColumn) columns;
    size_t row_count;
} PlotTable;

/* Whether the description asks for a table, and not for a drawing. */
bool plot_is_table(const Description *description);

/* The cells that such a description asks for; NULL if there is a problem. Measures nothing. */
PlotTable *plot_table(Arena *arena, const Description *description, const PlotSetting *setting,
                      PlotProblems *problems);

/* The engine runs in the reader's browser. From what a lab's program wrote, it works out what the
 * page shows, with the code that a build uses. templates/lab/types.js describes its answers. */
#pragma once

#include "base/buffer.h"
#include "draw/plot.h"
#include "lab/view_format.h"

typedef struct {
    SlotKind kind;
    size_t step, next_cell;
    bool brackets_negative, brackets_product; /* what would be misread in its formula */
    const char *format, *claim, *printed;
    size_t abreast; /* as in PlotSetting */
    Description description;
    Data chapter_data;
} Slot;

typedef struct {
    const Language *language;
    size_t step_count;
    bool *keeps_data;
    VEC(LabelPiece) pieces;
    VEC(Slot) slots;
} View;

/* view_reader.c. The view's strings point into `bytes`. */
View view_read(Arena *arena, const char *bytes);

/* labels.c */

/* A piece at its place in a label, in ems. */
typedef struct {
    size_t piece;
    double x, y;
} PlacedPiece;

typedef VEC(PlacedPiece) PlacedPieces;

/* Fills in a label that has its text and size; `typeset` becomes its PlacedPieces. */
void label_assemble(Arena *arena, const View *view, Label *label);

/* drawing_json.c */
void drawing_add_json(Buffer *out, const Drawing *drawing);

/* value_mathml.c: the MathML for the TeX that number_format or claim_format wrote. */
const char *value_mathml(Arena *arena, const char *tex, const Slot *slot);

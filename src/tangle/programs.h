/* Sorts each chapter's cells and values into programs. */
#pragma once

#include "tangle/cells.h"

typedef enum {
    STEP_OWN,         /* what it computes appears in the book */
    STEP_REPLAYED,    /* an outer program's cell, which runs again unseen */
    STEP_DEFINITIONS, /* an outer program's cell, whose statements are left out */
} StepRole;

/* A cell, or a value between cells. */
typedef struct {
    Node *node;
    const Cell *cell; /* NULL for a value */
    StepRole role;
    bool redeclares; /* a cell that declares an earlier cell's plain variable again */
    bool isolated;   /* a value whose expression might change the program's state */
    Strings words;   /* the names in a value's expression */
} Step;

typedef VEC(Step) Steps;

static inline bool step_is_own_cell(const Step *step) {
    return step->cell && step->role == STEP_OWN;
}

typedef enum {
    PROGRAM_CHAPTER,
    PROGRAM_SOLUTION,
    PROGRAM_LAB,
    PROGRAM_WHOLE,   /* a cell with main, then the values that speak of it */
    PROGRAM_EXAMPLE, /* its last step is a cell with expect= */
} ProgramKind;

typedef struct {
    ProgramKind kind;
    const Chapter *chapter;
    size_t number;     /* within its chapter */
    const Node *scope; /* the document, solution or lab whose figures see its data */
    Steps steps;       /* in the order in which they run */
    GHashTable *names; /* from each name that its cells declare to the latest such Name */
    bool cut_short;    /* a fault, already reported, kept cells out of it */
} Program;

typedef VEC(Program *) Programs;

/* The programs in the order in which they start; only one that was cut short may be empty.
 * Reports what C itself would not: redeclared names, and expressions that change state. Sets
 * Value.listing. */
Programs programs_plan(const Context *context, const Chunks *chunks, const Manuscript *manuscript);

/* The document, solution or lab that `node` is in, not counting `node` itself. NULL for none. */
const Node *enclosing_scope(const Node *node);

/* Whether the program is a cell that has its own main. */
bool program_has_main(const Program *program);

/* The index of the first step with STEP_OWN, which every program with steps has. */
size_t program_first_own_step(const Program *program);

/* Live labs: what the page needs in order to run a lab's program again and show the results.
 *
 * The browser runs two WebAssembly modules. The program is the author's C, which writes the same
 * channel as in a build. The engine is weft's own C (embedded/, and the files in embedded.list): it
 * reads that channel and the lab's view, and says what each slot of the page now shows. */
#pragma once

#include "lab/controls.h"
#include "lab/view_format.h"
#include "math/tree.h"
#include "resolve/book.h"
#include "run/channel.h"
#include "run/job.h"
#include "run/run.h"

#include <glib.h>

/* A place in the page that follows the controls. */
typedef struct {
    SlotKind kind;
    const Node *node;
    size_t step;           /* of a value or a cell */
    MathBrackets brackets; /* of a value in a formula */
    const char *format;    /* of a slider's value */
} Slot;

typedef struct {
    const Node *div;
    size_t number;    /* within its chapter, from 1 */
    const char *name; /* in the page's address */
    const Job *job;
    const Results *results; /* at the default parameters */
    Controls controls;
    VEC(Slot) slots;
    Parameters fixed; /* the book's settings of the program's other parameters */

    /* Set by labs_find_starters, in the students' edition. */
    bool may_hold_solution; /* the job's text has more than students can read */
    const Job *starter;     /* the job without that, or NULL if it makes no program */

    /* Set by labs_compile. */
    Bytes program, view;
    const char *lettering; /* JSON */
} Lab;

/* What a node or a value is to its lab. */
typedef struct {
    const Lab *lab;
    size_t slot;            /* from 1, or 0 if it is none */
    const Control *control; /* or NULL */
} LabPart;

typedef struct Labs {
    VEC(Lab *) list;   /* those that have controls */
    GHashTable *parts; /* from a Node or a Value to its LabPart */
    Bytes engine;      /* set by labs_compile; `data` is NULL if the labs stay static */
} Labs;

/* Checks the labs of a resolved book, and gives their controls the form in which they are printed.
 * NULL if none has controls. */
Labs *labs_read(const Context *context, const Book *book, const RunReport *run);

/* NULL if it is nothing to a lab. `labs` may be NULL. */
const LabPart *lab_part(const Labs *labs, const void *node_or_value);

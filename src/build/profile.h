/* What each profile does with solutions. The whole book runs and is verified first, so that every
 * profile prints the same numbers. */
#pragma once

#include "resolve/book.h"
#include "tangle/chunks.h"

/* For students, removes the solutions and blanks the solution regions of code. By default, an
 * exercise shows its starter code, and the full listing joins its solution. */
void profile_apply(const Context *context, Manuscript *manuscript, const Chunks *chunks,
                   const Book *book);

/* For students, adds the files of `code` to `output` with their solution regions blanked, which
 * covers those copied from the book's folder. For others, adds them as they are. */
void profile_add_code(const Context *context, Output *code, const Book *book, Output *output);

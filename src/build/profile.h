/* What each profile does with solutions. The whole book runs and is verified first, so that every
 * profile prints the same numbers. */
#pragma once

#include "resolve/book.h"
#include "tangle/chunks.h"

/* For students, removes the solutions and blanks the solution regions of code. By default, an
 * exercise shows its starter code, and the full listing joins its solution. */
void profile_apply(const Context *context, Manuscript *manuscript, const Chunks *chunks,
                   const Book *book);

/* A file as the book's readers get it: for students, a text has its solution regions blanked. */
Bytes profile_file(const Context *context, const Book *book, const char *path, Bytes bytes);

/* Adds the files of `code` to `output` in that form, which covers those copied from the book's
 * folder. */
void profile_add_code(const Context *context, Output *code, const Book *book, Output *output);

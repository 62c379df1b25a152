/* A verified manuscript into the Book that writers read. */
#pragma once

#include "resolve/book.h"
#include "run/run.h"
#include "verify/verify.h"

/* Completes `book`, whose words, profile and editions the caller has set, and reports broken
 * references, formulas and images. The manuscript gains the generated chapters. */
void resolve_book(const Context *context, Manuscript *manuscript, const Chunks *chunks,
                  Coverage coverage, RunReport run, Book *book);

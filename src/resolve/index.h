/* The index: terms that the author marked, chunks and files, and C functions. */
#pragma once

#include "doc/manuscript.h"
#include "resolve/words.h"

/* Appends the index as a chapter, unless it would be empty. Call it once headings have their
 * numbers and listings their tokens, and before anchors are made unique. */
void index_append(const Context *context, Manuscript *manuscript, const Words *words);

/* Code blocks as a reader sees them: highlighted, and linked to one another. */
#pragma once

#include "tangle/chunks.h"

/* Gives every code block its tokens. Links each <<reference>> and each call of a C function to its
 * definition, and the parts of a chunk to one another and to their users. A hidden block is never a
 * target. A block that may be one gets an `anchor`, which is not yet unique. */
void listings_resolve(const Context *context, Manuscript *manuscript, const Chunks *chunks);

/* The C functions other than main that a block defines, once it has its tokens. */
Strings listing_functions(Arena *arena, const Node *block);

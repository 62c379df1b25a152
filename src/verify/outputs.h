/* Output blocks, which say what a cell prints. */
#pragma once

#include "doc/code.h"
#include "world/world.h"

/* The lines that count in a comparison: without white space at their ends, and without the blank
 * ones at the end. `text` may be NULL. */
Strings output_lines(Arena *arena, const char *text);
/* How many lines both start with. */
size_t output_common_start(Strings a, Strings b);

/* Whether the cell ran with the book's own parameters, and printed something else than its output
 * block says. */
bool output_is_outdated(Arena *arena, const CodeBlock *cell);

/* The lines to remove ("- ") from the cell's output block, and those to add ("+ "). */
const char *output_diff(Arena *arena, const CodeBlock *cell);

/* Reports an output block that is outdated or belongs to no cell. True if `block` has one and it
 * matches. */
bool output_verify(const Context *context, const Node *block);

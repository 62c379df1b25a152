/* All directives stand at file scope, above main. That keeps the reading order unless a macro is
 * defined or undefined after a statement has used its name. Such a macro is unsettled: main must
 * start from its first meaning, and repeat its directives among the statements. */
#pragma once

#include "tangle/programs.h"

/* The set of their names. */
GHashTable *unsettled_macros(Arena *arena, Steps steps);

/* Whether this piece of the step's cell, or one that it encloses as an #if, belongs in main. */
bool piece_is_in_main(const Step *step, size_t piece, GHashTable *unsettled);

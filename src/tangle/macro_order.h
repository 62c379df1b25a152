/* All directives stand at file scope, above main. That keeps the reading order unless a macro is
 * defined or undefined after a statement has used its name. Such a macro is unsettled: main must
 * start from its first meaning, and repeat its directives among the statements. The same goes
 * for a Setting that changes after any statement. */
#pragma once

#include "tangle/programs.h"

/* The set of their names. */
GHashTable *unsettled_macros(Arena *arena, Steps steps);

/* Reports a directive of the program's next cell that would reach back to earlier statements and
 * cannot be repeated among them. Says whether there was none. */
bool check_directive_order(const Context *context, const Program *program, const Cell *cell);

/* Whether this piece of the step's cell, or one that it encloses as an #if, belongs in main. */
bool piece_is_in_main(const Step *step, size_t piece, GHashTable *unsettled);

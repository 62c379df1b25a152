/* A lab's program as students can read it, to tell whether its module would hold a solution. */
#pragma once

#include "lab/lab.h"

/* Sets each lab's `may_hold_solution` and `starter`. `programs` and `supplies` come from the
 * manuscript without its solutions. `labs` may be NULL. */
void labs_find_starters(const Context *context, const Labs *labs, Programs programs,
                        const Supplies *supplies);

/* Uses of a plain variable's name where that variable cannot be seen: in a function, in a lab, or
 * above its declaration. The compiler rejects most, but takes `y1 > 0` for a question about libm's
 * function. Only it knows which names the headers declare, so the program's text asks it. */
#pragma once

#include "tangle/programs.h"

typedef struct {
    const char *name;
    size_t step;
    uint32_t offset; /* in the step's cell, if it has one */
} StrayUse;

typedef VEC(StrayUse) StrayUses;

/* The first of each name. Calls of a library's function are none, nor are uses of the names in the
 * set `declared`, which stand at file scope, until a plain variable hides them. */
StrayUses stray_uses(Arena *arena, Steps steps, GHashTable *declared);

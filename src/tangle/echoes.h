/* A directive inside braces, or in a header of the book, travels with the piece that holds it: to
 * file scope or into main. The other side must hear of it too, and gets an echo. */
#pragma once

#include "tangle/programs.h"

/* The steps, with copies of those cells that need echoes among their pieces. `included` maps each
 * of Cell.directives that includes a header of the book to that header's Cell. */
Steps with_echoes(Arena *arena, Steps steps, GHashTable *included);

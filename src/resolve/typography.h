/* Typewriter punctuation into a printer's: each language's quotes, apostrophes, dashes, the
 * minus sign and the ellipsis. Code, formulas, addresses and raw HTML stay as they were typed. */
#pragma once

#include "doc/manuscript.h"

void typography_apply(Arena *arena, Chapter *chapter);

/* [@key] and @key, and the bibliography of the works that they cite. */
#pragma once

#include "doc/manuscript.h"
#include "resolve/words.h"

/* Turns every citation into a span or plain text, and appends the bibliography as a chapter if any
 * work is cited. Call it before formulas are parsed and references linked, as it may add both. */
void citations_resolve(const Context *context, Manuscript *manuscript, const Words *words);

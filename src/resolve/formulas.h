#pragma once

#include "doc/manuscript.h"
#include "world/world.h"

/* Parses every formula into its `as.formula.tree`, in book order. Call it once values are shown and
 * before numbering: \label gives a display formula its id, and \tag gives it a `number` to keep.
 * A formula that only defines macros is taken out of the text. */
void formulas_resolve(const Context *context, Manuscript *manuscript);

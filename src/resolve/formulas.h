#pragma once

#include "doc/manuscript.h"
#include "world/world.h"

#include <glib.h>

/* Parses every formula into its `as.formula.tree`, in book order. Call it once values are shown and
 * before numbering: \label gives a display formula its id, and \tag gives it a `number` to keep.
 * A formula that only defines macros is taken out of the text.
 *
 * Gives the formula of each label. A line with a label of its own has a stand-in: an empty formula,
 * which becomes a child of the display. */
GHashTable *formulas_resolve(const Context *context, Manuscript *manuscript);

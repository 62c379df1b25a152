/* Runs the Lua script of each figure on its program's data. */
#pragma once

#include "doc/manuscript.h"
#include "world/world.h"

/* Gives each scripted figure its drawing and size. A script that asks for a table turns its node
 * into a table of computed values, whose `as.figure` keeps a drawing with only the description.
 * Only web pages need the layout for phones, which adds no errors of its own. */
void figures_draw(const Context *context, Manuscript *manuscript, bool for_phones_too);

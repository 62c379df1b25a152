/* Lua filters: an author's functions, by kind of node, that rewrite chapters once they are read. */
#pragma once

#include "doc/manuscript.h"
#include "world/world.h"

/* Applies the filters that book.yaml lists, in order. */
void filters_apply(const Context *context, Manuscript *manuscript);

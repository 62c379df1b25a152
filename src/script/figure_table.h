/* A figure whose script asked for a table. */
#pragma once

#include "doc/node.h"
#include "draw/plot.h"
#include "world/world.h"

/* Turns the node into a table of computed values, keeping its caption and attributes. */
void figure_become_table(const Context *context, Node *node, const PlotTable *table, Span typed_at);

/* A div with the label of a figure or a table, such as ::: {#fig-both}. What it holds is numbered
 * and captioned as one, and its own figures and tables are the parts a, b and so on. */
#pragma once

#include "doc/node.h"

/* `node` may be NULL. */
bool node_is_group(const Node *node);
/* A table's caption stands above it, and a figure's below. */
bool group_has_caption_above(const Node *group);
/* How many of its blocks share a row: layout-ncol=, from 1 to 6. */
size_t group_columns(const Node *group);
/* Into how many columns the groups around a node part the text: 1 if there are none. */
size_t group_columns_around(const Node *node);

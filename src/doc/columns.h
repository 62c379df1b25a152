/* Table columns of numbers, which both writers align on the decimal mark. */
#pragma once

#include "base/language.h"
#include "doc/node.h"

/* If a cell holds just a number, with perhaps a sign, a power of ten or a per cent sign: its text
 * after the whole part, such as ".25" or "". Otherwise NULL. */
const char *cell_fraction(Arena *arena, const Node *cell, const Language *language);

/* For each column, whether its cells below the header hold numbers and at most dashes besides,
 * and the author did not align it to the left. */
const bool *numeric_columns(Arena *arena, const Node *table, const Language *language);

/* The first row of a table, which is its header. */
const Node *table_header(const Node *table);
size_t table_column_count(const Node *table);

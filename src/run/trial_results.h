/* Compares two runs of one program whose fresh memory was filled differently. */
#pragma once

#include "run/execute.h"

/* The first step whose output or value differs; the last cell if only the data or the ending does;
 * SIZE_MAX if nothing does. The runs may be of two executables, so addresses in those may differ.
 */
size_t first_difference(Arena *arena, const Job *job, const Execution *a, const Execution *b);

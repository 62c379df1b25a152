/* Compares two runs of one program whose fresh memory was filled differently. */
#pragma once

#include "run/execute.h"

/* Whether two runs agree on a step's output or value. The step after the last stands for the data
 * and the exit status. Addresses that another executable may have moved count as the same. */
bool same_result(Arena *arena, const Job *job, const Execution *a, const Execution *b, size_t step);

/* Decides which tables and grids each figure sees. */
#pragma once

#include "base/data.h"
#include "tangle/programs.h"

/* `data` has an entry for each of the programs, which is NULL if that failed. */
void share_data(Arena *arena, const Manuscript *manuscript, Programs programs,
                const Data *const *data);

/* Rewrites a manuscript's outdated claims and output blocks in its chapter files. */
#pragma once

#include "doc/manuscript.h"
#include "world/world.h"

/* Call it once the programs have run. It changes no other byte, replaces each file in one step,
 * and leaves alone a file that has changed since it was read. Each change is reported as a note,
 * and their number is returned. What it cannot mend, it leaves for a check to report. */
size_t update_chapters(const Context *context, const Manuscript *manuscript);

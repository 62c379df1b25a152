/* The programs as a reader downloads them. */
#pragma once

#include "tangle/chunks.h"

/* Adds each program below code/, with all that it needs beside it, and sets its cells' `download`.
 * Runs and reports nothing. */
void readers_code_add(const Context *context, Manuscript *manuscript, const Chunks *chunks,
                      Output *output);

/* What all the programs of one manuscript share while they run on several threads. */
#pragma once

#include "run/job.h"
#include "run/run.h"
#include "world/process.h"

#include <glib.h>

typedef struct {
    const RunOptions *options;
    Supplies supplies;
    Scratch *scratch;
    const struct Compiler *compiler;
    const struct Compiler *other_compiler; /* for --deep, if there is one */

    GMutex lock; /* guards the rest */
    size_t finished, total;
    bool cancelled;
    GHashTable *timed_out; /* a set of nodes */
} Runner;

/* Counts programs as finished and tells the listener. False once the build is cancelled. */
bool runner_advance(Runner *runner, size_t finished);

/* Remembers that a cell has used up its time, if it `has` in this program, and says whether it has
 * in any. Solutions run a chapter's cells again, and need not each wait for the same loop. */
bool runner_timed_out(Runner *runner, const Node *cell, bool has);

/* NULL if the book leaves it at its default. */
const Parameter *runner_parameter(const Runner *runner, const char *name);

/* Makes a scratch folder, or reports why no process can be started and gives NULL. */
const char *runner_folder(Runner *runner, const Context *context);

/* Writes a file below such a folder. Reports a failure. */
bool runner_write(const Context *context, const char *folder, const char *path, Bytes bytes);

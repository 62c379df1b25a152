/* gcc says that a variable "may be used uninitialized" if it is set only in a loop or a branch,
 * however sure that is to run. weft has the program's input, so it can try. */
#pragma once

#include "run/faults.h"

/* For a job that did not compile. If such doubts are its only faults, and its results are the same
 * whatever the variables hold at first, replaces the execution and gives the job that was run in
 * its place. Otherwise gives `job`. */
const Job *dispel_doubts(Runner *runner, const Context *context, const Job *job,
                         Execution *execution);

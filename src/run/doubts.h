/* Settles doubts about uninitialised memory by trial. A program's fresh memory is filled with a
 * pattern; one that reads none of it gives the same results when it is filled with zeros. */
#pragma once

#include "run/faults.h"

/* A compiler says that a variable may be uninitialised if it is set only in a loop or a branch,
 * however sure that is to run. If that is all that kept the job from compiling, and the trial
 * clears it, replaces the execution and gives the job that was run instead. Otherwise gives `job`.
 */
const Job *try_doubted_variables(Runner *runner, const Context *context, const Job *job,
                                 Execution *execution);

/* No compiler sees `sums[i] += x` read an element that was never set. Tries a job that allocates,
 * that has a variable which it does not plainly fill, or whose result resembles the pattern, and
 * notes in the execution if it fails. */
void try_doubted_results(Runner *runner, const Context *context, const Job *job,
                         Execution *execution);

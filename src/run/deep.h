/* --deep: a result that is defined by the code alone comes out the same however it is built. */
#pragma once

#include "run/outcome.h"

/* Runs the job in each other way, and reports each printed value and output that differs. */
void check_deeply(Runner *runner, const Context *context, const Job *job, const Execution *usual);

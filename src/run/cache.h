/* Executions kept in the store, under all that they depend on. */
#pragma once

#include "run/execute.h"

bool cache_get(const Runner *runner, const Context *context, const Job *job, Execution *execution);
/* Only for an execution that ended as it was meant to. */
void cache_put(const Runner *runner, const Context *context, const Job *job,
               const Execution *execution);

/* Why the cache has nothing for the job: "its code changed". Ask before cache_put. */
const char *cache_miss_reason(const Runner *runner, const Context *context, const Job *job);

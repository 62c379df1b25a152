/* Compiles a job and runs it, confined and within its limits. */
#pragma once

#include "run/channel.h"
#include "run/compiler.h"

typedef struct {
    bool compiled;
    Process process;         /* the program's if it was compiled, and otherwise the compiler's */
    Results results;         /* if it was compiled */
    Strings installed;       /* the headers and libraries that went into it */
    bool reads_unset_memory; /* as a trial has shown, and then: */
    size_t unset_step;       /* the first whose result depends on it */
} Execution;

/* The usual way takes the executable from the store if it can, and leaves it there. False if
 * the job could not be tried, which is reported, or if the build was cancelled. */
bool execute(Runner *runner, const Context *context, const Job *job, Way way, Execution *execution);

/* Sets the results from the process's channel. */
void execution_decode(Arena *arena, const Job *job, Execution *execution);

/* What a step's cell printed, as valid UTF-8; NULL for nothing. */
const char *execution_output(Arena *arena, const Job *job, const Execution *execution, size_t step);

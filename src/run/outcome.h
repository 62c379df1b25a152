/* Judges an execution, and writes what it computed into the program's nodes. */
#pragma once

#include "run/faults.h"

typedef struct {
    bool as_meant;  /* it ran to its end, or failed in the way that its cell expects */
    Faults faults;  /* otherwise, what is wrong */
    size_t settled; /* the steps before this one have their results, unless they have a fault */
    bool value_stopped_it; /* the step `settled` is a value that crashed or never ended */
    const char *failure;   /* of an example that failed as expected: the diagnostic to show */
} Verdict;

/* A result with as many digits as the book prints of it, which for a claim are those typed. */
const char *as_printed(Arena *arena, const Value *value, Scalar result);

Verdict judge(Arena *arena, const Job *job, const Execution *execution);

/* Reports the faults, and fills in the cells and values that are settled. */
void apply_verdict(const Runner *runner, const Context *context, const Job *job,
                   const Execution *execution, const Verdict *verdict);

/* Keeps the sanitizers and the optimiser from changing what the C library's functions give. */
#pragma once

#include "run/compiler.h"

/* Adds embedded/faithful.c as an object file, with its arguments, if the job names one of its
 * functions. False if it could not be tried, which is reported, or if the build was cancelled. */
bool faithful_link(Runner *runner, const Context *context, const Compiler *compiler, const Job *job,
                   JobFiles *files, Strings *arguments);

/* gcc works out a comparison of known strings itself, as -1, 0 or 1. At -Og it knows more strings
 * than a reader's gcc, which knows literals. Adds the flags that leave those to the library. */
void faithful_add_flags(Arena *arena, const Job *job, Strings *flags);

/* A program may define a `strlen`, a `malloc` or an `int fork[5]` of its own. The linker would hand
 * those to weft's runtime and the sanitizers too, so compiler.c makes them local first. */
#pragma once

#include "run/job.h"

/* The names of the C library's functions that the job defines, and not as static. */
Strings own_library_names(Arena *arena, const Job *job);

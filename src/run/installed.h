/* The headers and libraries that a program takes from the machine rather than from the book. */
#pragma once

#include "run/compiler.h"

/* Of each that the job's code names in an #include or in libs=, wherever the compiler may find it.
 * What those need in turn is taken to change with them. */
Digest installed_digest(const Context *context, const Compiler *compiler, const Job *job);

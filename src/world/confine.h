/* Keeps a child process away from the user's files, other processes and the network, with
 * Landlock and seccomp. docs/security.md says what is and is not prevented. */
#pragma once

#include "base/vec.h"

#include <stdbool.h>

/* Absolute paths of files and folders. One that does not exist is passed over. */
typedef struct {
    Strings readable; /* besides the system's programs, libraries and headers */
    const char *writable;
} Access;

/* Why this kernel cannot confine a process, or NULL if it can. */
const char *confine_problem(void);

/* Adds the folders in which software installed below `prefix` keeps programs and libraries. */
void access_add_installation(Arena *arena, Access *access, const char *prefix);

typedef struct Confinement Confinement;

/* All that needs memory is done here, for one process. NULL, with `errno` set, on failure. */
Confinement *confine_prepare(Arena *arena, const Access *access);

/* Confines the calling process and its descendants. Safe between vfork and exec. */
bool confine_self(Confinement *confinement);

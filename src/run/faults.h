/* What the compiler, the sanitizers and the system say about a program, in its author's terms. */
#pragma once

#include "run/execute.h"

typedef struct {
    Place place;
    const char *message;       /* with no address, temporary path or generated name */
    const char *detail, *hint; /* or NULL */
} Fault;

typedef VEC(Fault) Faults;

/* Of an execution that was not compiled: at least one. */
Faults compile_faults(Arena *arena, const Job *job, const Process *compiler);

typedef enum { STOP_NONE, STOP_EXIT, STOP_CRASH, STOP_LIMIT } Stop;

/* Of an execution that was compiled: whether and how it failed, and if so the fault. */
Stop run_fault(Arena *arena, const Job *job, const Execution *execution, Fault *fault);

/* Tools for reading the messages of compilers and programs. */

/* "used more than 2048 MiB of memory", for an ending that is over a limit other than time. */
const char *limit_message(Arena *arena, Ending ending);

/* The whole match and the groups of a regular expression, in which ^ and $ match at each line;
 * empty if there is no match. A group that took no part is "". */
Strings match_groups(Arena *arena, const char *pattern, const char *text);
const char *replace_matches(Arena *arena, const char *pattern, const char *text,
                            const char *replacement);
/* The lines of a tool's messages, as valid UTF-8 with straight quotes and no warnings. */
Strings message_lines(Arena *arena, Bytes messages);
/* The place that the groups path, line and column name, starting at `groups`. */
Place locate_groups(Arena *arena, const Job *job, const char *const *groups);

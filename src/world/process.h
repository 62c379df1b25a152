/* Runs a child process within limits. When it has ended, so have all that it started. */
#pragma once

#include "world/confine.h"
#include "world/scratch.h"

enum {
    MEMORY_LIMIT_MIB = 2048, /* for one process; all together may have twice as much */
    OUTPUT_LIMIT_MIB = 4,
    FILE_LIMIT_MIB = 256, /* for the channel, and for the files that it writes */
    STACK_MIB = 8,        /* what a reader has */
    LARGE_STACK_MIB = 256,
    THREAD_LIMIT = 256, /* in all of its processes */
};

typedef struct {
    Strings arguments; /* the first is the program's path, absolute or from `folder` */
    const char *name;  /* what it is told that it is called, if not that path */
    Strings environment;
    const char *folder; /* where it starts and may write: one of a Scratch, or below one */
    Bytes input;
    const Access *access; /* NULL leaves it unconfined */
    bool fixed_addresses; /* the same in every run, where the system allows that */
    bool large_stack;

    /* Asked many times a second, with the seconds since the start and all that the process has
     * written to descriptor 3. Answering false ends it. */
    bool (*may_go_on)(void *watcher, double seconds, Bytes channel);
    void *watcher;
} Command;

typedef enum {
    ENDED_BY_EXIT,   /* `code` is the status */
    ENDED_BY_SIGNAL, /* `code` is the signal */
    ENDED_BY_WATCHER,
    ENDED_OVER_MEMORY,
    ENDED_OVER_OUTPUT,
    ENDED_OVER_FILES,
    ENDED_OVER_THREADS,
    ENDED_UNSTARTED, /* `code` is the errno */
} Ending;

typedef struct {
    Ending ending;
    int code;
    Bytes output, errors, channel; /* descriptors 1, 2 and 3, each followed by a NUL */
} Process;

Process process_run(Arena *arena, Scratch *scratch, const Command *command);

/* What the attributes of a program's cells ask for. docs/code.md lists them. */
#pragma once

#include "tangle/programs.h"

enum { DEFAULT_TIMEOUT = 30, LONGEST_TIMEOUT = 3600 };

typedef enum { EXPECT_SUCCESS, EXPECT_COMPILE_ERROR, EXPECT_CRASH, EXPECT_EXIT } Expectation;

typedef struct {
    Strings flags, arguments;
    Strings libraries;       /* as -lNAME */
    Strings include_folders; /* those of the -I flags */
    NamedFiles sources, inputs;
    Bytes input; /* standard input; `data` is NULL if no cell gives any */
    bool optimised;
    double *timeouts; /* in seconds, for each step and for the program's end */
    Expectation expectation;
    int expected_status;
    Span expectation_span;
    bool zeroes_stack, zeroes_heap, allows_doubts; /* only in the trials of doubts.h */
    bool is_plain; /* compiled as a reader would, to see whether the stack suffices then */
} Options;

/* Reports each bad value, and says whether there was none. `unconfined` allows any flag. */
bool options_read(const Context *context, const Program *program, bool unconfined,
                  Options *options);

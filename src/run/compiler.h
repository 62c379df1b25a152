/* The system's C compiler, gcc or clang, and how it is called. */
#pragma once

#include "run/runner.h"

typedef struct Compiler {
    Strings command;  /* the first word is an absolute path */
    Digest digest;    /* of the command and of the programs that it names */
    const char *name; /* "gcc 12.2.0" */
    bool is_clang;
    int version;
    Bytes runtime; /* embedded/runtime.c as an object file */
} Compiler;

/* The compiler that a command such as "ccache gcc" starts. NULL if there is none, which is
 * reported if it is `required`. Starts no process for a compiler that the store knows. */
const Compiler *compiler_find(Runner *runner, const Context *context, const char *command,
                              bool required);

/* Only sets the command and the digest. False if there is no such program. */
bool compiler_identify(const Context *context, const char *command, Compiler *compiler);

/* The ways to build and run a program. All but the first serve --deep. */
typedef enum {
    WAY_USUAL,
    WAY_AGAIN,       /* on another date, and at other addresses */
    WAY_OTHER_LEVEL, /* of optimisation, and with another fill for uninitialised memory */
    WAY_OTHER_COMPILER,
} Way;

/* Those of the usual flags that bear on results. */
#define USUAL_FLAGS "-Og -ffp-contract=off -fsanitize=address,undefined"

/* The arguments that follow the compiler's command. They hold no absolute path. */
Strings compiler_arguments(Arena *arena, const Compiler *compiler, const Job *job, Way way);

typedef struct {
    Bytes executable; /* `data` is NULL if there is none */
    Process process;
    Strings installed; /* the headers and libraries that it read; set by execute.c */
} Compilation;

/* False if it could not be tried, which is reported, or if the build was cancelled. */
bool compiler_compile(Runner *runner, const Context *context, const Compiler *compiler,
                      const Job *job, Strings arguments, Compilation *compilation);

/* The same for any files, in a new folder that holds only them and weft.h. */
bool compiler_invoke(Runner *runner, const Context *context, const Compiler *compiler,
                     JobFiles files, Strings arguments, Compilation *compilation);

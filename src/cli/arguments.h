/* The command line: its commands, their options, and the help that describes both. */
#pragma once

#include "build/build.h"

enum { EXIT_FINE = 0, EXIT_BOOK_ERRORS = 1, EXIT_USAGE = 2 };

typedef enum {
    COMMAND_NEW,
    COMMAND_BUILD,
    COMMAND_CHECK,
    COMMAND_UPDATE,
    COMMAND_TANGLE,
    COMMAND_SHEETS,
    COMMAND_SERVE,
    COMMAND_CLEAN,
    COMMAND_HELP,
    COMMAND_VERSION,
} Command;

typedef struct {
    Command command;
    Command help_topic; /* COMMAND_HELP for the general help */
    const char *path;   /* DIR or FILE; default "." */
    const char *out;    /* -o, or NULL */
    size_t jobs;
    bool json;
    long port;              /* -1 if not given */
    size_t variants;        /* --count, or 0 */
    const char *class_list; /* --class, or NULL */
    BuildOptions build;
} Arguments;

/* Reports wrong usage and gives false. */
bool arguments_parse(Arena *arena, Diagnostics *diagnostics, char **words, Arguments *arguments);

void help_write(Buffer *out, Command topic);

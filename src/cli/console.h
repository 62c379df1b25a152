/* What weft says on the terminal. Messages go to standard error. */
#pragma once

#include "build/build.h"

/* The exit status that the reports so far call for. */
int exit_status(const Context *context);

/* Prints all reports, and gives the exit status. */
int console_report(const Context *context);

/* A RunOptions.progress that redraws one line, on a terminal only. */
bool console_progress(void *listener, size_t finished, size_t total);

/* The closing line of a build that began at `started`, in g_get_monotonic_time's terms. */
void console_summary(const Context *context, const BuildSummary *summary, int64_t started);

double seconds_since(int64_t started);

/* "1 chapter", "2 chapters". */
const char *counted(Arena *arena, size_t count, const char *noun);

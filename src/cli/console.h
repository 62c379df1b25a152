/* What weft says on the terminal. Messages go to standard error. */
#pragma once

#include "build/build.h"

/* Prints all reports, and gives the exit status. */
int console_report(const Context *context);

/* A RunOptions.progress that redraws one line, on a terminal only. */
bool console_progress(void *listener, size_t finished, size_t total);

/* The closing line of a build that began at `started`, in g_get_monotonic_time's terms. */
void console_summary(const Context *context, const BuildSummary *summary, int64_t started);

double seconds_since(int64_t started);

#include "cli/console.h"

#include "base/text.h"
#include "cli/arguments.h"

#include <glib.h>
#include <stdio.h>
#include <unistd.h>

#define CLEAR_LINE "\r\033[K"

static bool on_terminal(void) {
    return isatty(STDERR_FILENO) && !text_equal(g_getenv("TERM"), "dumb");
}

static int exit_status(const Context *context) {
    if (diagnostics_count(context->diagnostics, SEVERITY_SETUP))
        return EXIT_USAGE;
    return has_errors(context) ? EXIT_BOOK_ERRORS : EXIT_FINE;
}

int console_report(const Context *context) {
    Buffer out = {.arena = context->arena};
    bool terminal = on_terminal();
    size_t count, errors = 0;
    Diagnostic *const *reports = diagnostics_sorted(context->diagnostics, &count);
    if (terminal)
        buffer_add(&out, CLEAR_LINE);
    for (size_t i = 0; i < count; i++) {
        diagnostic_format(&out, reports[i], terminal && !g_getenv("NO_COLOR"));
        errors += reports[i]->severity >= SEVERITY_ERROR;
    }
    if (errors > 1)
        buffer_printf(&out, "%zu errors\n", errors);
    fputs(buffer_text(&out), stderr);
    return exit_status(context);
}

bool console_progress(void *listener, size_t finished, size_t total) {
    (void)listener;
    if (!on_terminal())
        return true;
    if (finished < total)
        fprintf(stderr, CLEAR_LINE "running programs: %zu of %zu done", finished, total);
    else
        fputs(CLEAR_LINE "weaving", stderr);
    return true;
}

double seconds_since(int64_t started) {
    return (double)(g_get_monotonic_time() - started) / G_USEC_PER_SEC;
}

void console_summary(const Context *context, const BuildSummary *summary, int64_t started) {
    Arena *arena = context->arena;
    Coverage coverage = summary->coverage;
    fprintf(stderr, "%s, %s run, %zu cached, %s verified, %.2f s\n",
            text_counted(arena, summary->chapters, "chapter"),
            text_counted(arena, summary->ran, "program"), summary->cached,
            text_counted(arena, coverage.computed + coverage.claimed + coverage.audited, "number"),
            seconds_since(started));
}

/* Everything that a build has to say about a book. Stages report and carry on, so that one build
 * finds all the faults. Any thread may report.
 *
 * A message says what is wrong in the author's terms, in lower case and without a full stop;
 * a hint says what to do about it. */
#pragma once

#include "base/source.h"

typedef enum {
    SEVERITY_REASON, /* why something ran; shown as a note, but says nothing of the book */
    SEVERITY_NOTE,
    SEVERITY_WARNING,
    SEVERITY_ERROR, /* the book is at fault: exit status 1 */
    SEVERITY_SETUP, /* wrong usage or a missing tool: exit status 2 */
} Severity;

typedef struct Diagnostics Diagnostics;

typedef struct {
    Diagnostics *owner;
    Severity severity;
    Span span;
    const char *message;
    const char *detail; /* whole lines, such as a diff; or NULL */
    const char *hint;   /* or NULL */
} Diagnostic;

Diagnostics *diagnostics_new(Arena *arena);

Diagnostic *report(Diagnostics *diagnostics, Severity severity, Span span, const char *format, ...)
    PRINTF_LIKE(4);
#define report_error(diagnostics, ...) report(diagnostics, SEVERITY_ERROR, __VA_ARGS__)
#define report_reason(diagnostics, ...) report(diagnostics, SEVERITY_REASON, (Span){0}, __VA_ARGS__)
#define report_warning(diagnostics, ...) report(diagnostics, SEVERITY_WARNING, __VA_ARGS__)

void add_hint(Diagnostic *diagnostic, const char *format, ...) PRINTF_LIKE(2);
void add_detail(Diagnostic *diagnostic, const char *lines);
/* Hints "did you mean …?" if a candidate is close to `word`, and says whether one was. */
bool add_suggestion(Diagnostic *diagnostic, const char *word, const char *const *candidates,
                    size_t count);

/* Reports everything in `from` again in `to`. */
void diagnostics_copy(Diagnostics *to, const Diagnostics *from);

/* The same for only the reports that are at least this severe. */
void diagnostics_copy_from(Diagnostics *to, const Diagnostics *from, Severity least);

/* How many reports are at least this severe, repeats included. */
size_t diagnostics_count(Diagnostics *diagnostics, Severity least);

/* The reports by file and place, each once. Call it when no other thread reports. */
Diagnostic *const *diagnostics_sorted(Diagnostics *diagnostics, size_t *count);

const char *severity_name(Severity severity);

/* Writes "file:line:column: error: message", the source line, a caret, the detail and the hint. */
void diagnostic_format(Buffer *out, const Diagnostic *diagnostic, bool colour);

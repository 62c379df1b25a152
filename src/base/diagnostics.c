#include "base/diagnostics.h"

#include "base/text.h"
#include "base/vec.h"

#include <glib.h>
#include <string.h>

struct Diagnostics {
    Arena *arena;
    GMutex lock;
    VEC(Diagnostic *) reports;
    size_t counts[SEVERITY_SETUP + 1];
};

Diagnostics *diagnostics_new(Arena *arena) {
    Diagnostics *diagnostics = NEW(arena, Diagnostics);
    diagnostics->arena = arena_child(arena);
    return diagnostics;
}

Diagnostic *report(Diagnostics *diagnostics, Severity severity, Span span, const char *format,
                   ...) {
    va_list arguments;
    va_start(arguments, format);
    g_mutex_lock(&diagnostics->lock);
    Diagnostic *diagnostic = NEW(diagnostics->arena, Diagnostic);
    *diagnostic = (Diagnostic){.owner = diagnostics,
                               .severity = severity,
                               .span = span,
                               .message = arena_vprintf(diagnostics->arena, format, arguments)};
    vec_push(diagnostics->arena, &diagnostics->reports, diagnostic);
    diagnostics->counts[severity]++;
    g_mutex_unlock(&diagnostics->lock);
    va_end(arguments);
    return diagnostic;
}

void add_hint(Diagnostic *diagnostic, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_mutex_lock(&diagnostic->owner->lock);
    diagnostic->hint = arena_vprintf(diagnostic->owner->arena, format, arguments);
    g_mutex_unlock(&diagnostic->owner->lock);
    va_end(arguments);
}

void add_detail(Diagnostic *diagnostic, const char *lines) {
    g_mutex_lock(&diagnostic->owner->lock);
    diagnostic->detail = arena_strdup(diagnostic->owner->arena, lines);
    g_mutex_unlock(&diagnostic->owner->lock);
}

bool add_suggestion(Diagnostic *diagnostic, const char *word, const char *const *candidates,
                    size_t count) {
    const char *nearest = text_nearest(word, candidates, count);
    if (nearest)
        add_hint(diagnostic, "did you mean '%s'?", nearest);
    return nearest != NULL;
}

void diagnostics_copy(Diagnostics *to, const Diagnostics *from) {
    diagnostics_copy_from(to, from, SEVERITY_REASON);
}

void diagnostics_copy_from(Diagnostics *to, const Diagnostics *from, Severity least) {
    for (size_t i = 0; i < from->reports.count; i++) {
        const Diagnostic *original = from->reports.items[i];
        if (original->severity < least)
            continue;
        Diagnostic *copy = report(to, original->severity, original->span, "%s", original->message);
        if (original->detail)
            add_detail(copy, original->detail);
        if (original->hint)
            add_hint(copy, "%s", original->hint);
    }
}

size_t diagnostics_count(Diagnostics *diagnostics, Severity least) {
    size_t count = 0;
    g_mutex_lock(&diagnostics->lock);
    for (size_t severity = least; severity < COUNT_OF(diagnostics->counts); severity++)
        count += diagnostics->counts[severity];
    g_mutex_unlock(&diagnostics->lock);
    return count;
}

static int compare_reports(const void *left, const void *right) {
    const Diagnostic *a = *(Diagnostic *const *)left, *b = *(Diagnostic *const *)right;
    int by_file = g_strcmp0(a->span.source ? a->span.source->path : NULL,
                            b->span.source ? b->span.source->path : NULL);
    if (by_file)
        return by_file;
    if (a->span.start != b->span.start)
        return a->span.start < b->span.start ? -1 : 1;
    return strcmp(a->message, b->message);
}

Diagnostic *const *diagnostics_sorted(Diagnostics *diagnostics, size_t *count) {
    Diagnostic **reports = diagnostics->reports.items;
    size_t kept = 0;
    if (diagnostics->reports.count)
        qsort(reports, diagnostics->reports.count, sizeof(Diagnostic *), compare_reports);
    for (size_t i = 0; i < diagnostics->reports.count; i++)
        if (kept == 0 || compare_reports(&reports[kept - 1], &reports[i]) != 0)
            reports[kept++] = reports[i];
    *count = diagnostics->reports.count = kept;
    return reports;
}

const char *severity_name(Severity severity) {
    static const char *const names[] = {"note", "note", "warning", "error", "error"};
    return names[severity];
}

/* A book's text and a program's output must not steer the terminal. */
static void add_printable(Buffer *out, const char *text, size_t length) {
    for (size_t i = 0; i < length; i++) {
        bool steers = g_ascii_iscntrl(text[i]) && text[i] != '\t' && text[i] != '\n';
        buffer_add_bytes(out, steers ? "?" : &text[i], 1);
    }
}

/* A paragraph is often one long line, so only the part around the span is shown. */
static void add_excerpt(Buffer *out, Span span) {
    enum { BYTES_BEFORE = 70, BYTES_AFTER = 90 };
    const char *text = span.source->text;
    uint32_t number = span_line(span);
    Span line = source_line(span.source, number);
    uint32_t from = span.start - MIN(span.start - line.start, BYTES_BEFORE);
    uint32_t to = MIN(line.end, span.start + BYTES_AFTER);
    while (from > line.start && !text_starts_character(text[from]))
        from--;
    while (to < line.end && !text_starts_character(text[to]))
        to++;
    buffer_printf(out, "%5u | %s", number, from > line.start ? "…" : "");
    add_printable(out, text + from, to - from);
    buffer_printf(out, "%s\n      | %s", to < line.end ? "…" : "", from > line.start ? " " : "");
    for (uint32_t at = from; at < span.start; at++)
        if (text_starts_character(text[at]))
            buffer_add_char(out, text[at] == '\t' ? '\t' : ' ');
    buffer_add_char(out, '^');
    for (uint32_t at = span.start + 1; at < MIN(span.end, to); at++)
        if (text_starts_character(text[at]))
            buffer_add_char(out, '~');
    buffer_add_char(out, '\n');
}

static void add_indented(Buffer *out, const char *lines) {
    while (*lines) {
        size_t length = strcspn(lines, "\n");
        buffer_add(out, "        ");
        add_printable(out, lines, length);
        buffer_add_char(out, '\n');
        lines += length + (lines[length] == '\n');
    }
}

void diagnostic_format(Buffer *out, const Diagnostic *diagnostic, bool colour) {
    static const char *const colours[] = {"\033[1;36m", "\033[1;36m", "\033[1;33m", "\033[1;31m",
                                          "\033[1;31m"};
    Span span = diagnostic->span;
    if (span.source) {
        add_printable(out, span.source->path, strlen(span.source->path));
        buffer_printf(out, ":%u:%u: ", span_line(span), span_column(span));
    } else {
        buffer_add(out, "weft: ");
    }
    buffer_printf(out, "%s%s:%s ", colour ? colours[diagnostic->severity] : "",
                  severity_name(diagnostic->severity), colour ? "\033[0m" : "");
    add_printable(out, diagnostic->message, strlen(diagnostic->message));
    buffer_add_char(out, '\n');
    if (span.source)
        add_excerpt(out, span);
    if (diagnostic->detail)
        add_indented(out, diagnostic->detail);
    if (diagnostic->hint) {
        buffer_add(out, "  hint: ");
        add_printable(out, diagnostic->hint, strlen(diagnostic->hint));
        buffer_add_char(out, '\n');
    }
}

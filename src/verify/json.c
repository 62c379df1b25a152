#include "verify/json.h"

#include "base/owned.h"

enum { JSON_FORMAT = 1 };

/* A file's name need not be UTF-8, but JSON must. */
static void add_field(Buffer *out, const char *name, const char *text) {
    buffer_printf(out, ", \"%s\": ", name);
    if (text)
        buffer_add_json(out, owned(out->arena, g_utf8_make_valid(text, -1)));
    else
        buffer_add(out, "null");
}

static void add_diagnostic(Buffer *out, const Diagnostic *diagnostic) {
    Span span = diagnostic->span, end = {span.source, span.end, span.end};
    buffer_printf(out, "{\"severity\": \"%s\"", severity_name(diagnostic->severity));
    add_field(out, "file", span.source ? span.source->path : NULL);
    if (span.source)
        buffer_printf(out, ", \"line\": %u, \"column\": %u, \"end_line\": %u, \"end_column\": %u",
                      span_line(span), span_column(span), span_line(end), span_column(end));
    add_field(out, "message", diagnostic->message);
    add_field(out, "detail", diagnostic->detail);
    add_field(out, "hint", diagnostic->hint);
    buffer_add_char(out, '}');
}

const char *findings_json(const Context *context, Coverage coverage) {
    Buffer out = {.arena = context->arena};
    buffer_printf(&out, "{\n  \"format\": %d,\n  \"ok\": %s,\n", JSON_FORMAT,
                  diagnostics_count(context->diagnostics, SEVERITY_ERROR) ? "false" : "true");
    buffer_printf(&out,
                  "  \"coverage\": {\"computed\": %zu, \"claimed\": %zu, \"audited\": %zu, "
                  "\"given\": %zu, \"unverified\": %zu, \"conditions\": %zu, \"outputs\": %zu},\n",
                  coverage.computed, coverage.claimed, coverage.audited, coverage.given,
                  coverage.unverified, coverage.conditions, coverage.outputs);
    size_t count;
    Diagnostic *const *diagnostics = diagnostics_sorted(context->diagnostics, &count);
    buffer_add(&out, "  \"diagnostics\": [");
    for (size_t i = 0; i < count; i++) {
        buffer_add(&out, i ? ",\n    " : "\n    ");
        add_diagnostic(&out, diagnostics[i]);
    }
    buffer_add(&out, count ? "\n  ]\n}\n" : "]\n}\n");
    return buffer_text(&out);
}

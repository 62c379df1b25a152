/* An entry is a row of fields, each with its length before it and a NUL after it. The store seals
 * it and never hands it to another weft, so reading needs no checks and the layout no version. */
#include "build/stamp.h"

#include "world/store.h"

#include <cairo.h>
#include <glib.h>
#include <gnu/libc-version.h>
#include <hb.h>
#include <string.h>

static Digest stamp_key(const BuildOptions *options) {
    static const char *const environment[] = {
        "CC",   "PATH",          "SOURCE_DATE_EPOCH", "FONTCONFIG_FILE", "FONTCONFIG_PATH",
        "HOME", "XDG_DATA_HOME", "XDG_DATA_DIRS",     "XDG_CONFIG_HOME"};
    const char *libraries[] = {gnu_get_libc_version(), cairo_version_string(), hb_version_string()};
    const unsigned switches[] = {options->formats, options->profile, options->strict,
                                 options->run.unconfined};
    Digest key = digest_of(bytes_of("stamp"));
    digest_add_bytes(&key, switches, sizeof switches);
    digest_add(&key, options->lang);
    for (size_t i = 0; i < COUNT_OF(environment); i++)
        digest_add(&key, g_getenv(environment[i]));
    for (size_t i = 0; i < COUNT_OF(libraries); i++)
        digest_add(&key, libraries[i]);
    for (size_t i = 0; i < options->parameters.count; i++) {
        digest_add(&key, options->parameters.items[i].name);
        digest_add(&key, options->parameters.items[i].value);
    }
    return key;
}

static void put(Buffer *out, const void *field, size_t length) {
    buffer_add_bytes(out, &length, sizeof length);
    buffer_add_bytes(out, field, length);
    buffer_add_char(out, '\0');
}

static Bytes take(const char **at) {
    Bytes field = {*at + sizeof field.length, 0};
    memcpy(&field.length, *at, sizeof field.length);
    *at = field.data + field.length + 1;
    return field;
}

#define PUT(out, value) put(out, &(value), sizeof(value))
#define TAKE(at, value) memcpy(&(value), take(at).data, sizeof(value))

static void put_text(Buffer *out, const char *text) {
    put(out, text, text ? strlen(text) + 1 : 0);
}

static const char *take_text(const char **at) {
    Bytes field = take(at);
    return field.length ? field.data : NULL;
}

static size_t take_count(const char **at) {
    size_t count;
    TAKE(at, count);
    return count;
}

/* A report comes with its source's text, unless the one before it has the same source. */
static void put_reports(Buffer *out, Diagnostics *diagnostics) {
    size_t count;
    Diagnostic *const *reports = diagnostics_sorted(diagnostics, &count);
    PUT(out, count);
    for (size_t i = 0; i < count; i++) {
        const Diagnostic *said = reports[i];
        const Source *source = said->span.source;
        bool repeats = i > 0 && source == reports[i - 1]->span.source;
        PUT(out, repeats);
        if (!repeats)
            put_text(out, source ? source->path : NULL);
        if (!repeats && source)
            put(out, source->raw.data, source->raw.length);
        PUT(out, said->span.start);
        PUT(out, said->span.end);
        PUT(out, said->severity);
        put_text(out, said->message);
        put_text(out, said->detail);
        put_text(out, said->hint);
    }
}

static Diagnostics *take_reports(Arena *arena, const char **at) {
    Diagnostics *diagnostics = diagnostics_new(arena);
    Span span = {0};
    for (size_t left = take_count(at); left > 0; left--) {
        bool repeats;
        Severity severity;
        TAKE(at, repeats);
        if (!repeats) {
            const char *path = take_text(at);
            span.source = path ? source_new(arena, path, take(at)) : NULL;
        }
        TAKE(at, span.start);
        TAKE(at, span.end);
        TAKE(at, severity);
        Diagnostic *said = report(diagnostics, severity, span, "%s", take_text(at));
        said->detail = take_text(at);
        said->hint = take_text(at);
    }
    return diagnostics;
}

void stamp_save(const Context *context, const BuildOptions *options, const Stamp *stamp) {
    Buffer out = {.arena = context->arena};
    PUT(&out, stamp->summary);
    PUT(&out, stamp->ledgers);
    PUT(&out, stamp->inputs.count);
    for (size_t i = 0; i < stamp->inputs.count; i++) {
        put_text(&out, stamp->inputs.items[i].path);
        PUT(&out, stamp->inputs.items[i].kind);
        PUT(&out, stamp->inputs.items[i].digest);
    }
    PUT(&out, stamp->files.count);
    for (size_t i = 0; i < stamp->files.count; i++) {
        put_text(&out, stamp->files.items[i].path);
        PUT(&out, stamp->files.items[i].digest);
    }
    PUT(&out, stamp->folders.count);
    for (size_t i = 0; i < stamp->folders.count; i++)
        put_text(&out, stamp->folders.items[i]);
    put_reports(&out, stamp->reports);
    store_put(context, stamp_key(options), buffer_bytes(&out));
}

bool stamp_load(const Context *context, const BuildOptions *options, Stamp *stamp) {
    Bytes entry;
    if (!store_get(context, stamp_key(options), &entry))
        return false;
    const char *at = entry.data;
    *stamp = (Stamp){0};
    TAKE(&at, stamp->summary);
    TAKE(&at, stamp->ledgers);
    for (size_t left = take_count(&at); left > 0; left--) {
        Input input = {.path = take_text(&at)};
        TAKE(&at, input.kind);
        TAKE(&at, input.digest);
        vec_push(context->arena, &stamp->inputs, input);
    }
    for (size_t left = take_count(&at); left > 0; left--) {
        Published file = {.path = take_text(&at)};
        TAKE(&at, file.digest);
        vec_push(context->arena, &stamp->files, file);
    }
    for (size_t left = take_count(&at); left > 0; left--)
        vec_push(context->arena, &stamp->folders, take_text(&at));
    stamp->reports = take_reports(context->arena, &at);
    return true;
}

Strings stamp_changes(const Context *context, const Stamp *stamp, size_t most) {
    Strings changed = {0};
    for (size_t i = 0; i < stamp->inputs.count && changed.count < most; i++)
        if (!world_has_input(context->world, stamp->inputs.items[i]))
            vec_push(context->arena, &changed, stamp->inputs.items[i].path);
    return changed;
}

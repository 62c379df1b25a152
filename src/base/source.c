#include "base/source.h"

#include "base/vec.h"

#include <string.h>

static size_t bom_length(Bytes raw) {
    return raw.length >= 3 && memcmp(raw.data, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
}

static bool is_crlf(Bytes raw, size_t at) {
    return raw.data[at] == '\r' && at + 1 < raw.length && raw.data[at + 1] == '\n';
}

const Source *source_new(Arena *arena, const char *path, Bytes raw) {
    char *text = arena_alloc(arena, raw.length + 1);
    uint32_t length = 0;
    VEC(uint32_t) line_starts = {0};
    vec_push(arena, &line_starts, 0);
    for (size_t at = bom_length(raw); at < raw.length; at++) {
        char byte = raw.data[at];
        if (byte != '\r' && byte != '\n') {
            text[length++] = byte;
        } else if (!is_crlf(raw, at)) {
            text[length++] = '\n';
            vec_push(arena, &line_starts, length);
        }
    }
    Source *source = NEW(arena, Source);
    *source = (Source){path, text, length, raw, line_starts.items, (uint32_t)line_starts.count};
    return source;
}

size_t source_raw_offset(const Source *source, uint32_t offset) {
    size_t at = bom_length(source->raw);
    if (source->raw.length == at + source->length)
        return at + offset;
    for (; offset > 0; offset--)
        at += is_crlf(source->raw, at) ? 2 : 1;
    return at;
}

Span source_line(const Source *source, uint32_t line) {
    if (line >= source->line_count)
        return (Span){source, source->line_starts[source->line_count - 1], source->length};
    if (line == 0)
        line = 1;
    return (Span){source, source->line_starts[line - 1], source->line_starts[line] - 1};
}

uint32_t span_line(Span span) {
    uint32_t low = 0, high = span.source->line_count;
    while (high - low > 1) {
        uint32_t middle = (low + high) / 2;
        if (span.source->line_starts[middle] <= span.start)
            low = middle;
        else
            high = middle;
    }
    return low + 1;
}

uint32_t span_column(Span span) {
    uint32_t column = 1;
    for (uint32_t at = span.source->line_starts[span_line(span) - 1]; at < span.start; at++)
        column += (span.source->text[at] & 0xC0) != 0x80;
    return column;
}

Span span_part(Span span, size_t offset, size_t length) {
    if (offset < span.end - span.start)
        span.start += (uint32_t)offset;
    else
        span.start = span.end;
    if (length < span.end - span.start)
        span.end = span.start + (uint32_t)length;
    return span;
}

char *span_text(Arena *arena, Span span) {
    return arena_strndup(arena, span.source->text + span.start, span.end - span.start);
}

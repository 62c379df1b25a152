#include "base/source.h"

#include "base/text.h"
#include "base/vec.h"

#include <string.h>

enum { MILESTONE_BYTES = 256 };

size_t bom_length(Bytes raw) {
    return raw.length >= 3 && memcmp(raw.data, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
}

static bool is_crlf(Bytes raw, size_t at) {
    return raw.data[at] == '\r' && at + 1 < raw.length && raw.data[at + 1] == '\n';
}

static Bytes normalised(Arena *arena, Bytes raw) {
    size_t bom = bom_length(raw), length = 0;
    char *text = arena_strndup(arena, raw.data + bom, raw.length - bom);
    if (!memchr(text, '\r', raw.length - bom))
        return (Bytes){text, raw.length - bom};
    for (size_t at = bom; at < raw.length; at++)
        if (!is_crlf(raw, at))
            text[length++] = (char)(raw.data[at] == '\r' ? '\n' : raw.data[at]);
    text[length] = '\0';
    return (Bytes){text, length};
}

static uint32_t count_characters(const char *text, uint32_t length) {
    uint32_t count = 0;
    for (uint32_t at = 0; at < length; at++)
        count += text_starts_character(text[at]);
    return count;
}

static const uint32_t *make_milestones(Arena *arena, Bytes text) {
    uint32_t *milestones = NEW_ARRAY(arena, uint32_t, text.length / MILESTONE_BYTES + 1);
    for (size_t i = 0; i < text.length / MILESTONE_BYTES; i++)
        milestones[i + 1] =
            milestones[i] + count_characters(text.data + i * MILESTONE_BYTES, MILESTONE_BYTES);
    return milestones;
}

const Source *source_new(Arena *arena, const char *path, Bytes raw) {
    Bytes text = normalised(arena, raw);
    const char *end = text.data + text.length;
    VEC(uint32_t) line_starts = {0};
    vec_push(arena, &line_starts, 0);
    for (const char *at = text.data; (at = memchr(at, '\n', (size_t)(end - at)));)
        vec_push(arena, &line_starts, (uint32_t)(++at - text.data));
    Source *source = NEW(arena, Source);
    *source = (Source){path,
                       text.data,
                       (uint32_t)text.length,
                       raw,
                       line_starts.items,
                       (uint32_t)line_starts.count,
                       make_milestones(arena, text)};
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

static uint32_t characters_before(const Source *source, uint32_t offset) {
    uint32_t rest = offset % MILESTONE_BYTES;
    return source->milestones[offset / MILESTONE_BYTES] +
           count_characters(source->text + offset - rest, rest);
}

uint32_t span_column(Span span) {
    uint32_t line_start = span.source->line_starts[span_line(span) - 1];
    return 1 + characters_before(span.source, span.start) -
           characters_before(span.source, line_start);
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

int span_compare(Span a, Span b) {
    if (a.start != b.start)
        return a.start < b.start ? -1 : 1;
    return (a.end > b.end) - (a.end < b.end);
}

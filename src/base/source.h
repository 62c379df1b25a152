/* Text files that an author wrote, and places in them. */
#pragma once

#include "base/buffer.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    const char *path; /* as messages show it: relative to the book */
    const char *text; /* without a BOM, every line end turned into "\n" */
    uint32_t length;
    Bytes raw; /* the file as it was saved */
    const uint32_t *line_starts;
    uint32_t line_count;
    const uint32_t *milestones; /* counts of characters, so that no column takes long to find */
} Source;

/* The bytes [start, end) of a source's `text`. A zeroed span means no particular place. */
typedef struct {
    const Source *source;
    uint32_t start, end;
} Span;

/* `raw` must outlive the source. */
const Source *source_new(Arena *arena, const char *path, Bytes raw);
/* The length of the byte order mark that `raw` starts with, or 0. */
size_t bom_length(Bytes raw);

/* Where the byte at `offset` of `text` stands in `raw`. */
size_t source_raw_offset(const Source *source, uint32_t offset);

/* Line `line`, counted from 1, without its line end. Past the end, the last line. */
Span source_line(const Source *source, uint32_t line);

/* Both count from 1; the column counts characters. */
uint32_t span_line(Span span);
uint32_t span_column(Span span);

/* The part of `span` that starts `offset` bytes in, cut to fit inside it. */
Span span_part(Span span, size_t offset, size_t length);
char *span_text(Arena *arena, Span span);

/* For sorting the spans of one source: by their starts, and then by their ends. */
int span_compare(Span a, Span b);

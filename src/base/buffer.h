/* Text or bytes built up in an arena. Plain C. */
#pragma once

#include "base/arena.h"

#include <stdbool.h>

/* Bytes that someone else owns. */
typedef struct {
    const char *data;
    size_t length;
} Bytes;

/* Start with `Buffer out = {.arena = arena};`. Once anything is added, `data` ends in a NUL. */
typedef struct {
    Arena *arena;
    char *data;
    size_t length, capacity;
} Buffer;

void buffer_add(Buffer *buffer, const char *text);
void buffer_add_bytes(Buffer *buffer, const void *bytes, size_t length);
void buffer_add_char(Buffer *buffer, char byte);
void buffer_printf(Buffer *buffer, const char *format, ...) PRINTF_LIKE(2);

/* Adds text so that it stays text in HTML or XML, also inside a quoted attribute. */
void buffer_add_html(Buffer *buffer, const char *text, size_t length);
/* Adds a quoted JSON string that is also safe inside a <script> element. */
void buffer_add_json(Buffer *buffer, const char *text);

void buffer_truncate(Buffer *buffer, size_t length);

/* The contents, never NULL. They are valid until the next addition. */
const char *buffer_text(const Buffer *buffer);
Bytes buffer_bytes(const Buffer *buffer);
Bytes bytes_of(const char *text);
/* The copy is followed by a NUL. */
Bytes bytes_copy(Arena *arena, Bytes bytes);
bool bytes_equal(Bytes a, Bytes b);

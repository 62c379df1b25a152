#include "base/buffer.h"

#include <stdio.h>
#include <string.h>

static void reserve(Buffer *buffer, size_t extra) {
    size_t needed = buffer->length + extra + 1;
    if (needed <= buffer->capacity)
        return;
    size_t doubled = buffer->capacity ? buffer->capacity * 2 : 32;
    size_t capacity = needed > doubled ? needed : doubled;
    buffer->data = arena_grow(buffer->arena, buffer->data, buffer->capacity, capacity);
    buffer->capacity = capacity;
}

void buffer_add_bytes(Buffer *buffer, const void *bytes, size_t length) {
    reserve(buffer, length);
    if (length)
        memcpy(buffer->data + buffer->length, bytes, length);
    buffer->length += length;
    buffer->data[buffer->length] = '\0';
}

void buffer_add(Buffer *buffer, const char *text) {
    buffer_add_bytes(buffer, text, strlen(text));
}

void buffer_add_char(Buffer *buffer, char byte) {
    reserve(buffer, 1);
    buffer->data[buffer->length++] = byte;
    buffer->data[buffer->length] = '\0';
}

void buffer_printf(Buffer *buffer, const char *format, ...) {
    for (size_t needed = 0;;) {
        reserve(buffer, needed);
        size_t room = buffer->capacity - buffer->length;
        va_list arguments;
        va_start(arguments, format);
        int printed = vsnprintf(buffer->data + buffer->length, room, format, arguments);
        va_end(arguments);
        needed = printed < 0 ? 0 : (size_t)printed;
        if (needed < room) {
            buffer->length += needed;
            buffer->data[buffer->length] = '\0';
            return;
        }
    }
}

void buffer_add_html(Buffer *buffer, const char *text, size_t length) {
    static const char *const entities[256] = {
        ['&'] = "&amp;", ['<'] = "&lt;", ['>'] = "&gt;", ['"'] = "&quot;", ['\''] = "&#39;"};
    size_t copied = 0;
    for (size_t i = 0; i < length; i++) {
        const char *entity = entities[(unsigned char)text[i]];
        if (entity) {
            buffer_add_bytes(buffer, text + copied, i - copied);
            buffer_add(buffer, entity);
            copied = i + 1;
        }
    }
    buffer_add_bytes(buffer, text + copied, length - copied);
}

void buffer_add_json(Buffer *buffer, const char *text) {
    buffer_add_char(buffer, '"');
    const char *copied = text;
    for (; *text; text++) {
        unsigned char byte = (unsigned char)*text;
        if (byte >= ' ' && byte != '"' && byte != '\\' && byte != '<')
            continue;
        buffer_add_bytes(buffer, copied, (size_t)(text - copied));
        if (byte == '"' || byte == '\\' || byte == '\n')
            buffer_printf(buffer, "\\%c", byte == '\n' ? 'n' : byte);
        else
            buffer_printf(buffer, "\\u%04x", byte);
        copied = text + 1;
    }
    buffer_add_bytes(buffer, copied, (size_t)(text - copied));
    buffer_add_char(buffer, '"');
}

void buffer_truncate(Buffer *buffer, size_t length) {
    if (length < buffer->length) {
        buffer->length = length;
        buffer->data[length] = '\0';
    }
}

const char *buffer_text(const Buffer *buffer) {
    return buffer->data ? buffer->data : "";
}

Bytes buffer_bytes(const Buffer *buffer) {
    return (Bytes){buffer_text(buffer), buffer->length};
}

Bytes bytes_of(const char *text) {
    return (Bytes){text, strlen(text)};
}

Bytes bytes_copy(Arena *arena, Bytes bytes) {
    return (Bytes){arena_strndup(arena, bytes.data, bytes.length), bytes.length};
}

bool bytes_equal(Bytes a, Bytes b) {
    return a.length == b.length && memcmp(a.data, b.data, a.length) == 0;
}

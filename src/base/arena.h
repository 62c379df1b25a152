/* Memory that is released all at once. Plain C: this file also compiles to WebAssembly.
 *
 * An arena belongs to one thread at a time. Allocation never fails: without memory, weft aborts. */
#pragma once

#include <stdarg.h>
#include <stddef.h>

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

typedef struct Arena Arena;

Arena *arena_new(void);
void arena_free(Arena *arena);

/* An arena that is freed with `parent`; make one for each worker before it starts. */
Arena *arena_child(Arena *parent);

/* Calls `release(object)` when the arena is freed, last registered first. */
void arena_defer(Arena *arena, void (*release)(void *), void *object);

/* Zeroed memory, aligned for any type. */
void *arena_alloc(Arena *arena, size_t size);
#define NEW(arena, Type) ((Type *)arena_alloc(arena, sizeof(Type)))
#define NEW_ARRAY(arena, Type, count) ((Type *)arena_alloc(arena, sizeof(Type) * (size_t)(count)))

/* Enlarges any arena's allocation of `old_size` bytes. The old pointer dies; the new part is not
 * zeroed. */
void *arena_grow(Arena *arena, void *memory, size_t old_size, size_t new_size);

char *arena_strdup(Arena *arena, const char *text);
/* Copies exactly `length` bytes and adds a NUL. */
char *arena_strndup(Arena *arena, const char *text, size_t length);
char *arena_printf(Arena *arena, const char *format, ...) PRINTF_LIKE(2);
char *arena_vprintf(Arena *arena, const char *format, va_list arguments);

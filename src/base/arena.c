#include "base/arena.h"

#include <stdalign.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A large allocation gets a block of its own, so that it can grow in place. Under
 * AddressSanitizer all of them do, or the arena would hide every overflow. */
#ifdef __SANITIZE_ADDRESS__
enum { LARGEST_SHARED = 0 };
#else
enum { LARGEST_SHARED = 8 * 1024 };
#endif
/* Most arenas stay small, so shared blocks start small and double. */
enum { FIRST_BLOCK_SIZE = 1024, LARGEST_BLOCK_SIZE = 64 * 1024 };

typedef struct Block {
    const Arena *owner;
    struct Block *newer, *older;
    alignas(max_align_t) char bytes[];
} Block;

typedef struct Cleanup {
    struct Cleanup *next;
    void (*release)(void *);
    void *object;
} Cleanup;

struct Arena {
    Block *newest;
    char *free_space;
    size_t free_size, block_size;
    Cleanup *cleanups;
};

static void *or_abort(void *memory) {
    if (!memory) {
        fputs("weft: out of memory\n", stderr);
        abort();
    }
    return memory;
}

Arena *arena_new(void) {
    return or_abort(calloc(1, sizeof(Arena)));
}

void arena_free(Arena *arena) {
    if (!arena)
        return;
    for (Cleanup *cleanup = arena->cleanups; cleanup; cleanup = cleanup->next)
        cleanup->release(cleanup->object);
    while (arena->newest) {
        Block *older = arena->newest->older;
        free(arena->newest);
        arena->newest = older;
    }
    free(arena);
}

static void release_arena(void *arena) {
    arena_free(arena);
}

Arena *arena_child(Arena *parent) {
    Arena *child = arena_new();
    arena_defer(parent, release_arena, child);
    return child;
}

void arena_defer(Arena *arena, void (*release)(void *), void *object) {
    Cleanup *cleanup = NEW(arena, Cleanup);
    *cleanup = (Cleanup){arena->cleanups, release, object};
    arena->cleanups = cleanup;
}

static char *add_block(Arena *arena, size_t size) {
    Block *block = or_abort(calloc(1, sizeof(Block) + size));
    block->owner = arena;
    block->older = arena->newest;
    if (block->older)
        block->older->newer = block;
    arena->newest = block;
    return block->bytes;
}

static size_t aligned(size_t size) {
    return (size + alignof(max_align_t) - 1) & ~(alignof(max_align_t) - 1);
}

void *arena_alloc(Arena *arena, size_t size) {
    if (size > LARGEST_SHARED)
        return add_block(arena, size);
    size = aligned(size);
    if (size >= arena->free_size) {
        if (arena->block_size < LARGEST_BLOCK_SIZE)
            arena->block_size = arena->block_size ? 2 * arena->block_size : FIRST_BLOCK_SIZE;
        arena->free_size = size + arena->block_size;
        arena->free_space = add_block(arena, arena->free_size);
    }
    void *memory = arena->free_space;
    arena->free_space += size;
    arena->free_size -= size;
    return memory;
}

/* Only the latest shared allocation has room behind it. */
static bool extend(Arena *arena, const char *memory, size_t old_size, size_t new_size) {
    size_t extra = aligned(new_size) - aligned(old_size);
    if (new_size > LARGEST_SHARED || memory + aligned(old_size) != arena->free_space ||
        extra >= arena->free_size)
        return false;
    arena->free_space += extra;
    arena->free_size -= extra;
    return true;
}

void *arena_grow(Arena *arena, void *memory, size_t old_size, size_t new_size) {
    if (!memory)
        return arena_alloc(arena, new_size);
    if (extend(arena, memory, old_size, new_size))
        return memory;
    Block *block =
        old_size > LARGEST_SHARED ? (Block *)((char *)memory - offsetof(Block, bytes)) : NULL;
    if (!block || block->owner != arena)
        return memcpy(arena_alloc(arena, new_size), memory, old_size);
    block = or_abort(realloc(block, sizeof(Block) + new_size));
    if (block->older)
        block->older->newer = block;
    if (block->newer)
        block->newer->older = block;
    else
        arena->newest = block;
    return block->bytes;
}

char *arena_strdup(Arena *arena, const char *text) {
    return arena_strndup(arena, text, strlen(text));
}

char *arena_strndup(Arena *arena, const char *text, size_t length) {
    char *copy = arena_alloc(arena, length + 1);
    return length ? memcpy(copy, text, length) : copy;
}

char *arena_vprintf(Arena *arena, const char *format, va_list arguments) {
    char small[256];
    va_list again;
    va_copy(again, arguments);
    int printed = vsnprintf(small, sizeof small, format, arguments);
    size_t length = printed < 0 ? 0 : (size_t)printed;
    char *text = arena_alloc(arena, length + 1);
    if (length < sizeof small)
        memcpy(text, small, length);
    else
        vsnprintf(text, length + 1, format, again);
    va_end(again);
    return text;
}

char *arena_printf(Arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = arena_vprintf(arena, format, arguments);
    va_end(arguments);
    return text;
}

/* Typed arrays that grow in an arena. Plain C.
 *
 * A zeroed vector is empty. A push may move `items` into the arena that it names. */
#pragma once

#include "base/arena.h"

#define VEC(Type)                                                                                  \
    struct {                                                                                       \
        Type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }

/* Appends a value. Evaluates `vec` more than once. */
#define vec_push(arena, vec, ...)                                                                  \
    do {                                                                                           \
        __typeof__(*(vec)->items) pushed_ = (__VA_ARGS__);                                         \
        if ((vec)->count == (vec)->capacity)                                                       \
            (vec)->items = vec_enlarge(arena, (vec)->items, &(vec)->capacity, sizeof pushed_);     \
        (vec)->items[(vec)->count++] = pushed_;                                                    \
    } while (0)

/* Appends each item of the vector `more`. */
#define vec_push_all(arena, vec, more)                                                             \
    do {                                                                                           \
        __typeof__(more) more_ = (more);                                                           \
        for (size_t index_ = 0; index_ < more_.count; index_++)                                    \
            vec_push(arena, vec, more_.items[index_]);                                             \
    } while (0)

#define vec_last(vec) ((vec)->items[(vec)->count - 1])

static inline void *vec_enlarge(Arena *arena, void *items, size_t *capacity, size_t item_size) {
    size_t old_size = *capacity * item_size;
    *capacity = *capacity ? *capacity * 2 : 4;
    return arena_grow(arena, items, old_size, *capacity * item_size);
}

typedef VEC(const char *) Strings;

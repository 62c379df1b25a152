#include "base/owned.h"

#include <stdlib.h>
#include <string.h>

static void release_map(void *map) {
    g_hash_table_unref(map);
}

static GHashTable *owned_map(Arena *arena, GHashFunc hash, GEqualFunc equal) {
    GHashTable *map = g_hash_table_new(hash, equal);
    arena_defer(arena, release_map, map);
    return map;
}

GHashTable *string_map(Arena *arena) {
    return owned_map(arena, g_str_hash, g_str_equal);
}

GHashTable *pointer_map(Arena *arena) {
    return owned_map(arena, NULL, NULL);
}

static int compare_strings(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void strings_sort(Strings *strings) {
    if (strings->count)
        qsort(strings->items, strings->count, sizeof *strings->items, compare_strings);
}

Strings sorted_keys(Arena *arena, GHashTable *map) {
    Strings keys = {0};
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, map);
    for (gpointer key; g_hash_table_iter_next(&iterator, &key, NULL);)
        vec_push(arena, &keys, key);
    strings_sort(&keys);
    return keys;
}

char *owned(Arena *arena, char *text) {
    arena_defer(arena, g_free, text);
    return text;
}

char *owned_lower_case(Arena *arena, const char *text) {
    return owned(arena, g_utf8_strdown(text, -1));
}

static void release_lock(void *lock) {
    g_mutex_clear(lock);
}

void owned_lock_init(Arena *arena, GMutex *lock) {
    g_mutex_init(lock);
    arena_defer(arena, release_lock, lock);
}

/* GLib objects whose life is an arena's. */
#pragma once

#include "base/vec.h"

#include <glib.h>

/* A table from strings to pointers. It owns neither. */
GHashTable *string_map(Arena *arena);
/* A table from pointers to pointers. */
GHashTable *pointer_map(Arena *arena);

/* The keys of a string map, sorted, so that no output depends on hash order. */
Strings sorted_keys(Arena *arena, GHashTable *map);
void strings_sort(Strings *strings);

/* Hands a string that GLib allocated to the arena. NULL stays NULL. */
char *owned(Arena *arena, char *text);
/* For any script. */
char *owned_lower_case(Arena *arena, const char *text);

/* Makes a lock ready for use until the arena is freed. */
void owned_lock_init(Arena *arena, GMutex *lock);

/* Dictionary order, the same on every machine whatever its locale. */
#pragma once

#include "base/arena.h"
#include "base/language.h"

/* A key to compare with strcmp. Words go one by one; case and accents only break ties; digits come
 * before letters, and the language's own alphabet before others. */
const char *collation_key(Arena *arena, const Language *language, const char *text);

/* The capital that `text` is filed under, or NULL if it starts with no letter. */
const char *collation_initial(Arena *arena, const char *text);

/* "chunk-forward-pass" for "chunk" and "forward pass". */
const char *anchor_for(Arena *arena, const char *kind, const char *name);

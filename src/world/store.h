/* The cache in .weft/: results filed under a digest of all that they depend on.
 *
 * The store adds weft's own identity to every key. A damaged or unwritable entry is simply
 * absent. Keys must hold no absolute path of the book, so that the cache can move with it.
 * Any thread may call these functions. */
#pragma once

#include "world/world.h"

/* Whether the entry exists; if so, its bytes are in the context's arena, followed by a NUL. */
bool store_get(const Context *context, Digest key, Bytes *bytes);
void store_put(const Context *context, Digest key, Bytes bytes);

/* Drops the entries that have gone unused longest, once the store is old or large. */
void store_trim(const Context *context);
/* Removes the whole cache. */
void store_remove(const Context *context);

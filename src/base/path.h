/* Relative paths as strings; nothing here touches a file. */
#pragma once

#include "base/arena.h"

#include <stdbool.h>

/* `path` as seen from `folder`, without "." and ".." parts; "" is the top folder. NULL if it is
 * absolute or climbs out of the top. */
const char *path_resolve(Arena *arena, const char *folder, const char *path);

/* "a/b" for "a/b/c.md"; "" for "c.md". */
const char *path_folder(Arena *arena, const char *path);
/* "c.md" for "a/b/c.md". */
const char *path_name(const char *path);
/* "a/b/c" for "a/b/c.md". */
const char *path_stem(Arena *arena, const char *path);

/* Whether a file or folder on the path starts with a dot. */
bool path_is_hidden(const char *path);
/* By its ending. */
bool path_is_markdown(const char *path);

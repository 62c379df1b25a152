/* Files built into the binary, so that it works wherever it is moved: all of templates/,
 * every `embedded/` folder below src/, and what an `embedded.list` there names. The table is
 * written by scripts/embed.sh. */
#pragma once

#include "base/buffer.h"
#include "base/vec.h"

/* The file with this path in weft's source tree, followed by a NUL. `data` is NULL if none. */
Bytes embedded_file(const char *path);

/* The paths that start with `prefix`, sorted. */
Strings embedded_list(Arena *arena, const char *prefix);

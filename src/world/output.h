/* The files of a finished book. Writers collect them in memory, and only a build that is to be
 * published touches the output folder. A manifest there lists what weft wrote; nothing else is
 * ever overwritten or deleted. */
#pragma once

#include "world/world.h"

typedef struct Output Output;

Output *output_new(Arena *arena);

/* A view of `output` that puts every added file below `folder`. */
Output *output_below(Arena *arena, Output *output, const char *folder);

/* Adds a file at a path relative to the output folder. `bytes` must live as long as the output.
 * Any thread may add. */
void output_add(Output *output, const char *path, Bytes bytes);

/* The paths, sorted. */
Strings output_paths(Output *output, Arena *arena);
/* `data` is NULL if there is no such file. */
Bytes output_find(Output *output, const char *path);

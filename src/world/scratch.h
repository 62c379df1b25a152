/* Temporary folders for child processes, with the promise that neither the folders nor the
 * processes outlive weft, however it ends. Any thread may call these functions. */
#pragma once

#include "base/buffer.h"

#include <stdbool.h>
#include <sys/types.h>

typedef struct Scratch Scratch;

/* Touches nothing until a folder is asked for. Everything is removed with the arena. */
Scratch *scratch_new(Arena *arena);

/* Sets `folder` to the absolute path of a new, empty folder. Gives NULL, or why there is none.
 * It may be removed early. */
const char *scratch_folder(Scratch *scratch, Arena *arena, const char **folder);

/* Says whether a process group is running, and so must be killed if weft dies. */
void scratch_note_group(Scratch *scratch, pid_t group, bool running);

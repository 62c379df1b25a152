/* Work spread over threads. */
#pragma once

#include "base/arena.h"

/* `arena` is the calling thread's own and lives as long as the one given to parallel_for.
 * `worker` is below `jobs`, and no two running tasks share it: index per-thread state by it. */
typedef void ParallelTask(void *shared, size_t index, Arena *arena, size_t worker);

/* Runs `task` for each index below `count` on at most `jobs` threads, and waits for all. */
void parallel_for(Arena *arena, size_t jobs, size_t count, ParallelTask *task, void *shared);

/* Runs `task(data)` on a thread of its own. Freeing `arena` waits for it before it releases
 * anything that was deferred earlier. */
void start_in_background(Arena *arena, void *(*task)(void *), void *data);

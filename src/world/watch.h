/* Notices when a file or folder that a build asked for changes. An event only makes it look: what
 * counts is the content, so weft's own writes and a mere `touch` start nothing. */
#pragma once

#include "world/world.h"

typedef struct Watch Watch;

/* Lives as long as `arena`. Reports and gives NULL if the system has no watch left. */
Watch *watch_new(Arena *arena, Diagnostics *diagnostics);

/* Whether an input of `world` has changed, waiting up to `milliseconds` (-1: for ever) for that.
 * The world may still be gaining inputs. Give a watch only one world. */
bool watch_sees_change(Watch *watch, World *world, int milliseconds);

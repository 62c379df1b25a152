/* Shared libraries that only some books need. They are loaded on first use, because each one that
 * is linked adds milliseconds to every start. */
#pragma once

#include "world/world.h"

#include <dlfcn.h>

/* Loads a library such as "librsvg-2.so.2" for good. If it cannot, reports a missing tool that
 * `package` provides and gives NULL. Any thread may call it, as often as it likes. */
void *library_open(Diagnostics *diagnostics, const char *name, const char *package);

/* A function of the library or of one that it needs, with the type that its header declares. */
#define FROM_LIBRARY(library, function) ((__typeof__(&function))dlsym(library, #function))

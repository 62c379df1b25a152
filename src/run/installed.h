/* The headers and libraries that a program takes from the machine rather than from the book. */
#pragma once

#include "run/compiler.h"

/* What is known before compiling: each that the job's code names in an #include or in libs=,
 * wherever the compiler may find it, and the names of the headers that could hide the system's. */
Digest installed_digest(const Context *context, const Compiler *compiler, const Job *job);

/* The flags that make the compiler list the files that it reads. */
const char *installed_listing_flags(const Job *job);
/* Takes those lists out of what the compiler printed, and gives their paths. */
Strings installed_take_listing(Arena *arena, Process *compiler);

/* Starts an entry of the store with the paths and with a digest of those files. Leaves out those
 * that lie outside what is installed, since a book's code can make up a path. */
void installed_stamp(const Runner *runner, const Context *context, Strings paths, Buffer *entry);
/* Takes the stamp off an entry, and says whether its files are unchanged. */
bool installed_unstamp(const Context *context, Bytes *entry, Strings *paths);

/* Whole-file operations for the rest of world/. Stages use world.h, store.h and output.h.
 * A function that returns a string gives NULL on success and otherwise the cause. */
#pragma once

#include "world/digest.h"

/* Reads a regular file of at most 1 GiB and adds a NUL. On failure `errno` is set too. */
const char *disk_read(Arena *arena, const char *path, Bytes *bytes);

/* The digest of what disk_read would give, or zero. */
Digest disk_digest(const char *path);

/* Writes a file that must not exist yet, making its folders. A failure leaves no file. */
const char *disk_create(Arena *arena, const char *path, Bytes bytes);

/* Replaces a file in one step and keeps its permissions: no reader sees half of it. */
const char *disk_replace(Arena *arena, const char *path, Bytes bytes);

/* Removes a file, or a folder with all in it. Follows no symbolic link. */
void disk_remove_tree(const char *path);

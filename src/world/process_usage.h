/* What a group of processes is using now. The kernel's own limits will not do: AddressSanitizer
 * cannot start under one on memory, and the one on processes counts all of a user's. */
#pragma once

#include <stddef.h>
#include <sys/types.h>

typedef struct {
    size_t threads;
    size_t memory, largest_memory; /* resident bytes: of all, and of one process */
    size_t disk;                   /* bytes in and below the folder */
} Usage;

Usage process_usage(pid_t group, const char *folder);

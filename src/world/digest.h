/* Names for content: equal inputs give equal digests. */
#pragma once

#include "base/buffer.h"

#include <stdbool.h>
#include <stdint.h>

/* Start from a zeroed digest and add each thing that a result depends on. */
typedef struct {
    uint64_t high, low;
} Digest;

/* Each addition is delimited: adding "ab", "c" differs from adding "a", "bc". */
void digest_add_bytes(Digest *digest, const void *bytes, size_t length);
/* NULL differs from every string. */
void digest_add(Digest *digest, const char *text);

Digest digest_of(Bytes bytes);
/* Of all that is left to read from a descriptor, without holding it. Zero if reading fails. */
Digest digest_of_stream(int descriptor);
bool digest_equal(Digest a, Digest b);
/* 32 hexadecimal digits. */
const char *digest_hex(Arena *arena, Digest digest);

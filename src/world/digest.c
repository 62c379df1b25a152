#include "world/digest.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>
#include <xxhash.h>

Digest digest_of(Bytes bytes) {
    XXH128_hash_t hash = XXH3_128bits(bytes.data, bytes.length);
    return (Digest){hash.high64, hash.low64};
}

Digest digest_of_stream(int descriptor) {
    XXH3_state_t *state = XXH3_createState();
    XXH3_128bits_reset(state);
    char part[32 * 1024];
    ssize_t got;
    while ((got = TEMP_FAILURE_RETRY(read(descriptor, part, sizeof part))) > 0)
        XXH3_128bits_update(state, part, (size_t)got);
    XXH128_hash_t hash = XXH3_128bits_digest(state);
    XXH3_freeState(state);
    return got < 0 ? (Digest){0} : (Digest){hash.high64, hash.low64};
}

void digest_add_bytes(Digest *digest, const void *bytes, size_t length) {
    Digest pair[] = {*digest, digest_of((Bytes){bytes, length})};
    *digest = digest_of((Bytes){(const char *)pair, sizeof pair});
}

void digest_add(Digest *digest, const char *text) {
    digest_add_bytes(digest, text, text ? strlen(text) + 1 : 0);
}

bool digest_equal(Digest a, Digest b) {
    return a.high == b.high && a.low == b.low;
}

const char *digest_hex(Arena *arena, Digest digest) {
    return arena_printf(arena, "%016" PRIx64 "%016" PRIx64, digest.high, digest.low);
}

#include "world/store.h"

#include "base/owned.h"
#include "world/disk.h"

#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum { DAY = 24 * 60 * 60, KEPT_DAYS = 30, KEPT_MIB = 512 };

/* A checksum of weft's own sources, written by the Makefile. */
extern const char weft_identity[];

/* NULL if a link would take the cache, and so weft's writes and deletions, out of the book. */
static const char *store_folder(const Context *context) {
    const char *cache = arena_printf(context->arena, "%s/.weft", world_root(context->world));
    const char *store = arena_printf(context->arena, "%s/store", cache);
    bool linked =
        g_file_test(cache, G_FILE_TEST_IS_SYMLINK) || g_file_test(store, G_FILE_TEST_IS_SYMLINK);
    return linked ? NULL : store;
}

static const char *entry_path(const Context *context, Digest key) {
    const char *folder = store_folder(context);
    digest_add(&key, weft_identity);
    return folder ? arena_printf(context->arena, "%s/%s", folder, digest_hex(context->arena, key))
                  : NULL;
}

/* An entry starts with this seal, which shows damage and an entry under the wrong name. */
static Digest seal(Digest key, Bytes bytes) {
    digest_add_bytes(&key, bytes.data, bytes.length);
    return key;
}

bool store_get(const Context *context, Digest key, Bytes *bytes) {
    const char *path = entry_path(context, key);
    Bytes entry;
    Digest sealed;
    if (!path || disk_read(context->arena, path, &entry) || entry.length < sizeof sealed)
        return false;
    memcpy(&sealed, entry.data, sizeof sealed);
    Bytes content = {entry.data + sizeof sealed, entry.length - sizeof sealed};
    if (!digest_equal(sealed, seal(key, content)))
        return false;
    utimensat(AT_FDCWD, path, NULL, AT_SYMLINK_NOFOLLOW);
    *bytes = content;
    return true;
}

void store_put(const Context *context, Digest key, Bytes bytes) {
    const char *path = entry_path(context, key);
    if (!path)
        return;
    Arena *scratch = arena_new();
    Digest sealed = seal(key, bytes);
    Buffer entry = {.arena = scratch};
    buffer_add_bytes(&entry, &sealed, sizeof sealed);
    buffer_add_bytes(&entry, bytes.data, bytes.length);
    disk_replace(scratch, path, buffer_bytes(&entry));
    arena_free(scratch);
}

typedef struct {
    const char *path;
    time_t used;
    off_t size;
} Entry;

static int newest_first(const void *a, const void *b) {
    time_t left = ((const Entry *)a)->used, right = ((const Entry *)b)->used;
    return (left < right) - (left > right);
}

void store_trim(const Context *context) {
    const char *folder = store_folder(context);
    GDir *names = folder ? g_dir_open(folder, 0, NULL) : NULL;
    if (!names)
        return;
    VEC(Entry) entries = {0};
    for (const char *name; (name = g_dir_read_name(names));) {
        const char *path = arena_printf(context->arena, "%s/%s", folder, name);
        struct stat status;
        if (lstat(path, &status) == 0)
            vec_push(context->arena, &entries, (Entry){path, status.st_mtime, status.st_size});
    }
    g_dir_close(names);
    if (entries.count)
        qsort(entries.items, entries.count, sizeof(Entry), newest_first);
    time_t oldest = time(NULL) - (time_t)KEPT_DAYS * DAY;
    off_t total = 0;
    for (size_t i = 0; i < entries.count; i++) {
        total += entries.items[i].size;
        if (entries.items[i].used < oldest || total > (off_t)KEPT_MIB << 20)
            unlink(entries.items[i].path);
    }
}

void store_remove(const Context *context) {
    disk_remove_tree(arena_printf(context->arena, "%s/.weft", world_root(context->world)));
}

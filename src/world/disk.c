#include "world/disk.h"

#include "base/path.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <glib.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LARGEST_FILE = 1 << 30 };

/* A descriptor, or -1 with `errno` set. */
static int open_regular(const char *path, size_t *size) {
    /* O_NONBLOCK, or opening a named pipe would wait for ever. */
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0)
        return -1;
    struct stat status;
    int failure = fstat(descriptor, &status) != 0 ? errno
                  : S_ISDIR(status.st_mode)       ? EISDIR
                  : !S_ISREG(status.st_mode)      ? EINVAL
                  : status.st_size > LARGEST_FILE ? EFBIG
                                                  : 0;
    if (failure) {
        close(descriptor);
        errno = failure;
        return -1;
    }
    *size = (size_t)status.st_size;
    return descriptor;
}

const char *disk_read(Arena *arena, const char *path, Bytes *bytes) {
    size_t size, length = 0;
    int descriptor = open_regular(path, &size);
    if (descriptor < 0)
        return g_strerror(errno);
    char *data = arena_alloc(arena, size + 1);
    ssize_t got = 0;
    while (length < size &&
           (got = TEMP_FAILURE_RETRY(read(descriptor, data + length, size - length))) > 0)
        length += (size_t)got;
    int failure = got < 0 ? errno : 0;
    close(descriptor);
    errno = failure;
    if (failure)
        return g_strerror(failure);
    *bytes = (Bytes){data, length};
    return NULL;
}

Digest disk_digest(const char *path) {
    size_t size;
    int descriptor = open_regular(path, &size);
    if (descriptor < 0)
        return (Digest){0};
    Digest digest = digest_of_stream(descriptor);
    close(descriptor);
    return digest;
}

const char *disk_create(Arena *arena, const char *path, Bytes bytes) {
    FILE *file = fopen(path, "wxe");
    if (!file && errno == ENOENT && g_mkdir_with_parents(path_folder(arena, path), 0777) == 0)
        file = fopen(path, "wxe");
    if (!file)
        return g_strerror(errno);
    int failure = bytes.length && fwrite(bytes.data, bytes.length, 1, file) != 1 ? errno : 0;
    if (fclose(file) != 0 && !failure)
        failure = errno;
    if (failure)
        unlink(path);
    return failure ? g_strerror(failure) : NULL;
}

const char *disk_replace(Arena *arena, const char *path, Bytes bytes) {
    const char *folder = path_folder(arena, path);
    const char *draft =
        arena_printf(arena, "%s/.weft-%08x.tmp", *folder ? folder : ".", g_random_int());
    const char *problem = disk_create(arena, draft, bytes);
    if (problem)
        return problem;
    struct stat status;
    if ((stat(path, &status) == 0 && chmod(draft, status.st_mode & 0777) != 0) ||
        rename(draft, path) != 0) {
        problem = g_strerror(errno);
        unlink(draft);
    }
    return problem;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place) {
    (void)status, (void)type, (void)place;
    remove(path);
    return 0;
}

void disk_remove_tree(const char *path) {
    nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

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

static int read_open_file(Arena *arena, int descriptor, Bytes *bytes) {
    struct stat status;
    if (fstat(descriptor, &status) != 0)
        return errno;
    if (!S_ISREG(status.st_mode))
        return S_ISDIR(status.st_mode) ? EISDIR : EINVAL;
    if (status.st_size > LARGEST_FILE)
        return EFBIG;
    size_t size = (size_t)status.st_size, length = 0;
    char *data = arena_alloc(arena, size + 1);
    while (length < size) {
        ssize_t got = TEMP_FAILURE_RETRY(read(descriptor, data + length, size - length));
        if (got < 0)
            return errno;
        if (got == 0)
            break;
        length += (size_t)got;
    }
    *bytes = (Bytes){data, length};
    return 0;
}

const char *disk_read(Arena *arena, const char *path, Bytes *bytes) {
    /* O_NONBLOCK, or opening a named pipe would wait for ever. */
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0)
        return g_strerror(errno);
    int failure = read_open_file(arena, descriptor, bytes);
    close(descriptor);
    errno = failure;
    return failure ? g_strerror(failure) : NULL;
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

/* Linked into a lab's program: the part of weft.h that needs the browser. templates/lab/worker.js
 * provides the imports. */
#define flockfile(file) ((void)0) /* there is one thread */
#define funlockfile(file) ((void)0)
#include "run/embedded/records.h"

#define IMPORTED(name) __attribute__((import_module("weft"), import_name(name)))

/* Keeps all memory from the stack's end upwards, and the positions in input and output. */
IMPORTED("save") void weft_save(const void *stack_end);
IMPORTED("restore") void weft_restore(void);

static volatile int is_isolated;

/* The files that the program may read, which compile.c writes out. The last has no path. */
extern const struct File {
    const char *path, *bytes;
    size_t length;
} weft_files[];

/* Unbuffered, so that stdout and stderr stay in order. */
__attribute__((constructor(101))) static void start(void) {
    channel = fdopen(CHANNEL, "w");
    setvbuf(stdout, NULL, _IONBF, 0);
}

FILE *__wrap_fopen(const char *path, const char *mode) {
    path += strncmp(path, "./", 2) == 0 ? 2 : 0;
    errno = *mode == 'r' && !strchr(mode, '+') ? ENOENT : EROFS;
    for (const struct File *file = weft_files; file->path && errno == ENOENT; file++)
        if (strcmp(file->path, path) == 0)
            return fmemopen((char *)file->bytes, file->length, mode);
    return NULL;
}

/* There is no fork, so the value is evaluated in place and all that it changed is put back. */
int weft_isolated_step(int step) {
    weft_step(step);
    weft_save(__builtin_frame_address(0));
    is_isolated = 1;
    weft_begin();
    return 1;
}

void weft_end_value(void) {
    end_record('V');
    if (is_isolated) {
        fflush(channel);
        weft_restore();
    }
}

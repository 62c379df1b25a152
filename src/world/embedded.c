#include "world/embedded.h"

#include "base/text.h"

typedef struct {
    const char *path, *start, *end;
} EmbeddedFile;

/* Ends with a NULL path. */
extern const EmbeddedFile embedded_files[];

Bytes embedded_file(const char *path) {
    for (const EmbeddedFile *file = embedded_files; file->path; file++)
        if (text_equal(file->path, path))
            return (Bytes){file->start, (size_t)(file->end - file->start)};
    return (Bytes){0};
}

Strings embedded_list(Arena *arena, const char *prefix) {
    Strings paths = {0};
    for (const EmbeddedFile *file = embedded_files; file->path; file++)
        if (text_starts_with(file->path, prefix))
            vec_push(arena, &paths, file->path);
    return paths;
}

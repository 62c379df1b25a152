#include "base/path.h"

#include "base/buffer.h"
#include "base/text.h"

#include <string.h>

const char *path_resolve(Arena *arena, const char *folder, const char *path) {
    if (*path == '/')
        return NULL;
    Buffer resolved = {.arena = arena};
    for (const char *part = arena_printf(arena, "%s/%s", folder, path); *part;) {
        size_t length = strcspn(part, "/");
        if (length == 2 && strncmp(part, "..", 2) == 0) {
            if (!resolved.length)
                return NULL;
            const char *slash = strrchr(resolved.data, '/');
            buffer_truncate(&resolved, slash ? (size_t)(slash - resolved.data) : 0);
        } else if (length > 1 || (length == 1 && *part != '.')) {
            if (resolved.length)
                buffer_add_char(&resolved, '/');
            buffer_add_bytes(&resolved, part, length);
        }
        part += length + (part[length] == '/');
    }
    return buffer_text(&resolved);
}

const char *path_folder(Arena *arena, const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? arena_strndup(arena, path, (size_t)(slash - path)) : "";
}

const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_stem(Arena *arena, const char *path) {
    const char *dot = strrchr(path_name(path), '.');
    return dot ? arena_strndup(arena, path, (size_t)(dot - path)) : path;
}

bool path_is_hidden(const char *path) {
    return *path == '.' || strstr(path, "/.");
}

bool path_is_markdown(const char *path) {
    return text_ends_with(path, ".md") || text_ends_with(path, ".markdown");
}

#include "world/output.h"

#include "base/owned.h"

typedef struct {
    Arena *arena;
    GMutex lock;
    GHashTable *by_path;
} Files;

struct Output {
    Files *files;
    const char *prefix;
};

Output *output_new(Arena *arena) {
    Output *output = NEW(arena, Output);
    output->prefix = "";
    output->files = NEW(arena, Files);
    output->files->arena = arena_child(arena);
    output->files->by_path = string_map(arena);
    return output;
}

Output *output_below(Arena *arena, Output *output, const char *folder) {
    Output *view = NEW(arena, Output);
    view->files = output->files;
    view->prefix = arena_printf(arena, "%s%s%s", output->prefix, folder, *folder ? "/" : "");
    return view;
}

void output_add(Output *output, const char *path, Bytes bytes) {
    Files *files = output->files;
    g_mutex_lock(&files->lock);
    Bytes *kept = NEW(files->arena, Bytes);
    *kept = bytes.data ? bytes : bytes_of("");
    g_hash_table_insert(files->by_path, arena_printf(files->arena, "%s%s", output->prefix, path),
                        kept);
    g_mutex_unlock(&files->lock);
}

Strings output_paths(Output *output, Arena *arena) {
    g_mutex_lock(&output->files->lock);
    Strings paths = sorted_keys(arena, output->files->by_path);
    g_mutex_unlock(&output->files->lock);
    return paths;
}

Bytes output_find(Output *output, const char *path) {
    g_mutex_lock(&output->files->lock);
    const Bytes *bytes = g_hash_table_lookup(output->files->by_path, path);
    g_mutex_unlock(&output->files->lock);
    return bytes ? *bytes : (Bytes){0};
}

#include "world/world.h"

#include "base/owned.h"
#include "base/path.h"
#include "base/text.h"
#include "world/disk.h"
#include "world/embedded.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdatomic.h>
#include <string.h>

enum { LARGEST_SOURCE_MIB = 32, DEEPEST_FOLDER = 16 };

struct World {
    Arena *arena;
    GRecMutex lock;
    const char *root;
    GHashTable *files, *system_files, *noted, *folders, *sources;
    Inputs inputs;
    atomic_bool abandoned;
};

typedef struct {
    Strings names;
    Digest digest;
} Folder;

static void release_lock(void *lock) {
    g_rec_mutex_clear(lock);
}

World *world_new(Arena *arena, const char *root) {
    World *world = NEW(arena, World);
    world->arena = arena_child(arena);
    g_rec_mutex_init(&world->lock);
    arena_defer(arena, release_lock, &world->lock);
    char real[PATH_MAX];
    world->root = arena_strdup(arena, realpath(root, real) ? real : root);
    world->files = string_map(arena);
    world->system_files = string_map(arena);
    world->noted = string_map(arena);
    world->folders = string_map(arena);
    world->sources = string_map(arena);
    return world;
}

const char *world_root(const World *world) {
    return world->root;
}

void world_abandon(World *world) {
    world->abandoned = true;
}

bool world_is_abandoned(const World *world) {
    return world->abandoned;
}

/* Finds where a path of the book really leads, or says why it may not be read. */
static const char *locate(const World *world, Arena *arena, const char *path, char real[PATH_MAX]) {
    errno = 0;
    const char *plain = path_resolve(arena, "", path);
    if (!plain)
        return "it lies outside the book's folder";
    if (path_is_hidden(plain)) /* such as .env, or .git/config with a token in it */
        return "hidden files are not part of a book";
    if (!realpath(arena_printf(arena, "%s/%s", world->root, path), real))
        return g_strerror(errno);
    errno = 0;
    size_t length = text_equal(world->root, "/") ? 0 : strlen(world->root);
    if (strncmp(real, world->root, length) != 0 || (real[length] && real[length] != '/'))
        return "a symbolic link leads outside the book's folder";
    if (path_is_hidden(real + length))
        return "a symbolic link leads to a hidden file";
    return NULL;
}

static const File *read_once(World *world, InputKind kind, const char *path) {
    GHashTable *known = kind == INPUT_FILE ? world->files : world->system_files;
    g_rec_mutex_lock(&world->lock);
    File *file = g_hash_table_lookup(known, path);
    if (!file) {
        char real[PATH_MAX];
        file = NEW(world->arena, File);
        if (kind == INPUT_FILE)
            file->problem = locate(world, world->arena, path, real);
        if (!file->problem)
            file->problem = disk_read(world->arena, kind == INPUT_FILE ? real : path, &file->bytes);
        if (file->problem)
            file->missing = errno == ENOENT || errno == ENOTDIR;
        else
            file->digest = digest_of(file->bytes);
        char *key = arena_strdup(world->arena, path);
        g_hash_table_insert(known, key, file);
        vec_push(world->arena, &world->inputs, (Input){kind, key, file->digest});
    }
    g_rec_mutex_unlock(&world->lock);
    return file;
}

const File *world_read(World *world, const char *path) {
    return read_once(world, INPUT_FILE, path);
}

const File *world_read_system(World *world, const char *absolute_path) {
    return read_once(world, INPUT_SYSTEM_FILE, absolute_path);
}

static bool is_folder(Arena *arena, const char *parent, const struct dirent *entry) {
    if (entry->d_type != DT_LNK && entry->d_type != DT_UNKNOWN)
        return entry->d_type == DT_DIR;
    return g_file_test(arena_printf(arena, "%s/%s", parent, entry->d_name), G_FILE_TEST_IS_DIR);
}

static Folder scan_real_folder(Arena *arena, const char *real) {
    Folder folder = {0};
    DIR *entries = opendir(real);
    if (!entries)
        return folder;
    for (const struct dirent *entry; (entry = readdir(entries));)
        if (*entry->d_name != '.')
            vec_push(arena, &folder.names,
                     arena_printf(arena, "%s%s", entry->d_name,
                                  is_folder(arena, real, entry) ? "/" : ""));
    closedir(entries);
    strings_sort(&folder.names);
    for (size_t i = 0; i < folder.names.count; i++)
        digest_add(&folder.digest, folder.names.items[i]);
    return folder;
}

static Folder scan_folder(const World *world, Arena *arena, const char *path) {
    char real[PATH_MAX];
    return locate(world, arena, path, real) ? (Folder){0} : scan_real_folder(arena, real);
}

/* What an input is on the disk now, whatever the world has read. */
static Digest present_digest(const World *world, InputKind kind, const char *path) {
    Arena *scratch = arena_new();
    char real[PATH_MAX];
    Digest digest = {0};
    if (kind == INPUT_FOLDER)
        digest = scan_folder(world, scratch, path).digest;
    else if (kind == INPUT_SYSTEM_FILE)
        digest =
            text_ends_with(path, "/") ? scan_real_folder(scratch, path).digest : disk_digest(path);
    else if (!locate(world, scratch, path, real))
        digest = disk_digest(real);
    arena_free(scratch);
    return digest;
}

Digest world_note_system(World *world, const char *absolute_path) {
    g_rec_mutex_lock(&world->lock);
    Digest *digest = g_hash_table_lookup(world->noted, absolute_path);
    if (!digest) {
        char *key = arena_strdup(world->arena, absolute_path);
        digest = NEW(world->arena, Digest);
        *digest = present_digest(world, INPUT_SYSTEM_FILE, key);
        g_hash_table_insert(world->noted, key, digest);
        vec_push(world->arena, &world->inputs, (Input){INPUT_SYSTEM_FILE, key, *digest});
    }
    g_rec_mutex_unlock(&world->lock);
    return *digest;
}

const char *world_find_program(World *world, Arena *arena, const char *name) {
    const char *folders = strchr(name, '/') ? "." : g_getenv("PATH");
    char *rest = arena_strdup(arena, folders ? folders : "/bin:/usr/bin");
    while (rest) {
        g_autofree char *folder = g_canonicalize_filename(strsep(&rest, ":"), NULL);
        const char *path = owned(arena, g_canonicalize_filename(name, folder));
        world_note_system(world, path);
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR) &&
            g_file_test(path, G_FILE_TEST_IS_EXECUTABLE))
            return path;
    }
    return NULL;
}

static const Folder *list_once(World *world, const char *path) {
    g_rec_mutex_lock(&world->lock);
    Folder *folder = g_hash_table_lookup(world->folders, path);
    if (!folder) {
        char *key = arena_strdup(world->arena, path);
        folder = NEW(world->arena, Folder);
        *folder = scan_folder(world, world->arena, key);
        g_hash_table_insert(world->folders, key, folder);
        vec_push(world->arena, &world->inputs, (Input){INPUT_FOLDER, key, folder->digest});
    }
    g_rec_mutex_unlock(&world->lock);
    return folder;
}

Strings world_list(World *world, const char *folder) {
    return list_once(world, folder)->names;
}

/* `above` holds the real paths of the folders being listed, so that a link to one is not
 * followed in circles. */
static void list_below(World *world, const char *folder, Strings *above, Strings *paths) {
    char real[PATH_MAX];
    Strings names = world_list(world, folder);
    if (above->count > DEEPEST_FOLDER || locate(world, world->arena, folder, real) ||
        text_is_one_of(real, above->items, above->count))
        return;
    vec_push(world->arena, above, arena_strdup(world->arena, real));
    for (size_t i = 0; i < names.count; i++) {
        const char *path = path_resolve(world->arena, folder, names.items[i]);
        if (text_ends_with(names.items[i], "/"))
            list_below(world, path, above, paths);
        else
            vec_push(world->arena, paths, path);
    }
    above->count--;
}

Strings world_list_tree(World *world, const char *folder) {
    Strings above = {0}, paths = {0};
    g_rec_mutex_lock(&world->lock);
    list_below(world, folder, &above, &paths);
    g_rec_mutex_unlock(&world->lock);
    return paths;
}

static void report_unreadable(const Context *context, const char *path, const File *file,
                              Span asked_at) {
    Diagnostic *error =
        report_error(context->diagnostics, asked_at, "cannot read '%s': %s", path, file->problem);
    if (file->missing) {
        Strings names = world_list(context->world, path_folder(context->arena, path));
        add_suggestion(error, path_name(path), names.items, names.count);
    }
}

static const Source *decode(const Context *context, const char *path, Bytes bytes) {
    Arena *arena = context->world->arena;
    const char *bad_byte;
    if (g_utf8_validate_len(bytes.data, bytes.length, &bad_byte))
        return source_new(arena, path, bytes);
    const Source *start =
        source_new(arena, path, (Bytes){bytes.data, (size_t)(bad_byte - bytes.data)});
    Diagnostic *error =
        report_error(context->diagnostics, (Span){start, start->length, start->length},
                     "this file is not UTF-8: it has the byte 0x%02X here", (guchar)*bad_byte);
    add_hint(error, "save it again with the encoding UTF-8");
    return NULL;
}

static const Source *source_of(const Context *context, const char *path, const File *file,
                               Span asked_at) {
    World *world = context->world;
    if (file->problem) {
        report_unreadable(context, path, file, asked_at);
        return NULL;
    }
    if (file->bytes.length > (size_t)LARGEST_SOURCE_MIB << 20) {
        report_error(context->diagnostics, asked_at, "'%s' is over the limit of %d MiB for text",
                     path, LARGEST_SOURCE_MIB);
        return NULL;
    }
    g_rec_mutex_lock(&world->lock);
    const Source *source = g_hash_table_lookup(world->sources, path);
    if (!source) {
        char *key = arena_strdup(world->arena, path);
        source = decode(context, key, file->bytes);
        g_hash_table_insert(world->sources, key, (gpointer)source);
    }
    g_rec_mutex_unlock(&world->lock);
    return source;
}

const Source *world_source(const Context *context, const char *path, Span asked_at) {
    return source_of(context, path, world_read(context->world, path), asked_at);
}

const Source *world_user_source(const Context *context, const char *path) {
    return source_of(context, path, world_read_system(context->world, path), (Span){0});
}

const Source *world_template(const Context *context, const char *name) {
    const char *path = arena_printf(context->arena, "templates/%s", name);
    if (!world_read(context->world, path)->missing)
        return world_source(context, path, (Span){0});
    Bytes built_in = embedded_file(path);
    return built_in.data ? source_new(context->arena, path, built_in) : NULL;
}

Inputs world_inputs(World *world, Arena *arena) {
    Inputs copy = {0};
    g_rec_mutex_lock(&world->lock);
    vec_push_all(arena, &copy, world->inputs);
    g_rec_mutex_unlock(&world->lock);
    return copy;
}

bool world_has_input(const World *world, Input input) {
    return digest_equal(present_digest(world, input.kind, input.path), input.digest);
}

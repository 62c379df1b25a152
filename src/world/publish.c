#include "world/publish.h"

#include "base/owned.h"
#include "base/path.h"
#include "base/text.h"
#include "world/disk.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define MANIFEST ".weft-manifest"
#define STAGING ".weft-staging"
#define MANIFEST_HEADER "# The files that weft wrote here, each after a digest of its bytes.\n"
/* Starts a line that names the maker of the files below it. */
#define MAKER "# weft "

enum { DIGEST_LENGTH = 32 };

typedef struct {
    const Context *context;
    Arena *arena;
    const char *path;
    int lock;
    const char *maker; /* NULL stands for all */
    bool is_handout;
    const char *manifest;
    GHashTable *paths;   /* that the manifest lists for this maker */
    GHashTable *lines;   /* that list them; after a kill, a path may have two */
    GHashTable *makers;  /* of the other paths */
    Buffer other_lines;  /* the other makers' part of the manifest */
    GHashTable *checked; /* subfolders known not to be links */
} Folder;

static const char *inside(const Folder *folder, const char *path) {
    return arena_printf(folder->arena, "%s/%s", folder->path, path);
}

static const char *manifest_line(Arena *arena, Published file) {
    return arena_printf(arena, "%s %s", digest_hex(arena, file.digest), file.path);
}

static void read_manifest(Folder *folder) {
    Bytes bytes = bytes_of("");
    disk_read(folder->arena, inside(folder, MANIFEST), &bytes);
    folder->manifest = bytes.data;
    const char *other = NULL;
    for (char *rest = arena_strdup(folder->arena, bytes.data); rest;) {
        char *line = strsep(&rest, "\r\n");
        if (folder->maker && text_starts_with(line, MAKER))
            other = text_equal(line + strlen(MAKER), folder->maker) ? NULL : line + strlen(MAKER);
        if (other && *line)
            buffer_printf(&folder->other_lines, "%s\n", line);
        if (strspn(line, "0123456789abcdef") != DIGEST_LENGTH || line[DIGEST_LENGTH] != ' ')
            continue;
        char *path = line + DIGEST_LENGTH + 1;
        if (other) {
            g_hash_table_insert(folder->makers, path, (gpointer)other);
        } else if (*path && text_equal(path_resolve(folder->arena, "", path), path)) {
            g_hash_table_add(folder->paths, path);
            g_hash_table_add(folder->lines, line);
        }
    }
}

/* Waits for other builds. False, with `errno` set, if the folder cannot be opened. */
static bool open_folder(const Context *context, const char *path, const char *maker,
                        Folder *folder) {
    Arena *arena = context->arena;
    *folder = (Folder){.context = context,
                       .arena = arena,
                       .path = path,
                       .maker = maker,
                       .makers = string_map(arena),
                       .other_lines.arena = arena,
                       .paths = string_map(arena),
                       .lines = string_map(arena),
                       .checked = string_map(arena),
                       .lock = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC)};
    if (folder->lock < 0)
        return false;
    flock(folder->lock, LOCK_EX);
    read_manifest(folder);
    return true;
}

/* A linked subfolder would lead a write or a deletion elsewhere. */
static bool passes_link(Folder *folder, const char *path) {
    for (path = path_folder(folder->arena, path);
         *path && !g_hash_table_contains(folder->checked, path);
         path = path_folder(folder->arena, path)) {
        if (g_file_test(inside(folder, path), G_FILE_TEST_IS_SYMLINK)) {
            g_hash_table_remove_all(folder->checked);
            return true;
        }
        g_hash_table_add(folder->checked, (gpointer)path);
    }
    return false;
}

/* Zero if the file cannot be read. */
static Digest digest_on_disk(const Folder *folder, const char *path) {
    return disk_digest(inside(folder, path));
}

static bool is_listed(const Folder *folder, Published file) {
    return g_hash_table_contains(folder->lines, manifest_line(folder->arena, file));
}

static bool fail(const Folder *folder, const char *path, const char *cause) {
    report_error(folder->context->diagnostics, (Span){0}, "cannot write '%s': %s",
                 inside(folder, path), cause);
    return false;
}

typedef struct {
    const char *path;
    Bytes bytes;
    const char *rescue; /* where the user's edits to the file go, or NULL */
} Change;

typedef VEC(Change) Changes;

static bool report_in_the_way(const Folder *folder, const char *path) {
    const char *maker = g_hash_table_lookup(folder->makers, path);
    add_hint(report_error(folder->context->diagnostics, (Span){0}, "'%s' is in the way, and %s",
                          inside(folder, path),
                          maker ? arena_printf(folder->arena, "is the work of 'weft %s'", maker)
                                : "weft did not write it"),
             "move it, or choose another output folder with -o");
    return false;
}

static bool plan_change(Folder *folder, Published file, Bytes bytes, bool listed,
                        Changes *changes) {
    if (strpbrk(file.path, "\r\n") || passes_link(folder, file.path))
        return fail(folder, file.path, "its path holds a symbolic link or a line end");
    struct stat status;
    Change change = {file.path, bytes, NULL};
    if (lstat(inside(folder, file.path), &status) == 0) {
        Published present = {file.path, digest_on_disk(folder, file.path)};
        if (digest_equal(present.digest, file.digest))
            return true;
        if (S_ISDIR(status.st_mode) || (listed && !g_hash_table_contains(folder->paths, file.path)))
            return report_in_the_way(folder, file.path);
        if (listed && status.st_size && !is_listed(folder, present))
            change.rescue = arena_printf(folder->arena, "%s.edited-%.8s", file.path,
                                         digest_hex(folder->arena, present.digest));
        if (change.rescue && folder->is_handout)
            return fail(folder, file.path,
                        "it has been edited, and a copy that was set aside "
                        "here could show solutions to the students");
    }
    vec_push(folder->arena, changes, change);
    return true;
}

static bool plan_changes(Folder *folder, Output *output, PublishedFiles *listed, Changes *changes) {
    bool possible = true;
    Strings paths = output ? output_paths(output, folder->arena) : (Strings){0};
    for (size_t i = 0; i < paths.count; i++) {
        Bytes bytes = output_find(output, paths.items[i]);
        Published file = {paths.items[i], digest_of(bytes)};
        possible &= plan_change(folder, file, bytes, listed != NULL, changes);
        if (listed)
            vec_push(folder->arena, listed, file);
    }
    return possible;
}

static const char *staged_path(const Folder *folder, size_t index) {
    return arena_printf(folder->arena, "%s/" STAGING "/%zu", folder->path, index);
}

static bool stage(Folder *folder, Changes changes) {
    for (size_t i = 0; i < changes.count; i++) {
        const Change *change = &changes.items[i];
        const char *parent = path_folder(folder->arena, change->path);
        const char *problem = disk_create(folder->arena, staged_path(folder, i), change->bytes);
        if (!problem && *parent && g_mkdir_with_parents(inside(folder, parent), 0777) != 0)
            problem = g_strerror(errno);
        if (problem)
            return fail(folder, change->path, problem);
    }
    return true;
}

static bool move_in(Folder *folder, Changes changes) {
    for (size_t i = 0; i < changes.count; i++) {
        const Change *change = &changes.items[i];
        const char *path = inside(folder, change->path);
        if (change->rescue && rename(path, inside(folder, change->rescue)) != 0)
            return fail(folder, change->rescue, g_strerror(errno));
        if (change->rescue)
            report_warning(folder->context->diagnostics, (Span){0},
                           "'%s' had been edited; the edited copy is now '%s'", path,
                           inside(folder, change->rescue));
        if (rename(staged_path(folder, i), path) != 0)
            return fail(folder, change->path, g_strerror(errno));
    }
    return true;
}

static bool write_manifest(Folder *folder, const char *start, PublishedFiles files) {
    Buffer text = {.arena = folder->arena};
    buffer_printf(&text, "%s" MAKER "%s\n", start, folder->maker);
    for (size_t i = 0; i < files.count; i++)
        buffer_printf(&text, "%s\n", manifest_line(folder->arena, files.items[i]));
    if (text_equal(buffer_text(&text), folder->manifest))
        return true;
    folder->manifest = buffer_text(&text);
    const char *draft = inside(folder, STAGING "/manifest");
    const char *problem = disk_create(folder->arena, draft, buffer_bytes(&text));
    if (!problem && rename(draft, inside(folder, MANIFEST)) != 0)
        problem = g_strerror(errno);
    return !problem || fail(folder, MANIFEST, problem);
}

static void remove_all_but(Folder *folder, GHashTable *kept) {
    Strings paths = sorted_keys(folder->arena, folder->paths);
    for (size_t i = 0; i < paths.count; i++) {
        const char *path = paths.items[i];
        if (g_hash_table_contains(kept, path) || g_hash_table_contains(folder->makers, path) ||
            passes_link(folder, path))
            continue;
        if (is_listed(folder, (Published){path, digest_on_disk(folder, path)}))
            unlink(inside(folder, path));
        do
            path = path_folder(folder->arena, path);
        while (*path && rmdir(inside(folder, path)) == 0);
    }
}

static bool is_whole(const Folder *folder, Output *replacements, PublishedFiles files) {
    for (size_t i = 0; i < files.count; i++)
        if (!is_listed(folder, files.items[i]) &&
            !output_find(replacements, files.items[i].path).data)
            return false;
    return true;
}

static void keep(Arena *arena, PublishedFiles files, PublishedFiles *kept, GHashTable *kept_paths) {
    for (size_t i = 0; i < files.count; i++)
        if (g_hash_table_add(kept_paths, (gpointer)files.items[i].path))
            vec_push(arena, kept, files.items[i]);
}

static bool publish_in(Folder *folder, const Publication *publication, PublishedFiles *written) {
    Changes changes = {0};
    if (!plan_changes(folder, publication->output, written, &changes) ||
        !plan_changes(folder, publication->unlisted, NULL, &changes) || !stage(folder, changes))
        return false;
    /* Old and new files are both listed while they change places. */
    if (changes.count && !write_manifest(folder, folder->manifest, *written))
        return false;
    if (!move_in(folder, changes))
        return false;
    PublishedFiles kept = {0};
    GHashTable *kept_paths = string_map(folder->arena);
    keep(folder->arena, *written, &kept, kept_paths);
    for (size_t i = 0; i < publication->still_current.count; i++)
        if (is_whole(folder, publication->output, publication->still_current.items[i]))
            keep(folder->arena, publication->still_current.items[i], &kept, kept_paths);
    remove_all_but(folder, kept_paths);
    return write_manifest(
        folder,
        arena_printf(folder->arena, MANIFEST_HEADER "%s", buffer_text(&folder->other_lines)), kept);
}

bool publish(const Context *context, const Publication *publication, PublishedFiles *written) {
    Folder folder;
    if (g_mkdir_with_parents(publication->folder, 0777) != 0 ||
        !open_folder(context, publication->folder, publication->maker, &folder)) {
        report_error(context->diagnostics, (Span){0}, "cannot write to '%s': %s",
                     publication->folder, g_strerror(errno));
        return false;
    }
    folder.is_handout = publication->is_handout;
    disk_remove_tree(inside(&folder, STAGING));
    bool done = publish_in(&folder, publication, written);
    disk_remove_tree(inside(&folder, STAGING));
    close(folder.lock);
    return done;
}

bool is_published(const Context *context, const char *path, const char *maker,
                  PublishedFiles files) {
    Folder folder;
    if (!open_folder(context, path, maker, &folder))
        return false;
    bool same = g_hash_table_size(folder.lines) == files.count;
    for (size_t i = 0; i < files.count && same; i++)
        same = is_listed(&folder, files.items[i]) &&
               digest_equal(digest_on_disk(&folder, files.items[i].path), files.items[i].digest);
    close(folder.lock);
    return same;
}

bool manifest_lists(const Context *context, const char *path, const char *maker,
                    PublishedFiles files) {
    Folder folder;
    if (!open_folder(context, path, maker, &folder))
        return false;
    close(folder.lock);
    return is_whole(&folder, output_new(context->arena), files);
}

static void find_manifests(Arena *arena, const char *path, Strings *found) {
    g_autoptr(GDir) names = g_dir_open(path, 0, NULL);
    for (const char *name; names && (name = g_dir_read_name(names));) {
        const char *entry = arena_printf(arena, "%s/%s", path, name);
        if (text_equal(name, MANIFEST))
            vec_push(arena, found, path);
        else if (*name != '.' && !g_file_test(entry, G_FILE_TEST_IS_SYMLINK))
            find_manifests(arena, entry, found);
    }
}

Strings published_folders(const Context *context, const char *path) {
    Strings found = {0};
    find_manifests(context->arena, path, &found);
    strings_sort(&found);
    return found;
}

void unpublish(const Context *context, const char *path) {
    Folder folder;
    if (!open_folder(context, path, NULL, &folder))
        return;
    remove_all_but(&folder, string_map(context->arena));
    disk_remove_tree(inside(&folder, STAGING));
    unlink(inside(&folder, MANIFEST));
    rmdir(path);
    close(folder.lock);
}

Bytes published_file(const Context *context, const char *folder, const char *path) {
    Bytes bytes = {0};
    disk_read(context->arena, arena_printf(context->arena, "%s/%s", folder, path), &bytes);
    return bytes;
}

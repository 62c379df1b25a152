#include "run/installed.h"

#include "base/owned.h"
#include "base/path.h"
#include "base/text.h"

#include <dlfcn.h>
#include <gnu/libc-version.h>
#include <string.h>

typedef struct {
    const Context *context;
    const char *prefix;  /* of the compiler's installation */
    const char *machine; /* "x86_64-linux-gnu" */
    Digest digest;
} Search;

static const char *prefix_of(Arena *arena, const Compiler *compiler) {
    return path_folder(arena, path_folder(arena, compiler->command.items[0]));
}

static void add_file(Digest *digest, const Context *context, const char *path) {
    Digest found = world_note_system(context->world, path);
    digest_add_bytes(digest, &found, sizeof found);
}

static void add_installed(Search *search, const char *kind, const char *name) {
    Arena *arena = search->context->arena;
    const char *const prefixes[] = {search->prefix, "/usr/local", "/usr"};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++) {
        const char *const paths[] = {
            arena_printf(arena, "%s/%s/%s", prefixes[i], kind, name),
            arena_printf(arena, "%s/%s/%s/%s", prefixes[i], kind, search->machine, name)};
        for (size_t j = 0; j < COUNT_OF(paths); j++)
            add_file(&search->digest, search->context, paths[j]);
    }
}

static void add_headers(Search *search, const Cell *cell) {
    for (size_t i = 0; cell && i < cell->pieces.count; i++) {
        Strings words = cell->pieces.items[i].words;
        for (size_t j = 0; j < words.count; j++) {
            const char *name = included_name(search->context->arena, words.items[j]);
            if (name && (name = path_resolve(search->context->arena, "", name)))
                add_installed(search, "include", name);
        }
    }
}

Digest installed_digest(const Context *context, const Compiler *compiler, const Job *job) {
    Arena *arena = context->arena;
    /* The C library lies in the folder for this kind of machine, and holds its version's text. */
    Dl_info libc = {.dli_fname = ""};
    dladdr(gnu_get_libc_version(), &libc);
    Search search = {context, prefix_of(arena, compiler),
                     .machine = path_name(path_folder(arena, libc.dli_fname))};
    for (size_t i = 0; i < job->program->steps.count; i++)
        add_headers(&search, job->program->steps.items[i].cell);
    for (size_t i = 0; i < job->code.count; i++)
        add_headers(&search, job->code.items[i].code);
    for (size_t i = 0; i < job->options.libraries.count; i++) {
        const char *name = job->options.libraries.items[i] + sizeof "-l" - 1;
        add_installed(&search, "lib", arena_printf(arena, "lib%s.so", name));
        add_installed(&search, "lib", arena_printf(arena, "lib%s.a", name));
    }
    add_file(&search.digest, context, "/usr/local/include/");
    return search.digest;
}

const char *installed_listing_flags(const Job *job) {
    return job->options.libraries.count ? "-H -Wl,--trace" : "-H";
}

Strings installed_take_listing(Arena *arena, Process *compiler) {
    Strings paths = {0};
    Buffer messages = {.arena = arena};
    bool in_advice = false; /* gcc ends its list with the headers that lack a guard */
    for (char *rest = arena_strdup(arena, compiler->errors.data ? compiler->errors.data : "");
         rest;) {
        const char *line = strsep(&rest, "\n");
        size_t depth = strspn(line, ".");
        in_advice =
            text_starts_with(line, "Multiple include guards") || (in_advice && !strchr(line, ':'));
        if (depth && line[depth] == ' ')
            vec_push(arena, &paths, line + depth + 1);
        else if (!in_advice && *line)
            buffer_printf(&messages, "%s\n", line);
    }
    compiler->errors = buffer_bytes(&messages);
    /* A linker writes "/lib/libz.so", "/lib/libz.a(crc32.o)" or "-lz (/lib/libz.so)". */
    for (char *rest = arena_strdup(arena, compiler->output.data ? compiler->output.data : "");
         rest;) {
        char *path = strchr(strsep(&rest, "\n"), '/');
        if (path && !text_ends_with(path = strsep(&path, "()"), ".o"))
            vec_push(arena, &paths, path);
    }
    return paths;
}

static bool is_worth_watching(const Runner *runner, Arena *arena, const char *path) {
    /* The sanitizers' libraries are large, compute no result and come with the compiler. */
    const char *const ignored[] = {"libasan", "libubsan", "libclang_rt", "libstdc++"};
    for (size_t i = 0; i < COUNT_OF(ignored); i++)
        if (text_starts_with(path_name(path), ignored[i]))
            return false;
    if (*path != '/')
        return false;
    const char *plain = owned(arena, g_canonicalize_filename(path, "/"));
    const char *own = prefix_of(arena, runner->compiler);
    const char *const roots[] = {"/usr/", "/lib", arena_printf(arena, "%s/include/", own),
                                 arena_printf(arena, "%s/lib", own)};
    for (size_t i = 0; i < COUNT_OF(roots); i++)
        if (text_starts_with(plain, roots[i]))
            return true;
    return runner->options->unconfined;
}

/* Each path with its NUL, one more NUL, and the digest. */
void installed_stamp(const Runner *runner, const Context *context, Strings paths, Buffer *entry) {
    GHashTable *seen = string_map(context->arena);
    Digest digest = {0};
    for (size_t i = 0; i < paths.count; i++) {
        const char *path = paths.items[i];
        if (g_hash_table_add(seen, (gpointer)path) &&
            is_worth_watching(runner, context->arena, path)) {
            buffer_add_bytes(entry, path, strlen(path) + 1);
            add_file(&digest, context, path);
        }
    }
    buffer_add_bytes(entry, "", 1);
    buffer_add_bytes(entry, &digest, sizeof digest);
}

bool installed_unstamp(const Context *context, Bytes *entry, Strings *paths) {
    const char *at = entry->data, *end = at + entry->length;
    Digest digest = {0};
    *paths = (Strings){0};
    for (; at < end && *at; at += strlen(at) + 1) {
        vec_push(context->arena, paths, at);
        add_file(&digest, context, at);
    }
    if (end - at <= (ptrdiff_t)sizeof digest || memcmp(at + 1, &digest, sizeof digest) != 0)
        return false;
    at += 1 + sizeof digest;
    *entry = (Bytes){at, (size_t)(end - at)};
    return true;
}

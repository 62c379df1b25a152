#include "run/installed.h"

#include "base/path.h"

#include <dlfcn.h>
#include <gnu/libc-version.h>

typedef struct {
    const Context *context;
    const char *prefix;  /* of the compiler's installation */
    const char *machine; /* "x86_64-linux-gnu" */
    Digest digest;
} Search;

static void add_installed(Search *search, const char *kind, const char *name) {
    Arena *arena = search->context->arena;
    const char *const prefixes[] = {search->prefix, "/usr/local", "/usr"};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++) {
        const char *const paths[] = {
            arena_printf(arena, "%s/%s/%s", prefixes[i], kind, name),
            arena_printf(arena, "%s/%s/%s/%s", prefixes[i], kind, search->machine, name)};
        for (size_t j = 0; j < COUNT_OF(paths); j++) {
            Digest found = world_note_system(search->context->world, paths[j]);
            digest_add_bytes(&search->digest, &found, sizeof found);
        }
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
    Search search = {context, path_folder(arena, path_folder(arena, compiler->command.items[0])),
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
    return search.digest;
}

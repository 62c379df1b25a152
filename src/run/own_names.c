#include "run/own_names.h"

#include <dlfcn.h>
#include <gnu/lib-names.h>
#include <link.h>

/* A definition of one of the library's variables, as in `int opterr = 0`, is meant to reach it. */
static bool is_library_function(void *library, const char *name) {
    void *address = dlsym(library, name);
    Dl_info place;
    const ElfW(Sym) *symbol = NULL;
    return address && dladdr1(address, &place, (void **)&symbol, RTLD_DL_SYMENT) &&
           !(symbol && ELF64_ST_TYPE(symbol->st_info) == STT_OBJECT);
}

static void add_names(Arena *arena, void *library, const Cell *cell, bool is_whole_file,
                      Strings *names) {
    for (size_t i = 0; cell && i < cell->names.count; i++) {
        const Name *name = &cell->names.items[i];
        if (name->is_exported && (is_whole_file || name->kind == NAME_FUNCTION) &&
            is_library_function(library, name->text))
            vec_push(arena, names, name->text);
    }
}

Strings own_library_names(Arena *arena, const Job *job) {
    Strings names = {0};
    void *library = dlopen(LIBC_SO, RTLD_LAZY);
    const Program *program = job->program;
    for (size_t i = 0; i < program->steps.count; i++)
        add_names(arena, library, program->steps.items[i].cell, program_has_main(program), &names);
    for (size_t i = 0; i < job->code.count; i++)
        add_names(arena, library, job->code.items[i].code, true, &names);
    dlclose(library);
    return names;
}

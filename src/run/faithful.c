#include "run/faithful.h"

#include "base/text.h"
#include "world/embedded.h"
#include "world/store.h"

#include <string.h>

#define SOURCE PROGRAM_FOLDER "/faithful.c"
#define OBJECT PROGRAM_FOLDER "/faithful.o"
#define COMPARISONS "strcmp strncmp strcasecmp strncasecmp"
#define WRAPPED COMPARISONS " qsort qsort_r aligned_alloc"
#define LITERAL "\\s*(\"([^\"\\\\]|\\\\.)*\"|[A-Z_0-9]{2,})\\s*" /* or a macro */

bool faithful_link(Runner *runner, const Context *context, const Compiler *compiler, const Job *job,
                   JobFiles *files, Strings *arguments) {
    Arena *arena = context->arena;
    if (!job_code_holds(arena, job, WRAPPED))
        return true;
    Digest key = compiler->digest;
    digest_add(&key, OBJECT);
    Compilation made = {0};
    if (runner->options->deep || !store_get(context, key, &made.executable)) {
        JobFile source = {.path = SOURCE, .bytes = embedded_file("src/run/embedded/faithful.c")};
        if (!compiler_invoke(runner, context, compiler, (JobFiles){.items = &source, .count = 1},
                             text_words(arena, "-c -w -fno-builtin " SOURCE), &made))
            return false;
        if (!made.executable.data) {
            add_detail(report(context->diagnostics, SEVERITY_SETUP, (Span){0},
                              "%s cannot compile weft's runtime", compiler->name),
                       made.process.errors.data);
            return false;
        }
        store_put(context, key, made.executable);
    }
    vec_push(arena, files, (JobFile){.path = OBJECT, .bytes = made.executable});
    vec_push(arena, arguments, OBJECT);
    Strings names = text_words(arena, WRAPPED);
    for (size_t i = 0; i < names.count; i++)
        vec_push(arena, arguments, arena_printf(arena, "-Wl,--wrap=%s", names.items[i]));
    return true;
}

void faithful_add_flags(Arena *arena, const Job *job, Strings *flags) {
    Strings names = text_words(arena, COMPARISONS " memcmp");
    for (size_t i = 0; i < names.count; i++) {
        const char *name = names.items[i], *text = strstr(job->text.text, name);
        const char *of_literals = arena_printf(arena, "%s\\s*\\(" LITERAL "," LITERAL "[,)]", name);
        if (!text || !g_regex_match_simple(of_literals, text, G_REGEX_RAW, 0))
            vec_push(arena, flags, arena_printf(arena, "-fno-builtin-%s", name));
    }
}

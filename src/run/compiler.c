#include "run/compiler.h"

#include "base/owned.h"
#include "base/path.h"
#include "base/text.h"
#include "run/faithful.h"
#include "run/own_names.h"
#include "world/disk.h"
#include "world/embedded.h"
#include "world/store.h"

#include <gnu/libc-version.h>
#include <string.h>
#include <unistd.h>

enum { COMPILE_SECONDS = 120 };

#define PRODUCT PROGRAM_FOLDER "/product"
#define RUNTIME_OBJECT PROGRAM_FOLDER "/runtime.o"
#define PROGRAM_OBJECT PROGRAM_FOLDER "/program.o"
#define NAME_MARK "weft was compiled by "

static void add_flags(Arena *arena, Strings *list, const char *words) {
    vec_push_all(arena, list, text_words(arena, words));
}

static bool may_go_on(void *runner, double seconds, Bytes channel) {
    (void)channel;
    return seconds < COMPILE_SECONDS && runner_advance(runner, 0);
}

/* A compiler outside the system's folders may read its own installation. */
static void allow_program(Arena *arena, Access *access, const char *path) {
    const char *real = *path == '/' ? owned(arena, realpath(path, NULL)) : NULL;
    if (!real)
        return;
    vec_push(arena, &access->readable, real);
    const char *folder = path_folder(arena, real);
    if (text_equal(path_name(folder), "bin"))
        access_add_installation(arena, access, path_folder(arena, folder));
}

static Strings environment_for(Arena *arena, const char *folder, bool unconfined) {
    const char *path = g_getenv("PATH");
    Strings environment = {0};
    vec_push(arena, &environment, arena_printf(arena, "PATH=%s", path ? path : "/usr/bin:/bin"));
    vec_push(arena, &environment, arena_printf(arena, "TMPDIR=%s", folder));
    vec_push(arena, &environment, "LC_ALL=C.UTF-8");
    if (!unconfined)
        vec_push(arena, &environment, arena_printf(arena, "HOME=%s", folder));
    for (char **variable = environ; unconfined && *variable; variable++)
        if (!text_starts_with(*variable, "TMPDIR=") && !text_starts_with(*variable, "LC_ALL=") &&
            !text_starts_with(*variable, "PATH="))
            vec_push(arena, &environment, *variable);
    return environment;
}

/* Runs a compiler, or a tool whose last argument is the file to write. */
static bool invoke(Runner *runner, const Context *context, Strings tool, bool is_compiler,
                   JobFiles files, Strings arguments, Compilation *compilation) {
    Arena *arena = context->arena;
    const char *folder = runner_folder(runner, context);
    if (!folder)
        return false;
    bool ready = runner_write(context, folder, PROGRAM_FOLDER "/weft.h",
                              embedded_file("src/run/embedded/weft.h"));
    for (size_t i = 0; ready && i < files.count; i++)
        ready = runner_write(context, folder, files.items[i].path, files.items[i].bytes);
    Access access = {.writable = folder};
    for (size_t i = 0; i < tool.count; i++)
        allow_program(arena, &access, tool.items[i]);
    bool unconfined = runner->options->unconfined;
    Command command = {.environment = environment_for(arena, folder, unconfined),
                       .folder = folder,
                       .access = unconfined ? NULL : &access,
                       .may_go_on = may_go_on,
                       .watcher = runner};
    vec_push_all(arena, &command.arguments, tool);
    vec_push_all(arena, &command.arguments, arguments);
    if (is_compiler) {
        vec_push(arena, &command.arguments, arena_printf(arena, "-fdebug-prefix-map=%s=.", folder));
        add_flags(arena, &command.arguments, "-pipe -DWEFT_BUILD -o");
    }
    vec_push(arena, &command.arguments, PRODUCT);
    *compilation = (Compilation){0};
    if (ready)
        compilation->process = process_run(arena, runner->scratch, &command);
    if (ready && compilation->process.ending == ENDED_BY_EXIT && compilation->process.code == 0)
        disk_read(arena, arena_printf(arena, "%s/" PRODUCT, folder), &compilation->executable);
    disk_remove_tree(folder);
    return ready && runner_advance(runner, 0);
}

bool compiler_invoke(Runner *runner, const Context *context, const Compiler *compiler,
                     JobFiles files, Strings arguments, Compilation *compilation) {
    return invoke(runner, context, compiler->command, true, files, arguments, compilation);
}

static bool compile_runtime(Runner *runner, const Context *context, Compiler *compiler) {
    Arena *arena = context->arena;
    JobFiles files = {0};
    vec_push(arena, &files,
             (JobFile){.path = PROGRAM_FOLDER "/runtime.c",
                       .bytes = embedded_file("src/run/embedded/runtime.c")});
    vec_push(arena, &files,
             (JobFile){.path = PROGRAM_FOLDER "/records.h",
                       .bytes = embedded_file("src/run/embedded/records.h")});
    Strings arguments = {0};
    add_flags(arena, &arguments, "-c -w " PROGRAM_FOLDER "/runtime.c");
    Compilation compilation;
    if (!compiler_invoke(runner, context, compiler, files, arguments, &compilation))
        return false;
    compiler->runtime = compilation.executable;
    if (compiler->runtime.data)
        return true;
    Process process = compilation.process;
    Diagnostic *error = report(context->diagnostics, SEVERITY_SETUP, (Span){0},
                               "the C compiler '%s' does not work", compiler->command.items[0]);
    add_detail(error,
               process.ending == ENDED_UNSTARTED ? g_strerror(process.code) : process.errors.data);
    add_hint(error, "set CC to gcc or clang; one that needs files outside its own installation "
                    "works only with --unconfined");
    return false;
}

/* The runtime holds the name of what compiled it, which saves asking. */
static void read_name(Arena *arena, Compiler *compiler) {
    const char *mark =
        memmem(compiler->runtime.data, compiler->runtime.length, NAME_MARK, strlen(NAME_MARK));
    compiler->name = mark ? arena_strdup(arena, mark + strlen(NAME_MARK)) : "cc";
    compiler->is_clang = text_starts_with(compiler->name, "clang");
    compiler->version = (int)strtol(compiler->name + strcspn(compiler->name, " "), NULL, 10);
}

bool compiler_identify(const Context *context, const char *command, Compiler *compiler) {
    Arena *arena = context->arena;
    g_auto(GStrv) words = NULL;
    if (!g_shell_parse_argv(command, NULL, &words, NULL))
        return false;
    digest_add(&compiler->digest, gnu_get_libc_version());
    for (char **word = words; *word; word++) {
        const char *path = **word == '-' ? NULL : world_find_program(context->world, arena, *word);
        if (!path && word == words)
            return false;
        Digest digest = path ? world_note_system(context->world, path) : digest_of(bytes_of(*word));
        digest_add_bytes(&compiler->digest, &digest, sizeof digest);
        digest_add(&compiler->digest, path_name(*word));
        vec_push(arena, &compiler->command, path ? path : arena_strdup(arena, *word));
    }
    return true;
}

const Compiler *compiler_find(Runner *runner, const Context *context, const char *command,
                              bool required) {
    Compiler *compiler = NEW(context->arena, Compiler);
    if (!compiler_identify(context, command, compiler)) {
        if (required)
            add_hint(report(context->diagnostics, SEVERITY_SETUP, (Span){0},
                            "cannot find the C compiler '%s'", command),
                     "install gcc or clang, or name another compiler in the variable CC");
        return NULL;
    }
    if (runner->options->deep || !store_get(context, compiler->digest, &compiler->runtime)) {
        if (!compile_runtime(runner, context, compiler))
            return NULL;
        store_put(context, compiler->digest, compiler->runtime);
    }
    read_name(context->arena, compiler);
    return compiler;
}

/* -Og, because at -O0 gcc does not see that a loop's sum was never initialised; but without the
 * passes that silently turn `int n; if (x) n = 1;` into 1, or drop a faulty access whose result is
 * unused. An example that must crash is left just as it is written. */
static const char *level_flags(const Compiler *compiler, const Options *options, Way way) {
    if (options->expectation == EXPECT_CRASH || options->is_plain)
        return "-O0";
    if (options->optimised != (way == WAY_OTHER_LEVEL))
        return "-O2";
    return compiler->is_clang
               ? "-O0"
               : "-Og -fno-tree-ccp -fno-tree-fre -fno-tree-dce -fno-tree-dse -fno-inline";
}

static const char *fill_flags(const Compiler *compiler, bool with_zeros) {
    if (!compiler->is_clang && compiler->version < 12)
        return "";
    if (!with_zeros)
        return "-ftrivial-auto-var-init=pattern";
    return compiler->is_clang && compiler->version < 16
               ? "-ftrivial-auto-var-init=zero "
                 "-enable-trivial-auto-var-init-zero-knowing-it-will-be-removed-from-clang"
               : "-ftrivial-auto-var-init=zero";
}

/* Warnings about code whose results cannot be trusted. */
static void add_strict_flags(Arena *arena, Strings *flags, const Compiler *compiler) {
    add_flags(arena, flags,
              "-Werror=implicit-function-declaration -Werror=implicit-int -Werror=int-conversion "
              "-Werror=incompatible-pointer-types -Werror=return-type -Werror=uninitialized "
              "-Werror=main -Werror=format -Wno-format-extra-args -Wno-format-zero-length");
    add_flags(arena, flags,
              compiler->is_clang
                  ? "-Werror=conditional-uninitialized -Werror=unsequenced "
                    "-Werror=return-stack-address -Wno-format-security "
                    "-Wno-error=incompatible-pointer-types-discards-qualifiers"
                  : "-Werror=maybe-uninitialized -Winit-self -Werror=sequence-point "
                    "-Werror=return-local-addr -Wno-format-truncation -Wno-format-overflow");
}

Strings compiler_arguments(Arena *arena, const Compiler *compiler, const Job *job, Way way) {
    const Options *options = &job->options;
    Strings flags = {0};
    const char *level = level_flags(compiler, options, way);
    add_flags(arena, &flags, level);
    if (text_starts_with(level, "-Og"))
        faithful_add_flags(arena, job, &flags);
    /* gold crashes on clang's DWARF 5 when it has an undefined name to report. */
    add_flags(arena, &flags, compiler->is_clang ? "-gdwarf-4" : "");
    add_flags(arena, &flags, "-g1 -ffp-contract=off -fno-pie -iquote . -iquote " PROGRAM_FOLDER);
    /* The other compiler may be installed without its sanitizers. */
    if (!text_equal(level, "-O2") && way != WAY_OTHER_COMPILER && !options->is_plain)
        add_flags(arena, &flags,
                  "-fsanitize=address,undefined,float-cast-overflow -fno-sanitize=object-size "
                  "-fno-sanitize-recover=all -fno-omit-frame-pointer");
    add_flags(arena, &flags, fill_flags(compiler, way == WAY_OTHER_LEVEL || options->zeroes_stack));
    add_flags(arena, &flags,
              compiler->is_clang ? "-fno-caret-diagnostics -ferror-limit=50 -fbracket-depth=9999"
                                 : "-fno-diagnostics-show-caret -fmax-errors=50 "
                                   "-ftrack-macro-expansion=0 -fno-use-linker-plugin");
    if (!compiler->is_clang && compiler->version >= 11)
        add_flags(arena, &flags, "-fdiagnostics-column-unit=byte");
    if (way <= WAY_AGAIN && options->expectation <= EXPECT_COMPILE_ERROR && !options->is_plain)
        add_strict_flags(arena, &flags, compiler);
    if (options->allows_doubts)
        add_flags(arena, &flags,
                  compiler->is_clang ? "-Wno-conditional-uninitialized"
                                     : "-Wno-maybe-uninitialized");
    vec_push_all(arena, &flags, options->flags);
    if (way == WAY_OTHER_LEVEL)
        add_flags(arena, &flags, level);
    add_flags(arena, &flags, PROGRAM_PATH " " RUNTIME_OBJECT);
    for (size_t i = 0; i < job->code.count; i++)
        if (job->code.items[i].is_source)
            vec_push(arena, &flags, arena_printf(arena, "./%s", job->code.items[i].path));
    vec_push_all(arena, &flags, options->libraries);
    add_flags(arena, &flags, "-lm -no-pie -Wl,--wrap=fopen,--wrap=open,--wrap=socket");
    return flags;
}

/* Builds again in three steps: one object of all the job's code, in which `names` are then made
 * local, and the executable. Replaces the compilation's executable, or all of it on a failure. */
static bool relink_privately(Runner *runner, const Context *context, const Compiler *compiler,
                             JobFiles files, Strings arguments, Strings names,
                             Compilation *compilation) {
    Arena *arena = context->arena;
    Strings joining = {0}, hiding = {0}, linking = {0}, objcopy = {0};
    for (size_t i = 0; i < arguments.count; i++) {
        const char *word = arguments.items[i];
        if ((*word == '-' || !g_str_has_suffix(word, ".o")) && !text_starts_with(word, "-l") &&
            !text_starts_with(word, "-Wl,"))
            vec_push(arena, &joining, word);
        if (*word == '-' || !g_str_has_suffix(word, ".c") || text_equal(word, PROGRAM_PATH))
            vec_push(arena, &linking, text_equal(word, PROGRAM_PATH) ? PROGRAM_OBJECT : word);
    }
    add_flags(arena, &joining,
              compiler->is_clang ? "-r -nostdlib -fno-sanitize-link-runtime" : "-r -nostdlib");
    const char *path = world_find_program(context->world, arena, "objcopy");
    vec_push(arena, &objcopy, path ? path : "/usr/bin/objcopy");
    for (size_t i = 0; i < names.count; i++)
        vec_push(arena, &hiding, arena_printf(arena, "--localize-symbol=%s", names.items[i]));
    /* clang 14 puts a part of ASan into the object, whatever it is told. */
    add_flags(arena, &hiding, "--wildcard --localize-symbol=__asan_* " PROGRAM_OBJECT);

    const Strings steps[] = {joining, hiding, linking};
    Compilation made = {.executable = bytes_of("")};
    vec_push(arena, &files, (JobFile){.path = PROGRAM_OBJECT});
    for (size_t i = 0; i < COUNT_OF(steps) && made.executable.data; i++) {
        vec_last(&files).bytes = made.executable;
        bool is_compiler = i != 1;
        if (!invoke(runner, context, is_compiler ? compiler->command : objcopy, is_compiler, files,
                    steps[i], &made))
            return false;
    }
    compilation->executable = made.executable;
    if (!made.executable.data)
        compilation->process = made.process;
    return true;
}

bool compiler_compile(Runner *runner, const Context *context, const Compiler *compiler,
                      const Job *job, Strings arguments, Compilation *compilation) {
    Arena *arena = context->arena;
    JobFiles files = {0};
    vec_push(arena, &files, (JobFile){.path = PROGRAM_PATH, .bytes = bytes_of(job->text.text)});
    vec_push(arena, &files, (JobFile){.path = RUNTIME_OBJECT, .bytes = compiler->runtime});
    vec_push_all(arena, &files, job->code);
    if (!faithful_link(runner, context, compiler, job, &files, &arguments))
        return false;
    /* gold links such a program in half the time that the usual linker takes. */
    if (g_file_test("/usr/bin/ld.gold", G_FILE_TEST_IS_EXECUTABLE))
        add_flags(arena, &arguments, "-fuse-ld=gold");
    if (!compiler_invoke(runner, context, compiler, files, arguments, compilation))
        return false;
    Strings names = own_library_names(arena, job);
    return !compilation->executable.data || !names.count ||
           relink_privately(runner, context, compiler, files, arguments, names, compilation);
}

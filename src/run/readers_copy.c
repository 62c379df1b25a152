#include "run/readers_copy.h"

#include "base/owned.h"
#include "base/parallel.h"
#include "base/path.h"
#include "base/text.h"
#include "run/job.h"
#include "world/embedded.h"

#include <string.h>

/* The macro which says that a program's sources are compiled by themselves. */
#define APART "SOURCES_APART"

typedef struct {
    const Context *context;
    Supplies supplies;
    Output *output;
    Programs programs;
    const char **names; /* for each program, below code/ and without ".c"; NULL if it has no copy */
} Copier;

static bool has_copy(const Program *program) {
    for (size_t i = 0; program->kind != PROGRAM_EXAMPLE && i < program->steps.count; i++)
        if (step_is_own_cell(&program->steps.items[i]))
            return true;
    return false;
}

static const char *kind_in_name(const Program *program) {
    if (program->scope->kind == NODE_DOCUMENT)
        return "";
    return program->scope->as.div == DIV_LAB ? "-lab" : "-solution";
}

static const char *claim_name(Arena *arena, GHashTable *taken, const Program *program) {
    const char *kind = kind_in_name(program);
    const char *plain = arena_printf(arena, "%s%s", program->chapter->stem, kind);
    for (size_t number = 1;; number++) {
        const char *name =
            number > 1 || *kind ? arena_printf(arena, "%s-%zu", plain, number) : plain;
        if (g_hash_table_add(taken, arena_printf(arena, "%s.c", name)))
            return name;
    }
}

/* Chapters choose first, but after the file= blocks. */
static const char **name_programs(Arena *arena, const Chunks *chunks, Programs programs) {
    GHashTable *taken = string_map(arena);
    const TangledFiles *files = chunks_files(chunks);
    for (size_t i = 0; i < files->count; i++)
        g_hash_table_add(taken, (gpointer)files->items[i].path);
    const char **names = NEW_ARRAY(arena, const char *, programs.count);
    for (size_t i = 0; i < programs.count; i++)
        if (programs.items[i]->kind == PROGRAM_CHAPTER && has_copy(programs.items[i]))
            names[i] = claim_name(arena, taken, programs.items[i]);
    for (size_t i = 0; i < programs.count; i++)
        if (!names[i] && has_copy(programs.items[i]))
            names[i] = claim_name(arena, taken, programs.items[i]);
    return names;
}

static void add_shell_word(Buffer *out, const char *word) {
    bool is_plain = *word;
    for (const char *at = word; *at; at++)
        is_plain &= g_ascii_isalnum(*at) || strchr("-_=./+,", *at) || (*at & 0x80);
    g_autofree char *quoted = is_plain ? g_strdup(word) : g_shell_quote(word);
    buffer_printf(out, " %s", g_strdelimit(quoted, "\r\n", ' '));
}

static void add_shell_words(Buffer *out, Strings words) {
    for (size_t i = 0; i < words.count; i++)
        add_shell_word(out, words.items[i]);
}

/* Whether a source means the same after the code that defines the `taken` names. Adds its own. */
static bool can_follow(const Cell *source, GHashTable *taken) {
    for (size_t i = 0; i < source->pieces.count; i++) {
        const Piece *piece = &source->pieces.items[i];
        if (piece->kind == PIECE_FEATURE)
            return false;
        for (size_t j = 0; j < piece->words.count; j++) {
            const Name *name = g_hash_table_lookup(taken, piece->words.items[j]);
            if (name && name->kind != NAME_FUNCTION)
                return false;
        }
    }
    for (size_t i = 0; i < source->names.count; i++) {
        const Name *name = &source->names.items[i];
        if (name->kind != NAME_OTHER &&
            !g_hash_table_insert(taken, (gpointer)name->text, (gpointer)name))
            return false;
    }
    return true;
}

/* Each source has a copy of its own of what a header defines, static variables included. */
static bool may_hold_state(const Cell *header) {
    for (size_t i = 0; i < header->names.count; i++)
        if (header->names.items[i].kind == NAME_STATIC ||
            header->names.items[i].kind == NAME_FUNCTION)
            return true;
    return false;
}

/* Lets the program compile without its sources= being named, unless that could change it. */
static void add_sources(Buffer *out, const Job *job) {
    GHashTable *taken = string_map(out->arena);
    Strings names = sorted_keys(out->arena, job->program->names);
    for (size_t i = 0; i < names.count; i++) {
        Name *name = g_hash_table_lookup(job->program->names, names.items[i]);
        if (name->kind != NAME_PLAIN && name->kind != NAME_OTHER)
            g_hash_table_insert(taken, (gpointer)name->text, name);
    }
    Buffer lines = {.arena = out->arena};
    for (size_t i = 0; i < job->code.count; i++) {
        const JobFile *file = &job->code.items[i];
        if (file->is_source ? !can_follow(file->code, taken) : may_hold_state(file->code))
            return;
        if (file->is_source)
            buffer_printf(&lines, "#include \"%s\"\n", file->path);
    }
    if (lines.length)
        buffer_printf(out, "\n#ifndef " APART "\n%s#endif\n", lines.data);
}

static void add_command(Buffer *out, const Job *job, const char *name) {
    const Options *options = &job->options;
    bool is_c90 = false; /* which has no line comments */
    for (size_t i = 0; i < options->flags.count; i++)
        is_c90 |= text_is_among(options->flags.items[i], "-ansi -std=c89 -std=c90");
    buffer_add(out, is_c90 ? "/* cc" : "// cc");
    add_shell_words(out, options->flags);
    bool has_folders = false;
    for (size_t i = 0; i < job->code.count; i++)
        has_folders |= strchr(job->code.items[i].path, '/') != NULL;
    buffer_add(out, has_folders ? " -iquote ." : ""); /* weft searches the book's folder too */
    buffer_add(out, options->sources.count ? " -D" APART : "");
    add_shell_word(out, arena_printf(out->arena, "%s.c", name));
    for (size_t i = 0; i < job->code.count; i++)
        if (job->code.items[i].is_source)
            add_shell_word(out, job->code.items[i].path);
    add_shell_words(out, options->libraries);
    buffer_add(out, " -lm && ./a.out");
    add_shell_words(out, options->arguments);
    if (options->input.data) {
        buffer_add(out, " <");
        add_shell_word(out, arena_printf(out->arena, "%s.input", name));
    }
    buffer_add(out, is_c90 ? " */\n\n" : "\n\n");
}

/* Lets the program compile without its -D flags too. */
static void add_defines(Buffer *out, Strings flags) {
    for (size_t i = 0; i < flags.count; i++) {
        if (!text_starts_with(flags.items[i], "-D"))
            continue;
        const char *macro = flags.items[i] + 2;
        int length = (int)strcspn(macro, "=");
        buffer_printf(out, "#define %.*s %s\n", length, macro,
                      macro[length] ? macro + length + 1 : "1");
    }
}

static Bytes weft_header(Arena *arena, const Parameters *parameters) {
    static const char mark[] = "/* the book's names and values */";
    const char *header = embedded_file("src/run/embedded/weft.h").data;
    const char *rest = strstr(header, mark) + strlen(mark);
    Buffer out = {.arena = arena};
    buffer_add_bytes(&out, header, (size_t)(rest - header));
    for (size_t i = parameters->count; i-- > 0;)
        buffer_printf(&out, "\n        \"%s\", \"%s\",",
                      owned(arena, g_strescape(parameters->items[i].name, NULL)),
                      owned(arena, g_strescape(parameters->items[i].value, NULL)));
    buffer_add(&out, rest);
    return buffer_bytes(&out);
}

static void add_needed_files(const Copier *copier, Arena *arena, const Job *job, const char *text,
                             Output *beside) {
    Bytes header = weft_header(arena, copier->supplies.parameters);
    if (strstr(text, "\"weft.h\""))
        output_add(beside, "weft.h", header);
    for (size_t i = 0; i < job->code.count; i++) {
        const JobFile *file = &job->code.items[i];
        output_add(beside, file->path, file->bytes);
        if (strstr(file->bytes.data, "\"weft.h\""))
            output_add(beside, path_resolve(arena, path_folder(arena, file->path), "weft.h"),
                       header);
    }
    for (size_t i = 0; i < job->data.count; i++)
        output_add(beside, job->data.items[i].path, job->data.items[i].bytes);
}

static void copy_program(void *shared, size_t index, Arena *arena, size_t worker) {
    (void)worker;
    const Copier *copier = shared;
    Context context = *copier->context;
    context.arena = arena;
    const Program *program = copier->programs.items[index];
    const char *name = copier->names[index];
    const Job *job =
        name ? job_prepare(&context, &copier->supplies, program, TEXT_FOR_READERS) : NULL;
    if (!job)
        return;
    Buffer text = {.arena = arena};
    add_command(&text, job, path_name(name));
    add_defines(&text, job->options.flags);
    buffer_add(&text, job->text.text);
    add_sources(&text, job);
    const char *path = arena_printf(arena, "code/%s.c", name);
    output_add(copier->output, path, buffer_bytes(&text));
    if (job->options.input.data)
        output_add(copier->output, arena_printf(arena, "code/%s.input", name), job->options.input);
    add_needed_files(copier, arena, job, text.data,
                     output_below(arena, copier->output, path_folder(arena, path)));
    for (size_t i = 0; i < program->steps.count; i++) {
        const Step *step = &program->steps.items[i];
        if (step_is_own_cell(step) && !step->node->as.code->file)
            step->node->as.code->download = path;
    }
}

void readers_code_add(const Context *context, Manuscript *manuscript, const Chunks *chunks,
                      Output *output) {
    Context quiet = *context;
    quiet.diagnostics = diagnostics_new(context->arena);
    Copier copier = {&quiet,
                     {chunks, &manuscript->settings.parameters, true},
                     output,
                     .programs = programs_plan(&quiet, chunks, manuscript)};
    copier.names = name_programs(context->arena, chunks, copier.programs);
    parallel_for(context->arena, context->jobs, copier.programs.count, copy_program, &copier);
}

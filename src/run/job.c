#include "run/job.h"

#include "base/owned.h"
#include "base/path.h"
#include "base/text.h"
#include "doc/value.h"

#include <string.h>

typedef struct {
    const Context *context;
    const Chunks *chunks;
    Job *job;
    GHashTable *taken;    /* paths; of code, with its Cell */
    GHashTable *included; /* as in Headers */
    bool sound;
} Gatherer;

static const TangledFile *find_tangled(const Gatherer *gatherer, const char *path) {
    const TangledFiles *files = chunks_files(gatherer->chunks);
    for (size_t i = 0; i < files->count; i++)
        if (text_equal(files->items[i].path, path))
            return &files->items[i];
    return NULL;
}

static bool exists(const Gatherer *gatherer, const char *path) {
    return path &&
           (find_tangled(gatherer, path) || !world_read(gatherer->context->world, path)->problem);
}

static JobFile load(Gatherer *gatherer, const char *path) {
    const TangledFile *tangled = find_tangled(gatherer, path);
    if (tangled) {
        gatherer->sound &= tangled->complete;
        Bytes bytes = bytes_of(tangled->text);
        return (JobFile){.path = path, .bytes = bytes, .digest = digest_of(bytes)};
    }
    const File *file = world_read(gatherer->context->world, path);
    return (JobFile){.path = path, .bytes = file->bytes, .digest = file->digest};
}

static CodeLines lines_of(Gatherer *gatherer, const char *path, Span asked_at) {
    const TangledFile *tangled = find_tangled(gatherer, path);
    if (tangled)
        return tangled->lines;
    CodeLines lines = {0};
    const Source *source = world_source(gatherer->context, path, asked_at);
    gatherer->sound &= source != NULL;
    for (uint32_t number = 1; source && number <= source->line_count; number++) {
        Span span = source_line(source, number);
        vec_push(gatherer->context->arena, &lines,
                 (CodeLine){"", source->text + span.start, span.end - span.start, NULL, span});
    }
    return lines;
}

static const Cell *add_code(Gatherer *gatherer, const char *path, Span asked_at, bool is_source) {
    Arena *arena = gatherer->context->arena;
    const Cell *known = g_hash_table_lookup(gatherer->taken, path);
    if (known)
        return known;
    JobFile file = load(gatherer, path);
    file.code = cell_split(arena, lines_of(gatherer, path, asked_at), string_map(arena));
    file.is_source = is_source;
    vec_push(arena, &gatherer->job->code, file);
    g_hash_table_insert(gatherer->taken, (gpointer)path, (gpointer)file.code);
    return file.code;
}

/* Follows the compiler's order of search. NULL leaves the header to the system. */
static const char *find_header(const Gatherer *gatherer, const char *folder, const char *word) {
    Arena *arena = gatherer->context->arena;
    const char *name = included_name(arena, word);
    if (!name || text_equal(word, "\"weft.h\""))
        return NULL;
    Strings folders = {0}, named = gatherer->job->options.include_folders;
    if (*word == '"') {
        vec_push(arena, &folders, folder);
        vec_push(arena, &folders, "");
    }
    for (size_t i = 0; i < folders.count + named.count; i++) {
        const char *path = path_resolve(
            arena, i < folders.count ? folders.items[i] : named.items[i - folders.count], name);
        if (path && !path_is_hidden(path) && exists(gatherer, path))
            return path;
    }
    return NULL;
}

static void add_included(Gatherer *gatherer, const Cell *cell, const char *folder) {
    for (size_t i = 0; cell && i < cell->directives.count; i++) {
        const Piece *piece = &cell->directives.items[i];
        for (size_t j = 0; j < piece->words.count; j++) {
            const char *path = find_header(gatherer, folder, piece->words.items[j]);
            if (path)
                g_hash_table_insert(
                    gatherer->included, (gpointer)piece,
                    (gpointer)add_code(gatherer, path, cell_span(cell, piece->start), false));
        }
    }
}

/* Adds what the files from `first` on include, and what those include in turn. */
static void follow_includes(Gatherer *gatherer, size_t first) {
    const JobFiles *code = &gatherer->job->code;
    for (size_t i = first; i < code->count; i++)
        add_included(gatherer, code->items[i].code,
                     path_folder(gatherer->context->arena, code->items[i].path));
}

/* Gives the part of the code that the program's own text includes. */
static Headers gather_code(Gatherer *gatherer) {
    Cells headers = {0};
    Job *job = gatherer->job;
    for (size_t i = 0; i < job->program->steps.count; i++)
        add_included(gatherer, job->program->steps.items[i].cell, "");
    follow_includes(gatherer, 0);
    for (size_t i = 0; i < job->code.count; i++)
        vec_push(gatherer->context->arena, &headers, job->code.items[i].code);
    for (size_t i = 0; i < job->options.sources.count; i++) {
        NamedFile source = job->options.sources.items[i];
        add_code(gatherer, source.path, source.span, g_str_has_suffix(source.path, ".c"));
    }
    follow_includes(gatherer, headers.count);
    return (Headers){headers, gatherer->included};
}

/* Adds a file, or all in a folder, and says whether there was anything. */
static bool add_data(Gatherer *gatherer, const char *path) {
    Arena *arena = gatherer->context->arena;
    Strings paths = {0};
    if (exists(gatherer, path))
        vec_push(arena, &paths, path);
    else
        paths = world_list_tree(gatherer->context->world, path);
    const TangledFiles *tangled = chunks_files(gatherer->chunks);
    for (size_t i = 0; i < tangled->count; i++)
        if (text_starts_with(tangled->items[i].path, arena_printf(arena, "%s/", path)))
            vec_push(arena, &paths, tangled->items[i].path);
    for (size_t i = 0; i < paths.count; i++)
        if (exists(gatherer, paths.items[i]) &&
            g_hash_table_add(gatherer->taken, (gpointer)paths.items[i]))
            vec_push(arena, &gatherer->job->data, load(gatherer, paths.items[i]));
    return paths.count > 0;
}

static bool names_data_folder(const char *text) {
    for (const char *at = text; at && (at = strstr(at, "data")); at++)
        if (at == text || at[-1] == '"' || at[-1] == '/' || at[4] == '/')
            return true;
    return false;
}

/* A program that cannot know of data/ does without it, and need not run when that changes. */
static bool may_read_data_folder(const Job *job) {
    bool named = names_data_folder(job->text.text) || names_data_folder(job->options.input.data);
    for (size_t i = 0; i < job->code.count; i++)
        named |= names_data_folder(job->code.items[i].bytes.data);
    for (size_t i = 0; i < job->options.arguments.count; i++)
        named |= strstr(job->options.arguments.items[i], "data") != NULL;
    for (size_t i = 0; i < job->options.flags.count; i++)
        named |= strstr(job->options.flags.items[i], "data") != NULL;
    return named || job->data.count;
}

static void gather_data(Gatherer *gatherer, const Parameters *parameters) {
    const Job *job = gatherer->job;
    g_hash_table_remove_all(gatherer->taken);
    for (size_t i = 0; i < job->options.inputs.count; i++) {
        NamedFile input = job->options.inputs.items[i];
        if (!add_data(gatherer, input.path)) {
            world_source(gatherer->context, input.path, input.span); /* says why */
            gatherer->sound = false;
        }
    }
    bool named = may_read_data_folder(job);
    for (size_t i = 0; i < parameters->count; i++)
        named |= names_data_folder(parameters->items[i].value);
    if (named)
        add_data(gatherer, "data");
}

const Job *job_prepare(const Context *context, const Supplies *supplies, const Program *program,
                       TextPurpose purpose) {
    Job *job = NEW(context->arena, Job);
    *job = (Job){.program = program};
    if (!program->steps.count ||
        !options_read(context, program, supplies->any_flags, &job->options))
        return NULL;
    Gatherer gatherer = {
        context, supplies->chunks, job, string_map(context->arena), pointer_map(context->arena),
        true};
    job->text = program_text(context->arena, program, gather_code(&gatherer), purpose);
    gather_data(&gatherer, supplies->parameters);
    return gatherer.sound ? job : NULL;
}

Digest job_files_digest(JobFiles files) {
    Digest digest = {0};
    for (size_t i = 0; i < files.count; i++) {
        digest_add(&digest, files.items[i].path);
        digest_add_bytes(&digest, &files.items[i].digest, sizeof(Digest));
    }
    return digest;
}

const char *job_file_text(Arena *arena, const Job *job, const char *path) {
    path = path_resolve(arena, "", path);
    for (size_t i = 0; i < job->code.count; i++)
        if (text_equal(path, job->code.items[i].path))
            return job->code.items[i].code->text;
    return text_equal(path, PROGRAM_PATH) ? job->text.text : NULL;
}

bool job_code_holds(Arena *arena, const Job *job, const char *texts) {
    Strings list = text_words(arena, texts);
    for (size_t i = 0; i < list.count; i++)
        for (size_t j = 0; j <= job->code.count; j++)
            if (strstr(j ? job->code.items[j - 1].code->text : job->text.text, list.items[i]))
                return true;
    return false;
}

size_t job_last_cell(const Job *job) {
    const Steps *steps = &job->program->steps;
    for (size_t i = steps->count; i-- > 0;)
        if (steps->items[i].cell)
            return i;
    return steps->count - 1;
}

Span job_step_span(const Job *job, size_t step) {
    const Steps *steps = &job->program->steps;
    const Node *node = steps->items[step < steps->count ? step : job_last_cell(job)].node;
    const Value *value = node_value(node);
    return value && value->expression_span.source ? value->expression_span : node->span;
}

static Place place_in_cell(const Cell *cell, size_t line_start, size_t column, size_t step) {
    const char *line = cell->text + line_start;
    size_t skipped = column ? MIN(column - 1, strcspn(line, "\n")) : strspn(line, " \t");
    uint32_t offset = (uint32_t)(line_start + skipped);
    size_t length = 0;
    while (g_ascii_isalnum(line[skipped + length]) || line[skipped + length] == '_')
        length++;
    return (Place){span_part(cell_span(cell, offset), 0, column ? MAX(length, 1) : SIZE_MAX), step,
                   cell->lines.items[cell_line_at(cell, offset)].block};
}

Place job_locate(Arena *arena, const Job *job, const char *path, size_t line, size_t column) {
    path = path_resolve(arena, "", path);
    if (text_equal(path, PROGRAM_PATH) && line > 0) {
        LineOrigin origin = job->text.origins.items[MIN(line, job->text.origins.count) - 1];
        if (!origin.is_typed)
            return (Place){job_step_span(job, origin.step), origin.step, NULL};
        return place_in_cell(job->program->steps.items[origin.step].cell, origin.offset, column,
                             origin.step);
    }
    for (size_t i = 0; i < job->code.count; i++) {
        const Cell *code = job->code.items[i].code;
        if (text_equal(path, job->code.items[i].path) && line > 0 && line <= code->lines.count)
            return place_in_cell(code, code->line_starts[line - 1], column, SIZE_MAX);
    }
    return (Place){.step = SIZE_MAX};
}

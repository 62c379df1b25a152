/* Blocks, chunks and files are all fragments: lists of lines, of which some stand for another
 * fragment. Every fragment is measured before any is expanded. Measuring cuts each link that closes
 * a cycle or nests too deeply, and finds what would be too large, so expanding cannot go wrong. */
#include "tangle/chunks.h"

#include "base/owned.h"
#include "base/path.h"
#include "base/text.h"
#include "doc/code.h"
#include "doc/labels.h"
#include "tangle/include.h"

#include <string.h>

enum {
    DEEPEST_REFERENCE = 100,
    DEEPEST_FRAGMENT = 2 * DEEPEST_REFERENCE + 3, /* a reference passes a chunk and a block */
    MOST_LINES = 2000000,                         /* these two are for all files and cells */
    MOST_MIB = 128,
    MOST_SEARCHES = 100, /* each search for a near name reads all names */
};

typedef struct Fragment Fragment;

typedef struct {
    CodeLine code;   /* for a link, `text` is only its indentation */
    bool is_link;    /* stands for `inner` */
    Fragment *inner; /* NULL if the link is broken */
} Line;

/* Doubles, because references that double at each step overflow any integer. */
typedef struct {
    double lines, bytes;
} Size;

struct Fragment {
    const char *name; /* of a chunk or file; NULL for a block */
    Nodes blocks;
    VEC(Line) lines;
    enum { UNMEASURED, MEASURING, MEASURED } state;
    Size size;
    size_t height;
    bool used, faulty, refused;
    const Fragment *in_file; /* the last file that took this whole chunk */
};

typedef VEC(Fragment *) Fragments;

struct Chunks {
    GHashTable *by_block, *by_name, *by_path;
    TangledFiles tangled;
};

typedef struct {
    const Context *context;
    Chunks *chunks;
    Fragments blocks, named, files;
    Fragments open; /* those being measured, outermost first */
    Strings names;
    size_t searches;
    Size total;
} Collector;

/* ---- References ---- */

/* Commas, quotes and "::" mark the bit strings of Erlang and Elixir, which no name looks like. */
static const char *reference_name(Arena *arena, const char *text, size_t length) {
    if (length < 5 || !text_starts_with(text, "<<") || !text_starts_with(text + length - 2, ">>"))
        return NULL;
    const char *name = text_trim(arena, text + 2, length - 4);
    return *name && !strpbrk(name, "<>,\"()") && !strstr(name, "::") ? name : NULL;
}

ChunkReferences chunk_references(Arena *arena, const Node *block) {
    ChunkReferences references = {0};
    if (!strstr(block->text, "<<") || has_class(&block->attributes, "verbatim") ||
        find_attribute(&block->attributes, "include"))
        return references;
    for (const char *line = block->text; *line;) {
        const char *start = line + strspn(line, " \t"), *end = strchrnul(start, '\n');
        line = end + (*end == '\n');
        while (end > start && g_ascii_isspace(end[-1]))
            end--;
        const char *name = reference_name(arena, start, (size_t)(end - start));
        if (name)
            vec_push(
                arena, &references,
                (ChunkReference){name, (uint32_t)(start - block->text), (uint32_t)(end - start)});
    }
    return references;
}

static Fragment *find_fragment(const Chunks *chunks, const char *name) {
    Fragment *chunk = g_hash_table_lookup(chunks->by_name, name);
    return chunk ? chunk : g_hash_table_lookup(chunks->by_path, name);
}

Nodes chunks_parts(const Chunks *chunks, const char *name) {
    const Fragment *fragment = find_fragment(chunks, name);
    return fragment ? fragment->blocks : (Nodes){0};
}

/* ---- Gathering ---- */

static const char *path_problem(const char *typed, const char *resolved) {
    if (!resolved)
        return "it lies outside the output folder";
    if (!*resolved || text_ends_with(typed, "/"))
        return "it names no file";
    for (const char *at = resolved; *at; at++) {
        if (g_ascii_iscntrl(*at) || *at == '\\')
            return "it holds a backslash or a control character";
        if ((at == resolved || at[-1] == '/') && g_ascii_strncasecmp(at, ".git", 4) == 0 &&
            (at[4] == '/' || !at[4]))
            return "weft never writes to .git";
    }
    return NULL;
}

/* Leaves file= in its plain spelling, or takes it away. */
static void check_path(const Context *context, Node *block) {
    const char *typed = block->as.code->file, *resolved = path_resolve(context->arena, "", typed);
    const char *problem = path_problem(typed, resolved);
    block->as.code->file = problem ? NULL : resolved;
    if (problem)
        add_hint(report_error(context->diagnostics, node_attribute_span(block, "file"),
                              "cannot write the file '%s': %s", typed, problem),
                 "give a relative path such as file=src/main.c");
}

static Fragment *fragment_named(Arena *arena, GHashTable *map, Fragments *list, const char *name) {
    Fragment *fragment = g_hash_table_lookup(map, name);
    if (!fragment) {
        fragment = NEW(arena, Fragment);
        fragment->name = name;
        g_hash_table_insert(map, (gpointer)name, fragment);
        vec_push(arena, list, fragment);
    }
    return fragment;
}

static void add_part(Arena *arena, Fragment *whole, Fragment *part, Node *block) {
    vec_push(arena, &whole->blocks, block);
    vec_push(arena, &whole->lines, (Line){{"", "", 0, block, block->span}, true, part});
}

static void gather_block(Collector *collector, Node *block) {
    Arena *arena = collector->context->arena;
    Chunks *chunks = collector->chunks;
    const CodeBlock *code = block->as.code;
    bool loaded = include_load(collector->context, block);
    if (code->file)
        check_path(collector->context, block);
    if (!code->chunk && !code->file && !code->is_cell)
        return;
    Fragment *own = NEW(arena, Fragment), *chunk = NULL;
    own->faulty = !loaded;
    vec_push(arena, &own->blocks, block);
    vec_push(arena, &collector->blocks, own);
    g_hash_table_insert(chunks->by_block, block, own);
    if (code->chunk) {
        chunk = fragment_named(arena, chunks->by_name, &collector->named, code->chunk);
        chunk->used |= code->is_cell || code->file;
        add_part(arena, chunk, own, block);
    }
    if (!code->file)
        return;
    /* As in Entangled, a block with both a name and a file sends the whole chunk there. */
    Fragment *file = fragment_named(arena, chunks->by_path, &collector->files, code->file);
    if (!chunk || chunk->in_file != file)
        add_part(arena, file, chunk ? chunk : own, block);
    if (chunk)
        chunk->in_file = file;
}

static Fragment *follow_reference(Collector *collector, const char *name, Span span) {
    Fragment *fragment = find_fragment(collector->chunks, name);
    if (fragment) {
        fragment->used = true;
        return fragment;
    }
    Diagnostic *error =
        report_error(collector->context->diagnostics, span, "no chunk is named '%s'", name);
    const char *nearest = collector->searches++ < MOST_SEARCHES
                              ? text_nearest(name, collector->names.items, collector->names.count)
                              : NULL;
    if (nearest)
        add_hint(error, "did you mean '%s'?", nearest);
    else if (strchr(name, ' '))
        add_hint(error, "a name with spaces is given in a block's first line: //| id: %s", name);
    else
        add_hint(error, "define it in a block marked {#%s}", name);
    return NULL;
}

/* As in "<<step>>;", which stays as it is typed. */
static void check_shared_line(const Collector *collector, const CodeLine *line) {
    size_t indent = strspn(line->text, " \t");
    const char *start = line->text + indent;
    const char *close =
        text_starts_with(start, "<<") ? memmem(start, line->length - indent, ">>", 2) : NULL;
    size_t length = close ? (size_t)(close - start) + 2 : 0;
    const char *name = reference_name(collector->context->arena, start, length);
    if (name && indent + length < line->length && find_fragment(collector->chunks, name))
        add_hint(report_warning(collector->context->diagnostics,
                                span_part(line->span, indent, length),
                                "this does not stand for the chunk '%s'", name),
                 "a reference needs a line of its own");
}

static void split_lines(Collector *collector, Fragment *fragment) {
    Arena *arena = collector->context->arena;
    const Node *block = fragment->blocks.items[0];
    ChunkReferences references = chunk_references(arena, block);
    size_t next = 0;
    Span body = block->as.code->body;
    uint32_t number = body.source ? span_line(body) : 0;
    for (const char *text = block->text; *text; number++) {
        size_t offset = (size_t)(text - block->text), length = strcspn(text, "\n");
        Span span = body.source ? source_line(body.source, number) : block->span;
        if (body.source && length < span.end - span.start)
            span.start = span.end - (uint32_t)length;
        Line line = {.code = {"", text, length, block, span}};
        if (next < references.count && references.items[next].start < offset + length) {
            ChunkReference reference = references.items[next++];
            line.is_link = true;
            line.code.length = reference.start - offset;
            line.code.span = span_part(span, line.code.length, reference.length);
            line.inner = follow_reference(collector, reference.name, line.code.span);
        } else {
            check_shared_line(collector, &line.code);
        }
        vec_push(arena, &fragment->lines, line);
        text += length + (text[length] == '\n');
    }
}

/* ---- Checking ---- */

static void report_cycle(const Collector *collector, const Line *link) {
    Buffer cycle = {.arena = collector->context->arena};
    size_t from = 0;
    while (collector->open.items[from] != link->inner)
        from++;
    for (size_t i = from; i < collector->open.count; i++)
        if (collector->open.items[i]->name)
            buffer_printf(&cycle, "%s → ", collector->open.items[i]->name);
    report_error(collector->context->diagnostics, link->code.span,
                 "the chunk '%s' includes itself: %s%s", link->inner->name, buffer_text(&cycle),
                 link->inner->name);
}

static void measure(Collector *collector, Fragment *fragment);

static bool measure_link(Collector *collector, const Line *link) {
    if (link->inner->state == MEASURING) {
        report_cycle(collector, link);
        return false;
    }
    if (collector->open.count < DEEPEST_FRAGMENT)
        measure(collector, link->inner);
    if (link->inner->state == MEASURED && link->inner->height < DEEPEST_FRAGMENT)
        return true;
    report_error(collector->context->diagnostics, link->code.span,
                 "chunks are nested more than %d deep here", DEEPEST_REFERENCE);
    return false;
}

static void measure(Collector *collector, Fragment *fragment) {
    if (fragment->state != UNMEASURED)
        return;
    fragment->state = MEASURING;
    vec_push(collector->context->arena, &collector->open, fragment);
    for (size_t i = 0; i < fragment->lines.count; i++) {
        Line *line = &fragment->lines.items[i];
        if (line->inner && !measure_link(collector, line))
            line->inner = NULL;
        Size inner = line->inner ? line->inner->size : (Size){0};
        fragment->size.lines += 1 + inner.lines;
        fragment->size.bytes += inner.bytes + (1 + inner.lines) * (double)line->code.length;
        if (line->inner)
            fragment->height = MAX(fragment->height, line->inner->height + 1);
        fragment->faulty |= line->is_link && (!line->inner || line->inner->faulty);
    }
    collector->open.count--;
    fragment->state = MEASURED;
}

static bool is_too_large(Size size) {
    return !(size.lines <= MOST_LINES && size.bytes <= (double)MOST_MIB * 1024 * 1024);
}

/* Counts a file or a cell against the book's limit. */
static void admit(Collector *collector, Fragment *fragment) {
    Size total = {collector->total.lines + fragment->size.lines,
                  collector->total.bytes + fragment->size.bytes};
    fragment->refused = is_too_large(total);
    if (fragment->refused)
        report_error(collector->context->diagnostics, fragment->blocks.items[0]->span,
                     "with its chunks expanded, this takes the book's code over the limit of %d "
                     "lines or %d MiB",
                     MOST_LINES, MOST_MIB);
    else
        collector->total = total;
}

static void check_folders(const Collector *collector, Fragment *file) {
    const Context *context = collector->context;
    for (char *folder = arena_strdup(context->arena, file->name), *slash;
         (slash = strrchr(folder, '/'));) {
        *slash = '\0';
        if (g_hash_table_contains(collector->chunks->by_path, folder))
            report_error(context->diagnostics, node_attribute_span(file->blocks.items[0], "file"),
                         "cannot write the file '%s': '%s' is also a file", file->name, folder);
    }
}

/* A misspelled append would drop out of its program without a word. Names that differ in a digit
 * are taken for a series. */
static void warn_of_strays(Collector *collector) {
    Strings used = {0};
    for (size_t i = 0; i < collector->named.count; i++)
        if (collector->named.items[i]->used)
            vec_push(collector->context->arena, &used, collector->named.items[i]->name);
    for (size_t i = 0; i < collector->named.count; i++) {
        const Fragment *chunk = collector->named.items[i];
        if (chunk->used || strpbrk(chunk->name, "0123456789") ||
            label_kind(chunk->name) == LABEL_LISTING || collector->searches++ >= MOST_SEARCHES)
            continue;
        const char *nearest = text_nearest(chunk->name, used.items, used.count);
        if (nearest && strlen(nearest) > 3 && text_distance(chunk->name, nearest) <= 1)
            add_hint(report_warning(collector->context->diagnostics, chunk->blocks.items[0]->span,
                                    "nothing uses the chunk '%s'", chunk->name),
                     "did you mean to add to '%s'?", nearest);
    }
}

/* ---- Expanding ---- */

static void expand(Arena *arena, const Fragment *fragment, const char *indent, CodeLines *lines) {
    for (size_t i = 0; i < fragment->lines.count; i++) {
        const Line *line = &fragment->lines.items[i];
        CodeLine code = line->code;
        if (!line->is_link) {
            code.indent = code.length ? indent : "";
            vec_push(arena, lines, code);
        } else if (line->inner) {
            const char *deeper =
                code.length ? arena_printf(arena, "%s%.*s", indent, (int)code.length, code.text)
                            : indent;
            expand(arena, line->inner, deeper, lines);
        }
    }
}

static bool expand_whole(Arena *arena, const Fragment *fragment, CodeLines *lines) {
    if (fragment->refused || is_too_large(fragment->size))
        return false;
    expand(arena, fragment, "", lines);
    return !fragment->faulty;
}

bool chunks_expand(const Context *context, const Chunks *chunks, const Node *block,
                   CodeLines *lines) {
    return expand_whole(context->arena, g_hash_table_lookup(chunks->by_block, block), lines);
}

static TangledFile tangle_file(Arena *arena, const Fragment *fragment) {
    TangledFile file = {.path = fragment->name};
    file.complete = expand_whole(arena, fragment, &file.lines);
    const char *download = arena_printf(arena, "code/%s", file.path);
    Buffer text = {.arena = arena};
    for (size_t i = 0; i < file.lines.count; i++) {
        const CodeLine *line = &file.lines.items[i];
        buffer_add(&text, line->indent);
        buffer_add_bytes(&text, line->text, line->length);
        buffer_add_char(&text, '\n');
        if (!line->block->as.code->download)
            line->block->as.code->download = download;
    }
    for (size_t i = 0; i < fragment->blocks.count; i++)
        fragment->blocks.items[i]->as.code->download = download;
    file.text = buffer_text(&text);
    return file;
}

Chunks *chunks_collect(const Context *context, Manuscript *manuscript) {
    Arena *arena = context->arena;
    Chunks *chunks = NEW(arena, Chunks);
    *chunks = (Chunks){pointer_map(arena), string_map(arena), string_map(arena), {0}};
    Collector collector = {.context = context, .chunks = chunks};
    for (size_t i = 0; i < manuscript->chapters.count; i++)
        FOR_EACH_NODE(node, manuscript->chapters.items[i]->root)
            if (node->kind == NODE_CODE_BLOCK)
                gather_block(&collector, node);
    collector.names = sorted_keys(arena, chunks->by_name);
    for (size_t i = 0; i < collector.blocks.count; i++)
        split_lines(&collector, collector.blocks.items[i]);
    warn_of_strays(&collector);

    /* Chunks and files come first, so that a cycle is always met at a reference. */
    for (size_t i = 0; i < collector.named.count; i++)
        measure(&collector, collector.named.items[i]);
    for (size_t i = 0; i < collector.files.count; i++) {
        Fragment *file = collector.files.items[i];
        check_folders(&collector, file);
        measure(&collector, file);
        admit(&collector, file);
        vec_push(arena, &chunks->tangled, tangle_file(arena, file));
    }
    for (size_t i = 0; i < collector.blocks.count; i++) {
        Fragment *block = collector.blocks.items[i];
        measure(&collector, block);
        if (block->blocks.items[0]->as.code->is_cell)
            admit(&collector, block);
    }
    return chunks;
}

const TangledFiles *chunks_files(const Chunks *chunks) {
    return &chunks->tangled;
}

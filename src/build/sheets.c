#include "build/sheets.h"

#include "base/owned.h"
#include "base/parallel.h"
#include "base/path.h"
#include "base/text.h"
#include "build/edition.h"
#include "build/parameters.h"
#include "parse/chapter.h"
#include "parse/outline.h"
#include "pdf/pdf.h"
#include "resolve/anchors.h"

#include <string.h>

/* Seeds stay small enough for any generator that a sheet might use. */
enum { SEEDS = 1000000 };
enum { LONGEST_FILE_NAME = 60 };

typedef struct {
    const char *title; /* "Variant 3", or a student's name */
    const char *file;
    Parameters parameters;
    Book book;
} Variant;

typedef struct {
    const Context *context;
    const BuildOptions *options;
    const Source *source;
    Manuscript surroundings; /* the book's settings, and its chapters apart from the sheet */
    const Words *words;
    VEC(Variant) variants; /* the last is the key */
    Build build;
} Press;

static Manuscript read_surroundings(const Context *context, const BuildOptions *options,
                                    const char *sheet) {
    Outline outline = outline_load(context);
    size_t kept = 0;
    for (size_t i = 0; i < outline.entries.count; i++)
        if (!text_equal(outline.entries.items[i].file.path, sheet))
            outline.entries.items[kept++] = outline.entries.items[i];
    outline.entries.count = kept;
    Manuscript book = manuscript_load(context, &outline);
    book.settings.title = book.settings.subtitle = NULL;
    if (options->lang && language_find(options->lang)) {
        book.settings.lang = options->lang;
        book.settings.language = language_find(options->lang);
    }
    return book;
}

static Chapter *read_sheet(const Press *press, const char *stem) {
    return chapter_parse(press->context, press->source, stem, press->surroundings.settings.lang);
}

static void add_variant(Press *press, const char *title, const char *name, size_t seed,
                        Parameters columns) {
    Arena *arena = press->context->arena;
    Variant variant = {.title = title,
                       .file = arena_printf(arena, "%02zu%s%s.pdf", press->variants.count + 1,
                                            *name ? "-" : "", name)};
    vec_push(
        arena, &variant.parameters,
        (Parameter){.name = "seed", .value = arena_printf(arena, "%zu", seed), .varied = true});
    vec_push_all(arena, &variant.parameters, press->options->parameters);
    /* A spreadsheet's "Rate" also sets "rate", unless that has a column of its own. */
    for (size_t i = 0; i < columns.count; i++) {
        Parameter column = columns.items[i];
        column.name = owned_lower_case(arena, column.name);
        vec_push(arena, &variant.parameters, column);
    }
    vec_push_all(arena, &variant.parameters, columns);
    vec_push(arena, &press->variants, variant);
}

/* A seed follows from the name alone, so a student keeps it when others join or leave. */
static void plan_variants(Press *press, const SheetOrder *order, const Language *language) {
    Arena *arena = press->context->arena;
    for (size_t seed = 1; seed <= order->count; seed++)
        add_variant(press,
                    phrase(arena, press->words, language, "variant",
                           arena_printf(arena, "%zu", seed), NULL),
                    "", seed, (Parameters){0});
    GHashTable *seeds = pointer_map(arena);
    for (size_t i = 0; i < order->list.students.count; i++) {
        const Student *student = &order->list.students.items[i];
        const char *name = slug(arena, student->name);
        size_t seed = digest_of(bytes_of(name)).low % SEEDS + 1;
        while (!g_hash_table_add(seeds, GSIZE_TO_POINTER(seed)))
            seed++;
        glong length = MIN(g_utf8_strlen(name, -1), LONGEST_FILE_NAME);
        add_variant(press, student->name, owned(arena, g_utf8_substring(name, 0, length)), seed,
                    student->columns);
    }
}

static void add_byline(Arena *arena, Chapter *sheet, const char *text) {
    Node *paragraph = node_new(arena, NODE_PARAGRAPH, sheet->root->first->span);
    node_add_text(arena, node_add(arena, paragraph, NODE_STRONG), text);
    node_insert_after(sheet->root->first, paragraph);
}

/* Notes name their variant, or those of all variants would be merged into one. */
static void run_variant(const Press *press, const Variant *variant, const BuildOptions *options,
                        BuiltEdition *edition) {
    Context own = *press->context;
    own.diagnostics = diagnostics_new(own.arena);
    edition_run(&own, options, press->surroundings.chapters, edition);
    size_t count;
    Diagnostic *const *reports = diagnostics_sorted(own.diagnostics, &count);
    for (size_t i = 0; i < count; i++)
        if (reports[i]->severity <= SEVERITY_NOTE)
            reports[i]->message =
                arena_printf(own.arena, "%s: %s", variant->title, reports[i]->message);
    diagnostics_copy(press->context->diagnostics, own.diagnostics);
}

static BuiltEdition *build_variant(Press *press, const Variant *variant, Profile profile) {
    const Context *context = press->context;
    BuiltEdition *edition = NEW(context->arena, BuiltEdition);
    Chapter *sheet = read_sheet(press, variant->file);
    edition->manuscript.settings = press->surroundings.settings;
    edition->manuscript.settings.lang = sheet->lang;
    edition->manuscript.settings.language = sheet->language;
    vec_push(context->arena, &edition->manuscript.chapters, sheet);
    edition->book =
        (Book){.words = press->words, .profile = profile, .folder = "", .is_sheet = true};
    BuildOptions options = *press->options;
    options.parameters = variant->parameters;
    run_variant(press, variant, &options, edition);
    edition_resolve(context, &options, edition, output_new(context->arena));
    const char *key = word(press->words, sheet->language, "answer-key");
    add_byline(context->arena, sheet,
               profile == PROFILE_TEACHER
                   ? arena_printf(context->arena, "%s: %s", key, variant->title)
                   : variant->title);
    summary_add(&press->build.summary, edition);
    return edition;
}

/* A column that no program reads, such as an address, is fine, but it may be a slip for a
 * parameter that has no column. Gives whether any column is read. */
static bool check_columns(const Context *context, const ClassList *list, Strings asked) {
    Strings names = {0};
    for (size_t i = 0; i < list->headings.count; i++) {
        vec_push(context->arena, &names, list->headings.items[i]);
        vec_push(context->arena, &names, owned_lower_case(context->arena, list->headings.items[i]));
    }
    bool is_read = false;
    for (size_t i = 0; i < asked.count; i++) {
        const char *name = asked.items[i];
        const char *near = text_nearest(name, list->headings.items, list->headings.count);
        if (text_is_one_of(name, names.items, names.count))
            is_read = true;
        else if (near && strlen(name) > 2 && !text_equal(name, "seed") &&
                 g_ascii_tolower(*near) == g_ascii_tolower(*name))
            add_hint(report_warning(context->diagnostics, list->header,
                                    "no program reads the column '%s'", near),
                     "did you mean '%s'?", name);
    }
    return is_read;
}

/* The last of that name counts. */
static const char *seed_among(Parameters parameters) {
    for (size_t i = parameters.count; i-- > 0;)
        if (text_equal(parameters.items[i].name, "seed"))
            return parameters.items[i].value;
    return NULL;
}

static void check_variety(const Press *press, const ClassList *list, Strings asked) {
    const Context *context = press->context;
    if (check_columns(context, list, asked))
        return;
    if (!text_is_one_of("seed", asked.items, asked.count))
        add_hint(report_error(context->diagnostics, source_line(press->source, 1),
                              "all variants of this sheet would be the same"),
                 "derive its numbers from weft_param(\"seed\", 1)");
    else if (press->variants.count > 1 && seed_among(press->options->parameters))
        add_hint(report(context->diagnostics, SEVERITY_SETUP, (Span){0},
                        "with -P seed, all variants would be the same"),
                 "leave it out, and each variant gets a seed of its own");
}

static void append_to_key(Arena *arena, Book *key, const Book *solved) {
    if (!key->words) {
        *key = *solved;
        key->chapters = (Chapters){0};
        key->contents = key->solutions = (Nodes){0};
    }
    vec_push_all(arena, &key->chapters, solved->chapters);
    vec_push_all(arena, &key->contents, solved->contents);
}

static void print_variant(void *shared, size_t index, Arena *arena, size_t worker) {
    (void)worker;
    const Press *press = shared;
    const Variant *variant = &press->variants.items[press->variants.count - 1 - index];
    Context context = *press->context;
    context.arena = arena_new();
    context.jobs = 1;
    Bytes pdf = pdf_write(&context, &variant->book, press->build.hyphenator);
    output_add(press->build.output, variant->file, bytes_copy(arena, pdf));
    arena_free(context.arena);
}

Build build_sheets(const Context *context, const BuildOptions *options, const SheetOrder *order) {
    Press press = {.context = context,
                   .options = options,
                   .source = world_source(context, order->path, (Span){0}),
                   .surroundings = read_surroundings(context, options, order->path),
                   .words = words_load(context),
                   .build.output = output_new(context->arena)};
    if (!press.source)
        return press.build;
    const Language *language = read_sheet(&press, "sheet")->language;
    press.build.hyphenator = hyphenator_new(context, language);
    plan_variants(&press, order, language);
    Variant key = {.file = KEY_FILE};
    for (size_t i = 0; i < press.variants.count && !has_errors(context); i++) {
        Variant *variant = &press.variants.items[i];
        const BuiltEdition *solved = build_variant(&press, variant, PROFILE_TEACHER);
        if (!has_errors(context))
            parameters_check(context, options->parameters, solved->run.parameters);
        if (!has_errors(context) && i == 0)
            check_variety(&press, &order->list, solved->run.parameters);
        append_to_key(context->arena, &key.book, &solved->book);
        BuildSummary summary = press.build.summary;
        variant->book = build_variant(&press, variant, PROFILE_STUDENT)->book;
        press.build.summary = summary;
        if (has_errors(context))
            report(context->diagnostics, SEVERITY_NOTE, (Span){0},
                   "stopped at '%s', whose seed is %s", variant->title,
                   seed_among(variant->parameters));
    }
    if (has_errors(context))
        return press.build;
    vec_push(context->arena, &press.variants, key);
    parallel_for(context->arena, context->jobs, press.variants.count, print_variant, &press);
    press.build.woven = !has_errors(context);
    return press.build;
}

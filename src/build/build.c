#include "build/build.h"

#include "base/parallel.h"
#include "base/text.h"
#include "build/figure_files.h"
#include "build/parameters.h"
#include "build/update.h"
#include "html/html.h"
#include "parse/outline.h"
#include "parse/translation.h"
#include "pdf/pdf.h"
#include "resolve/draft.h"
#include "resolve/resolve.h"
#include "script/figures.h"
#include "script/filters.h"

#include <glib.h>

static void add_tangled_files(const Chunks *chunks, Output *output) {
    const TangledFiles *files = chunks_files(chunks);
    for (size_t i = 0; i < files->count; i++)
        output_add(output, files->items[i].path, bytes_of(files->items[i].text));
}

Output *build_tangled_files(const Context *context) {
    Outline outline = outline_load(context);
    Manuscript manuscript = manuscript_load(context, &outline);
    Output *output = output_new(context->arena);
    add_tangled_files(chunks_collect(context, &manuscript), output);
    return output;
}

/* "pt" asks for "pt-BR" too. */
static bool is_wanted(const BuildOptions *options, const Settings *settings) {
    return !options->lang || g_ascii_strcasecmp(options->lang, settings->lang) == 0 ||
           g_ascii_strcasecmp(options->lang, settings->language->code) == 0;
}

static void add_edition(Arena *arena, Build *build, Manuscript manuscript, const char *folder) {
    BuiltEdition *edition = NEW(arena, BuiltEdition);
    edition->manuscript = manuscript;
    edition->book.folder = folder;
    vec_push(arena, &build->editions, edition);
}

static void read_editions(const Context *context, const BuildOptions *options, Build *build) {
    Outline outline = outline_load(context);
    Manuscript original = manuscript_load(context, &outline);
    vec_push(context->arena, &build->langs, original.settings.lang);
    if (is_wanted(options, &original.settings))
        add_edition(context->arena, build, original, "");
    for (size_t i = 0; i < outline.translations.count; i++) {
        const Translation *translation = &outline.translations.items[i];
        vec_push(context->arena, &build->langs, translation->settings.lang);
        if (is_wanted(options, &translation->settings))
            add_edition(context->arena, build, translation_load(context, translation, &original),
                        translation->folder);
    }
    if (!build->editions.count)
        add_hint(report(context->diagnostics, SEVERITY_SETUP, (Span){0},
                        "this book has no edition in '%s'", options->lang),
                 "book.yaml names the languages under 'lang' and 'translations'");
}

static const Chunks *run_edition(const Context *context, const BuildOptions *options,
                                 BuiltEdition *edition, Output *output) {
    Manuscript *manuscript = &edition->manuscript;
    parameters_override(context->arena, &manuscript->settings, options->parameters);
    filters_apply(context, manuscript);
    const Chunks *chunks = chunks_collect(context, manuscript);
    add_tangled_files(chunks, output_below(context->arena, output, "code"));
    edition->run = run_manuscript(context, manuscript, chunks, &options->run, output);
    if (!has_errors(context))
        parameters_check(context, &manuscript->settings, edition->run.parameters);
    return chunks;
}

size_t build_update(const Context *context, const BuildOptions *options) {
    Build build = {.output = output_new(context->arena)};
    read_editions(context, options, &build);
    size_t changes = 0;
    for (size_t i = 0; i < build.editions.count; i++) {
        run_edition(context, options, build.editions.items[i], build.output);
        changes += update_chapters(context, &build.editions.items[i]->manuscript);
    }
    return changes;
}

static void compute_edition(const Context *context, const BuildOptions *options,
                            BuiltEdition *edition, Output *output) {
    Manuscript *manuscript = &edition->manuscript;
    const Chunks *chunks = run_edition(context, options, edition, output);
    figures_draw(context, manuscript);
    edition->coverage = verify_manuscript(context, manuscript, options->strict);
    resolve_book(context, manuscript, chunks, edition->coverage, edition->run, &edition->book);
}

static Editions list_editions(Arena *arena, const Build *build) {
    Editions editions = {0};
    for (size_t i = 0; i < build->editions.count; i++) {
        const Book *book = &build->editions.items[i]->book;
        Edition edition = {.lang = book->settings.lang,
                           .name = word(book->words, book->settings.language, "language"),
                           .folder = book->folder};
        for (size_t j = 0; j < book->chapters.count; j++)
            vec_push(arena, &edition.stems, book->chapters.items[j]->stem);
        vec_push(arena, &editions, edition);
    }
    return editions;
}

typedef struct {
    const Context *context;
    const Build *build;
    VEC(Format) formats;
} Weaving;

static void weave_one(void *shared, size_t index, Arena *arena, size_t worker) {
    (void)worker;
    const Weaving *weaving = shared;
    size_t edition_count = weaving->build->editions.count;
    const Book *book = &weaving->build->editions.items[index % edition_count]->book;
    Context context = *weaving->context;
    context.arena = arena;
    Output *output = output_below(arena, weaving->build->output, book->folder);
    Format format = weaving->formats.items[index / edition_count];
    if (format == FORMAT_PDF) {
        output_add(output, "book.pdf", pdf_write(&context, book));
    } else if (format == FORMAT_HTML) {
        html_write(&context, book, output);
        figure_files_for_pages(&context, book, output);
    } else {
        figure_files_for_slides(&context, book, output);
    }
}

static void weave(const Context *context, const BuildOptions *options, Build *build) {
    static const Format slowest_first[] = {FORMAT_PDF, FORMAT_PNG, FORMAT_HTML};
    Editions editions = list_editions(context->arena, build);
    for (size_t i = 0; i < build->editions.count; i++) {
        Book *book = &build->editions.items[i]->book;
        book->editions = editions;
        book->has_pdf = options->formats & FORMAT_PDF;
        if (has_errors(context))
            draft_mark_errors(context, book);
    }
    Weaving weaving = {.context = context, .build = build};
    for (size_t i = 0; i < COUNT_OF(slowest_first); i++)
        if (options->formats & slowest_first[i])
            vec_push(context->arena, &weaving.formats, slowest_first[i]);
    parallel_for(context->arena, context->jobs, weaving.formats.count * build->editions.count,
                 weave_one, &weaving);
}

static void add_to_summary(BuildSummary *summary, const BuiltEdition *edition) {
    for (size_t i = 0; i < edition->book.chapters.count; i++)
        summary->chapters += edition->book.chapters.items[i]->source != NULL;
    summary->ran += edition->run.ran;
    summary->cached += edition->run.cached;
    coverage_add(&summary->coverage, edition->coverage);
}

Build build_book(const Context *context, const BuildOptions *options) {
    Build build = {.output = output_new(context->arena)};
    read_editions(context, options, &build);
    const Words *words = words_load(context);
    for (size_t i = 0; i < build.editions.count; i++) {
        BuiltEdition *edition = build.editions.items[i];
        edition->book.words = words;
        edition->book.profile = options->profile;
        compute_edition(context, options, edition,
                        output_below(context->arena, build.output, edition->book.folder));
        add_to_summary(&build.summary, edition);
    }
    Severity fatal = options->keep_going ? SEVERITY_SETUP : SEVERITY_ERROR;
    if (!options->formats || diagnostics_count(context->diagnostics, fatal))
        return build;
    weave(context, options, &build);
    build.woven = !diagnostics_count(context->diagnostics, fatal);
    return build;
}

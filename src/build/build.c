#include "build/build.h"

#include "base/parallel.h"
#include "base/text.h"
#include "build/edition.h"
#include "build/figure_files.h"
#include "build/linked_files.h"
#include "build/parameters.h"
#include "build/update.h"
#include "html/html.h"
#include "lab/compile.h"
#include "parse/outline.h"
#include "parse/translation.h"
#include "pdf/pdf.h"
#include "resolve/draft.h"

#include <glib.h>

static Outline read_outline(const Context *context) {
    Outline outline = outline_load(context);
    if (!outline.entries.count)
        add_hint(report(context->diagnostics, SEVERITY_SETUP, (Span){0},
                        "there is no book here: the folder 'chapters' holds no Markdown file"),
                 "'weft new DIR' makes a book to start from");
    return outline;
}

Output *build_tangled_files(const Context *context) {
    Outline outline = read_outline(context);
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
    Outline outline = read_outline(context);
    if (options->formats & FORMAT_PDF)
        build->hyphenator = hyphenator_new(context, outline.settings.language);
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

size_t build_update(const Context *context, const BuildOptions *options) {
    Build build = {.output = output_new(context->arena)};
    read_editions(context, options, &build);
    size_t changes = 0;
    for (size_t i = 0; i < build.editions.count; i++) {
        edition_run(context, options, (Chapters){0}, build.editions.items[i]);
        changes += update_chapters(context, &build.editions.items[i]->manuscript);
    }
    return changes;
}

static Edition describe_edition(Arena *arena, const Book *book) {
    Edition edition = {.lang = book->settings.lang, .folder = book->folder};
    for (size_t i = 0; i < book->chapters.count; i++)
        vec_push(arena, &edition.stems, book->chapters.items[i]->stem);
    return edition;
}

/* In the order of book.yaml. One that is built now takes the place of its earlier self. */
static Editions list_editions(Arena *arena, const BuildOptions *options, const Build *build) {
    Editions known = {0}, editions = {0};
    for (size_t i = 0; i < build->editions.count; i++)
        vec_push(arena, &known, describe_edition(arena, &build->editions.items[i]->book));
    vec_push_all(arena, &known, options->neighbours);
    for (size_t i = 0; i < build->langs.count; i++) {
        for (size_t j = 0; j < known.count; j++) {
            Edition edition = known.items[j];
            if (!text_equal(edition.lang, build->langs.items[i]))
                continue;
            edition.name = word(build->words, language_find(edition.lang), "language");
            vec_push(arena, &editions, edition);
            break;
        }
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
        output_add(output, "book.pdf", pdf_write(&context, book, weaving->build->hyphenator));
    } else if (format == FORMAT_HTML) {
        html_write(&context, book, output);
        figure_files_for_pages(&context, book, output);
    } else {
        figure_files_for_slides(&context, book, output);
    }
}

static void weave(const Context *context, const BuildOptions *options, Build *build) {
    static const Format slowest_first[] = {FORMAT_PDF, FORMAT_PNG, FORMAT_HTML};
    Editions editions = list_editions(context->arena, options, build);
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

static void compile_labs(const Context *context, const BuildOptions *options, const Build *build) {
    Books books = {0};
    for (size_t i = 0; i < build->editions.count; i++)
        vec_push(context->arena, &books, &build->editions.items[i]->book);
    labs_compile(context, &options->run, books);
}

Build build_book(const Context *context, const BuildOptions *options) {
    Build build = {.output = output_new(context->arena)};
    read_editions(context, options, &build);
    build.words = words_load(context);
    for (size_t i = 0; i < build.editions.count; i++) {
        BuiltEdition *edition = build.editions.items[i];
        edition->book.words = build.words;
        edition->book.profile = options->profile;
        edition_run(context, options, (Chapters){0}, edition);
        if (!has_errors(context))
            parameters_check(context, edition->manuscript.settings.parameters,
                             edition->run.parameters);
        edition_resolve(context, options, edition,
                        output_below(context->arena, build.output, edition->book.folder));
        linked_files_add(context, &build, &edition->book, options->formats & FORMAT_HTML);
        summary_add(&build.summary, edition);
    }
    Severity fatal = options->keep_going ? SEVERITY_SETUP : SEVERITY_ERROR;
    if (options->formats & FORMAT_HTML && !diagnostics_count(context->diagnostics, fatal))
        compile_labs(context, options, &build);
    if (!options->formats || diagnostics_count(context->diagnostics, fatal))
        return build;
    weave(context, options, &build);
    build.woven = !diagnostics_count(context->diagnostics, fatal);
    return build;
}

#include "build/edition.h"

#include "build/parameters.h"
#include "build/profile.h"
#include "lab/starters.h"
#include "resolve/resolve.h"
#include "run/readers_copy.h"
#include "script/figures.h"
#include "script/filters.h"

void add_tangled_files(const Chunks *chunks, Output *output) {
    const TangledFiles *files = chunks_files(chunks);
    for (size_t i = 0; i < files->count; i++)
        output_add(output, files->items[i].path, bytes_of(files->items[i].text));
}

void edition_run(const Context *context, const BuildOptions *options, Chapters lenders,
                 BuiltEdition *edition) {
    Manuscript *manuscript = &edition->manuscript;
    parameters_override(context->arena, &manuscript->settings, options->parameters);
    filters_apply(context, manuscript);
    Manuscript all = {.settings = manuscript->settings};
    vec_push_all(context->arena, &all.chapters, lenders);
    vec_push_all(context->arena, &all.chapters, manuscript->chapters);
    edition->chunks = chunks_collect(context, &all);
    edition->run = run_manuscript(context, manuscript, edition->chunks, &options->run);
}

void edition_resolve(const Context *context, const BuildOptions *options, BuiltEdition *edition,
                     Output *output) {
    Manuscript *manuscript = &edition->manuscript;
    Book *book = &edition->book;
    figures_draw(context, manuscript, options->formats & FORMAT_HTML);
    edition->coverage = verify_manuscript(context, manuscript, options->strict);
    profile_apply(context, manuscript, edition->chunks, book);
    /* For chapters that were taken from others or cut down, whose faults have been reported. */
    Context quiet = *context;
    quiet.diagnostics = diagnostics_new(context->arena);
    bool for_students = book->profile == PROFILE_STUDENT;
    if (for_students || book->is_sheet)
        edition->chunks = chunks_collect(&quiet, manuscript);
    Programs starters =
        for_students ? programs_plan(&quiet, edition->chunks, manuscript) : (Programs){0};
    Output *code = output_new(context->arena);
    add_tangled_files(edition->chunks, output_below(context->arena, code, "code"));
    readers_code_add(context, manuscript, edition->chunks, code);
    resolve_book(context, manuscript, edition->chunks, edition->coverage, edition->run, book);
    book->labs = labs_read(context, book, &edition->run);
    if (for_students)
        labs_find_starters(&quiet, book->labs, starters,
                           &(Supplies){edition->chunks, &manuscript->settings.parameters, true});
    profile_add_code(context, code, book, output);
}

void summary_add(BuildSummary *summary, const BuiltEdition *edition) {
    for (size_t i = 0; i < edition->book.chapters.count; i++)
        summary->chapters += edition->book.chapters.items[i]->source != NULL;
    summary->ran += edition->run.ran;
    summary->cached += edition->run.cached;
    coverage_add(&summary->coverage, edition->coverage);
}

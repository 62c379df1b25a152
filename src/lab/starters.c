#include "lab/starters.h"

#include "base/owned.h"
#include "base/text.h"
#include "tangle/starter.h"

/* From a block to its cell, for all the programs. */
static GHashTable *cells_by_block(Arena *arena, Programs programs) {
    GHashTable *cells = pointer_map(arena);
    for (size_t i = 0; i < programs.count; i++) {
        const Steps *steps = &programs.items[i]->steps;
        for (size_t j = 0; j < steps->count; j++)
            g_hash_table_insert(cells, steps->items[j].node, (gpointer)steps->items[j].cell);
    }
    return cells;
}

/* The same steps with the students' cells; NULL if one of those is faulty. */
static const Program *with_cells(Arena *arena, const Program *whole, GHashTable *cells) {
    Program *program = NEW(arena, Program);
    *program = *whole;
    program->steps = (Steps){0};
    for (size_t i = 0; i < whole->steps.count; i++) {
        Step step = whole->steps.items[i];
        if (step.cell && !(step.cell = g_hash_table_lookup(cells, step.node)))
            return NULL;
        vec_push(arena, &program->steps, step);
    }
    return program;
}

/* Files from the book's folder have not been blanked yet. */
static JobFiles blanked(Arena *arena, JobFiles files) {
    JobFiles copies = {0};
    for (size_t i = 0; i < files.count; i++) {
        JobFile file = files.items[i];
        const char *starter = starter_code(arena, file.bytes.data, "").text;
        if (starter) {
            file.bytes = bytes_of(starter);
            file.digest = digest_of(file.bytes);
        }
        vec_push(arena, &copies, file);
    }
    return copies;
}

static const Job *starter_job(const Context *context, const Supplies *supplies, const Job *whole,
                              GHashTable *cells) {
    Arena *arena = context->arena;
    const Program *program = with_cells(arena, whole->program, cells);
    const Job *job = program ? job_prepare(context, supplies, program, TEXT_FOR_WEFT) : NULL;
    if (!job)
        return NULL;
    Job *starter = NEW(arena, Job);
    *starter = (Job){program, whole->options, blanked(arena, job->code), blanked(arena, job->data),
                     job->text};
    return starter;
}

static bool have_same_text(const Job *a, const Job *b) {
    return text_equal(a->text.text, b->text.text) &&
           digest_equal(job_files_digest(a->code), job_files_digest(b->code)) &&
           digest_equal(job_files_digest(a->data), job_files_digest(b->data));
}

void labs_find_starters(const Context *context, const Labs *labs, Programs programs,
                        const Supplies *supplies) {
    GHashTable *cells = cells_by_block(context->arena, programs);
    for (size_t i = 0; labs && i < labs->list.count; i++) {
        Lab *lab = labs->list.items[i];
        lab->starter = starter_job(context, supplies, lab->job, cells);
        lab->may_hold_solution = !lab->starter || !have_same_text(lab->job, lab->starter);
    }
}

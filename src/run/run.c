#include "run/run.h"

#include "base/owned.h"
#include "base/parallel.h"
#include "run/cache.h"
#include "run/deep.h"
#include "run/doubts.h"
#include "run/figure_data.h"

#include <string.h>

enum { MOST_ROUNDS = 10 }; /* of compiling one program, each without what failed in the last */

/* What came of one program. */
typedef struct {
    FinishedProgram finished; /* zeroed if it failed */
    Strings parameters;
    bool ran, cached;
} Summary;

typedef struct {
    const Context *context;
    Runner runner;
    Programs programs;
    Summary *summaries;
} Batch;

static void explain(const Runner *runner, const Context *context, const Job *job) {
    size_t first = program_first_own_step(job->program);
    report(context->diagnostics, SEVERITY_REASON, job_step_span(job, first),
           "this program runs because %s",
           runner->options->deep ? "--deep ignores the cache"
                                 : cache_miss_reason(runner, context, job));
}

/* Gives the job as it was built, or NULL if it could not be tried. */
static const Job *run_afresh(Runner *runner, const Context *context, const Job *job,
                             Execution *execution) {
    if (runner->options->explain)
        explain(runner, context, job);
    if (!execute(runner, context, job, WAY_USUAL, execution))
        return NULL;
    try_doubted_results(runner, context, job, execution);
    return try_doubted_variables(runner, context, job, execution);
}

/* Gives the faults if the program would get further without their steps. */
static Faults run_job(Runner *runner, const Context *context, const Job *job, Summary *summary) {
    Execution *execution = NEW(context->arena, Execution);
    bool cached = !runner->options->deep && cache_get(runner, context, job, execution);
    const Job *built = cached ? job : run_afresh(runner, context, job, execution);
    if (!built)
        return (Faults){0};
    summary->ran |= !cached;
    summary->cached = !summary->ran;
    Verdict verdict = judge(context->arena, job, execution);
    apply_verdict(runner, context, job, execution, &verdict);
    if (verdict.as_meant && runner->options->deep)
        check_deeply(runner, context, built, execution);
    else if (verdict.as_meant && !cached)
        cache_put(runner, context, job, execution);
    if (verdict.as_meant && !job->program->cut_short)
        summary->finished = (FinishedProgram){job, &execution->results};
    vec_push_all(context->arena, &summary->parameters, execution->results.parameters);
    return !execution->compiled || verdict.value_stopped_it ? verdict.faults : (Faults){0};
}

/* The program without the values that failed, up to the first cell that did not compile.
 * Running that lets one build find the false claims too. NULL if nothing of its own is left. */
static const Program *sound_part(Arena *arena, const Program *program, Faults faults) {
    bool *faulty = NEW_ARRAY(arena, bool, program->steps.count);
    for (size_t i = 0; i < faults.count; i++) {
        if (faults.items[i].place.step >= program->steps.count)
            return NULL;
        faulty[faults.items[i].place.step] = true;
    }
    Program *part = NEW(arena, Program);
    *part = *program;
    part->steps = (Steps){0};
    for (size_t i = 0; i < program->steps.count; i++) {
        if (faulty[i] && program->steps.items[i].cell) {
            part->cut_short = true;
            break;
        }
        if (!faulty[i])
            vec_push(arena, &part->steps, program->steps.items[i]);
    }
    return part->steps.count && vec_last(&part->steps).role == STEP_OWN ? part : NULL;
}

/* A parameter is known even if this run never reached the call that reads it. */
static void add_named_parameters(Arena *arena, const char *text, Strings *names) {
    static const char call[] = "weft_param(\"";
    while ((text = strstr(text, call))) {
        text += strlen(call);
        vec_push(arena, names, arena_strndup(arena, text, strcspn(text, "\"\n")));
    }
}

static void run_program(void *shared, size_t index, Arena *arena, size_t worker) {
    (void)worker;
    Batch *batch = shared;
    Runner *runner = &batch->runner;
    Context context = *batch->context;
    context.arena = arena;
    Summary *summary = &batch->summaries[index];
    const Job *job =
        job_prepare(&context, &runner->supplies, batch->programs.items[index], TEXT_FOR_WEFT);
    if (job) {
        add_named_parameters(arena, job->text.text, &summary->parameters);
        for (size_t i = 0; i < job->code.count; i++)
            add_named_parameters(arena, job->code.items[i].bytes.data, &summary->parameters);
    }
    for (int round = 0; job && runner->compiler && round < MOST_ROUNDS; round++) {
        Faults faults = run_job(runner, &context, job, summary);
        const Program *part = faults.count ? sound_part(arena, job->program, faults) : NULL;
        job = part ? job_prepare(&context, &runner->supplies, part, TEXT_FOR_WEFT) : NULL;
    }
    runner_advance(runner, 1);
}

static void run_programs(Batch *batch) {
    const Context *context = batch->context;
    Runner *runner = &batch->runner;
    Arena *lasting = arena_new(); /* until the last program has ended */
    runner->scratch = scratch_new(lasting);
    runner->timed_out = pointer_map(lasting);
    runner->total = batch->programs.count;
    const char *command = g_getenv("CC");
    runner->compiler = compiler_find(runner, context, command && *command ? command : "cc", true);
    if (runner->compiler && runner->options->deep)
        runner->other_compiler =
            compiler_find(runner, context, runner->compiler->is_clang ? "gcc" : "clang", false);
    parallel_for(context->arena, context->jobs, batch->programs.count, run_program, batch);
    arena_free(lasting);
    if (runner->cancelled)
        report_error(context->diagnostics, (Span){0}, "the build was cancelled");
}

static RunReport summarise(const Batch *batch) {
    Arena *arena = batch->context->arena;
    const Compiler *compiler = batch->runner.compiler;
    RunReport summary = {.compiler = compiler ? compiler->name : NULL, .flags = USUAL_FLAGS};
    GHashTable *parameters = string_map(arena);
    for (size_t i = 0; i < batch->programs.count; i++) {
        summary.ran += batch->summaries[i].ran;
        summary.cached += batch->summaries[i].cached;
        if (batch->summaries[i].finished.job)
            vec_push(arena, &summary.finished, batch->summaries[i].finished);
        Strings names = batch->summaries[i].parameters;
        for (size_t j = 0; j < names.count; j++)
            g_hash_table_add(parameters, (gpointer)names.items[j]);
    }
    summary.parameters = sorted_keys(arena, parameters);
    return summary;
}

RunReport run_manuscript(const Context *context, Manuscript *manuscript, const Chunks *chunks,
                         const RunOptions *options) {
    Supplies supplies = {chunks, &manuscript->settings.parameters, options->unconfined};
    Batch batch = {context, .runner = {.options = options, .supplies = supplies},
                   .programs = programs_plan(context, chunks, manuscript)};
    batch.summaries = NEW_ARRAY(context->arena, Summary, batch.programs.count);
    if (batch.programs.count)
        run_programs(&batch);
    const Data **data = NEW_ARRAY(context->arena, const Data *, batch.programs.count);
    for (size_t i = 0; i < batch.programs.count; i++)
        if (batch.summaries[i].finished.job)
            data[i] = &batch.summaries[i].finished.results->data;
    share_data(context->arena, manuscript, batch.programs, data);
    return summarise(&batch);
}

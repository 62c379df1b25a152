#include "run/outcome.h"

#include "base/number.h"
#include "base/owned.h"
#include "base/path.h"
#include "doc/value.h"

#include <float.h>
#include <string.h>

static void add_fault(Arena *arena, Verdict *verdict, Span span, const char *message,
                      const char *hint) {
    vec_push(arena, &verdict->faults, (Fault){{span, SIZE_MAX, NULL}, message, NULL, hint});
}

/* The reader sees only the cell, so lines are counted within it. */
static void show_fault(Buffer *failure, const Job *job, const Fault *fault, const char *label) {
    const Node *block = vec_last(&job->program->steps).node;
    Span body = block->as.code->body;
    if (fault->place.block == block && body.source == fault->place.span.source)
        buffer_printf(failure, "line %u: ", span_line(fault->place.span) - span_line(body) + 1);
    buffer_printf(failure, "%s%s\n", label, fault->message);
}

static Verdict judge_compile_failure(Arena *arena, const Job *job, const Process *compiler) {
    Verdict verdict = {.faults = compile_faults(arena, job, compiler)};
    size_t example = job->program->steps.count - 1;
    if (job->options.expectation != EXPECT_COMPILE_ERROR || compiler->ending != ENDED_BY_EXIT)
        return verdict;
    Buffer failure = {.arena = arena};
    Faults earlier = {0};
    for (size_t i = 0; i < verdict.faults.count; i++) {
        if (verdict.faults.items[i].place.step < example)
            vec_push(arena, &earlier, verdict.faults.items[i]);
        show_fault(&failure, job, &verdict.faults.items[i], "error: ");
    }
    return earlier.count ? (Verdict){.faults = earlier}
                         : (Verdict){.settled = example + 1, .failure = failure.data};
}

static void judge_example(Arena *arena, const Job *job, const Execution *execution, Stop stop,
                          const Fault *fault, Verdict *verdict) {
    const Options *options = &job->options;
    bool crashes = options->expectation == EXPECT_CRASH;
    if (crashes ? stop == STOP_CRASH
                : stop <= STOP_EXIT && execution->process.code == options->expected_status) {
        Buffer failure = {.arena = arena};
        show_fault(&failure, job, fault, "");
        verdict->failure = failure.data;
        verdict->settled = job->program->steps.count;
        return;
    }
    const char *meant =
        crashes ? "crash" : arena_printf(arena, "exit with status %d", options->expected_status);
    add_fault(
        arena, verdict, options->expectation_span,
        arena_printf(arena, "this example is meant to %s, but %s", meant,
                     stop == STOP_NONE ? "it ran without a fault" : "it failed in another way"),
        stop == STOP_NONE ? "mend the example, or take expect= away" : NULL);
    if (stop != STOP_NONE)
        vec_last(&verdict->faults).detail = fault->message;
}

static int significant_digits(const char *number) {
    int digits = 0;
    for (const char *at = number; *at && !strchr("eE\\×^", *at); at++)
        digits += g_ascii_isdigit(*at) && (digits || *at != '0');
    return digits;
}

const char *as_printed(Arena *arena, const Value *value, Scalar result) {
    const char *format = value->format;
    if (value->claim && result.kind == SCALAR_REAL)
        format = arena_printf(arena, "%%.%dg",
                              CLAMP(significant_digits(value->claim), 1, DBL_DECIMAL_DIG));
    if (format && number_format_problem(format))
        format = NULL;
    return number_format(arena, result, format, language_find("en"), NOTATION_TEXT);
}

static bool shows_lost_digits(Arena *arena, const Value *value, StepResult result) {
    return result.narrowed &&
           significant_digits(value->claim ? value->claim
                                           : as_printed(arena, value, result.value)) > DBL_DIG;
}

static void judge_results(Arena *arena, const Job *job, const Execution *execution,
                          Verdict *verdict) {
    for (size_t i = 0; i < verdict->settled; i++) {
        const Value *value = node_value(job->program->steps.items[i].node);
        Span span = job_step_span(job, i);
        if (execution->reads_unset_memory && i == execution->unset_step) {
            add_fault(arena, verdict, span,
                      value ? "this value comes from memory that was never initialised"
                            : "this cell's results come from memory that was never initialised",
                      "give each variable and each element a value before it is read");
            verdict->settled = i;
        } else if (value && shows_lost_digits(arena, value, execution->results.steps[i])) {
            add_fault(arena, verdict, span, "the text can show only 15 digits of this long double",
                      "ask for fewer, or print it in a cell");
            vec_last(&verdict->faults).place.step = i;
        } else if (value && execution->results.steps[i].undecided) {
            add_fault(arena, verdict, span,
                      "this condition is NaN, which is neither true nor false",
                      "mend the code, or test for it with isnan()");
            vec_last(&verdict->faults).place.step = i;
        }
    }
}

/* exit(0), return and goto can all leave steps out without any failure. */
static void judge_completeness(Arena *arena, const Job *job, const Results *results,
                               Verdict *verdict) {
    const Steps *steps = &job->program->steps;
    size_t done = 0;
    while (done < steps->count && (steps->items[done].cell ? results->steps[done].reached
                                                           : results->steps[done].has_value))
        done++;
    verdict->settled = done;
    if (done < steps->count)
        add_fault(arena, verdict,
                  job_step_span(job, results->steps[done].reached ? done : done - 1),
                  "the program stopped here, before the cells and values that follow",
                  "a chapter's cells are one program, which exit() and return end");
    else if (results->problem)
        add_fault(arena, verdict, job_step_span(job, results->problem_step), results->problem,
                  NULL);
}

static Verdict judge_run(Arena *arena, const Job *job, const Execution *execution) {
    Verdict verdict = {0};
    Fault fault;
    Stop stop = run_fault(arena, job, execution, &fault);
    if (job->options.expectation && fault.place.step == job->program->steps.count - 1) {
        judge_example(arena, job, execution, stop, &fault, &verdict);
    } else if (stop == STOP_NONE) {
        judge_completeness(arena, job, &execution->results, &verdict);
    } else {
        verdict.settled = fault.place.step;
        verdict.value_stopped_it = !job->program->steps.items[fault.place.step].cell;
        vec_push(arena, &verdict.faults, fault);
    }
    judge_results(arena, job, execution, &verdict);
    return verdict;
}

Verdict judge(Arena *arena, const Job *job, const Execution *execution) {
    Verdict verdict = {0};
    if (!execution->compiled)
        verdict = judge_compile_failure(arena, job, &execution->process);
    else if (job->options.expectation != EXPECT_COMPILE_ERROR)
        verdict = judge_run(arena, job, execution);
    else
        add_fault(arena, &verdict, job->options.expectation_span,
                  "this example is meant not to compile, but it does",
                  "mend the example, or take expect= away");
    verdict.as_meant = verdict.faults.count == 0;
    return verdict;
}

/* A program may cope with a refusal, so it is a warning and not an error. */
static void warn_of_refusal(const Runner *runner, const Context *context, const Job *job,
                            Denial denial) {
    Arena *arena = context->arena;
    const char *asked = owned(arena, g_utf8_make_valid(denial.path, -1));
    const char *path = path_resolve(arena, "", asked);
    bool was_not_given = !denial.exists && path && !world_read(context->world, path)->problem;
    if (!was_not_given && (runner->options->unconfined || (!denial.exists && path)))
        return;
    Diagnostic *warning =
        report_warning(context->diagnostics, job_step_span(job, denial.step),
                       "the program was refused access to %s",
                       *asked ? arena_printf(arena, "'%s'", asked) : "the network");
    if (was_not_given)
        add_hint(warning, "inputs=\"%s\" in the cell's braces lets it read the file", path);
    else
        add_hint(warning, "programs read data/ and the book's files named in inputs=, and write "
                          "only new files in their own folder; for a book that you trust, "
                          "--unconfined lifts this");
}

static void apply_step(Arena *arena, const Job *job, const Execution *execution,
                       const Verdict *verdict, size_t index, bool varied) {
    const Step *step = &job->program->steps.items[index];
    bool settled = index < verdict->settled;
    if (step->cell) {
        CodeBlock *code = step->node->as.code;
        code->ran = settled;
        code->varied = varied;
        code->failure = verdict->failure;
        code->output =
            execution->results.steps ? execution_output(arena, job, execution, index) : NULL;
    } else {
        Value *value = node_value(step->node);
        for (size_t i = 0; i < verdict->faults.count; i++)
            settled &= verdict->faults.items[i].place.step != index;
        value->computed = settled;
        value->varied = varied;
        value->result = settled ? execution->results.steps[index].value : (Scalar){0};
    }
}

void apply_verdict(const Runner *runner, const Context *context, const Job *job,
                   const Execution *execution, const Verdict *verdict) {
    for (size_t i = 0; i < verdict->faults.count; i++) {
        const Fault *fault = &verdict->faults.items[i];
        Diagnostic *error =
            report_error(context->diagnostics, fault->place.span, "%s", fault->message);
        if (fault->detail)
            add_detail(error, fault->detail);
        if (fault->hint)
            add_hint(error, "%s", fault->hint);
    }
    const Results *results = &execution->results;
    bool varied = false;
    for (size_t i = 0; i < results->parameters.count; i++) {
        const Parameter *parameter = runner_parameter(runner, results->parameters.items[i]);
        varied |= parameter && parameter->varied;
    }
    for (size_t i = 0; i < job->program->steps.count; i++)
        if (job->program->steps.items[i].role == STEP_OWN)
            apply_step(context->arena, job, execution, verdict, i, varied);
    for (size_t i = 0; i < results->denials.count; i++)
        warn_of_refusal(runner, context, job, results->denials.items[i]);
}

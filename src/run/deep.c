#include "run/deep.h"

#include "base/text.h"
#include "doc/value.h"

#include <math.h>
#include <string.h>

typedef struct {
    const Context *context;
    const Job *job;
    const Execution *usual, *other;
    const char *how, *hint; /* of the other way */
    bool *reported;         /* for each step */
} Comparison;

static Diagnostic *differs(const Comparison *comparison, size_t step, const char *message) {
    Diagnostic *error = report_error(comparison->context->diagnostics,
                                     job_step_span(comparison->job, step), "%s", message);
    add_hint(error, "%s", comparison->hint);
    comparison->reported[step] = true;
    return error;
}

static void compare_value(const Comparison *comparison, size_t step) {
    Arena *arena = comparison->context->arena;
    const Node *node = comparison->job->program->steps.items[step].node;
    const Value *value = node_value(node);
    const char *usual = as_printed(arena, value, comparison->usual->results.steps[step].value);
    const char *other = as_printed(arena, value, comparison->other->results.steps[step].value);
    if (!text_equal(usual, other))
        differs(comparison, step,
                arena_printf(arena, "'%s' is %s, but %s %s", value->expression, usual, other,
                             comparison->how));
}

static void compare_output(const Comparison *comparison, size_t step) {
    Arena *arena = comparison->context->arena;
    const char *usual = execution_output(arena, comparison->job, comparison->usual, step);
    const char *other = execution_output(arena, comparison->job, comparison->other, step);
    if (text_equal(usual, other))
        return;
    usual = usual ? usual : "";
    other = other ? other : "";
    size_t line = 0;
    for (size_t at = 0; usual[at] == other[at]; at++)
        line = usual[at] == '\n' ? at + 1 : line;
    add_detail(differs(comparison, step,
                       arena_printf(arena, "this cell prints something else %s", comparison->how)),
               arena_printf(arena, "- %.*s\n+ %.*s", (int)strcspn(usual + line, "\n"), usual + line,
                            (int)strcspn(other + line, "\n"), other + line));
}

static bool looks_the_same(Scalar a, Scalar b) {
    if (a.kind == SCALAR_TEXT || b.kind == SCALAR_TEXT)
        return a.kind == b.kind && text_equal(a.text, b.text);
    double x = scalar_number(a), y = scalar_number(b);
    return x == y || (isnan(x) && isnan(y)) || fabs(x - y) <= 1e-6 * fmax(fabs(x), fabs(y)) + 1e-12;
}

static bool same_table(const DataTable *a, const DataTable *b) {
    bool same = a->cells.count == b->cells.count;
    for (size_t i = 0; same && i < a->cells.count; i++)
        same = looks_the_same(a->cells.items[i], b->cells.items[i]);
    return same;
}

static bool same_grid(const DataGrid *a, const DataGrid *b) {
    bool same = a->rows == b->rows && a->columns == b->columns;
    for (size_t i = 0; same && i < a->rows * a->columns; i++)
        same = looks_the_same(real_scalar(a->values[i]), real_scalar(b->values[i]));
    return same;
}

static void compare_data(const Comparison *comparison) {
    const Data *usual = &comparison->usual->results.data, *other = &comparison->other->results.data;
    const char *name = NULL;
    for (size_t i = 0; !name && i < usual->tables.count; i++)
        if (i >= other->tables.count || !same_table(usual->tables.items[i], other->tables.items[i]))
            name = usual->tables.items[i]->name;
    for (size_t i = 0; !name && i < usual->grids.count; i++)
        if (i >= other->grids.count || !same_grid(usual->grids.items[i], other->grids.items[i]))
            name = usual->grids.items[i]->name;
    if (name)
        differs(comparison, comparison->job->program->steps.count,
                arena_printf(comparison->context->arena, "the data '%s' is different %s", name,
                             comparison->how));
}

static void compare(const Comparison *comparison) {
    const Steps *steps = &comparison->job->program->steps;
    for (size_t i = 0; i < steps->count; i++)
        if (steps->items[i].role == STEP_OWN && !comparison->reported[i])
            (steps->items[i].cell ? compare_output : compare_value)(comparison, i);
    if (!comparison->reported[steps->count])
        compare_data(comparison);
}

static void describe(Comparison *comparison, const Runner *runner, Way way) {
    if (way == WAY_AGAIN) {
        comparison->how = "in another run";
        comparison->hint = "it depends on the clock, on addresses or on chance";
        return;
    }
    comparison->hint = "it depends on uninitialised memory, on the order of evaluation, or on more "
                       "digits than are certain";
    comparison->how = way == WAY_OTHER_LEVEL ? "at another optimisation level"
                                             : arena_printf(comparison->context->arena, "with %s",
                                                            runner->other_compiler->name);
}

static Way last_way(const Runner *runner, const Options *options) {
    /* How an example fails may well depend on how it is built. */
    if (options->expectation)
        return WAY_AGAIN;
    /* clang's OpenMP library does not start when it is confined. */
    bool is_portable = !text_is_one_of("-fopenmp", options->flags.items, options->flags.count);
    return runner->other_compiler && is_portable ? WAY_OTHER_COMPILER : WAY_OTHER_LEVEL;
}

void check_deeply(Runner *runner, const Context *context, const Job *job, const Execution *usual) {
    Arena *arena = context->arena;
    Execution other;
    Comparison comparison = {context, job, usual, &other,
                             .reported = NEW_ARRAY(arena, bool, job->program->steps.count + 1)};
    Way last = last_way(runner, &job->options);
    for (Way way = WAY_AGAIN; usual->compiled && way <= last; way++) {
        if (!execute(runner, context, job, way, &other))
            return;
        describe(&comparison, runner, way);
        Verdict verdict = judge(arena, job, &other);
        if (verdict.as_meant) {
            compare(&comparison);
            continue;
        }
        /* Code that only one compiler accepts computes nothing wrong. */
        Severity severity = other.compiled ? SEVERITY_ERROR : SEVERITY_WARNING;
        report(context->diagnostics, severity, verdict.faults.items[0].place.span, "%s: %s",
               comparison.how, verdict.faults.items[0].message);
    }
}

#include "run/runner.h"

#include "base/text.h"
#include "world/disk.h"

bool runner_advance(Runner *runner, size_t finished) {
    const RunOptions *options = runner->options;
    g_mutex_lock(&runner->lock);
    runner->finished += finished;
    if (options->progress && !runner->cancelled)
        runner->cancelled = !options->progress(options->listener, runner->finished, runner->total);
    bool goes_on = !runner->cancelled;
    g_mutex_unlock(&runner->lock);
    return goes_on;
}

bool runner_timed_out(Runner *runner, const Node *cell, bool has) {
    g_mutex_lock(&runner->lock);
    if (has)
        g_hash_table_add(runner->timed_out, (gpointer)cell);
    bool known = g_hash_table_contains(runner->timed_out, cell);
    g_mutex_unlock(&runner->lock);
    return known;
}

const Parameter *runner_parameter(const Runner *runner, const char *name) {
    for (size_t i = runner->supplies.parameters->count; i-- > 0;)
        if (text_equal(runner->supplies.parameters->items[i].name, name))
            return &runner->supplies.parameters->items[i];
    return NULL;
}

const char *runner_folder(Runner *runner, const Context *context) {
    const char *problem = runner->options->unconfined ? NULL : confine_problem(), *folder = NULL;
    if (problem)
        add_hint(report(context->diagnostics, SEVERITY_SETUP, (Span){0},
                        "cannot confine the book's programs: %s", problem),
                 "if you trust the book, pass --unconfined or set WEFT_UNCONFINED=1");
    else if ((problem = scratch_folder(runner->scratch, context->arena, &folder)))
        report(context->diagnostics, SEVERITY_SETUP, (Span){0}, "%s", problem);
    return problem ? NULL : folder;
}

bool runner_write(const Context *context, const char *folder, const char *path, Bytes bytes) {
    Arena *arena = context->arena;
    const char *problem = disk_create(arena, arena_printf(arena, "%s/%s", folder, path), bytes);
    if (problem)
        report(context->diagnostics, SEVERITY_SETUP, (Span){0},
               "cannot write a temporary file in %s: %s", g_get_tmp_dir(), problem);
    return !problem;
}

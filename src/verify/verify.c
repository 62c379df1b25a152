#include "verify/verify.h"

#include "base/parallel.h"
#include "base/text.h"
#include "doc/value.h"
#include "verify/outputs.h"
#include "verify/values.h"

typedef struct {
    const Context *context;
    const Chapters *chapters;
    bool strict;
    Coverage *results; /* one for each chapter */
} Work;

static void verify_chapter(void *shared, size_t index, Arena *arena, size_t worker) {
    (void)worker;
    const Work *work = shared;
    const Chapter *chapter = work->chapters->items[index];
    Context context = *work->context;
    context.arena = arena;
    Coverage *coverage = &work->results[index];
    FOR_EACH_NODE(node, chapter->root) {
        if (node->kind == NODE_CODE_BLOCK)
            coverage->outputs += output_verify(&context, node);
        else if (node_value(node))
            value_verify(&context, node, chapter->language, coverage);
    }
    coverage_add(coverage, verify_document(&context, chapter, work->strict));
}

Coverage verify_manuscript(const Context *context, Manuscript *manuscript, bool strict) {
    size_t count = manuscript->chapters.count;
    Work work = {context, &manuscript->chapters, strict,
                 NEW_ARRAY(context->arena, Coverage, count)};
    parallel_for(context->arena, context->jobs, count, verify_chapter, &work);
    Coverage sum = {0};
    for (size_t i = 0; i < count; i++)
        coverage_add(&sum, work.results[i]);
    return sum;
}

void coverage_add(Coverage *sum, Coverage part) {
    sum->computed += part.computed;
    sum->claimed += part.claimed;
    sum->audited += part.audited;
    sum->given += part.given;
    sum->unverified += part.unverified;
    sum->conditions += part.conditions;
    sum->outputs += part.outputs;
}

const char *coverage_summary(Arena *arena, Coverage coverage) {
    Buffer out = {.arena = arena};
    buffer_printf(&out, "%zu computed, %zu claimed, %zu audited, %zu given, %zu unverified",
                  coverage.computed, coverage.claimed, coverage.audited, coverage.given,
                  coverage.unverified);
    if (coverage.conditions || coverage.outputs)
        buffer_printf(&out, "; %s, %s", text_counted(arena, coverage.conditions, "condition"),
                      text_counted(arena, coverage.outputs, "output block"));
    return buffer_text(&out);
}

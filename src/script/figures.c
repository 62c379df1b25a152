#include "script/figures.h"

#include "base/parallel.h"
#include "doc/groups.h"
#include "draw/plot.h"
#include "script/describe.h"
#include "script/figure_table.h"
#include "type/drawing_labels.h"

#include <ctype.h>
#include <string.h>

typedef struct {
    Node *node;
    Described script;
    const PlotTable *table; /* if the script asks for one */
    LabelSetter *labels;    /* its worker's */
} Job;

typedef struct {
    LabelSetter *labels;
    Precompiled files;
} Worker;

typedef struct {
    const Context *context;
    bool for_phones_too;
    const Yaml *macros;
    Fonts *fonts;
    VEC(Job) jobs;
    Worker *workers;
} Work;

static bool is_name_byte(char byte) {
    return isalnum((unsigned char)byte) || byte == '_';
}

/* Lua knows only the line where a statement starts; the word at fault is sought from there to
 * the next statement. */
static Span place_of(const Described *script, size_t statement, const char *word) {
    Span line = script->places[statement];
    if (!word || !*word || !line.source)
        return line;
    uint32_t end = line.source == script->whole.source ? script->whole.end : line.source->length;
    const Span *next = &script->places[statement + 1];
    if (statement + 1 < script->description->count && next->source == line.source &&
        next->start > line.start)
        end = next->start;
    const char *text = line.source->text;
    size_t length = strlen(word);
    for (uint32_t at = line.start; at + length <= end; at++)
        if (memcmp(text + at, word, length) == 0 && !is_name_byte(text[at + length]) &&
            (at == 0 || (!is_name_byte(text[at - 1]) && text[at - 1] != '.')))
            return (Span){line.source, at, at + length};
    return line;
}

static void measure(void *measurer, Label *label, size_t statement) {
    const Job *job = measurer;
    label_set(job->labels, label, node_chapter(job->node)->language, job->script.places[statement]);
}

static void report_problems(const Context *context, const Job *job, const PlotProblems *problems) {
    for (size_t i = 0; i < problems->count; i++) {
        PlotProblem problem = problems->items[i];
        Span place = place_of(&job->script, problem.statement, problem.word);
        Diagnostic *diagnostic =
            report(context->diagnostics, problem.is_warning ? SEVERITY_WARNING : SEVERITY_ERROR,
                   place, "%s", problem.message);
        diagnostic->hint = problem.hint;
        add_script_user(context->arena, diagnostic, job->node->span);
    }
}

static void draw_one(void *shared, size_t index, Arena *arena, size_t worker) {
    Work *work = shared;
    Job *job = &work->jobs.items[index];
    Context context = *work->context;
    context.arena = arena;
    Worker *own = &work->workers[worker];
    if (!own->labels)
        *own = (Worker){label_setter_new(&context, work->fonts, work->macros), {.arena = arena}};
    job->labels = own->labels;
    job->script = describe_figure(&context, job->node, &own->files);
    const Description *description = job->script.description;
    if (!description)
        return;

    Figure *figure = job->node->as.figure;
    PlotSetting setting = {figure->data, node_chapter(job->node)->language, measure,
                           .measurer = job, .abreast = group_columns_around(job->node)};
    PlotProblems problems = {0};
    Drawing *drawing = NULL;
    if (!plot_is_table(description))
        drawing = plot_draw(arena, description, &setting, &problems);
    else if (job->node->kind == NODE_IMAGE)
        report_error(context.diagnostics, job->node->span, "a table cannot stand within a line");
    else if ((job->table = plot_table(arena, description, &setting, &problems)))
        drawing = NEW(arena, Drawing);
    report_problems(&context, job, &problems);
    if (!drawing)
        return;
    drawing->description = description;
    drawing->narrow = work->for_phones_too ? plot_draw_narrow(arena, drawing, &setting) : NULL;
    drawing->script_read_data = job->script.read_data;
    figure->drawing = drawing;
    figure->width = drawing->width;
    figure->height = drawing->height;
}

static bool can_draw(const Node *node) {
    if (!node_is_picture(node))
        return false;
    const Figure *figure = node->as.figure;
    return figure->data &&
           (figure->kind == FIGURE_INLINE_SCRIPT || figure->kind == FIGURE_SCRIPT_FILE);
}

void figures_draw(const Context *context, Manuscript *manuscript, bool for_phones_too) {
    Work work = {context, for_phones_too, .macros = manuscript->settings.macros};
    for (size_t i = 0; i < manuscript->chapters.count; i++)
        FOR_EACH_NODE(node, manuscript->chapters.items[i]->root)
            if (can_draw(node))
                vec_push(context->arena, &work.jobs, (Job){.node = node});
    if (!work.jobs.count)
        return;
    work.fonts = fonts_new(context, &manuscript->settings);
    work.workers = NEW_ARRAY(context->arena, Worker, work.jobs.count);
    parallel_for(context->arena, context->jobs, work.jobs.count, draw_one, &work);
    /* Headings are Markdown, which only one thread may read. */
    for (size_t i = 0; i < work.jobs.count; i++) {
        const Job *job = &work.jobs.items[i];
        if (job->table)
            figure_become_table(context, job->node, job->table, job->script.places[0]);
    }
}

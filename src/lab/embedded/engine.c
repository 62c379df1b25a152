#include "engine.h"

#include "base/number.h"
#include "base/text.h"
#include "run/channel.h"
#include "verify/claim.h"

#define EXPORTED(name) __attribute__((export_name(name)))

/* One instance of the module serves one lab. */
typedef struct {
    View view;
    Arena *arena; /* of the latest answer */
} Engine;

typedef struct {
    Arena *arena;
    const View *view;
    Results results;
    Bytes output;
    Buffer out;
    bool is_narrow;     /* the screen is a phone's */
    bool is_whole;      /* every step has its result */
    bool is_as_printed; /* every value reads as in the static book */
} Frame;

static void add_field(Frame *frame, const char *before, const char *text) {
    buffer_add(&frame->out, before);
    buffer_add_json(&frame->out, text);
}

static void show_value(Frame *frame, const Slot *slot) {
    const StepResult *step = &frame->results.steps[slot->step];
    frame->is_whole &= step->has_value;
    if (slot->kind == SLOT_CONDITION) {
        bool holds = scalar_number(step->value) != 0;
        frame->is_as_printed &= holds;
        buffer_printf(&frame->out, "\"kind\":\"condition\",\"holds\":%s", holds ? "true" : "false");
        return;
    }
    const Language *language = frame->view->language;
    Notation notation = slot->kind == SLOT_MATH ? NOTATION_TEX : NOTATION_TEXT;
    const char *shown =
        slot->claim ? claim_format(frame->arena, slot->claim, step->value, language, notation)
                    : number_format(frame->arena, step->value, slot->format, language, notation);
    frame->is_as_printed &= text_equal(shown, slot->printed);
    if (slot->kind == SLOT_MATH)
        add_field(frame, "\"kind\":\"math\",\"shown\":", value_mathml(frame->arena, shown, slot));
    else
        add_field(frame, "\"kind\":\"value\",\"shown\":", shown);
    add_field(frame, ",\"exact\":", number_exact(frame->arena, step->value));
}

static void show_output(Frame *frame, const Slot *slot) {
    const StepResult *step = &frame->results.steps[slot->step];
    const StepResult *next = &frame->results.steps[slot->next_cell];
    size_t end = frame->output.length;
    if (slot->next_cell < frame->view->step_count && next->output_start < end)
        end = next->output_start;
    size_t start = step->output_start < end ? step->output_start : end;
    frame->is_whole &= step->reached;
    add_field(frame, "\"kind\":\"output\",\"text\":",
              arena_strndup(frame->arena, frame->output.data + start, end - start));
}

static void measure(void *measurer, Label *label, size_t statement) {
    (void)statement;
    const Frame *frame = measurer;
    label_assemble(frame->arena, frame->view, label);
}

/* The lab's data comes first, and so hides the view's of the same name. */
static PlotSetting setting_for(Frame *frame, const Slot *slot) {
    Data *data = NEW(frame->arena, Data);
    const Data *sources[] = {&frame->results.data, &slot->chapter_data};
    for (size_t i = 0; i < COUNT_OF(sources); i++) {
        vec_push_all(frame->arena, &data->tables, sources[i]->tables);
        vec_push_all(frame->arena, &data->grids, sources[i]->grids);
    }
    return (PlotSetting){data,  frame->view->language, measure,
                         frame, slot->abreast,         .data_is_optional = true};
}

static void show_problem(Frame *frame, const PlotProblems *problems) {
    const PlotProblem *problem = problems->items;
    while (problem->is_warning)
        problem++;
    add_field(frame, "\"kind\":\"problem\",\"text\":", problem->message);
}

static void show_figure(Frame *frame, const Slot *slot) {
    PlotSetting setting = setting_for(frame, slot);
    PlotProblems problems = {0};
    const Drawing *drawing = plot_draw(frame->arena, &slot->description, &setting, &problems);
    if (!drawing) {
        show_problem(frame, &problems);
        return;
    }
    const Drawing *narrow =
        frame->is_narrow ? plot_draw_narrow(frame->arena, drawing, &setting) : NULL;
    buffer_add(&frame->out, "\"kind\":\"figure\",\"drawing\":");
    drawing_add_json(&frame->out, narrow ? narrow : drawing);
}

static void add_row(Frame *frame, const PlotTable *table, size_t row) {
    buffer_add(&frame->out, row ? ",[" : "[");
    for (size_t i = 0; i < table->columns.count; i++) {
        const PlotColumn *column = &table->columns.items[i];
        add_field(frame, i ? "," : "",
                  number_format(frame->arena, column->cells[row], column->format,
                                frame->view->language, NOTATION_TEXT));
    }
    buffer_add(&frame->out, "]");
}

static void show_table(Frame *frame, const Slot *slot) {
    PlotSetting setting = setting_for(frame, slot);
    PlotProblems problems = {0};
    const PlotTable *table = plot_table(frame->arena, &slot->description, &setting, &problems);
    if (!table) {
        show_problem(frame, &problems);
        return;
    }
    buffer_add(&frame->out, "\"kind\":\"table\",\"rows\":[");
    for (size_t row = 0; row < table->row_count; row++)
        add_row(frame, table, row);
    buffer_add(&frame->out, "]");
}

/* engine_setting gives its text, even when the program fails. */
static void show_setting(Frame *frame, const Slot *slot) {
    (void)slot;
    buffer_add(&frame->out, "\"kind\":\"setting\"");
}

static Arena *next_arena(Engine *engine) {
    arena_free(engine->arena);
    return engine->arena = arena_new();
}

/* The exports. An answer is valid until the next call. */

EXPORTED("open") Engine *engine_open(const char *view) {
    Arena *arena = arena_new();
    Engine *engine = NEW(arena, Engine);
    engine->view = view_read(arena, view);
    return engine;
}

EXPORTED("setting") const char *engine_setting(Engine *engine, size_t slot, double number) {
    return number_format(next_arena(engine), real_scalar(number),
                         engine->view.slots.items[slot].format, engine->view.language,
                         NOTATION_TEXT);
}

EXPORTED("frame")
const char *engine_frame(Engine *engine, const char *channel, size_t channel_length,
                         const char *output, size_t output_length, bool is_narrow) {
    static void (*const shows[])(Frame *, const Slot *) = {
        [SLOT_VALUE] = show_value,     [SLOT_MATH] = show_value,    [SLOT_CONDITION] = show_value,
        [SLOT_OUTPUT] = show_output,   [SLOT_FIGURE] = show_figure, [SLOT_TABLE] = show_table,
        [SLOT_SETTING] = show_setting,
    };
    Arena *arena = next_arena(engine);
    const View *view = &engine->view;
    Frame frame = {
        arena,
        view,
        channel_decode(arena, (Bytes){channel, channel_length}, view->keeps_data, view->step_count),
        {output, output_length},
        {.arena = arena},
        .is_narrow = is_narrow,
        .is_whole = true,
        .is_as_printed = true};
    buffer_add(&frame.out, "{\"slots\":[");
    for (size_t i = 0; i < view->slots.count; i++) {
        buffer_add(&frame.out, i ? ",{" : "{");
        shows[view->slots.items[i].kind](&frame, &view->slots.items[i]);
        buffer_add(&frame.out, "}");
    }
    add_field(&frame, "],\"problem\":", frame.results.problem ? frame.results.problem : "");
    buffer_printf(&frame.out, ",\"isWhole\":%s,\"isAsPrinted\":%s}",
                  frame.is_whole ? "true" : "false", frame.is_as_printed ? "true" : "false");
    return buffer_text(&frame.out);
}

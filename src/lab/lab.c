#include "lab/lab.h"

#include "base/owned.h"
#include "base/text.h"
#include "doc/code.h"
#include "doc/figure.h"
#include "doc/value.h"
#include "draw/drawing.h"
#include "lab/checks.h"

#include <string.h>

typedef struct {
    const Context *context;
    const Book *book;
    const RunReport *run;
    Labs *labs;
    size_t in_chapter; /* labs with controls so far */
} Finder;

const LabPart *lab_part(const Labs *labs, const void *node_or_value) {
    return labs ? g_hash_table_lookup(labs->parts, node_or_value) : NULL;
}

static LabPart *part_for(const Finder *finder, const Lab *lab, const void *key) {
    LabPart *part = g_hash_table_lookup(finder->labs->parts, key);
    if (!part) {
        part = NEW(finder->context->arena, LabPart);
        part->lab = lab;
        g_hash_table_insert(finder->labs->parts, (gpointer)key, part);
    }
    return part;
}

static void add_slot(const Finder *finder, Lab *lab, const void *key, Slot slot) {
    vec_push(finder->context->arena, &lab->slots, slot);
    part_for(finder, lab, key)->slot = lab->slots.count;
}

/* A table that a script made still knows its figure. */
static const Drawing *drawing_of(const Node *node) {
    bool may_have = node_is_picture(node) || node->kind == NODE_TABLE;
    return may_have && node->as.figure ? node->as.figure->drawing : NULL;
}

static MathBrackets brackets_of(const MathNode *math, const Node *value) {
    MathBrackets brackets = 0;
    for (; math; math = math->next)
        brackets |= math->kind == MATH_VALUE && math->as.value.node == value
                        ? math->as.value.brackets
                        : brackets_of(math->first, value);
    return brackets;
}

static void add_step_slot(const Finder *finder, Lab *lab, size_t step) {
    const Node *node = lab->job->program->steps.items[step].node;
    Slot slot = {.kind = SLOT_VALUE, .node = node, .step = step};
    if (node->kind == NODE_CODE_BLOCK) {
        slot.kind = SLOT_OUTPUT;
        bool is_withheld = finder->book->profile == PROFILE_STUDENT && !node->as.code->output &&
                           node_enclosing_div(node, DIV_EXERCISE);
        if (!is_withheld)
            add_slot(finder, lab, node, slot);
        return;
    }
    if (node->kind == NODE_SPAN) {
        slot.kind = SLOT_CONDITION;
    } else if (node->parent->kind == NODE_MATH) {
        slot.kind = SLOT_MATH;
        slot.brackets = brackets_of(node->parent->as.formula.tree, node);
    }
    add_slot(finder, lab, node->as.value, slot);
}

static void add_slots(const Finder *finder, Lab *lab) {
    const Steps *steps = &lab->job->program->steps;
    /* A step that has no chapter was in a solution, and has left the students' edition. */
    for (size_t i = 0; i < steps->count; i++)
        if (steps->items[i].role == STEP_OWN && node_chapter(steps->items[i].node))
            add_step_slot(finder, lab, i);
    FOR_EACH_NODE(node, lab->div)
        if (drawing_of(node))
            add_slot(finder, lab, node,
                     (Slot){node->kind == NODE_TABLE ? SLOT_TABLE : SLOT_FIGURE, .node = node});
    for (size_t i = 0; i < lab->controls.list.count; i++) {
        const Control *control = lab->controls.list.items[i];
        part_for(finder, lab, control->node)->control = control;
        if (control->kind == CONTROL_SLIDER)
            add_slot(finder, lab, control->node,
                     (Slot){SLOT_SETTING, control->node, .format = control->format});
    }
}

/* Whatever another program computed would stand still while the rest moved. */
static void find_program(const Finder *finder, Lab *lab) {
    for (size_t i = 0; i < finder->run->finished.count; i++) {
        FinishedProgram finished = finder->run->finished.items[i];
        const Program *program = finished.job->program;
        if (node_enclosing_div(program->scope, DIV_LAB) != lab->div)
            continue;
        if (!lab->job && program->scope == lab->div && program->kind != PROGRAM_EXAMPLE) {
            lab->job = finished.job;
            lab->results = finished.results;
        } else {
            const Step *first = &program->steps.items[program_first_own_step(program)];
            add_hint(report_error(finder->context->diagnostics, first->node->span,
                                  "a lab has one program, and this cell starts another"),
                     "move it out of the lab: solutions, examples with expect= and cells with "
                     "main are programs of their own");
        }
    }
}

static bool code_mentions(const Job *job, const char *text) {
    bool found = strstr(job->text.text, text);
    for (size_t i = 0; i < job->code.count && !found; i++)
        found = strstr(job->code.items[i].bytes.data, text);
    return found;
}

/* The book's other parameters stay out of the page. */
static void fix_parameters(const Finder *finder, Lab *lab) {
    Arena *arena = finder->context->arena;
    const Parameters *parameters = &finder->book->settings.parameters;
    Strings read = lab->results->parameters;
    for (size_t i = 0; i < parameters->count; i++) {
        const char *name = parameters->items[i].name;
        if (text_is_one_of(name, read.items, read.count) ||
            code_mentions(lab->job, arena_printf(arena, "\"%s\"", name)))
            vec_push(arena, &lab->fixed, parameters->items[i]);
    }
}

/* Gives the first control, or NULL. */
static const Node *check_contents(const Context *context, const Node *div) {
    const Node *control = NULL;
    FOR_EACH_NODE(node, div) {
        if (drawing_of(node) && drawing_of(node)->script_read_data)
            add_hint(report_error(context->diagnostics, node->span,
                                  "this figure could not follow the lab's controls, because its "
                                  "script reads the data"),
                     "compute in the cell, and only name the data here: plot.line{ data = \"…\" }");
        if (node != div && node_is_div(node, DIV_LAB))
            report_error(context->diagnostics, node->span, "a lab cannot stand inside another");
        if (!control && is_meant_as_control(node))
            control = node;
    }
    return control;
}

static void read_lab(Finder *finder, Node *div) {
    const Context *context = finder->context;
    Arena *arena = context->arena;
    const Node *first_control = check_contents(context, div);
    if (!first_control)
        return;
    Lab *lab = NEW(arena, Lab);
    *lab = (Lab){.div = div, .number = ++finder->in_chapter, .name = div->attributes.id};
    lab->name = lab->name ? lab->name : arena_printf(arena, "lab%zu", lab->number);
    find_program(finder, lab);
    if (!lab->job && !has_errors(context))
        add_hint(report_error(context->diagnostics, first_control->span,
                              "this lab has no program for its controls to run"),
                 "put a cell that calls weft_param inside the lab");
    if (!lab->job)
        return;
    lab->controls = controls_read(context, div, lab->results, &finder->book->settings.parameters);
    part_for(finder, lab, div);
    add_slots(finder, lab);
    lab_check_slots(context, lab, finder->book->settings.macros);
    fix_parameters(finder, lab);
    const Language *language = node_chapter(div)->language;
    controls_print(arena, &lab->controls, language);
    Node *note = node_add(arena, div, NODE_PARAGRAPH);
    add_class(arena, &note->attributes, "lab-note");
    node_add_text(arena, node_add(arena, note, NODE_EMPHASIS),
                  word(finder->book->words, language, "lab-static"));
    vec_push(arena, &finder->labs->list, lab);
}

Labs *labs_read(const Context *context, const Book *book, const RunReport *run) {
    Finder finder = {context, book, run, .labs = NEW(context->arena, Labs)};
    finder.labs->parts = pointer_map(context->arena);
    for (size_t i = 0; i < book->chapters.count; i++) {
        Node *root = book->chapters.items[i]->root;
        finder.in_chapter = 0;
        for (Node *node = root; node;) {
            bool is_lab = node_is_div(node, DIV_LAB);
            if (is_lab)
                read_lab(&finder, node);
            else if (is_meant_as_control(node))
                add_hint(report_error(context->diagnostics, node->span,
                                      "a control works only inside a lab"),
                         "put it and its program between '::: {.lab}' and ':::'");
            node = is_lab ? node_skip(node, root) : node_next(node, root);
        }
    }
    return finder.labs->list.count ? finder.labs : NULL;
}

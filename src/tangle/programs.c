#include "tangle/programs.h"

#include "base/owned.h"
#include "base/parallel.h"
#include "base/text.h"
#include "doc/groups.h"
#include "doc/value.h"
#include "tangle/expressions.h"
#include "tangle/locals.h"
#include "tangle/macro_order.h"

#include <string.h>

typedef struct {
    Context context;
    const Chunks *chunks;
    const Chapter *chapter;
    GHashTable *macros;
    Programs programs;
} Planner;

/* The document, a solution or a lab, as far as it has been read. */
typedef struct {
    const Node *node;
    Program *notebook;   /* the program that its cells continue */
    Program *whole;      /* the latest cell's program, if that cell has a main; or NULL */
    bool has_cells;      /* the notebook has */
    GHashTable *unknown; /* from a name that no cell has declared to a Value that used it */
    const Node *listing; /* the notebook's last shown cell */
} Scope;

static bool is_scope(const Node *node) {
    return node->kind == NODE_DOCUMENT || node_is_div(node, DIV_SOLUTION) ||
           node_is_div(node, DIV_LAB);
}

const Node *enclosing_scope(const Node *node) {
    do
        node = node->parent;
    while (node && !is_scope(node));
    return node;
}

bool program_has_main(const Program *program) {
    const Cell *first = program->steps.count ? program->steps.items[0].cell : NULL;
    return first && first->has_main;
}

size_t program_first_own_step(const Program *program) {
    size_t first = 0;
    while (program->steps.items[first].role != STEP_OWN)
        first++;
    return first;
}

static bool is_cell(const Node *node) {
    return node->kind == NODE_CODE_BLOCK && node->as.code->is_cell;
}

static Program *new_program(Planner *planner, ProgramKind kind, const Node *scope) {
    Arena *arena = planner->context.arena;
    Program *program = NEW(arena, Program);
    *program = (Program){kind, planner->chapter, planner->programs.count, scope,
                         .names = string_map(arena)};
    vec_push(arena, &planner->programs, program);
    return program;
}

static void append_cell(Arena *arena, Program *program, Step step) {
    const Names *names = &step.cell->names;
    step.redeclares = false;
    for (size_t i = 0; i < names->count && step.role != STEP_DEFINITIONS; i++) {
        const Name *earlier = g_hash_table_lookup(program->names, names->items[i].text);
        step.redeclares |= earlier && earlier->kind == NAME_PLAIN;
    }
    for (size_t i = 0; i < names->count; i++) {
        const Name *name = &names->items[i];
        const Name *earlier = g_hash_table_lookup(program->names, name->text);
        bool restates = earlier && name->kind == NAME_OTHER;
        if (!restates && !(name->kind == NAME_PLAIN && step.role == STEP_DEFINITIONS))
            g_hash_table_insert(program->names, (gpointer)name->text, (gpointer)name);
    }
    vec_push(arena, &program->steps, step);
}

static Program *branch(Planner *planner, const Program *outer, ProgramKind kind,
                       const Node *scope) {
    Program *program = new_program(planner, kind, scope);
    program->cut_short = outer->cut_short;
    for (size_t i = 0; i < outer->steps.count; i++) {
        Step step = outer->steps.items[i];
        step.role = MAX(step.role, kind == PROGRAM_LAB ? STEP_DEFINITIONS : STEP_REPLAYED);
        if (step.cell)
            append_cell(planner->context.arena, program, step);
    }
    return program;
}

/* C would let a plain variable hide a file-scope name, and `static int n;` be said twice. */
static bool clashes(const Name *earlier, const Name *name) {
    if (earlier->conditional || name->conditional)
        return false;
    if (earlier->kind == NAME_PLAIN || name->kind == NAME_PLAIN)
        return earlier->kind != name->kind;
    return earlier->kind != NAME_OTHER && name->kind != NAME_OTHER;
}

static void report_clash(const Context *context, const Cell *cell, const Name *earlier,
                         const Name *name) {
    static const char *const kinds[] = {[NAME_PLAIN] = "a plain variable",
                                        [NAME_STATIC] = "a static variable",
                                        [NAME_FUNCTION] = "a function",
                                        [NAME_CONSTANT] = "a constant",
                                        [NAME_OTHER] = "a name at file scope"};
    Diagnostic *error = report_error(
        context->diagnostics, span_part(cell_span(cell, name->offset), 0, strlen(name->text)),
        "'%s' is already declared in this chapter, as %s", name->text, kinds[earlier->kind]);
    if (earlier->kind == NAME_STATIC && name->kind != NAME_FUNCTION)
        add_hint(error, "assign to it without a type, or choose another name");
    else
        add_hint(error, "a chapter is one program, in which only a plain variable can be declared "
                        "again; choose another name");
}

static bool check_cell(const Context *context, const Program *program, const Cell *cell) {
    if (cell->fault) {
        report_error(context->diagnostics, span_part(cell_span(cell, cell->fault_offset), 0, 1),
                     "%s", cell->fault);
        return false;
    }
    bool sound = check_directive_order(context, program, cell);
    g_autoptr(GHashTable) own = g_hash_table_new(g_str_hash, g_str_equal);
    for (const Name *name = cell->names.items; name < cell->names.items + cell->names.count;
         name++) {
        const Name *earlier = g_hash_table_lookup(own, name->text);
        if (!earlier)
            earlier = g_hash_table_lookup(program->names, name->text);
        if (earlier && clashes(earlier, name)) {
            report_clash(context, cell, earlier, name);
            sound = false;
        }
        if (name->kind != NAME_OTHER)
            g_hash_table_insert(own, (gpointer)name->text, (gpointer)name);
    }
    return sound;
}

/* A static variable stands above main, so C would let an earlier value read its first contents. */
static void check_early_uses(const Context *context, const Scope *scope, const Cell *cell) {
    for (size_t i = 0; i < cell->names.count; i++) {
        const Name *name = &cell->names.items[i];
        const Value *value = g_hash_table_lookup(scope->unknown, name->text);
        if (value && name->kind == NAME_STATIC)
            add_hint(report_error(context->diagnostics, value->expression_span,
                                  "'%s' is declared only further down the chapter", name->text),
                     "an expression is evaluated at its place; move it below that cell");
    }
}

static void plan_cell(Planner *planner, Scope *scope, Node *block) {
    const Context *context = &planner->context;
    CodeLines lines = {0};
    bool sound = chunks_expand(context, planner->chunks, block, &lines);
    const Cell *cell = cell_split(context->arena, lines, planner->macros);
    const char *expected = attribute_value(&block->attributes, "expect");
    Program *program = scope->notebook;
    if (cell->has_main) {
        program = new_program(planner, expected ? PROGRAM_EXAMPLE : PROGRAM_WHOLE, scope->node);
        scope->whole = expected ? scope->whole : program;
    } else if (expected) {
        program = branch(planner, scope->notebook, PROGRAM_EXAMPLE, scope->node);
    } else {
        scope->whole = NULL;
        scope->has_cells = true;
        check_early_uses(context, scope, cell);
        scope->listing = block->as.code->hidden ? scope->listing : block;
    }
    if (sound && !cell->has_main && !text_equal(expected, "compile-error"))
        sound = check_cell(context, program, cell);
    program->cut_short |= !sound;
    if (!program->cut_short)
        append_cell(context->arena, program, (Step){.node = block, .cell = cell});
}

static Program *program_for_value(const Scope *scope, Strings words) {
    bool speaks_of_whole = scope->whole && (!scope->has_cells || scope->whole->cut_short);
    for (size_t i = 0; scope->whole && i < words.count; i++)
        speaks_of_whole |= g_hash_table_contains(scope->whole->names, words.items[i]);
    return speaks_of_whole ? scope->whole : scope->notebook;
}

/* The declaration of a variable in main's outermost block, or NULL. */
static const Name *local_of_main(Arena *arena, const Cell *cell, const char *name) {
    for (size_t i = 0; i < cell->pieces.count; i++) {
        const Piece *piece = &cell->pieces.items[i];
        if (!text_is_one_of("main", piece->words.items, piece->words.count) ||
            !text_is_one_of(name, piece->words.items, piece->words.count))
            continue;
        Locals locals =
            locals_between(arena, &cell->lexemes, piece->first_lexeme, piece->end_lexeme);
        for (size_t j = 0; j < locals.count; j++)
            if (locals.items[j].scope_end + 1 == piece->end_lexeme && !locals.items[j].is_of_loop &&
                text_equal(locals.items[j].name.text, name))
                return &locals.items[j].name;
    }
    return NULL;
}

/* `name` is one of the program's. */
static Span declaration_span(const Program *program, const Name *name) {
    for (const Step *step = program->steps.items;; step++)
        for (size_t i = 0; step->cell && i < step->cell->names.count; i++)
            if (&step->cell->names.items[i] == name)
                return cell_span(step->cell, name->offset);
}

/* After a whole program, the reader takes a name for that of main's variable. */
static bool check_ambiguity(const Context *context, const Scope *scope, const Value *value,
                            const Lexemes *lexemes) {
    const Cell *cell = scope->whole->steps.items[0].cell;
    for (const Lexeme *at = lexemes->items; *at->text; at++) {
        const Name *older = g_hash_table_lookup(scope->notebook->names, at->text);
        const Name *local =
            older && !is_member(lexemes, at) ? local_of_main(context->arena, cell, at->text) : NULL;
        if (!local)
            continue;
        Span inner = cell_span(cell, local->offset),
             outer = declaration_span(scope->notebook, older);
        add_hint(
            report_error(
                context->diagnostics,
                span_part(value->expression_span, at->start, at->end - at->start),
                "'%s' is both a variable inside main (%s:%u) and a name of an earlier cell (%s:%u)",
                at->text, inner.source->path, span_line(inner), outer.source->path,
                span_line(outer)),
            "a value cannot see inside main; declare the variable above main, or rename one of the "
            "two");
        return false;
    }
    return true;
}

static void plan_value(Planner *planner, const Scope *scope, Node *node) {
    Arena *arena = planner->context.arena;
    Value *value = node_value(node);
    Lexemes lexemes = c_lexemes(arena, value->expression);
    Step step = {.node = node};
    gather_words(arena, lexemes.items, lexemes.count, &step.words);
    Program *program = program_for_value(scope, step.words);
    if (!expression_check(&planner->context, value, &lexemes) || program->cut_short)
        return;
    if (scope->whole && program != scope->whole &&
        !check_ambiguity(&planner->context, scope, value, &lexemes))
        return;
    value->listing = scope->listing;
    if (program == scope->whole) {
        const Node *block = program->steps.items[0].node;
        value->listing = block->as.code->hidden ? NULL : block;
    }
    for (const Lexeme *at = lexemes.items; program == scope->notebook && *at->text; at++)
        if (at->kind == TOKEN_NAME && !is_member(&lexemes, at) &&
            !g_hash_table_contains(program->names, at->text))
            g_hash_table_insert(scope->unknown, (gpointer)at->text, value);
    step.isolated = !expression_only_reads(&lexemes, program->names);
    vec_push(arena, &program->steps, step);
}

static bool holds_cell(const Node *root) {
    FOR_EACH_NODE(node, root)
        if (is_cell(node))
            return true;
    return false;
}

static void plan_node(Planner *planner, Scope *scope, Node *node) {
    Scope inner;
    if (is_cell(node)) {
        plan_cell(planner, scope, node);
    } else if (node_value(node)) {
        plan_value(planner, scope, node);
    } else if (node_is_div(node, DIV_LAB) ||
               (node_is_div(node, DIV_SOLUTION) && holds_cell(node))) {
        bool is_lab = node->as.div == DIV_LAB;
        inner = *scope;
        inner.node = node;
        inner.unknown = string_map(planner->context.arena);
        inner.whole = is_lab ? NULL : scope->whole;
        inner.notebook =
            branch(planner, scope->notebook, is_lab ? PROGRAM_LAB : PROGRAM_SOLUTION, node);
        scope = &inner;
    }
    /* A group's caption is typed after its cells, and speaks of what they computed. */
    Node *late = node_is_group(node) ? node_caption(node) : NULL;
    FOR_EACH_CHILD(child, node)
        if (child != late)
            plan_node(planner, scope, child);
    if (late)
        plan_node(planner, scope, late);
}

static void plan_chapter(void *planners, size_t index, Arena *arena, size_t worker) {
    (void)worker;
    Planner *planner = (Planner *)planners + index;
    Node *root = planner->chapter->root;
    planner->context.arena = arena;
    planner->macros = string_map(arena);
    Scope scope = {.node = root,
                   .notebook = new_program(planner, PROGRAM_CHAPTER, root),
                   .unknown = string_map(arena)};
    plan_node(planner, &scope, root);
}

Programs programs_plan(const Context *context, const Chunks *chunks, const Manuscript *manuscript) {
    size_t count = manuscript->chapters.count;
    Planner *planners = NEW_ARRAY(context->arena, Planner, count);
    for (size_t i = 0; i < count; i++)
        planners[i] = (Planner){*context, chunks, .chapter = manuscript->chapters.items[i]};
    parallel_for(context->arena, context->jobs, count, plan_chapter, planners);
    Programs programs = {0};
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j < planners[i].programs.count; j++) {
            Program *program = planners[i].programs.items[j];
            if (program->steps.count && vec_last(&program->steps).role != STEP_OWN)
                program->steps.count = 0;
            if (program->steps.count || program->cut_short)
                vec_push(context->arena, &programs, program);
        }
    }
    return programs;
}

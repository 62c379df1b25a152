#include "tangle/stray_uses.h"

#include "base/owned.h"
#include "base/text.h"
#include "tangle/directives.h"
#include "tangle/expressions.h"
#include "tangle/locals.h"

#include <string.h>

enum { DEEPEST_MACRO = 64 };

typedef struct {
    bool is_declared; /* by now */
    bool is_in_main;  /* and its declaration was not left out */
    bool is_callable; /* as in `double (*f)(double)` */
    bool is_reported;
} Variable;

typedef struct {
    const Lexeme *name;
    uint32_t offset; /* of the name, or of the macro that stands for it */
} Mention;

typedef VEC(Mention) Mentions;

typedef struct {
    Arena *arena;
    GHashTable *declared;
    GHashTable *variables;   /* from the name of each plain one */
    GHashTable *definitions; /* from a macro to the lexeme of its #define */
    GHashTable *expansions;  /* from a macro to its Mentions, once they are known */
    size_t depth;
    StrayUses uses;
} Finder;

/* A definition, a statement, a value or a macro's body. */
typedef struct {
    const Lexemes *lexemes;
    size_t first, end;
    Locals locals;
} Code;

static Code code_of(Arena *arena, const Lexemes *lexemes, size_t first, size_t end) {
    return (Code){lexemes, first, end, locals_between(arena, lexemes, first, end)};
}

/* Takes each name in the parentheses that open here for a parameter. */
static void add_parameters(Arena *arena, Code *code, size_t open) {
    for (size_t i = open; i < code->lexemes->items[open].partner; i++)
        vec_push(
            arena, &code->locals,
            (Local){{.text = code->lexemes->items[i].text}, .at = open, .scope_end = code->end});
}

static bool is_local(const Code *code, size_t at, const char *name) {
    for (size_t i = 0; i < code->locals.count; i++) {
        const Local *local = &code->locals.items[i];
        if (local->at <= at && at < local->scope_end && text_equal(local->name.text, name))
            return true;
    }
    return false;
}

/* Not a member, a tag, a label or a name that is being declared. */
static bool is_in_expression(const Code *code, const Lexeme *at) {
    if (at == code->lexemes->items + code->first)
        return !lexeme_is(at + 1, ":");
    if (at[-1].kind == TOKEN_NAME)
        return lexeme_is(at - 1, "return else do case sizeof and or not");
    return !is_member(code->lexemes, at) && !(lexeme_is(at + 1, ":") && lexeme_is(at - 1, "; { }"));
}

static Mentions expansion(Finder *finder, const char *macro);

static Mentions mentions_in(Finder *finder, const Code *code) {
    Mentions mentions = {0};
    for (size_t i = code->first; i < code->end; i++) {
        const Lexeme *at = &code->lexemes->items[i];
        if (at->kind != TOKEN_NAME)
            continue;
        if (g_hash_table_contains(finder->variables, at->text) && is_in_expression(code, at) &&
            !is_local(code, i, at->text))
            vec_push(finder->arena, &mentions, (Mention){at, at->start});
        Mentions inner = expansion(finder, at->text);
        for (size_t j = 0; j < inner.count; j++)
            if (!is_local(code, i, inner.items[j].name->text))
                vec_push(finder->arena, &mentions, (Mention){inner.items[j].name, at->start});
    }
    return mentions;
}

static Mentions expansion(Finder *finder, const char *macro) {
    const Lexeme *directive = g_hash_table_lookup(finder->definitions, macro);
    if (!directive || finder->depth == DEEPEST_MACRO)
        return (Mentions){0};
    Mentions *known = g_hash_table_lookup(finder->expansions, macro);
    if (known)
        return *known;
    known = NEW(finder->arena, Mentions);
    g_hash_table_insert(finder->expansions, (gpointer)macro, known);
    Lexemes lexemes = directive_lexemes(finder->arena, directive);
    const Lexeme *name = &lexemes.items[1];
    bool has_parameters = lexeme_is(name + 1, "(") && name[1].start == name->end;
    Code body = code_of(finder->arena, &lexemes, has_parameters ? lexeme_after(&lexemes, 2) : 2,
                        lexemes.count);
    if (has_parameters)
        add_parameters(finder->arena, &body, 2);
    finder->depth++;
    Mentions all = mentions_in(finder, &body);
    finder->depth--;
    /* Each once, or macros that use each other twice would double the list at each level. */
    GHashTable *seen = pointer_map(finder->arena);
    for (size_t i = 0; i < all.count; i++)
        if (g_hash_table_add(seen, (gpointer)all.items[i].name))
            vec_push(finder->arena, known, all.items[i]);
    return *known;
}

static bool means_something_else(const Finder *finder, const Variable *variable, const Lexeme *at) {
    if (lexeme_is(at + 1, "("))
        return !variable->is_callable;
    /* `integrate(exp, 0, 1)`; where a number is wanted, the compiler rejects a function. */
    bool is_handed_on =
        at->partner > 0 && lexeme_is(at + 1, ", ) ; }") && lexeme_is(at - 1, "( , = {");
    return !variable->is_declared &&
           (is_handed_on || g_hash_table_contains(finder->declared, at->text));
}

static void check(Finder *finder, const Code *code, size_t step, bool in_main) {
    Mentions mentions = mentions_in(finder, code);
    for (size_t i = 0; i < mentions.count; i++) {
        const Lexeme *name = mentions.items[i].name;
        Variable *variable = g_hash_table_lookup(finder->variables, name->text);
        if (variable->is_reported || (in_main && variable->is_in_main) ||
            means_something_else(finder, variable, name))
            continue;
        variable->is_reported = true;
        vec_push(finder->arena, &finder->uses,
                 (StrayUse){name->text, step, mentions.items[i].offset});
    }
}

static void check_piece(Finder *finder, const Cell *cell, const Piece *piece, size_t step) {
    const Lexemes *lexemes = &cell->lexemes;
    /* A statement is cut before its `else`, which may still see the variable of a loop. */
    if (lexeme_is(&lexemes->items[piece->first_lexeme], "else"))
        return;
    const Piece *last = piece;
    while (lexeme_is(&lexemes->items[last->end_lexeme], "else"))
        last++;
    Code code = code_of(finder->arena, lexemes, piece->first_lexeme, last->end_lexeme);
    bool in_main = piece->kind == PIECE_STATEMENT;
    for (size_t i = code.first; !in_main && i < code.end && !lexeme_is(&lexemes->items[i], "=");
         i = lexeme_after(lexemes, i))
        if (lexeme_is(&lexemes->items[i], "("))
            add_parameters(finder->arena, &code, i);
    check(finder, &code, step, in_main);
}

static void read_cell(Finder *finder, const Step *step, size_t index) {
    const Cell *cell = step->cell;
    bool runs = step->role != STEP_DEFINITIONS;
    size_t next = 0;
    for (size_t i = 0; i < cell->pieces.count; i++) {
        const Piece *piece = &cell->pieces.items[i];
        for (; next < cell->names.count && cell->names.items[next].offset < piece->end; next++) {
            const Name *name = &cell->names.items[next];
            Variable *variable = g_hash_table_lookup(finder->variables, name->text);
            bool is_callable = cell->text[name->offset + strlen(name->text)] == ')';
            if (variable)
                *variable = (Variable){true, runs, is_callable, variable->is_reported};
        }
        if (piece->kind == PIECE_MACRO && !piece->pragma) {
            g_hash_table_insert(finder->definitions, (gpointer)piece->macro,
                                &cell->lexemes.items[piece->first_lexeme]);
            g_hash_table_remove_all(finder->expansions);
        } else if (piece->kind == PIECE_DEFINITION || (piece->kind == PIECE_STATEMENT && runs)) {
            check_piece(finder, cell, piece, index);
        }
    }
}

/* Leaves out a name that the cells also declare in another way, under #if or in a lab. */
static GHashTable *plain_variables(Arena *arena, Steps steps) {
    GHashTable *variables = string_map(arena);
    Strings others = {0};
    for (size_t i = 0; i < steps.count; i++) {
        const Cell *cell = steps.items[i].cell;
        for (size_t j = 0; cell && j < cell->names.count; j++) {
            const Name *name = &cell->names.items[j];
            if (name->kind == NAME_PLAIN)
                g_hash_table_insert(variables, (gpointer)name->text, NEW(arena, Variable));
            else
                vec_push(arena, &others, name->text);
        }
    }
    for (size_t i = 0; i < others.count; i++)
        g_hash_table_remove(variables, others.items[i]);
    return variables;
}

StrayUses stray_uses(Arena *arena, Steps steps, GHashTable *declared) {
    Finder finder = {arena, declared, plain_variables(arena, steps), string_map(arena),
                     .expansions = string_map(arena)};
    for (size_t i = 0; i < steps.count; i++) {
        const Step *step = &steps.items[i];
        if (step->cell) {
            read_cell(&finder, step, i);
            continue;
        }
        Lexemes lexemes = c_lexemes(arena, node_value(step->node)->expression);
        Code code = code_of(arena, &lexemes, 0, lexemes.count);
        check(&finder, &code, i, true);
    }
    return finder.uses;
}

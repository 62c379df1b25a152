#include "tangle/macro_order.h"

#include "base/owned.h"
#include "base/text.h"
#include "tangle/directives.h"

typedef struct {
    Arena *arena;
    GHashTable *unsettled;
    GHashTable *used;   /* the names that main has seen so far, within macros too */
    GHashTable *bodies; /* from a macro to the Strings of the names in its definitions */
} Usage;

bool piece_is_in_main(const Step *step, size_t piece, GHashTable *unsettled) {
    const Piece *pieces = step->cell->pieces.items;
    for (size_t i = piece; i <= pieces[piece].last; i++)
        if ((pieces[i].kind == PIECE_STATEMENT && step->role != STEP_DEFINITIONS) ||
            (pieces[i].kind == PIECE_MACRO && !pieces[i].only_above_main &&
             g_hash_table_contains(unsettled, pieces[i].macro)))
            return true;
    return false;
}

static void use(Usage *usage, Strings words) {
    VEC(Strings) waiting = {0};
    for (;; words = waiting.items[--waiting.count]) {
        for (size_t i = 0; i < words.count; i++) {
            const Strings *body = g_hash_table_lookup(usage->bodies, words.items[i]);
            if (g_hash_table_add(usage->used, (gpointer)words.items[i]) && body)
                vec_push(usage->arena, &waiting, *body);
        }
        if (!waiting.count)
            return;
    }
}

static void define(Usage *usage, const Piece *piece) {
    if (g_hash_table_contains(usage->used, piece->macro)) {
        g_hash_table_add(usage->unsettled, (gpointer)piece->macro);
        use(usage, piece->words);
    }
    Strings *body = g_hash_table_lookup(usage->bodies, piece->macro);
    if (!body) {
        body = NEW(usage->arena, Strings);
        g_hash_table_insert(usage->bodies, (gpointer)piece->macro, body);
    }
    vec_push_all(usage->arena, body, piece->words);
}

static void use_settings(Usage *usage) {
    for (const Setting *setting = pragma_settings; setting->name; setting++)
        g_hash_table_add(usage->used, (gpointer)setting->name);
}

static void read_step(Usage *usage, const Step *step) {
    if (!step->cell)
        use_settings(usage);
    use(usage, step->words);
    size_t repeated_until = 0; /* the end of the #if groups that main repeats */
    for (size_t i = 0; step->cell && i < step->cell->pieces.count; i++) {
        const Piece *piece = &step->cell->pieces.items[i];
        if (piece->kind == PIECE_MACRO) {
            define(usage, piece);
        } else if (piece_is_in_main(step, i, usage->unsettled) ||
                   (piece->kind == PIECE_ELSE && i < repeated_until)) {
            use(usage, piece->words);
            if (piece->kind == PIECE_STATEMENT)
                use_settings(usage);
            repeated_until = MAX(repeated_until, piece->last);
        }
    }
}

GHashTable *unsettled_macros(Arena *arena, Steps steps) {
    GHashTable *unsettled = string_map(arena);
    /* Repeating a directive repeats the conditions around it, which may unsettle more. */
    for (size_t known = SIZE_MAX; known != g_hash_table_size(unsettled);) {
        known = g_hash_table_size(unsettled);
        Usage usage = {arena, unsettled, string_map(arena), string_map(arena)};
        for (size_t i = 0; i < steps.count; i++)
            read_step(&usage, &steps.items[i]);
        if (!g_hash_table_size(unsettled))
            break;
    }
    return unsettled;
}

/* What has come before a piece. */
typedef struct {
    bool has_statement, has_assert;
    size_t open_options;     /* #pragma GCC push_options */
    bool encloses_statement; /* since the first of those */
} Past;

/* Why the piece cannot stand here, or NULL. */
static const char *follow(Past *past, const Piece *piece, StepRole role) {
    const char *pragma = piece->pragma ? piece->pragma : "#";
    if (piece->kind == PIECE_FEATURE && text_equal(piece->macro, "NDEBUG") && past->has_assert)
        return "define it before the first assert, or in a cell that has its own main";
    past->has_assert |= text_is_one_of("assert", piece->words.items, piece->words.count);
    if (piece->kind == PIECE_STATEMENT && role != STEP_DEFINITIONS && !piece->pragma) {
        past->has_statement = true;
        past->encloses_statement = past->open_options > 0;
    }
    past->open_options += text_equal(pragma, "push_options");
    bool closes = past->open_options && text_equal(pragma, "pop_options");
    bool reaches_back = past->open_options ? past->encloses_statement : past->has_statement;
    past->open_options -= closes;
    if (reaches_back &&
        (closes || text_is_among(pragma, "optimize target reset_options fp float_control "
                                         "FP_CONTRACT CX_LIMITED_RANGE ms_struct")))
        return "all statements are one function; move it above the first of them, or put only "
               "functions between #pragma GCC push_options and pop_options";
    return NULL;
}

bool check_directive_order(const Context *context, const Program *program, const Cell *cell) {
    bool may_matter = false;
    for (size_t i = 0; i < cell->pieces.count; i++)
        may_matter |= cell->pieces.items[i].pragma || cell->pieces.items[i].kind == PIECE_FEATURE;
    if (!may_matter)
        return true;
    Past past = {0};
    for (size_t i = 0; i < program->steps.count; i++) {
        const Step *step = &program->steps.items[i];
        for (size_t j = 0; step->cell && j < step->cell->pieces.count; j++)
            follow(&past, &step->cell->pieces.items[j], step->role);
    }
    for (size_t i = 0; i < cell->pieces.count; i++) {
        const Piece *piece = &cell->pieces.items[i];
        const char *hint = follow(&past, piece, STEP_OWN);
        if (!hint)
            continue;
        Span span = cell_span(cell, cell->lexemes.items[piece->first_lexeme].start);
        add_hint(report_error(context->diagnostics, span,
                              "this directive would also change the code above it"),
                 "%s", hint);
        return false;
    }
    return true;
}

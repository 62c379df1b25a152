#include "tangle/macro_order.h"

#include "base/owned.h"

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
            (pieces[i].kind == PIECE_MACRO && g_hash_table_contains(unsettled, pieces[i].macro)))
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

static void read_step(Usage *usage, const Step *step) {
    use(usage, step->words);
    size_t repeated_until = 0; /* the end of the #if groups that main repeats */
    for (size_t i = 0; step->cell && i < step->cell->pieces.count; i++) {
        const Piece *piece = &step->cell->pieces.items[i];
        if (piece->kind == PIECE_MACRO) {
            define(usage, piece);
        } else if (piece_is_in_main(step, i, usage->unsettled) ||
                   (piece->kind == PIECE_ELSE && i < repeated_until)) {
            use(usage, piece->words);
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

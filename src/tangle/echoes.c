#include "tangle/echoes.h"

#include "base/owned.h"

typedef struct {
    Arena *arena;
    GHashTable *included;
    GHashTable *heard; /* a set of headers, whose guards would silence a second echo */
    Pieces echoes;     /* of the current piece */
} Listener;

static void hear(Listener *listener, const Cell *cell, const Piece *directive) {
    const Cell *header = g_hash_table_lookup(listener->included, directive);
    if (header && g_hash_table_add(listener->heard, (gpointer)header))
        for (size_t i = 0; i < header->directives.count; i++)
            hear(listener, header, &header->directives.items[i]);
    if (directive->kind == PIECE_DEFINITION || directive->kind == PIECE_STATEMENT)
        return;
    Piece echo = *directive;
    echo.echo = arena_strndup(listener->arena, cell->text + echo.start, echo.end - echo.start);
    vec_push(listener->arena, &listener->echoes, echo);
}

/* Sets each piece's `last`, and says whether every #if has its #endif. */
static bool match_conditions(Arena *arena, Pieces pieces) {
    VEC(Piece *) open = {0};
    for (size_t i = 0; i < pieces.count; i++) {
        Piece *piece = &pieces.items[i];
        piece->last = i;
        if (piece->kind == PIECE_IF)
            vec_push(arena, &open, piece);
        else if ((piece->kind == PIECE_ELSE || piece->kind == PIECE_ENDIF) && !open.count)
            return false;
        else if (piece->kind == PIECE_ENDIF)
            open.items[--open.count]->last = i;
    }
    return !open.count;
}

/* An echo follows a statement, which may use a macro before it changes it. It leads a definition,
 * since a macro's first meaning is saved where its first directive stands. */
static void add_piece(Listener *listener, const Step *step, Piece host, Pieces *pieces) {
    Arena *arena = listener->arena;
    bool is_statement = host.kind == PIECE_STATEMENT;
    if (!(is_statement || host.kind == PIECE_DEFINITION) ||
        !match_conditions(arena, listener->echoes))
        listener->echoes.count = 0;
    if (is_statement)
        vec_push(arena, pieces, host);
    for (size_t i = 0; i < listener->echoes.count; i++) {
        Piece echo = listener->echoes.items[i];
        echo.only_in_main = !is_statement;
        echo.only_above_main = is_statement && step->role != STEP_DEFINITIONS;
        vec_push(arena, pieces, echo);
    }
    if (!is_statement)
        vec_push(arena, pieces, host);
}

static const Cell *echoed_cell(Listener *listener, const Step *step) {
    const Cell *cell = step->cell;
    Cell *copy = NEW(listener->arena, Cell);
    *copy = *cell;
    copy->pieces = (Pieces){0};
    size_t next = 0;
    for (size_t i = 0; i < cell->pieces.count; i++) {
        Piece host = cell->pieces.items[i];
        listener->echoes.count = 0;
        for (; next < cell->directives.count && cell->directives.items[next].start < host.end;
             next++)
            hear(listener, cell, &cell->directives.items[next]);
        add_piece(listener, step, host, &copy->pieces);
    }
    return match_conditions(listener->arena, copy->pieces) ? copy : cell;
}

Steps with_echoes(Arena *arena, Steps steps, GHashTable *included) {
    Listener listener = {arena, included, pointer_map(arena), {0}};
    Steps echoed = {0};
    for (size_t i = 0; i < steps.count; i++) {
        Step step = steps.items[i];
        if (step.cell && step.cell->directives.count)
            step.cell = echoed_cell(&listener, &step);
        vec_push(arena, &echoed, step);
    }
    return echoed;
}

#include "run/figure_data.h"

#include "base/owned.h"
#include "doc/figure.h"

typedef struct {
    Arena *arena;
    Data *data;
    GHashTable *tables, *grids; /* the names that are taken */
    bool failed;
} View;

static void look_at(View *view, const Data *data) {
    view->failed |= !data;
    for (size_t i = 0; data && i < data->tables.count; i++)
        if (g_hash_table_add(view->tables, (gpointer)data->tables.items[i]->name))
            vec_push(view->arena, &view->data->tables, data->tables.items[i]);
    for (size_t i = 0; data && i < data->grids.count; i++)
        if (g_hash_table_add(view->grids, (gpointer)data->grids.items[i]->name))
            vec_push(view->arena, &view->data->grids, data->grids.items[i]);
}

/* Where programs use the same name, the innermost scope wins, and within it the program that
 * starts last before the figure. `started` programs start before it. */
static const Data *data_for(Arena *arena, const Node *figure, Programs programs,
                            const Data *const *data, size_t started) {
    g_autoptr(GHashTable) tables = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) grids = g_hash_table_new(g_str_hash, g_str_equal);
    View view = {arena, NEW(arena, Data), tables, grids, false};
    for (const Node *scope = figure; (scope = enclosing_scope(scope));) {
        for (size_t rank = 0; rank < programs.count; rank++) {
            size_t i = rank < started ? started - 1 - rank : rank;
            if (programs.items[i]->scope == scope && programs.items[i]->kind != PROGRAM_EXAMPLE)
                look_at(&view, data[i]);
        }
    }
    return view.failed ? NULL : view.data;
}

static void share_in_chapter(Arena *arena, const Chapter *chapter, Programs programs,
                             const Data *const *data) {
    size_t started = 0;
    FOR_EACH_NODE(node, chapter->root) {
        for (size_t i = started; node->kind == NODE_CODE_BLOCK && i < programs.count; i++)
            if (programs.items[i]->steps.count && programs.items[i]->steps.items[0].node == node &&
                programs.items[i]->steps.items[0].role == STEP_OWN)
                started = i + 1;
        if (node_is_picture(node))
            node->as.figure->data = data_for(arena, node, programs, data, started);
    }
}

void share_data(Arena *arena, const Manuscript *manuscript, Programs programs,
                const Data *const *data) {
    for (size_t i = 0, first = 0; i < manuscript->chapters.count; i++) {
        const Chapter *chapter = manuscript->chapters.items[i];
        Programs own = {.items = programs.count ? programs.items + first : NULL};
        while (first + own.count < programs.count && own.items[own.count]->chapter == chapter)
            own.count++;
        share_in_chapter(arena, chapter, own, data + first);
        first += own.count;
    }
}

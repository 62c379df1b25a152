#include "resolve/draft.h"

#include "base/owned.h"
#include "base/text.h"

static bool holds_blocks(const Node *node) {
    return node->kind == NODE_DIV || node->kind == NODE_QUOTE || node->kind == NODE_LIST ||
           node->kind == NODE_ITEM;
}

/* The innermost block in `parent` that starts at or before `offset`, or NULL. */
static Node *block_at(const Node *parent, Span place) {
    Node *found = NULL;
    FOR_EACH_CHILD(block, parent) {
        if (block->span.source != place.source || block->kind == NODE_CAPTION)
            continue;
        if (block->span.start > place.start && found)
            break;
        if (block->span.start <= place.start)
            found = block;
    }
    Node *inner = found && holds_blocks(found) ? block_at(found, place) : NULL;
    return inner ? inner : found && found->kind != NODE_ITEM ? found : NULL;
}

static const char *problem_text(Arena *arena, const Diagnostic *error) {
    if (!error->span.source)
        return error->message;
    return arena_printf(arena, "%s:%u: %s", error->span.source->path, span_line(error->span),
                        error->message);
}

static bool is_in_another_translation(Arena *arena, const Book *book, const Source *source) {
    for (size_t i = 0; source && i < book->editions.count; i++) {
        const char *folder = book->editions.items[i].folder;
        if (*folder && !text_equal(folder, book->folder) &&
            text_starts_with(source->path, arena_printf(arena, "chapters/%s/", folder)))
            return true;
    }
    return false;
}

void draft_mark_errors(const Context *context, Book *book) {
    GHashTable *chapters = pointer_map(context->arena);
    for (size_t i = 0; i < book->chapters.count; i++)
        if (book->chapters.items[i]->source)
            g_hash_table_insert(chapters, (gpointer)book->chapters.items[i]->source,
                                book->chapters.items[i]);
    size_t count;
    Diagnostic *const *reports = diagnostics_sorted(context->diagnostics, &count);
    /* Backwards, so that the problems of one block end up in order. */
    for (size_t i = count; i-- > 0 && book->chapters.count;) {
        if (reports[i]->severity < SEVERITY_ERROR ||
            is_in_another_translation(context->arena, book, reports[i]->span.source))
            continue;
        const Chapter *chapter = g_hash_table_lookup(chapters, reports[i]->span.source);
        Node *root = (chapter ? chapter : book->chapters.items[0])->root;
        Node *block = chapter ? block_at(root, reports[i]->span) : NULL;
        Node *problem = node_new(context->arena, NODE_PROBLEM, (Span){0});
        problem->text = problem_text(context->arena, reports[i]);
        node_insert_after(block ? block : root->first, problem);
    }
}

#include "resolve/anchors.h"

#include "base/owned.h"
#include "doc/value.h"

const char *slug(Arena *arena, const char *words) {
    Buffer out = {.arena = arena};
    const char *composed = owned(arena, g_utf8_normalize(words, -1, G_NORMALIZE_NFC));
    for (const char *at = composed ? composed : ""; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_unichar_isspace(g_utf8_get_char(at)) ? '-' : g_utf8_get_char(at);
        char bytes[6];
        if (g_unichar_isalnum(character) || character == '-' || character == '_')
            buffer_add_bytes(&out, bytes,
                             (size_t)g_unichar_to_utf8(g_unichar_tolower(character), bytes));
    }
    return out.length ? buffer_text(&out) : "section";
}

/* `taken` maps each name to the last suffix that was tried for it. */
static void claim(Arena *arena, GHashTable *taken, Node *node, const char *wish) {
    node->anchor = wish;
    size_t suffix = GPOINTER_TO_SIZE(g_hash_table_lookup(taken, wish));
    while (g_hash_table_contains(taken, node->anchor))
        node->anchor = arena_printf(arena, "%s-%zu", wish, ++suffix);
    g_hash_table_insert(taken, (gpointer)node->anchor, NULL);
    g_hash_table_insert(taken, (gpointer)wish, GSIZE_TO_POINTER(suffix));
}

static bool is_named_by_id(const Node *node) {
    return node->attributes.id && (node->kind != NODE_CODE_BLOCK || node->number);
}

static const char *generated_name(Arena *arena, const Node *node) {
    if (node->anchor)
        return node->anchor;
    if (node->kind == NODE_FOOTNOTE)
        return node->target ? NULL : arena_printf(arena, "note-%s", node->number);
    if (node->number)
        return arena_printf(arena, "%s-%s",
                            node->kind == NODE_DIV ? "exercise" : node_kind_name(node->kind),
                            node->number);
    if (node_is_div(node, DIV_SOLUTION))
        return arena_printf(arena, "solution-%s", node->target ? node->target->number : "0");
    return NULL;
}

void anchors_name(Arena *arena, Chapter *chapter) {
    GHashTable *taken = string_map(arena);
    Nodes headings = {0}, others = {0};
    FOR_EACH_NODE(node, chapter->root) {
        if (is_named_by_id(node))
            claim(arena, taken, node, node->attributes.id);
        else if (node->kind == NODE_HEADING)
            vec_push(arena, &headings, node);
        else if ((node->anchor = generated_name(arena, node)))
            vec_push(arena, &others, node);
    }
    for (size_t i = 0; i < headings.count; i++)
        claim(arena, taken, headings.items[i],
              slug(arena, node_plain_text(arena, headings.items[i])));
    for (size_t i = 0; i < others.count; i++)
        claim(arena, taken, others.items[i], others.items[i]->anchor);
}

static void mark_target(GHashTable *targets, const Node *target) {
    if (target && !target->anchor && target->kind != NODE_DOCUMENT)
        g_hash_table_add(targets, (gpointer)target);
}

void anchors_complete(Arena *arena, const Chapters *chapters) {
    GHashTable *targets = pointer_map(arena);
    for (size_t i = 0; i < chapters->count; i++) {
        FOR_EACH_NODE(node, chapters->items[i]->root) {
            mark_target(targets, node->target);
            if (node_value(node))
                mark_target(targets, node->as.value->listing);
        }
    }
    /* No slug holds a dot, so these names are free. */
    for (size_t i = 0; i < chapters->count && g_hash_table_size(targets); i++) {
        size_t count = 0;
        FOR_EACH_NODE(node, chapters->items[i]->root)
            if (g_hash_table_contains(targets, node))
                node->anchor = arena_printf(arena, "place.%zu", ++count);
    }
}

#include "resolve/references.h"

#include "base/owned.h"
#include "base/path.h"
#include "base/text.h"
#include "base/url.h"
#include "resolve/numbering.h"

#include <string.h>

/* Looking for a near miss takes time for each pair of names. */
enum { MOST_SUGGESTIONS = 50 };

typedef struct {
    const Context *context;
    const Book *book;
    GHashTable *labels; /* "fig-x" → node */
    GHashTable *places; /* "chapters/a#anchor" → node, and "chapters/a#" → document */
    size_t suggestions;
} Places;

static void add_label(Places *places, Node *node) {
    const char *id = owned_lower_case(places->context->arena, node->attributes.id);
    const Node *first = g_hash_table_lookup(places->labels, id);
    if (!first)
        g_hash_table_insert(places->labels, (gpointer)id, node);
    else if (node->kind != NODE_CODE_BLOCK || first->kind != NODE_CODE_BLOCK)
        add_hint(report_error(places->context->diagnostics, node->span,
                              "the label '%s' is used twice", node->attributes.id),
                 "it first stands at %s:%u", first->span.source->path, span_line(first->span));
}

/* A display may have more labels than the one that is its id. */
static void add_formula_label(void *label, void *formula, void *data) {
    Places *places = data;
    const char *id = owned_lower_case(places->context->arena, label);
    if (label_kind(id) && !g_hash_table_contains(places->labels, id))
        g_hash_table_insert(places->labels, (gpointer)id, formula);
}

static void add_place(Places *places, const char *page, const char *anchor, Node *node) {
    char *key = arena_printf(places->context->arena, "%s#%s", page, anchor);
    if (!g_hash_table_contains(places->places, key))
        g_hash_table_insert(places->places, key, node);
}

/* "chapters/ru/a.md" and "chapters/a.md" are one page of the Russian edition, whichever of the two
 * it is made from. */
static const char *page_at(const Places *places, const char *path) {
    Arena *arena = places->context->arena;
    const char *own = arena_printf(arena, "chapters/%s/", places->book->folder);
    if (text_starts_with(path, own))
        path = arena_printf(arena, "chapters/%s", path + strlen(own));
    return path_stem(arena, path);
}

static void add_places(Places *places, const Chapter *chapter) {
    const char *page = page_at(places, chapter->source->path);
    add_place(places, page, "", chapter->root);
    FOR_EACH_NODE(node, chapter->root) {
        if (label_kind(node->attributes.id))
            add_label(places, node);
        if (node->anchor)
            add_place(places, page, node->anchor, node);
        if (node->anchor && node->attributes.id)
            add_place(places, page, node->attributes.id, node);
        if (node->kind != NODE_HTML_TAG)
            continue;
        const char *id = attribute_value(&node->attributes, "id");
        const char *name = id ? id : attribute_value(&node->attributes, "name");
        if (name)
            add_place(places, page, name, node->parent);
    }
}

static const char *nearest(Places *places, GHashTable *names, const char *name) {
    if (places->suggestions++ >= MOST_SUGGESTIONS)
        return NULL;
    Strings keys = sorted_keys(places->context->arena, names);
    return text_nearest(name, keys.items, keys.count);
}

static const char *capitalised(Arena *arena, const char *text) {
    char first[7] = {0};
    g_unichar_to_utf8(g_unichar_totitle(g_utf8_get_char(text)), first);
    return arena_printf(arena, "%s%s", first, g_utf8_next_char(text));
}

static const char *reference_text(const Places *places, const Node *reference, const Node *target) {
    Arena *arena = places->context->arena;
    if (!target->number)
        return node_plain_text(arena, target);
    if (has_class(&reference->attributes, "number-only"))
        return target->number;
    const char *text =
        phrase(arena, places->book->words, node_chapter(reference)->language,
               arena_printf(arena, "cite-%s", counted_word(target)), target->number, NULL);
    return g_ascii_isupper(*reference->text) ? capitalised(arena, text) : text;
}

static void resolve_reference(Places *places, Node *node) {
    Arena *arena = places->context->arena;
    const Node *target = g_hash_table_lookup(places->labels, owned_lower_case(arena, node->text));
    if (target && (target->number || target->kind == NODE_HEADING)) {
        node_add_text(arena, node, reference_text(places, node, target));
        add_class(arena, &node->attributes, "reference");
        node->kind = NODE_LINK;
        node->target = target;
        return;
    }
    Diagnostic *error = report_error(places->context->diagnostics, node->span,
                                     target ? "'@%s' labels something that has no number"
                                            : "nothing has the label '@%s'",
                                     node->text);
    const char *near = target ? NULL : nearest(places, places->labels, node->text);
    if (near)
        add_hint(error, "did you mean '@%s'?", near);
    else if (places->book->profile == PROFILE_STUDENT)
        add_hint(error, "the students' book has no solutions, and so none of their labels");
    else
        add_hint(error, "put {#%s} on a heading, figure, table, formula, shown listing or exercise",
                 node->text);
    node->kind = NODE_TEXT;
    node->text = arena_printf(arena, "@%s", node->text);
}

static const char *decoded(Arena *arena, const char *start, const char *end) {
    const char *text = owned(arena, g_uri_unescape_segment(start, end, NULL));
    return text && g_utf8_validate(text, -1, NULL)
               ? text
               : arena_strndup(arena, start, (size_t)(end - start));
}

static const Node *find_place(const Places *places, const char *page, const char *anchor) {
    return g_hash_table_lookup(places->places,
                               arena_printf(places->context->arena, "%s#%s", page, anchor));
}

const char *link_file(Arena *arena, const Node *link) {
    const char *address = link->text;
    if (g_uri_peek_scheme(address) || !url_is_safe(address) || *address == '/')
        return NULL;
    return decoded(arena, address, address + strcspn(address, "?#"));
}

static void resolve_link(Places *places, const Chapter *chapter, Node *link) {
    Arena *arena = places->context->arena;
    const char *address = link->text, *hash = strchrnul(address, '#');
    const char *file = link_file(arena, link);
    if (!file || *address == '?')
        return;
    const char *anchor = *hash ? decoded(arena, hash + 1, strchr(hash, '\0')) : "";
    bool to_markdown = path_is_markdown(file);
    if (*file && !to_markdown && !text_ends_with(file, ".html"))
        return;
    const char *path = *file ? path_resolve(arena, path_folder(arena, chapter->source->path), file)
                             : chapter->source->path;
    const char *page = path ? page_at(places, path) : "";
    const Node *document = find_place(places, page, "");
    if (!document && !to_markdown)
        return;
    link->target = find_place(places, page, anchor);
    if (!link->target && !*file)
        link->target = g_hash_table_lookup(places->labels, anchor);
    if (!link->target && chapter->is_untranslated) /* the translated heading has another anchor */
        link->target = document;
    if (link->target)
        return;
    Diagnostic *error = report_error(places->context->diagnostics, link->span,
                                     document ? "the link '%s' names no place in that chapter"
                                              : "the link '%s' names no chapter of this book",
                                     address);
    const char *near = nearest(places, places->places, arena_printf(arena, "%s#%s", page, anchor));
    const Node *place = near ? g_hash_table_lookup(places->places, near) : NULL;
    if (place)
        add_hint(error, "did you mean %s%s%s?", node_chapter(place)->source->path,
                 place->anchor ? "#" : "", place->anchor ? place->anchor : "");
    link->kind = NODE_SPAN;
}

void references_resolve(const Context *context, Book *book, GHashTable *formulas) {
    Places places = {context, book, string_map(context->arena), string_map(context->arena), 0};
    for (size_t i = 0; i < book->chapters.count; i++)
        if (book->chapters.items[i]->source)
            add_places(&places, book->chapters.items[i]);
    g_hash_table_foreach(formulas, add_formula_label, &places);
    for (size_t i = 0; i < book->chapters.count; i++) {
        const Chapter *chapter = book->chapters.items[i];
        FOR_EACH_NODE(node, chapter->root) {
            if (node->kind == NODE_REFERENCE)
                resolve_reference(&places, node);
            else if (node->kind == NODE_LINK && !node->target && chapter->source)
                resolve_link(&places, chapter, node);
        }
    }
}

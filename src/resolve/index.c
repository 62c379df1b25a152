#include "resolve/index.h"

#include "base/owned.h"
#include "base/text.h"
#include "doc/code.h"
#include "doc/labels.h"
#include "resolve/collate.h"
#include "resolve/listings.h"

#include <string.h>

/* Fewer terms than this read better in one list than under a heading for each letter. */
enum { FEWEST_FOR_LETTERS = 30, DEEPEST_SUBENTRY = 3 };

typedef struct {
    const Node *target, *section;
} Locator;

typedef struct {
    const char *text;
    const Node *model; /* the marked words, if their markup is to be kept */
    VEC(Locator) locators;
    GHashTable *below; /* entries by collation key, or NULL */
} Entry;

typedef struct {
    Arena *arena;
    Diagnostics *diagnostics;
    const Words *words;
    const Language *language;
    Entry terms, chunks, functions;
    const Node *section; /* the last numbered heading read, or else the chapter's title */
    Node *list;
} Index;

/* ---- Gathering ---- */

static Entry *entry_below(Index *index, Entry *parent, const char *text, const Node *model) {
    if (!parent->below)
        parent->below = string_map(index->arena);
    const char *key = collation_key(index->arena, index->language, text);
    bool is_code = parent == &index->chunks || parent == &index->functions;
    if (is_code) /* names that differ in case are not the same */
        key = arena_printf(index->arena, "%s%s", key, text);
    Entry *entry = g_hash_table_lookup(parent->below, key);
    if (!entry) {
        entry = NEW(index->arena, Entry);
        g_hash_table_insert(parent->below, (gpointer)key, entry);
    }
    /* A capital may only be there because the term began a sentence. */
    if (!entry->text || g_unichar_isupper(g_utf8_get_char(entry->text))) {
        entry->text = text;
        entry->model = model;
    }
    return entry;
}

static void add_locator(Index *index, Entry *entry, const Node *target) {
    if (!entry->locators.count || vec_last(&entry->locators).section != index->section)
        vec_push(index->arena, &entry->locators, (Locator){target, index->section});
}

static void gather_term(Index *index, Node *span, const char *typed) {
    g_auto(GStrv) levels = g_strsplit(typed ? typed : node_plain_text(index->arena, span), "!",
                                      typed ? DEEPEST_SUBENTRY : 1);
    for (size_t i = 0; i == 0 || levels[i]; i++) {
        if (!levels[i] || !*g_strstrip(levels[i])) {
            add_hint(report_error(index->diagnostics, span->span, "this index entry is empty"),
                     "write [term]{.index} or [words]{index=\"entry!subentry\"}");
            return;
        }
    }
    Entry *entry = &index->terms;
    for (char **level = levels; *level; level++)
        entry = entry_below(index, entry, arena_strdup(index->arena, *level), typed ? NULL : span);
    if (!span->anchor)
        span->anchor = anchor_for(index->arena, "term", entry->text);
    add_locator(index, entry, span);
}

static void gather_listing(Index *index, const Node *block) {
    const CodeBlock *code = block->as.code;
    if (code->chunk && label_kind(code->chunk) != LABEL_LISTING)
        add_locator(index, entry_below(index, &index->chunks, code->chunk, NULL), block);
    if (code->file)
        add_locator(index, entry_below(index, &index->chunks, code->file, NULL), block);
    Strings names = listing_functions(index->arena, block);
    for (size_t i = 0; i < names.count; i++)
        add_locator(index, entry_below(index, &index->functions, names.items[i], NULL), block);
}

static void gather(Index *index, const Chapter *chapter) {
    index->section = chapter->root->first;
    FOR_EACH_NODE(node, chapter->root) {
        if (node->kind == NODE_HEADING && node->number)
            index->section = node;
        if (node->kind == NODE_CODE_BLOCK && !node->as.code->hidden)
            gather_listing(index, node);
        const char *typed = attribute_value(&node->attributes, "index");
        if (node->kind == NODE_SPAN && (typed || has_class(&node->attributes, "index")))
            gather_term(index, node, typed);
    }
}

/* ---- Writing ---- */

/* Copies words with their style and formulas, but no links, notes or anchors. */
static void copy_words(Arena *arena, Node *to, const Node *from) {
    FOR_EACH_CHILD(child, from) {
        if (child->kind == NODE_EMPHASIS || child->kind == NODE_MATH) {
            Node *copy = node_add(arena, to, child->kind);
            copy->as = child->as;
            copy_words(arena, copy, child);
        } else if (child->kind == NODE_CODE) {
            node_add(arena, to, NODE_CODE)->text = child->text;
        } else if (!child->first) {
            node_add_text(arena, to, node_plain_text(arena, child));
        } else if (child->kind != NODE_FOOTNOTE) {
            copy_words(arena, to, child);
        }
    }
}

static void write_entry(Index *index, const Entry *entry, NodeKind kind, size_t depth) {
    Arena *arena = index->arena;
    Node *line = node_add(arena, index->list, NODE_PARAGRAPH);
    for (size_t i = 0; i < depth; i++)
        node_add_text(arena, line, "–\u00A0");
    if (entry->model)
        copy_words(arena, line, entry->model);
    else
        node_add(arena, line, kind)->text = entry->text;
    for (size_t i = 0; i < entry->locators.count; i++) {
        Locator locator = entry->locators.items[i];
        node_add_text(arena, line, ", ");
        Node *link = node_add(arena, line, NODE_LINK);
        link->target = locator.target;
        add_class(arena, &link->attributes, "locator");
        const char *number = locator.section->number;
        node_add_text(arena, link, number ? number : node_plain_text(arena, locator.section));
    }
    Strings keys = entry->below ? sorted_keys(arena, entry->below) : (Strings){0};
    for (size_t i = 0; i < keys.count; i++)
        write_entry(index, g_hash_table_lookup(entry->below, keys.items[i]), kind, depth + 1);
}

static void write_group(Index *index, const Entry *group, const char *name) {
    Arena *arena = index->arena;
    Strings keys = group->below ? sorted_keys(arena, group->below) : (Strings){0};
    bool is_terms = group == &index->terms;
    const char *last_title = NULL;
    for (size_t i = 0; i < keys.count; i++) {
        const Entry *entry = g_hash_table_lookup(group->below, keys.items[i]);
        const char *title = word(index->words, index->language, name);
        if (is_terms && keys.count >= FEWEST_FOR_LETTERS)
            title = collation_initial(arena, entry->text);
        if (!title)
            title = word(index->words, index->language, "index-symbols");
        if (!text_equal(title, last_title)) {
            Node *heading = node_add(arena, index->list, NODE_HEADING);
            heading->as.level = 2;
            node_add_text(arena, heading, title);
        }
        last_title = title;
        write_entry(index, entry, is_terms ? NODE_TEXT : NODE_CODE, 0);
    }
}

void index_append(const Context *context, Manuscript *manuscript, const Words *words) {
    Arena *arena = context->arena;
    Index index = {arena, context->diagnostics, words, .language = manuscript->settings.language};
    for (size_t i = 0; i < manuscript->chapters.count; i++)
        gather(&index, manuscript->chapters.items[i]);
    if (!index.terms.below && !index.chunks.below && !index.functions.below)
        return;
    /* index.html is the front page. */
    Chapter *chapter =
        chapter_generate(arena, manuscript, "book-index", word(words, index.language, "index"));
    index.list = node_add(arena, chapter->root, NODE_DIV);
    add_class(arena, &index.list->attributes, "index");
    write_group(&index, &index.terms, "index-terms");
    write_group(&index, &index.chunks, "index-chunks");
    write_group(&index, &index.functions, "index-functions");
}

#include "resolve/citations.h"

#include "base/owned.h"
#include "base/text.h"
#include "doc/labels.h"
#include "resolve/collate.h"
#include "resolve/works.h"

#include <string.h>

enum { MOST_SEARCHES = 100 }; /* each search for a near key reads all keys */

typedef struct {
    const BibEntry *entry;
    const char *name, *year;
    Node *paragraph; /* its place in the bibliography */
} Work;

/* One "@key" of a citation, and the words that lead up to it: "see @a", ", p. 3; @b". */
typedef struct {
    const char *before, *key;
    bool only_year; /* -@key */
    Work *work;     /* NULL if the key is unknown */
} Mention;

typedef struct {
    Node *node;
    VEC(Mention) mentions;
    const char *after;
} Citation;

typedef struct {
    const Context *context;
    CitationStyle style;
    GHashTable *cited; /* Work by key */
    Strings keys;      /* of all entries */
    bool has_file, all_read;
    size_t searches;
} Citer;

/* ---- Reading ---- */

static bool is_key_letter(const char *at) {
    return *at == '_' || g_unichar_isalnum(g_utf8_get_char(at));
}

/* Pandoc's rule: a mark belongs to a key only if a letter follows it, or all is in braces. Gives
 * the end of the key after the "@" at `at`, or NULL. */
static const char *read_key(Arena *arena, const char *at, const char **key) {
    const char *start = ++at;
    if (*at == '{') {
        at += 1 + strcspn(at + 1, "{} ");
        *key = arena_strndup(arena, start + 1, (size_t)(at - start - 1));
        return *at == '}' ? at + 1 : NULL;
    }
    while (*at && (is_key_letter(at) ||
                   (at > start && strchr(":.#$%&-+?<>~/", *at) && is_key_letter(at + 1))))
        at = g_utf8_next_char(at);
    *key = arena_strndup(arena, start, (size_t)(at - start));
    return at > start ? at : NULL;
}

static Citation read_citation(Arena *arena, Node *node) {
    const char *text = node->text;
    Citation citation = {.node = node, .after = text};
    for (const char *at = text; (at = strchr(at, '@'));) {
        Mention mention = {.only_year = at > citation.after && at[-1] == '-'};
        const char *start = at - mention.only_year;
        bool starts_word = start == text || strchr(" ;,(", start[-1]);
        const char *end = starts_word ? read_key(arena, at, &mention.key) : NULL;
        at = end ? end : at + 1;
        if (!end)
            continue;
        mention.before = arena_strndup(arena, citation.after, (size_t)(start - citation.after));
        citation.after = end;
        vec_push(arena, &citation.mentions, mention);
    }
    return citation;
}

static bool is_bare(const Node *node) {
    return has_class(&node->attributes, "bare");
}

static Span key_span(const Node *node, const char *key) {
    if (!node->span.source)
        return node->span;
    const char *typed = node->span.source->text + node->span.start;
    const char *found = memmem(typed, node->span.end - node->span.start, key, strlen(key));
    return found ? span_part(node->span, (size_t)(found - typed), strlen(key)) : node->span;
}

static void report_unknown(Citer *citer, const Node *node, const char *key) {
    Diagnostic *error = report_error(citer->context->diagnostics, key_span(node, key),
                                     "no work in the bibliography has the key '%s'", key);
    if (!citer->has_file)
        add_hint(error, "name a BibTeX file in book.yaml, as in 'bibliography: references.bib'");
    else if (citer->searches++ < MOST_SEARCHES)
        add_suggestion(error, key, citer->keys.items, citer->keys.count);
}

static Work *find_work(Citer *citer, const Node *node, const char *key) {
    Arena *arena = citer->context->arena;
    Work *work = g_hash_table_lookup(citer->cited, key);
    const BibEntry *entry = g_hash_table_lookup(citer->style.bibliography->entries, key);
    if (entry && !work) {
        work = NEW(arena, Work);
        *work =
            (Work){entry, work_short_name(&citer->style, entry), work_year(&citer->style, entry),
                   node_new(arena, NODE_PARAGRAPH, entry->span)};
        g_hash_table_insert(citer->cited, (gpointer)key, work);
    }
    if (!work && !is_bare(node) && !label_kind(key) && citer->all_read)
        report_unknown(citer, node, key);
    return work;
}

/* ---- The bibliography ---- */

static const char *short_form(Arena *arena, const Work *work) {
    return arena_printf(arena, "%s, %s", work->name, work->year);
}

/* Works that would be cited alike become 1984a and 1984b. */
static void tell_apart(Arena *arena, Work **works, size_t count) {
    typedef struct {
        size_t count, lettered;
    } Group;
    GHashTable *groups = string_map(arena);
    for (size_t i = 0; i < count; i++) {
        const char *form = short_form(arena, works[i]);
        if (!g_hash_table_contains(groups, form))
            g_hash_table_insert(groups, (gpointer)form, NEW(arena, Group));
        ((Group *)g_hash_table_lookup(groups, form))->count++;
    }
    for (size_t i = 0; i < count; i++) {
        Group *group = g_hash_table_lookup(groups, short_form(arena, works[i]));
        size_t place = group->lettered++;
        if (group->count > 1)
            works[i]->year = place < 26
                                 ? arena_printf(arena, "%s%c", works[i]->year, 'a' + (int)place)
                                 : arena_printf(arena, "%s-%zu", works[i]->year, place + 1);
    }
}

static void append_bibliography(const Citer *citer, Manuscript *manuscript) {
    Arena *arena = citer->context->arena;
    const CitationStyle *style = &citer->style;
    GHashTable *by_order = string_map(arena);
    Strings keys = sorted_keys(arena, citer->cited);
    for (size_t i = 0; i < keys.count; i++) {
        Work *work = g_hash_table_lookup(citer->cited, keys.items[i]);
        g_hash_table_insert(by_order, (gpointer)work_sort_key(style, work->entry), work);
    }
    Strings order = sorted_keys(arena, by_order);
    Work **works = NEW_ARRAY(arena, Work *, order.count);
    for (size_t i = 0; i < order.count; i++)
        works[i] = g_hash_table_lookup(by_order, order.items[i]);
    tell_apart(arena, works, order.count);

    const char *title = word(style->words, style->language, "bibliography");
    Node *list =
        node_add(arena, chapter_generate(arena, manuscript, "bibliography", title)->root, NODE_DIV);
    add_class(arena, &list->attributes, "bibliography");
    for (size_t i = 0; i < order.count; i++) {
        work_describe(style, works[i]->entry, works[i]->year, works[i]->paragraph);
        works[i]->paragraph->anchor = anchor_for(arena, "ref", works[i]->entry->key);
        node_append(list, works[i]->paragraph);
    }
}

/* ---- Writing ---- */

/* Keeps "p. 3" on one line, and gives "3--5" its dash. */
static void add_words(Arena *arena, Node *span, const char *words) {
    Buffer text = {.arena = arena};
    for (const char *at = words; *at; at++) {
        bool ties = text_starts_with(at, ". ") && g_ascii_isdigit(at[2]);
        if (ties || text_starts_with(at, "--")) {
            buffer_add(&text, ties ? ".\u00A0" : "–");
            at++;
        } else {
            buffer_add_char(&text, *at);
        }
    }
    if (text.length)
        node_add_text(arena, span, text.data);
}

static void add_link(Arena *arena, Node *span, const Work *work, const char *text) {
    Node *link = node_add(arena, span, NODE_LINK);
    link->target = work->paragraph;
    add_class(arena, &link->attributes, "citation");
    node_add_text(arena, link, text);
}

static void add_mention(Arena *arena, Node *span, const Mention *mention) {
    const Work *work = mention->work;
    add_words(arena, span, mention->before);
    if (work && is_bare(span))
        add_link(arena, span, work, arena_printf(arena, "%s (%s)", work->name, work->year));
    else if (work)
        add_link(arena, span, work, mention->only_year ? work->year : short_form(arena, work));
    else if (label_kind(mention->key))
        node_add(arena, span, NODE_REFERENCE)->text = mention->key;
    else
        node_add_text(arena, span, arena_printf(arena, "@%s", mention->key));
}

static void write_citation(Arena *arena, const Citation *citation) {
    Node *node = citation->node;
    bool bare = is_bare(node), cites = false;
    for (size_t i = 0; i < citation->mentions.count; i++)
        cites |= citation->mentions.items[i].work || label_kind(citation->mentions.items[i].key);
    node->kind = cites ? NODE_SPAN : NODE_TEXT;
    if (!cites) {
        node->text = arena_printf(arena, bare ? "%s" : "[%s]", node->text);
    } else {
        node->text = NULL;
        add_words(arena, node, bare ? "" : "(");
        for (size_t i = 0; i < citation->mentions.count; i++)
            add_mention(arena, node, &citation->mentions.items[i]);
        add_words(arena, node, arena_printf(arena, bare ? "%s" : "%s)", citation->after));
    }
    node->attributes = (Attributes){0};
}

static void read_files(Citer *citer, Bibliography *bibliography, const NamedFiles *files) {
    citer->has_file = files->count;
    citer->all_read = true;
    for (size_t i = 0; i < files->count; i++) {
        const Source *source =
            world_source(citer->context, files->items[i].path, files->items[i].span);
        if (source)
            bibtex_parse(citer->context, bibliography, source);
        citer->all_read &= source != NULL;
    }
    citer->keys = sorted_keys(citer->context->arena, bibliography->entries);
}

void citations_resolve(const Context *context, Manuscript *manuscript, const Words *words) {
    Arena *arena = context->arena;
    Bibliography *bibliography = bibliography_new(arena);
    Citer citer = {context,
                   {arena, bibliography, words, manuscript->settings.language},
                   .cited = string_map(arena)};
    read_files(&citer, bibliography, &manuscript->settings.bibliographies);
    VEC(Citation) citations = {0};
    for (size_t i = 0; i < manuscript->chapters.count; i++) {
        FOR_EACH_NODE(node, manuscript->chapters.items[i]->root) {
            if (node->kind != NODE_CITATION)
                continue;
            Citation citation = read_citation(arena, node);
            for (size_t j = 0; j < citation.mentions.count; j++)
                citation.mentions.items[j].work =
                    find_work(&citer, node, citation.mentions.items[j].key);
            vec_push(arena, &citations, citation);
        }
    }
    if (g_hash_table_size(citer.cited))
        append_bibliography(&citer, manuscript);
    for (size_t i = 0; i < citations.count; i++)
        write_citation(arena, &citations.items[i]);
}

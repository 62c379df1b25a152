#include "resolve/resolve.h"

#include "resolve/anchors.h"
#include "resolve/citations.h"
#include "resolve/formulas.h"
#include "resolve/index.h"
#include "resolve/listings.h"
#include "resolve/numbering.h"
#include "resolve/pictures.h"
#include "resolve/record.h"
#include "resolve/references.h"
#include "resolve/typography.h"

enum { DEEPEST_LISTED_LEVEL = 3 };

static void list_contents(Arena *arena, Book *book) {
    for (size_t i = 0; i < book->chapters.count; i++)
        FOR_EACH_NODE(node, book->chapters.items[i]->root)
            if (node->kind == NODE_HEADING && node->as.level <= DEEPEST_LISTED_LEVEL &&
                heading_is_in_outline(node) &&
                (node->as.level == 1 || !has_class(&node->attributes, "unlisted")))
                vec_push(arena, &book->contents, node);
}

void resolve_book(const Context *context, Manuscript *manuscript, const Chunks *chunks,
                  Coverage coverage, RunReport run, Book *book) {
    Arena *arena = context->arena;
    citations_resolve(context, manuscript, book->words);
    GHashTable *formulas = formulas_resolve(context, manuscript);
    listings_resolve(context, manuscript, chunks);
    for (size_t i = 0; i < manuscript->chapters.count; i++)
        typography_apply(arena, manuscript->chapters.items[i]);
    book->settings = manuscript->settings;
    book->chapters = manuscript->chapters;
    number_book(context, book);
    if (!book->is_sheet) {
        index_append(context, manuscript, book->words);
        record_append(context, manuscript, book->words, coverage, run);
        book->chapters = manuscript->chapters;
    }
    for (size_t i = 0; i < book->chapters.count; i++)
        anchors_name(arena, book->chapters.items[i]);
    references_resolve(context, book, formulas);
    pictures_resolve(context, book);
    anchors_complete(arena, &book->chapters);
    list_contents(arena, book);
    if (!book->settings.title)
        book->settings.title = book->chapters.count
                                   ? node_plain_text(arena, book->chapters.items[0]->root->first)
                                   : word(book->words, book->settings.language, "untitled");
}

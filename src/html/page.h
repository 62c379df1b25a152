/* One page while it is being written, and the small pieces that all its parts are made of. */
#pragma once

#include "html/characters.h"
#include "resolve/book.h"

#include <glib.h>

/* The stem of the front page. */
#define FRONT_STEM "index"

typedef struct {
    Arena *arena; /* dies once the page is written */
    const Book *book;
    const Chapter *chapter; /* NULL on a front page that the author did not write */
    const char *stem;
    const char *root; /* the way up to the edition's folder: "", "../", … */
    const Language *language;
    Buffer out;
    Characters *characters;

    Nodes notes;           /* footnotes that were cited and are still to be written */
    Nodes previews;        /* what this page cites from other pages */
    GHashTable *previewed; /* the same nodes, as a set */
    GHashTable *headings;  /* from a listing to the heading above it */
    bool in_link;          /* links do not nest */
    bool has_lab_script;
    bool is_copy; /* repeating nodes away from their place: no ids and no footnotes */
} Page;

Page page_begin(Arena *arena, const Book *book, const Chapter *chapter, const char *stem);
/* The HTML written since the last call. */
const char *page_take(Page *page);

void put(Page *page, const char *html);
/* Text stays text. */
void put_text(Page *page, const char *text);
const char *page_word(const Page *page, const char *key);
void put_word(Page *page, const char *key);
/* ` name="value"`, or nothing if `value` is NULL. */
void put_attribute(Page *page, const char *name, const char *value);
/* `<tag class="class">text</tag>`, or nothing if `text` is NULL. */
void put_element(Page *page, const char *tag, const char *class, const char *text);

/* Begins a tag with the node's anchor, `class` (or NULL), and the author's classes and language.
 * The caller may add attributes, and ends it with ">". */
void open_tag(Page *page, const char *tag, const Node *node, const char *class);

/* The address, from this page, of a file in the edition's folder. */
const char *url_of_file(const Page *page, const char *path);
const char *url_of_page(const Page *page, const char *stem);
const char *url_of_node(const Page *page, const Node *target);

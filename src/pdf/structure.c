/* Cairo marks text only in elements without children, needs its destination names in ASCII, and
 * does not check that a link has somewhere to go. */
#include "pdf/structure.h"

#include "doc/figure.h"

#include <math.h>

/* Percent-encoding also removes the quotes and backslashes that Cairo's attributes would read. */
static void add_escaped(Buffer *out, const char *text, const char *allowed) {
    g_autofree char *escaped = g_uri_escape_string(text, allowed, FALSE);
    buffer_add(out, escaped);
}

/* "02-xor:fig-loss", so that book.pdf#02-xor:fig-loss opens there. */
static void add_name(Buffer *out, const Node *node) {
    const Chapter *chapter = node_chapter(node);
    buffer_add_char(out, '\'');
    add_escaped(out, chapter ? chapter->stem : "", "/");
    if (node->kind != NODE_DOCUMENT) {
        buffer_add_char(out, ':');
        add_escaped(out, node->anchor, NULL);
    }
    buffer_add_char(out, '\'');
}

const char *structure_link_to(Structure *structure, const Node *node) {
    /* What is not printed, such as a hidden listing, is near what holds it. */
    while (node && !g_hash_table_contains(structure->pages, node))
        node = node->parent;
    if (!node)
        return NULL;
    buffer_truncate(&structure->attributes, 0);
    buffer_add(&structure->attributes, "dest=");
    add_name(&structure->attributes, node);
    return buffer_text(&structure->attributes);
}

void structure_add_destination(Structure *structure, const Node *node, double x, double y) {
    Buffer *attributes = &structure->attributes;
    buffer_truncate(attributes, 0);
    buffer_printf(attributes, "x=%ld y=%ld name=", lround(x), lround(y));
    add_name(attributes, node);
    cairo_tag_begin(structure->cairo, CAIRO_TAG_DEST, buffer_text(attributes));
    cairo_tag_end(structure->cairo, CAIRO_TAG_DEST);
}

static void close_element(Structure *structure) {
    cairo_tag_end(structure->cairo, structure->current->name);
    structure->current = structure->current->parent;
    structure->holds_text = false;
}

static bool holds(const Tag *outer, const Tag *inner) {
    while (inner && inner->depth > outer->depth)
        inner = inner->parent;
    return inner == outer;
}

static const char *description_of(Arena *arena, const Node *node) {
    return node->kind == NODE_MATH ? node_plain_text(arena, node) : node->as.figure->alt;
}

static void open_element(Structure *structure, const Tag *tag, const char *attributes) {
    if (tag == structure->current)
        return;
    open_element(structure, tag->parent, NULL);
    cairo_tag_begin(structure->cairo, tag->name, attributes ? attributes : "");
    structure->current = tag;
    if (tag->described) {
        Arena *arena = structure->attributes.arena;
        vec_push(arena, &structure->descriptions, description_of(arena, tag->described));
    }
}

static void enter(Structure *structure, const Tag *tag, const char *attributes) {
    while (structure->current && !holds(structure->current, tag))
        close_element(structure);
    open_element(structure, tag, attributes);
    structure->holds_text = tag;
}

void structure_close_all(Structure *structure) {
    enter(structure, NULL, NULL);
}

void structure_leave_text(Structure *structure) {
    if (structure->holds_text)
        close_element(structure);
}

static const char *link_attributes(Structure *structure, const Box *mark, double x, double y) {
    const Tag *tag = mark->mark;
    Buffer *attributes = &structure->attributes;
    if (tag->address) {
        buffer_truncate(attributes, 0);
        buffer_add(attributes, "uri='");
        add_escaped(attributes, tag->address, ":/?#[]@!$&()*+,;=%");
        buffer_add_char(attributes, '\'');
    } else if (!structure_link_to(structure, tag->target)) {
        return NULL;
    }
    buffer_printf(attributes, " rect=[%ld %ld %ld %ld]", lround(x), lround(y - mark->height),
                  lroundf(ceilf(mark->width)), lroundf(mark->height + mark->depth));
    return buffer_text(attributes);
}

void structure_mark(void *user, const Box *mark, double x, double y) {
    Structure *structure = user;
    const Tag *tag = mark->mark;
    if (!tag)
        structure_leave_text(structure);
    else if (tag != structure->current)
        enter(structure, tag,
              tag->target || tag->address ? link_attributes(structure, mark, x, y) : NULL);
}

/* The logical structure of the PDF. Marks among the boxes say which element the text after them
 * belongs to; the file writer opens and closes elements to match. */
#pragma once

#include "type/box.h"

typedef struct Tag {
    const char *name; /* a standard structure type: "P", "H1", "TD" */
    const struct Tag *parent;
    size_t depth;
    /* A "Link" leads to one of these. The size of its mark is the area to click. */
    const Node *target;
    const char *address;
    const Node
        *described; /* for a "Figure" or a "Formula": the node, which has its alternative text */
} Tag;

/* Only an element without others inside may hold text. */
Tag *tag_new(Arena *arena, const Tag *parent, const char *name);

/* A NULL tag marks what follows as decoration. */
Box *tag_mark(Arena *arena, const Tag *tag);

/* A copy of `box` that belongs to `tag`. */
Box *tag_box(Arena *arena, const Tag *tag, const Box *box);

/* The tree that a chapter is read into, and that every later stage fills in.
 *
 * Every node has a span. A field's comment names the stage that sets it, unless parse/ does.
 * Trees are at most DEEPEST_NESTING deep, so it is safe to recurse over them. */
#pragma once

#include "doc/attributes.h"

enum { DEEPEST_NESTING = 100 };

typedef enum {
    /* Blocks */
    NODE_DOCUMENT,   /* blocks; `as.chapter` */
    NODE_HEADING,    /* inlines; `as.level` from 1 to 6 */
    NODE_PARAGRAPH,  /* inlines */
    NODE_QUOTE,      /* blocks */
    NODE_LIST,       /* items; `as.list` */
    NODE_ITEM,       /* blocks; `as.task`; in a lettered list, the attribute marker="(a)" */
    NODE_RULE,       /* a thematic break */
    NODE_CODE_BLOCK, /* `text`, every line ended; `as.code`; perhaps a caption */
    NODE_HTML_BLOCK, /* the author's raw HTML as inlines: tags, and what stands between them */
    NODE_DIV,        /* perhaps a caption (its title), then blocks; `as.div` */
    NODE_TABLE,      /* perhaps a caption, then rows of equal length; the first is the header */
    NODE_ROW,        /* cells */
    NODE_CELL,       /* inlines; `as.alignment` */
    NODE_FIGURE,     /* `as.figure`; perhaps a caption */
    NODE_CAPTION,    /* inlines; always its parent's first child */
    NODE_PROBLEM,    /* `text` is an error message, shown in place in a draft */

    /* Inlines */
    NODE_TEXT,       /* `text`, without a line end */
    NODE_SOFT_BREAK, /* a line end in the source: a space */
    NODE_LINE_BREAK,
    NODE_EMPHASIS,  /* inlines */
    NODE_STRONG,    /* inlines */
    NODE_STRIKE,    /* inlines */
    NODE_CODE,      /* `text` */
    NODE_LINK,      /* inlines; goes to `target` if that is set, else to the address `text` */
    NODE_IMAGE,     /* `as.figure`, within a line */
    NODE_SPAN,      /* inlines; with `holds=`, `as.value` is the condition, and otherwise NULL */
    NODE_HTML_TAG,  /* `text` as typed; `as.tag`; the tag's attributes. An <img> has an image child
                     */
    NODE_FOOTNOTE,  /* the note's blocks; when it is cited again, only a `target` */
    NODE_MATH,      /* `as.formula`; its children are pieces of TeX (texts) and values */
    NODE_VALUE,     /* `as.value` */
    NODE_REFERENCE, /* @fig-x, with the label as `text`; resolve/ turns it into a link */
    NODE_CITATION,  /* [@key, p. 3], with the inside as `text`; resolve/ turns it into a span */
} NodeKind;

typedef enum { ALIGN_DEFAULT, ALIGN_LEFT, ALIGN_CENTRE, ALIGN_RIGHT } Alignment;
typedef enum { TASK_NONE, TASK_OPEN, TASK_DONE } Task;

typedef enum {
    DIV_PLAIN,
    DIV_NOTE, /* .callout-note; the four that follow are callouts too */
    DIV_TIP,
    DIV_IMPORTANT,
    DIV_WARNING,
    DIV_CAUTION,
    DIV_ASIDE,
    DIV_EXERCISE,
    DIV_SOLUTION, /* resolve/ makes its exercise its `target` */
    DIV_LAB,
} DivKind;

typedef struct Node Node;
typedef struct Chapter Chapter;     /* doc/manuscript.h */
typedef struct CodeBlock CodeBlock; /* doc/code.h */
typedef struct Value Value;         /* doc/value.h */
typedef struct Figure Figure;       /* doc/figure.h */

struct Node {
    NodeKind kind;
    Span span;
    Node *parent, *first, *last, *previous, *next;
    const char *text;
    Attributes attributes;

    union {
        Chapter *chapter;
        int level;
        struct {
            bool ordered, tight;
            int start;
        } list;
        Task task;
        Alignment alignment;
        DivKind div;
        CodeBlock *code;
        Figure *figure;
        Value *value;
        struct {
            bool display;                /* $$…$$, which stands within its paragraph */
            const struct MathNode *tree; /* resolve/; NULL if the TeX is wrong */
        } formula;
        struct {
            const char *name; /* in lower case; "" for a comment, a script or a style */
            bool closing;
        } tag;
    } as;

    /* Set by resolve/, or NULL. */
    const char *anchor; /* unique in its chapter; every `target` but a document has one */
    const char *number; /* "2.1", for a heading, figure, table, listing, formula, exercise, note */
    const char *label;  /* "Figure 2.1", "Chapter 2", "Exercise 2.3", "Solution", "Warning" */
    const Node *target;
};

typedef VEC(Node *) Nodes;

Node *node_new(Arena *arena, NodeKind kind, Span span);
/* Makes a node as the last child of `parent`, with the parent's span. */
Node *node_add(Arena *arena, Node *parent, NodeKind kind);
Node *node_add_text(Arena *arena, Node *parent, const char *text);

/* These three take a node out of the place where it stood, if any. */
void node_append(Node *parent, Node *child);
void node_prepend(Node *parent, Node *child);
void node_insert_after(Node *sibling, Node *node);
void node_unlink(Node *node);
/* Appends all children of `from` to `to`. */
void node_move_children(Node *to, Node *from);

/* The node after `node` in reading order within `root`, or NULL. */
Node *node_next(const Node *node, const Node *root);
/* The same, but passing over the children of `node`. */
Node *node_skip(const Node *node, const Node *root);

#define FOR_EACH_NODE(node, root)                                                                  \
    for (Node *node = (Node *)(root); node; node = node_next(node, root))
#define FOR_EACH_CHILD(child, parent)                                                              \
    for (Node *child = (parent)->first; child; child = child->next)

bool node_is_block(const Node *node);
/* `node` may be NULL. */
bool node_is_div(const Node *node, DivKind kind);
/* Whether it is a figure or an image within a line. */
bool node_is_picture(const Node *node);
/* Whether it is a line end in the source, or text of only spaces. */
bool node_is_white_space(const Node *node);
/* NULL if there is none. */
Node *node_caption(const Node *node);
Chapter *node_chapter(const Node *node);
/* The innermost div of this kind that is or holds `node`, or NULL. */
Node *node_enclosing_div(const Node *node, DivKind kind);

/* Whether a heading divides its chapter, and is not inside a box, a list or a quote. */
bool heading_is_in_outline(const Node *heading);
/* Whether a link's words are its address, or the end of that. */
bool link_shows_address(const Node *link);

/* The words of a node without markup or footnotes; a formula gives its TeX. */
const char *node_plain_text(Arena *arena, const Node *node);

/* Where `length` bytes at `offset` in a text node's `text` were typed. */
Span node_text_span(const Node *node, size_t offset, size_t length);
/* Where the value of an attribute was typed, or else the node's own span. */
Span node_attribute_span(const Node *node, const char *key);

/* "paragraph", "code_block", … */
const char *node_kind_name(NodeKind kind);

#include "doc/node.h"

#include "base/text.h"
#include "doc/value.h"

#include <string.h>

Node *node_new(Arena *arena, NodeKind kind, Span span) {
    Node *node = NEW(arena, Node);
    node->kind = kind;
    node->span = span;
    return node;
}

Node *node_add(Arena *arena, Node *parent, NodeKind kind) {
    Node *node = node_new(arena, kind, parent->span);
    node_append(parent, node);
    return node;
}

Node *node_add_text(Arena *arena, Node *parent, const char *text) {
    Node *node = node_add(arena, parent, NODE_TEXT);
    node->text = text;
    return node;
}

void node_unlink(Node *node) {
    if (!node->parent)
        return;
    *(node->previous ? &node->previous->next : &node->parent->first) = node->next;
    *(node->next ? &node->next->previous : &node->parent->last) = node->previous;
    node->parent = node->previous = node->next = NULL;
}

static void link_between(Node *node, Node *parent, Node *previous, Node *next) {
    node->parent = parent;
    node->previous = previous;
    node->next = next;
    *(previous ? &previous->next : &parent->first) = node;
    *(next ? &next->previous : &parent->last) = node;
}

void node_append(Node *parent, Node *child) {
    node_unlink(child);
    link_between(child, parent, parent->last, NULL);
}

void node_prepend(Node *parent, Node *child) {
    node_unlink(child);
    link_between(child, parent, NULL, parent->first);
}

void node_insert_after(Node *sibling, Node *node) {
    node_unlink(node);
    link_between(node, sibling->parent, sibling, sibling->next);
}

void node_move_children(Node *to, Node *from) {
    while (from->first)
        node_append(to, from->first);
}

Node *node_skip(const Node *node, const Node *root) {
    for (; node && node != root; node = node->parent)
        if (node->next)
            return node->next;
    return NULL;
}

Node *node_next(const Node *node, const Node *root) {
    return node->first ? node->first : node_skip(node, root);
}

bool node_is_block(const Node *node) {
    return node->kind < NODE_TEXT;
}

bool node_is_div(const Node *node, DivKind kind) {
    return node && node->kind == NODE_DIV && node->as.div == kind;
}

bool node_is_picture(const Node *node) {
    return node->kind == NODE_FIGURE || node->kind == NODE_IMAGE;
}

bool node_is_white_space(const Node *node) {
    return node->kind == NODE_SOFT_BREAK ||
           (node->kind == NODE_TEXT && !node->text[strspn(node->text, " \t")]);
}

Node *node_caption(const Node *node) {
    return node->first && node->first->kind == NODE_CAPTION ? node->first : NULL;
}

Chapter *node_chapter(const Node *node) {
    while (node->parent)
        node = node->parent;
    return node->kind == NODE_DOCUMENT ? node->as.chapter : NULL;
}

Node *node_enclosing_div(const Node *node, DivKind kind) {
    while (node && !node_is_div(node, kind))
        node = node->parent;
    return (Node *)node;
}

bool heading_is_in_outline(const Node *heading) {
    const Node *parent = heading->parent;
    while (node_is_div(parent, DIV_PLAIN))
        parent = parent->parent;
    return parent->kind == NODE_DOCUMENT;
}

bool link_shows_address(const Node *link) {
    return link->text && link->first && link->first->kind == NODE_TEXT &&
           text_ends_with(link->text, link->first->text);
}

static void add_plain_text(Buffer *out, const Node *node) {
    switch (node->kind) {
    case NODE_TEXT:
    case NODE_CODE:
        buffer_add(out, node->text);
        break;
    case NODE_VALUE:
        buffer_add(out, node->as.value->shown ? node->as.value->shown : "");
        break;
    case NODE_SOFT_BREAK:
    case NODE_LINE_BREAK:
        buffer_add_char(out, ' ');
        break;
    case NODE_FOOTNOTE:
        break;
    default:
        FOR_EACH_CHILD(child, node) {
            if (node_is_block(child) && out->length)
                buffer_add_char(out, ' ');
            add_plain_text(out, child);
        }
    }
}

const char *node_plain_text(Arena *arena, const Node *node) {
    Buffer out = {.arena = arena};
    add_plain_text(&out, node);
    return buffer_text(&out);
}

/* Escapes and entities make the source longer than the text, so walk both in step. */
static size_t typed_offset(const Node *node, size_t offset) {
    const char *typed = node->span.source->text + node->span.start;
    size_t length = node->span.end - node->span.start, at = 0;
    if (length == strlen(node->text))
        return offset;
    for (size_t i = 0; i < offset && at < length; i++) {
        size_t entity = typed[at] == '&' ? strcspn(typed + at, "; \n") : 0;
        if (entity && typed[at + entity] == ';' &&
            strncmp(typed + at, node->text + i, entity + 1) != 0) {
            at += entity;
            while (!text_starts_character(node->text[i + 1]))
                i++;
        } else if (typed[at] == '\\' && node->text[i] == typed[at + 1]) {
            at++;
        }
        at++;
    }
    return at;
}

Span node_text_span(const Node *node, size_t offset, size_t length) {
    if (!node->span.source)
        return node->span;
    size_t start = typed_offset(node, offset);
    return span_part(node->span, start, typed_offset(node, offset + length) - start);
}

Span node_attribute_span(const Node *node, const char *key) {
    const Attribute *attribute = find_attribute(&node->attributes, key);
    return attribute && attribute->span.source ? attribute->span : node->span;
}

const char *node_kind_name(NodeKind kind) {
    static const char *const names[] = {
        "document",   "heading",    "paragraph", "quote",      "list",       "item",     "rule",
        "code_block", "html_block", "div",       "table",      "row",        "cell",     "figure",
        "caption",    "problem",    "text",      "soft_break", "line_break", "emphasis", "strong",
        "strike",     "code",       "link",      "image",      "span",       "html_tag", "footnote",
        "math",       "value",      "reference", "citation"};
    _Static_assert(COUNT_OF(names) == NODE_CITATION + 1, "a name for each kind of node");
    return names[kind];
}

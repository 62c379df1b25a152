/* Blocks that Markdown reads apart but that belong together: a table and its caption, an image
 * and its figure, a cell and its output. */
#include "parse/reader.h"

#include "base/text.h"
#include "doc/code.h"
#include "doc/figure.h"
#include "doc/groups.h"
#include "doc/value.h"
#include "parse/markdown.h"

#include <string.h>

void read_caption_attribute(Reader *reader, Node *node) {
    static const char *const keys[] = {"caption", "fig-cap", "lst-cap", "tbl-cap", "title"};
    /* Only a div has a title: on a fence, that attribute is another tool's. */
    size_t count = COUNT_OF(keys) - (node->kind != NODE_DIV);
    for (size_t i = 0; i < count && !node_caption(node); i++) {
        const Attribute *attribute = find_attribute(&node->attributes, keys[i]);
        if (!attribute || !*attribute->value)
            continue;
        Node *caption = node_new(reader->arena, NODE_CAPTION, attribute->span);
        markdown_parse_inlines(reader->context, caption, span_text(reader->arena, attribute->span),
                               attribute->span);
        node_prepend(node, caption);
    }
}

static size_t table_caption_mark(const Node *paragraph) {
    if (!paragraph || paragraph->kind != NODE_PARAGRAPH || !paragraph->first ||
        paragraph->first->kind != NODE_TEXT)
        return 0;
    const char *text = paragraph->first->text;
    size_t length = text_starts_with(text, "Table:") ? 6 : *text == ':';
    bool ends = text[length] == ' ' || text[length] == '\0';
    return length && ends ? length + strspn(text + length, " ") : 0;
}

bool is_table_caption(const Node *paragraph) {
    return table_caption_mark(paragraph) > 0;
}

static void join_table_caption(Node *table) {
    Node *caption = is_table_caption(table->next) ? table->next : table->previous;
    size_t mark = table_caption_mark(caption);
    if (!mark)
        return;
    caption->first->text += mark;
    caption->first->span = span_part(caption->first->span, mark, SIZE_MAX);
    if (!*caption->first->text)
        node_unlink(caption->first);
    caption->kind = NODE_CAPTION;
    table->attributes = caption->attributes;
    caption->attributes = (Attributes){0};
    if (caption->first)
        node_prepend(table, caption);
    else
        node_unlink(caption);
}

/* An image alone in its paragraph is a figure, and its text is the caption. */
static void make_figure(Reader *reader, Node *paragraph) {
    Node *image = paragraph->first;
    if (!image || image->kind != NODE_IMAGE || image->next)
        return;
    paragraph->kind = NODE_FIGURE;
    paragraph->as.figure = image->as.figure;
    paragraph->attributes = image->attributes;
    if (image->first)
        *image = (Node){.kind = NODE_CAPTION,
                        .span = image->span,
                        .parent = paragraph,
                        .first = image->first,
                        .last = image->last};
    else
        node_unlink(image);
    read_caption_attribute(reader, paragraph);
}

static void join_output(Node *fence) {
    Node *cell = fence->previous;
    if (cell && cell->kind == NODE_CODE_BLOCK && cell->as.code->is_cell &&
        !cell->as.code->expected_output) {
        cell->as.code->expected_output = fence;
        node_unlink(fence);
    }
}

/* A group's caption is its last paragraph, or that of the one table or figure that it holds. */
static void join_group_caption(Node *group) {
    Node *last = group->last;
    if (node_caption(group) || !last)
        return;
    if (last == group->first) {
        if (node_caption(last) && !last->attributes.id)
            node_prepend(group, node_caption(last));
    } else if (last->kind == NODE_PARAGRAPH) {
        last->kind = NODE_CAPTION;
        node_prepend(group, last);
    }
}

/* In a group, images on consecutive lines are each a figure. */
static void part_images(Reader *reader, Node *paragraph) {
    FOR_EACH_CHILD(node, paragraph)
        if (node->kind != NODE_IMAGE && !node_is_white_space(node))
            return;
    for (Node *last; (last = paragraph->last) != paragraph->first;) {
        node_unlink(last);
        if (last->kind != NODE_IMAGE)
            continue;
        node_insert_after(paragraph, node_new(reader->arena, NODE_PARAGRAPH, last->span));
        node_append(paragraph->next, last);
    }
}

void join_blocks(Reader *reader, Node *parent) {
    for (Node *block = parent->first, *next; block; block = next) {
        if (block->kind == NODE_TABLE)
            join_table_caption(block);
        else if (block->kind == NODE_PARAGRAPH && node_is_group(parent))
            part_images(reader, block);
        next = block->next;
        if (block->kind == NODE_PARAGRAPH)
            make_figure(reader, block);
        else if (node_is_group(block))
            join_group_caption(block);
        else if (block->kind == NODE_CODE_BLOCK && text_equal(block->as.code->language, "output"))
            join_output(block);
    }
}

void settle_images(Reader *reader, Node *root) {
    FOR_EACH_NODE(node, root) {
        if (!node_is_picture(node))
            continue;
        const char *alt = attribute_value(&node->attributes, "alt");
        node->as.figure->alt = alt ? alt : attribute_value(&node->attributes, "fig-alt");
        if (node->kind == NODE_FIGURE || !node->first)
            continue;
        FOR_EACH_NODE(inner, node)
            if (node_value(inner))
                add_hint(report_error(reader->context->diagnostics, inner->span,
                                      "an image within a line has no caption to hold this value"),
                         "give the image a paragraph of its own");
        if (!node->as.figure->alt)
            node->as.figure->alt = node_plain_text(reader->arena, node);
        node->first = node->last = NULL;
    }
}

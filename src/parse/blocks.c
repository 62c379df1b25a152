/* cmark's blocks into ours. */
#include "parse/reader.h"

#include "base/text.h"
#include "parse/lines.h"

#include <cmark-gfm-core-extensions.h>
#include <glib.h>
#include <string.h>

bool enter(Reader *reader, Span span) {
    if (reader->depth < DEEPEST_TYPED) {
        reader->depth++;
        return true;
    }
    report_error(reader->context->diagnostics, span, "this is nested too deep: the limit is %d",
                 DEEPEST_TYPED);
    return false;
}

uint32_t block_start(const Reader *reader, cmark_node *block) {
    Span line = source_line(reader->masked.source, (uint32_t)cmark_node_get_start_line(block));
    return span_part(line, (size_t)MAX(cmark_node_get_start_column(block) - 1, 0), 0).start;
}

static bool is_named(cmark_node *node, const char *type) {
    return text_equal(cmark_node_get_type_string(node), type);
}

static Alignment alignment_of(uint8_t letter) {
    return letter == 'l'   ? ALIGN_LEFT
           : letter == 'c' ? ALIGN_CENTRE
           : letter == 'r' ? ALIGN_RIGHT
                           : ALIGN_DEFAULT;
}

static void read_table(Reader *reader, cmark_node *from, Node *table) {
    const uint8_t *alignments = cmark_gfm_extensions_get_table_alignments(from);
    for (cmark_node *line = cmark_node_first_child(from); line; line = cmark_node_next(line)) {
        Node *row = node_add(reader->arena, table, NODE_ROW);
        Span typed = source_line(reader->masked.source, (uint32_t)cmark_node_get_start_line(line));
        reader->cursor = MAX(reader->cursor, typed.start);
        row->span = unmasked_span(&reader->masked, reader->cursor, MAX(reader->cursor, typed.end));
        size_t column = 0;
        for (cmark_node *field = cmark_node_first_child(line); field;
             field = cmark_node_next(field)) {
            Node *cell = node_add(reader->arena, row, NODE_CELL);
            cell->as.alignment = alignment_of(alignments[column++]);
            read_inlines(reader, field, cell);
            if (cell->first)
                cell->span = (Span){row->span.source, cell->first->span.start,
                                    MAX(cell->first->span.start, cell->last->span.end)};
        }
        if (row != table->first)
            report_surplus_cells(reader, typed, column);
    }
}

/* The library's own answer is also "done" for an open task that has "[x]" later in its line. */
static Task read_task(Reader *reader) {
    const char *text = reader->masked.source->text;
    const char *box = text + reader->cursor + strcspn(text + reader->cursor, "[\n");
    if (*box != '[')
        return TASK_OPEN;
    return box[1] == ' ' ? TASK_OPEN : TASK_DONE;
}

static void read_item_label(Reader *reader, Node *item) {
    const char *text = reader->masked.source->text + reader->cursor;
    const Mask *mask =
        *text == '+' ? mask_at(&reader->masked, text + strspn(text, "+ "), &text) : NULL;
    if (mask && mask->kind == MASK_ITEM_LABEL)
        vec_push(
            reader->arena, &item->attributes.list,
            (Attribute){"marker", g_strchomp(span_text(reader->arena, mask->span)), mask->span});
}

static Node *read_block(Reader *reader, cmark_node *from, Span span) {
    cmark_node_type type = cmark_node_get_type(from);
    if (type == CMARK_NODE_CODE_BLOCK)
        return read_code_block(reader, from, span);
    Node *node = node_new(reader->arena, NODE_RULE, span);
    if (type == CMARK_NODE_PARAGRAPH) {
        node->kind = NODE_PARAGRAPH;
        read_inlines(reader, from, node);
    } else if (type == CMARK_NODE_HEADING) {
        node->kind = NODE_HEADING;
        node->as.level = cmark_node_get_heading_level(from);
        read_inlines(reader, from, node);
    } else if (type == CMARK_NODE_BLOCK_QUOTE) {
        node->kind = NODE_QUOTE;
        read_blocks(reader, from, node);
        read_alert(reader, node);
    } else if (type == CMARK_NODE_LIST) {
        node->kind = NODE_LIST;
        node->as.list.ordered = cmark_node_get_list_type(from) == CMARK_ORDERED_LIST;
        node->as.list.tight = cmark_node_get_list_tight(from);
        node->as.list.start = cmark_node_get_list_start(from);
        read_blocks(reader, from, node);
        if (node->first && find_attribute(&node->first->attributes, "marker")) {
            node->as.list.ordered = true;
            node->as.list.start = 1;
        }
    } else if (type == CMARK_NODE_ITEM) {
        node->kind = NODE_ITEM;
        node->as.task = is_named(from, "tasklist") ? read_task(reader) : TASK_NONE;
        read_item_label(reader, node);
        read_blocks(reader, from, node);
    } else if (type == CMARK_NODE_HTML_BLOCK) {
        node->kind = NODE_HTML_BLOCK;
        read_html_block(reader, cmark_node_get_literal(from), node);
    } else if (is_named(from, "table")) {
        node->kind = NODE_TABLE;
        read_table(reader, from, node);
    }
    return node;
}

static const Mask *div_fence_of(const Reader *reader, cmark_node *block) {
    if (cmark_node_get_type(block) != CMARK_NODE_HTML_BLOCK)
        return NULL;
    const char *text = cmark_node_get_literal(block);
    return mask_at(&reader->masked, text + strspn(text, " \t"), &text);
}

/* Starts the cursor at a block. A paragraph that a table interrupts has no position of its own,
 * and the table has the paragraph's. */
static Span start_block(Reader *reader, cmark_node *block) {
    cmark_node *placed = cmark_node_get_start_line(block) || !cmark_node_next(block)
                             ? block
                             : cmark_node_next(block);
    uint32_t start = block_start(reader, placed);
    reader->cursor = is_named(block, "table") ? MAX(reader->cursor, start) : start;
    Span last = source_line(reader->masked.source, (uint32_t)cmark_node_get_end_line(placed));
    return unmasked_span(&reader->masked, reader->cursor, MAX(reader->cursor, last.end));
}

static const Mask *box_head_of(const Reader *reader, cmark_node *item) {
    const Mask *fence = div_fence_of(reader, cmark_node_first_child(item));
    return fence && fence->is_box_head ? fence : NULL;
}

static bool holds_box(const Reader *reader, cmark_node *block) {
    if (cmark_node_get_type(block) != CMARK_NODE_LIST)
        return false;
    for (cmark_node *item = cmark_node_first_child(block); item; item = cmark_node_next(item))
        if (box_head_of(reader, item))
            return true;
    return false;
}

/* cmark has taken each box for an item, and joined it to any true list beside it. */
static void read_boxes(Reader *reader, cmark_node *from, Node *parent) {
    Node *list = NULL;
    for (cmark_node *item = cmark_node_first_child(from); item; item = cmark_node_next(item)) {
        Span span = start_block(reader, item);
        const Mask *head = box_head_of(reader, item);
        if (head) {
            node_append(parent, read_box_head(reader, head->span));
            read_blocks(reader, item, parent->last);
            list = NULL;
            continue;
        }
        if (!list)
            node_append(parent, list = node_new(reader->arena, NODE_LIST, span));
        node_append(list, read_block(reader, item, span));
    }
}

void read_blocks(Reader *reader, cmark_node *from, Node *parent) {
    if (!enter(reader, parent->span))
        return;
    Node *open = parent;
    for (cmark_node *block = cmark_node_first_child(from); block; block = cmark_node_next(block)) {
        if (cmark_node_get_type(block) == CMARK_NODE_FOOTNOTE_DEFINITION)
            continue;
        Span span = start_block(reader, block);
        const Mask *fence = div_fence_of(reader, block);
        if (fence && !fence->is_box_head)
            open = read_div_fence(reader, fence->span, parent, open);
        else if (holds_box(reader, block))
            read_boxes(reader, block, open);
        else if (!fence)
            node_append(open, read_block(reader, block, span));
    }
    for (; open != parent; open = open->parent, reader->depth--) {
        add_hint(report_error(reader->context->diagnostics, open->span, "this div is never closed"),
                 "end it with a line of ':::', indented like this one");
        join_blocks(reader, open);
    }
    join_blocks(reader, parent);
    reader->depth--;
}

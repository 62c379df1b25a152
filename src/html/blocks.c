#include "doc/groups.h"
#include "html/lab.h"
#include "html/nodes.h"

void write_element(Page *page, const char *tag, const Node *node) {
    open_tag(page, tag, node, NULL);
    put(page, ">");
    write_children(page, node);
    buffer_printf(&page->out, node_is_block(node) ? "</%s>\n" : "</%s>", tag);
}

static void write_heading(Page *page, const Node *heading) {
    const char tag[] = {'h', (char)('0' + heading->as.level), '\0'};
    bool is_title = heading->parent->kind == NODE_DOCUMENT && !heading->previous;
    open_tag(page, tag, heading, NULL);
    put(page, ">");
    if (heading->number) {
        put_element(page, "span", "number", is_title ? heading->label : heading->number);
        put(page, " ");
    }
    write_children(page, heading);
    if (heading->anchor && !is_title && !page->is_copy) {
        put(page, "<a class=\"permalink\"");
        put_attribute(page, "href", url_of_node(page, heading));
        put_attribute(page, "aria-label", page_word(page, "permalink"));
        put(page, "></a>");
    }
    buffer_printf(&page->out, "</%s>\n", tag);
}

static void write_paragraph(Page *page, const Node *paragraph) {
    const Node *item = paragraph->parent->kind == NODE_ITEM ? paragraph->parent : NULL;
    bool bare = item && item->parent->as.list.tight && !paragraph->anchor && !paragraph->previous;
    if (!bare) {
        open_tag(page, "p", paragraph, NULL);
        put(page, ">");
    }
    if (item && item->as.task != TASK_NONE && !paragraph->previous) {
        bool done = item->as.task == TASK_DONE;
        put(page, "<input type=\"checkbox\" disabled");
        put_attribute(page, "aria-label", page_word(page, done ? "task-done" : "task-open"));
        put(page, done ? " checked> " : "> ");
    }
    write_children(page, paragraph);
    put(page, bare ? "\n" : "</p>\n");
}

static void write_item(Page *page, const Node *item) {
    open_tag(page, "li", item, NULL);
    put_attribute(page, "data-marker", attribute_value(&item->attributes, "marker"));
    put(page, ">");
    write_children(page, item);
    put(page, "</li>\n");
}

static void write_list(Page *page, const Node *list) {
    const char *tag = list->as.list.ordered ? "ol" : "ul";
    open_tag(page, tag, list, list->as.list.tight ? "tight" : NULL);
    if (list->as.list.ordered && list->as.list.start != 1)
        buffer_printf(&page->out, " start=\"%d\"", list->as.list.start);
    put(page, ">\n");
    write_children(page, list);
    buffer_printf(&page->out, "</%s>\n", tag);
}

static void write_label(Page *page, const Node *node) {
    put_element(page, "span", "label", node->label);
    if (node_caption(node)) {
        put(page, node->label ? " " : "");
        write_children(page, node_caption(node));
    }
}

void write_caption(Page *page, const Node *node, const char *tag) {
    if (!node_caption(node) && !node->label)
        return;
    buffer_printf(&page->out, "<%s class=\"caption\">", tag);
    write_label(page, node);
    buffer_printf(&page->out, "</%s>\n", tag);
}

/* A solution keeps its footnotes inside, where they fold away with it. */
static void write_solution(Page *page, const Node *solution) {
    Nodes outer_notes = page->notes;
    page->notes = (Nodes){0};
    open_tag(page, "details", solution, "solution");
    put(page, page->book->profile == PROFILE_TEACHER ? " open>" : ">");
    put(page, "<summary class=\"caption\">");
    write_label(page, solution);
    const Node *exercise = solution->target;
    if (exercise && exercise != solution->previous && exercise != solution->parent) {
        put(page, " ");
        put_element(page, "span", "subject", exercise->label);
    }
    put(page, "</summary>\n");
    write_text(page, solution->first);
    put(page, "</details>\n");
    page->notes = outer_notes;
}

static void write_group(Page *page, const Node *group) {
    open_tag(page, "figure", group, "group");
    buffer_printf(&page->out, " style=\"--columns:%zu\">\n", group_columns(group));
    if (group_has_caption_above(group))
        write_caption(page, group, "figcaption");
    put(page, "<div class=\"parts\">\n");
    write_children(page, group);
    put(page, "</div>\n");
    if (!group_has_caption_above(group))
        write_caption(page, group, "figcaption");
    put(page, "</figure>\n");
}

static void write_div(Page *page, const Node *div) {
    if (node_is_group(div)) {
        write_group(page, div);
        return;
    }
    if (div->as.div == DIV_SOLUTION) {
        write_solution(page, div);
        return;
    }
    static const char *const classes[] = {
        [DIV_NOTE] = "callout callout-note",
        [DIV_TIP] = "callout callout-tip",
        [DIV_IMPORTANT] = "callout callout-important",
        [DIV_WARNING] = "callout callout-warning",
        [DIV_CAUTION] = "callout callout-caution",
        [DIV_ASIDE] = "aside",
        [DIV_EXERCISE] = "exercise",
        [DIV_LAB] = "lab",
    };
    open_tag(page, "div", div, classes[div->as.div]);
    put_attribute(page, "style", attribute_value(&div->attributes, "style"));
    put(page, div->as.div >= DIV_NOTE && div->as.div <= DIV_ASIDE ? " role=\"note\">\n" : ">\n");
    write_caption(page, div, "p");
    write_children(page, div);
    put(page, "</div>\n");
    if (div->as.div == DIV_LAB)
        write_lab_scripts(page, div);
}

static void write_block(Page *page, const Node *node) {
    switch (node->kind) {
    case NODE_HEADING:
        write_heading(page, node);
        break;
    case NODE_PARAGRAPH:
        write_paragraph(page, node);
        break;
    case NODE_QUOTE:
        write_element(page, "blockquote", node);
        break;
    case NODE_LIST:
        write_list(page, node);
        break;
    case NODE_ITEM:
        write_item(page, node);
        break;
    case NODE_RULE:
        put(page, "<hr>\n");
        break;
    case NODE_CODE_BLOCK:
        write_listing(page, node);
        break;
    case NODE_HTML_BLOCK:
        write_children(page, node);
        put(page, "\n");
        break;
    case NODE_DIV:
        write_div(page, node);
        break;
    case NODE_TABLE:
        write_table(page, node);
        break;
    case NODE_FIGURE:
        write_figure(page, node);
        break;
    case NODE_PROBLEM:
        put_element(page, "pre", "problem", node->text);
        break;
    default: /* captions, rows and cells are written by their parents */
        break;
    }
}

void write_children(Page *page, const Node *parent) {
    FOR_EACH_CHILD(child, parent)
        (node_is_block(child) ? write_block : write_inline)(page, child);
}

/* A note may cite further notes, which join the list while it is being written. */
static void write_footnotes(Page *page) {
    for (size_t i = 0; i < page->notes.count; i++) {
        const Node *note = page->notes.items[i];
        open_tag(page, "div", note, "footnote");
        put(page, " role=\"doc-footnote\">");
        put_element(page, "span", "number", note->number);
        put(page, " ");
        write_children(page, note);
        put(page, "</div>\n");
    }
    page->notes.count = 0;
}

void write_text(Page *page, const Node *first) {
    for (const Node *block = first; block; block = block->next) {
        write_block(page, block);
        write_footnotes(page);
    }
}

void write_previews(Page *page) {
    page->is_copy = true;
    for (size_t i = 0; i < page->previews.count; i++) {
        const Node *node = page->previews.items[i];
        put(page, "<template");
        put_attribute(page, "data-preview", url_of_node(page, node));
        put(page, ">");
        if (node->parent->kind == NODE_MATH) /* a line is shown among the others */
            node = node->parent;
        (node_is_block(node) ? write_block : write_inline)(page, node);
        put(page, "</template>\n");
    }
    page->is_copy = false;
}

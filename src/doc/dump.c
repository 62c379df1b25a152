#include "doc/node.h"

#include "doc/value.h"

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

static void dump_field(Buffer *out, const char *name, const char *value) {
    if (value) {
        buffer_printf(out, " %s%s", name, *name ? "=" : "");
        buffer_add_json(out, value);
    }
}

static void dump(Buffer *out, const Node *node, int depth) {
    buffer_printf(out, "%*s%s", depth * 2, "", node_kind_name(node->kind));
    if (node->span.source)
        buffer_printf(out, " %u:%u", span_line(node->span), span_column(node->span));
    if (node->attributes.id)
        buffer_printf(out, " #%s", node->attributes.id);
    for (size_t i = 0; i < node->attributes.list.count; i++) {
        Attribute attribute = node->attributes.list.items[i];
        if (!attribute.value)
            buffer_printf(out, " .%s", attribute.key);
        dump_field(out, attribute.key, attribute.value);
    }
    if (node->kind == NODE_VALUE) {
        dump_field(out, "", node->as.value->expression);
        dump_field(out, "format", node->as.value->format);
        dump_field(out, "claim", node->as.value->claim);
    }
    dump_field(out, "", node->text);
    buffer_add_char(out, '\n');
    FOR_EACH_CHILD(child, node)
        dump(out, child, depth + 1);
}

void node_dump(Buffer *out, const Node *node) {
    dump(out, node, 0);
}

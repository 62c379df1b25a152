#include "doc/groups.h"

#include "doc/labels.h"

#include <stdlib.h>

enum { MOST_COLUMNS = 6 };

bool node_is_group(const Node *node) {
    LabelKind kind = node_is_div(node, DIV_PLAIN) ? label_kind(node->attributes.id) : LABEL_NONE;
    return kind == LABEL_FIGURE || kind == LABEL_TABLE;
}

bool group_has_caption_above(const Node *group) {
    return label_kind(group->attributes.id) == LABEL_TABLE;
}

size_t group_columns(const Node *group) {
    const char *typed = attribute_value(&group->attributes, "layout-ncol");
    long count = typed ? strtol(typed, NULL, 10) : 1;
    return count < 1 ? 1 : count > MOST_COLUMNS ? MOST_COLUMNS : (size_t)count;
}

size_t group_columns_around(const Node *node) {
    size_t count = 1;
    for (const Node *outer = node->parent; outer && count < MOST_COLUMNS; outer = outer->parent)
        count *= node_is_group(outer) ? group_columns(outer) : 1;
    return count;
}

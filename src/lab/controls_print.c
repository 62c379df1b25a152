/* Controls as print shows them. The page takes only their labels from these nodes. */
#include "lab/controls.h"

#include "base/number.h"
#include "base/text.h"

#include <string.h>

static bool is_blank(const Node *node) {
    return node->kind == NODE_SOFT_BREAK ||
           (node->kind == NODE_TEXT && !node->text[strspn(node->text, " ")]);
}

/* Gathers a control's words in a span, without its options and the spaces that they leave. */
static Node *wrap_label(Arena *arena, Control *control) {
    Node *label = node_new(arena, NODE_SPAN, control->node->span);
    for (size_t i = 0; i < control->changes.count; i++)
        if (control->changes.items[i].label)
            node_unlink((Node *)control->changes.items[i].label);
    node_move_children(label, control->node);
    while (label->last && is_blank(label->last))
        node_unlink(label->last);
    if (label->last && label->last->kind == NODE_TEXT) {
        size_t length = strlen(label->last->text);
        while (label->last->text[length - 1] == ' ')
            length--;
        label->last->text = arena_strndup(arena, label->last->text, length);
    }
    return label;
}

static void add_initial_value(Arena *arena, Control *control, const Language *language) {
    Node *value = node_add(arena, control->node, NODE_STRONG);
    for (size_t i = 0; i < control->changes.count && !value->first; i++)
        if (change_is_initial(&control->changes.items[i]))
            node_append(value, (Node *)control->changes.items[i].label);
    control->shown =
        number_format(arena, control->knob->initial, control->format, language, NOTATION_TEXT);
    if (!value->first)
        node_add_text(arena, value, control->shown);
}

static bool holds_only_controls(const Node *node) {
    FOR_EACH_CHILD(child, node)
        if (!is_blank(child) && !is_meant_as_control(child))
            return false;
    return node->kind == NODE_PARAGRAPH;
}

static bool has_value(const Control *control) {
    return control->kind == CONTROL_SLIDER || control->kind == CONTROL_CHOICE;
}

static bool precedes_a_value(const Node *node) {
    do
        node = node->next;
    while (node && !has_class(&node->attributes, control_name(CONTROL_SLIDER)) &&
           !has_class(&node->attributes, control_name(CONTROL_CHOICE)));
    return node != NULL;
}

/* A button is of no use on paper, and shows only where a sentence needs its words. */
static void print_control(Arena *arena, Control *control, const Language *language) {
    Node *node = control->node, *label = wrap_label(arena, control);
    bool is_in_panel = holds_only_controls(node->parent);
    if (is_in_panel && !has_class(&node->parent->attributes, "panel"))
        add_class(arena, &node->parent->attributes, "panel");
    control->label = label;
    if (has_value(control) || !is_in_panel)
        node_append(node, label);
    if (!has_value(control))
        return;
    if (label->first)
        node_add_text(arena, node, ": ");
    add_initial_value(arena, control, language);
    if (is_in_panel && precedes_a_value(node))
        node_add_text(arena, node, ";");
}

/* The page writes the labels that print leaves out, and asks what they stand in. */
static void keep_in_place(const Control *control, const Node *label) {
    if (label && !label->parent)
        ((Node *)label)->parent = control->node;
}

void controls_print(Arena *arena, const Controls *controls, const Language *language) {
    for (size_t i = 0; i < controls->list.count; i++) {
        Control *control = controls->list.items[i];
        if (control->kind != CONTROL_WHEN)
            print_control(arena, control, language);
        else if (!change_is_initial(control->changes.items))
            add_class(arena, &control->node->attributes, "inactive");
        keep_in_place(control, control->label);
        for (size_t j = 0; j < control->changes.count; j++)
            keep_in_place(control, control->changes.items[j].label);
    }
}

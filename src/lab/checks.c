#include "lab/checks.h"

#include "base/text.h"
#include "doc/figure.h"
#include "doc/value.h"
#include "draw/description.h"
#include "draw/drawing.h"
#include "lab/lettering.h"
#include "math/parse.h"

#include <string.h>

static bool is_whole_tex(const Context *context, const Yaml *macros, const char *tex) {
    const MathCommands *commands = math_commands_new(context->arena, macros, context->diagnostics);
    return math_parse(context->arena, commands, (MathSource){.tex = tex}).tree != NULL;
}

/* A live label is put together from pieces, so each side of its number must stand alone. */
static bool can_be_pieced(const Context *context, const Yaml *macros, const char *format,
                          const Language *language) {
    FormatSides sides = format_sides(context->arena, format, language);
    if (!sides.in_math)
        return sides.before != NULL;
    const char *left = strrchr(sides.before, '$') + 1;
    const char *right =
        arena_printf(context->arena, "{}%.*s", (int)strcspn(sides.after, "$"), sides.after);
    return !strstr(format, "%s") && is_whole_tex(context, macros, left) &&
           is_whole_tex(context, macros, right);
}

static void check_formats(const Context *context, const Yaml *macros, const Node *figure,
                          const Description *item) {
    for (size_t i = 0; item->kind == DESCRIPTION_TABLE && i < item->count + item->field_count; i++)
        check_formats(context, macros, figure, &item->items[i]);
    if (is_label_format(context->arena, item) &&
        !can_be_pieced(context, macros, item->text, node_chapter(figure)->language))
        add_hint(report_error(context->diagnostics, figure->span,
                              "a lab cannot redraw labels in the format '%s'", item->text),
                 "within a formula, a lab's format takes a number that stands on the line and "
                 "outside braces, as in \"$A = %%.2f$\"");
}

static bool is_numeric(const MathNode *math) {
    return math->kind == MATH_NUMBER ||
           (math->kind == MATH_VALUE && math->as.value.node->as.value->result.kind != SCALAR_TEXT);
}

static bool always_has_sign(const MathNode *math) {
    const char *format = math->kind == MATH_VALUE ? math->as.value.node->as.value->format : NULL;
    return format && strchr(format, '+');
}

/* The printed 2(−3) would become 23 once the value turned positive. */
static void check_neighbours(const Context *context, const MathNode *math) {
    for (const MathNode *left = math->first; left; left = left->next) {
        check_neighbours(context, left);
        const MathNode *right = left->next;
        if (math->kind != MATH_ROW && math->kind != MATH_FENCED)
            continue;
        right = right && right->kind == MATH_SCRIPTS ? right->first : right;
        if (!right || !is_numeric(left) || !is_numeric(right) || always_has_sign(right))
            continue;
        const MathNode *value = right->kind == MATH_VALUE ? right : left;
        if (value->kind == MATH_VALUE)
            add_hint(report_error(context->diagnostics, value->as.value.node->span,
                                  "at other settings of the lab, this value could run together "
                                  "with the number beside it"),
                     "put \\cdot between them, or {} if their digits are meant to join");
    }
}

void lab_check_slots(const Context *context, const Lab *lab, const Yaml *macros) {
    const Node *checked = NULL; /* a formula's values follow one another */
    for (size_t i = 0; i < lab->slots.count; i++) {
        const Slot *slot = &lab->slots.items[i];
        const Node *node = slot->node;
        if (slot->kind == SLOT_FIGURE)
            check_formats(context, macros, node, node->as.figure->drawing->description);
        if (slot->kind == SLOT_MATH && node->parent != checked && node->parent->as.formula.tree) {
            checked = node->parent;
            check_neighbours(context, checked->as.formula.tree);
        }
    }
}

#include "lab/controls.h"

#include "base/number.h"
#include "base/owned.h"
#include "base/text.h"
#include "draw/options.h"
#include "draw/rows.h"

#include <string.h>

static const double SECONDS_FOR_RANGE = 10;

static const char *const names[CONTROL_KINDS] = {"slider", "choice", "button", "play", "when"};
static const char *const keys[CONTROL_KINDS] = {
    [CONTROL_SLIDER] = "param min max step format lang",
    [CONTROL_CHOICE] = "param lang",
    [CONTROL_BUTTON] = "set add lang",
    [CONTROL_PLAY] = "param min max step speed lang",
    [CONTROL_WHEN] = "param value lang style title",
};

typedef struct {
    Arena *arena;
    Diagnostics *diagnostics;
    const Results *results;
    const Parameters *parameters;
    Controls controls;
} Reader;

const char *control_name(ControlKind kind) {
    return names[kind];
}

bool change_is_initial(const Change *change) {
    return scalars_equal(change->value, change->knob->initial);
}

/* CONTROL_KINDS for none. */
static ControlKind kind_of(const Node *node) {
    ControlKind kind = 0;
    while (kind < CONTROL_KINDS && !(has_class(&node->attributes, names[kind]) &&
                                     node->kind == (kind == CONTROL_WHEN ? NODE_DIV : NODE_SPAN)))
        kind++;
    return kind;
}

bool is_meant_as_control(const Node *node) {
    const Attributes *attributes = &node->attributes;
    if (!attributes->list.count || (node->kind != NODE_SPAN && node->kind != NODE_DIV))
        return false;
    bool is_in_lab = node_enclosing_div(node, DIV_LAB), has_kind = kind_of(node) != CONTROL_KINDS;
    bool is_bound = find_attribute(attributes, "param") || find_attribute(attributes, "set") ||
                    find_attribute(attributes, "add");
    /* Elsewhere, a class such as .button may be meant for a style sheet. */
    return is_in_lab ? has_kind || is_bound : has_kind && is_bound;
}

static const Attribute *required(const Reader *reader, const Control *control, const char *key) {
    const Attribute *attribute = find_attribute(&control->node->attributes, key);
    if (!attribute)
        report_error(reader->diagnostics, control->node->span,
                     "a .%s needs %s=", names[control->kind], key);
    return attribute;
}

static bool read_number(const Reader *reader, const char *text, Span span, double *number) {
    char *end;
    *number = g_ascii_strtod(text, &end);
    if (end > text && !*end && isfinite(*number))
        return true;
    add_hint(report_error(reader->diagnostics, span, "'%s' is not a number", text),
             "write it as in C, in any language: 0.25");
    return false;
}

/* `otherwise` if the attribute is absent, and NaN if it is wrong. */
static double read_positive(const Reader *reader, const Control *control, const char *key,
                            double otherwise) {
    const Attribute *attribute = find_attribute(&control->node->attributes, key);
    double number = otherwise;
    if (attribute && !read_number(reader, attribute->value, attribute->span, &number))
        return NAN;
    if (!attribute || number > 0)
        return number;
    report_error(reader->diagnostics, attribute->span, "%s= must be above zero", key);
    return NAN;
}

/* NULL, reported, if the program reads no such parameter. */
static Knob *knob_named(Reader *reader, const char *name, Span span) {
    for (size_t i = 0; i < reader->controls.knobs.count; i++)
        if (text_equal(reader->controls.knobs.items[i]->name, name))
            return reader->controls.knobs.items[i];
    Strings read = reader->results->parameters;
    for (size_t i = 0; i < read.count; i++) {
        if (!text_equal(read.items[i], name))
            continue;
        Knob *knob = NEW(reader->arena, Knob);
        *knob = (Knob){.name = name, .initial = reader->results->parameter_values.items[i]};
        vec_push(reader->arena, &reader->controls.knobs, knob);
        return knob;
    }
    Diagnostic *error =
        report_error(reader->diagnostics, span, "this lab's program reads no parameter '%s'", name);
    if (!add_suggestion(error, name, read.items, read.count))
        add_hint(error, "call weft_param(\"%s\", …) in a cell inside the lab, on every run", name);
    return NULL;
}

/* -P and worksheets may choose a value that the lab's author did not foresee. */
static bool is_varied(const Reader *reader, const Knob *knob) {
    for (size_t i = 0; i < reader->parameters->count; i++)
        if (reader->parameters->items[i].varied &&
            text_equal(reader->parameters->items[i].name, knob->name))
            return true;
    return false;
}

static bool holds_number(const Reader *reader, const Knob *knob, Span span) {
    if (knob->initial.kind == SCALAR_TEXT)
        add_hint(
            report_error(reader->diagnostics, span, "the parameter '%s' is a string", knob->name),
            "a .choice, or a .button with set=, can change it");
    return knob->initial.kind != SCALAR_TEXT;
}

static bool add_change(const Reader *reader, Control *control, Change change, const char *text,
                       Span span) {
    change.value = (Scalar){SCALAR_TEXT, .text = text};
    if (change.knob->initial.kind != SCALAR_TEXT) {
        change.value.kind = SCALAR_REAL;
        if (!read_number(reader, text, span, &change.value.real))
            return false;
    }
    vec_push(reader->arena, &control->changes, change);
    return true;
}

static bool read_range(const Reader *reader, const Control *control) {
    Knob *knob = control->knob, range = *knob;
    const Attribute *min = required(reader, control, "min"),
                    *max = required(reader, control, "max");
    range.step = read_positive(reader, control, "step", 1);
    if (!min || !max || !read_number(reader, min->value, min->span, &range.min) ||
        !read_number(reader, max->value, max->span, &range.max) || isnan(range.step))
        return false;
    double initial = knob->initial.real;
    const char *problem = NULL;
    if (range.min >= range.max)
        problem = "max= must be above min=";
    else if (range.step > range.max - range.min)
        problem = "the step is longer than the whole range; step= is 1 by default";
    else if (!(initial >= range.min && initial <= range.max) && !is_varied(reader, knob))
        problem = arena_printf(reader->arena, "'%s' starts at %s, which is outside this range",
                               knob->name, number_exact(reader->arena, knob->initial));
    range.min = fmin(range.min, initial);
    range.max = fmax(range.max, initial);
    if (!problem && knob->has_range &&
        (range.min != knob->min || range.max != knob->max || range.step != knob->step))
        problem = "another control gives this parameter a different range";
    range.has_range = true;
    if (problem)
        report_error(reader->diagnostics, max->span, "%s", problem);
    else
        *knob = range;
    return !problem;
}

static bool read_slider(Reader *reader, Control *control) {
    const Attribute *format = find_attribute(&control->node->attributes, "format");
    const char *problem = format ? number_format_problem(format->value) : NULL;
    if (problem)
        report_error(reader->diagnostics, format->span, "'%s' is not a format: %s", format->value,
                     problem);
    control->format = format ? format->value : NULL;
    return holds_number(reader, control->knob, control->node->span) &&
           read_range(reader, control) && !problem;
}

static bool read_play(Reader *reader, Control *control) {
    const Knob *knob = control->knob;
    const Attributes *attributes = &control->node->attributes;
    bool has_own_range = !knob->has_range || find_attribute(attributes, "min") ||
                         find_attribute(attributes, "max") || find_attribute(attributes, "step");
    if (!holds_number(reader, knob, control->node->span) ||
        (has_own_range && !read_range(reader, control)))
        return false;
    control->speed =
        read_positive(reader, control, "speed", (knob->max - knob->min) / SECONDS_FOR_RANGE);
    return !isnan(control->speed);
}

static bool read_choice(Reader *reader, Control *control) {
    bool sound = true, has_initial = is_varied(reader, control->knob);
    FOR_EACH_CHILD(child, control->node) {
        const Attribute *value = find_attribute(&child->attributes, "value");
        Change option = {.knob = control->knob, .label = child};
        if (value)
            sound &= add_change(reader, control, option, value->value, value->span);
    }
    for (size_t i = 0; i < control->changes.count; i++)
        has_initial |= change_is_initial(&control->changes.items[i]);
    if (sound && control->changes.count < 2)
        add_hint(report_error(reader->diagnostics, control->node->span,
                              "a .choice needs at least two options"),
                 "write [Label [first]{value=1} [second]{value=2}]{.choice param=%s}",
                 control->knob->name);
    else if (sound && !has_initial)
        report_error(reader->diagnostics, control->node->span,
                     "'%s' starts at %s, which is none of these options", control->knob->name,
                     number_exact(reader->arena, control->knob->initial));
    return sound && has_initial && control->changes.count >= 2;
}

static bool read_assignments(Reader *reader, Control *control, const Attribute *list, bool adds) {
    Strings items = list ? text_words(reader->arena, list->value) : (Strings){0};
    for (size_t i = 0; i < items.count; i++) {
        const char *item = items.items[i], *sign = strchr(item, '=');
        if (!sign) {
            add_hint(report_error(reader->diagnostics, list->span, "'%s' is not name=value", item),
                     "write %s=\"first=1 second=2\"", list->key);
            return false;
        }
        const Knob *knob =
            knob_named(reader, arena_strndup(reader->arena, item, sign - item), list->span);
        if (!knob || (adds && !holds_number(reader, knob, list->span)) ||
            !add_change(reader, control, (Change){.knob = knob, .adds = adds}, sign + 1,
                        list->span))
            return false;
    }
    return true;
}

static bool read_button(Reader *reader, Control *control) {
    const Attributes *attributes = &control->node->attributes;
    if (!read_assignments(reader, control, find_attribute(attributes, "set"), false) ||
        !read_assignments(reader, control, find_attribute(attributes, "add"), true))
        return false;
    if (!control->changes.count)
        report_error(reader->diagnostics, control->node->span, "a .button needs set= or add=");
    return control->changes.count > 0;
}

/* Whether the reader can bring a parameter to this value, as far as that is easy to tell. */
static bool is_reachable(const Reader *reader, const Change *wanted) {
    const Knob *knob = wanted->knob;
    bool found = change_is_initial(wanted) || (knob->has_range && wanted->value.real >= knob->min &&
                                               wanted->value.real <= knob->max);
    for (size_t i = 0; i < reader->controls.list.count; i++) {
        const Control *control = reader->controls.list.items[i];
        for (size_t j = 0; j < control->changes.count; j++) {
            const Change *change = &control->changes.items[j];
            found |= change->knob == knob &&
                     (change->adds || scalars_equal(change->value, wanted->value));
        }
    }
    return found;
}

static bool read_when(Reader *reader, Control *control) {
    FOR_EACH_NODE(node, control->node) {
        if (node->number || has_class(&node->attributes, "index")) {
            report_error(reader->diagnostics, node->span,
                         "nothing in a .when can be numbered or indexed, as print may lack it");
            return false;
        }
    }
    const Attribute *value = required(reader, control, "value");
    if (!value ||
        !add_change(reader, control, (Change){.knob = control->knob}, value->value, value->span))
        return false;
    if (is_reachable(reader, control->changes.items))
        return true;
    report_error(reader->diagnostics, value->span, "no control of this lab sets '%s' to '%s'",
                 control->knob->name, value->value);
    return false;
}

static bool check_form(const Reader *reader, const Control *control) {
    Strings known = text_words(reader->arena, keys[control->kind]);
    const Attributes *attributes = &control->node->attributes;
    for (size_t i = 0; i < attributes->list.count; i++) {
        const Attribute *attribute = &attributes->list.items[i];
        if (!attribute->value || text_is_one_of(attribute->key, known.items, known.count))
            continue;
        report_error(reader->diagnostics, attribute->span, "a .%s has no option '%s'",
                     names[control->kind], attribute->key)
            ->hint = unknown_word_hint(reader->arena, attribute->key, known);
        return false;
    }
    for (const Node *outer = control->node->parent; outer; outer = outer->parent) {
        if (outer->kind == NODE_LINK || (outer->kind == NODE_SPAN && is_meant_as_control(outer))) {
            report_error(reader->diagnostics, control->node->span,
                         "a control cannot stand inside a link or another control");
            return false;
        }
    }
    if (!control->node->first)
        report_error(reader->diagnostics, control->node->span, "this .%s has no words",
                     names[control->kind]);
    return control->node->first;
}

static void read_control(Reader *reader, Node *node, ControlKind kind) {
    static bool (*const readers[CONTROL_KINDS])(Reader *, Control *) = {
        read_slider, read_choice, read_button, read_play, read_when};
    if (kind == CONTROL_KINDS) {
        add_hint(report_error(reader->diagnostics, node->span, "this is no kind of control"),
                 "a span can be a .slider, .choice, .button or .play, and a div a .when");
        return;
    }
    Control *control = NEW(reader->arena, Control);
    *control = (Control){.kind = kind, .index = reader->controls.list.count, .node = node};
    if (!check_form(reader, control))
        return;
    if (kind != CONTROL_BUTTON) {
        const Attribute *name = required(reader, control, "param");
        if (!name || !(control->knob = knob_named(reader, name->value, name->span)))
            return;
    }
    if (readers[kind](reader, control))
        vec_push(reader->arena, &reader->controls.list, control);
}

Controls controls_read(const Context *context, const Node *lab, const Results *results,
                       const Parameters *parameters) {
    Reader reader = {context->arena, context->diagnostics, results, parameters, {{0}, {0}}};
    /* Kind by kind, so that play finds the range of a slider that follows it. */
    for (ControlKind kind = 0; kind <= CONTROL_KINDS; kind++)
        FOR_EACH_NODE(node, lab)
            if (is_meant_as_control(node) && kind_of(node) == kind)
                read_control(&reader, node, kind);
    return reader.controls;
}

#include "resolve/formulas.h"

#include "base/owned.h"
#include "base/text.h"
#include "doc/value.h"
#include "math/parse.h"

/* A \ref, which may stand before its \label. */
typedef struct {
    MathNode *node;
    Span span;
    Node *alone_in; /* the inline formula that holds nothing else, or NULL */
} Citation;

typedef struct {
    const Context *context;
    MathCommands *commands;
    GHashTable *labelled; /* label → formula */
    GHashTable *refused;  /* the labels that \nonumber leaves without a number */
    VEC(Citation) citations;
} Resolver;

/* What a child of a formula adds to its TeX. One byte holds the place of a value. */
static const char *tex_of(const Node *child) {
    return child->kind == NODE_TEXT ? child->text : child->kind == NODE_VALUE ? "?" : "\n";
}

static MathSource source_of(Arena *arena, const Node *formula, const Language *language) {
    MathSource source = {.language = language, .display = formula->as.formula.display};
    const Node *first = formula->first;
    if (first && !first->next && first->kind == NODE_TEXT) {
        source.tex = first->text;
        return source;
    }
    Buffer tex = {.arena = arena};
    VEC(MathValue) values = {0};
    FOR_EACH_CHILD(child, formula) {
        if (child->kind == NODE_VALUE)
            vec_push(arena, &values, (MathValue){tex.length, child->as.value->shown, child});
        buffer_add(&tex, tex_of(child));
    }
    source.tex = buffer_text(&tex);
    source.values = values.items;
    source.value_count = values.count;
    return source;
}

static Span span_of(const Node *formula, MathPlace place) {
    size_t offset = place.start, length = place.end > place.start ? place.end - place.start : 0;
    FOR_EACH_CHILD(child, formula) {
        size_t size = strlen(tex_of(child));
        if (offset < size)
            return child->kind == NODE_TEXT ? node_text_span(child, offset, length) : child->span;
        offset -= size;
    }
    return formula->span;
}

/* As a child of its formula, a line is numbered, named and found like any formula. */
static Node *stand_in_for(Arena *arena, Node *formula, MathLabel label) {
    if (label.line->as.line.stand_in)
        return (Node *)label.line->as.line.stand_in;
    Node *line = node_add(arena, formula, NODE_MATH);
    line->number = label.tag;
    line->attributes.id = label.name;
    label.line->as.line.stand_in = line;
    return line;
}

static void note_labels(Resolver *resolver, Node *node, const MathFormula *formula) {
    if (!node->as.formula.display)
        return;
    if (formula->tag)
        node->number = formula->tag;
    for (size_t i = 0; i < formula->labels.count; i++) {
        MathLabel label = formula->labels.items[i];
        if (label.is_refused) {
            g_hash_table_add(resolver->refused, (char *)label.name);
            continue;
        }
        Node *target = label.line && formula->tree
                           ? stand_in_for(resolver->context->arena, node, label)
                           : node;
        if (!target->attributes.id)
            target->attributes.id = label.name;
        if (!g_hash_table_insert(resolver->labelled, (char *)label.name, target))
            report_error(resolver->context->diagnostics, node->span,
                         "another formula has the label '%s'", label.name);
    }
    if (node->attributes.id)
        g_hash_table_insert(resolver->labelled, (char *)node->attributes.id, node);
}

static bool is_only_a_reference(const Node *formula) {
    const Node *tex = formula->first;
    if (formula->as.formula.display || tex->next || tex->kind != NODE_TEXT)
        return false;
    const char *command = tex->text + strspn(tex->text, "( "), *close = strchr(command, '}');
    return (text_starts_with(command, "\\eqref{") || text_starts_with(command, "\\ref{")) &&
           close && !close[1 + strspn(close + 1, ") ")];
}

static void resolve_formula(Resolver *resolver, Node *node, const Language *language) {
    Arena *arena = resolver->context->arena;
    MathFormula formula = math_parse(arena, resolver->commands, source_of(arena, node, language));
    math_commands_keep(resolver->commands, &formula);
    note_labels(resolver, node, &formula);
    node->as.formula.tree = formula.tree;
    if (formula.error) {
        Diagnostic *error = report_error(resolver->context->diagnostics,
                                         span_of(node, formula.error_place), "%s", formula.error);
        if (formula.hint)
            add_hint(error, "%s", formula.hint);
        return;
    }
    for (size_t i = 0; i < formula.references.count; i++) {
        MathReference reference = formula.references.items[i];
        vec_push(arena, &resolver->citations,
                 (Citation){reference.node, span_of(node, reference.place),
                            is_only_a_reference(node) ? node : NULL});
    }
    if (formula.definitions && !formula.tree->first && !node->attributes.id) {
        Node *parent = node->parent;
        node_unlink(node);
        if (parent->kind == NODE_PARAGRAPH && !parent->first)
            node_unlink(parent);
    }
}

static void make_link(Arena *arena, Node *formula, const Node *target) {
    Node *link = node_new(arena, NODE_LINK, formula->span);
    link->target = target;
    add_class(arena, &link->attributes, "reference");
    node_insert_after(formula, link);
    node_append(link, formula);
}

static void resolve_citation(const Resolver *resolver, Citation citation, Strings labels) {
    const char *label = citation.node->as.reference.label;
    const Node *target = g_hash_table_lookup(resolver->labelled, label);
    citation.node->as.reference.target = target;
    if (target && citation.alone_in)
        make_link(resolver->context->arena, citation.alone_in, target);
    if (target)
        return;

    if (g_hash_table_contains(resolver->refused, label))
        add_hint(report_error(resolver->context->diagnostics, citation.span,
                              "the formula with the label '%s' has no number", label),
                 "take the \\nonumber or \\notag from its line");
    else
        add_suggestion(report_error(resolver->context->diagnostics, citation.span,
                                    "no formula has the label '%s'", label),
                       label, labels.items, labels.count);
}

GHashTable *formulas_resolve(const Context *context, Manuscript *manuscript) {
    Resolver resolver = {
        context,
        math_commands_new(context->arena, manuscript->settings.macros, context->diagnostics),
        .labelled = string_map(context->arena), .refused = string_map(context->arena)};
    for (size_t i = 0; i < manuscript->chapters.count; i++) {
        const Chapter *chapter = manuscript->chapters.items[i];
        Nodes formulas = {0};
        FOR_EACH_NODE(node, chapter->root)
            if (node->kind == NODE_MATH)
                vec_push(context->arena, &formulas, node);
        for (size_t j = 0; j < formulas.count; j++)
            resolve_formula(&resolver, formulas.items[j], chapter->language);
    }
    Strings labels = sorted_keys(context->arena, resolver.labelled);
    for (size_t i = 0; i < resolver.citations.count; i++)
        resolve_citation(&resolver, resolver.citations.items[i], labels);
    return resolver.labelled;
}

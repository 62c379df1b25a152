/* Labels and tags, and whether they number a line or the whole formula. */
#include "math/grid.h"

static MathNode *parse_tag(Parser *parser, Token token) {
    if (parser->tagging.tag)
        math_fail(parser, token.place, NULL, "this line already has a '\\tag'");
    parser->tagging.is_bare = math_accept(parser, '*');
    parser->tagging.tag = math_parse_text(parser, token);
    return NULL;
}

static MathNode *parse_no_number(Parser *parser, Token token) {
    (void)token;
    parser->tagging.refuses_number = true;
    return NULL;
}

static MathNode *parse_label(Parser *parser, Token token) {
    const char *label = math_read_word(parser, token, NULL);
    vec_push(parser->arena, &parser->formula->labels, (MathLabel){.name = label});
    return NULL;
}

static MathNode *reference_to(Parser *parser, const char *label, MathPlace place) {
    MathNode *node = math_node(parser, MATH_REFERENCE, ATOM_ORDINARY);
    node->as.reference.label = label;
    vec_push(parser->arena, &parser->formula->references, (MathReference){node, place});
    return node;
}

static MathNode *parse_reference(Parser *parser, Token token) {
    MathPlace place;
    const char *label = math_read_word(parser, token, &place);
    return reference_to(parser, label, place);
}

static const char *tag_text(Parser *parser, const MathNode *tag) {
    Buffer text = {.arena = parser->arena};
    math_add_plain_text(&text, tag);
    return buffer_text(&text);
}

static MathNode *in_brackets(Parser *parser, MathNode *number) {
    return math_parent(parser, MATH_ROW, ATOM_ORDINARY, math_text(parser, "(", ALPHABET_UPRIGHT),
                       number, math_text(parser, ")", ALPHABET_UPRIGHT), NULL);
}

static MathNode *shown_tag(Parser *parser, Tagging tagging) {
    return tagging.is_bare ? tagging.tag : in_brackets(parser, tagging.tag);
}

static bool lines_have_own_numbers(const Grid *grid) {
    size_t labelled = 0;
    for (size_t i = 0; i < grid->lines.count; i++) {
        const Line *line = &grid->lines.items[i];
        if (line->tagging.tag)
            return true;
        labelled += line->end_label > line->first_label;
    }
    return grid->lines.count > 1 &&
           (grid->environment->numbers == NUMBERS_EACH ||
            (grid->environment->numbers == NUMBERS_SEVERAL && labelled > 1));
}

/* The line takes the labels from `first` to its end, but for those of a table within it. */
static void number_line(Parser *parser, Line *line, size_t first, MathPlace place) {
    const MathNode *tag = line->tagging.tag;
    line->number = tag ? shown_tag(parser, line->tagging) : NULL;
    for (size_t i = first; parser->lexer.source.display && i < line->end_label; i++) {
        MathLabel *label = &parser->formula->labels.items[i];
        if (label->line || label->is_refused)
            continue;
        label->line = line->cells.parent;
        label->tag = tag ? tag_text(parser, tag) : NULL;
        if (!line->number)
            line->number = in_brackets(parser, reference_to(parser, label->name, place));
    }
}

static void refuse_labels(Parser *parser, size_t first) {
    for (size_t i = first; i < parser->formula->labels.count; i++)
        parser->formula->labels.items[i].is_refused = !parser->formula->labels.items[i].line;
}

bool math_number_lines(Parser *parser, Grid *grid) {
    if (!lines_have_own_numbers(grid))
        return false;
    bool any = false;
    size_t waiting = grid->lines.items[0].first_label;
    for (size_t i = 0; i < grid->lines.count; i++) {
        Line *line = &grid->lines.items[i];
        /* As in LaTeX, a label on a line without a number goes to the next line. */
        if (line->tagging.refuses_number && !line->tagging.tag)
            continue;
        number_line(parser, line, waiting, grid->place);
        waiting = line->end_label;
        any |= line->number != NULL;
    }
    refuse_labels(parser, waiting);
    return any;
}

void math_number_formula(Parser *parser, MathNode *row) {
    Tagging tagging = parser->tagging;
    if (!tagging.tag) {
        if (tagging.refuses_number)
            refuse_labels(parser, 0);
    } else if (parser->lexer.source.display && !tagging.is_bare) {
        parser->formula->tag = tag_text(parser, tagging.tag);
    } else {
        MathNode **end = &row->first;
        while (*end)
            end = &(*end)->next;
        *end = math_space(parser, 2);
        (*end)->next = shown_tag(parser, tagging);
    }
}

static const Command commands[] = {
    {"\\tag", .parse = parse_tag},         {"\\nonumber", .parse = parse_no_number},
    {"\\notag", .parse = parse_no_number}, {"\\label", .parse = parse_label},
    {"\\ref", .parse = parse_reference},
};

const CommandList math_number_commands = {commands, COUNT_OF(commands)};

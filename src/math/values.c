/* Computed values. Each is parsed on its own, so that nothing typed around it can split it. */
#include "math/parser.h"

#include "doc/value.h"

MathNode *math_parse_value(Parser *parser, Token token) {
    math_put_back(parser, math_character_token('}', token.place));
    math_put_back_all(parser, math_tokens_of(parser->arena, token.value->tex, token.place));
    MathNode *node = math_parse_row(parser);
    math_close_group(parser, token);
    node->kind = MATH_VALUE;
    node->as.value.node = token.value->node;
    return node;
}

/* Whether a minus after this node would be read as a subtraction, or as a second sign. */
static bool takes_factor(const MathNode *node) {
    while (node->kind == MATH_SCRIPTS && node->atom == ATOM_ORDINARY)
        node = node->first;
    return node->atom == ATOM_BINARY || node->atom == ATOM_CLOSE || node->kind == MATH_NUMBER ||
           node->kind == MATH_VALUE || node->kind == MATH_FRACTION || node->kind == MATH_FENCED ||
           (node->kind == MATH_SYMBOL && g_unichar_isalpha(node->as.symbol.character));
}

static bool is_power(const MathNode *node) {
    const MathNode *sup = node->kind == MATH_SCRIPTS ? math_superscript(node) : NULL;
    return sup && !math_is_symbol(math_unwrapped(sup), U'∘');
}

/* In y = 2x `{c %+g} b`, the value's sign is the operator. */
static bool is_signed_term(const MathNode *previous, const MathNode *node) {
    const Node *typed = node->kind == MATH_VALUE ? node->as.value.node : NULL;
    const char *format = typed ? typed->as.value->format : NULL;
    return format && strstr(format, "%+") && previous->atom != ATOM_BINARY;
}

static MathBrackets brackets_needed(Parser *parser, const MathNode *previous,
                                    const MathNode *node) {
    if (is_power(node) || math_peek(parser).character == '!' || math_is_symbol(previous, '/') ||
        math_is_symbol(previous, U'÷'))
        return BRACKET_NEGATIVE | BRACKET_PRODUCT;
    return previous && takes_factor(previous) && !is_signed_term(previous, node) ? BRACKET_NEGATIVE
                                                                                 : 0;
}

static bool starts_with_digit(const MathNode *node) {
    return node &&
           (node->kind == MATH_VALUE ? starts_with_digit(node->first) : node->kind == MATH_NUMBER);
}

/* TeX ignores the space in 2 `{c} x`, which would then read as one longer number. */
static bool runs_together(const MathNode *previous, const MathNode *next) {
    if (!previous || (previous->kind != MATH_VALUE && next->kind != MATH_VALUE))
        return false;
    const MathNode *last = previous->kind == MATH_VALUE ? previous->first : previous;
    while (last && last != previous && last->next)
        last = last->next;
    return starts_with_digit(last) && starts_with_digit(next);
}

void math_bracket_value(Parser *parser, const MathNode *previous, MathNode *node, MathPlace place) {
    MathNode *value = node->kind == MATH_SCRIPTS ? node->first : node;
    if (runs_together(previous, value))
        math_fail(parser, place, "put \\cdot between them, or {} if their digits are meant to join",
                  "a value would run together with the number beside it");
    if (value->kind != MATH_VALUE || !value->first)
        return;
    value->as.value.brackets |= brackets_needed(parser, previous, node);
    MathBrackets shape = math_is_symbol(value->first, MATH_MINUS) ? BRACKET_NEGATIVE : 0;
    MathNode *last = value->first;
    for (; last->next; last = last->next)
        shape |= math_is_symbol(last, U'×') ? BRACKET_PRODUCT : 0;
    shape |= is_power(last) ? BRACKET_PRODUCT : 0;
    if (!(shape & value->as.value.brackets) || math_is_symbol(value->first, '('))
        return;
    MathNode *open = math_symbol(parser, '(', ATOM_OPEN);
    last->next = math_symbol(parser, ')', ATOM_CLOSE);
    open->colour = last->next->colour = value->colour;
    open->next = value->first;
    value->first = open;
}

/* The grammar: a row is atoms, and an atom is a nucleus with scripts. */
#include "math/parser.h"

MathNode *math_node(Parser *parser, MathKind kind, MathAtom atom) {
    MathNode *node = NEW(parser->arena, MathNode);
    node->kind = kind;
    node->atom = atom;
    node->colour = parser->scope.colour;
    return node;
}

void math_append(Siblings *siblings, MathNode *node) {
    *(siblings->last ? &siblings->last->next : &siblings->parent->first) = node;
    siblings->last = node;
}

MathNode *math_parent(Parser *parser, MathKind kind, MathAtom atom, ...) {
    Siblings children = {math_node(parser, kind, atom), NULL};
    va_list arguments;
    va_start(arguments, atom);
    for (MathNode *child; (child = va_arg(arguments, MathNode *));)
        math_append(&children, child);
    va_end(arguments);
    return children.parent;
}

MathNode *math_scripts(Parser *parser, MathNode *base, MathNode *sub, MathNode *sup) {
    MathAtom atom = base->atom == ATOM_NONE ? ATOM_ORDINARY : base->atom;
    MathNode *node =
        math_parent(parser, MATH_SCRIPTS, atom, base, sub ? sub : sup, sub ? sup : NULL, NULL);
    node->as.scripts.has_sub = sub != NULL;
    node->as.scripts.has_sup = sup != NULL;
    return node;
}

void math_descend(Parser *parser, MathPlace place) {
    if (++parser->depth > MATH_DEEPEST_NESTING)
        math_fail(parser, place, NULL, "this formula is nested more than %d deep",
                  MATH_DEEPEST_NESTING);
}

static bool ends_row(Token token) {
    if (token.kind == TOKEN_COMMAND)
        return token.command->role >= ROLE_NEW_LINE;
    return token.kind == TOKEN_END || token.character == '}' || token.character == '&' ||
           token.character == '$';
}

void math_fail_misplaced(Parser *parser, Token token) {
    if (token.character == '}')
        math_fail(parser, token.place, "write \\} for the brace itself", "this '}' has no '{'");
    if (token.character == '&')
        math_fail(parser, token.place,
                  "put the lines in \\begin{aligned} … \\end{aligned}, or write \\& for the sign",
                  "'&' stands outside the columns of a table");
    if (token.character == '$')
        math_fail(parser, token.place, "write \\$ for the sign", "'$' stands inside a formula");
    if (math_has_role(token, ROLE_RIGHT) || math_has_role(token, ROLE_MIDDLE))
        math_fail(parser, token.place, "'\\left.' is an invisible one", "'%.*s' has no '\\left'",
                  TOKEN_TEXT(token));
    if (math_has_role(token, ROLE_SPAN))
        math_fail(parser, token.place, NULL, "'\\multicolumn' must start a cell of a table");
    if (math_has_role(token, ROLE_PROSE))
        math_fail(parser, token.place, NULL,
                  "'%.*s' must stand between the lines of 'align' or 'gather'", TOKEN_TEXT(token));
    if (math_has_role(token, ROLE_END))
        math_fail(parser, token.place, NULL, "this '\\end' has no '\\begin'");
    math_fail(parser, token.place, NULL, "'%.*s' cannot stand here", TOKEN_TEXT(token));
}

void math_close_group(Parser *parser, Token open) {
    Token token = math_take(parser);
    if (token.kind == TOKEN_END || math_has_role(token, ROLE_END))
        math_fail(parser, open.place, "write \\{ for the brace itself", "this '{' has no '}'");
    if (token.character != '}')
        math_fail_misplaced(parser, token);
}

/* The one node of a row that has no style of its own, or NULL. */
static MathNode *only_child(MathNode *row) {
    MathNode *child = row->first;
    return child && !child->next && child->style == MATH_STYLE_INHERITED ? child : NULL;
}

/* As in MathJax, braces may hold several lines. */
static MathNode *parse_group(Parser *parser, Token open) {
    MathNode *row = math_parse_lines(parser);
    math_close_group(parser, open);
    return row;
}

static MathNode *parse_nucleus(Parser *parser, bool lone) {
    Token token = math_take(parser);
    math_descend(parser, token.place);
    MathNode *node;
    if (token.kind == TOKEN_VALUE) {
        node = math_parse_value(parser, token);
    } else if (token.character == '{') {
        node = parse_group(parser, token);
        MathNode *only = only_child(node);
        node = only && only->atom == ATOM_ORDINARY ? only : node;
    } else if (token.kind == TOKEN_CHARACTER) {
        node = math_parse_character(parser, token, lone);
    } else if (math_has_role(token, ROLE_NUCLEUS)) {
        node = token.command->parse(parser, token);
    } else {
        math_fail_misplaced(parser, token);
    }
    parser->depth--;
    return node;
}

MathNode *math_parse_nucleus(Parser *parser) {
    return parse_nucleus(parser, true);
}

static bool starts_script(Token token) {
    return token.character == '^' || token.character == '_' || token.character == '\'';
}

MathNode *math_parse_argument(Parser *parser, Token owner) {
    Token token = math_peek(parser);
    if (ends_row(token) || token.character == '^' || token.character == '_')
        math_fail(parser, owner.place, NULL, "'%.*s' lacks an argument", TOKEN_TEXT(owner));
    Scope outer = parser->scope;
    MathNode *node = math_parse_nucleus(parser);
    parser->scope = outer;
    if (!node)
        math_fail(parser, token.place, "put the argument in braces",
                  "'%.*s' cannot be the argument of '%.*s'", TOKEN_TEXT(token), TOKEN_TEXT(owner));
    return token.character == '{' && node->kind == MATH_ROW && only_child(node) ? node->first
                                                                                : node;
}

MathNode *math_parse_optional(Parser *parser, Token owner) {
    Tokens tokens;
    if (!math_read_optional(parser, &tokens) || !tokens.count)
        return NULL;
    math_put_back(parser, math_character_token('}', owner.place));
    math_put_back_all(parser, tokens);
    math_put_back(parser, math_character_token('{', owner.place));
    return math_parse_argument(parser, owner);
}

/* Primes, and a superscript that follows them, are one superscript. */
static MathNode *parse_primes(Parser *parser) {
    Siblings primes = {math_node(parser, MATH_ROW, ATOM_ORDINARY), NULL};
    while (math_accept(parser, '\''))
        math_append(&primes, math_symbol(parser, MATH_PRIME, ATOM_ORDINARY));
    if (math_peek(parser).character == '^') {
        MathNode *power = math_parse_argument(parser, math_take(parser));
        math_append(&primes, math_parent(parser, MATH_ROW, ATOM_ORDINARY, power, NULL));
    }
    return only_child(primes.parent) ? primes.last : primes.parent;
}

static MathNode *parse_scripts(Parser *parser, MathNode *base) {
    MathNode *sub = NULL, *sup = NULL;
    for (;;) {
        math_rewrite_small_characters(parser);
        Token token = math_peek(parser);
        if (math_has_role(token, ROLE_LIMITS)) {
            base->limits = math_take(parser).command->option;
            continue;
        }
        if (!starts_script(token))
            return sub || sup ? math_scripts(parser, base, sub, sup) : base;
        MathNode **script = token.character == '_' ? &sub : &sup;
        if (*script)
            math_fail(parser, token.place,
                      script == &sub ? "group them with braces: x_{a_b}, or {x_a}_b"
                                     : "group them with braces: x^{a^b}, or {x^a}^b",
                      "a second %s on one base", script == &sub ? "subscript" : "superscript");
        *script = token.character == '\'' ? parse_primes(parser)
                                          : math_parse_argument(parser, math_take(parser));
    }
}

static MathNode *parse_atom(Parser *parser) {
    math_rewrite_small_characters(parser);
    MathNode *base = starts_script(math_peek(parser)) ? math_node(parser, MATH_ROW, ATOM_ORDINARY)
                                                      : parse_nucleus(parser, false);
    return base ? parse_scripts(parser, math_parse_marks(parser, base)) : NULL;
}

/* \over and its kin make a fraction of all that stands before and after them. */
static MathNode *parse_infix(Parser *parser, MathNode *over) {
    Token token = math_take(parser);
    math_descend(parser, token.place);
    MathNode *fraction = math_fraction(parser, token.command, over, math_parse_row(parser));
    parser->depth--;
    return math_parent(parser, MATH_ROW, ATOM_ORDINARY, fraction, NULL);
}

MathNode *math_parse_row(Parser *parser) {
    Scope outer = parser->scope;
    parser->scope.style = MATH_STYLE_INHERITED;
    Siblings atoms = {math_node(parser, MATH_ROW, ATOM_ORDINARY), NULL};
    for (Token token; !ends_row(token = math_peek(parser));) {
        if (math_has_role(token, ROLE_INFIX)) {
            atoms.parent = parse_infix(parser, atoms.parent);
            break;
        }
        MathPlace place = token.place;
        MathNode *atom = parse_atom(parser);
        if (!atom)
            continue;
        math_bracket_value(parser, atoms.last, atom, place);
        if (atom->style == MATH_STYLE_INHERITED)
            atom->style = parser->scope.style;
        math_append(&atoms, atom);
    }
    parser->scope = outer;
    return atoms.parent;
}

static void parse_formula(Parser *parser) {
    MathNode *row = math_parse_lines(parser);
    Token token = math_take(parser);
    if (token.kind != TOKEN_END)
        math_fail_misplaced(parser, token);
    math_number_formula(parser, row);
    math_space_tree(row, parser->lexer.source.display ? MATH_STYLE_DISPLAY : MATH_STYLE_TEXT);
    parser->formula->tree = row;
}

/* On its own, so that no variable which the parse changes is local to the caller of setjmp. */
static void try_formula(Parser *parser) {
    jmp_buf escape;
    parser->escape = &escape;
    if (!setjmp(escape))
        parse_formula(parser);
    parser->escape = NULL;
}

MathFormula math_parse(Arena *arena, const MathCommands *commands, MathSource source) {
    MathFormula formula = {0};
    Parser parser = {arena, commands, &formula, .lexer = {.source = source}};
    if (g_utf8_validate(source.tex, -1, NULL))
        try_formula(&parser);
    else
        formula.error = "this formula is not valid UTF-8";
    return formula;
}

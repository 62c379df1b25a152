/* The commands that build structure: fractions, roots, fences, accents, stacks and alphabets. */
#include "math/parser.h"

static MathNode *delimiter(Parser *parser, uint32_t character, MathAtom atom) {
    MathNode *node = math_node(parser, MATH_DELIMITER, atom);
    node->as.symbol.character = character;
    return node;
}

MathNode *math_fenced(Parser *parser, uint32_t left, MathNode *body, uint32_t right) {
    return math_parent(parser, MATH_FENCED, ATOM_INNER, delimiter(parser, left, ATOM_OPEN), body,
                       delimiter(parser, right, ATOM_CLOSE), NULL);
}

static MathNode *parse_delimiter(Parser *parser, Token owner, MathAtom atom) {
    static const gunichar stretchy[] = U"()[]{}|‖⟨⟩⌊⌋⌈⌉⟦⟧⟮⟯/\\↑↓↕⇑⇓⇕⌜⌝⌞⌟";
    static const gunichar spellings[][2] = {
        {'.', 0}, {'<', U'⟨'}, {'>', U'⟩'}, {U'∣', '|'}, {U'∥', U'‖'}};
    Token token = math_take(parser);
    if (token.character == '{') { /* \big{(} */
        Token open = token;
        token = math_take(parser);
        if (!math_accept(parser, '}'))
            token = open;
    }
    bool is_group_brace = token.character == '{' || token.character == '}';
    uint32_t character = is_group_brace ? 0 : math_token_symbol(token);
    for (size_t i = 0; i < COUNT_OF(spellings); i++)
        if (character == spellings[i][0])
            return delimiter(parser, spellings[i][1], atom);
    for (size_t i = 0; stretchy[i]; i++)
        if (character == stretchy[i])
            return delimiter(parser, character, atom);
    math_fail(parser, owner.place,
              is_group_brace ? "a brace is written \\{ or \\}" : "a full stop is an invisible one",
              "'%.*s' needs a delimiter after it, such as ( or \\{", TOKEN_TEXT(owner));
}

static MathNode *parse_left(Parser *parser, Token left) {
    Siblings parts = {math_node(parser, MATH_FENCED, ATOM_INNER), NULL};
    math_append(&parts, parse_delimiter(parser, left, ATOM_OPEN));
    for (;;) {
        for (MathNode *atom = math_parse_lines(parser)->first; atom; atom = atom->next)
            math_append(&parts, atom);
        Token token = math_take(parser);
        if (math_has_role(token, ROLE_RIGHT)) {
            math_append(&parts, parse_delimiter(parser, token, ATOM_CLOSE));
            return parts.parent;
        }
        if (!math_has_role(token, ROLE_MIDDLE))
            math_fail(parser, left.place,
                      "each group and cell needs its own; '\\right.' is an invisible one",
                      "this '\\left' has no '\\right'");
        math_append(&parts, parse_delimiter(parser, token, ATOM_RELATION));
    }
}

static MathNode *parse_big(Parser *parser, Token token) {
    MathNode *node = parse_delimiter(parser, token, token.command->detail);
    node->as.symbol.size = 0.6f * (token.command->option + 1);
    return node;
}

/* `text` is NULL for a fraction with a bar, and else the pair of brackets around it, if any. */
MathNode *math_fraction(Parser *parser, const Command *command, MathNode *over, MathNode *under) {
    const char *brackets = command->text;
    MathNode *node = math_parent(parser, MATH_FRACTION, ATOM_ORDINARY, over, under, NULL);
    node->as.has_bar = !brackets;
    if (brackets && *brackets)
        node = math_fenced(parser, brackets[0], node, brackets[1]);
    node->atom = ATOM_ORDINARY;
    node->style = command->option;
    return command->option ? math_parent(parser, MATH_ROW, ATOM_ORDINARY, node, NULL) : node;
}

static MathNode *parse_fraction(Parser *parser, Token token) {
    MathNode *over = math_parse_argument(parser, token);
    return math_fraction(parser, token.command, over, math_parse_argument(parser, token));
}

/* \genfrac{left}{right}{thickness}{style}{over}{under} */
static MathNode *parse_genfrac(Parser *parser, Token token) {
    uint32_t fences[2] = {0};
    for (size_t i = 0; i < COUNT_OF(fences); i++) {
        Tokens fence = math_read_argument(parser, token);
        math_put_back_all(parser, fence);
        if (fence.count)
            fences[i] = parse_delimiter(parser, token, ATOM_OPEN)->as.symbol.character;
    }
    MathPlace place;
    const char *thickness = math_read_word(parser, token, &place);
    bool has_bar = !*thickness || math_length(parser, thickness, place) > 0;
    char style = *math_read_word(parser, token, NULL);
    MathNode *over = math_parse_argument(parser, token);
    MathNode *node = math_fraction(parser, &(Command){.text = has_bar ? NULL : ""}, over,
                                   math_parse_argument(parser, token));
    if (fences[0] || fences[1])
        node = math_fenced(parser, fences[0], node, fences[1]);
    if (style >= '0' && style <= '3')
        node->style = MATH_STYLE_DISPLAY + style - '0';
    return math_parent(parser, MATH_ROW, ATOM_ORDINARY, node, NULL);
}

static MathNode *parse_root(Parser *parser, Token token) {
    MathNode *index = math_parse_optional(parser, token);
    return math_parent(parser, MATH_ROOT, ATOM_ORDINARY, math_parse_argument(parser, token), index,
                       NULL);
}

MathNode *math_accent(Parser *parser, MathNode *base, uint32_t character) {
    MathNode *node = math_parent(parser, MATH_ACCENT, ATOM_ORDINARY, base, NULL);
    node->as.accent.character = character;
    return node;
}

enum { WIDE = 1, UNDER = 2, BRACE = 4 };

static MathNode *parse_accent(Parser *parser, Token token) {
    int detail = token.command->detail;
    MathNode *node = math_accent(parser, math_parse_argument(parser, token), token.command->option);
    node->as.accent.wide = detail & (WIDE | BRACE);
    node->as.accent.under = detail & UNDER;
    node->limits = detail & BRACE ? LIMITS_ALWAYS : LIMITS_NEVER;
    return node;
}

static MathNode *enclosure(Parser *parser, MathNode *base, MathEnclosure kind) {
    MathNode *node = math_parent(parser, MATH_ENCLOSURE, ATOM_ORDINARY, base, NULL);
    node->as.enclosure.kind = kind;
    return node;
}

static MathNode *parse_enclosure(Parser *parser, Token token) {
    MathNode *base = token.command->option == ENCLOSE_BOX ? math_parse_text(parser, token)
                                                          : math_parse_argument(parser, token);
    return enclosure(parser, base, token.command->option);
}

static MathNode *parse_not(Parser *parser, Token token) {
    MathNode *node = math_parse_argument(parser, token);
    if (node->kind != MATH_SYMBOL)
        return enclosure(parser, node, ENCLOSE_RISING);
    gunichar character = math_is_symbol(node, '|') ? U'∣' : node->as.symbol.character, composed;
    node->as.symbol.negated = !g_unichar_compose(character, MATH_NEGATION, &composed);
    if (!node->as.symbol.negated)
        node->as.symbol.character = composed;
    node->atom = ATOM_RELATION;
    return node;
}

static MathNode *stack(Parser *parser, MathNode *base, MathNode *under, MathNode *over) {
    MathNode *node = math_scripts(parser, base, under, over);
    node->as.scripts.stacked = true;
    return node;
}

static MathNode *parse_stack(Parser *parser, Token token) {
    MathNode *label = math_parse_argument(parser, token);
    MathNode *base = math_parse_argument(parser, token);
    bool under = token.command->option == UNDER;
    MathNode *node = stack(parser, base, under ? label : NULL, under ? NULL : label);
    if (token.command->detail)
        node->atom = token.command->detail;
    return node;
}

/* An arrow reaches past its labels at both ends. */
static MathNode *padded(Parser *parser, MathNode *label) {
    return math_parent(parser, MATH_ROW, ATOM_ORDINARY, math_space(parser, 0.45f), label,
                       math_space(parser, 0.45f), NULL);
}

static MathNode *parse_arrow(Parser *parser, Token token) {
    MathNode *under = math_parse_optional(parser, token);
    MathNode *over = math_parse_argument(parser, token);
    MathNode *arrow = math_node(parser, MATH_ARROW, ATOM_RELATION);
    arrow->as.symbol.character = token.command->option;
    return stack(parser, arrow, under ? padded(parser, under) : NULL, padded(parser, over));
}

static MathNode *parse_class(Parser *parser, Token token) {
    MathNode *node = math_parse_argument(parser, token);
    node->atom = token.command->option;
    node->limits = node->atom == ATOM_OPERATOR ? LIMITS_IN_DISPLAY : LIMITS_NEVER;
    return node;
}

static MathNode *parse_operator_name(Parser *parser, Token token) {
    bool has_limits = math_accept(parser, '*') || token.command->option;
    Scope outer = parser->scope;
    parser->scope.alphabet = ALPHABET_UPRIGHT;
    parser->scope.has_alphabet = parser->scope.in_name = true;
    MathNode *node = math_parse_argument(parser, token);
    parser->scope = outer;
    node->atom = ATOM_OPERATOR;
    node->limits = has_limits ? LIMITS_IN_DISPLAY : LIMITS_NEVER;
    return node;
}

enum { DEFAULT_ALPHABET = -1, ADD_BOLD = -2 };

static MathNode *switch_alphabet(Parser *parser, Token token) {
    Scope *scope = &parser->scope;
    int option = token.command->option;
    if (option == ADD_BOLD) {
        scope->bold = true;
    } else {
        scope->has_alphabet = option != DEFAULT_ALPHABET;
        scope->alphabet = scope->has_alphabet ? option : ALPHABET_UPRIGHT;
    }
    return NULL;
}

/* \bf and its kin work in text too. */
static MathNode *switch_font(Parser *parser, Token token) {
    parser->scope.text_alphabet = token.command->option;
    return switch_alphabet(parser, token);
}

static MathNode *parse_alphabet(Parser *parser, Token token) {
    Scope outer = parser->scope;
    switch_alphabet(parser, token);
    MathNode *node = math_parse_argument(parser, token);
    parser->scope = outer;
    return node;
}

static MathNode *switch_style(Parser *parser, Token token) {
    parser->scope.style = token.command->option;
    return NULL;
}

enum { HIDDEN = 1, NO_HEIGHT = 2, NO_DEPTH = 4, NO_WIDTH = 8, SMASH = NO_HEIGHT | NO_DEPTH };

static MathNode *parse_phantom(Parser *parser, Token token) {
    int flags = token.command->option;
    Tokens side;
    if (flags == SMASH && math_read_optional(parser, &side) && side.count == 1)
        flags = side.items[0].character == 't' ? NO_HEIGHT : NO_DEPTH;
    MathNode *base = math_parse_argument(parser, token);
    MathNode *node = math_parent(parser, MATH_PHANTOM, ATOM_ORDINARY, base, NULL);
    node->as.phantom.hidden = flags & HIDDEN;
    node->as.phantom.no_height = flags & NO_HEIGHT;
    node->as.phantom.no_depth = flags & NO_DEPTH;
    node->as.phantom.no_width = flags & NO_WIDTH;
    node->as.phantom.overhang = token.command->detail;
    return node;
}

static MathNode *parse_pod(Parser *parser, Token token) {
    const char *body = parser->lexer.source.display ? "\\quad(#1)" : "\\mkern8mu(#1)";
    math_expand(parser, token, &(Command){.text = body});
    return NULL;
}

#define BIG(name, size)                                                                            \
    {name, .parse = parse_big, size, ATOM_ORDINARY},                                               \
        {name "l", .parse = parse_big, size, ATOM_OPEN},                                           \
        {name "r", .parse = parse_big, size, ATOM_CLOSE}, {                                        \
        name "m", .parse = parse_big, size, ATOM_RELATION                                          \
    }

static const Command commands[] = {
    {"\\frac", .parse = parse_fraction},
    {"\\dfrac", .parse = parse_fraction, MATH_STYLE_DISPLAY},
    {"\\tfrac", .parse = parse_fraction, MATH_STYLE_TEXT},
    {"\\binom", .parse = parse_fraction, .text = "()"},
    {"\\dbinom", .parse = parse_fraction, MATH_STYLE_DISPLAY, .text = "()"},
    {"\\tbinom", .parse = parse_fraction, MATH_STYLE_TEXT, .text = "()"},
    {"\\genfrac", .parse = parse_genfrac},
    {"\\over", .role = ROLE_INFIX},
    {"\\atop", .text = "", ROLE_INFIX},
    {"\\choose", .text = "()", ROLE_INFIX},
    {"\\brack", .text = "[]", ROLE_INFIX},
    {"\\brace", .text = "{}", ROLE_INFIX},
    {"\\sqrt", .parse = parse_root},

    {"\\left", .parse = parse_left},
    {"\\middle", .role = ROLE_MIDDLE},
    {"\\right", .role = ROLE_RIGHT},
    BIG("\\big", 1),
    BIG("\\Big", 2),
    BIG("\\bigg", 3),
    BIG("\\Bigg", 4),

    {"\\mathbf", .parse = parse_alphabet, ALPHABET_BOLD},
    {"\\bold", .parse = parse_alphabet, ALPHABET_BOLD},
    {"\\mathrm", .parse = parse_alphabet, ALPHABET_UPRIGHT},
    {"\\mathit", .parse = parse_alphabet, ALPHABET_ITALIC},
    {"\\mathcal", .parse = parse_alphabet, ALPHABET_SCRIPT},
    {"\\mathscr", .parse = parse_alphabet, ALPHABET_SCRIPT},
    {"\\mathbb", .parse = parse_alphabet, ALPHABET_DOUBLE},
    {"\\mathbbm", .parse = parse_alphabet, ALPHABET_DOUBLE},
    {"\\mathds", .parse = parse_alphabet, ALPHABET_DOUBLE},
    {"\\Bbb", .parse = parse_alphabet, ALPHABET_DOUBLE},
    {"\\mathfrak", .parse = parse_alphabet, ALPHABET_FRAKTUR},
    {"\\mathsf", .parse = parse_alphabet, ALPHABET_SANS},
    {"\\mathsfit", .parse = parse_alphabet, ALPHABET_SANS | ALPHABET_ITALIC},
    {"\\mathtt", .parse = parse_alphabet, ALPHABET_MONO},
    {"\\mathbfit", .parse = parse_alphabet, ALPHABET_BOLD | ALPHABET_ITALIC},
    {"\\mathnormal", .parse = parse_alphabet, DEFAULT_ALPHABET},
    {"\\boldsymbol", .parse = parse_alphabet, ADD_BOLD},
    {"\\bm", .parse = parse_alphabet, ADD_BOLD},
    {"\\pmb", .parse = parse_alphabet, ADD_BOLD},
    {"\\boldmath", .parse = switch_alphabet, ADD_BOLD},
    {"\\cal", .parse = switch_alphabet, ALPHABET_SCRIPT},
    {"\\frak", .parse = switch_alphabet, ALPHABET_FRAKTUR},
    {"\\rm", .parse = switch_font, ALPHABET_UPRIGHT},
    {"\\bf", .parse = switch_font, ALPHABET_BOLD},
    {"\\it", .parse = switch_font, ALPHABET_ITALIC},
    {"\\sf", .parse = switch_font, ALPHABET_SANS},
    {"\\tt", .parse = switch_font, ALPHABET_MONO},

    {"\\hat", .parse = parse_accent, 0x302},
    {"\\check", .parse = parse_accent, 0x30C},
    {"\\tilde", .parse = parse_accent, 0x303},
    {"\\acute", .parse = parse_accent, 0x301},
    {"\\grave", .parse = parse_accent, 0x300},
    {"\\dot", .parse = parse_accent, 0x307},
    {"\\ddot", .parse = parse_accent, 0x308},
    {"\\dddot", .parse = parse_accent, 0x20DB},
    {"\\ddddot", .parse = parse_accent, 0x20DC},
    {"\\breve", .parse = parse_accent, 0x306},
    {"\\bar", .parse = parse_accent, 0x304},
    {"\\vec", .parse = parse_accent, 0x20D7},
    {"\\mathring", .parse = parse_accent, 0x30A},
    {"\\widehat", .parse = parse_accent, 0x302, WIDE},
    {"\\widecheck", .parse = parse_accent, 0x30C, WIDE},
    {"\\widetilde", .parse = parse_accent, 0x303, WIDE},
    {"\\utilde", .parse = parse_accent, 0x330, WIDE | UNDER},
    {"\\overrightarrow", .parse = parse_accent, 0x20D7, WIDE},
    {"\\overleftarrow", .parse = parse_accent, 0x20D6, WIDE},
    {"\\overleftrightarrow", .parse = parse_accent, 0x20E1, WIDE},
    {"\\underrightarrow", .parse = parse_accent, 0x20EF, WIDE | UNDER},
    {"\\underleftarrow", .parse = parse_accent, 0x20EE, WIDE | UNDER},
    {"\\underleftrightarrow", .parse = parse_accent, 0x34D, WIDE | UNDER},
    {"\\overbrace", .parse = parse_accent, U'⏞', BRACE},
    {"\\underbrace", .parse = parse_accent, U'⏟', BRACE | UNDER},
    {"\\overbracket", .parse = parse_accent, U'⎴', BRACE},
    {"\\underbracket", .parse = parse_accent, U'⎵', BRACE | UNDER},
    {"\\overparen", .parse = parse_accent, U'⏜', BRACE},
    {"\\underparen", .parse = parse_accent, U'⏝', BRACE | UNDER},

    {"\\overline", .parse = parse_enclosure, ENCLOSE_OVERLINE},
    {"\\underline", .parse = parse_enclosure, ENCLOSE_UNDERLINE},
    {"\\fbox", .parse = parse_enclosure, ENCLOSE_BOX},
    {"\\cancel", .parse = parse_enclosure, ENCLOSE_RISING},
    {"\\bcancel", .parse = parse_enclosure, ENCLOSE_FALLING},
    {"\\xcancel", .parse = parse_enclosure, ENCLOSE_CROSS},
    {"\\not", .parse = parse_not},

    {"\\overset", .parse = parse_stack},
    {"\\underset", .parse = parse_stack, UNDER},
    {"\\stackrel", .parse = parse_stack, .detail = ATOM_RELATION},
    {"\\xrightarrow", .parse = parse_arrow, U'→'},
    {"\\xleftarrow", .parse = parse_arrow, U'←'},
    {"\\xleftrightarrow", .parse = parse_arrow, U'↔'},
    {"\\xRightarrow", .parse = parse_arrow, U'⇒'},
    {"\\xLeftarrow", .parse = parse_arrow, U'⇐'},
    {"\\xLeftrightarrow", .parse = parse_arrow, U'⇔'},
    {"\\xmapsto", .parse = parse_arrow, U'↦'},
    {"\\xhookrightarrow", .parse = parse_arrow, U'↪'},
    {"\\xhookleftarrow", .parse = parse_arrow, U'↩'},
    {"\\xtwoheadrightarrow", .parse = parse_arrow, U'↠'},
    {"\\xrightleftharpoons", .parse = parse_arrow, U'⇌'},
    {"\\xlongequal", .parse = parse_arrow, '='},

    {"\\operatorname", .parse = parse_operator_name},
    {"\\operatornamewithlimits", .parse = parse_operator_name, true},
    {"\\limits", .option = LIMITS_ALWAYS, .role = ROLE_LIMITS},
    {"\\nolimits", .option = LIMITS_NEVER, .role = ROLE_LIMITS},
    {"\\displaylimits", .option = LIMITS_IN_DISPLAY, .role = ROLE_LIMITS},
    {"\\pod", .parse = parse_pod},
    {"\\mathord", .parse = parse_class, ATOM_ORDINARY},
    {"\\mathop", .parse = parse_class, ATOM_OPERATOR},
    {"\\mathbin", .parse = parse_class, ATOM_BINARY},
    {"\\mathrel", .parse = parse_class, ATOM_RELATION},
    {"\\mathopen", .parse = parse_class, ATOM_OPEN},
    {"\\mathclose", .parse = parse_class, ATOM_CLOSE},
    {"\\mathpunct", .parse = parse_class, ATOM_PUNCTUATION},
    {"\\mathinner", .parse = parse_class, ATOM_INNER},

    {"\\displaystyle", .parse = switch_style, MATH_STYLE_DISPLAY},
    {"\\textstyle", .parse = switch_style, MATH_STYLE_TEXT},
    {"\\scriptstyle", .parse = switch_style, MATH_STYLE_SCRIPT},
    {"\\scriptscriptstyle", .parse = switch_style, MATH_STYLE_SCRIPT_SCRIPT},
    /* Sizes come from styles alone, so LaTeX's take the nearest. */
    {"\\tiny", .parse = switch_style, MATH_STYLE_SCRIPT_SCRIPT},
    {"\\scriptsize", .parse = switch_style, MATH_STYLE_SCRIPT},
    {"\\footnotesize", .parse = switch_style},
    {"\\small", .parse = switch_style},
    {"\\normalsize", .parse = switch_style},
    {"\\large", .parse = switch_style},
    {"\\Large", .parse = switch_style},
    {"\\LARGE", .parse = switch_style},
    {"\\huge", .parse = switch_style},
    {"\\Huge", .parse = switch_style},

    {"\\phantom", .parse = parse_phantom, HIDDEN},
    {"\\hphantom", .parse = parse_phantom, HIDDEN | SMASH},
    {"\\vphantom", .parse = parse_phantom, HIDDEN | NO_WIDTH},
    {"\\smash", .parse = parse_phantom, SMASH},
    {"\\mathrlap", .parse = parse_phantom, NO_WIDTH, ALIGN_LEFT},
    {"\\mathllap", .parse = parse_phantom, NO_WIDTH, ALIGN_RIGHT},
    {"\\mathclap", .parse = parse_phantom, NO_WIDTH, ALIGN_CENTRE},
    {"\\rlap", .parse = parse_phantom, NO_WIDTH, ALIGN_LEFT},
    {"\\llap", .parse = parse_phantom, NO_WIDTH, ALIGN_RIGHT},
};

const CommandList math_structure_commands = {commands, COUNT_OF(commands)};

/* Text inside a formula. */
#include "math/parser.h"

typedef struct {
    Siblings pieces;
    Buffer words; /* not yet a piece */
} TextRow;

MathNode *math_text(Parser *parser, const char *text, MathAlphabet alphabet) {
    MathNode *node = math_node(parser, MATH_TEXT, ATOM_ORDINARY);
    node->as.word.text = text;
    node->as.word.alphabet = alphabet | (parser->scope.bold ? ALPHABET_BOLD : 0);
    return node;
}

static void end_words(Parser *parser, TextRow *row) {
    if (row->words.length)
        math_append(&row->pieces, math_text(parser, row->words.data, parser->scope.text_alphabet));
    row->words = (Buffer){.arena = parser->arena};
}

/* What a piece is to its neighbours does not matter in text, where only typed spaces count. */
static void add_piece(TextRow *row, MathNode *node) {
    if (!node)
        return;
    node->atom = ATOM_ORDINARY;
    math_append(&row->pieces, node);
}

/* Applies TeX's ligatures for dashes and quotes, except in typewriter type. */
static uint32_t text_character(Parser *parser, uint32_t character) {
    static const uint32_t ligatures[][3] = {
        {'-', '-', U'–'}, {U'–', '-', U'—'}, {'`', '`', U'“'}, {'\'', '\'', U'”'}};
    if (character == '~')
        return 0xA0;
    for (size_t i = 0; i < COUNT_OF(ligatures); i++) {
        if (!(parser->scope.text_alphabet & ALPHABET_MONO) && character == ligatures[i][0] &&
            math_peek_raw(parser).character == ligatures[i][1]) {
            math_take_raw(parser);
            character = ligatures[i][2];
        }
    }
    return character;
}

static MathNode *parse_inner_formula(Parser *parser, Token open) {
    Scope outer = parser->scope;
    parser->scope = (Scope){.colour = outer.colour, .bold = outer.bold};
    math_descend(parser, open.place);
    MathNode *row = math_parse_row(parser);
    parser->depth--;
    parser->scope = outer;
    Token close = math_take(parser);
    if (close.character != '$' && !math_has_role(close, ROLE_END_MATH))
        math_fail(parser, open.place, "write \\$ for the sign",
                  "the formula that starts inside this text does not end");
    return row;
}

/* \'e, and \^{} for the sign alone. */
static MathNode *parse_text_accent(Parser *parser, Token token) {
    Tokens letters = math_read_argument(parser, token);
    const char *base = math_tokens_text(parser, letters);
    Buffer text = {.arena = parser->arena};
    buffer_add(&text, strcmp(base, "\\i") ? base : "i");
    math_add_character(&text, letters.count ? token.command->option : token.command->name[1]);
    return math_text(parser, owned(parser->arena, g_utf8_normalize(text.data, -1, G_NORMALIZE_NFC)),
                     parser->scope.text_alphabet);
}

/* Outside text, \O or \L is more likely a macro that was never defined. */
static MathNode *parse_text_letter(Parser *parser, Token token) {
    math_fail(parser, token.place, "put it in \\text{…}, or define it with \\newcommand",
              "'%.*s' is the letter %s, which stands only in text", TOKEN_TEXT(token),
              token.command->text);
}

/* Symbols and other commands of formulas are allowed in text, as MathJax's users expect. */
static void add_command(Parser *parser, TextRow *row, Token token) {
    uint32_t symbol = math_token_symbol(token);
    if (symbol && symbol < 128) {
        math_add_character(&row->words, symbol);
        math_take_raw(parser);
    } else if (token.command->parse == parse_text_letter) {
        buffer_add(&row->words, math_take_raw(parser).command->text);
    } else if (token.command->parse == parse_text_accent) {
        buffer_add(&row->words, parse_text_accent(parser, math_take_raw(parser))->as.word.text);
    } else {
        end_words(parser, row);
        add_piece(row, math_parse_nucleus(parser));
    }
}

static MathNode *parse_text_value(Parser *parser, Token token) {
    Scope outer = parser->scope;
    parser->scope.alphabet = outer.text_alphabet;
    parser->scope.has_alphabet = true;
    MathNode *node = math_parse_value(parser, token);
    parser->scope = outer;
    return node;
}

static MathNode *parse_text_group(Parser *parser, Token open) {
    math_descend(parser, open.place);
    Scope outer = parser->scope;
    parser->scope.in_text = true;
    TextRow row = {{math_node(parser, MATH_ROW, ATOM_ORDINARY), NULL}, {.arena = parser->arena}};
    for (Token token; (token = math_peek_spaced(parser)).kind && token.character != '}';) {
        bool opens_math = token.character == '$' ||
                          (token.kind == TOKEN_COMMAND && !strcmp(token.command->name, "\\("));
        if (token.kind == TOKEN_COMMAND && !opens_math) {
            add_command(parser, &row, token);
            continue;
        }
        math_take_raw(parser);
        if (opens_math || token.kind == TOKEN_VALUE || token.character == '{')
            end_words(parser, &row);
        if (opens_math)
            add_piece(&row, parse_inner_formula(parser, token));
        else if (token.kind == TOKEN_VALUE)
            add_piece(&row, parse_text_value(parser, token));
        else if (token.character == '{')
            add_piece(&row, parse_text_group(parser, token));
        else if (g_unichar_iscntrl(token.character))
            buffer_add_char(&row.words, ' ');
        else
            math_add_character(&row.words, text_character(parser, token.character));
    }
    end_words(parser, &row);
    math_close_group(parser, open);
    parser->scope = outer;
    parser->depth--;
    MathNode *first = row.pieces.parent->first;
    return first && !first->next && first->kind != MATH_ROW ? first : row.pieces.parent;
}

MathNode *math_parse_text(Parser *parser, Token owner) {
    if (math_peek(parser).character == '{')
        return parse_text_group(parser, math_take(parser));
    Tokens lone = math_read_argument(parser, owner);
    math_put_back(parser, math_character_token('}', owner.place));
    math_put_back_all(parser, lone);
    return parse_text_group(parser, owner);
}

/* Parts a piece of text after its first space, and tells whether it has one. */
static bool cut_after_space(Parser *parser, MathNode *piece) {
    const char *text = piece->as.word.text, *space = strchr(text, ' ');
    if (space && space[1]) {
        MathNode *rest = NEW(parser->arena, MathNode);
        *rest = *piece;
        rest->as.word.text = space + 1;
        piece->as.word.text = arena_strndup(parser->arena, text, space + 1 - text);
        piece->next = rest;
    }
    return space;
}

MathNode *math_parse_words(Parser *parser, Token owner) {
    MathNode *text = math_parse_text(parser, owner);
    Siblings words = {math_node(parser, MATH_ROW, ATOM_ORDINARY), NULL};
    words.parent->style = MATH_STYLE_TEXT;
    for (MathNode *piece = text->kind == MATH_ROW ? text->first : text; piece;) {
        math_append(&words, math_parent(parser, MATH_ROW, ATOM_ORDINARY, piece, NULL));
        while (!(piece->kind == MATH_TEXT && cut_after_space(parser, piece)) && piece->next)
            piece = piece->next;
        MathNode *last = piece;
        piece = piece->next;
        last->next = NULL;
    }
    return words.parent;
}

enum { FAMILIES = ALPHABET_SANS | ALPHABET_MONO, EVERYTHING = ~0 };

/* `option` is added to the alphabet of the text once `detail` is taken from it. */
static MathNode *parse_text_command(Parser *parser, Token token) {
    MathAlphabet outer = parser->scope.text_alphabet;
    parser->scope.text_alphabet = (outer & ~token.command->detail) | token.command->option;
    MathNode *node = math_parse_text(parser, token);
    parser->scope.text_alphabet = outer;
    return node;
}

static const Command commands[] = {
    {"\\text", .parse = parse_text_command},
    {"\\mbox", .parse = parse_text_command},
    {"\\hbox", .parse = parse_text_command},
    {"\\textsc", .parse = parse_text_command},
    {"\\textrm", .parse = parse_text_command, .detail = FAMILIES},
    {"\\textnormal", .parse = parse_text_command, .detail = EVERYTHING},
    {"\\textup", .parse = parse_text_command, .detail = ALPHABET_ITALIC},
    {"\\textmd", .parse = parse_text_command, .detail = ALPHABET_BOLD},
    {"\\textbf", .parse = parse_text_command, ALPHABET_BOLD},
    {"\\textit", .parse = parse_text_command, ALPHABET_ITALIC},
    {"\\textsl", .parse = parse_text_command, ALPHABET_ITALIC},
    {"\\emph", .parse = parse_text_command, ALPHABET_ITALIC},
    {"\\textsf", .parse = parse_text_command, ALPHABET_SANS, FAMILIES},
    {"\\texttt", .parse = parse_text_command, ALPHABET_MONO, FAMILIES},
    {"\\`", .parse = parse_text_accent, 0x300},
    {"\\'", .parse = parse_text_accent, 0x301},
    {"\\^", .parse = parse_text_accent, 0x302},
    {"\\~", .parse = parse_text_accent, 0x303},
    {"\\=", .parse = parse_text_accent, 0x304},
    {"\\u", .parse = parse_text_accent, 0x306},
    {"\\.", .parse = parse_text_accent, 0x307},
    {"\\\"", .parse = parse_text_accent, 0x308},
    {"\\H", .parse = parse_text_accent, 0x30B},
    {"\\v", .parse = parse_text_accent, 0x30C},
    {"\\c", .parse = parse_text_accent, 0x327},
    {"\\r", .parse = parse_text_accent, 0x30A},
    {"\\k", .parse = parse_text_accent, 0x328},
    {"\\ss", .parse = parse_text_letter, .text = "ß"},
    {"\\ae", .parse = parse_text_letter, .text = "æ"},
    {"\\AE", .parse = parse_text_letter, .text = "Æ"},
    {"\\oe", .parse = parse_text_letter, .text = "œ"},
    {"\\OE", .parse = parse_text_letter, .text = "Œ"},
    {"\\aa", .parse = parse_text_letter, .text = "å"},
    {"\\o", .parse = parse_text_letter, .text = "ø"},
    {"\\O", .parse = parse_text_letter, .text = "Ø"},
    {"\\l", .parse = parse_text_letter, .text = "ł"},
    {"\\L", .parse = parse_text_letter, .text = "Ł"},
    {"\\i", .parse = parse_text_letter, .text = "ı"},
    {"\\(", .role = ROLE_END_MATH},
    {"\\)", .role = ROLE_END_MATH},
};

const CommandList math_text_commands = {commands, COUNT_OF(commands)};

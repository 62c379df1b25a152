/* What typed characters become: letters, numbers, names, and Unicode's ways to write TeX. */
#include "math/parser.h"

static bool is_digit(uint32_t character) {
    return character >= '0' && character <= '9';
}

static bool is_ascii_letter(uint32_t character) {
    return character < 128 && g_ascii_isalpha(character);
}

static bool is_small_greek(uint32_t character) {
    return (character >= U'α' && character <= U'ϵ') || character == U'∂';
}

static MathAlphabet alphabet_of(const Parser *parser, uint32_t character) {
    const Scope *scope = &parser->scope;
    MathAlphabet alphabet = scope->alphabet;
    bool slants = is_ascii_letter(character) || is_small_greek(character) || character == U'ı' ||
                  character == U'ȷ';
    /* TeX ignores \mathbf on a small Greek letter, but whoever writes it wants bold. */
    if ((!scope->has_alphabet && slants) || (alphabet && is_small_greek(character)))
        alphabet = (alphabet & ALPHABET_BOLD) | ALPHABET_ITALIC;
    return alphabet | (scope->bold ? ALPHABET_BOLD : 0);
}

MathNode *math_symbol(Parser *parser, uint32_t character, MathAtom atom) {
    MathNode *node = math_node(parser, MATH_SYMBOL, atom);
    node->as.symbol.character = character;
    node->as.symbol.alphabet = alphabet_of(parser, character);
    return node;
}

MathNode *math_space(Parser *parser, float width) {
    MathNode *node = math_node(parser, MATH_SPACE, ATOM_NONE);
    node->as.space.width = width;
    return node;
}

static MathNode *word_node(Parser *parser, MathKind kind, const Buffer *text,
                           MathAlphabet alphabet) {
    MathNode *node = math_node(parser, kind, ATOM_ORDINARY);
    node->as.word.text = buffer_text(text);
    node->as.word.alphabet = alphabet;
    return node;
}

static void add_digits(Parser *parser, Buffer *number) {
    while (is_digit(math_peek_raw(parser).character))
        buffer_add_char(number, math_take_raw(parser).character);
}

/* Takes these characters if they come next and a digit follows them. */
static bool accept_before_digit(Parser *parser, const char *characters) {
    Token taken[3];
    size_t count = 0;
    while (characters[count] && math_peek_raw(parser).character == (uint32_t)characters[count])
        taken[count++] = math_take_raw(parser);
    if (!characters[count] && is_digit(math_peek_raw(parser).character))
        return true;
    while (count)
        math_put_back(parser, taken[--count]);
    return false;
}

static bool digit_follows(Parser *parser, char mark) {
    Token next = math_peek_raw(parser);
    bool follows = accept_before_digit(parser, (char[]){mark, 0});
    if (follows)
        math_put_back(parser, next);
    return follows;
}

/* After "1,2": whether that was the start of a list, as in "1,2,3", "1,2,\dots" and "1,2.5". */
static bool list_goes_on(Parser *parser) {
    if (math_peek_raw(parser).character != ',')
        return digit_follows(parser, '.');
    Token comma = math_take_raw(parser), next = math_peek_raw(parser);
    math_put_back(parser, comma);
    return is_digit(next.character) || next.character == '.' || next.character == U'…' ||
           (next.kind == TOKEN_COMMAND && memmem(next.text.data, next.text.length, "dots", 4));
}

/* Where the decimal mark is a comma, a lone one between digits is that mark. */
static void add_comma_fraction(Parser *parser, Buffer *number, MathPlace place) {
    size_t whole_length = number->length;
    if (!accept_before_digit(parser, ","))
        return;
    buffer_add_char(number, ',');
    add_digits(parser, number);
    if (!list_goes_on(parser))
        return;
    for (size_t i = number->length; i-- > whole_length;)
        math_put_back(parser, math_character_token(number->data[i], place));
    buffer_truncate(number, whole_length);
}

static MathNode *parse_number(Parser *parser, Token token, bool lone) {
    Buffer number = {.arena = parser->arena};
    buffer_add_char(&number, token.character);
    while (!lone) {
        add_digits(parser, &number);
        if (accept_before_digit(parser, "."))
            buffer_add_char(&number, '.');
        else if (accept_before_digit(parser, "{,}"))
            buffer_add_char(&number, ',');
        else
            break;
    }
    const Language *language = parser->lexer.source.language;
    if (!lone && language && language->decimal_mark == ',') {
        if (!parser->in_number_list && !strpbrk(number.data, ".,"))
            add_comma_fraction(parser, &number, token.place);
        parser->in_number_list = digit_follows(parser, ',');
    }
    return word_node(parser, MATH_NUMBER, &number, alphabet_of(parser, '0'));
}

static bool is_latin_letter(uint32_t character) {
    return is_ascii_letter(character) || (character >= U'À' && character <= U'ſ' &&
                                          g_unichar_isalpha(character) && character != U'ı');
}

/* One of a script that math fonts do not cover, such as Cyrillic. */
static bool is_foreign_letter(uint32_t character) {
    if (character < 128 || !(g_unichar_isalpha(character) || g_unichar_ismark(character)))
        return false;
    GUnicodeScript script = g_unichar_get_script(character);
    return script != G_UNICODE_SCRIPT_COMMON && script != G_UNICODE_SCRIPT_INHERITED &&
           script != G_UNICODE_SCRIPT_GREEK && script != G_UNICODE_SCRIPT_LATIN &&
           script != G_UNICODE_SCRIPT_HEBREW;
}

static MathNode *parse_word(Parser *parser, Token token, bool lone, MathKind kind,
                            bool (*belongs)(uint32_t)) {
    Buffer word = {.arena = parser->arena};
    math_add_character(&word, token.character);
    while (!lone && belongs(math_peek_raw(parser).character))
        math_add_character(&word, math_take_raw(parser).character);
    return word_node(parser, kind, &word, alphabet_of(parser, '0'));
}

static bool is_accent(uint32_t character) {
    return (character >= 0x300 && character <= 0x30C) || character == 0x20D7;
}

MathNode *math_parse_marks(Parser *parser, MathNode *base) {
    enum { MOST_MARKS = 3 };
    for (int i = 0; i < MOST_MARKS && is_accent(math_peek_raw(parser).character); i++)
        base = math_accent(parser, base, math_take_raw(parser).character);
    return base;
}

static MathNode *parse_latin(Parser *parser, Token token, bool lone) {
    const Scope *scope = &parser->scope;
    bool joins = !lone && scope->has_alphabet && is_latin_letter(math_peek_raw(parser).character);
    if (joins && scope->alphabet == ALPHABET_UPRIGHT)
        return parse_word(parser, token, lone, MATH_NAME, is_latin_letter);
    /* Math italics are spaced as separate factors, so an italic word is text. */
    if (joins && scope->alphabet == ALPHABET_ITALIC)
        return parse_word(parser, token, lone, MATH_TEXT, is_latin_letter);
    gunichar letter, mark;
    if (g_unichar_decompose(token.character, &letter, &mark) && is_accent(mark))
        return math_accent(parser, math_symbol(parser, letter, ATOM_ORDINARY), mark);
    return math_symbol(parser, token.character, ATOM_ORDINARY);
}

MathNode *math_parse_character(Parser *parser, Token token, bool lone) {
    uint32_t character = token.character;
    if (is_digit(character))
        return parse_number(parser, token, lone);
    if (is_latin_letter(character))
        return parse_latin(parser, token, lone);
    if (is_foreign_letter(character))
        return parse_word(parser, token, lone, MATH_TEXT, is_foreign_letter);
    if (character == '~' || character == 0xA0)
        return math_space(parser, MATH_WORD_SPACE);
    if (character == '\'')
        return math_symbol(parser, MATH_PRIME, ATOM_ORDINARY);
    switch (g_unichar_type(character)) {
    case G_UNICODE_SPACE_SEPARATOR:
        return math_space(parser, character == 0x2003 ? 1 : 3 / 18.0f);
    case G_UNICODE_FORMAT:
        return NULL;
    case G_UNICODE_CONTROL:
        math_fail(parser, token.place, NULL, "the control character U+%04X stands in a formula",
                  character);
    default:
        return math_typed_symbol(parser, token);
    }
}

/* '^' for a raised character, '_' for a lowered one, or 0. */
static char small_character(uint32_t character, gunichar *plain) {
    static const struct {
        uint32_t first, last;
        char script;
    } ranges[] = {
        {U'²', U'³', '^'}, {U'¹', U'¹', '^'}, {U'ʰ', U'ʸ', '^'}, {U'ˡ', U'ˣ', '^'},
        {U'ᴬ', U'ᵡ', '^'}, {U'ᵢ', U'ᵪ', '_'}, {U'ᶜ', U'ᶻ', '^'}, {U'⁰', U'ⁿ', '^'},
        {U'₀', U'ₜ', '_'}, {U'ⱼ', U'ⱼ', '_'},
    };
    for (size_t i = 0; i < COUNT_OF(ranges) && character >= ranges[i].first; i++)
        if (character <= ranges[i].last &&
            g_unichar_fully_decompose(character, TRUE, plain, 1) == 1 && *plain != character)
            return ranges[i].script;
    return 0;
}

void math_rewrite_small_characters(Parser *parser) {
    Token first = math_peek(parser);
    if (first.character == U'′' || first.character == U'″' || first.character == U'’') {
        math_take(parser);
        for (int i = first.character == U'″' ? 2 : 1; i > 0; i--)
            math_put_back(parser, math_character_token('\'', first.place));
    }
    gunichar plain;
    char script = small_character(first.character, &plain);
    if (!script)
        return;
    Tokens tokens = {0};
    vec_push(parser->arena, &tokens, math_character_token(script, first.place));
    vec_push(parser->arena, &tokens, math_character_token('{', first.place));
    while (small_character(math_peek_raw(parser).character, &plain) == script)
        vec_push(parser->arena, &tokens, math_character_token(plain, math_take_raw(parser).place));
    vec_push(parser->arena, &tokens, math_character_token('}', first.place));
    math_put_back_all(parser, tokens);
}

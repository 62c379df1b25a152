/* Cuts TeX into tokens, and reads them with or without expanding macros. */
#include "math/parser.h"

#include "base/text.h"

void math_fail(Parser *parser, MathPlace place, const char *hint, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    parser->formula->error = arena_vprintf(parser->arena, format, arguments);
    va_end(arguments);
    parser->formula->hint = hint;
    parser->formula->error_place = place;
    longjmp(*parser->escape, 1);
}

void math_fail_unknown(Parser *parser, MathPlace place, const char *what, const char *name,
                       Strings candidates, const char *otherwise) {
    const char *nearest = text_nearest(name, candidates.items, candidates.count);
    math_fail(parser, place,
              nearest ? arena_printf(parser->arena, "did you mean '%s'?", nearest) : otherwise,
              "unknown %s '%s'", what, name);
}

static bool at_value(const Lexer *lexer, uint32_t offset) {
    return lexer->next_value < lexer->source.value_count &&
           lexer->source.values[lexer->next_value].offset == offset;
}

/* Whoever writes "50%" or an inline "a % b" means the sign, and would lose the rest in silence. */
static bool at_comment(const Lexer *lexer) {
    const MathSource *source = &lexer->source;
    uint32_t at = lexer->offset;
    if (source->tex[at] != '%' || !source->display)
        return false;
    bool after_value = lexer->next_value && source->values[lexer->next_value - 1].offset + 1 == at;
    return !after_value && !(at && g_ascii_isdigit(source->tex[at - 1]));
}

static void skip_blanks(Lexer *lexer) {
    const char *tex = lexer->source.tex;
    for (bool in_comment = false; tex[lexer->offset]; lexer->offset++) {
        in_comment = (in_comment || at_comment(lexer)) && tex[lexer->offset] != '\n';
        if (!in_comment && !g_ascii_isspace(tex[lexer->offset]))
            return;
        lexer->next_value += at_value(lexer, lexer->offset);
    }
}

static Token lex(Lexer *lexer) {
    uint32_t start = lexer->offset;
    const char *text = lexer->source.tex + start, *end = text;
    Token token = {.kind = TOKEN_END};
    bool is_word = text[0] == '\\' && g_ascii_isalpha(text[1]);
    if (at_value(lexer, start)) {
        token = (Token){TOKEN_VALUE, .value = &lexer->source.values[lexer->next_value++]};
        end++;
    } else if (g_ascii_isspace(*text) || at_comment(lexer)) {
        skip_blanks(lexer);
        return (Token){TOKEN_SPACE, .place = {start, lexer->offset}, .text = {" ", 1}};
    } else if (*text == '\\') {
        token.kind = TOKEN_COMMAND;
        for (end++; g_ascii_isalpha(*end);)
            end++;
        if (!is_word && *end && !at_value(lexer, start + 1))
            end = g_utf8_next_char(end);
    } else if (*text) {
        token = (Token){TOKEN_CHARACTER, .character = g_utf8_get_char(text)};
        end = g_utf8_next_char(text);
    }
    lexer->offset += end - text;
    token.place = (MathPlace){start, lexer->offset};
    token.text = (Bytes){text, end - text};
    if (is_word)
        skip_blanks(lexer);
    else if (*text == '\\' && (!text[1] || g_ascii_isspace(text[1])))
        token.text = bytes_of("\\ ");
    return token;
}

Tokens math_tokens_of(Arena *arena, const char *tex, MathPlace place) {
    Lexer lexer = {.source = {.tex = tex}};
    Tokens tokens = {0};
    for (Token token; (token = lex(&lexer)).kind != TOKEN_END;) {
        token.place = place;
        vec_push(arena, &tokens, token);
    }
    return tokens;
}

Token math_character_token(uint32_t character, MathPlace place) {
    return (Token){TOKEN_CHARACTER, .character = character, place, .text = {"", 0}};
}

bool math_has_role(Token token, Role role) {
    return token.kind == TOKEN_COMMAND && token.command->role == role;
}

void math_put_back(Parser *parser, Token token) {
    if (++parser->token_count > MATH_MOST_TOKENS)
        math_fail(parser, token.place, NULL, "this formula grows to more than %d tokens",
                  MATH_MOST_TOKENS);
    vec_push(parser->arena, &parser->pending, token);
}

void math_put_back_all(Parser *parser, Tokens tokens) {
    for (size_t i = tokens.count; i-- > 0;)
        math_put_back(parser, tokens.items[i]);
}

static Token *upcoming(Parser *parser) {
    if (!parser->pending.count)
        math_put_back(parser, lex(&parser->lexer));
    return &vec_last(&parser->pending);
}

Token math_peek_raw(Parser *parser) {
    return *upcoming(parser);
}

Token math_take_raw(Parser *parser) {
    Token token = *upcoming(parser);
    parser->pending.count--;
    return token;
}

_Noreturn static void fail_unknown_command(Parser *parser, Token token) {
    Strings candidates = {0};
    const struct MathMacros *own = parser->formula->definitions;
    for (size_t i = 0; own && i < own->list.count; i++)
        vec_push(parser->arena, &candidates, own->list.items[i]->name);
    /* A name of a letter or two is near to many, and most likely a macro from elsewhere. */
    for (size_t i = 0; token.text.length > 3 && i < parser->commands->names.count; i++) {
        const char *name = parser->commands->names.items[i];
        if (g_ascii_isalpha(name[1]) && labs((long)strlen(name) - (long)token.text.length) <= 2)
            vec_push(parser->arena, &candidates, name);
    }
    math_fail_unknown(parser, token.place, "TeX command",
                      arena_strndup(parser->arena, token.text.data, token.text.length), candidates,
                      "define it with \\newcommand, or under 'macros' in book.yaml");
}

Token math_peek_spaced(Parser *parser) {
    for (;;) {
        Token *token = upcoming(parser);
        if (token->kind != TOKEN_COMMAND)
            return *token;
        if (!token->command)
            token->command = math_find_command(parser, token->text);
        if (!token->command)
            fail_unknown_command(parser, *token);
        if (token->command->role != ROLE_MACRO)
            return *token;
        Token use = math_take_raw(parser);
        math_expand(parser, use, use.command);
    }
}

Token math_peek(Parser *parser) {
    Token token;
    while ((token = math_peek_spaced(parser)).kind == TOKEN_SPACE)
        parser->pending.count--;
    return token;
}

Token math_take(Parser *parser) {
    Token token = math_peek(parser);
    parser->pending.count--;
    return token;
}

bool math_accept(Parser *parser, uint32_t character) {
    bool matches = math_peek(parser).character == character;
    parser->pending.count -= matches;
    return matches;
}

static Token peek_raw_past_spaces(Parser *parser) {
    while (upcoming(parser)->kind == TOKEN_SPACE)
        parser->pending.count--;
    return math_peek_raw(parser);
}

static Tokens read_until(Parser *parser, Token open, uint32_t closer) {
    Tokens tokens = {0};
    for (int depth = 0;;) {
        Token token = math_take_raw(parser);
        if (token.character == closer && depth == 0)
            return tokens;
        depth += (token.character == '{') - (token.character == '}');
        if (token.kind == TOKEN_END || depth < 0)
            math_fail(parser, open.place, NULL, "this '%c' has no '%c'", open.character, closer);
        vec_push(parser->arena, &tokens, token);
    }
}

Tokens math_read_argument(Parser *parser, Token owner) {
    Token token = peek_raw_past_spaces(parser);
    if (token.kind == TOKEN_END || token.character == '}')
        math_fail(parser, owner.place, NULL, "'%.*s' lacks an argument", TOKEN_TEXT(owner));
    math_take_raw(parser);
    if (token.character == '{')
        return read_until(parser, token, '}');
    Tokens tokens = {0};
    vec_push(parser->arena, &tokens, token);
    return tokens;
}

bool math_read_optional(Parser *parser, Tokens *tokens) {
    if (peek_raw_past_spaces(parser).character != '[')
        return false;
    *tokens = read_until(parser, math_take_raw(parser), ']');
    return true;
}

const char *math_tokens_text(Parser *parser, Tokens tokens) {
    Buffer text = {.arena = parser->arena};
    for (size_t i = 0; i < tokens.count; i++) {
        Token token = tokens.items[i];
        if (token.kind == TOKEN_VALUE)
            math_fail(parser, token.place, NULL, "a computed value cannot stand here");
        buffer_add_bytes(&text, token.text.data, token.text.length);
    }
    return text_trim(parser->arena, buffer_text(&text), text.length);
}

const char *math_read_word(Parser *parser, Token owner, MathPlace *place) {
    Tokens tokens = math_read_argument(parser, owner);
    if (place && tokens.count)
        *place = (MathPlace){tokens.items[0].place.start, vec_last(&tokens).place.end};
    else if (place)
        *place = owner.place;
    return math_tokens_text(parser, tokens);
}

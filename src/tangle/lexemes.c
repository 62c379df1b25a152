#include "tangle/lexemes.h"

#include "base/text.h"
#include "tangle/lexer.h"

#include <string.h>

bool lexeme_is(const Lexeme *lexeme, const char *words) {
    return text_is_among(lexeme->text, words);
}

static void match_brackets(Arena *arena, Lexemes *lexemes) {
    static const char opening[] = "([{", closing[] = ")]}";
    VEC(Lexeme *) open = {0};
    for (size_t i = 0; i < lexemes->count && !lexemes->unmatched; i++) {
        Lexeme *lexeme = &lexemes->items[i];
        if (lexeme->kind != TOKEN_PUNCTUATION || !*lexeme->text)
            continue;
        const char *closes = strchr(closing, *lexeme->text);
        if (strchr(opening, *lexeme->text)) {
            vec_push(arena, &open, lexeme);
        } else if (closes && open.count && *vec_last(&open)->text == opening[closes - closing]) {
            Lexeme *partner = open.items[--open.count];
            lexeme->partner = partner->partner;
            partner->partner = (uint32_t)i;
        } else if (closes) {
            lexemes->unmatched = open.count && *closes == '}' ? vec_last(&open) : lexeme;
        }
    }
    if (open.count && !lexemes->unmatched)
        lexemes->unmatched = vec_last(&open);
}

static bool is_endless_comment(const char *text, Token token) {
    const char *start = text + token.start;
    return token.kind == TOKEN_COMMENT && text_starts_with(start, "/*") && !strstr(start + 2, "*/");
}

static bool is_endless_string(const Lexeme *lexeme) {
    const char *at = lexeme->kind == TOKEN_STRING ? strpbrk(lexeme->text, "\"'") : NULL;
    if (!at)
        return false;
    for (char quote = *at++; *at && *at != quote; at++)
        at += at[0] == '\\' && at[1];
    return !*at;
}

Lexemes c_lexemes(Arena *arena, const char *text) {
    uint32_t length = (uint32_t)strlen(text);
    Tokens tokens = lex(arena, "c", text, length);
    Lexemes lexemes = {.items = NEW_ARRAY(arena, Lexeme, tokens.count + 1)};
    bool endless = false;
    for (size_t i = 0; i < tokens.count; i++) {
        Token token = tokens.items[i];
        endless = i + 1 == tokens.count && is_endless_comment(text, token);
        if (endless)
            token = (Token){TOKEN_PUNCTUATION, token.start, 1, NULL};
        if (token.kind == TOKEN_PLAIN || token.kind == TOKEN_COMMENT)
            continue;
        if (token.kind == TOKEN_KEYWORD || token.kind == TOKEN_TYPE || token.kind == TOKEN_FUNCTION)
            token.kind = TOKEN_NAME;
        lexemes.items[lexemes.count] =
            (Lexeme){arena_strndup(arena, text + token.start, token.length), token.kind,
                     token.start, token.start + token.length, (uint32_t)lexemes.count};
        lexemes.count++;
    }
    lexemes.items[lexemes.count] =
        (Lexeme){"", TOKEN_PLAIN, length, length, (uint32_t)lexemes.count};
    if (endless)
        lexemes.unmatched = &lexemes.items[lexemes.count - 1];
    match_brackets(arena, &lexemes);
    /* Such a string is the likelier cause, for it swallows the brackets on its line. */
    for (size_t i = lexemes.count; i-- > 0;)
        if (is_endless_string(&lexemes.items[i]) && (lexemes.unmatched || i + 1 == lexemes.count))
            lexemes.unmatched = &lexemes.items[i];
    return lexemes;
}

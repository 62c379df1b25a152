/* C text as the tokens that carry meaning: no white space and no comments. */
#pragma once

#include "doc/code.h"

typedef struct {
    const char *text;
    TokenKind kind; /* keywords, types and functions are all TOKEN_NAME */
    uint32_t start, end;
    uint32_t partner; /* of a bracket, the index of the other one; else its own index */
} Lexeme;

typedef struct {
    Lexeme *items; /* items[count] is an empty one, at the end of the text */
    size_t count;
    const Lexeme *unmatched; /* a bracket without a partner, or an endless string or comment */
} Lexemes;

Lexemes c_lexemes(Arena *arena, const char *text);

/* Whether the lexeme is one of `words`, which are separated by single spaces. */
bool lexeme_is(const Lexeme *lexeme, const char *words);

/* The lexeme after this one, or after all that it opens. */
static inline size_t lexeme_after(const Lexemes *lexemes, size_t at) {
    size_t partner = lexemes->items[at].partner;
    return at == lexemes->count ? at : (partner > at ? partner : at) + 1;
}

/* Whether it is "=", and not the start of "==". */
static inline bool lexeme_assigns(const Lexeme *lexeme) {
    return lexeme_is(lexeme, "=") && !lexeme_is(lexeme + 1, "=");
}

/* The lexeme after the simple statement or the block that starts at `at`, sought up to `limit`. */
static inline size_t statement_end(const Lexemes *lexemes, size_t at, size_t limit) {
    while (at < limit && !lexeme_is(&lexemes->items[at], "; {"))
        at = lexeme_after(lexemes, at);
    return lexeme_after(lexemes, at);
}

#define C_TYPE_WORDS                                                                               \
    "void char short int long float double signed unsigned _Bool _Complex complex __int128"

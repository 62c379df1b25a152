/* What the lexer knows about each language. To add one, add a row to the table in syntax.c. */
#pragma once

#include "doc/code.h"

/* A token that runs from one mark to another. */
typedef struct {
    const char *open;
    const char *close; /* "\n" for a token that ends with its line */
    TokenKind kind;
    bool escapes;     /* a backslash protects the next character, even a line end */
    bool spliced;     /* a backslash protects only a line end */
    bool multiline;   /* otherwise an unclosed one ends with its line */
    bool starts_word; /* it opens only after white space */
} Delimiter;

typedef enum {
    HAS_CALLS = 1 << 0,          /* a name before "(" is a function */
    HAS_C_RULES = 1 << 1,        /* #directives, size_t, 1'000 */
    HAS_RAW_STRINGS = 1 << 2,    /* R"x(…)x" */
    HAS_LONG_BRACKETS = 1 << 3,  /* [==[…]==] and --[[…]] */
    HAS_VARIABLES = 1 << 4,      /* $name, $@ */
    HAS_HERE_DOCUMENTS = 1 << 5, /* <<END */
    HAS_TARGETS = 1 << 6,        /* name: at the start of a line */
    HAS_DECORATORS = 1 << 7,     /* @name at the start of a line */
    HAS_REGEXES = 1 << 8,        /* /a+/g */
    HAS_KEYS = 1 << 9,           /* "name": */
} SyntaxFeature;

/* A word list is ASCII words in byte order, with one space between them. */
typedef struct {
    const char *names;           /* a word list: what a fence may call the language */
    const Delimiter *delimiters; /* tried in order, up to a zeroed one */
    const char *keywords, *types, *string_prefixes; /* word lists */
    const char *name_marks; /* what a name may hold besides letters, digits and "_" */
    unsigned features;
} Syntax;

/* Ends with a zeroed row. */
extern const Syntax syntaxes[];

/* NULL for a language that weft does not highlight. */
const Syntax *syntax_find(const char *language);

bool word_list_has(const char *list, const char *word, size_t length);

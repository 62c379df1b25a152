/* A code block: a listing, a chunk, a file or a cell, or several of these at once. */
#pragma once

#include "doc/node.h"

typedef enum {
    TOKEN_PLAIN, /* white space, and anything without a colour */
    TOKEN_NAME,
    TOKEN_KEYWORD,
    TOKEN_TYPE,
    TOKEN_FUNCTION,
    TOKEN_NUMBER,
    TOKEN_STRING,
    TOKEN_COMMENT,
    TOKEN_DIRECTIVE,
    TOKEN_PUNCTUATION,
    TOKEN_CHUNK, /* <<name>>, brackets included */
} TokenKind;

typedef struct {
    TokenKind kind;
    uint32_t start, length; /* in the block's `text` */
    const Node *target;     /* the block that defines this chunk or C function, or NULL */
} Token;

typedef VEC(Token) Tokens;

struct CodeBlock {
    const char *language; /* in lower case; "" if none is given */
    const char *chunk;    /* the name that <<name>> refers to, or NULL */
    const char *file;     /* file=, or NULL */
    bool is_cell;         /* .run */
    bool hidden;          /* .hide: only its output is shown */

    bool included; /* tangle/ has read the file that include= names */

    /* The source lines of `text`, one for one; for include=, tangle/ points it to that file. */
    Span body;

    /* The `output` fence that followed this cell, taken out of the tree; or NULL. */
    Node *expected_output;

    /* Set by run/. */
    bool ran;            /* the cell ended as it was meant to */
    bool varied;         /* its program read a parameter that -P or a worksheet changed */
    const char *output;  /* what it printed, as valid UTF-8; or NULL */
    const char *failure; /* for expect=, the diagnostic to show after the output; or NULL */

    /* Set by tangle/ and run/: the file in the output folder that holds this code, or NULL. */
    const char *download;

    /* Set by resolve/. */
    Tokens tokens;                     /* they cover `text` without gaps */
    const Node *continues, *continued; /* the parts of the same chunk before and after, or NULL */
    Nodes used_in;                     /* the shown blocks that refer to this chunk */
};

/* Where the byte at `offset` in a code block's `text` was typed, up to the end of that line. */
Span code_span(const Node *block, size_t offset);

/* Whether the block is hidden and has no output or failure to show either. */
bool code_shows_nothing(const CodeBlock *code);

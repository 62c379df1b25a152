/* A cell's C, cut into the pieces that go to file scope and those that run as statements.
 * The book's headers and sources are read in the same way, for what they declare and include. */
#pragma once

#include "tangle/chunks.h"
#include "tangle/declarations.h"

#include <glib.h>

typedef enum {
    PIECE_STATEMENT,
    PIECE_DEFINITION, /* anything for file scope, #include too */
    PIECE_MACRO,      /* #define, #undef, or a #pragma that is kept in order like them */
    PIECE_FEATURE,    /* a #define that the system's headers must see, such as _GNU_SOURCE */
    PIECE_IF,
    PIECE_ELSE, /* #else or #elif */
    PIECE_ENDIF,
} PieceKind;

typedef struct {
    PieceKind kind;
    uint32_t start, end;             /* in the cell's text, with the comments that belong to it */
    const char *prefix, *suffix;     /* what makes half of `struct P {…} p;` whole; or NULL */
    const char *macro;               /* of PIECE_MACRO */
    size_t last;                     /* of PIECE_IF, the index of its #endif; else its own index */
    Strings words;                   /* its names, and each included header as <x.h> or "x.h" */
    const char *pragma;              /* of a #pragma, its first word but for GCC, clang or STDC */
    size_t first_lexeme, end_lexeme; /* in the cell's */
    const char *echo; /* the text of a directive that echoes.h adds, which may stand: */
    bool only_in_main, only_above_main;
} Piece;

typedef VEC(Piece) Pieces;

typedef struct {
    CodeLines lines;
    const char *text;
    uint32_t *line_starts; /* in `text`, and one more for its end */
    Lexemes lexemes;
    Pieces directives; /* all of them, even those inside another piece */
    Pieces pieces;     /* they cover the text, unless it holds only comments */
    Names names;       /* declared outside all braces */
    bool has_main;
    const char *fault; /* why it cannot be joined to other cells, or NULL */
    uint32_t fault_offset;
} Cell;

/* `macros` is a string map that carries what each macro stands for from cell to cell. */
const Cell *cell_split(Arena *arena, CodeLines lines, GHashTable *macros);

/* The index of the line that holds this offset of the text. */
size_t cell_line_at(const Cell *cell, uint32_t offset);
/* Where the text from this offset to the end of its line was typed. */
Span cell_span(const Cell *cell, uint32_t offset);

/* Adds the names among these lexemes to `words`, as for a piece. */
void gather_words(Arena *arena, const Lexeme *first, size_t count, Strings *words);
/* "x.h" for such a word that is a header; NULL for a name. */
const char *included_name(Arena *arena, const char *word);

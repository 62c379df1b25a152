/* What a preprocessor directive means for the order of a program. */
#pragma once

#include "tangle/cells.h"

/* The words of a directive, after its "#". */
Lexemes directive_lexemes(Arena *arena, const Lexeme *directive);

/* The directive as a piece that covers just itself. It is never PIECE_FEATURE. */
Piece directive_read(Arena *arena, const Lexeme *directive);

/* A state of the compiler that a #pragma changes from there on, inside a function too. Such a
 * pragma is a PIECE_MACRO, with the setting's name for the macro's. */
typedef struct {
    const char *name;
    const char *save, *restore; /* pragmas that keep its first state, and return to it; or NULL */
} Setting;

/* Ends with a zeroed row. */
extern const Setting pragma_settings[];

/* NULL for the name of a real macro. */
const Setting *setting_find(const char *name);

/* One table-driven lexer for every language that weft highlights, and for splitting C cells. */
#pragma once

#include "doc/code.h"

/* Tokens that cover `text` without gaps; an unknown language gives plain ones. In C, a directive
 * is one token up to the end of its last continued line, and each punctuation mark is a token. */
Tokens lex(Arena *arena, const char *language, const char *text, size_t length);

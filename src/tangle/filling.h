/* Whether a program's local variables are plainly set before they are read. A wrong "no" costs only
 * a trial run, so this knows just the commonest ways to fill one. */
#pragma once

#include "tangle/lexemes.h"

/* Whether the first mention of each variable without an initialiser sets all of it: an assignment,
 * a loop over every element and member, a call like memset, or a function that does one of these.
 */
bool fills_all_locals(Arena *arena, const Lexemes *lexemes);

/* The next lexeme from `at` on that is this name and no member, or else the end. */
size_t next_mention(const Lexemes *lexemes, size_t at, const char *name);

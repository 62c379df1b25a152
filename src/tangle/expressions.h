/* The C expressions of a chapter's text, which must leave the program as they found it. */
#pragma once

#include "doc/value.h"
#include "tangle/declarations.h"
#include "world/world.h"

#include <glib.h>

/* Reports, and answers false, unless the lexemes are one expression with no assignment. */
bool expression_check(const Context *context, const Value *value, const Lexemes *lexemes);

/* Whether this lexeme of the expression follows "." or "->". */
bool is_member(const Lexemes *lexemes, const Lexeme *at);

/* Whether the expression is sure to change nothing. `names` maps the program's names to Names. */
bool expression_only_reads(const Lexemes *lexemes, GHashTable *names);

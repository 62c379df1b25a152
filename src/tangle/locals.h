/* The names that C code declares inside braces and in the heads of for loops. */
#pragma once

#include "tangle/declarations.h"

typedef struct {
    Name name;
    size_t at, scope_end; /* lexemes: the name, and the first that no longer sees it */
    bool is_member;       /* of the struct or union that ends at `scope_end` */
    bool is_of_loop;      /* declared in its head */
} Local;

typedef VEC(Local) Locals;

/* Those from the lexeme `first` up to `end`, which stand outside all brackets. */
Locals locals_between(Arena *arena, const Lexemes *lexemes, size_t first, size_t end);

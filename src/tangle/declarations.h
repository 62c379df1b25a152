/* Reads a C declaration as far as is possible without knowing which names are types. */
#pragma once

#include "tangle/lexemes.h"

typedef enum {
    NAME_PLAIN,    /* a variable of main */
    NAME_STATIC,   /* a variable at file scope */
    NAME_FUNCTION, /* with its body */
    NAME_CONSTANT, /* of an enumeration, or a macro that stands for a literal */
    NAME_MACRO,
    NAME_OTHER, /* a typedef, a prototype, an extern */
} NameKind;

typedef struct {
    const char *text;
    NameKind kind;
    uint32_t offset;
    bool conditional; /* within #if, so that it may not be declared at all */
    bool is_exported; /* it is a definition that other files would see, were it at file scope */
} Name;

typedef VEC(Name) Names;

typedef struct {
    size_t end;  /* the lexeme after it */
    bool closed; /* it ends with ";" or a function's body */
    bool plain;  /* it declares plain variables */
    size_t tag;  /* if it defines `struct TAG {…}`, or a union or enum, the lexeme TAG; or 0 */
    size_t type_end; /* if it defines one, even without a tag: after its "}" and its attributes */
} Declaration;

/* The lexeme after the parameters whose "(" is at `open`, and after the declarations that follow
 * them in an old-style definition. */
size_t parameters_end(const Lexemes *lexemes, size_t open);

/* False if a statement starts at the lexeme `at`. Otherwise adds the declared names. */
bool read_declaration(Arena *arena, const Lexemes *lexemes, size_t at, Declaration *declaration,
                      Names *names);

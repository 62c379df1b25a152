/* What the files of the parser share; others include math/parse.h.
 *
 * The parser descends recursively over a stream of tokens in which macros expand as they are met.
 * The first error leaves through math_fail, which is safe because all memory is the arena's. */
#pragma once

#include "base/owned.h"
#include "math/parse.h"

#include <setjmp.h>

#define MATH_WORD_SPACE 0.25f

typedef struct Parser Parser;
typedef struct Command Command;

typedef enum { TOKEN_END, TOKEN_CHARACTER, TOKEN_SPACE, TOKEN_COMMAND, TOKEN_VALUE } TokenKind;

typedef struct {
    TokenKind kind : 16;
    unsigned generation : 16; /* how many macros it came through */
    uint32_t character;       /* 0 for any other kind */
    MathPlace place;
    Bytes text; /* as typed; a command's has its backslash */
    union {
        const Command *command; /* once it is looked up */
        const MathValue *value;
    };
} Token;

typedef VEC(Token) Tokens;

/* For "%.*s". */
#define TOKEN_TEXT(token) (int)(token).text.length, (token).text.data

/* Reads what follows a command, which has been taken. NULL means that it adds nothing to the row.
 */
typedef MathNode *CommandParser(Parser *parser, Token token);

/* What a command is to the row in which it stands. */
typedef enum {
    ROLE_NUCLEUS,
    ROLE_MACRO,
    ROLE_INFIX,  /* \over */
    ROLE_LIMITS, /* \limits */
    ROLE_RULE,   /* \hline */
    ROLE_SPAN,   /* \multicolumn */
    /* These end the row. */
    ROLE_NEW_LINE,
    ROLE_PROSE, /* \intertext */
    ROLE_MIDDLE,
    ROLE_RIGHT,
    ROLE_END,
    ROLE_END_MATH, /* \) */
} Role;

struct Command {
    const char *name; /* with its backslash */
    CommandParser *parse;
    int option, detail; /* for `parse` */
    const char *text;   /* for `parse`, or a macro's definition */
    Role role;
    const struct Macro *macro; /* a definition that is tokens, in place of `text` */
};

typedef struct Macro {
    int arity;
    bool has_default; /* its first argument is optional */
    Tokens first_default, body;
} Macro;

typedef struct {
    const Command *items;
    size_t count;
} CommandList;

struct MathCommands {
    Arena *arena;
    GHashTable *by_name;
    GHashTable *by_character; /* the symbols, for characters that are typed directly */
    Strings names;            /* in the order in which they are suggested */
};

struct MathMacros {
    GHashTable *by_name;
    VEC(const Command *) list;
};

/* What braces restore. */
typedef struct {
    MathAlphabet alphabet;
    bool has_alphabet; /* otherwise letters are italic, as TeX has them */
    bool bold;         /* \boldsymbol */
    bool in_name;      /* \operatorname */
    bool in_text;
    MathAlphabet text_alphabet;
    uint32_t colour;
    MathStyle style; /* for the rest of this row alone */
} Scope;

typedef struct {
    MathSource source;
    uint32_t offset;
    size_t next_value;
} Lexer;

/* What a line or a formula says of its number. */
typedef struct {
    MathNode *tag;
    bool is_bare;        /* \tag* has no brackets */
    bool refuses_number; /* \nonumber */
} Tagging;

struct Parser {
    Arena *arena;
    const MathCommands *commands;
    MathFormula *formula;
    Lexer lexer;
    Tokens pending; /* to be read before the lexer's, last first */
    size_t token_count, cell_count;
    int depth;
    Scope scope;
    Tagging tagging;     /* that no line has taken yet */
    bool in_number_list; /* the next number follows a comma of "1,2,3" */
    jmp_buf *escape;
};

/* tokens.c */

_Noreturn void math_fail(Parser *parser, MathPlace place, const char *hint, const char *format, ...)
    PRINTF_LIKE(4);
/* Fails with a hint that names the nearest candidate, or else with `otherwise`. */
_Noreturn void math_fail_unknown(Parser *parser, MathPlace place, const char *what,
                                 const char *name, Strings candidates, const char *otherwise);

/* The next token as it was typed. */
Token math_peek_raw(Parser *parser);
Token math_take_raw(Parser *parser);
/* The next token once macros are expanded; a command is known, or the parse fails. */
Token math_peek_spaced(Parser *parser);
/* The same, past any spaces. */
Token math_peek(Parser *parser);
Token math_take(Parser *parser);
bool math_accept(Parser *parser, uint32_t character);
void math_put_back(Parser *parser, Token token);
void math_put_back_all(Parser *parser, Tokens tokens);

Token math_character_token(uint32_t character, MathPlace place);
Tokens math_tokens_of(Arena *arena, const char *tex, MathPlace place);
bool math_has_role(Token token, Role role);

/* An argument of `owner` without its braces, unexpanded. */
Tokens math_read_argument(Parser *parser, Token owner);
/* Reads an argument in square brackets, if one follows. */
bool math_read_optional(Parser *parser, Tokens *tokens);
/* An argument as the text that was typed, without spaces at its ends. `place` may be NULL. */
const char *math_read_word(Parser *parser, Token owner, MathPlace *place);
const char *math_tokens_text(Parser *parser, Tokens tokens);

/* macros.c */

void math_add_command(MathCommands *commands, const Command *command);
const Command *math_find_command(const Parser *parser, Bytes name);
/* Reads the arguments of a macro that has been taken, and puts its body in their place. */
void math_expand(Parser *parser, Token token, const Command *macro);

/* parse.c */

MathNode *math_node(Parser *parser, MathKind kind, MathAtom atom);
/* The children follow `atom`, and end with NULL. */
MathNode *math_parent(Parser *parser, MathKind kind, MathAtom atom, ...) __attribute__((sentinel));
MathNode *math_scripts(Parser *parser, MathNode *base, MathNode *sub, MathNode *sup);

/* Reads up to a token that ends a row, and leaves that token. */
MathNode *math_parse_row(Parser *parser);
/* One thing without its scripts, or NULL for a command that adds nothing. */
MathNode *math_parse_nucleus(Parser *parser);
MathNode *math_parse_argument(Parser *parser, Token owner);
/* An argument in square brackets, or NULL. */
MathNode *math_parse_optional(Parser *parser, Token owner);
/* Takes the "}" that matches `open`. */
void math_close_group(Parser *parser, Token open);
/* Explains why the token that ended a row does not belong there. */
_Noreturn void math_fail_misplaced(Parser *parser, Token token);
/* Counts one more level of nesting; the caller undoes it with `parser->depth--`. */
void math_descend(Parser *parser, MathPlace place);

typedef struct {
    MathNode *parent, *last;
} Siblings;

void math_append(Siblings *siblings, MathNode *node);

/* characters.c */

/* A symbol in the alphabet that is in force. */
MathNode *math_symbol(Parser *parser, uint32_t character, MathAtom atom);
MathNode *math_space(Parser *parser, float width);
/* What starts with a character that has been taken. A lone one never joins those that follow. */
MathNode *math_parse_character(Parser *parser, Token token, bool lone);
/* Puts any combining marks that follow over `base`. */
MathNode *math_parse_marks(Parser *parser, MathNode *base);
/* If raised or lowered characters such as ² come next, rewrites them as TeX scripts. */
void math_rewrite_small_characters(Parser *parser);

/* values.c */

MathNode *math_parse_value(Parser *parser, Token token);
/* Brackets `node` if it is a value, or a power of one, that would be misread after `previous`. */
void math_bracket_value(Parser *parser, const MathNode *previous, MathNode *node, MathPlace place);

/* symbols.c */

void math_add_symbols(MathCommands *commands);
/* What a character is when it is typed directly. */
MathNode *math_typed_symbol(Parser *parser, Token token);
/* The character that a token is or names, or 0. */
uint32_t math_token_symbol(Token token);

/* commands.c, text.c, tables.c, columns.c, numbers.c and measures.c */

extern const CommandList math_structure_commands, math_text_commands, math_table_commands,
    math_column_commands, math_number_commands, math_measure_commands;

MathNode *math_accent(Parser *parser, MathNode *base, uint32_t character);
/* `body` between two delimiters that fit it; either may be 0. */
MathNode *math_fenced(Parser *parser, uint32_t left, MathNode *body, uint32_t right);
MathNode *math_fraction(Parser *parser, const Command *command, MathNode *over, MathNode *under);
MathNode *math_parse_text(Parser *parser, Token owner);
/* The same as a row of words, each with the space that follows it. */
MathNode *math_parse_words(Parser *parser, Token owner);
MathNode *math_text(Parser *parser, const char *text, MathAlphabet alphabet);
/* A row, which holds a table if there are several lines. */
MathNode *math_parse_lines(Parser *parser);
/* Hands over a \tag that no line has taken: as the formula's number, or else at the row's end. */
void math_number_formula(Parser *parser, MathNode *row);
/* A length such as "-2.5pt", in ems. */
float math_length(Parser *parser, const char *text, MathPlace place);

/* spacing.c */

/* Gives each node its style and the gap before it. */
void math_space_tree(MathNode *node, MathStyle style);

#include "tangle/declarations.h"

#include "base/text.h"

#define STATEMENT_WORDS                                                                            \
    "if else for while do switch case default break continue return goto sizeof asm __asm__"
#define QUALIFIERS "const volatile restrict _Atomic register auto inline _Noreturn noreturn"
#define STORAGE_WORDS "static _Thread_local thread_local typedef extern"
#define ATTRIBUTES "__attribute__ __attribute _Alignas alignas"

typedef struct {
    Arena *arena;
    const Lexemes *lexemes;
    size_t at;
    Names *names;
    NameKind variables; /* what the storage class makes of a variable */
    Declaration declaration;
    bool is_inline;
} Reader;

static const Lexeme *peek(const Reader *reader) {
    return &reader->lexemes->items[reader->at];
}

static void advance(Reader *reader) {
    reader->at = lexeme_after(reader->lexemes, reader->at);
}

static bool accept(Reader *reader, const char *words) {
    bool found = lexeme_is(peek(reader), words);
    if (found)
        advance(reader);
    return found;
}

static bool accept_attribute(Reader *reader) {
    return accept(reader, ATTRIBUTES) && accept(reader, "(");
}

static void declare(Reader *reader, const Lexeme *name, NameKind kind) {
    vec_push(reader->arena, reader->names, (Name){name->text, kind, name->start, false, false});
}

/* Whether a name that starts a line of code is a type: `T x`, `T *x = …`, `T (*x)(…)`. */
static bool is_followed_by_declarator(const Lexeme *type) {
    const Lexeme *next = type + 1;
    if (next->kind == TOKEN_NAME)
        return !lexeme_is(next, STATEMENT_WORDS);
    if (lexeme_is(next, "("))
        return lexeme_is(next + 1, "*") && next[2].kind == TOKEN_NAME && lexeme_is(next + 3, ")") &&
               lexeme_is(next + 4, "( [");
    while (lexeme_is(next, "* " QUALIFIERS))
        next++;
    return next->kind == TOKEN_NAME && lexeme_is(next + 1, "= ; , [ (");
}

static void enumerators(Reader *reader) {
    const Lexemes *lexemes = reader->lexemes;
    for (size_t at = reader->at + 1; at < peek(reader)->partner; at = lexeme_after(lexemes, at))
        if (lexemes->items[at].kind == TOKEN_NAME && lexeme_is(&lexemes->items[at - 1], "{ ,"))
            declare(reader, &lexemes->items[at], NAME_CONSTANT);
}

/* One that follows "}" belongs to the type. A macro may stand for it: `struct P {…} PACKED p`. */
static bool accept_type_attribute(Reader *reader) {
    const Lexeme *word = peek(reader);
    if (lexeme_is(word, "__attribute__ __attribute"))
        return accept_attribute(reader);
    if (word->kind != TOKEN_NAME || lexeme_is(word, QUALIFIERS " " ATTRIBUTES " " STORAGE_WORDS))
        return false;
    size_t end = reader->at + 1;
    if (lexeme_is(word + 1, "("))
        end = lexeme_after(reader->lexemes, end);
    const Lexeme *next = &reader->lexemes->items[end];
    if (next->kind == TOKEN_NAME ? lexeme_is(next, ATTRIBUTES) : !lexeme_is(next, "*"))
        return false;
    reader->at = end;
    return true;
}

static void tagged_type(Reader *reader) {
    bool is_enum = lexeme_is(peek(reader), "enum");
    advance(reader);
    bool has_attribute = accept_attribute(reader);
    size_t tag = peek(reader)->kind == TOKEN_NAME ? reader->at++ : 0;
    if (!lexeme_is(peek(reader), "{"))
        return;
    if (is_enum)
        enumerators(reader);
    reader->declaration.tag = has_attribute ? 0 : tag;
    advance(reader);
    while (accept_type_attribute(reader))
        continue;
    reader->declaration.type_end = reader->at;
}

/* Those of a macro that stands for a type, as in `static LIST(int) *list`. */
static void accept_macro_arguments(Reader *reader) {
    const Lexeme *next = &reader->lexemes->items[lexeme_after(reader->lexemes, reader->at)];
    if (next->kind == TOKEN_NAME ? !lexeme_is(next, ATTRIBUTES) : lexeme_is(next, "*"))
        accept(reader, "(");
}

static void specifiers(Reader *reader) {
    size_t start = reader->at;
    for (bool typed = false; peek(reader)->kind == TOKEN_NAME;) {
        reader->is_inline |= lexeme_is(peek(reader), "inline");
        if (accept(reader, "static _Thread_local thread_local")) {
            reader->variables = NAME_STATIC;
        } else if (accept(reader, "typedef extern")) {
            reader->variables = NAME_OTHER;
        } else if (accept(reader, C_TYPE_WORDS) ||
                   (accept(reader, "typeof __typeof__") && accept(reader, "("))) {
            typed = true;
        } else if (lexeme_is(peek(reader), "struct union enum")) {
            tagged_type(reader);
            typed = true;
        } else if (!accept(reader, QUALIFIERS) && !accept_attribute(reader)) {
            if (typed || lexeme_is(peek(reader), STATEMENT_WORDS) ||
                (reader->at == start && !is_followed_by_declarator(peek(reader))))
                return;
            advance(reader);
            accept_macro_arguments(reader);
            typed = true;
        }
    }
}

static const Lexeme *declared_name(const Lexeme *at) {
    while (lexeme_is(at, "* ( " QUALIFIERS))
        at++;
    while (at->kind == TOKEN_NAME && at[1].kind == TOKEN_NAME && !lexeme_is(at + 1, ATTRIBUTES))
        at++;
    return at->kind == TOKEN_NAME ? at : NULL;
}

/* Whether the lexeme is one of the bare names in the brackets that open at `open`. */
static bool names_parameter(const Lexeme *open, const Lexeme *name) {
    for (const Lexeme *at = open; lexeme_is(at, at == open ? "(" : ",") && at[1].kind == TOKEN_NAME;
         at += 2)
        if (text_equal(at[1].text, name->text) && lexeme_is(at + 2, ", )"))
            return !lexeme_is(name, C_TYPE_WORDS);
    return false;
}

size_t parameters_end(const Lexemes *lexemes, size_t open) {
    const Lexeme *items = lexemes->items;
    size_t first = lexeme_after(lexemes, open), at = first;
    while (items[at].kind == TOKEN_NAME) {
        bool declares_one = false;
        for (; at < lexemes->count && !lexeme_is(&items[at], "; {"); at++)
            declares_one |= names_parameter(&items[open], &items[at]);
        if (!declares_one || !lexeme_is(&items[at], ";"))
            return first;
        at++;
    }
    return lexeme_is(&items[at], "{") ? at : first;
}

/* Reads one declarator with its initialiser or body, and says whether it had a body. */
static bool declarator(Reader *reader) {
    const Lexeme *name = declared_name(peek(reader));
    bool is_function = name && lexeme_is(name + 1, "(");
    while (*peek(reader)->text && !lexeme_is(peek(reader), is_function ? ", ; {" : ", ;"))
        if (is_function && peek(reader) == name + 1)
            reader->at = parameters_end(reader->lexemes, reader->at);
        else
            advance(reader);
    bool has_body = accept(reader, "{");
    NameKind kind = has_body ? NAME_FUNCTION : is_function ? NAME_OTHER : reader->variables;
    if (name) {
        declare(reader, name, kind);
        vec_last(reader->names).is_exported =
            kind != NAME_OTHER && reader->variables != NAME_STATIC && !reader->is_inline;
        reader->declaration.plain |= kind == NAME_PLAIN;
    }
    return has_body;
}

bool read_declaration(Arena *arena, const Lexemes *lexemes, size_t at, Declaration *declaration,
                      Names *names) {
    Reader reader = {arena, lexemes, at, names, NAME_PLAIN, {0}, false};
    specifiers(&reader);
    if (reader.at == at)
        return false;
    bool has_body;
    do
        has_body = declarator(&reader);
    while (!has_body && accept(&reader, ","));
    reader.declaration.closed = accept(&reader, ";") || has_body;
    reader.declaration.end = reader.at;
    *declaration = reader.declaration;
    return true;
}

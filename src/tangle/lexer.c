/* Every scanner is given the place where its token may start, and gives the place where that token
 * ends, or NULL if none starts there. None reads past `end`, and none reads far without using what
 * it read, so that any text takes linear time. */
#include "tangle/lexer.h"

#include "tangle/syntax.h"

#include <glib.h>
#include <string.h>

typedef struct {
    const Syntax *syntax;
    const char *start, *end;
    bool line_is_blank; /* the line so far holds only white space and comments */
    bool after_operand; /* a "/" here would divide */
    Bytes here_word;    /* ends the here-document that begins on the next line */
} Lexer;

static bool has(const Lexer *lexer, SyntaxFeature feature) {
    return lexer->syntax->features & feature;
}

static char peek(const Lexer *lexer, const char *at) {
    return at < lexer->end ? *at : '\0';
}

static bool is_one_of(char byte, const char *choices) {
    return byte && strchr(choices, byte);
}

static bool looks_at(const Lexer *lexer, const char *at, const char *text) {
    for (; *text; text++, at++)
        if (peek(lexer, at) != *text)
            return false;
    return true;
}

static const char *skip_all(const Lexer *lexer, const char *at, const char *choices) {
    while (is_one_of(peek(lexer, at), choices))
        at++;
    return at;
}

static bool is_word_byte(char byte) {
    return g_ascii_isalnum(byte) || byte == '_' || (byte & 0x80);
}

static const char *skip_word(const Lexer *lexer, const char *at) {
    while (is_word_byte(peek(lexer, at)))
        at++;
    return at;
}

static const char *skip_name(const Lexer *lexer, const char *at) {
    while (at < lexer->end && (is_word_byte(*at) || is_one_of(*at, lexer->syntax->name_marks)))
        at++;
    return at;
}

static const Delimiter *delimiter_at(const Lexer *lexer, const char *at) {
    for (const Delimiter *delimiter = lexer->syntax->delimiters; delimiter->open; delimiter++)
        if (looks_at(lexer, at, delimiter->open) &&
            (!delimiter->starts_word || at == lexer->start || g_ascii_isspace(at[-1])))
            return delimiter;
    return NULL;
}

static const char *scan_delimited(const Lexer *lexer, const char *at, const Delimiter *delimiter) {
    for (at += strlen(delimiter->open); at < lexer->end; at++) {
        if (*at == '\\' && at + 1 < lexer->end &&
            (delimiter->escapes || (delimiter->spliced && at[1] == '\n')))
            at++;
        else if (*at == '\n' && !delimiter->multiline)
            return at;
        else if (*at == *delimiter->close && looks_at(lexer, at, delimiter->close))
            return at + strlen(delimiter->close);
    }
    return lexer->end;
}

/* Past the first `mark` that is followed by `tag` and then `last`. */
static const char *skip_past_tag(const Lexer *lexer, const char *at, char mark, Bytes tag,
                                 char last) {
    for (; (size_t)(lexer->end - at) >= tag.length + 2; at++)
        if (*at == mark && at[tag.length + 1] == last && memcmp(at + 1, tag.data, tag.length) == 0)
            return at + tag.length + 2;
    return lexer->end;
}

enum { LONGEST_TAG = 32 };

static const char *scan_long_bracket(const Lexer *lexer, const char *at) {
    if (peek(lexer, at) != '[')
        return NULL;
    const char *inner = skip_all(lexer, at + 1, "=");
    if (peek(lexer, inner) != '[' || inner - at > LONGEST_TAG)
        return NULL;
    return skip_past_tag(lexer, inner + 1, ']', (Bytes){at + 1, (size_t)(inner - at - 1)}, ']');
}

static const char *scan_raw_string(const Lexer *lexer, const char *quote) {
    const char *open = memchr(quote, '(', MIN((size_t)(lexer->end - quote), LONGEST_TAG));
    if (!open)
        return NULL;
    return skip_past_tag(lexer, open, ')', (Bytes){quote + 1, (size_t)(open - quote - 1)}, '"');
}

/* A comment or a string may carry a directive over a line end, and hides one another's marks. */
static const char *scan_directive(const Lexer *lexer, const char *at) {
    while (at < lexer->end && *at != '\n') {
        const Delimiter *delimiter = delimiter_at(lexer, at);
        if (delimiter)
            at = scan_delimited(lexer, at, delimiter);
        else
            at += looks_at(lexer, at, "\\\n") ? 2 : 1;
    }
    return at;
}

static const char *scan_regex(const Lexer *lexer, const char *at) {
    bool in_class = false;
    for (at++; at < lexer->end && *at != '\n'; at++) {
        if (*at == '\\' && at + 1 < lexer->end)
            at++;
        else if (*at == '[' || *at == ']')
            in_class = *at == '[';
        else if (*at == '/' && !in_class)
            return skip_word(lexer, at + 1);
    }
    return at;
}

/* Only a quoted or capitalised word counts, so that `1 << n` is left alone. */
static const char *scan_here_opening(Lexer *lexer, const char *at) {
    const char *quote = skip_all(lexer, skip_all(lexer, at + 2, "-"), " ");
    const char *word = quote + is_one_of(peek(lexer, quote), "'\"");
    if (word == quote && !g_ascii_isupper(peek(lexer, word)))
        return NULL;
    const char *after = skip_word(lexer, word);
    lexer->here_word = (Bytes){word, (size_t)(after - word)};
    return after + (word > quote && peek(lexer, after) == *quote);
}

static const char *scan_here_document(Lexer *lexer, const char *at) {
    Bytes word = lexer->here_word;
    lexer->here_word.length = 0;
    while ((at = memchr(at, '\n', (size_t)(lexer->end - at)))) {
        const char *line = skip_all(lexer, at + 1, "\t");
        at = skip_word(lexer, line);
        if ((size_t)(at - line) == word.length && memcmp(line, word.data, word.length) == 0 &&
            (at == lexer->end || *at == '\n'))
            return at;
    }
    return lexer->end;
}

static const char *scan_number(const Lexer *lexer, const char *at) {
    for (at++; at < lexer->end; at++) {
        bool separates =
            *at == '\'' && has(lexer, HAS_C_RULES) && g_ascii_isxdigit(peek(lexer, at + 1));
        bool signs_exponent = is_one_of(*at, "+-") && is_one_of(at[-1], "eEpP");
        if (!is_word_byte(*at) && *at != '.' && !separates && !signs_exponent)
            break;
    }
    return at;
}

static TokenKind name_kind(const Lexer *lexer, const char *name, const char *after) {
    size_t length = (size_t)(after - name);
    char next = peek(lexer, skip_all(lexer, after, " \t"));
    if (word_list_has(lexer->syntax->keywords, name, length))
        return TOKEN_KEYWORD;
    if (word_list_has(lexer->syntax->types, name, length))
        return TOKEN_TYPE;
    if (has(lexer, HAS_C_RULES) && length > 2 && looks_at(lexer, after - 2, "_t") && next != '(')
        return TOKEN_TYPE;
    if (has(lexer, HAS_CALLS) && next == '(')
        return TOKEN_FUNCTION;
    if (has(lexer, HAS_TARGETS) && (name == lexer->start || name[-1] == '\n') && next == ':' &&
        !looks_at(lexer, skip_all(lexer, after, " \t"), ":="))
        return TOKEN_FUNCTION;
    return TOKEN_NAME;
}

static const char *scan_name(const Lexer *lexer, const char *at, TokenKind *kind) {
    const char *after = skip_name(lexer, at), *string = NULL;
    if (is_one_of(peek(lexer, after), "\"'")) {
        if (has(lexer, HAS_RAW_STRINGS) && after[-1] == 'R' && *after == '"')
            string = scan_raw_string(lexer, after);
        else if (word_list_has(lexer->syntax->string_prefixes, at, (size_t)(after - at)))
            string = scan_delimited(lexer, after, delimiter_at(lexer, after));
    }
    *kind = string ? TOKEN_STRING : name_kind(lexer, at, after);
    return string ? string : after;
}

static const char *scan_space(Lexer *lexer, const char *at) {
    for (; at < lexer->end; at++) {
        if (looks_at(lexer, at, "\\\n"))
            at++;
        else if (!g_ascii_isspace(*at) || (*at == '\n' && lexer->here_word.length))
            break;
        else if (*at == '\n')
            lexer->line_is_blank = true;
    }
    return at;
}

/* The tokens that start with a mark and that a Delimiter cannot describe. */
static const char *scan_special(Lexer *lexer, const char *at, TokenKind *kind) {
    *kind = TOKEN_DIRECTIVE;
    char next = peek(lexer, at + 1);
    if (*at == '#' && has(lexer, HAS_C_RULES) && lexer->line_is_blank)
        return scan_directive(lexer, at);
    if (*at == '@' && has(lexer, HAS_DECORATORS) && lexer->line_is_blank)
        return skip_word(lexer, at + 1);
    if (*at == '$' && has(lexer, HAS_VARIABLES) && is_word_byte(next))
        return skip_word(lexer, at + 1);
    if (*at == '$' && has(lexer, HAS_VARIABLES) && is_one_of(next, "@<^?*#!$"))
        return at + 2;
    *kind = TOKEN_STRING;
    if (*at == '[' && has(lexer, HAS_LONG_BRACKETS))
        return scan_long_bracket(lexer, at);
    if (*at == '<' && next == '<' && has(lexer, HAS_HERE_DOCUMENTS) &&
        (at == lexer->start || at[-1] != '<'))
        return scan_here_opening(lexer, at);
    if (*at == '/' && has(lexer, HAS_REGEXES) && !lexer->after_operand)
        return scan_regex(lexer, at);
    *kind = TOKEN_PLAIN;
    return *at == '\\' && has(lexer, HAS_VARIABLES) && g_ascii_ispunct(next) ? at + 2 : NULL;
}

static const char *scan_marked(Lexer *lexer, const char *at, TokenKind *kind) {
    const Delimiter *delimiter = delimiter_at(lexer, at);
    const char *after = NULL;
    if (!delimiter) {
        after = scan_special(lexer, at, kind);
        if (!after)
            *kind = TOKEN_PUNCTUATION;
        return after ? after : at + 1;
    }
    *kind = delimiter->kind;
    if (*kind == TOKEN_COMMENT && has(lexer, HAS_LONG_BRACKETS))
        after = scan_long_bracket(lexer, at + strlen(delimiter->open));
    if (!after)
        after = scan_delimited(lexer, at, delimiter);
    if (*kind == TOKEN_STRING && has(lexer, HAS_KEYS) &&
        peek(lexer, skip_all(lexer, after, " \t")) == ':')
        *kind = TOKEN_TYPE;
    return after;
}

static const char *scan_token(Lexer *lexer, const char *at, TokenKind *kind) {
    if (*at == '\n' && lexer->here_word.length) {
        *kind = TOKEN_STRING;
        return scan_here_document(lexer, at);
    }
    if (g_ascii_isspace(*at) || looks_at(lexer, at, "\\\n")) {
        *kind = TOKEN_PLAIN;
        return scan_space(lexer, at);
    }
    if (g_ascii_isdigit(*at) || (*at == '.' && g_ascii_isdigit(peek(lexer, at + 1)))) {
        *kind = TOKEN_NUMBER;
        return scan_number(lexer, at);
    }
    if (is_word_byte(*at) || is_one_of(*at, lexer->syntax->name_marks))
        return scan_name(lexer, at, kind);
    return scan_marked(lexer, at, kind);
}

Tokens lex(Arena *arena, const char *language, const char *text, size_t length) {
    Tokens tokens = {0};
    Lexer lexer = {syntax_find(language), text, text + length, .line_is_blank = true};
    for (const char *at = text; at < lexer.end;) {
        TokenKind kind = TOKEN_PLAIN;
        const char *after = lexer.syntax ? scan_token(&lexer, at, &kind) : lexer.end;
        vec_push(arena, &tokens,
                 (Token){kind, (uint32_t)(at - text), (uint32_t)(after - at), NULL});
        if (kind != TOKEN_PLAIN && kind != TOKEN_COMMENT) {
            lexer.line_is_blank = false;
            /* "<" counts for the sake of closing tags in JSX. */
            lexer.after_operand =
                kind == TOKEN_PUNCTUATION ? is_one_of(*at, ")]}<") : kind != TOKEN_KEYWORD;
        }
        at = after;
    }
    return tokens;
}

#include "tangle/cells.h"

#include "base/text.h"
#include "tangle/directives.h"
#include "tangle/standard_headers.h"

#include <string.h>

/* What a use of a macro stands for, where that is more than a part of a statement. */
typedef enum { STANDS_FOR_PART, STANDS_FOR_STATEMENT, STANDS_FOR_DEFINITION } MacroRole;

typedef struct {
    Arena *arena;
    Cell *cell;
    Lexemes lexemes;
    size_t at;
    GHashTable *macros;
    VEC(size_t) open_ifs; /* indices of pieces */
} Splitter;

size_t cell_line_at(const Cell *cell, uint32_t offset) {
    size_t low = 0, high = cell->lines.count;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        if (cell->line_starts[middle] <= offset)
            low = middle;
        else
            high = middle;
    }
    return low;
}

Span cell_span(const Cell *cell, uint32_t offset) {
    size_t index = cell_line_at(cell, offset);
    const CodeLine *line = &cell->lines.items[index];
    size_t typed_start = cell->line_starts[index] + strlen(line->indent);
    return span_part(line->span, offset > typed_start ? offset - typed_start : 0, SIZE_MAX);
}

static void gather_name(Arena *arena, const Lexeme *lexeme, Strings *words) {
    if (lexeme->kind != TOKEN_NAME)
        return;
    vec_push(arena, words, lexeme->text);
    const char *keyword = keyword_word(arena, lexeme);
    if (keyword)
        vec_push(arena, words, keyword);
}

void gather_words(Arena *arena, const Lexeme *first, size_t count, Strings *words) {
    for (const Lexeme *lexeme = first; lexeme < first + count; lexeme++) {
        gather_name(arena, lexeme, words);
        if (lexeme->kind != TOKEN_DIRECTIVE)
            continue;
        Lexemes inside = directive_lexemes(arena, lexeme);
        const char *header = strpbrk(lexeme->text, "<\"");
        if (header && lexeme_is(inside.items, "include")) {
            vec_push(arena, words, arena_strndup(arena, header, strcspn(header + 1, ">\"") + 2));
            continue;
        }
        for (size_t i = 1; i < inside.count; i++)
            gather_name(arena, &inside.items[i], words);
    }
}

const char *included_name(Arena *arena, const char *word) {
    bool is_header = (*word == '<' || *word == '"') && strlen(word) > 2;
    return is_header ? arena_strndup(arena, word + 1, strlen(word) - 2) : NULL;
}

static void fault(Splitter *splitter, uint32_t offset, const char *message) {
    if (!splitter->cell->fault) {
        splitter->cell->fault = message;
        splitter->cell->fault_offset = offset;
    }
}

/* A piece takes the rest of its last line with it, unless more code or a long comment starts. */
static uint32_t piece_end(const Splitter *splitter, size_t next) {
    const Lexeme *following = &splitter->lexemes.items[next];
    uint32_t end = following[-1].end;
    const char *rest = splitter->cell->text + end;
    if (next == splitter->lexemes.count)
        return following->start;
    const char *line_end = memchr(rest, '\n', following->start - end);
    if (!line_end)
        return end;
    const char *comment = g_strrstr_len(rest, line_end - rest, "/*");
    bool runs_on =
        line_end[-1] == '\\' || (comment && !g_strstr_len(comment, line_end - comment, "*/"));
    return runs_on ? end : (uint32_t)(line_end + 1 - splitter->cell->text);
}

/* Makes a piece of all that is left before the lexeme `next`. */
static Piece *cut(Splitter *splitter, PieceKind kind, size_t next) {
    Cell *cell = splitter->cell;
    Piece piece = {.kind = kind,
                   .start = cell->pieces.count ? vec_last(&cell->pieces).end : 0,
                   .end = piece_end(splitter, next),
                   .last = cell->pieces.count,
                   .first_lexeme = splitter->at,
                   .end_lexeme = next};
    gather_words(splitter->arena, &splitter->lexemes.items[splitter->at], next - splitter->at,
                 &piece.words);
    splitter->at = next;
    vec_push(splitter->arena, &cell->pieces, piece);
    return &vec_last(&cell->pieces);
}

static MacroRole macro_role(Arena *arena, const Lexemes *define) {
    const Lexeme *name = &define->items[1], *last = &define->items[define->count - 1];
    if (!lexeme_is(name + 1, "(") || name[1].start != name->end || define->unmatched)
        return STANDS_FOR_PART;
    Buffer pasted = {.arena = arena};
    for (size_t i = lexeme_after(define, 2); i < define->count; i++) {
        const Lexeme *lexeme = &define->items[i];
        if (!lexeme_is(lexeme, "#"))
            buffer_printf(&pasted, "%s%s", lexeme_is(lexeme - 1, "#") ? "" : " ", lexeme->text);
    }
    Lexemes body = c_lexemes(arena, buffer_text(&pasted));
    Declaration declaration;
    Names names = {0};
    if (read_declaration(arena, &body, 0, &declaration, &names) && !declaration.plain &&
        names.count > 0)
        return STANDS_FOR_DEFINITION;
    return lexeme_is(last, "; }") ? STANDS_FOR_STATEMENT : STANDS_FOR_PART;
}

static void macro(Splitter *splitter, const Lexemes *inside) {
    const char *name = inside->items[1].text;
    bool defines = lexeme_is(inside->items, "define");
    bool is_feature =
        text_equal(name, "NDEBUG") || (*name == '_' && g_str_has_suffix(name, "_SOURCE"));
    uint32_t offset = splitter->lexemes.items[splitter->at].start;
    PieceKind kind =
        defines && is_feature && !splitter->open_ifs.count ? PIECE_FEATURE : PIECE_MACRO;
    Piece *piece = cut(splitter, kind, splitter->at + 1);
    piece->macro = name;
    if (!defines)
        return;
    NameKind meaning = piece->words.count == 1 ? NAME_CONSTANT : NAME_MACRO;
    vec_push(splitter->arena, &splitter->cell->names, (Name){name, meaning, offset, true, false});
    g_hash_table_insert(splitter->macros, (gpointer)name,
                        GINT_TO_POINTER(macro_role(splitter->arena, inside)));
}

static void conditional(Splitter *splitter, PieceKind kind) {
    Cell *cell = splitter->cell;
    if (kind == PIECE_IF)
        vec_push(splitter->arena, &splitter->open_ifs, cell->pieces.count);
    else if (!splitter->open_ifs.count)
        fault(splitter, splitter->lexemes.items[splitter->at].start,
              "this directive has no #if in its cell");
    else if (kind == PIECE_ENDIF)
        cell->pieces.items[splitter->open_ifs.items[--splitter->open_ifs.count]].last =
            cell->pieces.count;
    cut(splitter, kind, splitter->at + 1);
}

static void directive(Splitter *splitter) {
    const Lexeme *lexeme = &splitter->lexemes.items[splitter->at];
    Piece read = directive_read(splitter->arena, lexeme);
    if (read.macro && !read.pragma) {
        Lexemes inside = directive_lexemes(splitter->arena, lexeme);
        macro(splitter, &inside);
    } else if (read.kind == PIECE_IF || read.kind == PIECE_ELSE || read.kind == PIECE_ENDIF) {
        conditional(splitter, read.kind);
    } else {
        Piece *piece = cut(splitter, read.kind, splitter->at + 1);
        piece->macro = read.macro;
        piece->pragma = read.pragma;
    }
}

/* It would travel with the declaration that follows it, and miss all the others. */
static void reject_pack_operator(Splitter *splitter, const Lexemes *lexemes, const Lexeme *within) {
    for (const Lexeme *at = lexemes->items; *at->text; at++)
        if (text_equal(at->text, "_Pragma") && lexeme_is(at + 1, "(") &&
            text_starts_with(at[2].text, "\"pack"))
            fault(splitter, (within ? within : at)->start,
                  "this _Pragma cannot keep its place in a cell; write #pragma pack on a line of "
                  "its own");
}

static void list_directives(Splitter *splitter) {
    Arena *arena = splitter->arena;
    reject_pack_operator(splitter, &splitter->lexemes, NULL);
    for (const Lexeme *at = splitter->lexemes.items; *at->text; at++) {
        if (at->kind != TOKEN_DIRECTIVE)
            continue;
        vec_push(arena, &splitter->cell->directives, directive_read(arena, at));
        if (strstr(at->text, "_Pragma")) {
            Lexemes inside = directive_lexemes(arena, at);
            reject_pack_operator(splitter, &inside, at);
        }
    }
}

static void unfinished(Splitter *splitter) {
    fault(splitter, splitter->lexemes.items[splitter->lexemes.count - 1].start,
          "expected ';' after this, before the cell ends");
}

static Piece *cut_type(Splitter *splitter, Declaration declaration, const char *suffix) {
    Piece *type = cut(splitter, PIECE_DEFINITION, declaration.type_end);
    type->suffix = suffix;
    type->end = splitter->lexemes.items[declaration.type_end - 1].end;
    return type;
}

/* `struct P {…} p;` puts the type at file scope, and the variable in main. */
static void cut_type_from_variables(Splitter *splitter, Declaration declaration) {
    const Lexeme *first = &splitter->lexemes.items[splitter->at];
    const Lexeme *tag = &splitter->lexemes.items[declaration.tag];
    cut_type(splitter, declaration, ";");
    cut(splitter, PIECE_STATEMENT, declaration.end)->prefix =
        arena_printf(splitter->arena, "%.*s ", (int)(tag->end - first->start),
                     splitter->cell->text + first->start);
}

/* So does `enum {A, B} e;`, whose type needs a name for that. */
static void cut_enum_from_variables(Splitter *splitter, Declaration declaration,
                                    const char *first_constant) {
    Arena *arena = splitter->arena;
    const char *name = arena_printf(arena, "enum_with_%s", first_constant);
    cut_type(splitter, declaration, arena_printf(arena, " %s;", name))->prefix = "typedef ";
    cut(splitter, PIECE_STATEMENT, declaration.end)->prefix = arena_printf(arena, "%s ", name);
}

static bool declaration(Splitter *splitter) {
    Names *names = &splitter->cell->names;
    size_t known = names->count;
    Declaration read;
    if (!read_declaration(splitter->arena, &splitter->lexemes, splitter->at, &read, names))
        return false;
    for (size_t i = known; i < names->count; i++)
        names->items[i].conditional = splitter->open_ifs.count > 0;
    if (!read.closed)
        unfinished(splitter);
    size_t keyword = splitter->at + lexeme_is(&splitter->lexemes.items[splitter->at], "const");
    const Lexeme *type = &splitter->lexemes.items[keyword];
    if (read.plain && read.tag == keyword + 1)
        cut_type_from_variables(splitter, read);
    else if (read.plain && lexeme_is(type, "enum") && lexeme_is(type + 1, "{"))
        cut_enum_from_variables(splitter, read, type[2].text);
    else
        cut(splitter, read.plain ? PIECE_STATEMENT : PIECE_DEFINITION, read.end);
    return true;
}

/* Statements stay together, so it does no harm to cut one before its `else` or at a directive. */
static void statement(Splitter *splitter) {
    const Lexemes *lexemes = &splitter->lexemes;
    const Lexeme *first = &lexemes->items[splitter->at];
    size_t next = splitter->at;
    MacroRole role = GPOINTER_TO_INT(g_hash_table_lookup(splitter->macros, first->text));
    if (role != STANDS_FOR_PART && lexeme_is(first + 1, "(")) {
        next = lexeme_after(lexemes, next + 1);
        cut(splitter, role == STANDS_FOR_DEFINITION ? PIECE_DEFINITION : PIECE_STATEMENT,
            next + lexeme_is(&lexemes->items[next], ";"));
        return;
    }
    do
        next = lexeme_after(lexemes, next);
    while (next < lexemes->count && !lexeme_is(&lexemes->items[next - 1], "; }") &&
           lexemes->items[next].kind != TOKEN_DIRECTIVE);
    /* A macro from a header may bring its own semicolon. */
    bool may_be_macro = g_ascii_isupper(*first->text);
    if (next == lexemes->count &&
        !lexeme_is(&lexemes->items[next - 1], may_be_macro ? "; } )" : "; }"))
        unfinished(splitter);
    cut(splitter, PIECE_STATEMENT, next);
}

static bool defines_main(const Lexemes *lexemes) {
    for (const Lexeme *at = lexemes->items; *at->text; at++) {
        if (!text_equal(at->text, "main") || !lexeme_is(at + 1, "("))
            continue;
        if (lexeme_is(&lexemes->items[parameters_end(lexemes, (size_t)(at + 1 - lexemes->items))],
                      "{"))
            return true;
        while (*at->text && !lexeme_is(at, ")"))
            at++;
        if (!*at->text || lexeme_is(at + 1, "{"))
            return true;
    }
    return false;
}

static void join_lines(Arena *arena, Cell *cell) {
    Buffer text = {.arena = arena};
    cell->line_starts = NEW_ARRAY(arena, uint32_t, cell->lines.count + 1);
    for (size_t i = 0; i < cell->lines.count; i++) {
        buffer_add(&text, cell->lines.items[i].indent);
        buffer_add_bytes(&text, cell->lines.items[i].text, cell->lines.items[i].length);
        buffer_add_char(&text, '\n');
        cell->line_starts[i + 1] = (uint32_t)text.length;
    }
    cell->text = buffer_text(&text);
}

static void report_unmatched(Splitter *splitter, const Lexeme *mark) {
    const char *message = "this comment is not closed in its cell";
    if (mark->kind == TOKEN_STRING)
        message = "this quotation mark is not closed on its line";
    else if (lexeme_is(mark, "( [ {"))
        message = arena_printf(splitter->arena, "this '%s' is not closed in its cell", mark->text);
    else if (lexeme_is(mark, ") ] }"))
        message = arena_printf(splitter->arena, "this '%s' closes nothing", mark->text);
    fault(splitter, mark->start, message);
    cut(splitter, PIECE_STATEMENT, splitter->lexemes.count);
}

const Cell *cell_split(Arena *arena, CodeLines lines, GHashTable *macros) {
    Cell *cell = NEW(arena, Cell);
    cell->lines = lines;
    join_lines(arena, cell);
    Splitter splitter = {arena, cell, c_lexemes(arena, cell->text), 0, macros, {0}};
    cell->lexemes = splitter.lexemes;
    list_directives(&splitter);
    cell->has_main = defines_main(&splitter.lexemes);
    if (splitter.lexemes.unmatched)
        report_unmatched(&splitter, splitter.lexemes.unmatched);
    while (splitter.at < splitter.lexemes.count) {
        if (splitter.lexemes.items[splitter.at].kind == TOKEN_DIRECTIVE)
            directive(&splitter);
        else if (!declaration(&splitter))
            statement(&splitter);
    }
    if (splitter.open_ifs.count) {
        const Piece *open = &cell->pieces.items[vec_last(&splitter.open_ifs)];
        fault(&splitter, (uint32_t)(strchr(cell->text + open->start, '#') - cell->text),
              "this #if has no #endif in its cell");
    }
    return cell;
}

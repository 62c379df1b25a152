#include "tangle/directives.h"

#include "base/text.h"

#include <string.h>

const Setting pragma_settings[] = {
    {"#pack", NULL, "pack()"},
    {"#scalar_storage_order", NULL, "scalar_storage_order default"},
    {"#diagnostic", "GCC diagnostic push", "GCC diagnostic pop"},
    {0},
};

const Setting *setting_find(const char *name) {
    for (const Setting *setting = pragma_settings; setting->name; setting++)
        if (text_equal(setting->name, name))
            return setting;
    return NULL;
}

Lexemes directive_lexemes(Arena *arena, const Lexeme *directive) {
    return c_lexemes(arena, directive->text + 1 + strspn(directive->text + 1, "# \t"));
}

static void read_pragma(Arena *arena, const Lexeme *word, const Lexeme *next, Piece *piece) {
    word += lexeme_is(word, "GCC clang STDC");
    piece->pragma = word->text;
    const Setting *setting = setting_find(arena_printf(arena, "#%s", word->text));
    if (setting) {
        piece->macro = setting->name;
    } else if (lexeme_is(word, "push_macro pop_macro") && lexeme_is(word + 1, "(")) {
        piece->macro = included_name(arena, word[2].text);
    } else if (lexeme_is(word, "omp")) {
        if (!lexeme_is(word + 1, "threadprivate declare") || lexeme_is(word + 2, "reduction"))
            piece->kind = PIECE_STATEMENT;
    } else if (lexeme_is(next, "for while do {") && !lexeme_is(word, "pop_options")) {
        piece->kind = PIECE_STATEMENT;
    }
}

Piece directive_read(Arena *arena, const Lexeme *directive) {
    Lexemes inside = directive_lexemes(arena, directive);
    const Lexeme *word = inside.items;
    Piece piece = {.kind = PIECE_DEFINITION, .start = directive->start, .end = directive->end};
    gather_words(arena, directive, 1, &piece.words);
    if (lexeme_is(word, "define undef") && inside.count > 1)
        piece.macro = word[1].text;
    else if (lexeme_is(word, "if ifdef ifndef"))
        piece.kind = PIECE_IF;
    else if (lexeme_is(word, "else elif elifdef elifndef endif"))
        piece.kind = lexeme_is(word, "endif") ? PIECE_ENDIF : PIECE_ELSE;
    else if (lexeme_is(word, "pragma"))
        read_pragma(arena, word + 1, directive + 1, &piece);
    if (piece.macro)
        piece.kind = PIECE_MACRO;
    return piece;
}

#include "tangle/lexer.h"
#include "tangle/syntax.h"
#include "unit.h"

#include <glib.h>
#include <string.h>

/* The tokens but white space, each after a letter for its kind. */
static const char *spell(Arena *arena, const char *language, const char *text) {
    Tokens tokens = lex(arena, language, text, strlen(text));
    Buffer out = {.arena = arena};
    for (size_t i = 0; i < tokens.count; i++) {
        Token token = tokens.items[i];
        if (token.kind != TOKEN_PLAIN)
            buffer_printf(&out, "%s%c‹%.*s›", out.length ? " " : "", "-nktf#scdp"[token.kind],
                          (int)token.length, text + token.start);
    }
    return buffer_text(&out);
}

static void splits_each_language(void **state) {
    static const char *const cases[][3] = {
        {"c", "size_t f(int x);", "t‹size_t› f‹f› p‹(› t‹int› n‹x› p‹)› p‹;›"},
        {"c", "'\\'' '\"' \"}\\\\\" L\"{\"", "s‹'\\''› s‹'\"'› s‹\"}\\\\\"› s‹L\"{\"›"},
        {"c", "// a \\\n{\nx", "c‹// a \\\n{› n‹x›"},
        {"c", "/*/ */x", "c‹/*/ */› n‹x›"},
        {"c", "\"a\\\n}\"", "s‹\"a\\\n}\"›"},
        {"c", "\"open\nx", "s‹\"open› n‹x›"},
        {"c", "/**/ #define A \\\n {/*\n*/\nx # y",
         "c‹/**/› d‹#define A \\\n {/*\n*/› n‹x› p‹#› n‹y›"},
        {"c", "#define S \"/*\"\nx", "d‹#define S \"/*\"› n‹x›"},
        {"c", "1e-3-.5f+0x1p+2 1'000", "#‹1e-3› p‹-› #‹.5f› p‹+› #‹0x1p+2› #‹1'000›"},
        {"c", "вес>>=2", "n‹вес› p‹>› p‹>› p‹=› #‹2›"},
        {"cpp", "R\"x()\")x\" new", "s‹R\"x()\")x\"› k‹new›"},
        {"lua", "--[[a\n]] [=[]]]=] --x", "c‹--[[a\n]]› s‹[=[]]]=]› c‹--x›"},
        {"sh", "a#b $# # c", "n‹a› p‹#› n‹b› d‹$#› c‹# c›"},
        {"bash", "cat <<'E' >x\nit's\nE\nfi", "n‹cat› s‹<<'E'› p‹>› n‹x› s‹\nit's\nE› k‹fi›"},
        {"make", "a.o: a.c\n\t$(CC) $<", "f‹a.o› p‹:› n‹a.c› d‹$(CC)› d‹$<›"},
        {"py", "@x\ndef f(): r'''a'\n'''", "d‹@x› k‹def› f‹f› p‹(› p‹)› p‹:› s‹r'''a'\n'''›"},
        {"js", "a/b;/[/']/g", "n‹a› p‹/› n‹b› p‹;› s‹/[/']/g›"},
        {"json", "\"a\": \"b\" null", "t‹\"a\"› p‹:› s‹\"b\"› k‹null›"},
        {"cobol", "if \"x\"", ""},
        {"", "if", ""},
    };
    const Context *context = *state;
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(spell(context->arena, cases[i][0], cases[i][1]), cases[i][2]);
}

/* The search finds every word only if the list is in order. */
static void finds_every_listed_word(void **state) {
    (void)state;
    for (const Syntax *syntax = syntaxes; syntax->names; syntax++) {
        const char *lists[] = {syntax->names, syntax->keywords, syntax->types,
                               syntax->string_prefixes};
        for (size_t i = 0; i < COUNT_OF(lists); i++) {
            for (const char *word = lists[i]; *word; word += strspn(word, " ")) {
                size_t length = strcspn(word, " ");
                assert_true(word_list_has(lists[i], word, length));
                word += length;
            }
            assert_false(word_list_has(lists[i], "els", 3));
        }
    }
}

static void covers_any_text_in_whole_characters(void **state) {
    static const char *const pieces[] = {"\"", "'",  "\\", "\n", "/", "*", "#",  "[",  "]", "=",
                                         "-",  "<<", "E",  "R",  "(", ")", "$",  "{",  "`", "1",
                                         ".",  "я",  " ",  "\t", "@", ":", "u8", "_t", "e"};
    static const char *const languages[] = {"c", "cpp", "lua", "sh", "make", "py", "js", "json"};
    const Context *context = *state;
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (size_t round = 0; round < 20000; round++) {
        Buffer text = {.arena = context->arena};
        for (int n = g_rand_int_range(random, 1, 12); n > 0; n--)
            buffer_add(&text, pieces[g_rand_int_range(random, 0, COUNT_OF(pieces))]);
        g_autofree char *unended = g_memdup2(text.data, text.length);
        Tokens tokens =
            lex(context->arena, languages[round % COUNT_OF(languages)], unended, text.length);
        size_t at = 0;
        for (size_t i = 0; i < tokens.count; at += tokens.items[i++].length) {
            assert_int_equal(tokens.items[i].start, at);
            assert_true(tokens.items[i].length > 0);
            assert_true(g_utf8_validate_len(text.data + at, tokens.items[i].length, NULL));
        }
        assert_int_equal(at, text.length);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(splits_each_language), TEST(finds_every_listed_word),
                                       TEST(covers_any_text_in_whole_characters)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "resolve/collate.h"
#include "resolve/works.h"
#include "unit.h"

#include <string.h>

static void reads_tex(void **state) {
    static const char *const cases[][2] = {
        {"Mart{\\'\\i}n \\\"{O}z Fran\\c cois \\v{S}ulc {\\L}ukasz Erd\\H{o}s Gau\\ss{}",
         "Martín Öz François Šulc Łukasz Erdős Gauß"},
        {" {T}wo\n\t  lines ", "Two lines"},
        {"1--2 --- ``a'' it's R\\&D 5\\%", "1–2 — “a” it’s R&D 5%"},
        {"{\\em a} b \\textsc{c} \\LaTeX{} {\\TeX}book \\~{}me", "a b c LaTeX TeXbook ~me"},
        {"\\url{http://a/~b--c} \\href{http://a}{b}", "http://a/~b--c b"},
        {"$\\alpha_1$ costs \\$5", "\\alpha_1 costs $5"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(bibtex_plain_text(((Context *)*state)->arena, cases[i][0]),
                            cases[i][1]);
}

static const char *describe(const Context *context, const char *text, const char *key) {
    Bibliography *bibliography = bibliography_new(context->arena);
    bibtex_parse(context, bibliography, test_span(context, text).source);
    const BibEntry *entry = g_hash_table_lookup(bibliography->entries, key);
    if (!entry)
        return NULL;
    CitationStyle style = {context->arena, bibliography, words_load(context), language_find("en")};
    Node *paragraph = node_new(context->arena, NODE_PARAGRAPH, entry->span);
    work_sort_key(&style, entry);
    work_describe(&style, entry, work_year(&style, entry), paragraph);
    g_autoptr(GString) words = g_string_new(node_plain_text(context->arena, paragraph));
    g_string_replace(words, "\u00A0", " ", 0);
    return arena_printf(context->arena, "%s: %s", work_short_name(&style, entry), words->str);
}

static void describes_works(void **state) {
    static const char *const cases[][2] = {
        {"me@example.org wrote this. @string{j = \"Comp. \" # {J.}} @comment{@book{k,}}\n"
         "@ARTICLE ( k , Author = \"Donald Ervin Knuth\", title = {Why?}, journal = j, % note\n"
         "year = 1984, month = may, volume = 27, number = {2}, pages = {97-111}, doi = "
         "{10.1/a\\_b},)",
         "Knuth: Knuth, D. E. (1984). Why? Comp. J., 27(2), 97–111. https://doi.org/10.1/a_b"},
        {"@book{k, author = {John von Neumann AND King, Jr., Jean-Luc}, title = {T}, "
         "edition = {2nd}, publisher = {P}, date = {2001-05}}",
         "von Neumann and King: von Neumann, J. and King, J.-L., Jr. (2001). T. 2nd ed. P."},
        {"@inproceedings{k, author = {{Barnes and Noble} and others}, title = {T}, crossref = {c}, "
         "pages = 5}\n@proceedings{c, title = {C}, editor = {Ek, AB}, year = 1999}",
         "Barnes and Noble et\u00A0al.: Barnes and Noble et al. (1999). T. In C, Ek, A. B. (ed.), "
         "p. 5."},
        {"@phdthesis{k, author = {Иванов, Пётр}, title = {Т}, school = {МГУ}, year = {}}",
         "Иванов: Иванов, П. (n.d.). Т. PhD thesis. МГУ."},
        {"@misc{k, title = {T}, year = 2020, eprint = {1.2}, archivePrefix = {arXiv}}",
         "T: T (2020). https://arxiv.org/abs/1.2"},
    };
    const Context *context = *state;
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(describe(context, cases[i][0], "k"), cases[i][1]);
    assert_int_equal(diagnostics_count(context->diagnostics, SEVERITY_WARNING), 0);
}

static void gives_valid_text_for_any_entry(void **state) {
    static const char *const pieces[] = {
        "{", "}", "{", "}",  "\\", "\"", "'", "$", ",", " and ", " ",       "~",      "я",
        "A", "-", "#", "\n", "@",  "c",  "%", "=", ".", "\\em ", "\\emph{", "\\url{", "},url={"};
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    for (size_t round = 0; round < 1500; round++) {
        Context context = *(Context *)*state;
        context.arena = arena_new();
        context.diagnostics = diagnostics_new(context.arena);
        Buffer text = {.arena = context.arena};
        buffer_printf(&text, "@misc{k,%s={", round % 2 ? "author" : "title");
        for (int n = g_rand_int_range(random, 0, 14); n > 0; n--)
            buffer_add(&text, pieces[g_rand_int_range(random, 0, COUNT_OF(pieces))]);
        buffer_add(&text, round % 7 ? "}}" : "");
        assert_true(g_utf8_validate(describe(&context, text.data, "k"), -1, NULL));
        arena_free(context.arena);
    }
}

static void assert_in_order(Arena *arena, const char *lang, const char *list) {
    g_auto(GStrv) words = g_strsplit(list, "|", 0);
    for (char **word = words; word[1]; word++)
        if (strcmp(collation_key(arena, language_find(lang), word[0]),
                   collation_key(arena, language_find(lang), word[1])) >= 0)
            fail_msg("'%s' is not before '%s'", word[0], word[1]);
}

static void sorts_as_a_dictionary_does(void **state) {
    Arena *arena = ((Context *)*state)->arena;
    assert_in_order(arena, "en", "3D|apple|Bias|line fit|linear|Łukasz|Oak|O’Neil|zero|вес");
    assert_in_order(arena, "pt", "ação|acaso|avo|avó|e|época|erro");
    assert_in_order(arena, "ru", "еда|ёж|Ель|икс|йод|ядро|adam");
    assert_string_equal(collation_initial(arena, "época"), "E");
    assert_string_equal(collation_initial(arena, "йод"), "Й");
    assert_null(collation_initial(arena, "3D"));
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(reads_tex), TEST(describes_works),
                                       TEST(gives_valid_text_for_any_entry),
                                       TEST(sorts_as_a_dictionary_does)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

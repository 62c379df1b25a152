#include "unit.h"

#include "base/owned.h"
#include "run/channel.h"
#include "tangle/cells.h"
#include "tangle/filling.h"

#include <string.h>

static const Cell *split(const Context *context, const char *text) {
    const Source *source = test_span(context, text).source;
    CodeLines lines = {0};
    for (uint32_t number = 1; number <= source->line_count; number++) {
        Span span = source_line(source, number);
        vec_push(context->arena, &lines,
                 (CodeLine){"", source->text + span.start, span.end - span.start, NULL, span});
    }
    return cell_split(context->arena, lines, string_map(context->arena));
}

/* A letter for each piece, and then each name with a letter for its kind. */
static const char *summary(const Context *context, const char *text) {
    const Cell *cell = split(context, text);
    Buffer out = {.arena = context->arena};
    for (size_t i = 0; i < cell->pieces.count; i++)
        buffer_add_char(&out, "SDMFIEN"[cell->pieces.items[i].kind]);
    for (size_t i = 0; i < cell->names.count; i++)
        buffer_printf(&out, " %s:%c", cell->names.items[i].text,
                      "psfcmo"[cell->names.items[i].kind]);
    return cell->fault ? cell->fault : buffer_text(&out);
}

static void sorts_declarations_from_statements(void **state) {
    static const char *const cases[][2] = {
        {"double a = f(1, 2), *b, c[2] = {1, 2};", "S a:p b:p c:p"},
        {"f(x); a = b * c; *p = 1; p->x++; again: n--;", "SSSSS"},
        {"Net net; Net *p = &net; Net (*rows)[2];", "SSS net:p p:p rows:p"},
        {"static const Net *nets[] = {0}; const static int n = 1;", "DD nets:s n:s"},
        {"double f(double); Net *g(void) { return 0; }", "DD f:o g:f"},
        {"double (*pick)(double) = sin;", "S pick:p"},
        {"double (*pick(int n))(double) { return sin; }", "D pick:f"},
        {"__attribute__((noinline)) static int f(void) { return '}'; };", "D f:f"},
        {"typedef struct { int x; } P, *Q; struct R { int y; };", "DD P:o Q:o"},
        {"enum Colour { RED, BLUE = RED + 1 } c = RED;", "DS RED:c BLUE:c c:p"},
        {"struct P p = (struct P){1}; unsigned long n;", "SS p:p n:p"},
        {"if (a) { int x; } else if (b) x = 1; else y++;", "SSS"},
        {"for (int i = 0; i < 3; i++) { static int s; } EACH(x) { f(x); }", "SS"},
        {"#pragma omp parallel for\nfor (;;) {}\n#pragma pack(1)", "SSM"},
        {"#pragma pack()\nfor (;;) {}\n#pragma omp threadprivate(n)", "MSD"},
        {"struct P { int x; } ALIGNED(8) p; struct Q { int x; } const q;", "DSDS p:p q:p"},
        {"#define _GNU_SOURCE\n#if A\n#define B(x) x\n#else\nf();\n#endif",
         "FIMESN _GNU_SOURCE:c B:m"},
        {"puts(\"static int f() {\"); /* } */ // {", "S"},
        {"const struct P { int x; } origin = {0};", "DS origin:p"},
        {"if (a)\n#if B\nf();\n#else\ng();\n#endif", "SISESN"},
        {"#define show(x) f(x);\nshow(1)\nint g(void) { return 0; }\nshow(2)", "MSDS show:m g:f"},
        {"static LIST(int) a; static LIST(int) *f(void) { return &a; }", "DD a:s f:f"},
        {"f(); /* never ends", "this comment is not closed in its cell"},
        {"puts(\"a\\\");\nf();", "this quotation mark is not closed on its line"},
        {"f());", "this ')' closes nothing"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(summary(*state, cases[i][0]), cases[i][1]);
}

static void pieces_cover_any_text(void **state) {
    static const char *const parts[] = {"static ",    "int ",       "x ",       "struct ",
                                        "enum ",      "main",       "(",        ")",
                                        "{",          "}",          "[",        "]",
                                        ";",          ",",          "=",        "*",
                                        "\n",         "\"",         "'",        "/*",
                                        "*/",         "//",         "\\\n",     "\n#if 1\n",
                                        "\n#endif\n", "\n#define ", "\n#",      "\n#include <",
                                        "f(x)",       "{}",         "typedef ", "__attribute__"};
    const Context *context = *state;
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < 4000; round++) {
        Buffer text = {.arena = context->arena};
        for (int i = g_rand_int_range(random, 0, 12); i > 0; i--)
            buffer_add(&text, parts[g_rand_int_range(random, 0, COUNT_OF(parts))]);
        const Cell *cell = split(context, buffer_text(&text));
        fills_all_locals(context->arena, &cell->lexemes); /* stays within the text */
        uint32_t covered = 0;
        for (size_t i = 0; i < cell->pieces.count; i++) {
            assert_int_equal(cell->pieces.items[i].start, covered);
            assert_true(cell->pieces.items[i].end > covered);
            covered = cell->pieces.items[i].end;
        }
        assert_true(!cell->pieces.count || covered == strlen(cell->text));
    }
}

static void knows_which_locals_are_plainly_filled(void **state) {
    static const struct {
        bool is_filled;
        const char *body;
    } cases[] = {
        {true, "int a[3] = {0}, i; static int b[3]; for (i = 0; i < 3; i++) a[i]++;"},
        {true, "int a[N]; for (int i = 0; i < N; ++i) { g(); a[i] = i; }"},
        {true, "int a[2][N]; for (int i = 0; i < 2; i++) for (int j = 0; j < N; j++) a[i][j] = 0;"},
        {true, "int a[N]; memset(a, 0, sizeof a); char s[9]; sprintf(s, \"x\");"},
        {true, "P p; p.x = 1; p.y = p.x;"},
        {true, "P a[N]; fill(g(1, 2), a);"},
        {false, "P a[N + 1]; fill(0, a);"},
        {false, "P a[N]; fill(a, 0);"},
        {false, "P p; p.x = 1; p.y++;"},
        {false, "P p; p.x = p.y; p.y = 1;"},
        {false, "int n; scanf(\"%d\", &n);"},
        {false, "int a[N]; a[0] = 1;"},
        {false, "int a[N]; memset(a, 0, N);"},
        {false, "int a[N]; for (int i = 1; i < N; i++) a[i] = 0;"},
        {false, "int a[N]; for (int i = 0; i < N; i++) a[i] = a[i] + 1;"},
        {false, "int a[N]; for (int i = 0; i < N; i++) if (i) a[i] = 0;"},
        {false, "int a[N]; for (int i = 0; i < N; i++) { if (i) break; a[i] = 0; }"},
        {false, "int a[N][N]; for (int i = 0; i < N; i++) a[i][i] = 1;"},
    };
    Arena *arena = ((Context *)*state)->arena;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Lexemes lexemes =
            c_lexemes(arena, arena_printf(arena,
                                          "typedef struct { int x, y; } P; void fill(int n, P *p) {"
                                          "for (int i = 0; i < N; i++) { p[i].x = n; p[i].y = "
                                          "p[i].x; } } void f(void) { %s }",
                                          cases[i].body));
        if (fills_all_locals(arena, &lexemes) != cases[i].is_filled)
            fail_msg("%s", cases[i].body);
    }
}

static void add_number(Buffer *channel, char tag, uint64_t bits) {
    buffer_add_char(channel, tag);
    buffer_add_bytes(channel, &bits, sizeof bits);
}

static Bytes sample_channel(Arena *arena) {
    Buffer channel = {.arena = arena};
    add_number(&channel, 'u', 0);
    buffer_add_bytes(&channel, "tloss\0tf(a, b), \",\"\0T", 21);
    add_number(&channel, 'i', (uint64_t)-1);
    buffer_add_bytes(&channel, "tx", 3);
    add_number(&channel, 'u', 0);
    buffer_add_char(&channel, 'R');
    add_number(&channel, 'i', 1);
    add_number(&channel, 'i', 5);
    buffer_add_char(&channel, 'S');
    add_number(&channel, 'u', UINT64_MAX);
    buffer_add_char(&channel, 'V');
    return buffer_bytes(&channel);
}

static void the_channel_is_exact(void **state) {
    Arena *arena = ((Context *)*state)->arena;
    Results results = channel_decode(arena, sample_channel(arena), (bool[]){true, false}, 2);
    assert_null(results.problem);
    const DataTable *table = results.data.tables.items[0];
    assert_string_equal(table->columns.items[0], "f(a, b)");
    assert_string_equal(table->columns.items[1], "\",\"");
    assert_int_equal(table->cells.items[0].integer, -1);
    assert_string_equal(table->cells.items[1].text, "x");
    assert_int_equal(results.steps[1].output_start, 5);
    assert_true(results.steps[1].value.natural == UINT64_MAX);
}

static void a_damaged_channel_is_followed_and_decoded_alike(void **state) {
    Arena *arena = ((Context *)*state)->arena;
    Bytes sample = sample_channel(arena);
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    for (int round = 0; round < 5000; round++) {
        int length = g_rand_int_range(random, 1, (int)sample.length + 1);
        g_autofree char *bytes = g_memdup2(sample.data, (size_t)length);
        bytes[g_rand_int_range(random, 0, length)] =
            "iurtSVTRGPDZ\1\xff"[g_rand_int_range(random, 0, 15)];
        Bytes channel = {bytes, (size_t)length};
        Results results = channel_decode(arena, channel, (bool[]){true, true}, 2);
        size_t position = 0, step = 0;
        channel_follow((Bytes){bytes, channel.length / 2}, &position, &step, 2);
        channel_follow(channel, &position, &step, 2);
        assert_true(results.problem || step == results.last_step);
        assert_true(results.last_step <= 2 && position <= channel.length);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(sorts_declarations_from_statements),
        TEST(pieces_cover_any_text),
        TEST(knows_which_locals_are_plainly_filled),
        TEST(the_channel_is_exact),
        TEST(a_damaged_channel_is_followed_and_decoded_alike),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

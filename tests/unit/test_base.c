#include "base/source.h"
#include "unit.h"

#include <glib.h>
#include <string.h>

static void every_place_has_the_line_and_column_that_counting_gives(void **state) {
    static const char *const letters[] = {"a", " ", "ё", "→", "𝐖"};
    static const char *const line_ends[] = {"\n", "\r\n", "\ra"};
    Arena *arena = ((Context *)*state)->arena;
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    Buffer raw = {.arena = arena};
    buffer_add(&raw, "\xEF\xBB\xBF");
    for (int i = 0; i < 5000; i++)
        buffer_add(&raw, i % 700 == 699 ? line_ends[i / 700 % COUNT_OF(line_ends)]
                                        : letters[g_rand_int(random) % COUNT_OF(letters)]);
    const Source *source = source_new(arena, "x.md", buffer_bytes(&raw));
    assert_int_equal(source->length, strlen(source->text));
    assert_int_equal(source->line_count, 8);
    assert_null(strchr(source->text, '\r'));

    uint32_t line = 1, column = 1;
    for (const char *at = source->text; *at; at = g_utf8_next_char(at)) {
        uint32_t offset = (uint32_t)(at - source->text);
        assert_int_equal(span_line((Span){source, offset, offset}), line);
        assert_int_equal(span_column((Span){source, offset, offset}), column);
        line += *at == '\n';
        column = *at == '\n' ? 1 : column + 1;
    }
}

static void a_vector_can_grow_on_in_another_arena(void **state) {
    Arena *first = arena_new();
    VEC(size_t) numbers = {0};
    for (size_t i = 0; i < 20000; i++)
        vec_push(i < 5000 ? first : ((Context *)*state)->arena, &numbers, i);
    arena_free(first);
    for (size_t i = 0; i < numbers.count; i++)
        assert_int_equal(numbers.items[i], i);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(every_place_has_the_line_and_column_that_counting_gives),
        TEST(a_vector_can_grow_on_in_another_arena)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

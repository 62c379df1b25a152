/* Replays the fuzzers' seeds and finds. A target aborts, or a sanitizer does, on a fault. */
#include "unit.h"

#include "../fuzz/targets.h"

static void every_seed_is_survived(void **state) {
    const Context *context = *state;
    World *seeds = world_new(context->arena,
                             arena_printf(context->arena, "%s/tests/fuzz/seeds", g_getenv("ROOT")));
    for (size_t i = 0; i < COUNT_OF(fuzz_targets); i++) {
        Strings paths = world_list_tree(seeds, fuzz_targets[i].name);
        assert_true(paths.count > 0);
        for (size_t j = 0; j < paths.count; j++)
            fuzz_run(fuzz_targets[i].name, world_read(seeds, paths.items[j])->bytes);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(every_seed_is_survived)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

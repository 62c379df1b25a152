#include "build/update.h"
#include "doc/value.h"
#include "parse/chapter.h"
#include "unit.h"
#include "world/disk.h"

static void a_chapter_that_changed_on_disk_is_left_alone(void **state) {
    const Context *context = *state;
    const char *path = "changed.md", *edited = "`{c} a => 1` and a new thought\n";
    assert_null(disk_replace(context->arena, path, bytes_of("`{c} a => 1`\n")));
    Manuscript manuscript = {0};
    Chapter *chapter = chapter_parse(context, world_source(context, path, (Span){0}), "one", "en");
    vec_push(context->arena, &manuscript.chapters, chapter);
    FOR_EACH_NODE(node, chapter->root) {
        if (node->kind == NODE_VALUE) {
            node->as.value->computed = true;
            node->as.value->result = (Scalar){SCALAR_INTEGER, .integer = 2};
        }
    }
    assert_null(disk_replace(context->arena, path, bytes_of(edited)));

    assert_int_equal(update_chapters(context, &manuscript), 0);
    assert_int_equal(diagnostics_count(context->diagnostics, SEVERITY_ERROR), 1);
    Bytes on_disk;
    assert_null(disk_read(context->arena, path, &on_disk));
    disk_remove_tree(path);
    assert_string_equal(on_disk.data, edited);
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(a_chapter_that_changed_on_disk_is_left_alone)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

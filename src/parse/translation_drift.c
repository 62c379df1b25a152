#include "parse/translation_drift.h"

#include "base/owned.h"
#include "base/text.h"
#include "doc/labels.h"
#include "doc/value.h"
#include "parse/yaml.h"

enum { FINGERPRINT_LENGTH = 8 };

static const Node *next_exercise_or_solution(const Node *node, const Node *root) {
    do
        node = node_next(node, root);
    while (node && !node_is_div(node, DIV_EXERCISE) && !node_is_div(node, DIV_SOLUTION));
    return node;
}

static const char *kind_of(const Node *div) {
    return div->as.div == DIV_SOLUTION ? "solution" : "exercise";
}

/* A solution that is not marked as one in the translation would reach the students. */
static void compare_exercises(const Context *context, const Chapter *chapter,
                              const Chapter *original) {
    const Node *ours = chapter->root, *theirs = original->root;
    do {
        ours = next_exercise_or_solution(ours, chapter->root);
        theirs = next_exercise_or_solution(theirs, original->root);
    } while (ours && theirs && ours->as.div == theirs->as.div);
    bool is_extra = !theirs || node_is_div(ours, DIV_SOLUTION);
    const Node *div = is_extra ? ours : theirs;
    if (!div)
        return;
    add_hint(report_error(context->diagnostics, div->span, "out of step: %s lacks this %s",
                          (is_extra ? original : chapter)->source->path, kind_of(div)),
             "both chapters need '::: {.%s}' here; the names of classes are not translated",
             kind_of(div));
}

/* What a chapter says that is the same in every language: its expressions and labels. */
static GHashTable *landmarks(Arena *arena, const Chapter *chapter) {
    GHashTable *found = string_map(arena);
    FOR_EACH_NODE(node, chapter->root) {
        Buffer key = {.arena = arena};
        if (node_value(node)) {
            for (const char *at = node->as.value->expression; *at; at++)
                if (!g_ascii_isspace(*at))
                    buffer_add_char(&key, *at);
        } else if (label_kind(node->attributes.id)) {
            buffer_printf(&key, "#%s", node->attributes.id);
        }
        if (key.length && !g_hash_table_contains(found, key.data))
            g_hash_table_insert(found, key.data, node);
    }
    return found;
}

static void report_missing(const Context *context, GHashTable *these, GHashTable *those,
                           const char *other_path) {
    Strings keys = sorted_keys(context->arena, these);
    for (size_t i = 0; i < keys.count; i++) {
        const Node *node = g_hash_table_lookup(these, keys.items[i]);
        if (!g_hash_table_contains(those, keys.items[i]))
            report_warning(context->diagnostics, node->span, "out of step: %s lacks this %s",
                           other_path, node_value(node) ? "expression" : "label");
    }
}

static size_t count_headings(const Chapter *chapter) {
    size_t count = 0;
    FOR_EACH_NODE(node, chapter->root)
        count += node->kind == NODE_HEADING;
    return count;
}

/* `translates:` in the front matter names the text that was translated. */
static void check_fingerprint(const Context *context, const Chapter *chapter,
                              const Chapter *original) {
    const Source *source = original->source;
    const Yaml *recorded = yaml_get(chapter->front_matter, "translates");
    const char *now =
        arena_strndup(context->arena,
                      digest_hex(context->arena, digest_of((Bytes){source->text, source->length})),
                      FINGERPRINT_LENGTH);
    Span top = source_line(chapter->source, 1);
    Diagnostic *said = NULL;
    if (recorded && !text_equal(yaml_text(context, recorded, ""), now))
        said = report_warning(context->diagnostics, recorded->span,
                              "out of step: %s has changed since it was translated", source->path);
    else if (!recorded && count_headings(chapter) != count_headings(original))
        said = report_warning(context->diagnostics, top,
                              "out of step: this chapter has %s, and %s has %zu",
                              text_counted(context->arena, count_headings(chapter), "heading"),
                              source->path, count_headings(original));
    else if (!recorded)
        said = report(context->diagnostics, SEVERITY_NOTE, top,
                      "without 'translates:', weft cannot tell when the prose of %s changes",
                      source->path);
    if (said)
        add_hint(said,
                 "once this chapter is up to date, write 'translates: %s' in its front matter",
                 now);
}

void translation_compare(const Context *context, const Chapter *chapter, const Chapter *original) {
    compare_exercises(context, chapter, original);
    GHashTable *ours = landmarks(context->arena, chapter);
    GHashTable *theirs = landmarks(context->arena, original);
    report_missing(context, ours, theirs, original->source->path);
    report_missing(context, theirs, ours, chapter->source->path);
    check_fingerprint(context, chapter, original);
}

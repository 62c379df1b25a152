#include "parse/translation.h"

#include "base/owned.h"
#include "base/path.h"
#include "base/text.h"
#include "doc/code.h"
#include "doc/figure.h"
#include "doc/labels.h"
#include "doc/value.h"
#include "parse/chapter.h"
#include "parse/yaml.h"

#include <string.h>

enum { FINGERPRINT_LENGTH = 8 };

static bool is_placeholder(const Node *node) {
    return node->kind == NODE_CODE_BLOCK && has_class(&node->attributes, "original");
}

/* A block that takes part in a program or is drawn from one. Others may be translated freely. */
static bool is_shared(const Node *node) {
    if (node->kind == NODE_FIGURE)
        return node->as.figure->kind == FIGURE_INLINE_SCRIPT ||
               node->as.figure->kind == FIGURE_SCRIPT_FILE;
    if (node->kind != NODE_CODE_BLOCK || is_placeholder(node))
        return false;
    const CodeBlock *code = node->as.code;
    return code->is_cell || code->chunk || code->file ||
           find_attribute(&node->attributes, "include");
}

static const char *place_of(Arena *arena, const Node *node) {
    return arena_printf(arena, "%s:%u", node->span.source->path, span_line(node->span));
}

static void copy_block(Arena *arena, Node *placeholder, const Node *original) {
    Attributes attributes = {.id = original->attributes.id};
    vec_push_all(arena, &attributes.list, original->attributes.list);
    for (size_t i = 0; i < placeholder->attributes.list.count && original->kind == NODE_FIGURE; i++)
        vec_push(arena, &attributes.list, placeholder->attributes.list.items[i]);
    if (original->kind == NODE_FIGURE) {
        placeholder->as.figure = NEW(arena, Figure);
        *placeholder->as.figure = *original->as.figure;
        placeholder->as.figure->alt = attribute_value(&placeholder->attributes, "alt");
    } else {
        *placeholder->as.code = *original->as.code;
        placeholder->span = original->span;
    }
    placeholder->kind = original->kind;
    placeholder->text = original->text;
    placeholder->attributes = attributes;
}

static void adopt_block(const Context *context, Node *placeholder, const Node *original) {
    const char *place = place_of(context->arena, original);
    const char *id = original->attributes.id;
    if (placeholder->attributes.id && !text_equal(placeholder->attributes.id, id))
        add_hint(report_error(context->diagnostics, placeholder->span,
                              "out of step: the original's next block is not '%s'",
                              placeholder->attributes.id),
                 "it is %s%s at %s", id ? "#" : "the one", id ? id : "", place);
    else if (*placeholder->text)
        report_error(context->diagnostics, placeholder->span,
                     "an '.original' block must be empty: its code is at %s", place);
    else if (node_caption(original) && !node_caption(placeholder))
        add_hint(report_error(context->diagnostics, placeholder->span,
                              "the caption at %s is not translated", place),
                 "add caption=\"…\" to this block");
    copy_block(context->arena, placeholder, original);
}

static bool is_in(const Node *node, DivKind kind) {
    return node_enclosing_div(node, kind) != NULL;
}

static const Node *next_shared(const Node *node, const Node *root) {
    do
        node = node_next(node, root);
    while (node && !is_shared(node));
    return node;
}

static void adopt_blocks(const Context *context, Chapter *chapter, const Chapter *original) {
    const Node *next = next_shared(original->root, original->root);
    FOR_EACH_NODE(node, chapter->root) {
        if (is_shared(node))
            add_hint(report_error(context->diagnostics, node->span,
                                  "a translation cannot have code or scripts of its own"),
                     "put an empty fence marked {.original} here");
        if (!is_placeholder(node))
            continue;
        if (!next) {
            report_error(context->diagnostics, node->span,
                         "out of step: %s has no more code blocks or figures",
                         original->source->path);
            continue;
        }
        if (is_in(node, DIV_SOLUTION) != is_in(next, DIV_SOLUTION) ||
            is_in(node, DIV_LAB) != is_in(next, DIV_LAB))
            report_error(context->diagnostics, node->span,
                         "out of step: only one of this block and %s is in a solution or lab",
                         place_of(context->arena, next));
        adopt_block(context, node, next);
        next = next_shared(next, original->root);
    }
    if (next)
        add_hint(report_error(context->diagnostics, next->span,
                              "out of step: this block is missing from %s", chapter->source->path),
                 "put an empty fence marked {.original} at its place there");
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

/* `translates:` in the front matter names the text that was translated. */
static void check_fingerprint(const Context *context, const Chapter *chapter,
                              const Source *original) {
    const Yaml *recorded = yaml_get(chapter->front_matter, "translates");
    const char *now = arena_strndup(
        context->arena,
        digest_hex(context->arena, digest_of((Bytes){original->text, original->length})),
        FINGERPRINT_LENGTH);
    if (recorded && !text_equal(yaml_text(context, recorded, ""), now))
        add_hint(report_warning(context->diagnostics, recorded->span,
                                "out of step: %s has changed since it was translated",
                                original->path),
                 "bring this chapter up to date, then write 'translates: %s'", now);
}

static Chapter *load_chapter(const Context *context, const Translation *translation,
                             const Chapter *original) {
    Arena *arena = context->arena;
    const char *name = path_name(original->source->path);
    const char *path = arena_printf(arena, "chapters/%s/%s%s", translation->folder, original->stem,
                                    name + strlen(path_stem(arena, name)));
    const Source *source = NULL;
    if (world_read(context->world, path)->missing)
        report_warning(context->diagnostics, translation->span,
                       "there is no %s, so that chapter stays in the original language", path);
    else
        source = world_source(context, path, translation->span);
    if (!source)
        return chapter_parse(context, original->source, original->stem, original->lang);
    Chapter *chapter = chapter_parse(context, source, original->stem, translation->settings.lang);
    adopt_blocks(context, chapter, original);
    GHashTable *ours = landmarks(arena, chapter), *theirs = landmarks(arena, original);
    report_missing(context, ours, theirs, original->source->path);
    report_missing(context, theirs, ours, source->path);
    check_fingerprint(context, chapter, original->source);
    return chapter;
}

Manuscript translation_load(const Context *context, const Translation *translation,
                            const Manuscript *original) {
    Manuscript manuscript = {.settings = translation->settings};
    const Yaml *part = translation->parts ? translation->parts->first : NULL;
    for (size_t i = 0; i < original->chapters.count; i++) {
        const Chapter *model = original->chapters.items[i];
        Chapter *chapter = load_chapter(context, translation, model);
        chapter->kind = model->kind;
        if (model->part) {
            chapter->part = yaml_text(context, part, model->part);
            part = part ? part->next : NULL;
        }
        vec_push(context->arena, &manuscript.chapters, chapter);
    }
    return manuscript;
}

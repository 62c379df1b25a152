#include "parse/translation.h"

#include "base/owned.h"
#include "base/path.h"
#include "base/text.h"
#include "doc/code.h"
#include "doc/figure.h"
#include "parse/chapter.h"
#include "parse/translation_drift.h"
#include "parse/yaml.h"

#include <string.h>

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

/* Only now is it known that the fence follows a cell. */
static void adopt_output(Node *cell) {
    Node *fence = cell->next;
    if (cell->kind != NODE_CODE_BLOCK || !cell->as.code->is_cell || !fence ||
        fence->kind != NODE_CODE_BLOCK || !text_equal(fence->as.code->language, "output"))
        return;
    cell->as.code->expected_output = fence;
    node_unlink(fence);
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
    adopt_output(placeholder);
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

static const char *translated_path(Arena *arena, const Translation *translation,
                                   const Chapter *original) {
    const char *name = path_name(original->source->path);
    return arena_printf(arena, "chapters/%s/%s%s", translation->folder, original->stem,
                        name + strlen(path_stem(arena, name)));
}

/* The translation of a file that is no chapter, such as a worksheet, is not one of these. */
static void report_orphans(const Context *context, const Translation *translation,
                           const Manuscript *original) {
    Arena *arena = context->arena;
    GHashTable *used = string_map(arena);
    for (size_t i = 0; i < original->chapters.count; i++) {
        const Chapter *chapter = original->chapters.items[i];
        g_hash_table_add(used, (gpointer)chapter->source->path);
        g_hash_table_add(used, (gpointer)translated_path(arena, translation, chapter));
    }
    const char *folder = arena_printf(arena, "chapters/%s", translation->folder);
    Strings paths = world_list_tree(context->world, folder);
    for (size_t i = 0; i < paths.count; i++) {
        const char *path = paths.items[i];
        const char *model = arena_printf(arena, "chapters%s", path + strlen(folder));
        if (path_is_markdown(path) && !g_hash_table_contains(used, path) &&
            world_read(context->world, model)->missing)
            add_hint(report_warning(context->diagnostics, translation->span,
                                    "%s is not part of the book, as there is no %s", path, model),
                     "a translated chapter has the file name of its original");
    }
}

static Chapter *load_chapter(const Context *context, const Translation *translation,
                             const Chapter *original) {
    const char *path = translated_path(context->arena, translation, original);
    const Source *source = NULL;
    if (world_read(context->world, path)->missing)
        report_warning(context->diagnostics, translation->span,
                       "there is no %s, so that chapter stays in the original language", path);
    else
        source = world_source(context, path, translation->span);
    if (!source) {
        Chapter *copy = chapter_parse(context, original->source, original->stem, original->lang);
        copy->is_untranslated = true;
        return copy;
    }
    Chapter *chapter = chapter_parse(context, source, original->stem, translation->settings.lang);
    adopt_blocks(context, chapter, original);
    translation_compare(context, chapter, original);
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
    report_orphans(context, translation, original);
    return manuscript;
}

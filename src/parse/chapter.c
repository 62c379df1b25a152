#include "parse/chapter.h"

#include "base/path.h"
#include "base/text.h"
#include "doc/value.h"
#include "parse/lines.h"
#include "parse/markdown.h"
#include "parse/yaml.h"

#include <glib.h>
#include <string.h>

const char *lang_parse(const Context *context, const Yaml *setting, const char *otherwise) {
    const char *tag = yaml_text(context, setting, otherwise);
    if (language_find(tag))
        return tag;
    add_hint(report_error(context->diagnostics, setting->span,
                          "weft does not know how the language '%s' writes numbers", tag),
             "it knows en, pt, ru, de, es, fr, it, nl, pl and uk, with any region, as in pt-BR");
    return otherwise;
}

static bool is_rule(const Source *source, uint32_t number, const char *rule) {
    const char *line = source->text + source_line(source, number).start;
    return text_starts_with(line, rule) && is_blank(line + 3);
}

/* Reads the front matter, if there is any, and gives the rest of the file. */
static Span read_front_matter(const Context *context, Chapter *chapter) {
    const Source *source = chapter->source;
    Span rest = {source, 0, source->length};
    if (!is_rule(source, 1, "---") || is_blank(source->text + source_line(source, 2).start))
        return rest;
    for (uint32_t number = 2; number <= source->line_count; number++) {
        if (!is_rule(source, number, "---") && !is_rule(source, number, "..."))
            continue;
        Span closing = source_line(source, number);
        chapter->front_matter =
            yaml_parse_map(context, (Span){source, source_line(source, 2).start, closing.start});
        rest.start = MIN(closing.end + 1, source->length);
        break;
    }
    return rest;
}

static bool is_top_heading(const Node *node) {
    return node && node->kind == NODE_HEADING && node->as.level == 1;
}

static bool holds_value(const Node *root) {
    FOR_EACH_NODE(node, root)
        if (node_value(node))
            return true;
    return false;
}

/* The heading that opens the chapter, though comments, set-up cells or a banner may precede it.
 * One with a value cannot move above those cells, so it stays a section. */
static Node *typed_title(const Node *root) {
    Node *block = root->first;
    while (block && block->kind != NODE_HEADING && block->kind != NODE_PARAGRAPH)
        block = block->next;
    return is_top_heading(block) && (block == root->first || !holds_value(block)) ? block : NULL;
}

static Node *make_title(const Context *context, const Chapter *chapter) {
    const Yaml *setting = yaml_get(chapter->front_matter, "title");
    Node *title = node_new(context->arena, NODE_HEADING, (Span){chapter->source, 0, 0});
    title->as.level = 1;
    if (yaml_text(context, setting, NULL)) {
        Span typed = setting->span;
        if (typed.end - typed.start == strlen(setting->text) + 2) /* in quotes */
            typed = span_part(typed, 1, strlen(setting->text));
        title->span = typed;
        markdown_parse_inlines(context, title, setting->text, typed);
    } else {
        node_add_text(context->arena, title, path_name(chapter->stem));
    }
    return title;
}

/* A file is one chapter, so further top headings become its sections. */
static void demote_sections(Node *root) {
    bool needed = false;
    FOR_EACH_NODE(node, root)
        needed |= node != root->first && is_top_heading(node);
    if (!needed)
        return;
    FOR_EACH_NODE(node, root)
        if (node != root->first && node->kind == NODE_HEADING)
            node->as.level = MIN(node->as.level + 1, 6);
}

Chapter *chapter_parse(const Context *context, const Source *source, const char *stem,
                       const char *lang) {
    Chapter *chapter = NEW(context->arena, Chapter);
    chapter->source = source;
    chapter->stem = stem;
    Node *root = chapter->root = markdown_parse(context, read_front_matter(context, chapter));
    root->as.chapter = chapter;
    chapter->lang = lang_parse(context, yaml_get(chapter->front_matter, "lang"), lang);
    chapter->language = language_find(chapter->lang);
    Node *title = typed_title(root);
    node_prepend(root, title ? title : make_title(context, chapter));
    demote_sections(root);
    if (text_equal(stem, "index") || has_class(&root->first->attributes, "unnumbered"))
        chapter->kind = CHAPTER_UNNUMBERED;
    return chapter;
}

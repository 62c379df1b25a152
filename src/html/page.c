#include "html/page.h"

#include "base/owned.h"
#include "base/text.h"
#include "html/lab.h"

#include <string.h>

Page page_begin(Arena *arena, const Book *book, const Chapter *chapter, const char *stem) {
    Buffer root = {.arena = arena};
    for (const char *slash = stem; (slash = strchr(slash, '/')); slash++)
        buffer_add(&root, "../");
    return (Page){.arena = arena,
                  .book = book,
                  .chapter = chapter,
                  .stem = stem,
                  .root = buffer_text(&root),
                  .language = chapter ? chapter->language : book->settings.language,
                  .out = {.arena = arena},
                  .previewed = pointer_map(arena),
                  .headings = pointer_map(arena)};
}

const char *page_take(Page *page) {
    const char *html = buffer_text(&page->out);
    page->out = (Buffer){.arena = page->arena};
    return html;
}

void put(Page *page, const char *html) {
    buffer_add(&page->out, html);
}

void put_text(Page *page, const char *text) {
    buffer_add_html(&page->out, text, strlen(text));
}

const char *page_word(const Page *page, const char *key) {
    return word(page->book->words, page->language, key);
}

void put_word(Page *page, const char *key) {
    put_text(page, page_word(page, key));
}

void put_attribute(Page *page, const char *name, const char *value) {
    if (!value)
        return;
    put(page, " ");
    put(page, name);
    put(page, "=\"");
    put_text(page, value);
    put(page, "\"");
}

void put_element(Page *page, const char *tag, const char *class, const char *text) {
    if (!text)
        return;
    buffer_printf(&page->out, "<%s class=\"%s\">", tag, class);
    put_text(page, text);
    buffer_printf(&page->out, "</%s>", tag);
}

static const char *classes_of(Arena *arena, const Node *node, const char *ours) {
    if (!node->attributes.list.count)
        return ours;
    Buffer classes = {.arena = arena};
    buffer_add(&classes, ours ? ours : "");
    for (size_t i = 0; i < node->attributes.list.count; i++) {
        const Attribute *attribute = &node->attributes.list.items[i];
        if (!attribute->value && !text_is_among(attribute->key, buffer_text(&classes)))
            buffer_printf(&classes, "%s%s", classes.length ? " " : "", attribute->key);
    }
    return classes.length ? classes.data : NULL;
}

void open_tag(Page *page, const char *tag, const Node *node, const char *class) {
    put(page, "<");
    put(page, tag);
    if (!page->is_copy)
        put_attribute(page, "id", node->anchor);
    put_attribute(page, "class", classes_of(page->arena, node, class));
    put_attribute(page, "lang", attribute_value(&node->attributes, "lang"));
    put_attribute(page, "dir", attribute_value(&node->attributes, "dir"));
    put_lab_attributes(page, node);
}

/* Escapes each character that means something in an address. */
static const char *url_escape(Arena *arena, const char *path) {
    return owned(arena, g_uri_escape_string(path, "/", TRUE));
}

const char *url_of_file(const Page *page, const char *path) {
    return arena_printf(page->arena, "%s%s", page->root, url_escape(page->arena, path));
}

const char *url_of_page(const Page *page, const char *stem) {
    return arena_printf(page->arena, "%s%s.html", page->root, url_escape(page->arena, stem));
}

const char *url_of_node(const Page *page, const Node *target) {
    const Chapter *chapter = node_chapter(target);
    if (!target->anchor || target == chapter->root->first)
        return url_of_page(page, chapter->stem);
    return arena_printf(page->arena, "%s#%s",
                        chapter == page->chapter ? "" : url_of_page(page, chapter->stem),
                        url_escape(page->arena, target->anchor));
}

/* Browsers overlook spaces and control characters in a scheme, so whatever stands before a colon
 * counts as one. */

#include "html/search.h"

#include "doc/code.h"
#include "doc/value.h"

#include <string.h>

/* Leaves out TeX's commands and braces, which nobody searches for or wants to read in a result. */
static void add_formula(Buffer *out, const char *tex) {
    while (*tex) {
        size_t length = strcspn(tex, "\\{}&");
        buffer_add_bytes(out, tex, length);
        tex += length;
        if (*tex && *tex++ == '\\')
            while (g_ascii_isalpha(*tex))
                tex++;
    }
}

static void add_words(Buffer *out, const char *words) {
    if (words) {
        buffer_add(out, words);
        buffer_add_char(out, ' ');
    }
}

static void add_text(Buffer *out, const Node *node) {
    switch (node->kind) {
    case NODE_TEXT:
    case NODE_CODE:
        buffer_add(out, node->text);
        return;
    case NODE_VALUE:
        buffer_add(out, node->as.value->shown);
        return;
    case NODE_MATH:
        add_formula(out, node_plain_text(out->arena, node));
        return;
    case NODE_CODE_BLOCK:
        if (!node->as.code->hidden) {
            add_words(out, node->as.code->chunk);
            add_words(out, node->as.code->file);
            add_words(out, node->text);
        }
        add_words(out, node->as.code->output);
        break;
    case NODE_SOFT_BREAK:
    case NODE_LINE_BREAK:
    case NODE_FOOTNOTE:
        buffer_add_char(out, ' ');
        break;
    default:
        break;
    }
    FOR_EACH_CHILD(child, node)
        add_text(out, child);
    if (node_is_block(node))
        buffer_add_char(out, ' ');
}

static const char *title_of(Arena *arena, const Node *heading) {
    Buffer title = {.arena = arena};
    add_words(&title, heading->number);
    FOR_EACH_CHILD(child, heading)
        if (child->kind != NODE_FOOTNOTE)
            add_text(&title, child);
    return buffer_text(&title);
}

void search_add_entries(Buffer *out, const Page *page) {
    const Node *title = page->chapter->root->first;
    const Page from_top = {.arena = page->arena, .root = ""};
    const char *chapter_title = title_of(page->arena, title);
    Buffer text = {.arena = page->arena};
    for (const Node *heading = title, *block; heading; heading = block) {
        buffer_truncate(&text, 0);
        for (block = heading->next; block && block->kind != NODE_HEADING; block = block->next)
            add_text(&text, block);
        const char *fields[] = {url_of_node(&from_top, heading), chapter_title,
                                heading == title ? "" : title_of(page->arena, heading),
                                buffer_text(&text)};
        for (size_t i = 0; i < COUNT_OF(fields); i++) {
            buffer_add_char(out, i ? ',' : '[');
            buffer_add_json(out, fields[i]);
        }
        buffer_add(out, "],\n");
    }
}

Bytes search_index(Arena *arena, const Bytes *entries, size_t count) {
    Buffer script = {.arena = arena};
    buffer_add(&script, "receiveSearchIndex([\n");
    for (size_t i = 0; i < count; i++)
        buffer_add_bytes(&script, entries[i].data, entries[i].length);
    buffer_add(&script, "]);\n");
    return buffer_bytes(&script);
}

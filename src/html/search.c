#include "html/search.h"

#include "doc/code.h"
#include "doc/value.h"
#include "math/tree.h"

static void add_formula(Buffer *out, const MathNode *node);

static void add_operand(Buffer *out, const char *sign, const MathNode *node) {
    if (!node)
        return;
    node = math_unwrapped(node);
    bool is_compound = node->first && node->kind != MATH_FENCED && node->kind != MATH_SCRIPTS;
    buffer_add(out, sign);
    buffer_add(out, is_compound ? "(" : "");
    add_formula(out, node);
    buffer_add(out, is_compound ? ")" : "");
}

/* Writes a formula on one line, so that a half reads "1/2" in a result and never "12". */
static void add_formula(Buffer *out, const MathNode *node) {
    if (!node->first) {
        math_add_plain_text(out, node);
    } else if (node->kind == MATH_FRACTION) {
        add_operand(out, "(", node->first);
        add_operand(out, node->as.has_bar ? "/" : "; ", node->first->next);
        buffer_add(out, ")");
    } else if (node->kind == MATH_ROOT) {
        add_operand(out, "^", node->first->next);
        add_operand(out, "√", node->first);
    } else if (node->kind == MATH_SCRIPTS) {
        add_formula(out, node->first);
        add_operand(out, "_", math_subscript(node));
        add_operand(out, "^", math_superscript(node));
    } else if (node->kind != MATH_PHANTOM || !node->as.phantom.hidden) {
        for (const MathNode *child = node->first; child; child = child->next) {
            bool is_apart = child->gap || child->kind == MATH_SPACE || node->kind == MATH_LINE;
            buffer_add(out, is_apart ? " " : "");
            add_formula(out, child);
        }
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
        if (node->as.formula.tree)
            add_formula(out, node->as.formula.tree);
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

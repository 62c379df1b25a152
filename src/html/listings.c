#include "base/path.h"
#include "base/text.h"
#include "doc/code.h"
#include "html/lab.h"
#include "html/nodes.h"

#include <string.h>

/* How many characters of code fit the text column, and how many of them the buttons would cover. */
enum { TEXT_COLUMNS = 80, BUTTON_COLUMNS = 8 };

static void write_token(Page *page, const Node *block, const Token *token) {
    static const char *const classes[] = {
        [TOKEN_KEYWORD] = "keyword", [TOKEN_TYPE] = "type",           [TOKEN_FUNCTION] = "function",
        [TOKEN_NUMBER] = "numeral",  [TOKEN_STRING] = "string",       [TOKEN_COMMENT] = "comment",
        [TOKEN_CHUNK] = "chunk",     [TOKEN_DIRECTIVE] = "directive",
    };
    const char *class = classes[token->kind];
    bool is_link = token->target && token->target != block;
    if (is_link || class) {
        put(page, is_link ? "<a" : "<span");
        put_attribute(page, "class", class);
        put_attribute(page, "href", is_link ? url_of_node(page, token->target) : NULL);
        put(page, ">");
    }
    buffer_add_html(&page->out, block->text + token->start, token->length);
    if (is_link || class)
        put(page, is_link ? "</a>" : "</span>");
}

static const char *chunk_title(const Page *page, const CodeBlock *code) {
    return code->chunk ? arena_printf(page->arena, "⟨%s⟩", code->chunk) : NULL;
}

/* The line above the code: what it defines, and where it goes. */
static void write_name(Page *page, const Node *block) {
    const CodeBlock *code = block->as.code;
    const char *file = code->file ? code->file : attribute_value(&block->attributes, "include");
    if (!code->chunk && !file)
        return;
    put(page, "<div class=\"listing-name\">");
    put_element(page, "span", code->continues ? "chunk appended" : "chunk",
                chunk_title(page, code));
    put(page, " ");
    if (!file && code->download)
        file = path_name(code->download);
    put_element(page, "span", "file", file);
    put(page, "</div>\n");
}

static void write_code(Page *page, const Node *block) {
    const CodeBlock *code = block->as.code;
    bool is_crowded = strcspn(block->text, "\n") > TEXT_COLUMNS - BUTTON_COLUMNS;
    put(page, is_crowded ? "<div class=\"code crowded\">" : "<div class=\"code\">");
    put(page, "<pre class=\"scroll\"><code");
    if (*code->language)
        put_attribute(page, "class", arena_printf(page->arena, "language-%s", code->language));
    put(page, ">");
    for (size_t i = 0; i < code->tokens.count; i++)
        write_token(page, block, &code->tokens.items[i]);
    put(page, "</code></pre><div class=\"tools\">");
    if (code->download) {
        const char *label = phrase(page->arena, page->book->words, page->language, "download",
                                   path_name(code->download), NULL);
        put(page, "<a class=\"icon download\" download");
        put_attribute(page, "href", url_of_file(page, code->download));
        put_attribute(page, "aria-label", label);
        put_attribute(page, "title", label);
        put(page, "></a>");
    }
    put(page, "</div></div>\n");
}

/* The heading that a block stands under: its chapter's title at the least. Each answer is kept,
 * so that a long section is walked only once. */
static const Node *heading_above(Page *page, const Node *block) {
    const Node *node = block;
    while (node->kind != NODE_HEADING) {
        const Node *known = g_hash_table_lookup(page->headings, node);
        node = known ? known : node->previous ? node->previous : node->parent;
    }
    g_hash_table_insert(page->headings, (Node *)block, (Node *)node);
    return node;
}

static void write_place(Page *page, const Node *block, bool by_name) {
    const CodeBlock *code = block->as.code;
    const char *name = !by_name ? NULL : code->chunk ? chunk_title(page, code) : code->file;
    if (!name)
        name = block->label;
    if (!name) {
        const Node *heading = heading_above(page, block);
        name = heading->label ? heading->label : node_plain_text(page->arena, heading);
    }
    put(page, "<a");
    put_attribute(page, "href", url_of_node(page, block));
    put(page, ">");
    put_text(page, name);
    put(page, "</a>");
}

static void write_relation(Page *page, const char *key, const Node *const *blocks, size_t count,
                           bool by_name) {
    if (!count || !blocks[0])
        return;
    put(page, "<span>");
    put_word(page, key);
    for (size_t i = 0; i < count; i++) {
        put(page, i ? ", " : " ");
        write_place(page, blocks[i], by_name);
    }
    put(page, ".</span> ");
}

static void write_relations(Page *page, const CodeBlock *code) {
    if (!code->continues && !code->continued && !code->used_in.count)
        return;
    put(page, "<p class=\"listing-links\">");
    write_relation(page, "continues", &code->continues, 1, false);
    write_relation(page, "continued-in", &code->continued, 1, false);
    write_relation(page, "used-in", (const Node *const *)code->used_in.items, code->used_in.count,
                   true);
    put(page, "</p>\n");
}

static void write_printed(Page *page, const char *class, const char *text) {
    if (!text || !*text)
        return;
    buffer_printf(&page->out, "<div class=\"%s\"", class);
    put_attribute(page, "data-label", page_word(page, "output"));
    put(page, "><pre class=\"scroll\"><samp>");
    put_text(page, text);
    put(page, "</samp></pre></div>\n");
}

static bool has_long_line(const char *text) {
    size_t column = 0;
    for (; text && *text && column <= TEXT_COLUMNS; text++)
        column = *text == '\n' ? 0 : column + text_starts_character(*text);
    return column > TEXT_COLUMNS;
}

void write_listing(Page *page, const Node *block) {
    const CodeBlock *code = block->as.code;
    bool is_blank = code_shows_nothing(code);
    if (is_blank && !block->label && !node_caption(block) && !is_lab_part(page, block))
        return;
    bool is_wide = (!code->hidden && has_long_line(block->text)) || has_long_line(code->output);
    open_tag(page, "figure", block, is_wide ? "listing wide" : "listing");
    put(page, ">");
    write_caption(page, block, "figcaption");
    if (!code->hidden) {
        write_name(page, block);
        write_code(page, block);
    }
    write_printed(page, "output", code->output);
    write_printed(page, "output failure", code->failure);
    if (!code->hidden)
        write_relations(page, code);
    put(page, "</figure>\n");
}

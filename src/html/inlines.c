#include "base/text.h"
#include "base/url.h"
#include "doc/columns.h"
#include "doc/value.h"
#include "html/lab.h"
#include "html/mathml.h"
#include "html/nodes.h"

#include <string.h>

/* A formula with more TeX than this may be wider than a phone, and so must be able to scroll. */
enum { LONG_FORMULA = 30 };
/* Code of this many characters fits a phone's line. */
enum { SHORT_CODE = 20 };

/* Pages opened from disk cannot read each other, so each carries what its previews show. */
static void ask_for_preview(Page *page, const Node *link) {
    const Node *target = link->target;
    bool is_small = target->kind == NODE_MATH || target->kind == NODE_FIGURE ||
                    target->kind == NODE_TABLE || has_class(&link->attributes, "citation");
    if (is_small && !page->is_copy && node_chapter(target) != page->chapter &&
        g_hash_table_add(page->previewed, (Node *)target))
        vec_push(page->arena, &page->previews, (Node *)target);
}

static void write_link(Page *page, const Node *link) {
    const char *address = link->target ? url_of_node(page, link->target) : link->text;
    if (page->in_link || !address || !url_is_safe(address)) {
        write_children(page, link);
        return;
    }
    if (link->target)
        ask_for_preview(page, link);
    open_tag(page, "a", link, NULL);
    put_attribute(page, "href", address);
    put_attribute(page, "title", attribute_value(&link->attributes, "title"));
    put(page, ">");
    page->in_link = true;
    write_children(page, link);
    page->in_link = false;
    put(page, "</a>");
}

void write_heading_link(Page *page, const Node *heading, bool is_current) {
    bool was_copy = page->is_copy;
    put(page, "<a");
    put_attribute(page, "href", url_of_node(page, heading));
    put(page, is_current ? " aria-current=\"page\">" : ">");
    put_element(page, "span", "number", heading->number);
    put(page, heading->number ? " <span>" : "<span>");
    page->in_link = page->is_copy = true;
    write_children(page, heading);
    page->in_link = false;
    page->is_copy = was_copy;
    put(page, "</span></a>");
}

static void write_footnote_mark(Page *page, const Node *mark) {
    if (page->is_copy)
        return;
    const Node *note = mark->target ? mark->target : mark;
    if (note == mark)
        vec_push(page->arena, &page->notes, (Node *)note);
    put(page, "<sup class=\"footnote-mark\">");
    if (!page->in_link) {
        put(page, "<a role=\"doc-noteref\"");
        put_attribute(page, "href", url_of_node(page, note));
        put(page, ">");
    }
    put_text(page, note->number);
    put(page, page->in_link ? "</sup>" : "</a></sup>");
}

/* What a computed number reveals goes into attributes, and so stays out of the page's text. */
static void put_origin(Page *page, const Value *value, bool is_link) {
    put_attribute(page, "data-expression", value->expression);
    put_attribute(page, "data-exact", value->exact);
    put_lab_attributes(page, value);
    if (value->listing)
        put_attribute(page, is_link ? "href" : "data-code", url_of_node(page, value->listing));
    put(page, " title=\"");
    put_text(page, value->expression);
    if (value->exact) {
        put(page, " = ");
        put_text(page, value->exact);
    }
    put(page, is_link || page->is_copy || page->in_link ? "\"" : "\" tabindex=\"0\"");
}

/* As a link, it leads to its code without JavaScript too. MathML Core has no links. */
static void write_value(Page *page, const Value *value) {
    bool is_link = value->listing && !page->is_copy && !page->in_link;
    put(page, is_link ? "<a" : "<span");
    put_origin(page, value, is_link);
    put(page, ">");
    put_text(page, value->shown);
    put(page, is_link ? "</a>" : "</span>");
}

static void write_span(Page *page, const Node *span) {
    open_tag(page, "span", span, NULL);
    put_attribute(page, "style", attribute_value(&span->attributes, "style"));
    if (span->as.value)
        put_origin(page, span->as.value, false);
    put(page, ">");
    write_children(page, span);
    put(page, "</span>");
}

static void mark_value(Buffer *out, const Node *value, void *page) {
    (void)out;
    put_origin(page, value->as.value, false);
}

/* A copy has no ids, but a preview must still find the line that is cited. */
static void mark_line(Buffer *out, const Node *stand_in, void *page) {
    (void)out;
    put_attribute(page, "id", ((Page *)page)->is_copy ? NULL : stand_in->anchor);
    put_attribute(page, "data-line", stand_in->anchor);
}

static void use_character(uint32_t character, void *page) {
    character_add(&((Page *)page)->characters->math, character);
}

static void write_mathml(Page *page, const Node *formula) {
    MathmlHooks hooks = {mark_value, mark_line, use_character, page};
    if (formula->as.formula.tree)
        mathml_add(&page->out, formula->as.formula.tree, formula->as.formula.display, &hooks);
    else
        put_element(page, "code", "bad-formula", node_plain_text(page->arena, formula));
}

static void write_equation(Page *page, const Node *formula) {
    const MathNode *tree = formula->as.formula.tree;
    open_tag(page, "span", formula,
             tree && math_has_margin_numbers(tree) ? "equation full" : "equation");
    put(page, "><span class=\"scroll\">");
    write_mathml(page, formula);
    put(page, "</span>");
    if (math_own_number(formula))
        put_element(page, "span", "number", arena_printf(page->arena, "(%s)", formula->number));
    put(page, "</span>");
}

/* A heading, a link or a column needs a name, and not every screen reader finds one in MathML. */
static bool begins_a_name(const Page *page, const Node *formula) {
    const Node *owner = formula->parent;
    while (!node_is_block(owner))
        owner = owner->parent;
    bool heads_column =
        owner->kind == NODE_CELL && owner->parent == table_header(owner->parent->parent);
    return !formula->previous && (page->in_link || owner->kind == NODE_HEADING || heads_column);
}

static void write_inline_formula(Page *page, const Node *formula) {
    const char *tex = node_plain_text(page->arena, formula);
    open_tag(page, "span", formula, strlen(tex) > LONG_FORMULA ? "formula long" : "formula");
    put_attribute(page, "title", begins_a_name(page, formula) ? tex : NULL);
    put(page, ">");
    write_mathml(page, formula);
    put(page, "</span>");
}

/* A line must not break inside an option such as --strict. */
static void write_code(Page *page, const Node *code) {
    bool stays_whole = strchr(code->text, '-') && strlen(code->text) <= SHORT_CODE;
    open_tag(page, "code", code, stays_whole ? "whole" : NULL);
    put(page, ">");
    put_text(page, code->text);
    put(page, "</code>");
}

/* A copy keeps only bare tags such as <sub>, which repeat no id, link or script. */
static void write_raw_tag(Page *page, const Node *tag) {
    bool is_bare = *tag->as.tag.name && !tag->attributes.list.count;
    if (tag->first)
        write_children(page, tag);
    else if (!page->is_copy || (is_bare && !text_equal(tag->as.tag.name, "a")))
        put(page, tag->text);
}

void write_inline(Page *page, const Node *node) {
    switch (node->kind) {
    case NODE_TEXT:
    case NODE_REFERENCE:
    case NODE_CITATION:
        put_text(page, node->text);
        break;
    case NODE_SOFT_BREAK:
        put(page, node->parent->kind == NODE_HTML_BLOCK ? "\n" : " "); /* it may be in a <pre> */
        break;
    case NODE_LINE_BREAK:
        put(page, "<br>\n");
        break;
    case NODE_EMPHASIS:
        write_element(page, "em", node);
        break;
    case NODE_STRONG:
        write_element(page, "strong", node);
        break;
    case NODE_STRIKE:
        write_element(page, "del", node);
        break;
    case NODE_CODE:
        write_code(page, node);
        break;
    case NODE_LINK:
        write_link(page, node);
        break;
    case NODE_IMAGE:
        write_image(page, node);
        break;
    case NODE_SPAN:
        (is_lab_part(page, node) ? write_control : write_span)(page, node);
        break;
    case NODE_HTML_TAG:
        write_raw_tag(page, node);
        break;
    case NODE_FOOTNOTE:
        write_footnote_mark(page, node);
        break;
    case NODE_MATH:
        (node->as.formula.display ? write_equation : write_inline_formula)(page, node);
        break;
    case NODE_VALUE:
        write_value(page, node->as.value);
        break;
    default:
        break;
    }
}

#include "pdf/inlines.h"

#include "base/url.h"
#include "doc/figure.h"
#include "doc/value.h"
#include "pdf/blocks.h"

/* Code has taller and wider letters than text of the same size. */
static const float CODE_SCALE = 0.8f;

enum { LONGEST_UNDIVIDED_CODE = 14 };             /* characters */
static const float LONGEST_UNDIVIDED_FORMULA = 4; /* ems */

static void add_children(Paragraph *paragraph, const Look *look, const Node *parent);

Look look_of_code(Look around) {
    if (around.text.typeface.family != FAMILY_CODE)
        around.text.size *= CODE_SCALE;
    around.text.typeface.family = FAMILY_CODE;
    around.text.features = 0;
    around.verbatim = true;
    return around;
}

Look look_of_script(Look around, int direction) {
    around.raise += around.text.size * (direction > 0 ? 0.34f : -0.16f);
    around.text.size = MAX(around.text.size * 0.7f, 4);
    return around;
}

Look look_of_link(Column column, Look around, const Node *target, const char *address) {
    /* A relative address means nothing once the PDF has left the book's folder. */
    if (column.echo ||
        (!target && !(address && g_uri_peek_scheme(address) && url_is_safe(address))))
        return around;
    around.target = target;
    around.address = target ? NULL : address;
    around.colour = ink(column, INK_LINK);
    return around;
}

static void add_in_look(Paragraph *paragraph, Look look, const Node *parent) {
    add_children(paragraph, paragraph_look(paragraph, look), parent);
}

static void add_text_in_look(Paragraph *paragraph, Look look, const char *text, Span typed_at) {
    paragraph_add_text(paragraph, paragraph_look(paragraph, look), text, typed_at);
}

static bool is_locator(const Node *node) {
    return node && node->kind == NODE_LINK && node->target &&
           has_class(&node->attributes, "locator");
}

/* Whether `node` is a locator for the same page as the one before it, or the comma between them. */
static bool repeats_page(Layout *layout, const Node *node) {
    const Node *locator = node->kind == NODE_TEXT ? node->next : node;
    if (!locator || !locator->previous || !is_locator(locator) ||
        !is_locator(locator->previous->previous))
        return false;
    return page_of(layout, locator->target) == page_of(layout, locator->previous->previous->target);
}

static void add_link(Paragraph *paragraph, Look look, const Node *link) {
    Layout *layout = paragraph->column.layout;
    look = look_of_link(paragraph->column, look, link->target, link->text);
    const Node *only = link->first == link->last ? link->first : NULL;
    if (only && only->kind == NODE_TEXT && strstr(only->text, "://"))
        look.verbatim = true;
    look.undivided |= has_class(&link->attributes, "reference");
    if (is_locator(link))
        paragraph_add_words(paragraph, look,
                            arena_printf(paragraph->scratch, "%d", page_of(layout, link->target)));
    else
        add_in_look(paragraph, look, link);
}

static void add_emphasis(Paragraph *paragraph, Look look, const Node *emphasis) {
    look.text.typeface.italic = !look.text.typeface.italic;
    add_in_look(paragraph, look, emphasis);
    /* Italics lean into what follows, unless that is as low as a full stop. */
    const Node *next = emphasis->next;
    bool is_low = next && next->kind == NODE_TEXT && (*next->text == '.' || *next->text == ',');
    if (look.text.typeface.italic && next && !is_low && paragraph->pieces.count &&
        vec_last(&paragraph->pieces).is_word)
        paragraph_add_item(paragraph, NULL, (Item){ITEM_BOX, .width = 0.05f * look.text.size});
}

static void add_span(Paragraph *paragraph, Look look, const Node *span) {
    if (has_class(&span->attributes, "smallcaps"))
        look.text.features |= FEATURE_SMALL_CAPS;
    look.underlined |= has_class(&span->attributes, "underline");
    look.highlighted |= has_class(&span->attributes, "mark");
    add_in_look(paragraph, look, span);
}

static void add_footnote(Paragraph *paragraph, Look look, const Node *footnote) {
    const Node *note = footnote->target ? footnote->target : footnote;
    if (paragraph->column.echo || !note->number)
        return;
    look = look_of_script(look, 1);
    look.text.typeface = (Typeface){.family = FAMILY_TEXT};
    if (footnote->previous && footnote->previous->kind == NODE_FOOTNOTE)
        paragraph_add_words(paragraph, look, ",");
    paragraph_add_words(paragraph, look_of_link(paragraph->column, look, note, NULL), note->number);
    if (note == footnote)
        paragraph_add_node(paragraph, note);
}

/* A formula as short as "x = 0.5" reads as one word, and is not divided. */
static void add_formula_items(Paragraph *paragraph, const Look *look, const Items *items) {
    float width = 0;
    for (size_t i = 0; i < items->count; i++)
        width += items->items[i].width;
    bool is_short =
        width < MIN(LONGEST_UNDIVIDED_FORMULA * look->text.size, paragraph->column.width / 3);
    for (size_t i = 0; i < items->count; i++) {
        Item item = items->items[i];
        if (is_short && item.kind == ITEM_PENALTY && item.penalty != PENALTY_FORCED)
            item.penalty = PENALTY_NEVER;
        paragraph_add_item(paragraph, look, item);
    }
}

static void add_formula(Paragraph *paragraph, const Look *look, const Node *formula) {
    Column column = paragraph->column;
    Layout *layout = column.layout;
    if (!formula->as.formula.tree) {
        Look source = look_of_code(*look);
        source.colour = ink(column, INK_ERROR);
        paragraph_add_node(paragraph, formula);
        add_text_in_look(paragraph, source, node_plain_text(paragraph->scratch, formula),
                         formula->span);
    } else if (formula->as.formula.display && paragraph->takes_displays) {
        bool interrupts = !paragraph_is_blank(paragraph);
        paragraph_flush(paragraph, "P");
        paragraph->indent = MIN(paragraph->indent, 0);
        set_display(column, formula, interrupts);
    } else {
        paragraph_add_node(paragraph, formula);
        layout->formula.count = 0;
        math_set_inline(layout->math, &layout->formula, formula->as.formula.tree, look->text.size,
                        column.width, formula->span);
        add_formula_items(paragraph, look, &layout->formula);
    }
}

static void add_image(Paragraph *paragraph, const Look *look, const Node *image) {
    const Box *box = paragraph->column.echo ? NULL : picture_of(paragraph->column, image);
    if (box)
        paragraph_add_item(paragraph, look, item_box(box));
    else
        add_picture_words(paragraph, *look, image);
}

static void add_inline(Paragraph *paragraph, const Look *look, const Node *node) {
    Look changed = *look;
    if (node->kind != NODE_FOOTNOTE && node->kind != NODE_MATH)
        paragraph_add_node(paragraph, node);
    switch (node->kind) {
    case NODE_TEXT:
        paragraph_add_text(paragraph, look, node->text, node->span);
        break;
    case NODE_SOFT_BREAK:
        paragraph_add_space(paragraph, look);
        break;
    case NODE_LINE_BREAK:
        if (paragraph->column.echo)
            paragraph_add_space(paragraph, look);
        else
            paragraph_add_item(paragraph, look, item_penalty(PENALTY_FORCED));
        break;
    case NODE_EMPHASIS:
        add_emphasis(paragraph, changed, node);
        break;
    case NODE_STRONG:
        changed.text.typeface.bold = true;
        add_in_look(paragraph, changed, node);
        break;
    case NODE_STRIKE:
        changed.struck = true;
        add_in_look(paragraph, changed, node);
        break;
    case NODE_CODE:
        changed.undivided = strlen(node->text) <= LONGEST_UNDIVIDED_CODE;
        add_text_in_look(paragraph, look_of_code(changed), node->text, node->span);
        break;
    case NODE_LINK:
        add_link(paragraph, changed, node);
        break;
    case NODE_IMAGE:
        add_image(paragraph, look, node);
        break;
    case NODE_FOOTNOTE:
        add_footnote(paragraph, changed, node);
        break;
    case NODE_MATH:
        add_formula(paragraph, look, node);
        break;
    case NODE_VALUE:
        paragraph_add_text(paragraph, look, node->as.value->shown, node->span);
        break;
    case NODE_REFERENCE:
    case NODE_CITATION:
    case NODE_PROBLEM: /* all three are left only in a draft */
        changed.colour = ink(paragraph->column, INK_ERROR);
        add_text_in_look(paragraph, changed, node->text, node->span);
        break;
    default:
        add_span(paragraph, changed, node);
    }
}

static void add_children(Paragraph *paragraph, const Look *look, const Node *parent) {
    OpenTags open = {0};
    FOR_EACH_CHILD(node, parent) {
        if (repeats_page(paragraph->column.layout, node))
            continue;
        if (node->kind == NODE_HTML_TAG) {
            look = add_html_tag(paragraph, &open, look, node);
            add_children(paragraph, look, node);
        } else if (node->kind == NODE_SOFT_BREAK && html_keeps_lines(&open)) {
            paragraph_add_item(paragraph, look, item_penalty(PENALTY_FORCED));
        } else {
            add_inline(paragraph, look, node);
        }
    }
}

void add_inlines(Paragraph *paragraph, Look look, const Node *parent) {
    add_in_look(paragraph, look, parent);
}

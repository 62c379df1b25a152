#include "pdf/blocks.h"

#include "base/text.h"
#include "doc/code.h"
#include "pdf/inlines.h"

static const float SMALL_TEXT = 0.9f, FOOTNOTE_TEXT = 0.82f;

float block_space(Column column) {
    return 0.68f * column.line_height;
}

void bind_block(Column column, size_t first) {
    float extent = rows_extent(column.flow->rows.items + first, column.flow->rows.count - first);
    bool is_short = extent < 14 * column.layout->style->line_height;
    flow_bind(column.flow, first, is_short ? BREAK_IN_SHORT_BLOCK : BREAK_IN_BLOCK, 1);
}

Row *set_apart(Column column, const Flow *apart, const Node *node) {
    Flow *flow = column.flow;
    bool floats = node->number && !column.nested;
    Row waiting = flow->next;
    if (floats)
        flow->next = (Row){.anchors = waiting.anchors, .penalty = waiting.penalty};
    float space = node->number ? 1.6f * block_space(column) : block_space(column);
    flow_space(flow, space);
    Row stack = rows_stack(flow->arena, apart->rows.items, apart->rows.count, 1, NULL);
    Row *row = flow_add_stack(flow, &stack, 0, column.frame);
    row->floats = floats;
    if (floats) /* the text around it must be right with it or without it */
        flow->next = (Row){.space = waiting.space, .asides = waiting.asides};
    else
        flow_space(flow, space);
    return row;
}

bool set_caption(Column column, const Node *node) {
    const Node *caption = node_caption(node);
    if (!caption && !node->label)
        return false;
    bool is_listing = node->kind == NODE_CODE_BLOCK;
    column = column_sized(column, SMALL_TEXT * em(column));
    if (!is_listing)
        column = column_inset(column, 1.5f * em(column), 1.5f * em(column));
    Paragraph paragraph = paragraph_new(column);
    if (node->label) {
        paragraph_add_words(&paragraph, look_label(column, INK_ACCENT, true), node->label);
        paragraph_add_gap(&paragraph, 0.7f * em(column));
    }
    if (caption)
        add_inlines(&paragraph, column.look, caption);
    if (!is_listing && paragraph_widths(&paragraph).most <= column.width)
        paragraph.column.alignment = ALIGN_CENTRE;
    size_t first = column.flow->rows.count;
    paragraph_set(&paragraph, "Caption");
    flow_bind(column.flow, first, PENALTY_NEVER, 1);
    return true;
}

static const Box *formula_number(Column column, const Node *formula) {
    Layout *layout = column.layout;
    Look look = {.text.size = em(column)};
    return math_own_number(formula)
               ? shape_words(layout, look, arena_printf(layout->arena, "(%s)", formula->number))
               : box_group(layout->arena);
}

/* A formula of many lines gets a row for each, so that a page may break in it. */
static void add_display_rows(Column column, const Node *formula, const Box *math, float x,
                             const Box *number) {
    Arena *arena = column.layout->arena;
    Tag *tag = tag_new(column.layout->kept, column.tag, "Formula");
    tag->described = formula;
    MathSlices slices = {&math, 1, 1};
    if (math->height + math->depth > column.flow->tallest / 3)
        slices = math_slice_display(arena, math);
    for (size_t i = 0; i < slices.count; i++) {
        Box *line = box_group(arena);
        line->colour = column.look.colour;
        box_append(arena, line, tag_mark(arena, tag));
        box_place(arena, line, slices.items[i], x, 0);
        if (i + 1 == slices.count)
            box_place(arena, line, number, column.width - number->width, 0);
        flow_add(column.flow, line, column.x, column.frame);
    }
}

/* Lets links reach the lines of a display whose rows start at `first`. */
static void anchor_lines(Flow *flow, size_t first, const Node *formula, MathDisplay display) {
    FOR_EACH_CHILD(line, formula) {
        if (line->kind != NODE_MATH)
            continue;
        float y = 0;
        for (size_t i = 0; i < display.lines.count; i++)
            y = display.lines.items[i].stand_in == line ? display.lines.items[i].top : y;
        size_t row = first;
        while (row + 1 < flow->rows.count && y >= row_extent(flow->rows.items[row]))
            y -= row_extent(flow->rows.items[row++]);
        vec_push(flow->arena, &flow->rows.items[row]->anchors, (Anchor){line, y});
    }
}

void set_display(Column column, const Node *formula, bool interrupts) {
    Layout *layout = column.layout;
    const Box *number = formula_number(column, formula);
    if (number->width > column.width / 3)
        number = box_scaled(layout->arena, number, column.width / 3 / number->width);
    float room = column.width - (number->width ? number->width + em(column) : 0);
    MathDisplay display =
        math_set_display(layout->math, formula->as.formula.tree, em(column), room, formula->span);
    const Box *math = display.box;

    float space = 0.62f * column.line_height;
    flow_space(column.flow, space);
    flow_penalty(column.flow, interrupts ? PENALTY_NEVER / 5 : BREAK_AFTER_LEAD_IN);
    flow_anchor(column.flow, formula);
    size_t first = column.flow->rows.count;
    add_display_rows(column, formula, math,
                     MIN((column.width - math->width) / 2, room - math->width), number);
    anchor_lines(column.flow, first, formula, display);
    flow_bind(column.flow, first, BREAK_IN_BLOCK, 2);
    Row *top = column.flow->rows.items[first], *bottom = vec_last(&column.flow->rows);
    top->height = MAX(top->height, 0.8f * em(column));
    bottom->depth = MAX(bottom->depth, 0.3f * em(column));
    flow_space(column.flow, space);
}

void set_footnote(Column around, const Node *footnote, Row *citing) {
    Layout *layout = around.layout;
    const Tag *section = around.tag;
    while (section && !text_equal(section->name, "Sect"))
        section = section->parent;
    Column column = column_tagged(column_new(layout, section), "Note");
    column = column_sized(column, FOOTNOTE_TEXT * em(column));
    column = column_inset(column, 1.5f * em(column), 0);
    column.nested = true;
    flow_space(column.flow, 0.2f * em(column));
    flow_anchor(column.flow, footnote);
    set_blocks(column, footnote);

    const Box *number =
        shape_words(layout, look_label(column, INK_ACCENT, false), footnote->number);
    put_marker(column, 0, number, column.x - number->width - 0.5f * em(column));
    flow_finish(column.flow);
    const Rows *rows = &column.flow->rows;
    vec_push_all(layout->arena, &citing->notes, *rows);
    for (size_t i = 0; i < rows->count; i++) /* notes that this note cites */
        vec_push_all(layout->arena, &citing->notes, rows->items[i]->notes);
}

static bool is_display(const Node *node) {
    return node && node->kind == NODE_MATH && node->as.formula.display;
}

bool is_unprinted(Column column, const Node *block) {
    if (block->kind == NODE_CODE_BLOCK)
        return code_shows_nothing(block->as.code);
    if (block->kind != NODE_DIV)
        return block->kind == NODE_CAPTION;
    return (block->as.div == DIV_SOLUTION && solution_is_moved(column.layout->book, block)) ||
           (has_class(&block->attributes, "inactive") && node_enclosing_div(block, DIV_LAB));
}

static bool leaves_the_text(Column column, const Node *node) {
    if (node_is_div(node, DIV_ASIDE))
        return aside_fits_margin(column, node);
    return is_unprinted(column, node) || (!column.nested && node->number &&
                                          (node->kind == NODE_FIGURE || node->kind == NODE_TABLE));
}

/* The nearest block that the reader meets in the text above this one; NULL if there is none. */
static const Node *block_before(Column column, const Node *block) {
    do
        block = block->previous;
    while (block && leaves_the_text(column, block));
    return block;
}

/* A paragraph that is all bold serves as a heading. */
static bool is_all_bold(const Node *paragraph) {
    return paragraph->first && paragraph->first == paragraph->last &&
           paragraph->first->kind == NODE_STRONG;
}

static bool is_indented(Column column, const Node *paragraph) {
    const Node *before = block_before(column, paragraph);
    return !column.nested && before && before->kind == NODE_PARAGRAPH &&
           !is_display(before->last) && !is_all_bold(before);
}

/* A paragraph of nothing but images, or raw HTML with one, which is then mostly its caption. */
static bool shows_pictures(const Node *block) {
    bool has_image = false, has_words = false;
    FOR_EACH_NODE(node, block) {
        has_image |= node->kind == NODE_IMAGE;
        has_words |= node->kind == NODE_MATH || node->kind == NODE_CODE ||
                     node->kind == NODE_VALUE ||
                     (node->kind == NODE_TEXT && node->text[strspn(node->text, " ")]);
    }
    return has_image && (!has_words || block->kind == NODE_HTML_BLOCK);
}

/* A paragraph that ends in a colon, or is the only line under a heading, wants what follows. */
static bool leads_in(const Node *paragraph, size_t lines) {
    const Node *last = paragraph->last;
    return (last && last->kind == NODE_TEXT && text_ends_with(last->text, ":")) ||
           (lines == 1 && paragraph->previous && paragraph->previous->kind == NODE_HEADING);
}

static bool is_above_exhibit(Column column, const Node *paragraph) {
    const Node *next = paragraph->next;
    while (next && leaves_the_text(column, next))
        next = next->next;
    return next &&
           (next->kind == NODE_CODE_BLOCK || next->kind == NODE_FIGURE || next->kind == NODE_TABLE);
}

static void set_paragraph(Column column, const Node *node) {
    const PageStyle *style = column.layout->style;
    bool is_pictures = shows_pictures(node), is_html = node->kind == NODE_HTML_BLOCK;
    float space = is_pictures || is_html ? block_space(column)
                  : column.tight         ? 0
                  : column.nested        ? 0.35f * column.line_height
                                         : style->paragraph_space;
    if (is_pictures || is_html)
        column.alignment = is_pictures ? ALIGN_CENTRE : ALIGN_LEFT;
    Paragraph paragraph = paragraph_new(column);
    paragraph.takes_displays = true;
    if (node->parent && has_class(&node->parent->attributes, "bibliography"))
        paragraph.indent = -1.6f * em(column);
    else if (!is_pictures && !is_html && is_indented(column, node))
        paragraph.indent = MIN(style->indent, column.width / 4);

    size_t first = column.flow->rows.count;
    float space_without = column.flow->next.space;
    if (block_before(column, node))
        flow_space(column.flow, space);
    add_inlines(&paragraph, column.look, node);
    paragraph_set(&paragraph, "P");
    if (column.flow->rows.count == first) {
        column.flow->next.space = space_without;
        return;
    }

    if (is_pictures || is_html)
        flow_space(column.flow, space);
    size_t lines = column.flow->rows.count - first;
    if (leads_in(node, lines))
        flow_penalty(column.flow, BREAK_AFTER_LEAD_IN);
    else if (lines <= 2 && is_above_exhibit(column, node))
        flow_penalty(column.flow, BREAK_AFTER_REMARK);
}

static void set_thematic_break(Column column) {
    flow_space(column.flow, column.line_height);
    flow_penalty(column.flow, BREAK_AFTER_LEAD_IN);
    set_rule(column_inset(column, 0.35f * column.width, 0.35f * column.width), 0.5f,
             ink(column, INK_RULE));
    flow_space(column.flow, column.line_height);
}

static void set_by_kind(Column column, const Node *node) {
    switch (node->kind) { /* these place their own anchors */
    case NODE_DIV:
        set_div(column, node);
        return;
    case NODE_FIGURE:
        set_figure_block(column, node);
        return;
    case NODE_TABLE:
        set_table(column, node);
        return;
    default:
        flow_anchor(column.flow, node);
    }
    switch (node->kind) {
    case NODE_HEADING:
        set_heading(column, node);
        break;
    case NODE_QUOTE:
        set_quote(column, node);
        break;
    case NODE_LIST:
        set_list(column, node);
        break;
    case NODE_RULE:
        set_thematic_break(column);
        break;
    case NODE_CODE_BLOCK:
        set_listing(column, node);
        break;
    case NODE_PROBLEM:
        set_problem(column, node);
        break;
    default:
        if (node->kind != NODE_HTML_BLOCK || !set_raw_tables(column, node))
            set_paragraph(column, node);
    }
}

void set_block(Column column, const Node *node) {
    Flow *flow = column.flow;
    size_t first = flow->rows.count;
    if (!is_unprinted(column, node))
        set_by_kind(column, node);
    else if (node->kind == NODE_CODE_BLOCK) /* a chunk may say that a hidden cell uses it */
        flow_anchor(flow, node);
    if (first < flow->rows.count)
        flow->subject = flow->rows.items[first]->floats ? NULL : flow->rows.items[first];
}

void set_blocks(Column column, const Node *parent) {
    FOR_EACH_CHILD(node, parent)
        set_block(column, node);
}

/* Blocks that hold other blocks: callouts, asides, exercises, solutions, labs and quotations. */
#include "doc/groups.h"
#include "pdf/blocks.h"
#include "pdf/inlines.h"

/* In characters; more would run down the margin far past what it remarks on. */
enum { LONGEST_MARGIN_ASIDE = 700 };

/* The colour as it looks at a small strength on white. */
static Rgb tint(Rgb colour) {
    Rgb result = RGB(0);
    for (int shift = 0; shift < 24; shift += 8)
        result |= (255 - (255 - (colour >> shift & 255)) * 6 / 100) << shift;
    return result;
}

/* A line with a label and the div's title, and at its right end a note that links to `other`. */
static void set_title(Column column, const char *label, const Node *caption, InkRole role,
                      const char *note, const Node *other) {
    column.alignment = ALIGN_LEFT;
    column.keeps_words = true;
    Paragraph paragraph = paragraph_new(column);
    if (label)
        paragraph_add_words(&paragraph, look_label(column, role, true), label);
    if (label && caption)
        paragraph_add_gap(&paragraph, 0.7f * em(column));
    if (caption)
        add_inlines(&paragraph, look_label(column, label ? INK_TEXT : role, true), caption);
    if (other) {
        Look look = look_label(column_sized(column, 0.8f * em(column)), INK_MUTED, false);
        look.target = other;
        paragraph_add_fill(&paragraph);
        paragraph_add_words(&paragraph, look, page_phrase(column.layout, note, other));
    }
    if (!paragraph_is_blank(&paragraph)) {
        paragraph_flush(&paragraph, "P");
        flow_space(column.flow, 0.15f * column.line_height);
        flow_penalty(column.flow, PENALTY_NEVER);
    }
    paragraph_set(&paragraph, "P");
}

static void set_framed(Column column, const Node *node, Frame frame, const char *label,
                       InkRole role) {
    float padding = frame.fill || frame.border ? 0.55f * em(column) : 0;
    flow_space(column.flow, 1.2f * block_space(column));
    size_t first = column.flow->rows.count;
    Column inside = frame_open(column, frame, 0.95f * em(column), padding);
    set_title(inside, label, node_caption(node), role, NULL, NULL);
    set_blocks(inside, node);
    frame_close(inside, padding);
    bind_block(column, first);
    flow_space(column.flow, 1.2f * block_space(column));
}

void set_quote(Column column, const Node *quote) {
    column = column_inset(column_tagged(column, "BlockQuote"), 0.6f * em(column), em(column));
    set_framed(column, quote, (Frame){.bar = ink(column, INK_RULE)}, NULL, INK_TEXT);
}

void set_problem(Column column, const Node *problem) {
    Rgb colour = ink(column, INK_ERROR);
    flow_space(column.flow, block_space(column));
    Column inside = frame_open(column_sized(column, 0.85f * em(column)),
                               (Frame){.fill = tint(colour), .border = colour}, 6, 4);
    inside.alignment = ALIGN_LEFT;
    Paragraph paragraph = paragraph_new(inside);
    paragraph_add_words(&paragraph, look_label(inside, INK_ERROR, false), problem->text);
    paragraph_set(&paragraph, "P");
    frame_close(inside, 4);
    flow_space(column.flow, block_space(column));
}

bool aside_fits_margin(Column column, const Node *aside) {
    if (column.nested || column.layout->style->aside_width == 0)
        return false;
    size_t length = 0;
    FOR_EACH_NODE(node, aside) {
        if (node->kind == NODE_CODE_BLOCK || node->kind == NODE_TABLE ||
            node->kind == NODE_FIGURE || node->kind == NODE_FOOTNOTE ||
            (node->kind == NODE_MATH && node->as.formula.display))
            return false;
        length += node->kind == NODE_TEXT ? g_utf8_strlen(node->text, -1) : 0;
    }
    return length <= LONGEST_MARGIN_ASIDE;
}

/* An aside stands beside the start of the block before it, or else beside what follows. */
static void set_margin_aside(Column column, const Node *aside) {
    Layout *layout = column.layout;
    Column margin = column_sized(column_new(layout, column.tag), 0.76f * layout->style->size);
    margin.width = layout->style->aside_width;
    margin.alignment = ALIGN_LEFT;
    margin.nested = true;
    flow_anchor(margin.flow, aside);
    set_title(margin, NULL, node_caption(aside), INK_ACCENT, NULL, NULL);
    set_blocks(margin, aside);
    flow_finish(margin.flow);
    Row stack =
        rows_stack(layout->arena, margin.flow->rows.items, margin.flow->rows.count, 1, NULL);
    Row *whole = flow_add_stack(margin.flow, &stack, 0, NULL);

    Row *beside = column.flow->subject ? column.flow->subject : &column.flow->next;
    vec_push(layout->arena, &beside->asides, whole);
}

static void set_unframed(Column column, const Node *div, const char *label, const char *note,
                         const Node *other) {
    flow_space(column.flow, 1.4f * block_space(column));
    column.nested = true;
    column.tight = false;
    size_t first = column.flow->rows.count;
    set_title(column, label, node_caption(div), INK_ACCENT, note, other);
    set_blocks(column, div);
    if (div->as.div == DIV_EXERCISE)
        bind_block(column, first);
    flow_space(column.flow, 1.4f * block_space(column));
}

void set_moved_solution(Column column, const Node *solution) {
    flow_anchor(column.flow, solution);
    set_unframed(column_tagged(column, "Div"), solution, solution->target->label,
                 "exercise-on-page", solution->target);
}

static void set_plain_div(Column column, const Node *div) {
    if (has_class(&div->attributes, "index")) {
        set_index(column, div);
        return;
    }
    column.nested |= has_class(&div->attributes, "bibliography");
    if (node_caption(div) || div->label)
        flow_space(column.flow, block_space(column));
    else if (div->previous)
        flow_space(column.flow, 0.35f * column.line_height);
    set_title(column, div->label, node_caption(div), INK_TEXT, NULL, NULL);
    if (has_class(&div->attributes, "side-by-side") && node_enclosing_div(div, DIV_LAB))
        set_side_by_side(column, div);
    else
        set_blocks(column, div);
    flow_space(column.flow, 0.35f * column.line_height);
}

void set_div(Column column, const Node *div) {
    DivKind kind = div->as.div;

    column = column_tagged(column, "Div");
    if (kind == DIV_ASIDE && aside_fits_margin(column, div)) {
        set_margin_aside(column, div);
        return;
    }
    if (node_is_group(div)) {
        set_group(column, div);
        return;
    }
    flow_anchor(column.flow, div);
    switch (kind) {
    case DIV_PLAIN:
        set_plain_div(column, div);
        break;
    case DIV_ASIDE:
        set_framed(column_sized(column, 0.88f * em(column)), div,
                   (Frame){.bar = ink(column, INK_ACCENT)}, NULL, INK_ACCENT);
        break;
    case DIV_EXERCISE:
        set_unframed(column, div, div->label, "solution-on-page",
                     g_hash_table_lookup(column.layout->solutions, div));
        break;
    case DIV_SOLUTION:
        set_framed(column, div, (Frame){.bar = ink(column, INK_TIP)}, div->label, INK_TIP);
        break;
    case DIV_LAB:
        set_framed(column_sized(column, 0.92f * em(column)), div,
                   (Frame){.border = ink(column, INK_ACCENT)}, div->label, INK_ACCENT);
        break;
    default: {
        InkRole role = INK_NOTE + (kind - DIV_NOTE);
        set_framed(column_sized(column, 0.95f * em(column)), div,
                   (Frame){.fill = tint(ink(column, role)), .bar = ink(column, role)},
                   node_caption(div) ? NULL : div->label, role);
    }
    }
}

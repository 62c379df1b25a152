/* Chapter titles and section headings. */
#include "pdf/blocks.h"
#include "pdf/inlines.h"

static Column heading_column(Column column, float scale, bool bold) {
    column = column_sized(column, scale * column.layout->style->size);
    column.line_height = 1.2f * em(column);
    column.look = look_label(column, INK_TEXT, bold);
    column.alignment = ALIGN_LEFT;
    column.keeps_words = true;
    return column;
}

void set_chapter_title(Column column, const char *label, const Node *heading, const char *words) {
    bool is_sheet = column.layout->book->is_sheet;
    float line = column.line_height;
    size_t first = column.flow->rows.count;
    if (heading)
        flow_anchor(column.flow, heading);
    flow_pad(column.flow, is_sheet ? 0 : 0.07f * column.layout->style->height, NULL);
    if (label && !is_sheet) {
        Column small = heading_column(column, 1.2f, false);
        small.look.colour = ink(column, INK_ACCENT);
        small.look.text.features = FEATURE_SMALL_CAPS;
        Paragraph paragraph = paragraph_new(small);
        paragraph_add_words(&paragraph, small.look, label);
        paragraph_set(&paragraph, "P");
        flow_space(column.flow, 0.35f * line);
    }
    Paragraph title = paragraph_new(heading_column(column, is_sheet ? 1.7f : 2.2f, false));
    if (heading)
        add_inlines(&title, title.column.look, heading);
    else
        paragraph_add_words(&title, title.column.look, words);
    paragraph_set(&title, "H1");
    flow_space(column.flow, (is_sheet ? 0.3f : 0.6f) * line);
    set_rule(column, 0.6f, ink(column, INK_ACCENT));
    flow_bind(column.flow, first, PENALTY_NEVER, 1);
    flow_space(column.flow, (is_sheet ? 1 : 1.9f) * line);
    flow_penalty(column.flow, PENALTY_NEVER);
}

void set_heading(Column column, const Node *heading) {
    static const struct {
        const char *tag;
        float scale, before, after; /* the spaces are in lines */
    } levels[] = {{"H1", 1.5f, 1.7f, 0.55f}, {"H2", 1.28f, 1.5f, 0.5f},  {"H3", 1.09f, 1.1f, 0.35f},
                  {"H4", 1, 0.9f, 0.2f},     {"H5", 0.95f, 0.7f, 0.15f}, {"H6", 0.9f, 0.7f, 0.15f}};
    size_t level = MAX(heading->as.level, column.nested ? 4 : 1) - 1;
    Flow *flow = column.flow;
    bool follows_heading = heading->previous && heading->previous->kind == NODE_HEADING;
    if (heading->previous)
        flow_space(flow, levels[level].before * column.line_height * (follows_heading ? 0.55f : 1));
    flow_penalty(flow, BREAK_BEFORE_HEADING);
    if (!column.nested)
        flow->next.heading = heading;

    size_t first = flow->rows.count;
    Paragraph paragraph = paragraph_new(heading_column(column, levels[level].scale, true));
    if (heading->number && !column.layout->book->is_sheet) {
        Look look = look_label(paragraph.column, INK_ACCENT, true);
        float gap = 0.75f * look.text.size;
        paragraph_add_words(&paragraph, look, heading->number);
        paragraph_add_gap(&paragraph, gap);
        paragraph.indent =
            -MIN(shape_words(column.layout, look, heading->number)->width + gap, column.width / 3);
    }
    add_inlines(&paragraph, paragraph.column.look, heading);
    paragraph_set(&paragraph, levels[heading->as.level - 1].tag);
    flow_bind(flow, first, PENALTY_NEVER, 1);
    flow_space(flow, levels[level].after * column.line_height);
    flow_penalty(flow, PENALTY_NEVER);
}

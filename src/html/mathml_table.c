/* Matrices, arrays and aligned equations. */
#include "html/mathml_writer.h"

#include <glib.h>

static void add_rule(Buffer *out, const char *side, int count) {
    if (count)
        buffer_printf(out, ";border-%s:%s", side, count == 1 ? "1px solid" : "3px double");
}

static const char *cell_class(const MathTable *table, const MathNode *cell) {
    static const char *const alignments[] = {"", " class=\"l\"", "", " class=\"r\""};
    if (cell->as.cell.is_prose)
        return " class=\"prose\"";
    return table->has_numbers && !cell->next ? " class=\"r number\""
                                             : alignments[cell->as.cell.alignment];
}

static void add_cell(const Writer *writer, const MathNode *node, const MathNode *line, size_t index,
                     const MathNode *cell) {
    Buffer *out = writer->out;
    const MathTable *table = node->as.table;
    MathCell looks = cell->as.cell;
    float above = line == node->first ? 0 : table->line_gap / 2;
    float below = line->next ? table->line_gap / 2 + line->as.line.extra : 0;
    float strut_gap = table->stretch ? MATH_CELL_PADDING : 0;
    buffer_add(out, "<mtd");
    buffer_add(out, cell_class(table, cell));
    if (looks.span > 1)
        buffer_printf(out, " columnspan=\"%d\"",
                      looks.span + (looks.is_prose && node == writer->full_table));
    mathml_add_length(out, " style=\"padding:", above + strut_gap, " ");
    mathml_add_length(out, "", table->columns.items[index + looks.span - 1].after, " ");
    mathml_add_length(out, "", MAX(below + strut_gap, 0), " ");
    mathml_add_length(out, "", table->columns.items[index].before, "");
    add_rule(out, "left", looks.left_rules);
    add_rule(out, "top", looks.top_rules);
    add_rule(out, "right", looks.right_rules);
    add_rule(out, "bottom", looks.bottom_rules);
    buffer_add(out, "\">");
    if (index == 0 && table->stretch && !looks.is_prose) {
        mathml_add_length(out, "<mspace height=\"", MATH_STRUT_HEIGHT * table->stretch - strut_gap,
                          "\"");
        mathml_add_length(out, " depth=\"", MATH_STRUT_DEPTH * table->stretch - strut_gap, "\"/>");
    }
    mathml_add_node(writer, cell, (Place){.style = line->style, .colour = node->colour});
    buffer_add(out, "</mtd>");
}

static void add_line(const Writer *writer, const MathNode *node, const MathNode *line) {
    Buffer *out = writer->out;
    buffer_add(out, "<mtr");
    if (line->as.line.stand_in && writer->hooks->mark_line)
        writer->hooks->mark_line(out, line->as.line.stand_in, writer->hooks->user);
    /* An empty cell takes as much room as that of the number, which centres the rest. */
    buffer_add(out,
               node == writer->full_table && !line->first->as.cell.is_prose ? "><mtd></mtd>" : ">");
    size_t index = 0;
    for (const MathNode *cell = line->first; cell; cell = cell->next, index++)
        if (cell->as.cell.span)
            add_cell(writer, node, line, index, cell);
    buffer_add(out, "</mtr>");
}

/* Whether they leave most of a phone's width to the lines. A tag may be a whole remark. */
static bool has_short_numbers(Arena *arena, const MathNode *table) {
    enum { LONGEST = 9 };
    for (const MathNode *line = table->first; line; line = line->next) {
        const MathNode *number = line->first;
        while (number->next)
            number = number->next;
        Buffer text = {.arena = arena};
        math_add_plain_text(&text, number);
        if (text.length > LONGEST)
            return false;
    }
    return true;
}

void mathml_add_table(const Writer *writer, const MathNode *node, Place place) {
    place.style = MAX(place.style, MATH_STYLE_TEXT);
    mathml_open_tag(writer, "<mtable", node, place);
    if (node == writer->full_table)
        buffer_printf(writer->out, " class=\"full%s\"",
                      has_short_numbers(writer->out->arena, node) ? " pins" : "");
    buffer_add_char(writer->out, '>');
    for (const MathNode *line = node->first; line; line = line->next)
        add_line(writer, node, line);
    buffer_add(writer->out, "</mtable>");
}

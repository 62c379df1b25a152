#include "pdf/front_matter.h"

#include "pdf/blocks.h"
#include "pdf/inlines.h"

static void set_display_line(Column column, const char *text, float scale, InkRole role,
                             const char *tag_name) {
    if (!text)
        return;
    column = column_sized(column, scale * em(column));
    column.line_height = 1.22f * em(column);
    column.alignment = ALIGN_LEFT;
    column.keeps_words = true;
    Paragraph paragraph = paragraph_new(column);
    paragraph_add_words(&paragraph, look_label(column, role, false), text);
    paragraph_set(&paragraph, tag_name);
}

void set_title_page(Column column) {
    const Settings *settings = &column.layout->book->settings;
    float line = column.line_height;
    flow_pad(column.flow, 0.22f * column.layout->style->height, NULL);
    set_display_line(column, settings->title, 2.9f, INK_TEXT, "H1");
    flow_space(column.flow, 0.7f * line);
    set_display_line(column, settings->subtitle, 1.5f, INK_MUTED, "P");
    flow_space(column.flow, 1.3f * line);
    set_rule(column, 1.2f, ink(column, INK_ACCENT));
    flow_space(column.flow, 1.6f * line);
    for (size_t i = 0; i < settings->authors.count; i++) {
        set_display_line(column, settings->authors.items[i], 1.3f, INK_TEXT, "P");
        flow_space(column.flow, 0.25f * line);
    }
    flow_space(column.flow, line);
    set_display_line(column, settings->date, 1.05f, INK_MUTED, "P");
}

void set_part_page(Column column, const Chapter *first_chapter) {
    flow_pad(column.flow, 0.3f * column.layout->style->height, NULL);
    set_display_line(column, first_chapter->part_label, 1.5f, INK_ACCENT, "P");
    flow_space(column.flow, 0.6f * column.line_height);
    set_display_line(column, first_chapter->part, 2.6f, INK_TEXT, "H1");
    flow_space(column.flow, column.line_height);
    set_rule(column, 1.2f, ink(column, INK_ACCENT));
}

/* The dots stand on one grid for all lines. */
static void paint_leader(cairo_t *cairo, const Box *box) {
    cairo_set_tolerance(cairo, 1); /* Cairo outlines each dot, though only to measure the line */
    cairo_set_line_width(cairo, 0.9);
    cairo_set_line_cap(cairo, CAIRO_LINE_CAP_ROUND);
    cairo_set_dash(cairo, (double[]){0, 6}, 2, 0);
    cairo_move_to(cairo, box->width, 0);
    cairo_line_to(cairo, 0, 0);
    cairo_stroke(cairo);
}

/* Ends an entry's last line with its page number, and makes the whole line a link. */
static void finish_entry(Column column, Entry entry, float number_room) {
    Layout *layout = column.layout;
    Arena *arena = layout->arena;
    Row *row = vec_last(&column.flow->rows);
    float right = column.x + column.width - row->x;
    Tag *link = tag_new(column.layout->kept, column.tag, "Link");
    link->target = entry.target;
    Box *area = NEW(arena, Box), *line = box_group(arena);
    *area =
        (Box){BOX_MARK, .width = right, .height = row->height, .depth = row->depth, .mark = link};
    box_place(arena, line, row->box, 0, 0);
    box_place(arena, line, area, 0, 0);
    const Box *page =
        shape_words(layout, column.look, arena_printf(arena, "%d", page_of(layout, entry.target)));
    float start = row->box->width + 0.6f * em(column), end = right - number_room;
    if (entry.level > 1 && start < end) {
        Box *leader = box_picture(arena, end - start, 0.5f, paint_leader, NULL);
        leader->colour = ink(column, INK_MUTED);
        box_place(arena, line, leader, start, 0);
    }
    if (entry.level > 0)
        box_place(arena, line, page, right - page->width, 0);
    row->box = line;
}

/* `indents` has where the numbers of each level start, and then where the last level's words do. */
static void set_entry(Column column, Entry entry, const float *indents) {
    column = column_tagged(column, "TOCI");
    if (entry.level == 0)
        column = column_sized(column, 1.2f * em(column));
    if (entry.level <= 1) {
        column.look = look_label(column, entry.level ? INK_TEXT : INK_ACCENT, true);
        flow_space(column.flow, (entry.level ? 0.55f : 1.3f) * column.line_height);
    }
    float number_room = 2.2f * em(column);
    Column words = column_inset(column, indents[entry.level], number_room + em(column));
    Paragraph paragraph = paragraph_new(words);
    if (entry.number) {
        Look look = column.look;
        look.colour = entry.level == 1 ? ink(column, INK_ACCENT) : look.colour;
        float width = shape_words(column.layout, look, entry.number)->width;
        float room =
            entry.level ? indents[entry.level + 1] - indents[entry.level] : width + em(column);
        paragraph_add_words(&paragraph, look, entry.number);
        paragraph_add_gap(&paragraph, room - width);
        paragraph.indent = -MIN(room, words.width / 2);
    }
    if (entry.words)
        paragraph_add_words(&paragraph, column.look, entry.words);
    else
        add_inlines(&paragraph, column.look, entry.target);
    size_t first = column.flow->rows.count;
    paragraph_set(&paragraph, "Span");
    if (column.flow->rows.count == first)
        return;
    finish_entry(column, entry, number_room);
    flow_bind(column.flow, first, PENALTY_NEVER, 1);
    if (entry.level <= 1) {
        flow_space(column.flow, 0.1f * column.line_height);
        flow_penalty(column.flow, entry.level ? BREAK_IN_BLOCK : PENALTY_NEVER);
    }
}

/* Closes up the lines of contents that would run just past their first page. */
static void save_second_page(Flow *flow) {
    static const float TIGHTEST = 0.87f;
    float factor = (flow->tallest - 1) / rows_extent(flow->rows.items, flow->rows.count);
    for (size_t i = 0; factor >= TIGHTEST && factor < 1 && i < flow->rows.count; i++) {
        Row *row = flow->rows.items[i];
        row->height *= factor;
        row->depth *= factor;
        row->space *= factor;
    }
}

void set_contents(Column column, Entries entries) {
    enum { DEEPEST_LEVEL = 3 };
    column = column_sized(column_tagged(column, "TOC"), 0.95f * em(column));
    column.line_height *= 0.96f;
    column.alignment = ALIGN_LEFT;
    column.echo = column.keeps_words = true;
    float widest[DEEPEST_LEVEL + 1] = {0}, indents[DEEPEST_LEVEL + 2] = {0};
    for (size_t i = 0; i < entries.count; i++) {
        Entry entry = entries.items[i];
        Look look = entry.level == 1 ? look_label(column, INK_TEXT, true) : column.look;
        if (entry.number)
            widest[entry.level] =
                MAX(widest[entry.level], shape_words(column.layout, look, entry.number)->width);
    }
    for (size_t level = 1; level <= DEEPEST_LEVEL; level++)
        indents[level + 1] = indents[level] + widest[level] + 0.9f * em(column);
    for (size_t i = 0; i < entries.count; i++)
        if (entries.items[i].level <= column.layout->style->contents_depth)
            set_entry(column, entries.items[i], indents);
    save_second_page(column.flow);
}

/* A column of numbers is set flush right, and each cell is padded by the digits that it lacks
 * after the decimal mark. The cells' text stays whole. */
#include "html/nodes.h"

#include <string.h>

enum { PREVIEWED_ROWS = 12, WIDE_TABLE_COLUMNS = 6 };

typedef struct {
    size_t numbers, others; /* cells; an empty one is neither */
    int longest_tail;
} Column;

/* How much follows a number's whole part, in halves of a digit's width; -1 for other text. */
static int tail_of(const Page *page, const char *text) {
    text += strspn(text, "+-−~≈");
    if (!g_ascii_isdigit(*text))
        return -1;
    const char *grouping = page->language->decimal_mark == '.' ? "0123456789, \u00A0\u202F"
                                                               : "0123456789. \u00A0\u202F";
    text += strspn(text, grouping);
    bool has_mark = *text == page->language->decimal_mark;
    size_t digits = has_mark ? strspn(text + 1, "0123456789") : 0;
    text += has_mark + digits;
    return text[strspn(text, " \u00A0\u202F%")] ? -1 : 2 * (int)digits + has_mark;
}

static Column *measure_columns(const Page *page, const Node *header, size_t count) {
    Column *columns = NEW_ARRAY(page->arena, Column, count);
    for (const Node *row = header->next; row; row = row->next) {
        Column *column = columns;
        FOR_EACH_CHILD(cell, row) {
            int tail = tail_of(page, node_plain_text(page->arena, cell));
            column->numbers += tail >= 0;
            column->others += tail < 0 && cell->first;
            column->longest_tail = MAX(column->longest_tail, tail);
            column++;
        }
    }
    return columns;
}

static void write_cell(Page *page, const Node *cell, const Column *column, bool in_header) {
    static const char *const classes[] = {[ALIGN_CENTRE] = "centre", [ALIGN_RIGHT] = "right"};
    Alignment alignment = cell->as.alignment;
    bool is_numeric = (alignment == ALIGN_DEFAULT || alignment == ALIGN_RIGHT) &&
                      column->numbers > column->others;
    bool heads_column = in_header && cell->first;
    open_tag(page, heads_column ? "th" : "td", cell, is_numeric ? "numeric" : classes[alignment]);
    int tail = is_numeric && !in_header ? tail_of(page, node_plain_text(page->arena, cell)) : -1;
    if (tail >= 0 && tail < column->longest_tail)
        buffer_printf(&page->out, " style=\"--pad:%d\"", column->longest_tail - tail);
    put(page, ">");
    write_children(page, cell);
    put(page, heads_column ? "</th> " : "</td> ");
}

static void write_row(Page *page, const Node *row, const Column *columns, bool in_header) {
    put(page, "<tr>");
    FOR_EACH_CHILD(cell, row)
        write_cell(page, cell, columns++, in_header);
    put(page, "</tr>\n");
}

void write_table(Page *page, const Node *table) {
    const Node *header = node_caption(table) ? table->first->next : table->first;
    if (!header)
        return;
    size_t count = 0;
    FOR_EACH_CHILD(cell, header)
        count++;
    const Column *columns = measure_columns(page, header, count);

    open_tag(page, "figure", table, count > WIDE_TABLE_COLUMNS ? "table wide" : "table");
    put(page, ">");
    write_caption(page, table, "figcaption");
    put(page, "<div class=\"scroll\"><table>\n<thead>");
    write_row(page, header, columns, true);
    put(page, "</thead>\n<tbody>\n");
    size_t rows_left = page->is_copy ? PREVIEWED_ROWS : SIZE_MAX;
    const Node *row = header->next;
    for (; row && rows_left--; row = row->next)
        write_row(page, row, columns, false);
    if (row)
        buffer_printf(&page->out, "<tr><td class=\"centre\" colspan=\"%zu\">…</td></tr>\n", count);
    put(page, "</tbody></table></div></figure>\n");
}

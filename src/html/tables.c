/* A column of numbers is set flush right, and each cell is padded by the digits that it lacks
 * after the decimal mark. The cells' text stays whole. */
#include "doc/columns.h"
#include "html/nodes.h"

enum { PREVIEWED_ROWS = 12, WIDE_TABLE_COLUMNS = 6 };

typedef struct {
    bool is_numeric;
    int widest_fraction;
} Column;

/* The width of what follows a number's whole part, in halves of a digit. It is a guess for any
 * character but digits and the decimal mark. */
static int fraction_width(const Page *page, const Node *cell) {
    const char *fraction = cell_fraction(page->arena, cell, page->language);
    int width = 0;
    for (; fraction && *fraction; fraction = g_utf8_next_char(fraction))
        width += g_ascii_isdigit(*fraction) ||
                         g_unichar_type(g_utf8_get_char(fraction)) == G_UNICODE_MATH_SYMBOL
                     ? 2
                     : 1;
    return width;
}

static Column *measure_columns(const Page *page, const Node *table) {
    const bool *numeric = numeric_columns(page->arena, table, page->language);
    Column *columns = NEW_ARRAY(page->arena, Column, table_column_count(table));
    for (const Node *row = table_header(table)->next; row; row = row->next) {
        size_t i = 0;
        for (const Node *cell = row->first; cell; cell = cell->next, i++) {
            columns[i].is_numeric = numeric[i] && cell->as.alignment != ALIGN_CENTRE;
            int width = columns[i].is_numeric ? fraction_width(page, cell) : 0;
            columns[i].widest_fraction = MAX(columns[i].widest_fraction, width);
        }
    }
    return columns;
}

static void write_cell(Page *page, const Node *cell, const Column *column, bool in_header) {
    static const char *const classes[] = {[ALIGN_CENTRE] = "centre", [ALIGN_RIGHT] = "right"};
    bool heads_column = in_header && cell->first;
    open_tag(page, heads_column ? "th" : "td", cell,
             column->is_numeric ? "numeric" : classes[cell->as.alignment]);
    int lacking =
        column->is_numeric && !in_header ? column->widest_fraction - fraction_width(page, cell) : 0;
    if (lacking)
        buffer_printf(&page->out, " style=\"--pad:%d\"", lacking);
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
    size_t count = table_column_count(table);
    if (!count)
        return;
    const Node *header = table_header(table);
    const Column *columns = measure_columns(page, table);

    open_tag(page, "figure", table, count > WIDE_TABLE_COLUMNS ? "table wide" : "table");
    put(page, ">");
    write_caption(page, table, "figcaption");
    put(page, "<div class=\"scroll\"><table>\n<thead>");
    write_row(page, header, columns, true);
    put(page, "</thead>\n<tbody>\n");
    size_t rows_left = page->is_copy ? PREVIEWED_ROWS : SIZE_MAX;
    const Node *row = header->next;
    for (; row && rows_left; row = row->next, rows_left--)
        write_row(page, row, columns, false);
    if (row)
        buffer_printf(&page->out, "<tr><td class=\"centre\" colspan=\"%zu\">…</td></tr>\n", count);
    put(page, "</tbody></table></div></figure>\n");
}

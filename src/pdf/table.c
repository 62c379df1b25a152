/* Tables: columns sized to their contents, numbers aligned on the decimal mark, and rules only
 * above, below and under the header. */
#include "doc/columns.h"
#include "pdf/blocks.h"
#include "pdf/inlines.h"

#include <math.h>

/* A page may break between slices of this many lines within a tall row. */
enum { SLICE_LINES = 8 };
static const float SMALLEST_PICTURE = 4, NARROWEST_SPAN = 16; /* ems */
static const float TALLEST_FLOAT = 0.45f;

typedef struct {
    Widths widths;
    float whole, fraction; /* in a column of numbers: the widest on each side of the mark */
    float x, width;
} Track;

typedef struct {
    Column column; /* for the text of cells */
    Arena *scratch;
    const Node *header;
    size_t count;
    Track *tracks;
    const bool *numeric;
    float gap, width; /* between columns, and of them all */
    float scale;      /* below 1 if the table cannot fit the page otherwise */
} Table;

static Paragraph cell_paragraph(Column column, const Node *cell, bool is_header) {
    column.look.text.typeface.bold = is_header;
    Paragraph paragraph = paragraph_new(column);
    paragraph_add_node(&paragraph, cell);
    add_inlines(&paragraph, column.look, cell);
    return paragraph;
}

/* The width of a number from its decimal mark on; negative if the cell holds no number. */
static float fraction_width(const Table *table, const Node *cell) {
    Layout *layout = table->column.layout;
    const char *fraction = cell_fraction(table->scratch, cell, layout->language);
    if (!fraction)
        return -1;
    Look look = table->column.look;
    FOR_EACH_NODE(node, cell) {
        look.text.typeface.bold |= node->kind == NODE_STRONG;
        if (node->kind == NODE_CODE)
            look = look_of_code(look);
        if (node->kind == NODE_MATH)
            look.text.typeface = (Typeface){.family = FAMILY_MATH};
    }
    /* What follows in TeX cannot be measured as text, so such a number just ends with the others.
     */
    return strchr(fraction, '\\') ? 0 : shape_words(layout, look, fraction)->width;
}

static Widths widths_of(Column column, const Node *cell, bool is_header) {
    Paragraph paragraph = cell_paragraph(column, cell, is_header);
    Widths widths = paragraph_widths(&paragraph);
    paragraph_discard(&paragraph);
    return widths;
}

static bool holds_picture(const Node *cell) {
    FOR_EACH_NODE(node, cell)
        if (node_is_picture(node))
            return true;
    return false;
}

static size_t span_from(const Table *table, const Node *cell, size_t index) {
    return MIN((size_t)cell_reach(cell, "colspan"), table->count - index);
}

static void measure_cell(const Table *table, const Node *cell, size_t index) {
    bool is_header = cell->parent == table->header;
    Widths widths = widths_of(table->column, cell, is_header);
    if (holds_picture(cell)) { /* it shrinks to its column, so that the text need not */
        Column narrow = table->column;
        narrow.width = SMALLEST_PICTURE * em(narrow);
        widths.least = widths_of(narrow, cell, is_header).least;
    }
    Track *track = &table->tracks[index];
    size_t span = span_from(table, cell, index);
    if (span > 1) { /* it wraps within the columns that the other rows make */
        for (size_t i = 0; i < span; i++) {
            float share =
                MAX(widths.least, MIN(widths.most, NARROWEST_SPAN * em(table->column))) / span;
            track[i].widths.least = MAX(track[i].widths.least, widths.least / span);
            track[i].widths.most = MAX(track[i].widths.most, share);
        }
        return;
    }
    float fraction = table->numeric[index] && !is_header ? fraction_width(table, cell) : -1;
    if (fraction >= 0) {
        track->fraction = MAX(track->fraction, fraction);
        track->whole = MAX(track->whole, widths.most - fraction);
        widths.least = widths.most = track->whole + track->fraction;
    }
    track->widths.least = MAX(track->widths.least, widths.least);
    track->widths.most = MAX(track->widths.most, widths.most);
}

/* Gives each column its width at this `level`, and returns the table's. The square root shares the
 * room so that wrapped columns come out of similar heights without the short ones starving. */
static float size_tracks(Table *table, float level) {
    float x = table->gap / 2;
    for (size_t i = 0; i < table->count; i++) {
        Track *track = &table->tracks[i];
        track->x = x;
        track->width = 0.05f + CLAMP(level * sqrtf(track->widths.most), track->widths.least,
                                     track->widths.most);
        x += track->width + table->gap;
    }
    return table->width = x - table->gap / 2;
}

static void fit_tracks(Table *table) {
    float room = table->column.width, low = 0, high = 1000;
    table->gap = 1.5f * em(table->column);
    float excess = size_tracks(table, high) - room;
    if (excess > 0 && table->count)
        table->gap =
            MAX(0.9f * em(table->column), table->gap - (excess + 0.1f) / (float)table->count);
    for (int step = 0; step < 24; step++) {
        float middle = (low + high) / 2;
        *(size_tracks(table, middle) > room ? &high : &low) = middle;
    }
    table->scale = MIN(1, room / size_tracks(table, low));
}

static Flow *set_cell(const Table *table, const Tag *row_tag, const Node *cell, size_t index) {
    const Track *track = &table->tracks[index];
    bool is_header = cell->parent == table->header;
    Column column = table->column;
    column.flow = flow_new(column.layout);
    column.tag = row_tag;
    column.x = track->x;
    const Track *last = track + span_from(table, cell, index) - 1;
    column.width = last->x + last->width - track->x;
    column.alignment = cell->as.alignment ? cell->as.alignment : ALIGN_LEFT;
    if (last != track && is_header) {
        column.alignment = ALIGN_CENTRE;
    } else if (last == track && table->numeric[index]) {
        /* The numbers form a block, in the middle of the column unless it is aligned right. */
        bool is_right = cell->as.alignment == ALIGN_RIGHT;
        float fraction = is_header ? -1 : fraction_width(table, cell);
        column.alignment = is_right || fraction >= 0 ? ALIGN_RIGHT : ALIGN_CENTRE;
        if (fraction >= 0)
            column.x -= track->fraction - fraction +
                        (is_right ? 0 : (track->width - track->whole - track->fraction) / 2);
    }
    Paragraph paragraph = cell_paragraph(column, cell, is_header);
    paragraph_set(&paragraph, is_header ? "TH" : "TD");
    flow_finish(column.flow);
    return column.flow;
}

/* The lines of each cell from `first` on, with their first baselines level. Text beside a picture
 * starts at its top. */
static Row slice_of(const Table *table, Flow *const *cells, size_t first) {
    Arena *arena = table->column.layout->arena;
    float baseline = 0;
    for (size_t i = 0; i < table->count; i++)
        if (first < cells[i]->rows.count &&
            cells[i]->rows.items[first]->height < 2 * table->column.line_height)
            baseline = MAX(baseline, cells[i]->rows.items[first]->height);
    Row slice = {.box = box_group(arena), .depth = table->column.line_height};
    for (size_t i = 0; i < table->count; i++) {
        const Rows *lines = &cells[i]->rows;
        float y = first < lines->count ? MAX(baseline - lines->items[first]->height, 0) : 0;
        for (size_t j = first; j < MIN(lines->count, first + SLICE_LINES); j++) {
            row_place(arena, &slice, lines->items[j], 0, y);
            y += row_extent(lines->items[j]);
        }
    }
    if (table->scale < 1) {
        slice.box = box_scaled(arena, slice.box, table->scale);
        slice.depth *= table->scale;
    }
    return slice;
}

/* Returns how many lines the row has. */
static size_t set_row(const Table *table, Column column, const Node *row) {
    const Tag *tag = column_tagged(column, "TR").tag;
    Flow **cells = NEW_ARRAY(table->scratch, Flow *, table->count);
    size_t index = 0, lines = 1;
    FOR_EACH_CHILD(cell, row) {
        cells[index] = set_cell(table, tag, cell, index);
        lines = MAX(lines, cells[index]->rows.count);
        index++;
    }
    for (size_t first = 0; first < lines; first += SLICE_LINES) {
        Row slice = slice_of(table, cells, first);
        if (first)
            flow_penalty(column.flow, BREAK_IN_SHORT_BLOCK);
        flow_add_stack(column.flow, &slice, column.x, column.frame);
    }
    return lines;
}

static void set_table_rule(Column column, float thickness, float space) {
    flow_space(column.flow, space);
    flow_penalty(column.flow, PENALTY_NEVER);
    set_rule(column, thickness, ink(column, INK_TEXT));
}

static bool has_words(const Node *row) {
    FOR_EACH_CHILD(cell, row)
        if (cell->first)
            return true;
    return false;
}

/* The top rule, the header and the rule below it, as one row. */
static Row *set_header(const Table *table, Column column, float space) {
    Column header = column;
    header.flow = flow_new(column.layout);
    header.frame = NULL;
    set_table_rule(header, 0.8f, 0);
    flow_space(header.flow, space);
    if (has_words(table->header)) {
        set_row(table, header, table->header);
        set_table_rule(header, 0.4f, space);
        flow_space(header.flow, space);
    }
    flow_pad(header.flow, 0, NULL);
    const Rows *rows = &header.flow->rows;
    Row stack = rows_stack(column.layout->arena, rows->items, rows->count, 1, NULL);
    return flow_add_stack(column.flow, &stack, 0, column.frame);
}

static void set_rows(const Table *table, Column column) {
    Flow *flow = column.flow;
    float width = table->width * table->scale, space = 0.28f * em(table->column) * table->scale;
    column.x += (column.width - width) / 2;
    column.width = width;
    Row *repeated = NEW(flow->arena, Row);
    const Row *header = set_header(table, column, space);
    *repeated = (Row){header->box, .depth = header->depth, .frame = header->frame};

    bool wraps = false;
    for (size_t i = 0; i < table->count; i++)
        wraps |= table->tracks[i].width < table->tracks[i].widths.most;
    size_t first = flow->rows.count;
    flow_penalty(flow, PENALTY_NEVER);
    for (const Node *row = table->header->next; row; row = row->next) {
        set_row(table, column, row);
        flow_space(flow, wraps ? 1.5f * space : 0.4f * space);
    }
    flow_bind(flow, first, 0, wraps ? 1 : 2);
    bool is_worth_repeating = header->depth < flow->tallest / 4;
    for (size_t i = first; i < flow->rows.count && is_worth_repeating; i++)
        flow->rows.items[i]->header = repeated;
    flow->next.space = 0;
    set_table_rule(column, 0.8f, space);
}

void set_table(Column column, const Node *node) {
    Layout *layout = column.layout;
    Table table = {.column = column_sized(column, 0.92f * em(column)),
                   .scratch = arena_new(),
                   .header = table_header(node),
                   .count = table_column_count(node)};
    table.column.frame = NULL;
    table.tracks = NEW_ARRAY(table.scratch, Track, table.count);
    table.numeric = numeric_columns(table.scratch, node, layout->language);
    for (const Node *row = table.header; row; row = row->next) {
        size_t index = 0;
        FOR_EACH_CHILD(cell, row)
            measure_cell(&table, cell, index++);
    }
    fit_tracks(&table);

    Column apart = column_tagged(column, "Table");
    apart.flow = flow_new(layout);
    flow_anchor(apart.flow, node);
    if (set_caption(apart, node)) {
        flow_space(apart.flow, 0.4f * column.line_height);
        flow_penalty(apart.flow, PENALTY_NEVER);
    }
    if (table.count)
        set_rows(&table, apart);
    arena_free(table.scratch);
    set_exhibit(column, apart.flow, node, TALLEST_FLOAT);
}

void set_exhibit(Column column, Flow *apart, const Node *node, float tallest_float) {
    flow_finish(apart);
    const Rows *rows = &apart->rows;
    if (node->number && !column.nested &&
        rows_extent(rows->items, rows->count) < tallest_float * column.layout->style->height) {
        set_apart(column, apart, node);
        return;
    }
    size_t first = column.flow->rows.count;
    flow_space(column.flow, 1.3f * block_space(column));
    flow_append(column.flow, apart);
    bind_block(column, first);
    flow_space(column.flow, 1.3f * block_space(column));
}

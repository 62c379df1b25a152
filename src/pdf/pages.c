/* Pages are filled one after another. Of the places where a page can end, the one is taken whose
 * penalty and empty space, with those of the next two pages, cost least. */
#include "pdf/pages.h"

#include <math.h>

/* The spaces between blocks give a little, so that facing pages can end level. */
static const float MOST_SHRINK = 0.15f, MOST_STRETCH = 0.45f;
/* They shrink further, at a cost, if that saves a bad break or a last page of a few lines. */
static const float TIGHT_SHRINK = 0.4f;
enum { TIGHT_PAGE = 350, SPARSE_LAST_PAGE = 1200, PAGES_AHEAD = 2, EARLIER_ENDINGS = 2 };
/* The cost of n empty lines at a page's foot is EMPTY_LINES * n². Within a paragraph, where a
 * reader expects the text to go on, those past the first few cost far more. */
enum { EMPTY_LINES = 8, EMPTY_LINES_IN_PARAGRAPH = 400, LINES_UNNOTICED = 2 };
/* Of a page's height; footnotes that need more run on to the next page. */
static const float MOST_NOTES = 0.5f;
enum { SHORTEST_DIVIDED_NOTE = 6 }; /* lines */

/* Rows in order, of which those from `next` on are not yet on a page. */
typedef struct {
    Rows rows;
    size_t next;
} Queue;

typedef struct {
    Layout *layout;
    Arena *scratch;
    Queue text, floats, notes;
    Rows page; /* the text of the page being filled */
    const Node *section;
    float shrink;
} Cutter;

/* How far the filling of a page has come. Going back to an earlier state only drops rows. */
typedef struct {
    size_t text_next, floats_count, notes_count, page_count;
    size_t notes_end;                  /* the notes before this one are on the page */
    float text, spaces, notes, asides; /* heights; `spaces` is the part of `text` that gives */
    double cost;                       /* of ending the page here */
} Fill;

/* One way to fill a page. */
typedef struct {
    float shrink;
    size_t limit; /* the next page starts before this row of the text */
    double cost;
} Plan;

static bool is_waiting(const Queue *queue) {
    return queue->next < queue->rows.count;
}

static float notes_gap(const PageStyle *style) {
    return 1.3f * style->line_height;
}

static float spare_height(const Cutter *cutter, const Fill *fill) {
    const PageStyle *style = cutter->layout->style;
    return style->height - fill->text - (fill->notes > 0 ? fill->notes + notes_gap(style) : 0);
}

static bool overflows(const Cutter *cutter, const Fill *fill) {
    return spare_height(cutter, fill) + cutter->shrink * fill->spaces < -0.01f ||
           fill->asides > cutter->layout->style->height + cutter->layout->style->line_height;
}

static void take_notes(const Cutter *cutter, Fill *fill, float most) {
    Row *const *notes = cutter->notes.rows.items;
    for (; fill->notes_end < fill->notes_count; fill->notes_end++) {
        size_t i = fill->notes_end;
        float height =
            rows_gap(i > cutter->notes.next ? notes[i - 1] : NULL, notes[i]) + row_extent(notes[i]);
        if (fill->notes + height > most)
            return;
        fill->notes += height;
    }
}

static void go_back(Cutter *cutter, const Fill *fill) {
    cutter->text.next = fill->text_next;
    cutter->floats.rows.count = fill->floats_count;
    cutter->notes.rows.count = fill->notes_count;
    cutter->page.count = fill->page_count;
}

/* Puts a row on the page with all that it brings along, and says whether it fits. The first row
 * always does: its footnotes wait if they must. */
static bool take_row(Cutter *cutter, Fill *fill, Row *row) {
    const PageStyle *style = cutter->layout->style;
    Fill with = *fill;
    float gap = rows_gap(cutter->page.count ? vec_last(&cutter->page) : NULL, row);
    with.text += gap + row_extent(row);
    with.spaces += gap;
    vec_push(cutter->scratch, &cutter->page, row);
    with.page_count++;
    for (size_t i = 0; i < row->asides.count; i++)
        with.asides += row_extent(row->asides.items[i]) + style->line_height;
    vec_push_all(cutter->scratch, &cutter->notes.rows, row->notes);
    with.notes_count += row->notes.count;
    bool may_run_on = row->notes.count >= SHORTEST_DIVIDED_NOTE || !fill->page_count;
    float room = may_run_on ? style->height - with.text - notes_gap(style) : style->height;
    take_notes(cutter, &with, MIN(room, MOST_NOTES * style->height));
    bool notes_start =
        with.notes_end >= fill->notes_count + MIN(row->notes.count, 2) || !row->notes.count;
    if (fill->page_count && (overflows(cutter, &with) || !notes_start)) {
        go_back(cutter, fill);
        return false;
    }
    *fill = with;
    return true;
}

static double empty_lines(const Cutter *cutter, const Fill *fill) {
    return MAX(0, spare_height(cutter, fill)) / cutter->layout->style->line_height;
}

static double cost_of_ending(const Cutter *cutter, const Fill *fill, int penalty) {
    double lines = empty_lines(cutter, fill);
    return EMPTY_LINES * lines * lines + (penalty >= PENALTY_NEVER ? 1e7 : penalty);
}

/* What is added if the next row is a further line of a paragraph or listing: one that is bound to
 * the line above, with no space between them. */
static double cost_of_interrupting(const Cutter *cutter, const Fill *fill, const Row *next) {
    if (next->space > 0 || next->penalty <= 0)
        return 0;
    double lines = MAX(0, empty_lines(cutter, fill) - LINES_UNNOTICED);
    return EMPTY_LINES_IN_PARAGRAPH * lines * lines;
}

static Fill start_page(Cutter *cutter) {
    cutter->page.count = 0;
    Fill fill = {cutter->text.next, cutter->floats.rows.count, cutter->notes.rows.count,
                 .notes_end = cutter->notes.next};
    while (is_waiting(&cutter->floats) &&
           take_row(cutter, &fill, cutter->floats.rows.items[cutter->floats.next]))
        cutter->floats.next++;
    return fill;
}

/* Takes the first row of text, under its table's header if it has one. */
static bool take_first_row(Cutter *cutter, Fill *fill, Row *row) {
    Fill before = *fill;
    if (row->header && take_row(cutter, fill, (Row *)row->header) && take_row(cutter, fill, row))
        return true;
    go_back(cutter, &before);
    *fill = before;
    return take_row(cutter, fill, row);
}

/* Whether the rest of the section is too short to fill the page without the float at hand. */
static bool would_leave_gap(const Cutter *cutter, const Fill *fill) {
    float gap = spare_height(cutter, fill) - 4 * cutter->layout->style->line_height;
    for (size_t i = fill->text_next + 1; i < cutter->text.rows.count && gap > 0; i++) {
        const Row *row = cutter->text.rows.items[i];
        if (row->heading)
            break;
        gap -= row->floats ? 0 : row->space + row_extent(row);
    }
    return gap > 0;
}

/* Puts a float on the page, or else leaves it waiting for the next. */
static bool take_float(Cutter *cutter, Fill *fill, Row *row) {
    if (!is_waiting(&cutter->floats)) {
        if (take_row(cutter, fill, row))
            return true;
        for (Row *smaller = would_leave_gap(cutter, fill) ? row->smaller : NULL; smaller;
             smaller = smaller->smaller)
            if (take_row(cutter, fill, smaller))
                return true;
    }
    vec_push(cutter->scratch, &cutter->floats.rows, row);
    fill->floats_count++;
    return false;
}

/* Whether a page that began with this row would begin in the middle of a frame or a table. */
static bool continues_block(const Row *row) {
    return row->header || (row->frame && (row->box || row->frame->parent));
}

static Fill best_ending(Cutter *cutter, Fill fill, size_t limit) {
    Fill best = fill;
    best.cost = INFINITY;
    bool is_bound = false; /* a float that has left was bound to the row before it */
    for (size_t first = fill.text_next; fill.text_next < cutter->text.rows.count;
         fill.text_next++) {
        Row *row = cutter->text.rows.items[fill.text_next];
        /* A waiting float goes to the top of the next page, and must not land inside a block. */
        is_bound |= is_waiting(&cutter->floats) && continues_block(row);
        fill.cost = cost_of_ending(cutter, &fill, is_bound ? PENALTY_NEVER : row->penalty) +
                    cost_of_interrupting(cutter, &fill, row);
        if (fill.page_count && fill.cost <= best.cost && fill.text_next < limit)
            best = fill;
        if (fill.text_next >= limit || (row->heading && is_waiting(&cutter->floats)))
            return best;
        if (row->floats) {
            is_bound =
                !take_float(cutter, &fill, row) && (is_bound || row->penalty >= PENALTY_NEVER);
            continue;
        }
        is_bound = false;
        if (!(fill.text_next == first ? take_first_row : take_row)(cutter, &fill, row))
            return best;
    }
    fill.cost = is_waiting(&cutter->floats) ? cost_of_ending(cutter, &fill, 0) : 0;
    return fill;
}

static Fill fill_page(Cutter *cutter, Plan plan) {
    cutter->shrink = MOST_SHRINK;
    Fill fill = start_page(cutter);
    cutter->shrink = plan.shrink;
    fill = best_ending(cutter, fill, plan.limit);
    go_back(cutter, &fill);
    if (!fill.page_count) /* only footnotes are left, and they may have the whole page */
        take_notes(cutter, &fill, cutter->layout->style->height + 0.01f);
    return fill;
}

static bool has_more_text(const Cutter *cutter) {
    return is_waiting(&cutter->text) || is_waiting(&cutter->floats);
}

static double cost_of_last_page(const Cutter *cutter, const Fill *fill) {
    return fill->text < cutter->layout->style->height / 6 ? SPARSE_LAST_PAGE : 0;
}

/* Tries a tight page, the best ordinary one and some shorter ones. A copy of the cutter only adds
 * past the ends of its queues, so the trials leave the original as it was. */
static Plan choose_plan(const Cutter *cutter, int pages_ahead) {
    Plan plan = {TIGHT_SHRINK, SIZE_MAX, TIGHT_PAGE}, best = {MOST_SHRINK, SIZE_MAX, INFINITY};
    for (int i = 0; i < 2 + (pages_ahead ? EARLIER_ENDINGS : 0); i++) {
        Cutter trial = *cutter;
        Fill fill = fill_page(&trial, plan);
        if (!has_more_text(&trial))
            return (Plan){plan.shrink, plan.limit, cost_of_last_page(cutter, &fill)};
        trial.notes.next = fill.notes_end;
        plan.cost += fill.cost;
        if (pages_ahead && plan.cost < best.cost)
            plan.cost += choose_plan(&trial, pages_ahead - 1).cost;
        best = plan.cost < best.cost ? plan : best;
        plan = (Plan){MOST_SHRINK, i ? fill.text_next : SIZE_MAX, 0};
    }
    return best;
}

/* Each aside starts beside its row, or as near as the others and the page's foot allow. */
static Row place_asides(const Cutter *cutter, const float *tops) {
    const PageStyle *style = cutter->layout->style;
    Arena *arena = cutter->layout->arena;
    VEC(Placed) places = {0};
    Rows asides = {0};
    float free_from = 0, gap = 0.8f * style->line_height;
    for (size_t i = 0; i < cutter->page.count; i++) {
        const Row *row = cutter->page.items[i];
        for (size_t j = 0; j < row->asides.count; j++) {
            /* The aside's text is smaller; this levels the first baselines. */
            float y = MAX(free_from, tops[i] + 0.17f * style->line_height);
            vec_push(cutter->scratch, &asides, row->asides.items[j]);
            vec_push(cutter->scratch, &places, (Placed){.y = y});
            free_from = y + row_extent(row->asides.items[j]) + gap;
        }
    }
    float free_until = style->height;
    for (size_t i = asides.count; i-- > 0;) {
        places.items[i].y =
            MAX(0, MIN(places.items[i].y, free_until - row_extent(asides.items[i])));
        free_until = places.items[i].y - gap;
    }
    Row margin = {.box = box_group(arena)};
    for (size_t i = 0; i < asides.count; i++)
        row_place(arena, &margin, asides.items[i], 0, places.items[i].y);
    return margin;
}

static void place_notes(Cutter *cutter, const Fill *fill, Row *text) {
    const PageStyle *style = cutter->layout->style;
    Arena *arena = cutter->layout->arena;
    if (fill->notes_end == cutter->notes.next)
        return;
    Row notes = rows_stack(arena, cutter->notes.rows.items + cutter->notes.next,
                           fill->notes_end - cutter->notes.next, 1, NULL);
    cutter->notes.next = fill->notes_end;
    Box *line = box_rule(arena, style->width / 5, 0.4f, 0);
    line->colour = style->inks[INK_MUTED];
    Row rule = {.box = tag_box(arena, NULL, line)};
    float top = style->height - notes.depth;
    row_place(arena, text, &rule, 0, top - 0.3f * style->line_height);
    row_place(arena, text, &notes, 0, top);
}

static const Node *section_of_page(Cutter *cutter) {
    const Node *first = NULL;
    for (size_t i = 0; i < cutter->page.count; i++) {
        const Node *heading = cutter->page.items[i]->heading;
        if (heading && heading->as.level <= 2) {
            first = first ? first : heading;
            cutter->section = heading;
        }
    }
    return first ? first : cutter->section;
}

static Page assemble_page(Cutter *cutter, const Fill *fill) {
    Arena *arena = cutter->layout->arena;
    float share = fill->spaces > 0 ? spare_height(cutter, fill) / fill->spaces : 0;
    bool is_last = !has_more_text(cutter);
    float spread = 1 + (share < 0 || (!is_last && share <= MOST_STRETCH) ? share : 0);
    float *tops = NEW_ARRAY(cutter->scratch, float, cutter->page.count);
    Row text = rows_stack(arena, cutter->page.items, cutter->page.count, spread, tops);
    Row margin = place_asides(cutter, tops);
    place_notes(cutter, fill, &text);
    vec_push_all(arena, &text.anchors, margin.anchors);
    return (Page){text.box, margin.box, text.anchors, section_of_page(cutter), NULL};
}

static Rows room_for_rows(Arena *arena, size_t count) {
    return (Rows){.items = NEW_ARRAY(arena, Row *, count), .capacity = count};
}

/* Its lists have all the room that they can need, so they never move and copies can share them. */
static Cutter cutter_new(Layout *layout, const Rows *text) {
    size_t notes = 0;
    for (size_t i = 0; i < text->count; i++)
        for (const Row *row = text->items[i]; row; row = row->smaller)
            notes += row->notes.count;
    Arena *scratch = arena_new();
    return (Cutter){layout,
                    scratch,
                    .text.rows = *text,
                    .floats.rows = room_for_rows(scratch, text->count),
                    .notes.rows = room_for_rows(scratch, notes),
                    .page = room_for_rows(scratch, text->count + 1)}; /* and a repeated header */
}

Pages pages_cut(Layout *layout, Flow *flow) {
    flow_finish(flow);
    Cutter cutter = cutter_new(layout, &flow->rows);
    Pages pages = {0};
    do {
        Fill fill = fill_page(&cutter, choose_plan(&cutter, PAGES_AHEAD));
        vec_push(layout->arena, &pages, assemble_page(&cutter, &fill));
    } while (has_more_text(&cutter) || is_waiting(&cutter.notes));
    arena_free(cutter.scratch);
    return pages;
}

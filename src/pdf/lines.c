/* Breaks a paragraph's pieces into lines, and makes each line a row. */
#include "pdf/blocks.h"
#include "pdf/breaks.h"
#include "pdf/paragraph.h"

#include <math.h>

enum { AT_HYPHEN = 110, AT_RAGGED_HYPHEN = 250, WITHIN_PARAGRAPH = 5, RUNT_LINE = 250 };

/* Words are hyphenated only if without that some line would use more of its stretch than this, or
 * end at a place that is worse than a hyphen. */
static const double TOLERANCE = 0.85;
/* A line that would need more is left short, which looks better than holes. */
static const float MOST_STRETCH = 4.5f;

static const char SOFT_HYPHEN[] = "\xC2\xAD";

/* Where a word may be divided. */
typedef struct {
    const Language *language;
    VEC(Glyph) cuts; /* `bytes` into the word's text, and `x` into its box */
} Divisions;

static uint64_t soft_hyphen_points(const char *text) {
    uint64_t points = 0;
    for (const char *at = text; (at = strstr(at, SOFT_HYPHEN)) && (at += 2) - text < 64;)
        points |= *at ? (uint64_t)1 << (at - text) : 0;
    return points;
}

static const Divisions *divisions_of(Layout *layout, const Box *word) {
    Divisions *divisions = g_hash_table_lookup(layout->divisions, word);
    if (divisions && divisions->language == layout->language)
        return divisions;
    divisions = NEW(layout->kept, Divisions);
    divisions->language = layout->language;
    g_hash_table_insert(layout->divisions, (void *)word, divisions);
    uint64_t points = soft_hyphen_points(word->run.text);
    if (!points && layout->style->hyphenate)
        points = hyphenation_points(layout->hyphenator, layout->language, word->run.text);

    /* A cut inside a ligature is placed in proportion: the parts are shaped anew if it is chosen.
     */
    size_t offset = 0;
    for (size_t i = 0; points && i < word->run.count; i++) {
        Glyph glyph = word->run.glyphs[i];
        float width = (i + 1 < word->run.count ? word->run.glyphs[i + 1].x : word->width) - glyph.x;
        for (size_t byte = 0; byte < glyph.bytes && offset < 64; byte++, offset++)
            if (points >> offset & 1)
                vec_push(layout->kept, &divisions->cuts,
                         (Glyph){.bytes = offset, .x = glyph.x + width * byte / glyph.bytes});
    }
    return divisions;
}

static void extend(Extent *extent, Item item) {
    extent->width += item.width;
    extent->stretch += item.stretch;
    extent->shrink += item.shrink;
}

static bool is_justified(const Paragraph *paragraph) {
    return paragraph->column.alignment == ALIGN_DEFAULT;
}

static void add_hyphen_points(const Paragraph *paragraph, Breakpoints *points, size_t index,
                              Extent before) {
    const Piece *piece = &paragraph->pieces.items[index];
    const Divisions *divisions = divisions_of(paragraph->column.layout, piece->item.box);
    for (size_t i = 0; i < divisions->cuts.count; i++) {
        Glyph cut = divisions->cuts.items[i];
        Breakpoint point = {before, before, is_justified(paragraph) ? AT_HYPHEN : AT_RAGGED_HYPHEN,
                            true,   index,  cut.bytes};
        point.start.width += cut.x;
        /* About as much of the hyphen as does not hang in the margin. */
        point.end.width += cut.x + 0.2f * piece->look->text.size;
        vec_push(paragraph->scratch, points, point);
    }
}

/* Discourages a last line of only a few letters. */
static void avoid_runt(const Paragraph *paragraph, Breakpoints *points) {
    double end = vec_last(points).end.width;
    for (size_t i = points->count - 1; i-- > 1;) {
        Breakpoint *point = &points->items[i];
        if (point->penalty == PENALTY_FORCED ||
            end - point->start.width > 2.5 * em(paragraph->column))
            return;
        point->penalty += RUNT_LINE;
    }
}

static Breakpoints find_breakpoints(const Paragraph *paragraph, bool hyphenate) {
    Breakpoints points = {0};
    vec_push(paragraph->scratch, &points, (Breakpoint){.start.width = -paragraph->indent});
    Extent sum = {0};
    bool after_break = false; /* only glue and penalties have followed the last breakpoint */
    for (size_t i = 0; i < paragraph->pieces.count; i++) {
        const Piece *piece = &paragraph->pieces.items[i];
        Item item = piece->item;
        bool breaks = item.kind == ITEM_PENALTY
                          ? item.penalty < PENALTY_NEVER
                          : item.kind == ITEM_GLUE && i > 0 && piece[-1].item.kind == ITEM_BOX;
        if (breaks && after_break && item.penalty == PENALTY_FORCED &&
            vec_last(&points).penalty != PENALTY_FORCED)
            vec_last(&points).penalty = PENALTY_FORCED;
        else if (breaks && (!after_break || item.penalty == PENALTY_FORCED))
            vec_push(paragraph->scratch, &points,
                     (Breakpoint){sum, sum, item.penalty, false, i, 0});
        if (hyphenate && piece->is_word)
            add_hyphen_points(paragraph, &points, i, sum);
        extend(&sum, is_justified(paragraph) ? item : (Item){.width = item.width});
        after_break = breaks || (after_break && (item.kind != ITEM_BOX || piece->node));
        if (after_break)
            vec_last(&points).start = sum;
    }
    if (!after_break)
        vec_push(paragraph->scratch, &points, (Breakpoint){.end = sum});
    vec_last(&points).penalty = PENALTY_FORCED;
    vec_last(&points).piece = paragraph->pieces.count;
    avoid_runt(paragraph, &points);
    return points;
}

typedef struct {
    const Paragraph *paragraph;
    const Tag *element; /* the paragraph's */
    const Tag *plain;   /* holds the text outside links */
    VEC(Piece) pieces;  /* of the current line */
} Setter;

/* The part of a word from byte `start` up to `end` with a hyphen; if `end` is 0, all the rest. */
static Piece part_of_word(const Paragraph *paragraph, Piece word, size_t start, size_t end) {
    const char *text = word.item.box->run.text + start;
    if (end)
        text = arena_printf(paragraph->scratch, "%.*s-", (int)(end - start), text);
    word.item = item_box(shape_text(paragraph->column.layout->shaper, word.look->text, text,
                                    strlen(text), (Span){0}));
    return word;
}

/* Takes the line's pieces, without the spaces at its ends. */
static void gather_line(Setter *setter, const Breakpoint *from, const Breakpoint *to) {
    const Paragraph *paragraph = setter->paragraph;
    setter->pieces.count = 0;
    bool started = false;
    for (size_t i = from->piece; i < to->piece + to->hyphen; i++) {
        Piece piece = paragraph->pieces.items[i];
        size_t start = i == from->piece ? from->offset : 0, end = i == to->piece ? to->offset : 0;
        if (start || end)
            piece = part_of_word(paragraph, piece, start, end);
        started |= piece.item.kind == ITEM_BOX && !piece.node;
        if (piece.node || (started && piece.item.kind != ITEM_PENALTY))
            vec_push(paragraph->scratch, &setter->pieces, piece);
    }
    for (size_t i = setter->pieces.count; i-- > 0;) {
        Piece *piece = &setter->pieces.items[i];
        if (piece->item.kind == ITEM_GLUE)
            *piece = (Piece){.item.kind = ITEM_GLUE};
        else if (!piece->node)
            break;
    }
}

/* Light punctuation hangs a little into the margin, so that the edge looks straight. */
static float overhang(const Setter *setter) {
    if (!setter->pieces.count || !vec_last(&setter->pieces).is_word)
        return 0;
    const Box *word = vec_last(&setter->pieces).item.box;
    if (word->kind != BOX_GLYPHS || !word->run.count ||
        !strchr("-.,", word->run.text[strlen(word->run.text) - 1]))
        return 0;
    return 0.45f * (word->width - word->run.glyphs[word->run.count - 1].x);
}

/* Sets the width of each glue, and returns what is still to spare. */
static float adjust_glue(Setter *setter, float width, bool is_full) {
    Extent sum = {0};
    Piece *fill = NULL;
    for (size_t i = 0; i < setter->pieces.count; i++) {
        extend(&sum, setter->pieces.items[i].item);
        fill = setter->pieces.items[i].fills ? &setter->pieces.items[i] : fill;
    }
    float spare = width - sum.width + (is_full ? overhang(setter) : 0);
    if (fill && spare > 0) {
        fill->item.width += spare;
        return 0;
    }
    float stretch =
        is_full && spare > 0 && sum.stretch > 0 ? MIN(spare / sum.stretch, MOST_STRETCH) : 0;
    /* Divided words were measured roughly, so a line may need a little more than its shrink. */
    float shrink = spare < 0 && sum.shrink > 0 ? MIN(-spare / sum.shrink, 1.5f) : 0;
    for (size_t i = 0; i < setter->pieces.count; i++) {
        Item *item = &setter->pieces.items[i].item;
        item->width += item->stretch * stretch - item->shrink * shrink;
    }
    return spare - sum.stretch * stretch + sum.shrink * shrink;
}

static void place_stripe(Column column, Box *line, const Piece *piece, float x, float above,
                         float thickness, Rgb colour) {
    Arena *arena = column.layout->arena;
    float size = piece->look->text.size;
    Box *stripe = box_rule(arena, piece->item.width, above * size, (thickness - above) * size);
    stripe->colour = colour;
    box_place(arena, line, stripe, x, -piece->look->raise);
}

static void place_piece(Column column, Box *line, const Piece *piece, float x) {
    static const Look plain = {.colour = 0};
    Arena *arena = column.layout->arena;
    const Look *look = piece->look ? piece->look : &plain;
    if (look->highlighted)
        place_stripe(column, line, piece, x, 0.75f, 1, ink(column, INK_HIGHLIGHT));
    const Box *box = piece->item.box;
    if (box && look->colour && !box->colour)
        box = box_coloured(arena, box, look->colour);
    if (box)
        box_place(arena, line, box, x, -look->raise);
    if (look->struck)
        place_stripe(column, line, piece, x, 0.27f, 0.045f, look->colour);
    if (look->underlined)
        place_stripe(column, line, piece, x, -0.12f, 0.045f, look->colour);
}

static bool is_link(const Look *look) {
    return look && (look->target || look->address);
}

static Box *link_mark(const Setter *setter, const Look *look) {
    Column column = setter->paragraph->column;
    Tag *tag = tag_new(column.layout->kept, setter->element, "Link");
    tag->target = look->target;
    tag->address = look->address;
    return tag_mark(column.layout->arena, tag);
}

static Box *build_line(const Setter *setter) {
    Column column = setter->paragraph->column;
    Arena *arena = column.layout->arena;
    Box *line = box_group(arena), *mark = NULL;
    line->children.capacity = setter->pieces.count + 1;
    line->children.items = NEW_ARRAY(arena, Placed, line->children.capacity);
    const Tag *tag = NULL;
    float x = 0;
    for (size_t i = 0; i < setter->pieces.count; i++) {
        const Piece *piece = &setter->pieces.items[i];
        const Look *look = piece->look;
        bool linked = is_link(look) && !column.echo;
        if (piece->item.box &&
            (linked ? !tag || tag->target != look->target || tag->address != look->address
                    : tag != setter->plain)) {
            mark = linked ? link_mark(setter, look) : tag_mark(arena, setter->plain);
            tag = mark->mark;
            box_place(arena, line, mark, x, 0);
        }
        if (linked && mark)
            *mark = (Box){BOX_MARK, .width = mark->width + piece->item.width,
                          .height = 0.8f * em(column), .depth = 0.25f * em(column), .mark = tag};
        place_piece(column, line, piece, x);
        x += piece->item.width;
    }
    line->width = x;
    return line;
}

static void add_line(Setter *setter, float indent, bool is_full) {
    Column column = setter->paragraph->column;
    float width = column.width - indent, spare = adjust_glue(setter, width, is_full);
    Box *line = build_line(setter);
    if (spare < -0.5f)
        line = box_scaled(column.layout->arena, line, width / line->width);
    float share = column.alignment == ALIGN_CENTRE ? 0.5f : column.alignment == ALIGN_RIGHT ? 1 : 0;
    Row *row = flow_add(column.flow, line, column.x + indent + share * MAX(spare, 0), column.frame);

    /* Lines keep their distance unless their ink would come too close. */
    float height = 0.25f * em(column) + column.line_height / 2;
    row->height = MAX(height, row->height);
    row->depth = MAX(column.line_height - height, row->depth);
    for (size_t i = 0; i < setter->pieces.count; i++) {
        const Node *node = setter->pieces.items[i].node;
        if (node && node->kind == NODE_FOOTNOTE)
            set_footnote(column, node, row);
        else if (node)
            vec_push(column.layout->arena, &row->anchors, (Anchor){node, 0});
    }
}

static Setter setter_for(const Paragraph *paragraph, const char *tag_name) {
    Column column = paragraph->column;
    Setter setter = {.paragraph = paragraph};
    setter.plain = setter.element = tag_name ? column_tagged(column, tag_name).tag : NULL;
    for (size_t i = 0; i < paragraph->pieces.count && setter.plain == setter.element; i++)
        if (is_link(paragraph->pieces.items[i].look) && !column.echo)
            setter.plain = tag_new(column.layout->kept, setter.element, "Span");
    return setter;
}

static bool wants_hyphens(const Breakpoints *points, const Breaks *breaks) {
    for (size_t i = 0; i < breaks->chosen.count; i++)
        if (points->items[breaks->chosen.items[i]].penalty > AT_HYPHEN)
            return true;
    return breaks->worst > TOLERANCE;
}

void paragraph_flush(Paragraph *paragraph, const char *tag_name) {
    Column column = paragraph->column;
    if (paragraph_is_blank(paragraph)) {
        for (size_t i = 0; i < paragraph->pieces.count; i++)
            if (paragraph->pieces.items[i].node)
                flow_anchor(column.flow, paragraph->pieces.items[i].node);
        paragraph->pieces.count = paragraph->last_shown = 0;
        return;
    }
    float hang = MAX(0, -paragraph->indent), width = column.width - hang;
    double give = is_justified(paragraph) ? 0.2 * em(column) : MAX(3 * em(column), width / 8);
    Breakpoints points = find_breakpoints(paragraph, false);
    Breaks breaks = breaks_choose(paragraph->scratch, &points, width, give);
    if (!column.keeps_words && wants_hyphens(&points, &breaks)) {
        points = find_breakpoints(paragraph, true);
        breaks = breaks_choose(paragraph->scratch, &points, width, give);
    }

    Setter setter = setter_for(paragraph, tag_name);
    size_t first_row = column.flow->rows.count;
    for (size_t i = 1; i < breaks.chosen.count; i++) {
        const Breakpoint *from = &points.items[breaks.chosen.items[i - 1]];
        const Breakpoint *to = &points.items[breaks.chosen.items[i]];
        gather_line(&setter, from, to);
        if (from->hyphen)
            flow_penalty(column.flow, BREAK_IN_BLOCK);
        add_line(&setter, i == 1 ? hang + paragraph->indent : hang,
                 is_justified(paragraph) && to->penalty != PENALTY_FORCED);
    }
    flow_bind(column.flow, first_row, WITHIN_PARAGRAPH, 2);
    paragraph->pieces.count = paragraph->last_shown = 0;
    paragraph->indent = MIN(paragraph->indent, 0);
}

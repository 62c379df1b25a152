#include "pdf/layout.h"

Flow *flow_new(Layout *layout) {
    Flow *flow = NEW(layout->arena, Flow);
    *flow = (Flow){.arena = layout->arena, .tallest = layout->style->height};
    return flow;
}

Column column_new(Layout *layout, const Tag *tag) {
    const PageStyle *style = layout->style;
    return (Column){.layout = layout,
                    .flow = flow_new(layout),
                    .width = style->width,
                    .look.text.size = style->size,
                    .line_height = style->line_height,
                    .alignment = style->justify ? ALIGN_DEFAULT : ALIGN_LEFT,
                    .tag = tag};
}

Column column_inset(Column column, float left, float right) {
    float spare = MAX(0, column.width - 0.3f * column.layout->style->width);
    float share = left + right > spare ? spare / (left + right) : 1;
    column.x += left * share;
    column.width -= (left + right) * share;
    return column;
}

Column column_sized(Column column, float size) {
    column.line_height *= size / em(column);
    column.look.text.size = size;
    return column;
}

Column column_tagged(Column column, const char *name) {
    column.tag = tag_new(column.layout->kept, column.tag, name);
    return column;
}

Column frame_open(Column column, Frame frame, float side_padding, float padding) {
    Frame *opened = NEW(column.layout->arena, Frame);
    *opened = (Frame){column.frame, column.x, column.width, frame.fill, frame.bar, frame.border};
    flow_pad(column.flow, padding, opened);
    flow_penalty(column.flow, PENALTY_NEVER);
    Column inside =
        column_inset(column, side_padding, frame.fill || frame.border ? side_padding : 0);
    inside.frame = opened;
    inside.nested = true;
    inside.tight = false;
    return inside;
}

void frame_close(Column inside, float padding) {
    inside.flow->next.space = 0;
    flow_penalty(inside.flow, PENALTY_NEVER);
    flow_pad(inside.flow, padding, inside.frame);
}

Row *set_rule(Column column, float thickness, Rgb colour) {
    Arena *arena = column.layout->arena;
    Box *rule = box_rule(arena, column.width, thickness, 0);
    rule->colour = colour;
    return flow_add(column.flow, tag_box(arena, NULL, rule), column.x, column.frame);
}

Look look_label(Column column, InkRole role, bool bold) {
    return (Look){.text = {.typeface = {FAMILY_SANS, bold, false}, .size = em(column)},
                  .colour = ink(column, role)};
}

const Box *shape_words(Layout *layout, Look look, const char *text) {
    const Box *box = shape_text(layout->shaper, look.text, text, strlen(text), (Span){0});
    return look.colour ? box_coloured(layout->arena, box, look.colour) : box;
}

bool solution_is_moved(const Book *book, const Node *solution) {
    return book->profile == PROFILE_DEFAULT && solution->target;
}

int page_lookup(GHashTable *pages, const Node *node) {
    int page = 0;
    for (; node && !page; node = node->parent)
        page = GPOINTER_TO_INT(g_hash_table_lookup(pages, node));
    return page;
}

int page_of(Layout *layout, const Node *node) {
    int page = page_lookup(layout->pages, node);
    vec_push(layout->kept, &layout->guesses, (PageGuess){node, page});
    return page;
}

const char *page_phrase(Layout *layout, const char *key, const Node *node) {
    const char *number = arena_printf(layout->arena, "%d", page_of(layout, node));
    return phrase(layout->arena, layout->book->words, layout->language, key, number, NULL);
}

/* Breaks a long display, or the words within one, into lines. */
#include "type/math_layout.h"

#include <glib.h>
#include <math.h>

/* A part of a display between two places where it may break. */
typedef struct {
    Box *box;
    float gap;    /* before it, unless it starts a line */
    float indent; /* if it does */
    float penalty;
    float cost;      /* of the best lines that end before it */
    size_t previous; /* the part that starts the last of those lines */
} Part;

typedef VEC(Part) Parts;

/* In lines: a break between formulas is best, then one before a relation. Negative for none. */
static float display_penalty(const MathNode *before, const MathNode *node, int bracket_depth) {
    float penalty;
    if (node->atom == ATOM_NONE)
        return -1;
    if (math_is_wide_space(before))
        penalty = 0;
    else if (node->atom == ATOM_RELATION && before->atom != ATOM_RELATION && !bracket_depth)
        penalty = 0.2f;
    else if (node->atom == ATOM_BINARY || before->atom == ATOM_PUNCTUATION)
        penalty = 0.8f;
    else
        return -1;
    return penalty + 1.5f * bracket_depth;
}

typedef struct {
    Layout layout;
    float width; /* of a line */
    Parts parts;
    float x, hang; /* later lines hang from the first relation, if that comes early enough */
    int depth;     /* of brackets */
    const MathNode *before;
} Cutter;

static void add_atom(Cutter *cutter, const MathNode *node, const Box *box, float gap) {
    Arena *arena = cutter->layout.arena;
    float em = cutter->layout.size;
    float penalty = cutter->before ? display_penalty(cutter->before, node, cutter->depth) : 0;
    if (!cutter->parts.count || penalty >= 0) {
        bool is_relation = node->atom == ATOM_RELATION;
        if (is_relation && cutter->hang < 0)
            cutter->hang = cutter->x + gap < cutter->width / 3 ? cutter->x + gap : em;
        float indent = penalty ? MAX(cutter->hang, 0) + (is_relation ? 0 : em) : 0;
        vec_push(arena, &cutter->parts,
                 (Part){box_group(arena), gap, indent, penalty, .cost = INFINITY});
    } else {
        vec_last(&cutter->parts).box->width += gap;
    }
    Part *part = &vec_last(&cutter->parts);
    box_append(arena, part->box, box);
    /* A part that needs the whole line gives up its indent. */
    part->indent = MIN(part->indent, MAX(cutter->width - part->box->width, 0));
    cutter->x += gap + box->width;
    cutter->depth = math_bracket_depth_after(node, cutter->depth);
    cutter->before = node;
}

/* A long \left … \right may break within, like plain brackets. */
static void add_node(Cutter *cutter, const MathNode *node, const Box *box, float gap) {
    if (node->kind != MATH_FENCED || box->width < cutter->width / 2) {
        add_atom(cutter, node, box, gap);
        return;
    }
    MathBoxes boxes = math_set_fenced_children(cutter->layout, node);
    const MathNode *child = node->first;
    for (size_t i = 0; child && i < boxes.count; i++, child = child->next)
        add_node(cutter, child, boxes.items[i], i ? math_gap(cutter->layout, child) : gap);
}

static Parts cut_into_parts(Layout layout, const MathNode *row, float width) {
    Cutter cutter = {layout, width, .hang = -1};
    for (const MathNode *node = row->first; node; node = node->next)
        add_node(&cutter, node, math_set(layout, node), math_gap(layout, node));
    return cutter.parts;
}

/* The cost of a line that takes this share of the width. One that is too long shrinks them all. */
static float misfit(float share) {
    if (share <= 1)
        return (1 - share) * (1 - share) / 2;
    return (share - 1) * (share > MATH_UNNOTICED_EXCESS ? 100 : 30);
}

/* Finds the cheapest way to each part; the last one is an end mark. */
static void choose_breaks(Parts parts, float width) {
    enum { MOST_PARTS_IN_LINE = 200 };
    parts.items[0].cost = 0;
    for (size_t start = 0; start + 1 < parts.count; start++) {
        const Part *first = &parts.items[start];
        float x = first->indent - first->gap;
        for (size_t end = start + 1; end < MIN(parts.count, start + MOST_PARTS_IN_LINE); end++) {
            x += parts.items[end - 1].gap + parts.items[end - 1].box->width;
            float cost = first->cost + first->penalty + 1 + misfit(x / width);
            if (cost < parts.items[end].cost) {
                parts.items[end].cost = cost;
                parts.items[end].previous = start;
            }
            if (x > width)
                break;
        }
    }
}

static const Box *line_of(Arena *arena, const Part *parts, size_t count) {
    Box *line = box_group(arena);
    for (size_t i = 0; i < count; i++) {
        line->width += i ? parts[i].gap : parts[i].indent;
        box_append(arena, line, parts[i].box);
    }
    return line;
}

Lines math_set_lines(Layout layout, const MathNode *row, float width) {
    Arena *arena = layout.arena;
    Parts parts = cut_into_parts(layout, math_outer_row(row), width);
    vec_push(arena, &parts, (Part){.cost = INFINITY});
    choose_breaks(parts, MAX(width, layout.size));
    VEC(const Box *) lines = {0}; /* last first */
    for (size_t end = parts.count - 1, start; end > 0; end = start) {
        start = parts.items[end].previous;
        vec_push(arena, &lines, line_of(arena, parts.items + start, end - start));
    }
    Box *box = box_group(arena);
    float y = 0;
    for (size_t i = lines.count; i-- > 0;) {
        if (i + 1 < lines.count)
            y = MAX(y + 1.5f * layout.size, box->depth + lines.items[i]->height + layout.size / 2);
        box_place(arena, box, lines.items[i], 0, y);
    }
    return (Lines){box, y};
}

const Box *math_set_words(Layout layout, const MathNode *row, float width) {
    Box *box = box_group(layout.arena);
    float y = 0;
    for (const MathNode *word = row->first; word;) {
        Box *line = box_group(layout.arena);
        for (; word; word = word->next) {
            const Box *next = math_set(layout, word);
            if (line->children.count && line->width + next->width > width)
                break;
            box_append(layout.arena, line, next);
        }
        if (box->children.count)
            y = MAX(y + 1.3f * layout.size, box->depth + line->height);
        box_place(layout.arena, box, line, 0, y);
    }
    return box;
}

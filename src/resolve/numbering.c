#include "resolve/numbering.h"

#include "base/roman.h"
#include "doc/code.h"
#include "doc/groups.h"
#include "math/tree.h"

#include <string.h>

enum { DEEPEST_NUMBERED_LEVEL = 3 };

typedef struct {
    const Context *context;
    Book *book;
    const Chapter *chapter;
    const char *prefix; /* the chapter's number, or NULL */
    size_t *counts;     /* by LabelKind */
    size_t sections[DEEPEST_NUMBERED_LEVEL + 1];
    size_t footnotes;
    const Node *exercise; /* the latest */
} Counter;

static LabelKind counted_kind(const Node *node) {
    LabelKind labelled = label_kind(node->attributes.id);
    bool wanted = labelled || node_caption(node);
    switch (node->kind) {
    case NODE_HEADING:
        return LABEL_SECTION;
    case NODE_FIGURE:
        return wanted ? LABEL_FIGURE : LABEL_NONE;
    case NODE_TABLE:
        return wanted ? LABEL_TABLE : LABEL_NONE;
    case NODE_CODE_BLOCK:
        return (labelled == LABEL_LISTING || node_caption(node)) && !node->as.code->hidden
                   ? LABEL_LISTING
                   : LABEL_NONE;
    case NODE_MATH:
        return node->attributes.id || math_is_lettered(node) ? LABEL_EQUATION : LABEL_NONE;
    case NODE_DIV:
        return node->as.div == DIV_EXERCISE ? LABEL_EXERCISE
               : labelled == LABEL_SECTION  ? LABEL_NONE
                                            : labelled;
    default:
        return LABEL_NONE;
    }
}

const char *counted_word(const Node *node) {
    static const char *const keys[] = {"",      "section", "figure",  "equation",
                                       "table", "listing", "exercise"};
    if (node->kind == NODE_HEADING && node->as.level == 1)
        return node_chapter(node)->kind == CHAPTER_APPENDIX ? "appendix" : "chapter";
    return keys[counted_kind(node)];
}

static void set_number(const Counter *counter, Node *node, const char *number) {
    node->number = number;
    node->label = phrase(counter->context->arena, counter->book->words, counter->chapter->language,
                         counted_word(node), number, NULL);
}

static void number_heading(Counter *counter, Node *heading) {
    int level = heading->as.level;
    if (!counter->prefix || level > DEEPEST_NUMBERED_LEVEL || !heading_is_in_outline(heading) ||
        has_class(&heading->attributes, "unnumbered"))
        return;
    counter->sections[level]++;
    for (int deeper = level + 1; deeper <= DEEPEST_NUMBERED_LEVEL; deeper++)
        counter->sections[deeper] = 0;
    Buffer number = {.arena = counter->context->arena};
    buffer_add(&number, counter->prefix);
    for (int i = 2; i <= level; i++) {
        if (!counter->sections[i])
            return; /* A level was skipped, and "2.0.1" would help nobody. */
        buffer_printf(&number, ".%zu", counter->sections[i]);
    }
    set_number(counter, heading, buffer_text(&number));
}

/* A, B, …, Z, AA, …, if `first` is 'A'. */
static const char *letters(Arena *arena, size_t number, char first) {
    number--;
    return arena_printf(arena, "%s%c", number >= 26 ? letters(arena, number / 26, first) : "",
                        (char)(first + number % 26));
}

/* The figures of a group, or the lines of subequations: 1.2a, 1.2b, … */
static void number_parts(const Counter *counter, const Node *group) {
    Arena *arena = counter->context->arena;
    size_t count = 0;
    FOR_EACH_CHILD(part, group)
        if (!part->number && (part->kind == NODE_MATH || counted_kind(part) == counted_kind(group)))
            set_number(counter, part,
                       arena_printf(arena, "%s%s", group->number, letters(arena, ++count, 'a')));
}

/* What stands in a solution is counted apart, so that the students' book and the teacher's agree
 * on every other number. */
static void number_block(Counter *counter, Node *node, LabelKind kind) {
    bool in_solution = node_enclosing_div(node, DIV_SOLUTION) != NULL;
    size_t count = ++counter->counts[kind + (in_solution ? LABEL_KIND_COUNT : 0)];
    set_number(counter, node,
               arena_printf(counter->context->arena, "%s%s%s%zu",
                            counter->prefix ? counter->prefix : "", counter->prefix ? "." : "",
                            in_solution ? "S" : "", count));
}

static void label_div(Counter *counter, Node *div) {
    static const char *const keys[DIV_LAB + 1] = {
        [DIV_NOTE] = "note",       [DIV_TIP] = "tip",         [DIV_IMPORTANT] = "important",
        [DIV_WARNING] = "warning", [DIV_CAUTION] = "caution", [DIV_SOLUTION] = "solution",
        [DIV_LAB] = "lab"};
    if (keys[div->as.div] && !div->label)
        div->label = word(counter->book->words, counter->chapter->language, keys[div->as.div]);
    if (div->as.div == DIV_EXERCISE)
        counter->exercise = div;
    if (div->as.div == DIV_SOLUTION && !node_enclosing_div(div->parent, DIV_SOLUTION)) {
        div->target = counter->exercise;
        vec_push(counter->context->arena, &counter->book->solutions, div);
    }
}

static void number_chapter(Counter *counter) {
    FOR_EACH_NODE(node, counter->chapter->root) {
        LabelKind kind = counted_kind(node);
        if (kind == LABEL_SECTION)
            number_heading(counter, node);
        else if (kind && !node->number)
            number_block(counter, node, kind);
        if (node_is_group(node) || (node->kind == NODE_MATH && math_is_lettered(node)))
            number_parts(counter, node);
        else if (node->kind == NODE_DIV)
            label_div(counter, node);
        else if (node->kind == NODE_FOOTNOTE)
            node->number = node->target
                               ? node->target->number
                               : arena_printf(counter->context->arena, "%zu", ++counter->footnotes);
    }
}

void number_book(const Context *context, Book *book) {
    Arena *arena = context->arena;
    size_t parts = 0, chapters = 0, appendices = 0;
    /* Chapters without a number share one count, so that no label is used twice. */
    size_t shared_counts[2 * LABEL_KIND_COUNT] = {0};
    for (size_t i = 0; i < book->chapters.count; i++) {
        Chapter *chapter = book->chapters.items[i];
        size_t own_counts[2 * LABEL_KIND_COUNT] = {0};
        Counter counter = {.context = context, .book = book, .chapter = chapter};
        if (chapter->kind == CHAPTER_NUMBERED && !book->is_sheet)
            counter.prefix = arena_printf(arena, "%zu", ++chapters);
        else if (chapter->kind == CHAPTER_APPENDIX)
            counter.prefix = letters(arena, ++appendices, 'A');
        counter.counts = counter.prefix ? own_counts : shared_counts;
        if (chapter->part)
            chapter->part_label = phrase(arena, book->words, book->settings.language, "part",
                                         roman_numeral(arena, ++parts), NULL);
        number_chapter(&counter);
    }
}

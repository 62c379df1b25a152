#include "pdf/sections.h"

#include "pdf/blocks.h"
#include "pdf/front_matter.h"
#include "pdf/inlines.h"
#include "type/flatten.h"

static void add_generated(Arena *arena, Sections *sections, SectionKind kind,
                          const Chapter *chapter, const char *title) {
    Node *start = node_new(arena, NODE_DIV, (Span){0});
    start->anchor = arena_printf(arena, "section-%zu", sections->count + 1);
    vec_push(arena, sections,
             (Section){.kind = kind, .chapter = chapter, .start = start, .title = title});
}

static bool has_moved_solutions(const Book *book) {
    for (size_t i = 0; i < book->solutions.count; i++)
        if (solution_is_moved(book, book->solutions.items[i]))
            return true;
    return false;
}

Sections sections_of(Arena *arena, const Book *book, const PageStyle *style) {
    const Language *language = book->settings.language;
    Sections sections = {0};
    if (!book->is_sheet || !book->chapters.count)
        add_generated(arena, &sections, SECTION_TITLE, NULL, book->settings.title);
    if (!book->is_sheet && style->contents_depth > 0 && book->contents.count > 1)
        add_generated(arena, &sections, SECTION_CONTENTS, NULL,
                      word(book->words, language, "contents"));

    /* Solutions go before the bibliography and the index. */
    size_t back = book->chapters.count;
    while (back > 0 && book->chapters.items[back - 1]->kind == CHAPTER_GENERATED)
        back--;
    for (size_t i = 0; i <= book->chapters.count; i++) {
        if (i == back && has_moved_solutions(book))
            add_generated(arena, &sections, SECTION_SOLUTIONS, NULL,
                          word(book->words, language, "solutions"));
        if (i == book->chapters.count)
            break;
        const Chapter *chapter = book->chapters.items[i];
        if (chapter->part && !book->is_sheet)
            add_generated(arena, &sections, SECTION_PART, chapter, chapter->part);
        vec_push(arena, &sections,
                 (Section){.kind = SECTION_CHAPTER, .chapter = chapter, .start = chapter->root});
    }
    return sections;
}

Entries entries_of(Arena *arena, const Book *book, const Sections *sections) {
    Entries entries = {0};
    size_t next = 0;
    for (size_t i = 0; i < sections->count; i++) {
        const Section *section = &sections->items[i];
        if (section->kind == SECTION_PART)
            vec_push(arena, &entries,
                     (Entry){0, section->start, section->chapter->part_label, section->title});
        if (section->kind == SECTION_SOLUTIONS)
            vec_push(arena, &entries, (Entry){1, section->start, NULL, section->title});
        for (; section->kind == SECTION_CHAPTER && next < book->contents.count; next++) {
            const Node *heading = book->contents.items[next];
            if (node_chapter(heading) != section->chapter)
                break;
            if (heading->as.level > 1 && section->chapter->kind == CHAPTER_GENERATED)
                continue;
            vec_push(
                arena, &entries,
                (Entry){heading->as.level, heading, book->is_sheet ? NULL : heading->number, NULL});
        }
    }
    return entries;
}

static void set_chapter(Column column, const Chapter *chapter) {
    const Node *title = chapter->root->first;
    set_chapter_title(column, title->number ? title->label : NULL, title, NULL);
    for (const Node *node = title->next; node; node = node->next)
        set_block(column, node);
}

static void set_solutions(Column column, const Section *section) {
    Layout *layout = column.layout;
    set_chapter_title(column, NULL, NULL, section->title);
    for (size_t i = 0; i < layout->book->solutions.count; i++) {
        const Node *solution = layout->book->solutions.items[i];
        layout->language = node_chapter(solution)->language;
        if (solution_is_moved(layout->book, solution))
            set_moved_solution(column, solution);
    }
}

/* One line with the number and the title of `heading`, or with `words`; cut short if need be. */
static const Box *running_head(Layout *layout, const Node *heading, const char *words) {
    Column column = column_new(layout, NULL);
    column = column_sized(column, 0.82f * em(column));
    column.look = look_label(column, INK_MUTED, false);
    column.width *= 0.85f;
    column.alignment = ALIGN_LEFT;
    column.echo = column.keeps_words = true;
    Paragraph paragraph = paragraph_new(column);
    if (heading && heading->number && !layout->book->is_sheet) {
        paragraph_add_words(&paragraph, column.look, heading->number);
        paragraph_add_gap(&paragraph, 0.8f * em(column));
    }
    if (heading)
        add_inlines(&paragraph, column.look, heading);
    else
        paragraph_add_words(&paragraph, column.look, words);
    paragraph_set(&paragraph, NULL);

    Box *head = box_group(layout->arena);
    if (column.flow->rows.count)
        box_append(layout->arena, head, column.flow->rows.items[0]->box);
    if (column.flow->rows.count > 1)
        box_append(layout->arena, head, shape_words(layout, column.look, "…"));
    return head;
}

/* Chapters open on a right-hand page, so their even pages are on the left and name the chapter. */
static void add_running_heads(Layout *layout, Section *section) {
    const Node *title = section->kind == SECTION_CHAPTER ? section->chapter->root->first : NULL;
    for (size_t i = 1; i < section->pages.count; i++) {
        Page *page = &section->pages.items[i];
        page->head = running_head(layout, i % 2 == 0 && page->section ? page->section : title,
                                  section->title);
    }
}

static Pages keep_pages(Arena *kept, Pages pages) {
    Pages copies = {0};
    for (size_t i = 0; i < pages.count; i++) {
        Page page = pages.items[i];
        Page copy = {box_flatten(kept, page.text), box_flatten(kept, page.asides),
                     .head = page.head ? box_flatten(kept, page.head) : NULL};
        vec_push_all(kept, &copy.anchors, page.anchors);
        vec_push(kept, &copies, copy);
    }
    return copies;
}

void section_set(Layout *layout, const Sections *sections, Section *section, const Tag *document) {
    bool is_chapter = section->kind == SECTION_CHAPTER;
    layout->language = is_chapter ? section->chapter->language : layout->book->settings.language;
    layout->guesses = (PageGuesses){0};
    layout->arena = arena_new();
    Column column = column_tagged(column_new(layout, document), "Sect");
    flow_anchor(column.flow, section->start);
    switch (section->kind) {
    case SECTION_TITLE:
        set_title_page(column);
        break;
    case SECTION_CONTENTS:
        set_chapter_title(column, NULL, NULL, section->title);
        set_contents(column, entries_of(layout->arena, layout->book, sections));
        break;
    case SECTION_PART:
        set_part_page(column, section->chapter);
        break;
    case SECTION_CHAPTER:
        set_chapter(column, section->chapter);
        break;
    case SECTION_SOLUTIONS:
        set_solutions(column, section);
        break;
    }
    section->pages = pages_cut(layout, column.flow);
    add_running_heads(layout, section);
    section->pages = keep_pages(layout->kept, section->pages);
    section->guesses = layout->guesses;
    arena_free(layout->arena);
    layout->arena = layout->kept;
}

#include "html/navigation.h"

#include "base/text.h"
#include "html/nodes.h"

/* Listing every chapter beside every page would make a long book's size quadratic. */
enum { SIDEBAR_CHAPTERS = 31 };

Outline outline_of(Arena *arena, const Book *book) {
    Outline outline = {0};
    vec_push(arena, &outline, (OutlineEntry){.stem = FRONT_STEM});
    size_t next_heading = 0;
    for (size_t i = 0; i < book->chapters.count; i++) {
        const Chapter *chapter = book->chapters.items[i];
        OutlineEntry entry = {.chapter = chapter, .stem = chapter->stem};
        for (; next_heading < book->contents.count; next_heading++) {
            Node *heading = book->contents.items[next_heading];
            if (node_chapter(heading) != chapter)
                break;
            if (heading != chapter->root->first && chapter->kind != CHAPTER_GENERATED)
                vec_push(arena, &entry.sections, heading);
        }
        if (text_equal(chapter->stem, FRONT_STEM))
            outline.items[0] = entry;
        else
            vec_push(arena, &outline, entry);
    }
    return outline;
}

static void write_sections(Page *page, const Nodes *sections, int deepest) {
    if (!sections->count)
        return;
    put(page, "\n<ol class=\"sections\">\n");
    for (size_t i = 0; i < sections->count; i++) {
        const Node *heading = sections->items[i];
        if (heading->as.level > deepest)
            continue;
        put(page, heading->as.level > 2 ? "<li class=\"subsection\">" : "<li>");
        write_heading_link(page, heading, false);
        put(page, "</li>\n");
    }
    put(page, "</ol>");
}

static void write_divider(Page *page, const Outline *outline, size_t position) {
    const Chapter *chapter = outline->items[position].chapter;
    const Chapter *before = position ? outline->items[position - 1].chapter : NULL;
    if (chapter->part) {
        put(page, "<li class=\"part\">");
        put_element(page, "span", "label", chapter->part_label);
        put(page, " ");
        put_text(page, chapter->part);
        put(page, "</li>\n");
    } else if (chapter->kind == CHAPTER_APPENDIX && before && before->kind != CHAPTER_APPENDIX) {
        put(page, "<li class=\"part\">");
        put_word(page, "appendices");
        put(page, "</li>\n");
    }
}

/* Shows the chapter's headings down to level `deepest`. */
static void write_entry(Page *page, const Outline *outline, size_t position, int deepest) {
    const OutlineEntry *entry = &outline->items[position];
    write_divider(page, outline, position);
    put(page, entry->chapter->kind == CHAPTER_GENERATED ? "<li class=\"generated\">" : "<li>");
    write_heading_link(page, entry->chapter->root->first, entry->chapter == page->chapter);
    if (deepest > 1)
        write_sections(page, &entry->sections, deepest);
    put(page, "</li>\n");
}

void write_contents(Page *page, const Outline *outline) {
    put(page, "<ol class=\"chapters\">\n");
    for (size_t i = 1; i < outline->count; i++)
        write_entry(page, outline, i, 2);
    put(page, "</ol>\n");
}

static void write_gap(Page *page) {
    buffer_printf(&page->out, "<li class=\"gap\"><a href=\"%s#weft-contents\">",
                  url_of_page(page, FRONT_STEM));
    put_word(page, "all-chapters");
    put(page, "</a></li>\n");
}

void write_sidebar(Page *page, const Outline *outline, size_t position) {
    size_t end = MIN(outline->count, MAX(position + SIDEBAR_CHAPTERS / 2, SIDEBAR_CHAPTERS) + 1);
    size_t first = end > SIDEBAR_CHAPTERS ? end - SIDEBAR_CHAPTERS : 1;
    put(page, "<ol class=\"chapters\">\n");
    if (outline->items[0].chapter)
        write_entry(page, outline, 0, position == 0 ? 3 : 1);
    if (first > 1)
        write_gap(page);
    for (size_t i = first; i < end; i++)
        write_entry(page, outline, i, i == position ? 3 : 1);
    if (end < outline->count)
        write_gap(page);
    put(page, "</ol>\n");
}

static void write_neighbour(Page *page, const Outline *outline, size_t position, const char *rel,
                            const char *key) {
    const OutlineEntry *entry = &outline->items[position];
    put(page, "<a");
    put_attribute(page, "rel", rel);
    put_attribute(page, "href", url_of_page(page, entry->stem));
    put(page, ">");
    put_element(page, "span", "label", page_word(page, key));
    put(page, " ");
    if (position == 0) {
        put_text(page, page->book->settings.title);
    } else {
        page->in_link = page->is_copy = true;
        write_children(page, entry->chapter->root->first);
        page->in_link = page->is_copy = false;
    }
    put(page, "</a>\n");
}

void write_neighbours(Page *page, const Outline *outline, size_t position) {
    if (position > 0)
        write_neighbour(page, outline, position - 1, "prev", "previous");
    if (position + 1 < outline->count)
        write_neighbour(page, outline, position + 1, "next", "next");
}

static const char *url_in_edition(const Page *page, const Edition *edition) {
    bool has_page = text_is_one_of(page->stem, edition->stems.items, edition->stems.count);
    const char *up = *page->book->folder ? "../" : "";
    return url_of_page(page, arena_printf(page->arena, "%s%s%s%s", up, edition->folder,
                                          *edition->folder ? "/" : "",
                                          has_page ? page->stem : FRONT_STEM));
}

void write_languages(Page *page) {
    const Editions *editions = &page->book->editions;
    if (editions->count < 2)
        return;
    put(page, "<button class=\"icon language\" popovertarget=\"weft-languages\"");
    put_attribute(page, "aria-label", page_word(page, "choose-language"));
    put(page, "></button>\n<ul id=\"weft-languages\" popover>\n");
    for (size_t i = 0; i < editions->count; i++) {
        const Edition *edition = &editions->items[i];
        put(page, "<li><a");
        put_attribute(page, "href", url_in_edition(page, edition));
        put_attribute(page, "lang", edition->lang);
        put_attribute(page, "hreflang", edition->lang);
        put(page,
            text_equal(edition->folder, page->book->folder) ? " aria-current=\"page\">" : ">");
        put_text(page, edition->name);
        put(page, "</a></li>\n");
    }
    put(page, "</ul>\n");
}

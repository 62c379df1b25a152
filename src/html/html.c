#include "html/html.h"

#include "base/parallel.h"
#include "base/text.h"
#include "html/assets.h"
#include "html/lab_files.h"
#include "html/navigation.h"
#include "html/nodes.h"
#include "html/search.h"
#include "html/template.h"
#include "html/web_fonts.h"

enum {
    LANG,
    ROOT,
    TITLE,
    BOOK_TITLE,
    SUBTITLE,
    AUTHORS,
    DATE,
    PDF,
    LANGUAGES,
    SIDEBAR,
    NEIGHBOURS,
    CONTENT,
    CONTENTS,
    PLACEHOLDER_COUNT
};

static const char *const placeholders[PLACEHOLDER_COUNT] = {
    [LANG] = "lang",
    [ROOT] = "root",
    [TITLE] = "title",
    [BOOK_TITLE] = "book-title",
    [SUBTITLE] = "subtitle",
    [AUTHORS] = "authors",
    [DATE] = "date",
    [PDF] = "pdf",
    [LANGUAGES] = "languages",
    [SIDEBAR] = "sidebar",
    [NEIGHBOURS] = "neighbours",
    [CONTENT] = "content",
    [CONTENTS] = "contents", /* last, as only front.html has it */
};

typedef struct {
    const Book *book;
    Output *output;
    Outline outline;
    const Template *page_template, *front_template;
    Bytes *search_entries;  /* for each page */
    Characters *characters; /* for each worker */
} Site;

static const char *escaped(Page *page, const char *text) {
    put_text(page, text ? text : "");
    return page_take(page);
}

static const char *window_title(Page *page, bool is_front) {
    if (!is_front) {
        put_text(page, node_plain_text(page->arena, page->chapter->root->first));
        put(page, " · ");
    }
    return escaped(page, page->book->settings.title);
}

static const char *author_names(Page *page) {
    const Strings *authors = &page->book->settings.authors;
    for (size_t i = 0; i < authors->count; i++) {
        put(page, i ? ", " : "");
        put_text(page, authors->items[i]);
    }
    return page_take(page);
}

static const char *pdf_link(Page *page) {
    if (page->book->has_pdf)
        buffer_printf(&page->out, "<a class=\"pdf\" href=\"%sbook.pdf\">PDF</a>", page->root);
    return page_take(page);
}

/* The front page is headed by the book's title, so its chapter's title ranks below that. */
static void write_front_chapter(Page *page) {
    const Node *title = page->chapter->root->first;
    bool repeats = text_equal(node_plain_text(page->arena, title), page->book->settings.title);
    open_tag(page, repeats ? "div" : "h2", title, NULL);
    put(page, ">");
    if (!repeats)
        write_children(page, title);
    put(page, repeats ? "</div>\n" : "</h2>\n");
    write_text(page, title->next);
}

static const char *chapter_text(Page *page, bool is_front) {
    if (!page->chapter)
        return "";
    if (is_front)
        write_front_chapter(page);
    else
        write_text(page, page->chapter->root->first);
    write_previews(page);
    return page_take(page);
}

static void fill_page(const Site *site, Page *page, size_t position) {
    const Settings *settings = &site->book->settings;
    bool is_front = position == 0;
    const char *values[PLACEHOLDER_COUNT] = {[ROOT] = page->root};
    values[LANG] = escaped(page, page->chapter ? page->chapter->lang : settings->lang);
    values[TITLE] = window_title(page, is_front);
    values[BOOK_TITLE] = escaped(page, settings->title);
    values[SUBTITLE] = escaped(page, settings->subtitle);
    values[AUTHORS] = author_names(page);
    values[DATE] = escaped(page, settings->date);
    values[PDF] = pdf_link(page);
    write_languages(page);
    values[LANGUAGES] = page_take(page);
    write_sidebar(page, &site->outline, position);
    values[SIDEBAR] = page_take(page);
    write_neighbours(page, &site->outline, position);
    values[NEIGHBOURS] = page_take(page);
    values[CONTENT] = chapter_text(page, is_front);
    if (is_front) {
        write_contents(page, &site->outline);
        values[CONTENTS] = page_take(page);
        template_fill(&page->out, site->front_template, page->language, values);
        values[CONTENT] = page_take(page);
    }
    template_fill(&page->out, site->page_template, page->language, values);
}

static void write_page(void *shared, size_t position, Arena *arena, size_t worker) {
    Site *site = shared;
    const OutlineEntry *entry = &site->outline.items[position];
    Arena *scratch = arena_new();
    Page page = page_begin(scratch, site->book, entry->chapter, entry->stem);
    page.characters = &site->characters[worker];
    fill_page(site, &page, position);
    characters_add(&page.characters->text, buffer_bytes(&page.out));
    output_add(site->output, arena_printf(scratch, "%s.html", entry->stem),
               bytes_copy(arena, buffer_bytes(&page.out)));

    Buffer entries = {.arena = scratch};
    if (entry->chapter && entry->chapter->kind != CHAPTER_GENERATED)
        search_add_entries(&entries, &page);
    site->search_entries[position] = bytes_copy(arena, buffer_bytes(&entries));
    arena_free(scratch);
}

void html_write(const Context *context, const Book *book, Output *output) {
    Arena *arena = context->arena;
    Site site = {.book = book, .output = output, .outline = outline_of(arena, book)};
    site.page_template = template_load(context, book->words, "page.html", placeholders, CONTENTS);
    site.front_template =
        template_load(context, book->words, "front.html", placeholders, PLACEHOLDER_COUNT);
    size_t pages = site.outline.count, workers = MIN(context->jobs, pages);
    site.search_entries = NEW_ARRAY(arena, Bytes, pages);
    site.characters = NEW_ARRAY(arena, Characters, workers);
    parallel_for(arena, workers, pages, write_page, &site);

    assets_copy(context, output);
    lab_files_add(context, book, &site.characters[0], output);
    const char *styles = assets_styles(context);
    characters_add(&site.characters[0].text, bytes_of(styles));
    const char *font_rules = web_fonts_write(context, book, site.characters, workers, output);
    output_add(output, "assets/book.css",
               bytes_of(arena_printf(arena, "%s%s", font_rules, styles)));
    output_add(output, "assets/book.js", bytes_of(assets_scripts(context)));
    output_add(output, "assets/search.js", search_index(arena, site.search_entries, pages));
}

#include "pdf/file.h"

#include "base/owned.h"
#include "base/roman.h"
#include "pdf/amend.h"
#include "pdf/structure.h"

#include <cairo-pdf.h>

typedef struct {
    Layout *layout;
    cairo_surface_t *surface;
    cairo_t *cairo;
    Structure structure;
} Writer;

static cairo_status_t collect_bytes(void *buffer, const unsigned char *bytes, unsigned length) {
    buffer_add_bytes(buffer, bytes, length);
    return CAIRO_STATUS_SUCCESS;
}

/* The clock would make each build differ, so the file is dated only by SOURCE_DATE_EPOCH. */
static const char *creation_date(Arena *arena) {
    const char *epoch = g_getenv("SOURCE_DATE_EPOCH");
    gint64 seconds;
    if (!epoch || !g_ascii_string_to_signed(epoch, 10, 0, 253402300799, &seconds, NULL))
        return "";
    g_autoptr(GDateTime) time = g_date_time_new_from_unix_utc(seconds);
    return owned(arena, g_date_time_format(time, "%Y-%m-%dT%H:%M:%SZ"));
}

static void write_metadata(const Writer *writer) {
    Arena *arena = writer->layout->arena;
    const Settings *settings = &writer->layout->book->settings;
    Buffer authors = {.arena = arena};
    for (size_t i = 0; i < settings->authors.count; i++)
        buffer_printf(&authors, "%s%s", i ? ", " : "", settings->authors.items[i]);
    const struct {
        cairo_pdf_metadata_t key;
        const char *value;
    } entries[] = {{CAIRO_PDF_METADATA_TITLE, settings->title},
                   {CAIRO_PDF_METADATA_SUBJECT, settings->subtitle},
                   {CAIRO_PDF_METADATA_AUTHOR, authors.data},
                   {CAIRO_PDF_METADATA_CREATOR, "weft " G_STRINGIFY(WEFT_VERSION)},
                   {CAIRO_PDF_METADATA_CREATE_DATE, creation_date(arena)}};
    for (size_t i = 0; i < COUNT_OF(entries); i++)
        if (entries[i].value)
            cairo_pdf_surface_set_metadata(writer->surface, entries[i].key, entries[i].value);
}

static void write_outline(Writer *writer, const Sections *sections) {
    Arena *arena = writer->layout->arena;
    Entries entries = entries_of(arena, writer->layout->book, sections);
    int latest[4] = {0}; /* at each level, the entry that deeper ones go under; 0 is the root */
    for (size_t i = 0; i < entries.count; i++) {
        Entry entry = entries.items[i];
        const Chapter *chapter = node_chapter(entry.target);
        if (!chapter || chapter->kind == CHAPTER_GENERATED || chapter->kind == CHAPTER_APPENDIX)
            latest[0] = entry.level == 1 && !(chapter && chapter->part) ? 0 : latest[0];
        const char *words = entry.words ? entry.words : node_plain_text(arena, entry.target);
        if (entry.number)
            words = arena_printf(arena, "%s %s", entry.number, words);
        int id = cairo_pdf_surface_add_outline(
            writer->surface, entry.level ? latest[entry.level - 1] : CAIRO_PDF_OUTLINE_ROOT, words,
            structure_link_to(&writer->structure, entry.target),
            entry.level ? 0 : CAIRO_PDF_OUTLINE_FLAG_OPEN);
        for (size_t level = entry.level; level < COUNT_OF(latest); level++)
            latest[level] = id;
    }
}

static const char *page_label(Arena *arena, const Section *section, int number) {
    if (!section_is_front_matter(section))
        return arena_printf(arena, "%d", number);
    return owned(arena, g_ascii_strdown(roman_numeral(arena, number), -1));
}

/* The number is in the running head, or at the foot of a page that opens a chapter. */
static void paint_furniture(const Writer *writer, const Page *page, const char *label, float left,
                            bool is_left_page) {
    Layout *layout = writer->layout;
    const PageStyle *style = layout->style;
    Look look = {.text = {.typeface.family = FAMILY_SANS, .size = 0.86f * style->size}};
    const Box *number = shape_words(layout, look, label);
    Box *furniture = box_group(layout->arena);
    float spare = style->width - number->width;
    if (page->head) {
        float y = MAX(style->top - 1.9f * style->line_height, MIN(style->size, style->top - 3));
        box_place(layout->arena, furniture, page->head,
                  is_left_page ? style->width - page->head->width : 0, y);
        box_place(layout->arena, furniture, number, is_left_page ? 0 : spare, y);
    } else {
        float bottom = style->top + style->height;
        box_place(layout->arena, furniture, number, spare / 2,
                  MIN(bottom + 2.4f * style->line_height, (bottom + style->paper_height) / 2 + 3));
    }
    box_paint(writer->cairo, furniture, left, 0);
}

static void write_page(Writer *writer, const Section *section, size_t index) {
    const PageStyle *style = writer->layout->style;
    const Page *page = &section->pages.items[index];
    bool is_left_page = style->two_sided && index % 2 == 1;
    float left = is_left_page ? style->paper_width - style->left - style->width : style->left;
    float margin = is_left_page ? left - style->aside_gap - style->aside_width
                                : left + style->width + style->aside_gap;
    const char *label =
        page_label(writer->layout->arena, section, section->first_page + (int)index);
    cairo_pdf_surface_set_page_label(writer->surface, label);
    for (size_t i = 0; i < page->anchors.count; i++)
        structure_add_destination(&writer->structure, page->anchors.items[i].node, left,
                                  style->top + page->anchors.items[i].y - style->line_height / 2);
    box_paint_marked(writer->cairo, page->text, left, style->top, structure_mark,
                     &writer->structure);
    box_paint_marked(writer->cairo, page->asides, margin, style->top, structure_mark,
                     &writer->structure);
    structure_leave_text(&writer->structure);
    bool is_lone_sheet = writer->layout->book->is_sheet && section->pages.count == 1;
    if (section->kind != SECTION_TITLE && section->kind != SECTION_PART && !is_lone_sheet)
        paint_furniture(writer, page, label, left, is_left_page);
}

static void write_section(Writer *writer, const Section *section, bool is_last) {
    for (size_t i = 0; i < section->pages.count; i++) {
        write_page(writer, section, i);
        if (is_last && i + 1 == section->pages.count)
            structure_close_all(&writer->structure);
        cairo_show_page(writer->cairo);
    }
    if (writer->layout->style->two_sided && section->pages.count % 2 && !is_last) {
        int number = section->first_page + (int)section->pages.count;
        cairo_pdf_surface_set_page_label(writer->surface,
                                         page_label(writer->layout->arena, section, number));
        cairo_show_page(writer->cairo);
    }
}

Bytes file_write(const Context *context, Layout *layout, const Sections *sections) {
    Buffer out = {.arena = layout->arena};
    Writer writer = {.layout = layout};
    writer.surface = cairo_pdf_surface_create_for_stream(
        collect_bytes, &out, layout->style->paper_width, layout->style->paper_height);
    writer.cairo = cairo_create(writer.surface);
    writer.structure = (Structure){writer.cairo, layout->pages, .attributes.arena = layout->arena};
    paint_use_colour(writer.cairo, layout->style->inks[INK_TEXT]);
    write_metadata(&writer);
    for (size_t i = 0; i < sections->count; i++)
        write_section(&writer, &sections->items[i], i + 1 == sections->count);
    write_outline(&writer, sections);

    cairo_status_t status = cairo_status(writer.cairo);
    cairo_destroy(writer.cairo);
    cairo_surface_finish(writer.surface);
    status = status ? status : cairo_surface_status(writer.surface);
    cairo_surface_destroy(writer.surface);
    if (status)
        report_error(context->diagnostics, (Span){0}, "Cairo could not write the PDF: %s",
                     cairo_status_to_string(status));
    return amend_pdf(context->arena, buffer_bytes(&out), layout->book->settings.lang,
                     &writer.structure.descriptions);
}

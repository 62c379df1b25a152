/* The file is copied an object at a time, as its cross-reference table lists them, and the table
 * is then corrected. Only dictionaries are edited, never streams. */
#include "pdf/amend.h"

#include "base/owned.h"
#include "base/text.h"

enum { ENTRY_LENGTH = 20, OFFSET_DIGITS = 10 };

typedef struct {
    size_t offset; /* in the file */
    size_t entry;  /* its line in the table */
} Object;

typedef struct {
    Buffer out;
    const char *lang;
    const Strings *descriptions;
    size_t described;
} Copier;

static void add_pdf_text(Buffer *out, const char *text) {
    g_autofree gunichar2 *units = g_utf8_to_utf16(text, -1, NULL, NULL, NULL);
    buffer_add(out, "<FEFF");
    for (size_t i = 0; units && units[i]; i++)
        for (int shift = 12; shift >= 0; shift -= 4)
            buffer_add_char(out, "0123456789ABCDEF"[units[i] >> shift & 15]);
    buffer_add(out, ">\n");
}

/* Copies resources, in which pictures stand as " /x12 12 0 R", up to the end of that list. */
static const char *copy_pictures_once(Copier *copier, const char *at, const char *end) {
    const char *list = memmem(at, end - at, "/XObject <<", strlen("/XObject <<"));
    if (!list)
        return at;
    list += strlen("/XObject <<");
    buffer_add_bytes(&copier->out, at, list - at);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (at = list; text_starts_with(at, " /x");) {
        const char *next = strchr(at, 'R') + 1;
        if (g_hash_table_add(seen, GSIZE_TO_POINTER(strtoul(at + strlen(" /x"), NULL, 10))))
            buffer_add_bytes(&copier->out, at, next - at);
        at = next;
    }
    return at;
}

static void copy_object(Copier *copier, const char *start, const char *end) {
    Buffer *out = &copier->out;
    const char *at = strchr(start, '\n') + 1; /* past "12 0 obj" */
    buffer_add_bytes(out, start, at - start);
    if (text_starts_with(at, "<< /Type /Catalog")) {
        buffer_add(out, "<< /ViewerPreferences << /DisplayDocTitle true >> /Lang ");
        add_pdf_text(out, copier->lang);
        at += strlen("<<");
    } else if (text_starts_with(at, "<< /Type /StructElem\n   /S /Figure\n") ||
               text_starts_with(at, "<< /Type /StructElem\n   /S /Formula\n")) {
        const char *description = copier->descriptions->items[copier->described++];
        if (description) {
            buffer_add(out, "<< /Alt ");
            add_pdf_text(out, description);
            at += strlen("<<");
        }
    } else if (text_starts_with(at, "<<\n   /")) {
        at = copy_pictures_once(copier, at, end);
    }
    buffer_add_bytes(out, at, end - at);
}

static int by_offset(const void *a, const void *b) {
    size_t first = ((const Object *)a)->offset, second = ((const Object *)b)->offset;
    return (first > second) - (first < second);
}

Bytes amend_pdf(Arena *arena, Bytes pdf, const char *lang, const Strings *descriptions) {
    const char *pointer = g_strrstr(pdf.data + pdf.length - MIN(pdf.length, 30), "startxref\n");
    const char *table =
        pointer ? pdf.data + strtoul(pointer + strlen("startxref\n"), NULL, 10) : "";
    if (!text_starts_with(table, "xref\n0 "))
        return bytes_copy(arena, pdf);

    char *entries;
    size_t count = strtoul(table + strlen("xref\n0 "), &entries, 10) - 1; /* entry 0 is no object */
    entries += strlen("\n") + ENTRY_LENGTH;
    g_autofree Object *objects = g_new(Object, count);
    for (size_t i = 0; i < count; i++)
        objects[i] = (Object){strtoul(entries + i * ENTRY_LENGTH, NULL, 10), i};
    qsort(objects, count, sizeof *objects, by_offset);

    Copier copier = {{.arena = arena}, lang, descriptions, 0};
    Buffer *out = &copier.out;
    buffer_add_bytes(out, pdf.data, objects[0].offset);
    for (size_t i = 0; i < count; i++) {
        const char *start = pdf.data + objects[i].offset;
        const char *end = i + 1 < count ? pdf.data + objects[i + 1].offset : table;
        objects[i].offset = out->length;
        if (start < end)
            copy_object(&copier, start, end);
    }

    size_t new_table = out->length;
    buffer_add_bytes(out, table, pointer - table);
    for (size_t i = 0; i < count; i++) {
        char *entry = out->data + new_table + (entries - table) + objects[i].entry * ENTRY_LENGTH;
        for (size_t digit = OFFSET_DIGITS, rest = objects[i].offset; digit-- > 0; rest /= 10)
            entry[digit] = (char)('0' + rest % 10);
    }
    buffer_printf(out, "startxref\n%zu\n%%%%EOF\n", new_table);
    return buffer_bytes(out);
}

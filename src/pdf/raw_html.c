/* What the PDF keeps of an author's raw HTML: simple inline styles, links and line breaks. */
#include "base/text.h"
#include "pdf/inlines.h"

#include <stdlib.h>

enum { MOST_OPEN_TAGS = 32 };

static bool starts_line(const char *name) {
    return text_is_among(name, "p div center blockquote pre hr ul ol li dl dt dd table tr caption "
                               "figure figcaption details summary section h1 h2 h3 h4 h5 h6");
}

/* Changes the look for the text inside a tag, and says whether the tag is one that does. */
static bool restyle(Column column, Look *look, const Node *tag) {
    const char *name = tag->as.tag.name;
    if (text_is_among(name, "b strong th dt summary h1 h2 h3 h4 h5 h6"))
        look->text.typeface.bold = true;
    else if (text_is_among(name, "i em var cite dfn"))
        look->text.typeface.italic = true;
    else if (text_is_among(name, "code kbd samp tt pre"))
        *look = look_of_code(*look);
    else if (text_is_among(name, "sup sub"))
        *look = look_of_script(*look, text_equal(name, "sup") ? 1 : -1);
    else if (text_is_among(name, "s del strike"))
        look->struck = true;
    else if (text_is_among(name, "u ins"))
        look->underlined = true;
    else if (text_equal(name, "mark"))
        look->highlighted = true;
    else if (text_is_among(name, "small figcaption"))
        look->text.size = MAX(look->text.size * 0.88f, 4);
    else if (text_equal(name, "a"))
        *look = look_of_link(column, *look, tag->target, attribute_value(&tag->attributes, "href"));
    else
        return false;
    return true;
}

static void open_list(Paragraph *paragraph, OpenTags *open, const Look *look, const Node *tag) {
    const char *start = attribute_value(&tag->attributes, "start");
    vec_push(paragraph->scratch, open,
             (OpenTag){tag->as.tag.name, look, start ? (int)strtol(start, NULL, 10) : 1});
}

static const char *item_marker(Arena *arena, OpenTags *open) {
    for (size_t i = open->count; i-- > 0 && !text_equal(open->items[i].name, "ul");)
        if (text_equal(open->items[i].name, "ol"))
            return arena_printf(arena, "%ld.\u00A0", open->items[i].next_number++);
    return "•\u00A0";
}

static void add_separation(Paragraph *paragraph, OpenTags *open, const Look *look,
                           const Node *tag) {
    const char *name = tag->as.tag.name;
    bool at_start = paragraph_at_line_start(paragraph);
    if (text_equal(name, "br") || (starts_line(name) && !at_start))
        paragraph_add_item(paragraph, look, item_penalty(PENALTY_FORCED));
    if (tag->as.tag.closing)
        return;
    if (text_equal(name, "li"))
        paragraph_add_words(paragraph, *look, item_marker(paragraph->scratch, open));
    if (text_is_among(name, "td th") && !at_start) {
        paragraph_add_space(paragraph, look);
        paragraph_add_gap(paragraph, look->text.size);
    }
}

const Look *add_html_tag(Paragraph *paragraph, OpenTags *open, const Look *look, const Node *tag) {
    add_separation(paragraph, open, look, tag);
    paragraph_add_node(paragraph, tag);
    if (tag->as.tag.closing) {
        for (size_t i = open->count; i-- > 0;) {
            if (text_equal(open->items[i].name, tag->as.tag.name)) {
                open->count = i;
                return open->items[i].outside;
            }
        }
        return look;
    }
    if (open->count < MOST_OPEN_TAGS && text_is_among(tag->as.tag.name, "ol ul"))
        open_list(paragraph, open, look, tag);
    Look inside = *look;
    if (open->count == MOST_OPEN_TAGS || !restyle(paragraph->column, &inside, tag))
        return look;
    vec_push(paragraph->scratch, open, (OpenTag){.name = tag->as.tag.name, .outside = look});
    return paragraph_look(paragraph, inside);
}

bool html_keeps_lines(const OpenTags *open) {
    for (size_t i = 0; i < open->count; i++)
        if (text_equal(open->items[i].name, "pre"))
            return true;
    return false;
}

/* The author's raw HTML, split into tags and text, so that its numbers are checked and the PDF
 * can keep its words and images. */
#include "parse/reader.h"

#include "base/owned.h"
#include "base/text.h"
#include "doc/figure.h"

#include <string.h>

#define LETTERS_AND_DIGITS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"

enum { LONGEST_ENTITY = 34 };

/* cmark exports its table of entities only by parsing one. */
static void add_entity(Buffer *out, const char *entity, size_t length) {
    cmark_node *document = cmark_parse_document(entity, length, CMARK_OPT_DEFAULT);
    const char *text =
        cmark_node_get_literal(cmark_node_first_child(cmark_node_first_child(document)));
    buffer_add(out, text && *text != MASK_START[1] ? text : "");
    cmark_node_free(document);
}

static const char *decode_entities(Arena *arena, const char *text, size_t length) {
    Buffer out = {.arena = arena};
    for (size_t at = 0; at < length; at++) {
        size_t name = text[at] == '&' ? strspn(text + at + 1, "#" LETTERS_AND_DIGITS) : 0;
        if (name && name < LONGEST_ENTITY && at + name + 1 < length && text[at + name + 1] == ';') {
            add_entity(&out, text + at, name + 2);
            at += name + 1;
        } else {
            buffer_add_char(&out, text[at]);
        }
    }
    return buffer_text(&out);
}

static void read_tag_attributes(Arena *arena, Node *tag, const char *at) {
    while (*(at += strspn(at, " \t\n/")) && *at != '>') {
        size_t name_length = MAX(strcspn(at, " \t\n/>="), 1), length = 0;
        const char *name = owned(arena, g_ascii_strdown(at, (gssize)name_length)), *value = "";
        at += name_length + strspn(at + name_length, " \t\n");
        if (*at == '=') {
            at += 1 + strspn(at + 1, " \t\n");
            bool quoted = *at == '"' || *at == '\'';
            value = at + quoted;
            length = strcspn(value, *at == '"' ? "\"" : quoted ? "'" : " \t\n>");
            at = value + length + (quoted && value[length]);
        }
        vec_push(arena, &tag->attributes.list,
                 (Attribute){name, decode_entities(arena, value, length), tag->span});
    }
}

static bool has_opaque_content(const char *name) {
    return text_equal(name, "script") || text_equal(name, "style") || text_equal(name, "svg");
}

static const char *tag_name(Arena *arena, const char *tag) {
    const char *name = tag + 1 + (tag[1] == '/');
    size_t length = g_ascii_isalpha(*name) ? strspn(name, "-" LETTERS_AND_DIGITS) : 0;
    return owned(arena, g_ascii_strdown(name, (gssize)length));
}

Node *read_tag(Reader *reader, const char *text, size_t length) {
    Arena *arena = reader->arena;
    Node *tag = node_new(arena, NODE_HTML_TAG, follow(reader, text, strcspn(text, ">\n")));
    tag->text = unmask(arena, &reader->masked, arena_strndup(arena, text, length));
    const char *name = tag_name(arena, tag->text);
    tag->as.tag.name = has_opaque_content(name) ? "" : name;
    tag->as.tag.closing = tag->text[1] == '/';
    if (*tag->as.tag.name && !tag->as.tag.closing)
        read_tag_attributes(arena, tag, tag->text + 1 + strlen(name));
    const char *address = attribute_value(&tag->attributes, "src");
    if (text_equal(name, "img") && address) {
        Node *image = node_add(arena, tag, NODE_IMAGE);
        image->attributes = tag->attributes;
        set_figure(reader, image, address);
    }
    return tag;
}

static size_t length_through(const char *text, const char *from, const char *ending) {
    const char *found = strcasestr(from, ending);
    return found ? (size_t)(found - text) + strlen(ending) : strlen(text);
}

/* The length of the tag, comment, script or style that `text` starts with, or 0. */
static size_t tag_length(Arena *arena, const char *text) {
    if (*text != '<' || text_starts_with(text, "<?" MASK_START))
        return 0;
    if (text_starts_with(text, "<!--"))
        return length_through(text, text + 2, "-->");
    const char *name = tag_name(arena, text);
    if (has_opaque_content(name) && text[1] != '/')
        return length_through(text, text, arena_printf(arena, "</%s>", name));
    if (!*name && text[1] != '!' && text[1] != '?')
        return 0;
    char quote = 0;
    size_t at = 1;
    for (; text[at] && (quote || text[at] != '>'); at++) {
        if (text[at] == quote)
            quote = 0;
        else if (!quote && text[at - 1] == '=' && (text[at] == '"' || text[at] == '\''))
            quote = text[at];
    }
    return at + (text[at] == '>');
}

void read_html_block(Reader *reader, const char *text, Node *block) {
    int depth = reader->depth;
    bool verbatim = false;
    for (Node *open = block; *text && !text_equal(text, "\n");) {
        size_t length = tag_length(reader->arena, text);
        if (length) {
            Node *tag = read_tag(reader, text, length);
            node_append(open, tag);
            if (text_equal(tag->as.tag.name, "pre") || text_equal(tag->as.tag.name, "code"))
                verbatim = !tag->as.tag.closing;
        } else if (*text == '\n') {
            length = 1;
            node_append(open, node_new(reader->arena, NODE_SOFT_BREAK, follow(reader, text, 1)));
        } else {
            length = 1 + strcspn(text + 1, "<\n");
            const char *words = decode_entities(reader->arena, text, length);
            if (verbatim)
                words = unmask(reader->arena, &reader->masked, words);
            open = read_text(reader, words, block, open);
        }
        text += length;
    }
    reader->depth = depth;
}

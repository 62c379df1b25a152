/* cmark's inlines, and the masks within them, into ours. */
#include "parse/reader.h"

#include "base/owned.h"
#include "base/path.h"
#include "base/text.h"
#include "doc/figure.h"
#include "doc/labels.h"
#include "doc/value.h"
#include "parse/attributes.h"
#include "parse/value.h"

#include <string.h>

/* How much markup may lie between the cursor and the next text. */
enum { LONGEST_GAP = 512 };

/* The end of `text` if it was typed at `typed`, perhaps with escapes and entities; else NULL. */
static const char *match(const char *typed, const char *text, size_t length) {
    for (const char *end = text + length; text < end;) {
        size_t entity = *typed == '&' ? strcspn(typed + 1, ";& \n") + 1 : 0;
        if (entity > 1 && typed[entity] == ';' && strncmp(typed, text, entity + 1) != 0) {
            typed += entity + 1;
            text = g_utf8_next_char(text);
            continue;
        }
        if (*typed == '\\' && typed[1] == *text && g_ascii_ispunct(*text))
            typed++;
        if (*typed++ != *text++)
            return NULL;
    }
    return typed;
}

Span follow(Reader *reader, const char *text, size_t length) {
    const Source *source = reader->masked.source;
    uint32_t last = MIN(source->length, reader->cursor + LONGEST_GAP);
    for (uint32_t start = reader->cursor; start < last; start++) {
        const char *typed = source->text + start;
        bool is_verbatim = strncmp(typed, text, length) == 0;
        const char *end = match(typed, text, length);
        if (!end && is_verbatim)
            end = typed + length;
        if (end) {
            reader->cursor = (uint32_t)(end - source->text);
            return unmasked_span(&reader->masked, start, reader->cursor);
        }
    }
    return unmasked_span(&reader->masked, reader->cursor, reader->cursor);
}

static void add_text(Reader *reader, Node *parent, const char *text, Span span) {
    enum { LONGEST_JOINED = 4096 };
    Node *last = parent->last;
    if (!*text)
        return;
    if (last && last->kind == NODE_TEXT && last->span.end == span.start &&
        last->span.end - last->span.start < LONGEST_JOINED) {
        last->text = arena_printf(reader->arena, "%s%s", last->text, text);
        last->span.end = span.end;
    } else {
        node_add_text(reader->arena, parent, text)->span = span;
    }
}

static void add_as_typed(Reader *reader, Node *parent, Span span) {
    add_text(reader, parent, g_strdelimit(span_text(reader->arena, span), "\n", ' '), span);
}

static void drop_trailing_space(Reader *reader, Node *parent) {
    while (parent->last && parent->last->kind == NODE_SOFT_BREAK)
        node_unlink(parent->last);
    Node *last = parent->last;
    if (!last || last->kind != NODE_TEXT)
        return;
    size_t length = strlen(last->text);
    last->text = g_strchomp(arena_strdup(reader->arena, last->text));
    last->span.end -=
        MIN((uint32_t)(length - strlen(last->text)), last->span.end - last->span.start);
    if (!*last->text)
        node_unlink(last);
}

/* In "## Title ## {#id}", the attributes keep cmark from seeing the closing marks. */
static void drop_closing_marks(Reader *reader, Node *heading) {
    Node *last = heading->last;
    const char *space = last && last->kind == NODE_TEXT ? strrchr(last->text, ' ') : NULL;
    if (!space || space[1 + strspn(space + 1, "#")])
        return;
    last->text = arena_strndup(reader->arena, last->text, (size_t)(space - last->text));
    drop_trailing_space(reader, heading);
}

/* The node that attributes at the end of `parent` describe, or NULL. */
static Node *attributes_owner(Node *parent, const Mask *mask) {
    Node *last = parent->last;
    if (last && last->span.end == mask->span.start &&
        (last->kind == NODE_IMAGE || last->kind == NODE_LINK || last->kind == NODE_CODE))
        return last;
    if (last && node_is_white_space(last))
        last = last->previous;
    if (last && last->kind == NODE_MATH && last->as.formula.display)
        return last;
    if (last && last->kind == NODE_IMAGE && !last->previous && parent->kind == NODE_PARAGRAPH)
        return last;
    return parent->kind == NODE_HEADING || is_table_caption(parent) ? parent : NULL;
}

static void read_attributes(Reader *reader, Node *parent, const Mask *mask) {
    bool unreadable = !mask->attributes.id && !mask->attributes.list.count;
    if (unreadable || find_attribute(&mask->attributes, "holds"))
        add_hint(
            report_error(reader->context->diagnostics, mask->span,
                         "this condition is not attached to any words"),
            "write [words]{holds=\"expression\"}, with straight quotes and no space before '{'");
    Node *owner = unreadable ? NULL : attributes_owner(parent, mask);
    if (!owner && label_kind(mask->attributes.id))
        add_hint(report_warning(reader->context->diagnostics, mask->span,
                                "this label belongs to nothing, and is printed as typed"),
                 "a label follows a heading, a $$ formula, an image or a table's ': caption'");
    if (!owner) {
        add_as_typed(reader, parent, mask->span);
        return;
    }
    if (owner != parent->last)
        drop_trailing_space(reader, parent);
    if (owner->kind == NODE_HEADING)
        drop_closing_marks(reader, owner);
    owner->attributes = mask->attributes;
}

static void end_span(Reader *reader, Node *span, const Mask *mask) {
    static const char *const known[] = {"holds", ".given", ".unchecked", ".index", "index"};
    span->span.end = mask->span.end;
    span->attributes = mask->attributes;
    attributes_check(reader->context, &span->attributes, known, COUNT_OF(known));
    const Attribute *holds = find_attribute(&span->attributes, "holds");
    if (!holds)
        return;
    if (!holds->value[strspn(holds->value, " \t")]) {
        report_error(reader->context->diagnostics, holds->span, "'holds=' has no expression");
        return;
    }
    span->as.value = NEW(reader->arena, Value);
    span->as.value->expression = holds->value;
    span->as.value->expression_span = holds->span;
}

/* @key, [@key] or [-@key]. */
static Node *read_key(Reader *reader, const Mask *mask) {
    bool is_reference = mask->kind == MASK_REFERENCE;
    Node *node = node_new(reader->arena, is_reference ? NODE_REFERENCE : NODE_CITATION, mask->span);
    char *text = g_strdelimit(span_text(reader->arena, mask->span), "\n", ' ');
    if (*text == '[')
        text = arena_strndup(reader->arena, text + 1, strlen(text) - 2);
    else if (!is_reference)
        add_class(reader->arena, &node->attributes, "bare");
    if (is_reference && *text == '-')
        add_class(reader->arena, &node->attributes, "number-only");
    node->text = is_reference ? strchr(text, '@') + 1 : text;
    return node;
}

static Node *read_mask(Reader *reader, const Mask *mask, Node *container, Node *open) {
    switch (mask->kind) {
    case MASK_MATH:
    case MASK_DISPLAY_MATH:
        node_append(open,
                    formula_parse(reader->context, mask->span, mask->kind == MASK_DISPLAY_MATH));
        break;
    case MASK_VALUE:
        node_append(open, value_parse(reader->context, mask->span));
        break;
    case MASK_REFERENCE:
    case MASK_CITATION:
        node_append(open, read_key(reader, mask));
        break;
    case MASK_ATTRIBUTES:
        read_attributes(reader, open, mask);
        break;
    case MASK_ITEM_LABEL:
        if (open->last) { /* cmark saw no item here, and has left the bullet as text */
            node_unlink(open->last);
            add_as_typed(reader, open, mask->span);
        }
        break;
    case MASK_SPAN_START:
        if (!enter(reader, mask->span))
            break;
        open = node_add(reader->arena, open, NODE_SPAN);
        open->span = mask->span;
        break;
    case MASK_SPAN_END:
        if (open == container) {
            report_error(reader->context->diagnostics, mask->span,
                         "the '[' of these attributes stands in another cell, item or emphasis");
            break;
        }
        end_span(reader, open, mask);
        reader->depth--;
        return open->parent;
    default:
        add_as_typed(reader, open, mask->span);
    }
    return open;
}

Node *read_text(Reader *reader, const char *text, Node *container, Node *open) {
    const char *start = text;
    for (const char *at = text;; at++) {
        at += strcspn(at, "{<");
        const char *after = at;
        const Mask *mask = *at ? mask_at(&reader->masked, at, &after) : NULL;
        if (*at && !mask)
            continue;
        size_t length = (size_t)(at - start);
        if (length)
            add_text(reader, open,
                     g_strdelimit(arena_strndup(reader->arena, start, length), "\n\r", ' '),
                     follow(reader, start, length));
        if (!mask)
            return open;
        reader->cursor = mask->masked_end;
        open = read_mask(reader, mask, container, open);
        start = after;
        at = after - 1;
    }
}

void set_figure(Reader *reader, Node *node, const char *address) {
    Figure *figure = node->as.figure = NEW(reader->arena, Figure);
    figure->path = address;
    figure->kind = FIGURE_REMOTE;
    if (g_uri_peek_scheme(address) || text_starts_with(address, "//"))
        return;
    const char *decoded = owned(reader->arena, g_uri_unescape_string(address, NULL));
    const char *typed = decoded && g_utf8_validate(decoded, -1, NULL) ? decoded : address;
    const char *path = path_resolve(reader->arena, reader->folder, typed);
    /* A path that leaves the book is kept in a form that reading it will refuse. */
    figure->path = path            ? path
                   : *typed == '/' ? typed
                                   : arena_printf(reader->arena, "%s/%s", reader->folder, typed);
    figure->kind = text_ends_with(typed, ".lua") ? FIGURE_SCRIPT_FILE : FIGURE_IMAGE;
}

/* Moves the cursor over "](address)" or "][label]". */
static void skip_link_end(Reader *reader) {
    const char *text = reader->masked.source->text, *at = text + reader->cursor;
    if (*at != ']') {
        reader->cursor += *at == '>';
        return;
    }
    char opening = *++at, closing = opening == '(' ? ')' : ']';
    reader->cursor++;
    for (int depth = 0; (opening == '(' || opening == '[') && *at; at++) {
        if (*at == '\\' && at[1])
            at++;
        else if ((depth += (*at == opening) - (*at == closing)) == 0)
            reader->cursor = (uint32_t)(at + 1 - text);
        if (depth == 0 || (at[0] == '\n' && at[1] == '\n'))
            break;
    }
}

static void read_link(Reader *reader, cmark_node *from, Node *node) {
    const char *address = unmask(reader->arena, &reader->masked, cmark_node_get_url(from));
    unmask(reader->arena, &reader->masked, cmark_node_get_title(from));
    if (!cmark_node_first_child(from))
        follow(reader, "[", 1);
    read_inlines(reader, from, node);
    skip_link_end(reader);
    if (node->kind == NODE_LINK)
        node->text = address;
    else
        set_figure(reader, node, address);
}

static void read_footnote(Reader *reader, cmark_node *from, Node *node) {
    node->span = follow(reader, "[^", 2);
    node->span.end = follow(reader, "]", 1).end;
    size_t number = strtoul(cmark_node_get_literal(from), NULL, 10);
    if (number == 0 || number >= reader->footnote_count)
        return;
    struct Footnote *footnote = &reader->footnotes[number];
    node->target = footnote->first_citation;
    if (node->target)
        return;
    footnote->first_citation = node;
    uint32_t cursor = reader->cursor;
    read_blocks(reader, footnote->definition, node);
    reader->cursor = cursor;
}

/* An inline that holds others. Its span runs from its opening mark to its closing one. */
static Node *read_wrapper(Reader *reader, cmark_node *from, NodeKind kind, uint32_t mark_length) {
    Span here = unmasked_span(&reader->masked, reader->cursor, reader->cursor);
    Node *node = node_new(reader->arena, kind, here);
    if (!enter(reader, here))
        return node_new(reader->arena, NODE_SOFT_BREAK, here);
    if (kind == NODE_LINK || kind == NODE_IMAGE) {
        read_link(reader, from, node);
    } else {
        read_inlines(reader, from, node);
        reader->cursor = MIN(reader->cursor + mark_length, reader->masked.source->length);
    }
    reader->depth--;
    if (node->first && node->first->span.start >= here.start + mark_length)
        node->span.start = node->first->span.start - mark_length;
    node->span.end =
        MAX(node->span.start, unmasked_span(&reader->masked, reader->cursor, reader->cursor).end);
    return node;
}

static Node *read_code(Reader *reader, const char *literal) {
    Node *node = node_new(reader->arena, NODE_CODE, follow(reader, "`", 1));
    node->text = unmask(reader->arena, &reader->masked, literal);
    Span typed = {reader->masked.source, MAX(reader->cursor, 1) - 1, reader->masked.source->length};
    if (typed.source->text[typed.start] == '`')
        reader->cursor = typed.start + (uint32_t)MAX(code_span_length(typed), 1);
    node->span.end =
        MAX(node->span.start, unmasked_span(&reader->masked, reader->cursor, reader->cursor).end);
    return node;
}

static Node *read_inline(Reader *reader, cmark_node *from) {
    const char *literal = cmark_node_get_literal(from);
    switch (cmark_node_get_type(from)) {
    case CMARK_NODE_SOFTBREAK:
        return node_new(reader->arena, NODE_SOFT_BREAK, follow(reader, "\n", 1));
    case CMARK_NODE_LINEBREAK:
        return node_new(reader->arena, NODE_LINE_BREAK, follow(reader, "\n", 1));
    case CMARK_NODE_CODE:
        return read_code(reader, literal);
    case CMARK_NODE_HTML_INLINE:
        return read_tag(reader, literal, strlen(literal));
    case CMARK_NODE_EMPH:
        return read_wrapper(reader, from, NODE_EMPHASIS, 1);
    case CMARK_NODE_STRONG:
        return read_wrapper(reader, from, NODE_STRONG, 2);
    case CMARK_NODE_LINK:
        return read_wrapper(reader, from, NODE_LINK, 1);
    case CMARK_NODE_IMAGE:
        return read_wrapper(reader, from, NODE_IMAGE, 2);
    case CMARK_NODE_FOOTNOTE_REFERENCE: {
        Node *node = node_new(reader->arena, NODE_FOOTNOTE, (Span){0});
        read_footnote(reader, from, node);
        return node;
    }
    default:
        return read_wrapper(reader, from, NODE_STRIKE, 2);
    }
}

/* Where a stray backtick hid a "[^" from masking, cmark may cut it within a character. */
static const char *text_of(const Reader *reader, cmark_node *text) {
    const char *literal = cmark_node_get_literal(text);
    return strstr(literal, "[^") ? owned(reader->arena, g_utf8_make_valid(literal, -1)) : literal;
}

void read_inlines(Reader *reader, cmark_node *from, Node *parent) {
    int depth = reader->depth;
    Node *open = parent;
    for (cmark_node *child = cmark_node_first_child(from); child; child = cmark_node_next(child)) {
        if (cmark_node_get_type(child) == CMARK_NODE_TEXT)
            open = read_text(reader, text_of(reader, child), parent, open);
        else
            node_append(open, read_inline(reader, child));
    }
    reader->depth = depth;
}

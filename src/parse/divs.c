/* Fenced divs: ::: {.class} … ::: */
#include "parse/reader.h"

#include "base/text.h"
#include "doc/labels.h"
#include "parse/attributes.h"
#include "parse/lines.h"
#include "parse/markdown.h"

#include <glib.h>
#include <string.h>

/* In the order of DivKind, then the classes and keys that do not decide the kind. */
static const char *const div_options[] = {
    ".callout",         ".callout-note", ".callout-tip", ".callout-important", ".callout-warning",
    ".callout-caution", ".aside",        ".exercise",    ".solution",          ".lab",
    ".unchecked",       "title"};

/* "sol-a" and "sol:a", and slips for them such as "Sol_a", "sol2" and "solution-1". */
static bool is_solution_label(const char *id) {
    if (!id || g_ascii_strncasecmp(id, "sol", 3) != 0)
        return false;
    const char *rest = id + (g_ascii_strncasecmp(id, "solution", 8) == 0 ? 8 : 3);
    return !g_unichar_isalpha(g_utf8_get_char(rest));
}

DivKind div_kind(const Attributes *attributes) {
    /* A solution stays one whatever box it is in, or it would reach the students' book. */
    if (has_class(attributes, "solution") ||
        (is_solution_label(attributes->id) && !has_class(attributes, "exercise") &&
         !has_class(attributes, "lab")))
        return DIV_SOLUTION;
    for (DivKind kind = DIV_LAB; kind > DIV_PLAIN; kind--)
        if (has_class(attributes, div_options[kind] + 1))
            return kind;
    if (label_kind(attributes->id) == LABEL_EXERCISE)
        return DIV_EXERCISE;
    return has_class(attributes, "callout") ? DIV_NOTE : DIV_PLAIN;
}

static size_t name_length(const char *text) {
    size_t length = 0;
    while (!strchr(":\n", text[length]) && !spacing_length(text + length))
        length++;
    return length;
}

/* Pandoc's class="a b" is .a .b */
static void add_listed_classes(Arena *arena, Attributes *attributes) {
    const Attribute *found = find_attribute(attributes, "class");
    if (!found)
        return;
    Span span = found->span;
    for (const char *at = found->value; *(at += spacing_length(at));) {
        size_t length = MAX(name_length(at), 1);
        vec_push(arena, &attributes->list,
                 (Attribute){arena_strndup(arena, at, length), NULL, span});
        at += length;
    }
}

static Node *open_div(Reader *reader, Span fence, Span opening) {
    Node *div = node_new(reader->arena, NODE_DIV, fence);
    const char *text = opening.source->text + opening.start, *bare = "";
    if (*text != '{') {
        opening.start += *text == '.';
        Span name = span_part(opening, 0, name_length(text + (*text == '.')));
        vec_push(reader->arena, &div->attributes.list,
                 (Attribute){span_text(reader->arena, name), NULL, name});
    } else if (!attributes_parse(reader->arena, opening, &div->attributes, &bare)) {
        add_hint(
            report_error(reader->context->diagnostics, opening, "cannot read these attributes"),
            "write ::: {#name .class key=\"value\"} on one line");
    }
    add_listed_classes(reader->arena, &div->attributes);
    attributes_check(reader->context, &div->attributes, div_options, COUNT_OF(div_options));
    if (find_attribute(&div->attributes, "holds"))
        add_hint(report_error(reader->context->diagnostics, opening, "a div cannot have 'holds='"),
                 "write [words]{holds=\"expression\"}");
    div->as.div = div_kind(&div->attributes);
    read_caption_attribute(reader, div);
    return div;
}

/* As in Quarto, a heading at the top of a box is its title. */
static void close_div(Reader *reader, Node *div, Span fence) {
    div->span.end = fence.end;
    if (div->as.div != DIV_PLAIN && div->first && div->first->kind == NODE_HEADING)
        div->first->kind = NODE_CAPTION;
    join_blocks(reader, div);
    reader->depth--;
}

Node *read_div_fence(Reader *reader, Span fence, Node *container, Node *open) {
    const char *line = fence.source->text + fence.start, *at = line;
    while (*at == ':' || spacing_length(at))
        at += MAX(spacing_length(at), 1);
    Span opening = span_part(fence, (size_t)(at - line), SIZE_MAX);
    if (opening.start < opening.end) {
        if (!enter(reader, fence))
            return open;
        node_append(open, open_div(reader, fence, opening));
        return open->last;
    }
    if (open == container) {
        add_hint(report_error(reader->context->diagnostics, fence, "this ':::' closes no div"),
                 "a div opens with '::: {.class}' and closes at the same indentation");
        return open;
    }
    close_div(reader, open, fence);
    return open->parent;
}

static DivKind box_kind(const char *name) {
    static const struct {
        const char *name;
        DivKind kind;
    } kinds[] = {
        {"note", DIV_NOTE},        {"info", DIV_NOTE},           {"tip", DIV_TIP},
        {"hint", DIV_TIP},         {"important", DIV_IMPORTANT}, {"warning", DIV_WARNING},
        {"caution", DIV_CAUTION},  {"danger", DIV_CAUTION},      {"exercise", DIV_EXERCISE},
        {"solution", DIV_SOLUTION}};
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (g_ascii_strcasecmp(name, kinds[i].name) == 0)
            return kinds[i].kind;
    return DIV_PLAIN;
}

Node *read_box_head(Reader *reader, Span head) {
    const char *text = span_text(reader->arena, head), *open = strchr(text, '"');
    size_t start = strcspn(text, " ") + 1;
    Span title = span_part(head, start, strcspn(text + start, " \""));
    Node *div = node_new(reader->arena, NODE_DIV, head);
    div->as.div = box_kind(span_text(reader->arena, title));
    char *words = div->as.div == DIV_PLAIN ? span_text(reader->arena, title) : NULL;
    if (open && strrchr(text, '"') > open) {
        title = span_part(head, (size_t)(open + 1 - text), (size_t)(strrchr(text, '"') - open - 1));
        words = span_text(reader->arena, title);
    } else if (words) {
        *words = g_ascii_toupper(*words);
    }
    if (!words || !*words)
        return div;
    Node *caption = node_add(reader->arena, div, NODE_CAPTION);
    if (div->as.div == DIV_PLAIN)
        caption = node_add(reader->arena, caption, NODE_STRONG);
    markdown_parse_inlines(reader->context, caption, words, title);
    return div;
}

void read_alert(Reader *reader, Node *quote) {
    Node *paragraph = quote->first;
    Node *mark = paragraph && paragraph->kind == NODE_PARAGRAPH ? paragraph->first : NULL;
    if (!mark || mark->kind != NODE_TEXT || !text_starts_with(mark->text, "[!"))
        return;
    for (DivKind kind = DIV_NOTE; kind <= DIV_CAUTION; kind++) {
        const char *name = strchr(div_options[kind], '-') + 1;
        if (g_ascii_strcasecmp(mark->text, arena_printf(reader->arena, "[!%s]", name)) != 0)
            continue;
        quote->kind = NODE_DIV;
        quote->as.div = kind;
        if (mark->next && mark->next->kind == NODE_SOFT_BREAK)
            node_unlink(mark->next);
        node_unlink(mark->next ? mark : paragraph);
    }
}

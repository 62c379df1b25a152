/* Finds weft's own syntax in one pass over the text. Nothing but a display formula may reach
 * past the run of lines that it starts in, which keeps the pass linear. */
#include "parse/finder.h"

#include "base/text.h"
#include "doc/labels.h"
#include "parse/attributes.h"
#include "parse/lines.h"
#include "parse/value.h"

#include <string.h>

/* cmark takes quadratic time past such limits, so they are checked before it runs. */
enum { MOST_OPEN_BRACKETS = 500, MOST_COLUMNS = 200 };
enum { LONGEST_CITATION = 512 };

static char before(const Finder *finder, uint32_t at) {
    return at ? finder->text[at - 1] : '\n';
}

static void refuse(Finder *finder, const char *what, int limit) {
    report_error(finder->context->diagnostics, span_of(finder, finder->at, finder->at),
                 "%s: the limit is %d", what, limit);
    finder->refused = true;
}

/* The end of the lines from `at` on that can belong to one paragraph or one table row. */
static uint32_t find_run_end(const Finder *finder, uint32_t at) {
    if (!finder->is_code)
        return finder->end;
    uint32_t number = span_line(span_of(finder, at, at));
    Span line = source_line(finder->source, number);
    const char *first = finder->text + line.start + line_prefix(finder->text + line.start).length;
    while (line.end < finder->end && !is_heading_line(first) && *first != '|') {
        Span next = source_line(finder->source, ++number);
        LinePrefix prefix = line_prefix(finder->text + next.start);
        const char *content = finder->text + next.start + prefix.length;
        if (finder->is_code[number] || prefix.list_marks || is_blank(content) ||
            is_div_fence(content) || is_heading_line(content) || *content == '|')
            break;
        line = next;
    }
    return MIN(line.end, finder->end);
}

static void backticks(Finder *finder) {
    uint32_t start = finder->at;
    uint32_t length = (uint32_t)code_span_length(span_of(finder, start, finder->run_end));
    if (length && is_value(span_of(finder, start, start + length)))
        add_mask(finder, MASK_VALUE, start, start + length);
    else
        finder->at += length ? length : (uint32_t)strspn(finder->text + start, "`");
}

static bool is_word_character(const char *text) {
    return g_unichar_isalnum(g_utf8_get_char(text));
}

/* The end of the key in "@key", where punctuation counts only between letters or digits. */
static uint32_t key_end(const Finder *finder, uint32_t at_sign) {
    const char *start = finder->text + at_sign + 1, *end = start;
    while (is_word_character(end) ||
           (end > start && *end && strchr("-_:.", *end) && is_word_character(end + 1)))
        end = g_utf8_next_char(end);
    return MIN((uint32_t)(end - finder->text), finder->run_end);
}

static void at_sign(Finder *finder) {
    uint32_t start = finder->at, end = key_end(finder, start);
    bool in_address = start && (is_word_character(g_utf8_prev_char(finder->text + start)) ||
                                before(finder, start) == '/');
    if (in_address || end == start + 1)
        finder->at++;
    else
        add_mask(finder, label_kind(finder->text + start + 1) ? MASK_REFERENCE : MASK_CITATION,
                 start, end);
}

/* [see @key, p. 3], and the bracketed references [@fig-x] and [-@fig-x]. */
static bool bracketed_key(Finder *finder) {
    const char *text = finder->text;
    uint32_t start = finder->at, close = start + 1, sign = 0;
    for (; close < MIN(finder->run_end, start + LONGEST_CITATION); close++) {
        if (strchr("[]`$", text[close]))
            break;
        if (!sign && text[close] == '@' && strchr("[ -\n", text[close - 1]))
            sign = close;
    }
    if (!sign || close >= finder->run_end || text[close] != ']' ||
        !is_word_character(text + sign + 1) || (text[close + 1] && strchr("([{", text[close + 1])))
        return false;
    bool is_label = label_kind(text + sign + 1) != LABEL_NONE;
    bool alone = sign == start + 1 + (text[start + 1] == '-') && key_end(finder, sign) == close;
    if (is_label && !alone)
        return false;
    add_mask(finder, is_label ? MASK_REFERENCE : MASK_CITATION, start, close + 1);
    return true;
}

static void open_bracket(Finder *finder) {
    if (bracketed_key(finder))
        return;
    if (finder->open_brackets.count == MOST_OPEN_BRACKETS)
        refuse(finder, "too many brackets are open", MOST_OPEN_BRACKETS);
    vec_push(finder->context->arena, &finder->open_brackets, finder->at++);
}

static uint32_t attributes_end(Finder *finder, uint32_t brace, Attributes *attributes) {
    size_t length = attributes_parse(finder->context->arena,
                                     span_of(finder, brace, finder->run_end), attributes, NULL);
    return length ? brace + (uint32_t)length : 0;
}

static void skip_address(Finder *finder) {
    while (finder->at < finder->run_end && !strchr(" \t\n)]>|`", finder->text[finder->at]) &&
           finder->text[finder->at] != MASK_START[1])
        finder->at++;
}

/* The length of "{holds" or of a slip for it, such as "{.holds" or "(holds="; else 0. */
static uint32_t condition_length(const char *opening) {
    uint32_t name = 1 + (uint32_t)strspn(opening + 1, " .");
    bool is_one = *opening == '{' ? g_ascii_strncasecmp(opening + name, "holds", 5) == 0
                                  : text_starts_with(opening + name, "holds=");
    return is_one ? name + 5 : 0;
}

static void close_bracket(Finder *finder) {
    uint32_t start = finder->at++;
    bool matched = finder->open_brackets.count > 0;
    uint32_t opening = matched ? finder->open_brackets.items[--finder->open_brackets.count] : 0;
    /* cmark measures a footnote's name in columns, and so would cut one that has a line end. */
    if (matched && finder->text[opening + 1] == '^' &&
        memchr(finder->text + opening, '\n', start - opening))
        add_mask(finder, MASK_LITERAL, opening + 1, opening + 2);
    Attributes attributes;
    uint32_t end = matched ? attributes_end(finder, finder->at, &attributes) : 0;
    if (end) {
        add_mask(finder, MASK_SPAN_START, opening, opening + 1);
        add_mask(finder, MASK_SPAN_END, start, end)->attributes = attributes;
    } else if (matched && finder->text[finder->at] == '(') {
        uint32_t condition = condition_length(finder->text + finder->at);
        if (condition)
            add_mask(finder, MASK_ATTRIBUTES, finder->at, finder->at + condition);
        else
            skip_address(finder);
    }
}

static bool follows_formula(const Finder *finder) {
    if (!finder->masks.count || vec_last(&finder->masks).kind != MASK_DISPLAY_MATH)
        return false;
    uint32_t end = vec_last(&finder->masks).span.end;
    return end + strspn(finder->text + end, " \t\n>") == finder->at;
}

static void open_brace(Finder *finder) {
    uint32_t start = finder->at;
    Attributes attributes;
    uint32_t end = attributes_end(finder, start, &attributes);
    /* A condition that went unnoticed would let a false sentence through, so it is always
     * masked, and reported later if it belongs to nothing. */
    uint32_t condition = condition_length(finder->text + start);
    if (end && (condition || strchr(")`>", before(finder, start)) ||
                is_blank(finder->text + end + spacing_length(finder->text + end)) ||
                follows_formula(finder)))
        add_mask(finder, MASK_ATTRIBUTES, start, end)->attributes = attributes;
    else if (condition && before(finder, start) == ']')
        add_mask(finder, MASK_ATTRIBUTES, start, start + condition);
    else
        finder->at++;
}

static void skip_comment(Finder *finder) {
    const char *at = finder->text + finder->at;
    const char *end = text_starts_with(at, "<!--")
                          ? memmem(at, MIN(finder->run_end - finder->at, 4096), "-->", 3)
                          : NULL;
    finder->at += end && !memchr(at, MASK_START[1], (size_t)(end - at)) ? (uint32_t)(end - at) : 1;
}

static void check_limits(Finder *finder, LinePrefix prefix) {
    const char *content = finder->text + finder->at + prefix.length;
    size_t rule = strspn(content, "|-: \t"), bars = 0;
    for (size_t i = 0; i < rule && is_blank(content + rule); i++)
        bars += content[i] == '|';
    if (bars > MOST_COLUMNS + 1)
        refuse(finder, "this table has too many columns", MOST_COLUMNS);
    if (prefix.quotes + prefix.list_marks > DEEPEST_TYPED)
        refuse(finder, "quotes and lists are nested too deep", DEEPEST_TYPED);
}

static bool is_caption_under_table(const Finder *finder, uint32_t number, const char *content) {
    if (number < 2 || !(text_starts_with(content, ": ") || text_starts_with(content, "Table: ")))
        return false;
    const char *above = finder->text + source_line(finder->source, number - 1).start;
    return above[line_prefix(above).length] == '|';
}

static void item_label(Finder *finder, uint32_t content) {
    size_t length = lettering_next(&finder->lettering, finder->text + finder->at);
    if (!length || finder->in_html)
        return;
    length += strspn(finder->text + content + length, " \t");
    add_mask(finder, MASK_ITEM_LABEL, content, content + (uint32_t)length);
}

/* Deals with the start of a line, and with all of it if it is code or a div's fence. */
static void line_start(Finder *finder) {
    uint32_t number = span_line(span_of(finder, finder->at, finder->at));
    uint32_t end = MIN(source_line(finder->source, number).end, finder->end);
    LinePrefix prefix = line_prefix(finder->text + finder->at);
    uint32_t content = finder->at + (uint32_t)prefix.length;
    if (finder->is_code[number]) {
        uint32_t info = content + (uint32_t)code_fence_length(finder->text + content);
        if (info > content && memchr(finder->text + info, '`', end - info))
            add_mask(finder, MASK_LITERAL, info, end);
        finder->at = end;
        return;
    }
    check_limits(finder, prefix);
    const char *text = finder->text + content;
    item_label(finder, content);
    if (is_div_fence(text)) {
        add_mask(finder, MASK_DIV_FENCE, content, end)->needs_blank_line =
            finder->in_html && !prefix.list_marks;
        finder->in_html = false;
    } else if (!finder->in_html && is_box_head(text)) {
        add_mask(finder, MASK_DIV_FENCE, content, end)->is_box_head = true;
    } else if (is_blank(text)) {
        finder->open_brackets.count = 0;
        finder->in_html = false;
    } else if (*text == '<') {
        finder->in_html = true;
    } else if (!prefix.list_marks && is_caption_under_table(finder, number, text)) {
        add_mask(finder, MASK_LITERAL, content, content)->needs_blank_line = true;
    }
}

static void special_character(Finder *finder) {
    const char *at = finder->text + finder->at;
    switch (*at) {
    case '\\':
        find_at_backslash(finder);
        break;
    case '`':
        backticks(finder);
        break;
    case '$':
        find_at_dollar(finder);
        break;
    case '@':
        at_sign(finder);
        break;
    case '[':
        open_bracket(finder);
        break;
    case ']':
        close_bracket(finder);
        break;
    case '{':
        open_brace(finder);
        break;
    case '<':
        skip_comment(finder);
        break;
    case ':':
        finder->at++;
        if (text_starts_with(at, "://"))
            skip_address(finder);
        break;
    default:
        /* As emphasis, the stars of 2*3*4 would leave the page reading 234. */
        if (*at != '*' || (g_ascii_isdigit(before(finder, finder->at)) && g_ascii_isdigit(at[1])))
            add_mask(finder, MASK_LITERAL, finder->at, finder->at + 1);
        else
            finder->at++;
    }
}

static int compare_masks(const void *left, const void *right) {
    return span_compare(((const Mask *)left)->span, ((const Mask *)right)->span);
}

bool masks_find(const Context *context, Span span, const bool *is_code, Masks *masks) {
    Finder finder = {.context = context,
                     .source = span.source,
                     .text = span.source->text,
                     .is_code = is_code,
                     .at = span.start,
                     .end = span.end};
    if (is_code)
        line_start(&finder);
    else /* An empty mask first, so that "1. " or "# " does not start a block. */
        add_mask(&finder, MASK_LITERAL, span.start, span.start);
    while (!finder.refused && finder.at < finder.end) {
        finder.at += (uint32_t)strcspn(finder.text + finder.at, "\n\\`$@[]{<:*\x01");
        if (finder.at >= finder.end)
            break;
        if (finder.text[finder.at] != '\n') {
            if (finder.at >= finder.run_end)
                finder.run_end = find_run_end(&finder, finder.at);
            special_character(&finder);
        } else if (++finder.at < finder.end && is_code) {
            line_start(&finder);
        }
    }
    if (finder.masks.count)
        qsort(finder.masks.items, finder.masks.count, sizeof(Mask), compare_masks);
    *masks = finder.masks;
    return !finder.refused;
}

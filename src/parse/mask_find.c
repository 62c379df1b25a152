/* Finds weft's own syntax in one pass over the text. Nothing but a display formula may reach
 * past the run of lines that it starts in, which keeps the pass linear. */
#include "parse/mask.h"

#include "base/text.h"
#include "doc/labels.h"
#include "parse/attributes.h"
#include "parse/lettered.h"
#include "parse/lines.h"
#include "parse/value.h"

#include <glib.h>
#include <string.h>

/* cmark takes quadratic time past such limits, so they are checked before it runs. */
enum { MOST_OPEN_BRACKETS = 500, MOST_COLUMNS = 200 };
enum { LONGEST_CITATION = 512, LONGEST_TEXT_GROUP = 1024 };

typedef struct {
    const Context *context;
    const Source *source;
    const char *text;
    const bool *is_code;
    uint32_t at, end;
    uint32_t run_end;           /* where the current run of lines ends */
    uint32_t unclosed_until;    /* where the search for the end of a display last failed */
    uint32_t unbracketed_until; /* the same for \) and \] */
    Masks masks;
    VEC(uint32_t) open_brackets;
    Lettering lettering;
    bool in_html; /* a line since the last blank one started with a tag */
    bool refused;
} Finder;

static Span span_of(const Finder *finder, uint32_t start, uint32_t end) {
    return (Span){finder->source, start, end};
}

static Mask *add_mask(Finder *finder, MaskKind kind, uint32_t start, uint32_t end) {
    vec_push(finder->context->arena, &finder->masks,
             (Mask){.kind = kind, .span = span_of(finder, start, end)});
    finder->at = MAX(finder->at, end);
    return &vec_last(&finder->masks);
}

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

/* Steps over one thing in a formula whose dollar signs do not end it: an escape, a value or the
 * group of \text. */
static uint32_t step_in_formula(const Finder *finder, uint32_t at, uint32_t end) {
    const char *text = finder->text;
    if (text[at] == '`') {
        uint32_t length = (uint32_t)code_span_length(span_of(finder, at, end));
        return at + (length ? length : (uint32_t)strspn(text + at, "`"));
    }
    if (text_starts_with(text + at, "\\text{")) {
        int depth = 0;
        for (uint32_t i = at + 5; i < MIN(end, at + LONGEST_TEXT_GROUP) && text[i] != '\n'; i++)
            if ((depth += (text[i] == '{') - (text[i] == '}')) == 0)
                return i;
    }
    return at + (text[at] == '\\' && text[at + 1] != '\n' ? 2 : 1);
}

static bool display_math(Finder *finder, const char *closing) {
    const char *text = finder->text;
    uint32_t start = finder->at, at = start + 2, length = (uint32_t)strlen(closing);
    bool opens_block = is_blank(text + at);
    for (; at + length <= finder->end; at = step_in_formula(finder, at, finder->end)) {
        if (text[at] == *closing && text_starts_with(text + at, closing)) {
            add_mask(finder, MASK_DISPLAY_MATH, start, at + length);
            return true;
        }
        if (text[at] == '\n' && finder->is_code) {
            const char *content = text + at + 1 + strspn(text + at + 1, " \t>");
            if (finder->is_code[span_line(span_of(finder, at + 1, at + 1))] ||
                is_div_fence(content) || is_heading_line(content) ||
                (is_blank(content) && !opens_block))
                break;
        }
    }
    finder->unclosed_until = at;
    return false;
}

/* As in LaTeX, \eqref and the environments of a display need no dollar signs. */
static bool bare_formula(Finder *finder) {
    static const char *const displays[] = {"equation", "align",    "flalign",     "gather",
                                           "multline", "eqnarray", "displaymath", "subequations"};
    const char *at = finder->text + finder->at;
    bool is_reference = text_starts_with(at, "\\eqref{");
    if (!is_reference && !text_starts_with(at, "\\begin{"))
        return false;
    const char *name = strchr(at, '{') + 1, *end = name + strcspn(name, "}\\\n");
    if (*end != '}' || end >= finder->text + finder->end)
        return false;
    if (is_reference)
        return add_mask(finder, MASK_MATH, finder->at, (uint32_t)(end + 1 - finder->text));
    for (size_t i = 0; i < COUNT_OF(displays) && finder->at >= finder->unclosed_until; i++)
        if (text_starts_with(name, displays[i]))
            return display_math(finder, arena_printf(finder->context->arena, "\\end{%.*s}",
                                                     (int)(end - name), name));
    return false;
}

static bool holds_tex_command(const char *text, size_t length) {
    for (size_t i = 0; i + 1 < length; i++)
        if ((text[i] == '\\' && g_ascii_isalpha(text[i + 1])) || text[i] == '^' ||
            (text[i] == '_' && text[i + 1] == '{'))
            return true;
    return false;
}

/* Pandoc's rule keeps "$5 or $10" text: no space inside either sign, and no digit after the
 * second. A TeX command inside removes the doubt, so then spaces are allowed. */
static bool inline_math(Finder *finder) {
    const char *text = finder->text;
    uint32_t start = finder->at, at = start + 1;
    while (at < finder->run_end && text[at] != '$')
        at = step_in_formula(finder, at, finder->run_end);
    if (at >= finder->run_end)
        return false;
    bool is_price = g_ascii_isdigit(text[start + 1]);
    bool spaced = g_ascii_isspace(text[start + 1]) || g_ascii_isspace(text[at - 1]);
    bool doubtful = spaced || g_ascii_isdigit(text[at + 1]) ||
                    (is_price && memmem(text + start, at - start, " | ", 3));
    if (doubtful && !holds_tex_command(text + start, at - start))
        return false;
    add_mask(finder, MASK_MATH, start, at + 1);
    return true;
}

static bool holds_word(const char *text, size_t length) {
    size_t letters = 0;
    for (const char *at = text; at < text + length && letters < 3; at = g_utf8_next_char(at))
        letters = g_unichar_isalpha(g_utf8_get_char(at)) ? letters + 1 : 0;
    return letters == 3;
}

/* Markdown also escapes plain brackets, as in \[1\], \[^note\] and \(see below\). */
static bool reads_as_formula(const char *text, size_t length, bool is_display) {
    if (*text != '^' && holds_tex_command(text, length))
        return true;
    /* The closing bracket's backslash ends the search. */
    bool has_relation = text[strcspn(text, "=<>+\\")] != '\\';
    return is_display ? has_relation && !holds_word(text, length)
                      : has_relation || memchr(text, '(', length) || !holds_word(text, length);
}

/* LaTeX's \( \) and \[ \]. */
static bool bracketed_formula(Finder *finder) {
    const char *text = finder->text;
    uint32_t start = finder->at, at = start + 2;
    bool is_display = text[start + 1] == '[';
    if ((!is_display && text[start + 1] != '(') || start < finder->unbracketed_until)
        return false;
    if (is_display && finder->is_code && is_blank(text + at))
        return start >= finder->unclosed_until && display_math(finder, "\\]");
    while (at < finder->run_end && !text_starts_with(text + at, is_display ? "\\]" : "\\)"))
        at = step_in_formula(finder, at, finder->run_end);
    finder->unbracketed_until = at;
    if (at >= finder->run_end || !reads_as_formula(text + start + 2, at - start - 2, is_display))
        return false;
    return add_mask(finder, is_display ? MASK_DISPLAY_MATH : MASK_MATH, start, at + 2);
}

static void dollar(Finder *finder) {
    bool doubled = finder->text[finder->at + 1] == '$';
    if (!(doubled ? display_math(finder, "$$") : inline_math(finder)))
        finder->at += doubled ? 2 : 1;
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
        if (!bare_formula(finder) && !bracketed_formula(finder))
            finder->at += g_ascii_ispunct(at[1]) ? 2 : 1;
        break;
    case '`':
        backticks(finder);
        break;
    case '$':
        dollar(finder);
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

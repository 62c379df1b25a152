/* Where formulas start and end: between dollar signs, and in LaTeX's own spellings. */
#include "parse/finder.h"

#include "base/text.h"
#include "parse/lines.h"
#include "parse/value.h"

#include <string.h>

enum { LONGEST_TEXT_GROUP = 1024 };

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

void find_at_dollar(Finder *finder) {
    bool doubled = finder->text[finder->at + 1] == '$';
    if (!(doubled ? display_math(finder, "$$") : inline_math(finder)))
        finder->at += doubled ? 2 : 1;
}

void find_at_backslash(Finder *finder) {
    if (!bare_formula(finder) && !bracketed_formula(finder))
        finder->at += g_ascii_ispunct(finder->text[finder->at + 1]) ? 2 : 1;
}

#include "parse/lettered.h"

#include "parse/lines.h"

#include <glib.h>
#include <string.h>

enum { CYRILLIC_A = 0x430, LONGEST_NUMERAL = 5 };

typedef struct {
    size_t length; /* 0 if there is none */
    char closing;
    bool is_first; /* of its sequence */
    bool is_capital;
} Label;

static bool is_abbreviated(const char *word) {
    return g_unichar_islower(g_utf8_get_char(word)) && *g_utf8_next_char(word) == '.';
}

static Label label_at(const char *content) {
    const char *name = content + (*content == '(');
    gunichar letter = g_utf8_get_char(name);
    if (!g_unichar_isalpha(letter))
        return (Label){0};
    size_t digits = strspn(name, "ivx");
    const char *end = digits ? name + digits : g_utf8_next_char(name);
    bool closes = *end == ')' || (*end == '.' && name == content);
    if (!closes || digits > LONGEST_NUMERAL || (end[1] != ' ' && end[1] != '\t') ||
        is_blank(end + 1) || (*end == '.' && is_abbreviated(end + 2))) /* as in "i. e." */
        return (Label){0};
    gunichar lower = g_unichar_tolower(letter);
    return (Label){(size_t)(end + 1 - content), *end,
                   digits <= 1 && (lower == 'a' || lower == CYRILLIC_A || letter == 'i'),
                   lower != letter};
}

static bool starts_block(LinePrefix prefix, const char *content) {
    return prefix.list_marks || is_div_fence(content) || is_heading_line(content);
}

/* Whether the block from this line on has several items, and otherwise only lines that are
 * indented under them. */
static bool only_items_follow(Lettering *lettering, const char *line) {
    if (lettering->prose && line <= lettering->prose)
        return false;
    size_t indent = line_prefix(line).length, items = 0;
    char closing = label_at(line + indent).closing;
    for (; *line; line += strcspn(line, "\n"), line += *line == '\n') {
        LinePrefix prefix = line_prefix(line);
        const char *content = line + prefix.length;
        if (is_blank(content) || starts_block(prefix, content))
            break;
        bool is_item = label_at(content).closing == closing;
        if (!is_item && prefix.length <= indent) {
            lettering->prose = line;
            return false;
        }
        items += is_item;
    }
    return items > 1;
}

static bool continues_list(const Lettering *lettering, size_t indent, Label label) {
    for (size_t i = 0; i < lettering->depth; i++)
        if (lettering->open[i].indent == indent)
            return lettering->open[i].closing == label.closing;
    return false;
}

/* "p. 3" and "A. Smith" may start a paragraph, so a label with a full stop needs more proof. */
static bool is_item(Lettering *lettering, const char *line, LinePrefix prefix, Label label) {
    if (prefix.list_marks) { /* as in "1. (a) …" */
        size_t spaces = 0;
        while (strchr(" \t", line[prefix.length - spaces - 1]))
            spaces++;
        return label.is_first && !label.is_capital &&
               strchr(".)", line[prefix.length - spaces - 1]);
    }
    if (continues_list(lettering, prefix.length, label))
        return true;
    if (!lettering->in_paragraph && label.closing == ')')
        return true;
    bool is_apart = !lettering->in_paragraph || lettering->after_item;
    return label.is_first &&
           ((is_apart && !label.is_capital) || only_items_follow(lettering, line));
}

size_t lettering_next(Lettering *lettering, const char *line) {
    LinePrefix prefix = line_prefix(line);
    const char *content = line + prefix.length;
    if (is_blank(content)) {
        lettering->in_paragraph = false;
        return 0;
    }
    Label label = label_at(content);
    if (label.length && !is_item(lettering, line, prefix, label))
        label.length = 0;

    /* As in Markdown, a new block ends the items that it is not indented under. */
    size_t indent = prefix.list_marks ? strspn(line, " \t>") : prefix.length;
    if (label.length || !lettering->in_paragraph || starts_block(prefix, content))
        while (lettering->depth && lettering->open[lettering->depth - 1].indent >= indent)
            lettering->depth--;
    if (label.length && lettering->depth < DEEPEST_LETTERING) {
        lettering->open[lettering->depth].indent = prefix.length;
        lettering->open[lettering->depth++].closing = label.closing;
    }
    lettering->after_item = label.length || prefix.list_marks;
    lettering->in_paragraph = !is_div_fence(content) && !is_heading_line(content);
    return label.length;
}

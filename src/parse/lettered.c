#include "parse/lettered.h"

#include "base/text.h"
#include "parse/lines.h"

#include <glib.h>
#include <string.h>

enum { CYRILLIC_A = 0x430, CYRILLIC_I = 0x438, CYRILLIC_KA = 0x43A };

static bool follows(const Lettering *lettering, gunichar letter, char closing) {
    bool skips_short_i = lettering->letter == CYRILLIC_I && letter == CYRILLIC_KA;
    return closing == lettering->closing && (letter == lettering->letter + 1 || skips_short_i);
}

static bool is_roman(const char *name, size_t length, int number) {
    static const char *const numerals[] = {"i",   "ii",   "iii", "iv", "v",  "vi",
                                           "vii", "viii", "ix",  "x",  "xi", "xii"};
    return number <= (int)COUNT_OF(numerals) && strlen(numerals[number - 1]) == length &&
           text_starts_with(name, numerals[number - 1]);
}

static size_t take_label(Lettering *lettering, const char *content, bool may_open) {
    const char *name = content + (*content == '(');
    gunichar letter = g_utf8_get_char(name);
    if (!g_unichar_islower(letter))
        return 0;
    size_t digits = strspn(name, "ivx");
    const char *end = digits ? name + digits : g_utf8_next_char(name);
    bool closes = *end == ')' || (*end == '.' && name == content);
    if (!closes || (end[1] != ' ' && end[1] != '\t') || is_blank(end + 1))
        return 0;

    bool opens_letters = may_open && (letter == 'a' || letter == CYRILLIC_A);
    /* "i. e." opens no list. */
    bool opens_numbers = may_open && *end == ')' && is_roman(name, digits, 1);
    if (opens_letters || (digits <= 1 && follows(lettering, letter, *end)))
        *lettering = (Lettering){.letter = letter, .closing = *end};
    else if (opens_numbers)
        lettering->roman = 1;
    else if (lettering->roman && is_roman(name, digits, lettering->roman + 1))
        lettering->roman++;
    else
        return 0;
    return (size_t)(end + 1 - content);
}

/* Whether each line from here to the end of the block is an item, or is indented under one. */
static bool only_items_follow(Lettering lettering, const char *line) {
    size_t indent = line_prefix(line).length;
    for (; *line; line += strcspn(line, "\n"), line += *line == '\n') {
        LinePrefix prefix = line_prefix(line);
        const char *content = line + prefix.length;
        if (is_blank(content) || is_div_fence(content) || prefix.list_marks)
            break;
        if (!take_label(&lettering, content, true) && prefix.length <= indent)
            return false;
    }
    return true;
}

static bool ends_in_colon(const char *content) {
    const char *end = content + strcspn(content, "\n");
    while (end > content && strchr(" \t*_", end[-1]))
        end--;
    return end > content && end[-1] == ':';
}

size_t lettering_next(Lettering *lettering, const char *line) {
    LinePrefix prefix = line_prefix(line);
    const char *content = line + prefix.length;
    bool divides = is_div_fence(content) || is_heading_line(content);
    if (divides)
        *lettering = (Lettering){0};
    bool may_open = lettering->place == AFTER_BREAK ||
                    (lettering->place == AFTER_COLON && only_items_follow(*lettering, line));
    size_t length = prefix.list_marks ? 0 : take_label(lettering, content, may_open);
    bool is_break = length || prefix.list_marks || divides || is_blank(content);
    lettering->place = is_break ? AFTER_BREAK : ends_in_colon(content) ? AFTER_COLON : AFTER_PROSE;
    return length;
}

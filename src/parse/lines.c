#include "parse/lines.h"

#include "base/arena.h"

#include <glib.h>
#include <string.h>

static bool is_space(char byte) {
    return byte == ' ' || byte == '\t';
}

static bool is_spacing(gunichar character) {
    static const gunichar invisible[] = {0x200B, 0x200E, 0x200F, 0x2060, 0xFEFF};
    for (size_t i = 0; i < COUNT_OF(invisible); i++)
        if (character == invisible[i])
            return true;
    return character != '\n' && g_unichar_isspace(character);
}

size_t spacing_length(const char *text) {
    const char *at = text;
    while ((*at & 0x80 || *at <= ' ') && is_spacing(g_utf8_get_char_validated(at, -1)))
        at = g_utf8_next_char(at);
    return (size_t)(at - text);
}

static size_t list_mark_length(const char *text) {
    size_t digits = strspn(text, "0123456789");
    bool marked = *text && strchr(digits ? ".)" : "-+*", text[digits]) && text[digits];
    return marked && digits <= 9 && is_space(text[digits + 1]) ? digits + 1 : 0;
}

LinePrefix line_prefix(const char *line) {
    for (LinePrefix prefix = {0};;) {
        const char *at = line + prefix.length;
        size_t mark = is_space(*at) || *at == '>' ? 1 : list_mark_length(at);
        if (!mark)
            return prefix;
        prefix.quotes += *at == '>';
        prefix.list_marks += *at != '>' && !is_space(*at);
        prefix.length += mark;
    }
}

/* As in: lua {.figure caption="Slope `{c} a`"} */
static bool is_language_with_attributes(const char *info) {
    info += strspn(info, " \t");
    info += strcspn(info, " \t\n`{");
    info += strspn(info, " \t");
    size_t length = strcspn(info, "\n");
    while (length && is_space(info[length - 1]))
        length--;
    return *info == '{' && info[length - 1] == '}' && strcspn(info, "=") < strcspn(info, "`");
}

size_t code_fence_length(const char *content) {
    size_t length = strspn(content, *content == '`' ? "`" : "~");
    if (length < 3)
        return 0;
    const char *info = content + length;
    bool is_code_span = *content == '`' && info[strcspn(info, "`\n")] == '`';
    return is_code_span && !is_language_with_attributes(info) ? 0 : length;
}

bool is_div_fence(const char *content) {
    return strncmp(content + spacing_length(content), ":::", 3) == 0;
}

bool is_box_head(const char *content) {
    if (strncmp(content, "=== \"", 5) == 0)
        return true;
    if (strncmp(content, "!!!", 3) != 0 && strncmp(content, "?\??", 3) != 0)
        return false;
    const char *kind = content + 3 + (content[3] == '+');
    size_t length = *kind == ' ' ? strcspn(kind + 1, " .,!?\n") : 0;
    return length && (is_blank(kind + 1 + length) || strncmp(kind + 1 + length, " \"", 2) == 0);
}

bool is_heading_line(const char *content) {
    size_t level = strspn(content, "#");
    return level >= 1 && level <= 6 && is_space(content[level]);
}

bool is_blank(const char *content) {
    content += strspn(content, " \t");
    return *content == '\n' || *content == '\0';
}

/* A value's TeX has a dozen words, so it needs none of the parser in math/. */
#include "engine.h"

#include "base/text.h"

#include <string.h>

#define TIGHT_SIGN(sign) "<mo lspace=\"0\" rspace=\"0\" stretchy=\"false\">" sign "</mo>"

typedef struct {
    const char *tex, *mathml;
} Word;

static const Word signs[] = {
    {"-", TIGHT_SIGN("−")},
    {"+", TIGHT_SIGN("+")},
    {" \\times ", "<mo lspace=\".222em\" rspace=\".222em\">×</mo>"},
    {" \\cdot ", "<mo lspace=\".222em\" rspace=\".222em\">⋅</mo>"},
    {"\\,", "<mspace width=\".167em\"/>"},
    {"\\%", "<mi>%</mi>"},
    {"\\infty ", "<mi>∞</mi>"},
    {"\\mathrm{NaN}", "<mi>NaN</mi>"},
    {"}", "</mrow></msup>"},
    {"10^{", "<msup><mn>10</mn><mrow>"},
};

static const Word escapes[] = {
    {"\\textbackslash{}", "\\"}, {"\\textasciicircum{}", "^"}, {"\\textasciitilde{}", "~"}};

static bool take_word(Buffer *out, const char **tex, const Word *words, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (text_starts_with(*tex, words[i].tex)) {
            *tex += strlen(words[i].tex);
            buffer_add(out, words[i].mathml);
            return true;
        }
    }
    return false;
}

static const char *add_words(Buffer *out, const char *tex) {
    buffer_add(out, "<mtext>");
    while (*tex != '}') {
        if (take_word(out, &tex, escapes, COUNT_OF(escapes)))
            continue;
        tex += *tex == '\\';
        buffer_add_html(out, tex++, 1);
    }
    buffer_add(out, "</mtext>");
    return tex + 1;
}

static const char *add_numeral(Buffer *out, const char *tex) {
    buffer_add(out, "<mn>");
    for (bool is_comma; (is_comma = text_starts_with(tex, "{,}")) || strspn(tex, "0123456789.");
         tex += is_comma ? strlen("{,}") : 1)
        buffer_add_char(out, tex[is_comma]);
    buffer_add(out, "</mn>");
    return tex;
}

const char *value_mathml(Arena *arena, const char *tex, const Slot *slot) {
    Buffer out = {.arena = arena};
    bool is_bracketed =
        (slot->brackets_negative && *tex == '-') || (slot->brackets_product && strstr(tex, "10^"));
    buffer_add(&out, is_bracketed ? TIGHT_SIGN("(") : "");
    while (*tex) {
        if (take_word(&out, &tex, signs, COUNT_OF(signs)))
            continue;
        if (text_starts_with(tex, "\\text{"))
            tex = add_words(&out, tex + strlen("\\text{"));
        else if (strspn(tex, "0123456789.{"))
            tex = add_numeral(&out, tex);
        else
            tex++;
    }
    buffer_add(&out, is_bracketed ? TIGHT_SIGN(")") : "");
    return buffer_text(&out);
}

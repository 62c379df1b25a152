/* The leaves of a formula: letters, signs, numbers, text and spaces. */
#include "html/mathml_writer.h"

#include <glib.h>

void mathml_add_length(Buffer *out, const char *before, float ems, const char *after) {
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    buffer_add(out, before);
    buffer_add(out, g_ascii_formatd(digits, sizeof digits, "%.3g", ABS(ems) < 0.001f ? 0 : ems));
    buffer_add(out, "em");
    buffer_add(out, after);
}

const char *mathml_gap_length(int gap) {
    return gap == 3 ? "\".167em\"" : gap == 4 ? "\".222em\"" : gap == 5 ? "\".278em\"" : "\"0\"";
}

void mathml_open_tag(const Writer *writer, const char *tag, const MathNode *node, Place place) {
    Buffer *out = writer->out;
    buffer_add(out, tag);
    if (node->style != place.style)
        buffer_printf(out, " displaystyle=\"%s\" scriptlevel=\"%d\"",
                      node->style == MATH_STYLE_DISPLAY ? "true" : "false",
                      math_script_level(node->style));
    if (node->colour != place.colour)
        buffer_printf(out, " mathcolor=\"#%06x\"", node->colour & 0xFFFFFF);
}

void mathml_use_character(const Writer *writer, uint32_t character) {
    if (writer->hooks->use_character)
        writer->hooks->use_character(character, writer->hooks->user);
}

void mathml_add_character(const Writer *writer, uint32_t character) {
    mathml_use_character(writer, character);
    if (character < 128)
        buffer_add_html(writer->out, &(char){character}, 1);
    else
        math_add_character(writer->out, character);
}

static bool is_bracket(const MathNode *node) {
    return node->atom == ATOM_OPEN || node->atom == ATOM_CLOSE;
}

bool mathml_is_operator(const MathNode *node) {
    if (node->kind != MATH_SYMBOL)
        return node->kind == MATH_OPERATOR || node->kind == MATH_ARROW ||
               (node->kind == MATH_DELIMITER && node->as.symbol.character);
    return node->atom == ATOM_BINARY || node->atom == ATOM_RELATION ||
           node->atom == ATOM_PUNCTUATION || is_bracket(node) || math_is_symbol(node, MATH_MINUS);
}

/* Whether the browser's dictionary already gives these gaps to an operator within a row. */
static bool has_default_gaps(const MathNode *node, Place place) {
    switch (node->as.symbol.character) {
    case '(':
    case ')':
    case '[':
    case ']':
        return place.before == 0 && place.after == 0;
    case '=':
    case '<':
    case '>':
        return place.before == 5 && place.after == 5;
    case '+':
    case MATH_MINUS:
        return place.before == 4 && place.after == 4;
    case ',':
        return place.before == 0 && place.after == 3;
    default:
        return false;
    }
}

static void add_operator(const Writer *writer, const MathNode *node, Place place) {
    Buffer *out = writer->out;
    uint32_t character = node->as.symbol.character;
    mathml_open_tag(writer, "<mo", node, place);
    if (!has_default_gaps(node, place)) {
        buffer_add(out, " lspace=");
        buffer_add(out, mathml_gap_length(place.before));
        buffer_add(out, " rspace=");
        buffer_add(out, mathml_gap_length(place.after));
    }
    if (node->kind == MATH_DELIMITER && place.is_low && !node->as.symbol.size) {
        buffer_add(out, " stretchy=\"false\"");
    } else if (node->kind == MATH_DELIMITER) {
        buffer_add(out, " stretchy=\"true\" symmetric=\"true\"");
        if (node->as.symbol.size) {
            mathml_add_length(out, " minsize=\"", node->as.symbol.size, "\"");
            mathml_add_length(out, " maxsize=\"", node->as.symbol.size, "\"");
        }
    } else if (node->kind == MATH_ARROW) {
        buffer_add(out, " stretchy=\"true\"");
    } else if (node->kind == MATH_OPERATOR) {
        buffer_add(out, node->limits == LIMITS_ALWAYS ? " movablelimits=\"false\"" : "");
    } else if (is_bracket(node) || character == '|' || character > 127) {
        buffer_add(out, character == MATH_MINUS ? "" : " stretchy=\"false\"");
    }
    buffer_add_char(out, '>');
    mathml_add_character(writer, math_styled(character, node->as.symbol.alphabet));
    if (node->as.symbol.negated)
        mathml_add_character(writer, MATH_NEGATION);
    buffer_add(out, "</mo>");
}

/* Browsers add no italic correction within a row, so the letters that lean far out are marked. */
static const char *identifier_class(const MathNode *node) {
    uint32_t character = node->as.symbol.character;
    if (character == MATH_PRIME && node->style >= MATH_STYLE_SCRIPT)
        return " class=\"prime\"";
    if (!(node->as.symbol.alphabet & ALPHABET_ITALIC) || character >= 128)
        return "";
    if (character == 'f' || character == 'j')
        return character == 'f' ? " class=\"tail lean\"" : " class=\"tail\"";
    return strchr("FHIJKMNTUVWXYZ", character) ? " class=\"lean\"" : "";
}

/* The browser slants a lone letter by itself, and a plain letter can be searched for. */
static void add_identifier(const Writer *writer, const MathNode *node, Place place) {
    uint32_t plain = node->as.symbol.character;
    uint32_t styled = math_styled(plain, node->as.symbol.alphabet);
    bool slants = math_styled(styled, ALPHABET_ITALIC) != styled;
    mathml_open_tag(writer, "<mi", node, place);
    buffer_add(writer->out, identifier_class(node));
    buffer_add(writer->out, slants ? " mathvariant=\"normal\">" : ">");
    mathml_use_character(writer, styled);
    mathml_add_character(writer, node->as.symbol.alphabet == ALPHABET_ITALIC ? plain : styled);
    if (node->as.symbol.negated)
        mathml_add_character(writer, MATH_NEGATION);
    buffer_add(writer->out, "</mi>");
}

static void add_word(const Writer *writer, const MathNode *node, Place place) {
    bool is_number = node->kind == MATH_NUMBER;
    mathml_open_tag(writer, is_number ? "<mn" : "<mi", node, place);
    buffer_add_char(writer->out, '>');
    for (const char *at = node->as.word.text; *at; at = g_utf8_next_char(at))
        mathml_add_character(writer, math_styled(g_utf8_get_char(at), node->as.word.alphabet));
    buffer_add(writer->out, is_number ? "</mn>" : "</mi>");
}

static void add_text(const Writer *writer, const MathNode *node, Place place) {
    Buffer *out = writer->out;
    MathAlphabet alphabet = node->kind == MATH_TEXT ? node->as.word.alphabet : ALPHABET_UPRIGHT;
    mathml_open_tag(writer, "<mtext", node, place);
    if (alphabet)
        buffer_printf(out, " class=\"%s%s%s\"",
                      alphabet & ALPHABET_MONO   ? "tt"
                      : alphabet & ALPHABET_SANS ? "sf"
                                                 : "rm",
                      alphabet & ALPHABET_BOLD ? " bf" : "",
                      alphabet & ALPHABET_ITALIC ? " it" : "");
    buffer_add_char(out, '>');
    /* The browser would drop plain spaces from the ends. */
    const char *text = math_word(node);
    for (const char *at = text; *at; at++) {
        if (*at == ' ' && (at == text || !at[1]))
            buffer_add(out, "\u00A0");
        else
            buffer_add_html(out, at, 1);
    }
    buffer_add(out, "</mtext>");
}

/* A space cannot float above the baseline by itself. */
static void add_rule(const Writer *writer, const MathNode *node, Place place) {
    Buffer *out = writer->out;
    float height = node->as.space.height, depth = node->as.space.depth;
    mathml_open_tag(writer, "<mpadded", node, place);
    mathml_add_length(out, " height=\"", height, "\"");
    mathml_add_length(out, " depth=\"", depth, "\"");
    mathml_add_length(out, " voffset=\"", -depth, "\">");
    mathml_add_length(out, "<mspace class=\"rule\" width=\"", node->as.space.width, "\"");
    mathml_add_length(out, " height=\"", height + depth, "\"/></mpadded>");
}

static void add_space(const Writer *writer, const MathNode *node, Place place, float width) {
    mathml_open_tag(writer, "<mspace", node, place);
    mathml_add_length(writer->out, width < 0 ? " style=\"margin-left:" : " width=\"", width,
                      "\"/>");
}

void mathml_add_token(const Writer *writer, const MathNode *node, Place place) {
    if (mathml_is_operator(node))
        add_operator(writer, node, place);
    else if (node->kind == MATH_SYMBOL)
        add_identifier(writer, node, place);
    else if (node->kind == MATH_NUMBER || node->kind == MATH_NAME)
        add_word(writer, node, place);
    else if (node->kind == MATH_TEXT || node->kind == MATH_REFERENCE)
        add_text(writer, node, place);
    else if (node->kind == MATH_DELIMITER)
        add_space(writer, node, place, MATH_NULL_DELIMITER);
    else if (node->as.space.height + node->as.space.depth > 0)
        add_rule(writer, node, place);
    else
        add_space(writer, node, place, node->as.space.width);
}

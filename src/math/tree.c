#include "math/tree.h"

#include <glib.h>

MathNode *math_subscript(const MathNode *scripts) {
    return scripts->as.scripts.has_sub ? scripts->first->next : NULL;
}

MathNode *math_superscript(const MathNode *scripts) {
    MathNode *second = scripts->first->next;
    return scripts->as.scripts.has_sub ? second->next : second;
}

MathStyle math_script_style(MathStyle style) {
    return style <= MATH_STYLE_TEXT ? MATH_STYLE_SCRIPT : MATH_STYLE_SCRIPT_SCRIPT;
}

MathStyle math_fraction_style(MathStyle style) {
    return style == MATH_STYLE_DISPLAY ? MATH_STYLE_TEXT : math_script_style(style);
}

int math_script_level(MathStyle style) {
    return style <= MATH_STYLE_TEXT ? 0 : (int)style - MATH_STYLE_TEXT;
}

const MathNode *math_unwrapped(const MathNode *node) {
    while (node->kind == MATH_ROW && node->first && !node->first->next)
        node = node->first;
    return node;
}

bool math_has_margin_numbers(const MathNode *tree) {
    const MathNode *whole = math_unwrapped(tree);
    return whole->kind == MATH_TABLE && whole->as.table->has_numbers;
}

bool math_is_lettered(const Node *formula) {
    const MathNode *tree = formula->as.formula.tree;
    return tree && math_has_margin_numbers(tree) && math_unwrapped(tree)->as.table->is_lettered;
}

const char *math_own_number(const Node *formula) {
    return math_is_lettered(formula) ? NULL : formula->number;
}

const MathNode *math_outer_row(const MathNode *row) {
    while (row->first && !row->first->next && row->first->kind == MATH_ROW)
        row = row->first;
    return row;
}

int math_bracket_depth_after(const MathNode *node, int depth) {
    return MAX(depth + (node->atom == ATOM_OPEN) - (node->atom == ATOM_CLOSE), 0);
}

bool math_is_wide_space(const MathNode *node) {
    return node->atom == ATOM_NONE && node->as.space.width >= 1;
}

bool math_is_symbol(const MathNode *node, uint32_t character) {
    return node && node->kind == MATH_SYMBOL && node->as.symbol.character == character;
}

bool math_may_break_after(const MathNode *node) {
    return (node->atom == ATOM_RELATION || node->atom == ATOM_BINARY) && node->next &&
           node->next->atom != ATOM_RELATION;
}

const char *math_word(const MathNode *node) {
    if (node->kind != MATH_REFERENCE)
        return node->as.word.text;
    const Node *target = node->as.reference.target;
    return target && target->number ? target->number : "??";
}

void math_add_character(Buffer *out, uint32_t character) {
    char bytes[6];
    buffer_add_bytes(out, bytes, g_unichar_to_utf8(character, bytes));
}

void math_add_plain_text(Buffer *out, const MathNode *node) {
    if (node->kind <= MATH_ARROW && node->as.symbol.character)
        math_add_character(out, node->as.symbol.character);
    else if (node->kind >= MATH_NUMBER && node->kind <= MATH_REFERENCE)
        buffer_add(out, math_word(node));
    for (const MathNode *child = node->first; child; child = child->next)
        math_add_plain_text(out, child);
}

/* Where each alphabet starts in Unicode's block of mathematical letters; 0 if it has no such part.
 */
static const struct {
    MathAlphabet alphabet;
    uint32_t latin, greek, digits;
} alphabets[] = {
    {ALPHABET_ITALIC, 0x1D434, 0x1D6E2, 0},
    {ALPHABET_BOLD, 0x1D400, 0x1D6A8, 0x1D7CE},
    {ALPHABET_BOLD | ALPHABET_ITALIC, 0x1D468, 0x1D71C, 0x1D7CE},
    {ALPHABET_SCRIPT, 0x1D49C, 0, 0},
    {ALPHABET_SCRIPT | ALPHABET_BOLD, 0x1D4D0, 0x1D6A8, 0x1D7CE},
    {ALPHABET_FRAKTUR, 0x1D504, 0, 0},
    {ALPHABET_FRAKTUR | ALPHABET_BOLD, 0x1D56C, 0x1D6A8, 0x1D7CE},
    {ALPHABET_DOUBLE, 0x1D538, 0, 0x1D7D8},
    {ALPHABET_DOUBLE | ALPHABET_BOLD, 0x1D538, 0x1D6A8, 0x1D7D8},
    {ALPHABET_SANS, 0x1D5A0, 0, 0x1D7E2},
    {ALPHABET_SANS | ALPHABET_BOLD, 0x1D5D4, 0x1D756, 0x1D7EC},
    {ALPHABET_SANS | ALPHABET_ITALIC, 0x1D608, 0x1D6E2, 0x1D7E2},
    {ALPHABET_SANS | ALPHABET_BOLD | ALPHABET_ITALIC, 0x1D63C, 0x1D790, 0x1D7EC},
    {ALPHABET_MONO, 0x1D670, 0, 0x1D7F6},
    {ALPHABET_MONO | ALPHABET_BOLD, 0x1D670, 0x1D6A8, 0x1D7F6},
};

/* The block has holes where Unicode had the letter already. */
static uint32_t past_holes(uint32_t styled) {
    static const uint32_t holes[][2] = {
        {0x1D455, U'ℎ'}, {0x1D49D, U'ℬ'}, {0x1D4A0, U'ℰ'}, {0x1D4A1, U'ℱ'}, {0x1D4A3, U'ℋ'},
        {0x1D4A4, U'ℐ'}, {0x1D4A7, U'ℒ'}, {0x1D4A8, U'ℳ'}, {0x1D4AD, U'ℛ'}, {0x1D4BA, U'ℯ'},
        {0x1D4BC, U'ℊ'}, {0x1D4C4, U'ℴ'}, {0x1D506, U'ℭ'}, {0x1D50B, U'ℌ'}, {0x1D50C, U'ℑ'},
        {0x1D515, U'ℜ'}, {0x1D51D, U'ℨ'}, {0x1D53A, U'ℂ'}, {0x1D53F, U'ℍ'}, {0x1D545, U'ℕ'},
        {0x1D547, U'ℙ'}, {0x1D548, U'ℚ'}, {0x1D549, U'ℝ'}, {0x1D551, U'ℤ'},
    };
    for (size_t i = 0; i < COUNT_OF(holes) && holes[i][0] <= styled; i++)
        if (holes[i][0] == styled)
            return holes[i][1];
    return styled;
}

/* The place of a character in a Greek alphabet of that block, or -1. */
static int greek_index(uint32_t character) {
    static const uint32_t last[] = {U'∂', U'ϵ', U'ϑ', U'ϰ', U'ϕ', U'ϱ', U'ϖ'};
    if (character >= U'Α' && character <= U'Ω')
        return character - U'Α';
    if (character == U'∇')
        return 25;
    if (character >= U'α' && character <= U'ω')
        return 26 + character - U'α';
    for (size_t i = 0; i < COUNT_OF(last); i++)
        if (character == last[i])
            return 51 + i;
    return -1;
}

uint32_t math_styled(uint32_t character, MathAlphabet alphabet) {
    if (alphabet == ALPHABET_ITALIC && (character == U'ı' || character == U'ȷ'))
        return character == U'ı' ? U'𝚤' : U'𝚥';
    for (size_t i = 0; alphabet && i < COUNT_OF(alphabets); i++) {
        if (alphabets[i].alphabet != alphabet)
            continue;
        if (character >= 'A' && character <= 'Z')
            return past_holes(alphabets[i].latin + character - 'A');
        if (character >= 'a' && character <= 'z')
            return past_holes(alphabets[i].latin + 26 + character - 'a');
        if (character >= '0' && character <= '9' && alphabets[i].digits)
            return alphabets[i].digits + character - '0';
        if (alphabets[i].greek && greek_index(character) >= 0)
            return alphabets[i].greek + greek_index(character);
    }
    return character;
}

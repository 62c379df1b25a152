/* MathML Core has its own ideas of spacing and stretching, which this writer overrules with the
 * tree's wherever they differ. What Core lacks (rules, boxes, column alignment) is left to CSS. */
#include "html/mathml.h"

#include <glib.h>

typedef struct {
    Buffer *out;
    const MathmlHooks *hooks;
} Writer;

/* What the browser would give an element that said nothing. */
typedef struct {
    MathStyle style;
    uint32_t colour;
    int before, after; /* the gaps that an operator carries, in eighteenths of an em */
    bool is_low;       /* nothing in the row calls for a tall delimiter */
} Place;

static void add_node(const Writer *writer, const MathNode *node, Place place);
static bool are_low(const MathNode *first);

static Place inside(const MathNode *parent, MathStyle style) {
    return (Place){.style = style, .colour = parent->colour};
}

static void add_child(const Writer *writer, const MathNode *parent, const MathNode *child) {
    add_node(writer, child, inside(parent, parent->style));
}

static void add_length(Buffer *out, const char *before, float ems, const char *after) {
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    buffer_add(out, before);
    buffer_add(out, g_ascii_formatd(digits, sizeof digits, "%.3g", ABS(ems) < 0.001f ? 0 : ems));
    buffer_add(out, "em");
    buffer_add(out, after);
}

static const char *gap_length(int gap) {
    return gap == 3 ? "\".167em\"" : gap == 4 ? "\".222em\"" : gap == 5 ? "\".278em\"" : "\"0\"";
}

static int script_level(MathStyle style) {
    return style <= MATH_STYLE_TEXT ? 0 : style - MATH_STYLE_TEXT;
}

/* Leaves the tag open for more attributes. */
static void open_tag(const Writer *writer, const char *tag, const MathNode *node, Place place) {
    Buffer *out = writer->out;
    buffer_add(out, tag);
    if (node->style != place.style)
        buffer_printf(out, " displaystyle=\"%s\" scriptlevel=\"%d\"",
                      node->style == MATH_STYLE_DISPLAY ? "true" : "false",
                      script_level(node->style));
    if (node->colour != place.colour)
        buffer_printf(out, " mathcolor=\"#%06x\"", node->colour & 0xFFFFFF);
}

static void use_character(const Writer *writer, uint32_t character) {
    if (writer->hooks->use_character)
        writer->hooks->use_character(character, writer->hooks->user);
}

static void add_character(const Writer *writer, uint32_t character) {
    use_character(writer, character);
    if (character < 128)
        buffer_add_html(writer->out, &(char){character}, 1);
    else
        math_add_character(writer->out, character);
}

static bool is_bracket(const MathNode *node) {
    return node->atom == ATOM_OPEN || node->atom == ATOM_CLOSE;
}

/* Whether it is written as <mo>, and so can carry the gaps beside it. */
static bool is_operator(const MathNode *node) {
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
    open_tag(writer, "<mo", node, place);
    if (!has_default_gaps(node, place)) {
        buffer_add(out, " lspace=");
        buffer_add(out, gap_length(place.before));
        buffer_add(out, " rspace=");
        buffer_add(out, gap_length(place.after));
    }
    if (node->kind == MATH_DELIMITER && place.is_low && !node->as.symbol.size) {
        buffer_add(out, " stretchy=\"false\"");
    } else if (node->kind == MATH_DELIMITER) {
        buffer_add(out, " stretchy=\"true\" symmetric=\"true\"");
        if (node->as.symbol.size) {
            add_length(out, " minsize=\"", node->as.symbol.size, "\"");
            add_length(out, " maxsize=\"", node->as.symbol.size, "\"");
        }
    } else if (node->kind == MATH_ARROW) {
        buffer_add(out, " stretchy=\"true\"");
    } else if (node->kind == MATH_OPERATOR) {
        buffer_add(out, node->limits == LIMITS_ALWAYS ? " movablelimits=\"false\"" : "");
    } else if (is_bracket(node) || character == '|' || character > 127) {
        buffer_add(out, character == MATH_MINUS ? "" : " stretchy=\"false\"");
    }
    buffer_add_char(out, '>');
    add_character(writer, math_styled(character, node->as.symbol.alphabet));
    if (node->as.symbol.negated)
        add_character(writer, MATH_NEGATION);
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
    open_tag(writer, "<mi", node, place);
    buffer_add(writer->out, identifier_class(node));
    buffer_add(writer->out, slants ? " mathvariant=\"normal\">" : ">");
    use_character(writer, styled);
    add_character(writer, node->as.symbol.alphabet == ALPHABET_ITALIC ? plain : styled);
    if (node->as.symbol.negated)
        add_character(writer, MATH_NEGATION);
    buffer_add(writer->out, "</mi>");
}

static void add_word(const Writer *writer, const MathNode *node, Place place) {
    bool is_number = node->kind == MATH_NUMBER;
    open_tag(writer, is_number ? "<mn" : "<mi", node, place);
    buffer_add_char(writer->out, '>');
    for (const char *at = node->as.word.text; *at; at = g_utf8_next_char(at))
        add_character(writer, math_styled(g_utf8_get_char(at), node->as.word.alphabet));
    buffer_add(writer->out, is_number ? "</mn>" : "</mi>");
}

static void add_text(const Writer *writer, const MathNode *node, Place place) {
    Buffer *out = writer->out;
    MathAlphabet alphabet = node->kind == MATH_TEXT ? node->as.word.alphabet : ALPHABET_UPRIGHT;
    open_tag(writer, "<mtext", node, place);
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

static void add_space(const Writer *writer, const MathNode *node, Place place) {
    bool is_space = node->kind == MATH_SPACE;
    float width = is_space ? node->as.space.width : MATH_NULL_DELIMITER;
    open_tag(writer, "<mspace", node, place);
    if (is_space && node->as.space.height + node->as.space.depth > 0) {
        add_length(writer->out, " class=\"rule\" height=\"", node->as.space.height, "\"");
        add_length(writer->out, " depth=\"", node->as.space.depth, "\"");
    }
    add_length(writer->out, width < 0 ? " style=\"margin-left:" : " width=\"", width, "\"/>");
}

/* The nodes from `first` up to `end`, with their gaps. */
static void add_run(const Writer *writer, const MathNode *first, const MathNode *end, Place place) {
    bool carried = true;
    for (const MathNode *node = first; node != end; node = node->next) {
        int after = node->next ? node->next->gap : 0;
        place.before = place.after = 0;
        if (is_operator(node)) {
            place.before = carried ? 0 : node->gap;
            place.after = after;
        } else if (node->gap && !carried) {
            buffer_add(writer->out, "<mspace width=");
            buffer_add(writer->out, gap_length(node->gap));
            buffer_add(writer->out, "/>");
        }
        if (node->kind != MATH_ROW || node->first)
            add_node(writer, node, place);
        carried = is_operator(node);
    }
}

/* Chromium gives a stretchy delimiter the width of its largest form, however small it stays. */
static bool is_low(const MathNode *node) {
    bool is_tall =
        node->kind == MATH_FRACTION || node->kind == MATH_TABLE || node->kind == MATH_ROOT ||
        node->kind == MATH_OPERATOR || node->kind == MATH_ENCLOSURE || node->kind == MATH_FENCED ||
        (node->kind == MATH_DELIMITER && node->as.symbol.size) ||
        (node->kind == MATH_ACCENT && node->as.accent.wide) ||
        (node->kind == MATH_SCRIPTS && (node->as.scripts.has_sup || node->as.scripts.stacked));
    return !is_tall && are_low(node->first);
}

static bool are_low(const MathNode *first) {
    while (first && is_low(first))
        first = first->next;
    return !first;
}

static void add_row(const Writer *writer, const MathNode *node, Place place) {
    static const char *const brackets[] = {"", " data-brackets=\"negative\"",
                                           " data-brackets=\"product\"",
                                           " data-brackets=\"negative product\""};
    open_tag(writer, "<mrow", node, place);
    if (node->kind == MATH_VALUE) {
        buffer_add(writer->out, brackets[node->as.value.brackets]);
        if (writer->hooks->mark_value)
            writer->hooks->mark_value(writer->out, node->as.value.node, writer->hooks->user);
    }
    buffer_add_char(writer->out, '>');
    place = inside(node, node->style);
    place.is_low = node->kind == MATH_FENCED && are_low(node->first);
    add_run(writer, node->first, NULL, place);
    buffer_add(writer->out, "</mrow>");
}

static void add_fraction(const Writer *writer, const MathNode *node, Place place) {
    open_tag(writer, "<mfrac", node, place);
    buffer_add(writer->out, node->as.has_bar ? ">" : " linethickness=\"0\">");
    for (const MathNode *part = node->first; part; part = part->next)
        add_node(writer, part, inside(node, math_fraction_style(node->style)));
    buffer_add(writer->out, "</mfrac>");
}

static void add_root(const Writer *writer, const MathNode *node, Place place) {
    const MathNode *index = node->first->next;
    use_character(writer, U'√');
    open_tag(writer, index ? "<mroot" : "<msqrt", node, place);
    buffer_add_char(writer->out, '>');
    add_child(writer, node, node->first);
    if (index)
        add_node(writer, index, inside(node, MATH_STYLE_SCRIPT_SCRIPT));
    buffer_add(writer->out, index ? "</mroot>" : "</msqrt>");
}

static void add_scripts(const Writer *writer, const MathNode *node, Place place) {
    static const char *const tags[2][3] = {{"<msub", "<msup", "<msubsup"},
                                           {"<munder", "<mover", "<munderover"}};
    const char *tag =
        tags[node->as.scripts.stacked][node->as.scripts.has_sub + 2 * node->as.scripts.has_sup - 1];
    open_tag(writer, tag, node, place);
    buffer_add_char(writer->out, '>');
    /* A superscript stands beside a letter's accent, and not above it. */
    bool is_lowered = node->as.scripts.has_sup && !node->as.scripts.stacked &&
                      node->first->kind == MATH_ACCENT && is_low(node->first);
    buffer_add(writer->out, is_lowered ? "<mpadded height=\".65em\">" : "");
    add_child(writer, node, node->first);
    buffer_add(writer->out, is_lowered ? "</mpadded>" : "");
    for (const MathNode *script = node->first->next; script; script = script->next)
        add_node(writer, script, inside(node, math_script_style(node->style)));
    buffer_add(writer->out, "</");
    buffer_add(writer->out, tag + 1);
    buffer_add_char(writer->out, '>');
}

/* Browsers centre a spacing accent, and stretch only what their dictionary knows as wide. */
static uint32_t spacing_accent(uint32_t character, bool wide) {
    static const uint32_t accents[][2] = {
        {0x300, '`'},   {0x301, U'´'},  {0x302, U'ˆ'},  {0x303, U'˜'},  {0x304, U'¯'},
        {0x305, U'¯'},  {0x306, U'˘'},  {0x307, U'˙'},  {0x308, U'¨'},  {0x30A, U'˚'},
        {0x30B, U'˝'},  {0x30C, U'ˇ'},  {0x330, U'˜'},  {0x34D, U'↔'},  {0x20D6, U'←'},
        {0x20D7, U'→'}, {0x20E1, U'↔'}, {0x20EE, U'←'}, {0x20EF, U'→'},
    };
    if (wide &&
        (character == 0x302 || character == 0x20D6 || character == 0x20D7 || character == 0x20E1))
        return character;
    for (size_t i = 0; i < COUNT_OF(accents); i++)
        if (accents[i][0] == character)
            return accents[i][1];
    return character;
}

static void add_accent(const Writer *writer, const MathNode *node, Place place) {
    Buffer *out = writer->out;
    bool under = node->as.accent.under, wide = node->as.accent.wide;
    open_tag(writer, under ? "<munder" : "<mover", node, place);
    buffer_add(out, under ? " accentunder=\"true\">" : " accent=\"true\">");
    add_child(writer, node, node->first);
    uint32_t mark = spacing_accent(node->as.accent.character, wide);
    buffer_add(out, wide ? "<mo stretchy=\"true\"" : "<mo stretchy=\"false\"");
    if (!wide && mark == U'→')
        buffer_add(out, " class=\"vec\"");
    else if (wide && (mark == U'˜' || mark == U'ˇ'))
        buffer_add(out, " class=\"widened\"");
    buffer_add_char(out, '>');
    add_character(writer, mark);
    buffer_add(out, under ? "</mo></munder>" : "</mo></mover>");
}

static void add_enclosure(const Writer *writer, const MathNode *node, Place place) {
    static const char *const classes[] = {"overbar", "underbar", "boxed", "cancel",
                                          "bcancel", "xcancel",  "filled"};
    open_tag(writer, "<mrow", node, place);
    if (node->as.enclosure.fill)
        buffer_printf(writer->out, " mathbackground=\"#%06x\"", node->as.enclosure.fill & 0xFFFFFF);
    buffer_printf(writer->out, " class=\"%s\">", classes[node->as.enclosure.kind]);
    add_child(writer, node, node->first);
    buffer_add(writer->out, "</mrow>");
}

static void add_phantom(const Writer *writer, const MathNode *node, Place place) {
    static const char *const overhangs[] = {"", "", " class=\"clap\"", " class=\"llap\""};
    Buffer *out = writer->out;
    open_tag(writer, "<mpadded", node, place);
    buffer_printf(out, "%s%s%s%s>%s", node->as.phantom.no_width ? " width=\"0\"" : "",
                  node->as.phantom.no_height ? " height=\"0\"" : "",
                  node->as.phantom.no_depth ? " depth=\"0\"" : "",
                  overhangs[node->as.phantom.overhang],
                  node->as.phantom.hidden ? "<mphantom>" : "");
    add_child(writer, node, node->first);
    buffer_add(out, node->as.phantom.hidden ? "</mphantom></mpadded>" : "</mpadded>");
}

static void add_rule(Buffer *out, const char *side, int count) {
    if (count)
        buffer_printf(out, ";border-%s:%s", side, count == 1 ? "1px solid" : "3px double");
}

static void add_cell(const Writer *writer, const MathTable *table, const MathNode *line,
                     size_t index, const MathNode *cell, bool is_first_line) {
    static const char *const alignments[] = {"", " class=\"l\"", "", " class=\"r\""};
    Buffer *out = writer->out;
    MathColumn column = table->columns.items[index];
    float above = is_first_line ? 0 : table->line_gap / 2;
    float below = line->next ? table->line_gap / 2 + line->as.line.extra : 0;
    float strut_gap = table->stretch ? MATH_CELL_PADDING : 0;
    buffer_add(out, "<mtd");
    buffer_add(out, alignments[column.alignment]);
    add_length(out, " style=\"padding:", above + strut_gap, " ");
    add_length(out, "", column.after, " ");
    add_length(out, "", MAX(below + strut_gap, 0), " ");
    add_length(out, "", column.before, "");
    add_rule(out, "left", column.rules);
    add_rule(out, "top", line->as.line.rules);
    add_rule(out, "right", cell->next ? 0 : table->right_rules);
    add_rule(out, "bottom", line->next ? 0 : table->bottom_rules);
    buffer_add(out, "\">");
    if (index == 0 && table->stretch) {
        add_length(out, "<mspace height=\"", MATH_STRUT_HEIGHT * table->stretch - strut_gap, "\"");
        add_length(out, " depth=\"", MATH_STRUT_DEPTH * table->stretch - strut_gap, "\"/>");
    }
    add_child(writer, line, cell);
    buffer_add(out, "</mtd>");
}

static void add_table(const Writer *writer, const MathNode *node, Place place) {
    place.style = MAX(place.style, MATH_STYLE_TEXT);
    open_tag(writer, "<mtable", node, place);
    buffer_add_char(writer->out, '>');
    for (const MathNode *line = node->first; line; line = line->next) {
        buffer_add(writer->out, "<mtr>");
        size_t index = 0;
        for (const MathNode *cell = line->first; cell; cell = cell->next)
            add_cell(writer, node->as.table, line, index++, cell, line == node->first);
        buffer_add(writer->out, "</mtr>");
    }
    buffer_add(writer->out, "</mtable>");
}

static void add_symbol(const Writer *writer, const MathNode *node, Place place) {
    if (is_operator(node))
        add_operator(writer, node, place);
    else if (node->kind == MATH_DELIMITER)
        add_space(writer, node, place);
    else
        add_identifier(writer, node, place);
}

static void add_node(const Writer *writer, const MathNode *node, Place place) {
    static void (*const writers[])(const Writer *, const MathNode *, Place) = {
        [MATH_SYMBOL] = add_symbol,    [MATH_OPERATOR] = add_symbol,
        [MATH_DELIMITER] = add_symbol, [MATH_ARROW] = add_symbol,
        [MATH_NUMBER] = add_word,      [MATH_NAME] = add_word,
        [MATH_TEXT] = add_text,        [MATH_REFERENCE] = add_text,
        [MATH_ROW] = add_row,          [MATH_FENCED] = add_row,
        [MATH_VALUE] = add_row,        [MATH_FRACTION] = add_fraction,
        [MATH_ROOT] = add_root,        [MATH_SCRIPTS] = add_scripts,
        [MATH_ACCENT] = add_accent,    [MATH_ENCLOSURE] = add_enclosure,
        [MATH_PHANTOM] = add_phantom,  [MATH_TABLE] = add_table,
        [MATH_SPACE] = add_space,
    };
    writers[node->kind](writer, node, place);
}

static size_t count_nodes(const MathNode *node) {
    size_t count = 1;
    for (const MathNode *child = node->first; child; child = child->next)
        count += count_nodes(child);
    return count;
}

/* The node that starts the next <math> element, or NULL. Short pieces are not worth a break. */
static const MathNode *end_of_piece(const MathNode *first) {
    enum { AFTER_RELATION = 6, AFTER_OPERATOR = 14 };
    size_t size = 0;
    for (const MathNode *node = first; node; node = node->next) {
        size += count_nodes(node);
        if (math_may_break_after(node) && is_operator(node) && node->next->next &&
            size >= (node->atom == ATOM_RELATION ? AFTER_RELATION : AFTER_OPERATOR))
            return node->next;
    }
    return NULL;
}

void mathml_add(Buffer *out, const MathNode *tree, bool display, const MathmlHooks *hooks) {
    Writer writer = {out, hooks};
    Place place = {.style = display ? MATH_STYLE_DISPLAY : MATH_STYLE_TEXT};
    const MathNode *first = tree->first;
    do {
        const MathNode *end = display ? NULL : end_of_piece(first);
        buffer_add(out, display ? "<math display=\"block\">" : "<math>");
        add_run(&writer, first, end, place);
        buffer_add(out, end ? "</math><wbr>" : "</math>");
        first = end;
    } while (first);
}

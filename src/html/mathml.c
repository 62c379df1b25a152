/* MathML Core has its own ideas of spacing and stretching, which this writer overrules with the
 * tree's wherever they differ. What Core lacks (rules, boxes, column alignment) is left to CSS. */
#include "html/mathml_writer.h"

#include <glib.h>

static void add_in_row(const Writer *writer, const MathNode *node, Place place);
static bool are_low(const MathNode *first);

static Place inside(const MathNode *parent, MathStyle style) {
    return (Place){.style = style, .colour = parent->colour};
}

static void add_child(const Writer *writer, const MathNode *parent, const MathNode *child) {
    mathml_add_node(writer, child, inside(parent, parent->style));
}

/* The nodes from `first` up to `end`, with their gaps. */
static void add_run(const Writer *writer, const MathNode *first, const MathNode *end, Place place) {
    bool carried = true;
    for (const MathNode *node = first; node != end; node = node->next) {
        int after = node->next ? node->next->gap : 0;
        place.before = place.after = 0;
        if (mathml_is_operator(node)) {
            place.before = carried ? 0 : node->gap;
            place.after = after;
        } else if (node->gap && !carried) {
            buffer_add(writer->out, "<mspace width=");
            buffer_add(writer->out, mathml_gap_length(node->gap));
            buffer_add(writer->out, "/>");
        }
        /* An empty group is an operand, without which a browser takes the gaps from a sign. */
        if (node->kind == MATH_ROW && !node->first)
            buffer_add(writer->out, "<mi></mi>");
        else
            add_in_row(writer, node, place);
        carried = mathml_is_operator(node);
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
    mathml_open_tag(writer, "<mrow", node, place);
    if (node->kind == MATH_VALUE && writer->hooks->mark_value)
        writer->hooks->mark_value(writer->out, node->as.value.node, writer->hooks->user);
    buffer_add_char(writer->out, '>');
    place = inside(node, node->style);
    place.is_low = node->kind == MATH_FENCED && are_low(node->first);
    add_run(writer, node->first, NULL, place);
    buffer_add(writer->out, "</mrow>");
}

static void add_fraction(const Writer *writer, const MathNode *node, Place place) {
    mathml_open_tag(writer, "<mfrac", node, place);
    buffer_add(writer->out, node->as.has_bar ? ">" : " linethickness=\"0\">");
    for (const MathNode *part = node->first; part; part = part->next)
        mathml_add_node(writer, part, inside(node, math_fraction_style(node->style)));
    buffer_add(writer->out, "</mfrac>");
}

static void add_root(const Writer *writer, const MathNode *node, Place place) {
    const MathNode *index = node->first->next;
    mathml_use_character(writer, U'√');
    mathml_open_tag(writer, index ? "<mroot" : "<msqrt", node, place);
    buffer_add_char(writer->out, '>');
    add_child(writer, node, node->first);
    if (index)
        mathml_add_node(writer, index, inside(node, MATH_STYLE_SCRIPT_SCRIPT));
    buffer_add(writer->out, index ? "</mroot>" : "</msqrt>");
}

static bool descends(const MathNode *node) {
    return node->kind == MATH_SYMBOL &&
           g_utf8_strchr("gpqyQβγζημξρφϕχψ", -1, node->as.symbol.character);
}

/* Browsers move scripts away from a letter's accent and its descender, where TeX keeps them level
 * with those of other letters. */
static void add_base(const Writer *writer, const MathNode *node) {
    const MathNode *base = node->first;
    bool has_accent = base->kind == MATH_ACCENT && is_low(base);
    bool trim_top = node->as.scripts.has_sup && has_accent;
    bool trim_bottom = node->as.scripts.has_sub && descends(has_accent ? base->first : base);
    bool trims = !node->as.scripts.stacked && (trim_top || trim_bottom);
    if (trims)
        buffer_printf(writer->out, "<mpadded%s%s>", trim_top ? " height=\".65em\"" : "",
                      trim_bottom ? " depth=\"0\"" : "");
    add_child(writer, node, base);
    buffer_add(writer->out, trims ? "</mpadded>" : "");
}

static void add_scripts(const Writer *writer, const MathNode *node, Place place) {
    static const char *const tags[2][3] = {{"<msub", "<msup", "<msubsup"},
                                           {"<munder", "<mover", "<munderover"}};
    const char *tag =
        tags[node->as.scripts.stacked][node->as.scripts.has_sub + 2 * node->as.scripts.has_sup - 1];
    mathml_open_tag(writer, tag, node, place);
    buffer_add_char(writer->out, '>');
    add_base(writer, node);
    for (const MathNode *script = node->first->next; script; script = script->next)
        mathml_add_node(writer, script, inside(node, math_script_style(node->style)));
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
    mathml_open_tag(writer, under ? "<munder" : "<mover", node, place);
    buffer_add(out, under ? " accentunder=\"true\">" : " accent=\"true\">");
    add_child(writer, node, node->first);
    uint32_t mark = spacing_accent(node->as.accent.character, wide);
    buffer_add(out, wide ? "<mo stretchy=\"true\"" : "<mo stretchy=\"false\"");
    if (!wide && mark == U'→')
        buffer_add(out, " class=\"vec\"");
    else if (wide && (mark == U'˜' || mark == U'ˇ'))
        buffer_add(out, " class=\"widened\"");
    buffer_add_char(out, '>');
    mathml_add_character(writer, mark);
    buffer_add(out, under ? "</mo></munder>" : "</mo></mover>");
}

static void add_enclosure(const Writer *writer, const MathNode *node, Place place) {
    static const char *const classes[] = {"overbar", "underbar", "boxed", "cancel",
                                          "bcancel", "xcancel",  "filled"};
    mathml_open_tag(writer, "<mrow", node, place);
    if (node->as.enclosure.fill)
        buffer_printf(writer->out, " mathbackground=\"#%06x\"", node->as.enclosure.fill & 0xFFFFFF);
    buffer_printf(writer->out, " class=\"%s\">", classes[node->as.enclosure.kind]);
    add_child(writer, node, node->first);
    buffer_add(writer->out, "</mrow>");
}

static void add_phantom(const Writer *writer, const MathNode *node, Place place) {
    static const char *const overhangs[] = {"", "", " class=\"clap\"", " class=\"llap\""};
    Buffer *out = writer->out;
    mathml_open_tag(writer, "<mpadded", node, place);
    buffer_printf(out, "%s%s%s%s>%s", node->as.phantom.no_width ? " width=\"0\"" : "",
                  node->as.phantom.no_height ? " height=\"0\"" : "",
                  node->as.phantom.no_depth ? " depth=\"0\"" : "",
                  overhangs[node->as.phantom.overhang],
                  node->as.phantom.hidden ? "<mphantom>" : "");
    add_child(writer, node, node->first);
    buffer_add(out, node->as.phantom.hidden ? "</mphantom></mpadded>" : "</mpadded>");
}

static void add_in_row(const Writer *writer, const MathNode *node, Place place) {
    static void (*const writers[])(const Writer *, const MathNode *, Place) = {
        [MATH_ROW] = add_row,         [MATH_FENCED] = add_row,
        [MATH_VALUE] = add_row,       [MATH_FRACTION] = add_fraction,
        [MATH_ROOT] = add_root,       [MATH_SCRIPTS] = add_scripts,
        [MATH_ACCENT] = add_accent,   [MATH_ENCLOSURE] = add_enclosure,
        [MATH_PHANTOM] = add_phantom, [MATH_TABLE] = mathml_add_table,
    };
    (node->kind <= MATH_SPACE ? mathml_add_token : writers[node->kind])(writer, node, place);
}

/* Chromium gives a delimiter its size only in a row. */
void mathml_add_node(const Writer *writer, const MathNode *node, Place place) {
    bool needs_row = node->kind == MATH_DELIMITER;
    buffer_add(writer->out, needs_row ? "<mrow>" : "");
    add_in_row(writer, node, place);
    buffer_add(writer->out, needs_row ? "</mrow>" : "");
}

static size_t count_nodes(const MathNode *node) {
    size_t count = 1;
    for (const MathNode *child = node->first; child; child = child->next)
        count += count_nodes(child);
    return count;
}

/* The node before which a line may next break, or NULL. Short pieces are not worth a break. */
static const MathNode *end_of_piece(const MathNode *first) {
    enum { AFTER_RELATION = 6, AFTER_OPERATOR = 14, IN_BRACKETS = 40 };
    size_t size = 0;
    int depth = 0;
    for (const MathNode *node = first; node && node->next && node->next->next; node = node->next) {
        size += count_nodes(node);
        depth = math_bracket_depth_after(node, depth);
        bool may_break = math_is_wide_space(node) ||
                         (mathml_is_operator(node) &&
                          (math_may_break_after(node) || node->atom == ATOM_PUNCTUATION) &&
                          node->next->atom != ATOM_NONE);
        bool is_weak = node->atom == ATOM_BINARY || node->atom == ATOM_PUNCTUATION;
        size_t least = depth ? IN_BRACKETS : is_weak ? AFTER_OPERATOR : AFTER_RELATION;
        if (may_break && size >= least)
            return node->next;
    }
    return NULL;
}

static void add_inline(const Writer *writer, const MathNode *first) {
    do {
        const MathNode *end = end_of_piece(first);
        buffer_add(writer->out, "<math>");
        add_run(writer, first, end, (Place){.style = MATH_STYLE_TEXT});
        buffer_add(writer->out, end ? "</math><wbr>" : "</math>");
        first = end;
    } while (first);
}

/* The style sheet lets the pieces of a long display flow onto further lines. */
static void add_display(const Writer *writer, const MathNode *first) {
    bool wraps = end_of_piece(first) != NULL;
    buffer_add(writer->out,
               wraps ? "<math display=\"block\" class=\"wraps\">" : "<math display=\"block\">");
    for (const MathNode *end; first; first = end) {
        end = end_of_piece(first);
        buffer_add(writer->out, wraps ? "<mrow>" : "");
        add_run(writer, first, end, (Place){.style = MATH_STYLE_DISPLAY});
        buffer_add(writer->out, wraps ? "</mrow>" : "");
    }
    buffer_add(writer->out, "</math>");
}

void mathml_add(Buffer *out, const MathNode *tree, bool display, const MathmlHooks *hooks) {
    Writer writer = {out, hooks,
                     display && math_has_margin_numbers(tree) ? math_unwrapped(tree) : NULL};
    (display ? add_display : add_inline)(&writer, math_outer_row(tree)->first);
}

/* Lengths and colours, and the commands that take them. */
#include "math/parser.h"

#include "base/text.h"

#include <math.h>

enum { LONGEST_LENGTH = 100 }; /* ems */

float math_length(Parser *parser, const char *text, MathPlace place) {
    /* Fixed units are taken against 10-point type, so that they grow with the text. */
    static const struct {
        const char *name;
        double ems;
    } units[] = {{"em", 1},   {"ex", 0.45},  {"mu", 1 / 18.0}, {"pt", 0.1},   {"bp", 0.1},
                 {"pc", 1.2}, {"px", 0.075}, {"mm", 0.2845},   {"cm", 2.845}, {"in", 7.227}};
    char *unit;
    double amount = g_ascii_strtod(text, &unit);
    for (size_t i = 0; unit != text && i < COUNT_OF(units); i++) {
        if (!text_equal(unit + strspn(unit, " "), units[i].name))
            continue;
        if (!(fabs(amount * units[i].ems) <= LONGEST_LENGTH))
            math_fail(parser, place, NULL, "the length '%s' is more than %d em", text,
                      LONGEST_LENGTH);
        return amount * units[i].ems;
    }
    math_fail(parser, place, "write a number and a unit, such as 0.5em or 3pt",
              "'%s' is not a length", text);
}

static MathNode *parse_fixed_space(Parser *parser, Token token) {
    return math_space(parser, token.command->option / 18.0f);
}

static MathNode *parse_word_space(Parser *parser, Token token) {
    (void)token;
    return math_space(parser, MATH_WORD_SPACE);
}

/* TeX's own lengths have no braces, and end with the two letters of their unit. */
static const char *read_bare_length(Parser *parser) {
    Tokens tokens = {0};
    for (int letters = 0; letters < 2 && math_peek(parser).kind == TOKEN_CHARACTER;) {
        vec_push(parser->arena, &tokens, math_take(parser));
        letters += g_unichar_isalpha(vec_last(&tokens).character);
    }
    return math_tokens_text(parser, tokens);
}

static MathNode *parse_measured_space(Parser *parser, Token token) {
    math_accept(parser, '*');
    MathPlace place = token.place;
    const char *length = math_peek(parser).character == '{' ? math_read_word(parser, token, &place)
                                                            : read_bare_length(parser);
    return math_space(parser, math_length(parser, length, place));
}

static float read_length(Parser *parser, Token owner) {
    MathPlace place;
    const char *text = math_read_word(parser, owner, &place);
    return math_length(parser, text, place);
}

/* LaTeX's \rule[raise]{width}{height}, or with the option MathJax's \Rule{width}{height}{depth}. */
static MathNode *parse_rule(Parser *parser, Token token) {
    Tokens option;
    float raise = math_read_optional(parser, &option)
                      ? math_length(parser, math_tokens_text(parser, option), token.place)
                      : 0;
    MathNode *node = math_space(parser, fmaxf(read_length(parser, token), 0));
    node->atom = ATOM_ORDINARY;
    node->as.space.height = read_length(parser, token) + raise;
    node->as.space.depth = token.command->option ? read_length(parser, token) : -raise;
    return node;
}

/* LaTeX's colours, then common ones of CSS. */
static const struct {
    const char *name;
    uint32_t rgb;
} colours[] = {
    {"red", 0xFF0000},       {"green", 0x008000},       {"blue", 0x0000FF},
    {"cyan", 0x00AEEF},      {"magenta", 0xEC008C},     {"yellow", 0xFFF200},
    {"black", 0x000000},     {"white", 0xFFFFFF},       {"gray", 0x808080},
    {"grey", 0x808080},      {"darkgray", 0x404040},    {"lightgray", 0xBFBFBF},
    {"brown", 0xBF8040},     {"lime", 0xBFFF00},        {"olive", 0x808000},
    {"orange", 0xFF8000},    {"pink", 0xFFBFBF},        {"purple", 0x800080},
    {"teal", 0x008080},      {"violet", 0x800080},      {"navy", 0x000080},
    {"maroon", 0x800000},    {"crimson", 0xDC143C},     {"gold", 0xFFD700},
    {"indigo", 0x4B0082},    {"silver", 0xC0C0C0},      {"darkred", 0x8B0000},
    {"darkgreen", 0x006400}, {"darkblue", 0x00008B},    {"darkorange", 0xFF8C00},
    {"royalblue", 0x4169E1}, {"forestgreen", 0x228B22}, {"steelblue", 0x4682B4},
};

static bool read_hex_colour(const char *text, uint32_t *rgb) {
    size_t length = strlen(text);
    if ((length != 3 && length != 6) || strspn(text, "0123456789abcdefABCDEF") != length)
        return false;
    for (size_t i = 0; i < 6; i++)
        *rgb = *rgb << 4 | g_ascii_xdigit_value(text[length == 3 ? i / 2 : i]);
    return true;
}

/* Three numbers from 0 to `full`, with commas between them. */
static bool read_channels(const char *text, double full, uint32_t *rgb) {
    for (int i = 0; i < 3; i++) {
        char *end;
        double share = g_ascii_strtod(text, &end) / full;
        if (end == text || !(share >= 0 && share <= 1) || *end != (i < 2 ? ',' : '\0'))
            return false;
        *rgb = *rgb << 8 | (uint32_t)lround(share * 255);
        text = end + 1;
    }
    return true;
}

static uint32_t named_colour(Parser *parser, const char *name, MathPlace place) {
    Strings names = {0};
    for (size_t i = 0; i < COUNT_OF(colours); i++)
        if (!g_ascii_strcasecmp(name, colours[i].name))
            return colours[i].rgb;
    for (size_t i = 0; i < COUNT_OF(colours); i++)
        vec_push(parser->arena, &names, colours[i].name);
    math_fail_unknown(parser, place, "colour", name, names, "any colour can be written as #rrggbb");
}

static uint32_t blend(uint32_t first, uint32_t second, double share) {
    uint32_t rgb = 0;
    for (int shift = 0; shift < 24; shift += 8)
        rgb |=
            (uint32_t)lround(share * (first >> shift & 255) + (1 - share) * (second >> shift & 255))
            << shift;
    return rgb;
}

/* "red", or xcolor's "red!30!blue": 30% red and the rest blue, or white if no colour follows. */
static bool read_mixture(Parser *parser, const char *text, MathPlace place, uint32_t *rgb) {
    size_t length = strcspn(text, "!");
    *rgb = named_colour(parser, arena_strndup(parser->arena, text, length), place);
    for (text += length; *text; text += length) {
        char *end;
        double share = g_ascii_strtod(text + 1, &end) / 100;
        if (end == text + 1 || !(share >= 0 && share <= 1) || (*end && *end != '!'))
            return false;
        text = end + (*end == '!');
        length = strcspn(text, "!");
        const char *other = length ? arena_strndup(parser->arena, text, length) : "white";
        *rgb = blend(*rgb, named_colour(parser, other, place), share);
    }
    return true;
}

static uint32_t read_colour(Parser *parser, Token token) {
    Tokens option;
    const char *model = math_read_optional(parser, &option) ? math_tokens_text(parser, option) : "";
    MathPlace place;
    const char *text = math_read_word(parser, token, &place);
    uint32_t rgb = 0;
    bool valid = true;
    if (text_equal(model, "rgb") || text_equal(model, "RGB"))
        valid = read_channels(text, model[0] == 'r' ? 1 : 255, &rgb);
    else if (*model || *text == '#')
        valid = read_hex_colour(text + (*text == '#'), &rgb);
    else
        valid = read_mixture(parser, text, place, &rgb);
    if (!valid)
        math_fail(parser, place,
                  "write {red}, {red!50}, {#1f77b4}, [rgb]{0,0.5,1} or [RGB]{0,128,255}",
                  "'%s' is not a colour", text);
    return 0xFF000000 | rgb;
}

static MathNode *switch_colour(Parser *parser, Token token) {
    parser->scope.colour = read_colour(parser, token);
    return NULL;
}

static MathNode *parse_colour_box(Parser *parser, Token token) {
    uint32_t fill = read_colour(parser, token);
    MathNode *node =
        math_parent(parser, MATH_ENCLOSURE, ATOM_ORDINARY, math_parse_text(parser, token), NULL);
    node->as.enclosure.kind = ENCLOSE_FILL;
    node->as.enclosure.fill = fill;
    return node;
}

static MathNode *parse_coloured(Parser *parser, Token token) {
    uint32_t outer = parser->scope.colour;
    switch_colour(parser, token);
    MathNode *node =
        parser->scope.in_text ? math_parse_text(parser, token) : math_parse_argument(parser, token);
    parser->scope.colour = outer;
    return node;
}

static const Command commands[] = {
    {"\\,", .parse = parse_fixed_space, 3},
    {"\\:", .parse = parse_fixed_space, 4},
    {"\\>", .parse = parse_fixed_space, 4},
    {"\\;", .parse = parse_fixed_space, 5},
    {"\\!", .parse = parse_fixed_space, -3},
    {"\\thinspace", .parse = parse_fixed_space, 3},
    {"\\medspace", .parse = parse_fixed_space, 4},
    {"\\thickspace", .parse = parse_fixed_space, 5},
    {"\\negthinspace", .parse = parse_fixed_space, -3},
    {"\\negmedspace", .parse = parse_fixed_space, -4},
    {"\\negthickspace", .parse = parse_fixed_space, -5},
    {"\\enspace", .parse = parse_fixed_space, 9},
    {"\\enskip", .parse = parse_fixed_space, 9},
    {"\\quad", .parse = parse_fixed_space, 18},
    {"\\qquad", .parse = parse_fixed_space, 36},
    {"\\ ", .parse = parse_word_space},
    {"\\space", .parse = parse_word_space},
    {"\\nobreakspace", .parse = parse_word_space},
    {"\\hspace", .parse = parse_measured_space},
    {"\\mspace", .parse = parse_measured_space},
    {"\\kern", .parse = parse_measured_space},
    {"\\mkern", .parse = parse_measured_space},
    {"\\hskip", .parse = parse_measured_space},
    {"\\mskip", .parse = parse_measured_space},
    {"\\rule", .parse = parse_rule},
    {"\\Rule", .parse = parse_rule, true},
    {"\\color", .parse = switch_colour},
    {"\\colorbox", .parse = parse_colour_box},
    {"\\textcolor", .parse = parse_coloured},
};

const CommandList math_measure_commands = {commands, COUNT_OF(commands)};

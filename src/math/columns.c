/* The columns of a table, and the cells and rules that reach over several of them. */
#include "math/grid.h"

static const char *const COLUMNS_HINT =
    "columns are l, c and r, with | or @{…} between them; *{3}{c} is ccc";

Alignment math_alignment_of(uint32_t letter) {
    return letter == 'c' ? ALIGN_CENTRE : letter == 'r' ? ALIGN_RIGHT : ALIGN_LEFT;
}

void math_push_column(Parser *parser, Format *format, Column column, MathPlace place) {
    if (format->columns.count == MATH_MOST_COLUMNS)
        math_fail(parser, place, NULL, "this table has more than %d columns", MATH_MOST_COLUMNS);
    vec_push(parser->arena, &format->columns, column);
}

static size_t count_in(Parser *parser, const char *text, MathPlace place) {
    guint64 count;
    if (!g_ascii_string_to_unsigned(text, 10, 1, MATH_MOST_COLUMNS, &count, NULL))
        math_fail(parser, place, NULL, "'%s' is not a number of columns from 1 to %d", text,
                  MATH_MOST_COLUMNS);
    return count;
}

static size_t read_count(Parser *parser, Token owner) {
    MathPlace place;
    const char *text = math_read_word(parser, owner, &place);
    return count_in(parser, text, place);
}

static void repeat(Parser *parser, Tokens tokens, size_t count) {
    while (count--)
        math_put_back_all(parser, tokens);
}

Format math_read_format(Parser *parser, Token owner, float padding) {
    Tokens letters = math_read_argument(parser, owner);
    math_put_back(parser, math_character_token('}', owner.place));
    math_put_back_all(parser, letters);
    Format format = {0};
    float before = padding;
    for (Token token; (token = math_take_raw(parser)).character != '}';) {
        uint32_t letter = token.character;
        Column *last = format.columns.count ? &vec_last(&format.columns) : NULL;
        if (letter == 'l' || letter == 'c' || letter == 'r') {
            math_push_column(parser, &format,
                             (Column){.alignment = math_alignment_of(letter), {before, padding}},
                             token.place);
            before = padding;
        } else if (letter == '|' || letter == ':') {
            uint8_t *rules = last ? &last->right_rules : &format.left_rules;
            *rules = MIN(*rules + 1, 2);
            before = padding;
        } else if (letter == '*') {
            size_t count = read_count(parser, token);
            repeat(parser, math_read_argument(parser, token), count);
        } else if (letter == '@') {
            Tokens filler = math_read_argument(parser, token);
            before = 0;
            if (last)
                last->padding.after = 0;
            if (filler.count)
                math_push_column(parser, &format, (Column){.filler = filler}, token.place);
        } else if (token.kind != TOKEN_SPACE) {
            math_fail(parser, token.place, COLUMNS_HINT, "'%.*s' is not a kind of column",
                      TOKEN_TEXT(token));
        }
    }
    return format;
}

static bool is_filler(const Grid *grid, size_t index) {
    return index < grid->format.columns.count && grid->format.columns.items[index].filler.count;
}

static void add_fillers(Parser *parser, Grid *grid, Line *line) {
    while (is_filler(grid, line->count)) {
        Token open = math_character_token('{', grid->place);
        math_put_back(parser, math_character_token('}', grid->place));
        math_put_back_all(parser, grid->format.columns.items[line->count].filler);
        math_add_cell(parser, grid, line, math_parse_row(parser));
        math_close_group(parser, open);
    }
}

void math_cover_cell(Parser *parser, Grid *grid, Line *line, MathNode *wide) {
    MathNode *covered = math_node(parser, MATH_ROW, ATOM_ORDINARY);
    math_add_cell(parser, grid, line, covered);
    covered->as.cell = (MathCell){0};
    wide->as.cell.span++;
}

/* As in LaTeX, it replaces the rule and the @{…} at its right, but not those at its left. */
static void read_multicolumn(Parser *parser, Grid *grid, Line *line) {
    Token token = math_take(parser);
    size_t count = read_count(parser, token);
    Format format = math_read_format(parser, token, 0);
    if (format.columns.count != 1 || format.columns.items[0].filler.count)
        math_fail(parser, token.place, "write l, c or r, perhaps with | at a side",
                  "'\\multicolumn' takes one kind of column");
    MathNode *cell = math_parse_row(parser);
    math_add_cell(parser, grid, line, cell);
    cell->as.cell =
        (MathCell){1, format.columns.items[0].alignment, .left_rules = format.left_rules,
                   format.columns.items[0].right_rules};
    for (size_t covered = 1; covered < count || is_filler(grid, line->count);) {
        covered += !is_filler(grid, line->count);
        math_cover_cell(parser, grid, line, cell);
    }
}

void math_read_cell(Parser *parser, Grid *grid, Line *line) {
    add_fillers(parser, grid, line);
    if (math_has_role(math_peek(parser), ROLE_SPAN))
        read_multicolumn(parser, grid, line);
    else
        math_add_cell(parser, grid, line, math_parse_row(parser));
    add_fillers(parser, grid, line);
}

/* \cline{2-3}. It counts the columns that have a letter, and each takes the @{…} that follows. */
static void read_partial_rule(Parser *parser, const Grid *grid, Line *line, Token token) {
    MathPlace place;
    const char *range = math_read_word(parser, token, &place), *dash = strchr(range, '-');
    if (!dash)
        math_fail(parser, place, "write \\cline{2-3}, or \\cline{2-2} for one column",
                  "'%s' is not a range of columns", range);
    size_t first = count_in(parser, arena_strndup(parser->arena, range, dash - range), place);
    size_t last = count_in(parser, dash + 1, place);
    for (size_t i = 0, number = 0; i < MATH_MOST_COLUMNS; i++) {
        number += !is_filler(grid, i);
        if (MAX(number, 1) >= first && number <= last)
            line->rules.over[i] = MAX(line->rules.over[i], 1);
    }
}

void math_read_rules(Parser *parser, const Grid *grid, Line *line) {
    while (math_has_role(math_peek(parser), ROLE_RULE)) {
        Token token = math_take(parser);
        if (token.command->option)
            read_partial_rule(parser, grid, line, token);
        for (size_t i = 0; !token.command->option && i < MATH_MOST_COLUMNS; i++)
            line->rules.over[i] = MIN(line->rules.over[i] + 1, 2);
    }
}

/* Dots in each of the columns, where LaTeX draws one row of dots through them. */
static MathNode *parse_dots_for(Parser *parser, Token token) {
    Tokens spacing;
    math_read_optional(parser, &spacing);
    size_t count = read_count(parser, token);
    repeat(parser, math_tokens_of(parser->arena, "&\\cdots", token.place), count - 1);
    return math_symbol(parser, U'⋯', ATOM_INNER);
}

static const Command commands[] = {
    {"\\hline", .role = ROLE_RULE},
    {"\\hdashline", .role = ROLE_RULE},
    {"\\cline", .option = true, .role = ROLE_RULE},
    {"\\multicolumn", .role = ROLE_SPAN},
    {"\\hdotsfor", .parse = parse_dots_for},
};

const CommandList math_column_commands = {commands, COUNT_OF(commands)};

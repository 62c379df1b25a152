/* Environments: matrices, arrays, cases and aligned equations. */
#include "math/grid.h"

#include "base/text.h"

/* Each may also be written with a star. */
static const Environment environments[] = {
    {"aligned", COLUMNS_PAIRS, MATH_STYLE_DISPLAY, 1.5f, .numbers = NUMBERS_SEVERAL},
    {"align", COLUMNS_PAIRS, MATH_STYLE_DISPLAY, 2, .numbers = NUMBERS_EACH},
    {"flalign", COLUMNS_PAIRS, MATH_STYLE_DISPLAY, 2, .numbers = NUMBERS_EACH},
    {"split", COLUMNS_PAIRS, MATH_STYLE_DISPLAY, .column_gap = 2},
    {"alignat", COLUMNS_COUNTED, MATH_STYLE_DISPLAY, 0, .numbers = NUMBERS_EACH},
    {"alignedat", COLUMNS_COUNTED, MATH_STYLE_DISPLAY, 0, .numbers = NUMBERS_SEVERAL},
    {"eqnarray", COLUMNS_EQNARRAY, MATH_STYLE_DISPLAY, 5 / 18.0f, .numbers = NUMBERS_EACH},
    {"equation", COLUMNS_ONE, MATH_STYLE_DISPLAY, 0, .numbers = NUMBERS_SEVERAL},
    {"displaymath", COLUMNS_ONE, MATH_STYLE_DISPLAY, 0, .numbers = NUMBERS_SEVERAL},
    {"gather", COLUMNS_ONE, MATH_STYLE_DISPLAY, 0, .numbers = NUMBERS_EACH},
    {"gathered", COLUMNS_ONE, MATH_STYLE_DISPLAY, 0, .numbers = NUMBERS_SEVERAL},
    {"multline", COLUMNS_BROKEN, MATH_STYLE_DISPLAY, .column_gap = 0},
    {"multlined", COLUMNS_BROKEN, MATH_STYLE_DISPLAY, .column_gap = 0},
    {"cases", COLUMNS_CASES, MATH_STYLE_TEXT, 1, .left = '{', 0},
    {"dcases", COLUMNS_CASES, MATH_STYLE_DISPLAY, 1, .left = '{', 0},
    {"rcases", COLUMNS_CASES, MATH_STYLE_TEXT, 1, .left = 0, '}'},
    {"matrix", COLUMNS_MATRIX, MATH_STYLE_TEXT, .column_gap = 1},
    {"pmatrix", COLUMNS_MATRIX, MATH_STYLE_TEXT, 1, .left = '(', ')'},
    {"bmatrix", COLUMNS_MATRIX, MATH_STYLE_TEXT, 1, .left = '[', ']'},
    {"Bmatrix", COLUMNS_MATRIX, MATH_STYLE_TEXT, 1, .left = '{', '}'},
    {"vmatrix", COLUMNS_MATRIX, MATH_STYLE_TEXT, 1, .left = '|', '|'},
    {"Vmatrix", COLUMNS_MATRIX, MATH_STYLE_TEXT, 1, .left = U'‖', U'‖'},
    {"smallmatrix", COLUMNS_MATRIX, MATH_STYLE_SCRIPT, .column_gap = 0.4f},
    {"psmallmatrix", COLUMNS_MATRIX, MATH_STYLE_SCRIPT, 0.4f, .left = '(', ')'},
    {"bsmallmatrix", COLUMNS_MATRIX, MATH_STYLE_SCRIPT, 0.4f, .left = '[', ']'},
    {"array", COLUMNS_ARRAY, MATH_STYLE_TEXT, .column_gap = 1},
    {"darray", COLUMNS_ARRAY, MATH_STYLE_DISPLAY, .column_gap = 1},
    {"subarray", COLUMNS_ARRAY, MATH_STYLE_SCRIPT, .column_gap = 0},
};

static const Environment plain_lines = {"", COLUMNS_ONE, .numbers = NUMBERS_SEVERAL};

static bool has_pairs(const Environment *environment) {
    return environment->columns == COLUMNS_PAIRS || environment->columns == COLUMNS_COUNTED;
}

static bool holds_equations(const Environment *environment) {
    return environment->columns <= COLUMNS_BROKEN || environment->columns >= COLUMNS_PAIRS;
}

/* For a cell that no argument has described. */
static Column next_column(const Grid *grid) {
    const Environment *environment = grid->environment;
    size_t index = grid->format.columns.count;
    Column column = {grid->alignment, .padding.before = index ? environment->column_gap : 0};
    if (environment->columns == COLUMNS_CASES)
        column.alignment = ALIGN_LEFT;
    else if (environment->columns == COLUMNS_EQNARRAY)
        column.alignment = math_alignment_of("rcl"[MIN(index, 2)]);
    else if (has_pairs(environment) && index % 2)
        column = (Column){.alignment = ALIGN_LEFT};
    else if (has_pairs(environment))
        column.alignment = ALIGN_RIGHT;
    return column;
}

/* The "[2pt]" that may stand right after "\\". */
static float read_extra_space(Parser *parser, Token new_line) {
    Tokens length;
    if (math_peek_raw(parser).character != '[' || !math_read_optional(parser, &length))
        return 0;
    return math_length(parser, math_tokens_text(parser, length), new_line.place);
}

void math_add_cell(Parser *parser, Grid *grid, Line *line, MathNode *cell) {
    if (++parser->cell_count > MATH_MOST_CELLS)
        math_fail(parser, grid->place, NULL, "this formula has more than %d cells",
                  MATH_MOST_CELLS);
    if (line->count == grid->format.columns.count)
        math_push_column(parser, &grid->format, next_column(grid), grid->place);
    const Column *column = &grid->format.columns.items[line->count];
    cell->as.cell =
        (MathCell){1, column->alignment, .left_rules = line->count ? 0 : grid->format.left_rules,
                   column->right_rules};
    /* An empty group gives "&= b" its space before the relation. */
    bool goes_on = grid->environment->columns == COLUMNS_BROKEN
                       ? grid->lines.count > 0
                       : has_pairs(grid->environment) && line->count % 2;
    if (goes_on && cell->first) {
        MathNode *empty = math_node(parser, MATH_ROW, ATOM_ORDINARY);
        empty->next = cell->first;
        cell->first = empty;
    }
    math_append(&line->cells, cell);
    line->count++;
}

static bool is_blank(const Grid *grid, const Line *line) {
    size_t index = 0, typed = 0;
    for (const MathNode *cell = line->cells.parent->first; cell; cell = cell->next)
        if (!grid->format.columns.items[index++].filler.count && (typed++ || cell->first))
            return false;
    bool is_labelled =
        grid->environment->numbers == NUMBERS_EACH && line->end_label > line->first_label;
    return !line->tagging.tag && !is_labelled;
}

static Line line_new(Parser *parser, size_t first_label) {
    return (Line){.cells = {math_node(parser, MATH_LINE, ATOM_ORDINARY), NULL},
                  .first_label = first_label,
                  first_label};
}

/* Words between the lines start at the left margin, so the table must reach the margins. */
static void read_prose(Parser *parser, Grid *grid, size_t first_label) {
    while (math_has_role(math_peek(parser), ROLE_PROSE)) {
        MathNode *words = math_parse_words(parser, math_take(parser));
        Line line = line_new(parser, first_label);
        line.tagging.refuses_number = true;
        math_add_cell(parser, grid, &line, words);
        words->as.cell = (MathCell){1, ALIGN_LEFT, .is_prose = true};
        vec_push(parser->arena, &grid->lines, line);
        grid->table->has_numbers = true;
    }
}

/* `first_cell` has been parsed already, or is NULL. Its labels start at `first_label`. */
static void read_lines(Parser *parser, Grid *grid, MathNode *first_cell, size_t first_label) {
    for (bool more = true; more; first_cell = NULL) {
        Line line = line_new(parser, first_label);
        if (first_cell) {
            math_add_cell(parser, grid, &line, first_cell);
        } else {
            if (grid->environment->numbers)
                read_prose(parser, grid, first_label);
            math_read_rules(parser, grid, &line);
            math_read_cell(parser, grid, &line);
        }
        while (grid->environment->columns > COLUMNS_BROKEN && math_accept(parser, '&'))
            math_read_cell(parser, grid, &line);
        more = math_has_role(math_peek(parser), ROLE_NEW_LINE);
        if (more)
            line.cells.parent->as.line.extra = read_extra_space(parser, math_take(parser));
        more |= grid->environment->numbers && math_has_role(math_peek(parser), ROLE_PROSE);
        first_label = line.end_label = parser->formula->labels.count;
        if (grid->environment->numbers && (more || grid->lines.count)) {
            line.tagging = parser->tagging;
            parser->tagging = (Tagging){0};
        }
        if (!more && grid->lines.count && is_blank(grid, &line))
            grid->bottom_rules = line.rules;
        else
            vec_push(parser->arena, &grid->lines, line);
    }
}

static Grid grid_new(Parser *parser, const Environment *environment, MathPlace place) {
    MathTable *table = NEW(parser->arena, MathTable);
    bool is_small = environment->style == MATH_STYLE_SCRIPT;
    table->stretch = is_small ? 0 : environment->columns == COLUMNS_CASES ? 1.2f : 1;
    table->line_gap = is_small ? 0.2f : holds_equations(environment) ? 0.3f : 0;
    return (Grid){environment, table, ALIGN_CENTRE, .place = place};
}

/* Fills a line to the length of the others, with any number as its last cell. */
static void finish_line(Parser *parser, Grid *grid, Line *line) {
    MathNode *first = line->cells.parent->first;
    for (size_t columns = grid->format.columns.count; line->count < columns;) {
        bool is_number = grid->table->has_numbers && line->count + 1 == columns;
        if (first->as.cell.is_prose)
            math_cover_cell(parser, grid, line, first);
        else
            math_add_cell(parser, grid, line,
                          math_parent(parser, MATH_ROW, ATOM_ORDINARY,
                                      is_number ? line->number : NULL, NULL));
    }
    size_t index = 0;
    for (MathNode *cell = first; cell; cell = cell->next, index++) {
        cell->as.cell.top_rules = line->rules.over[index];
        cell->as.cell.bottom_rules =
            line == &vec_last(&grid->lines) ? grid->bottom_rules.over[index] : 0;
    }
}

static MathNode *finish_table(Parser *parser, Grid *grid) {
    if (grid->table->has_numbers)
        math_push_column(parser, &grid->format, (Column){ALIGN_RIGHT, .padding.before = 1},
                         grid->place);
    for (size_t i = 0; i < grid->format.columns.count; i++)
        vec_push(parser->arena, &grid->table->columns, grid->format.columns.items[i].padding);
    Siblings lines = {math_node(parser, MATH_TABLE, ATOM_ORDINARY), NULL};
    for (size_t i = 0; i < grid->lines.count; i++) {
        finish_line(parser, grid, &grid->lines.items[i]);
        math_append(&lines, grid->lines.items[i].cells.parent);
    }
    lines.parent->as.table = grid->table;
    lines.parent->style = grid->environment->style;
    return math_parent(parser, MATH_ROW, ATOM_ORDINARY, lines.parent, NULL);
}

/* One line in one column is a plain row, which can be broken to fit. */
static MathNode *finish(Parser *parser, Grid *grid) {
    const Environment *environment = grid->environment;
    const Line *line = grid->lines.items;
    grid->table->has_numbers |= math_number_lines(parser, grid);
    if (holds_equations(environment) && grid->lines.count == 1 && line->count == 1 &&
        !grid->table->has_numbers) {
        line->cells.last->style = environment->style;
        return line->cells.last;
    }
    MathNode *table = finish_table(parser, grid);
    if (!environment->left && !environment->right)
        return table;
    /* Tall delimiters are nearly straight, and would crowd the cells. */
    grid->table->columns.items[0].before = vec_last(&grid->table->columns).after = 0.12f;
    return math_fenced(parser, environment->left, table, environment->right);
}

MathNode *math_parse_lines(Parser *parser) {
    size_t first_label = parser->formula->labels.count;
    MathNode *row = math_parse_row(parser);
    Token token = math_peek(parser);
    if (!math_has_role(token, ROLE_NEW_LINE))
        return row;
    Grid grid = grid_new(parser, &plain_lines, token.place);
    read_lines(parser, &grid, row, first_label);
    return finish(parser, &grid);
}

static const Environment *find_environment(Parser *parser, const char *name, MathPlace place) {
    size_t length = strlen(name) - text_ends_with(name, "*");
    for (size_t i = 0; i < COUNT_OF(environments); i++)
        if (strlen(environments[i].name) == length && !strncmp(name, environments[i].name, length))
            return &environments[i];
    Strings names = {0};
    for (size_t i = 0; i < COUNT_OF(environments); i++)
        vec_push(parser->arena, &names, environments[i].name);
    math_fail_unknown(parser, place, "environment", name, names, NULL);
}

/* Takes an option such as "[t]" if it is one of these letters; any other bracket is content. */
static uint32_t accept_option(Parser *parser, const char *letters) {
    if (math_peek_raw(parser).character != '[')
        return 0;
    Token open = math_take_raw(parser), letter = math_take_raw(parser);
    if (letter.character && letter.character < 128 && strchr(letters, letter.character) &&
        math_peek_raw(parser).character == ']') {
        math_take_raw(parser);
        return letter.character;
    }
    math_put_back(parser, letter);
    math_put_back(parser, open);
    return 0;
}

static void read_end(Parser *parser, const char *name, MathPlace begun_at) {
    Token end = math_take(parser);
    if (end.kind == TOKEN_END || end.character == '}')
        math_fail(parser, begun_at, NULL, "'\\begin{%s}' has no '\\end{%s}'", name, name);
    if (!math_has_role(end, ROLE_END))
        math_fail_misplaced(parser, end);
    MathPlace place;
    const char *ended = math_read_word(parser, end, &place);
    if (!text_equal(ended, name))
        math_fail(parser, place, NULL, "'\\begin{%s}' is closed by '\\end{%s}'", name, ended);
}

static MathNode *parse_subequations(Parser *parser, const char *name, MathPlace place) {
    MathNode *row = math_parse_row(parser);
    read_end(parser, name, place);
    const MathNode *whole = math_unwrapped(row);
    if (whole->kind != MATH_TABLE)
        math_fail(parser, place,
                  "put all its lines in one, with \\intertext{…} for words between them",
                  "'subequations' must hold one 'align' or 'gather' and nothing else");
    ((MathTable *)whole->as.table)->is_lettered = true;
    return row;
}

static MathNode *parse_begin(Parser *parser, Token begin) {
    MathPlace place;
    const char *name = math_read_word(parser, begin, &place);
    if (text_equal(name, "subequations"))
        return parse_subequations(parser, name, place);
    Grid grid = grid_new(parser, find_environment(parser, name, place), place);
    Columns columns = grid.environment->columns;
    uint32_t option = 0;
    if (columns == COLUMNS_MATRIX && text_ends_with(name, "*"))
        option = accept_option(parser, "lcr");
    else if (columns == COLUMNS_ARRAY || text_ends_with(name, "ed"))
        accept_option(parser, "tcb");
    if (option)
        grid.alignment = math_alignment_of(option);
    if (columns == COLUMNS_ARRAY)
        grid.format = math_read_format(parser, begin, grid.environment->column_gap / 2);
    else if (columns == COLUMNS_COUNTED)
        math_read_argument(parser, begin);
    Tagging outer = parser->tagging; /* it belongs to no line in here */
    parser->tagging = (Tagging){0};
    read_lines(parser, &grid, NULL, parser->formula->labels.count);
    if (outer.tag && parser->tagging.tag)
        math_fail(parser, place, NULL, "this line already has a '\\tag'");
    if (!parser->tagging.tag) {
        outer.refuses_number |= parser->tagging.refuses_number;
        parser->tagging = outer;
    }
    read_end(parser, name, place);
    return finish(parser, &grid);
}

static const Command commands[] = {
    {"\\begin", .parse = parse_begin},
    {"\\end", .role = ROLE_END},
    {"\\\\", .role = ROLE_NEW_LINE},
    {"\\cr", .role = ROLE_NEW_LINE},
    {"\\newline", .role = ROLE_NEW_LINE},
    {"\\intertext", .role = ROLE_PROSE},
    {"\\shortintertext", .role = ROLE_PROSE},
    {"\\substack", .text = "\\begin{subarray}{c}#1\\end{subarray}", ROLE_MACRO},
    {"\\displaylines", .text = "\\begin{gathered}#1\\end{gathered}", ROLE_MACRO},
    {"\\eqalign", .text = "\\begin{aligned}#1\\end{aligned}", ROLE_MACRO},
    {"\\matrix", .text = "\\begin{matrix}#1\\end{matrix}", ROLE_MACRO},
    {"\\pmatrix", .text = "\\begin{pmatrix}#1\\end{pmatrix}", ROLE_MACRO},
    {"\\cases", .text = "\\begin{cases}#1\\end{cases}", ROLE_MACRO},
};

const CommandList math_table_commands = {commands, COUNT_OF(commands)};

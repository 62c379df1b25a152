/* Macros: the standard ones, those of book.yaml, and those that formulas define. */
#include "math/parser.h"

#include "base/text.h"

enum { LONGEST_NAME = 63 };

static const char *const standard_macros[][2] = {
    {"\\iff", "\\;\\Longleftrightarrow\\;"},
    {"\\implies", "\\;\\Longrightarrow\\;"},
    {"\\impliedby", "\\;\\Longleftarrow\\;"},
    {"\\bmod", "\\;\\mathrm{mod}\\;"},
    {"\\pmod", "\\pod{\\mathrm{mod}\\mkern6mu#1}"},
    {"\\mod", "\\mkern12mu\\mathrm{mod}\\mkern6mu#1"},
    {"\\colon", "\\mkern2mu{:}\\mkern6mu"},
    {"\\And", "\\;\\&\\;"},
    {"\\argmin", "\\operatorname*{arg\\,min}"},
    {"\\argmax", "\\operatorname*{arg\\,max}"},
    {"\\liminf", "\\operatorname*{lim\\,inf}"},
    {"\\limsup", "\\operatorname*{lim\\,sup}"},
    {"\\injlim", "\\operatorname*{inj\\,lim}"},
    {"\\projlim", "\\operatorname*{proj\\,lim}"},
    {"\\varliminf", "\\mathop{\\underline{\\mathrm{lim}}}"},
    {"\\varlimsup", "\\mathop{\\overline{\\mathrm{lim}}}"},
    {"\\varinjlim", "\\mathop{\\underrightarrow{\\mathrm{lim}}}"},
    {"\\varprojlim", "\\mathop{\\underleftarrow{\\mathrm{lim}}}"},
    {"\\idotsint", "\\int\\cdots\\int"},
    {"\\cfrac", "\\dfrac{\\mathstrut#1}{\\displaystyle\\mathstrut#2}"},
    {"\\nicefrac", "{{}^{#1}\\!/\\!{}_{#2}}"},
    {"\\sfrac", "\\nicefrac"},
    {"\\mathstrut", "\\vphantom{(}"},
    {"\\strut", "\\vphantom{\\big(}"},
    {"\\boxed", "\\fbox{$\\displaystyle#1$}"},
    {"\\cancelto", "\\cancel{#2}^{#1}"},
    {"\\prescript", "{}^{#1}_{#2}#3"},
    {"\\bra", "\\mathinner{\\langle#1|}"},
    {"\\ket", "\\mathinner{|#1\\rangle}"},
    {"\\braket", "\\mathinner{\\langle#1\\rangle}"},
    {"\\abs", "\\left|#1\\right|"},
    {"\\norm", "\\left\\|#1\\right\\|"},
    {"\\eqref", "\\text{(\\ref{#1})}"},
    {"\\sideset", "\\mathop{{}#1\\!{#3}#2}"},
    {"\\ensuremath", "{#1}"},
    {"\\vcenter", "{#1}"},
    {"\\shoveleft", "#1"},
    {"\\shoveright", "#1"},
    {"\\textsuperscript", "\\mathord{{}^{\\text{#1}}}"},
    {"\\textsubscript", "\\mathord{{}_{\\text{#1}}}"},
    {"\\vdotswithin", "\\mathrlap{\\mkern9mu\\vdots}\\hphantom{{}#1{}}"},
    {"\\centernot", "\\not"},
    {"\\upmu", "\\mathrm\\mu"},
    {"\\TeX", "\\text{TeX}"},
    {"\\LaTeX", "\\text{LaTeX}"},
    {"\\varGamma", "\\mathit\\Gamma"},
    {"\\varDelta", "\\mathit\\Delta"},
    {"\\varTheta", "\\mathit\\Theta"},
    {"\\varLambda", "\\mathit\\Lambda"},
    {"\\varXi", "\\mathit\\Xi"},
    {"\\varPi", "\\mathit\\Pi"},
    {"\\varSigma", "\\mathit\\Sigma"},
    {"\\varUpsilon", "\\mathit\\Upsilon"},
    {"\\varPhi", "\\mathit\\Phi"},
    {"\\varPsi", "\\mathit\\Psi"},
    {"\\varOmega", "\\mathit\\Omega"},
    {"\\nleqslant", "\\not\\leqslant"},
    {"\\ngeqslant", "\\not\\geqslant"},
    {"\\npreceq", "\\not\\preceq"},
    {"\\nsucceq", "\\not\\succeq"},
    /* These speak of breaking and filling lines, which weft decides for itself. */
    {"\\allowbreak", ""},
    {"\\nobreak", ""},
    {"\\hfill", ""},
    {"\\hfil", ""},
    {"\\relax", ""},
    {"\\protect", ""},
    {"\\qedhere", ""},
    {"\\*", ""},
    {"\\-", ""},
    {"\\/", ""},
};

const Command *math_find_command(const Parser *parser, Bytes name) {
    char key[LONGEST_NAME + 1] = {0};
    if (name.length > LONGEST_NAME)
        return NULL;
    memcpy(key, name.data, name.length);
    const struct MathMacros *own = parser->formula->definitions;
    const Command *command = own ? g_hash_table_lookup(own->by_name, key) : NULL;
    return command ? command : g_hash_table_lookup(parser->commands->by_name, key);
}

/* The number of the parameter that "#1" to "#9" at `index` names, or 0. */
static int parameter_at(Tokens body, size_t index) {
    if (body.items[index].character != '#' || index + 1 == body.count)
        return 0;
    uint32_t digit = body.items[index + 1].character;
    return digit >= '1' && digit <= '9' ? (int)(digit - '0') : 0;
}

static int last_parameter(Tokens body) {
    int last = 0;
    for (size_t i = 0; i < body.count; i++)
        last = MAX(last, parameter_at(body, i));
    return last;
}

static Macro macro_of_text(Arena *arena, const char *text) {
    Tokens body = math_tokens_of(arena, text, (MathPlace){0});
    return (Macro){.arity = last_parameter(body), .body = body};
}

/* An error in a macro's own tokens is shown at its use, and they mean what they mean there. */
static void put_back_borrowed(Parser *parser, Token token, Token use) {
    token.place = use.place;
    token.generation = use.generation + 1;
    if (token.kind == TOKEN_COMMAND)
        token.command = NULL;
    math_put_back(parser, token);
}

void math_expand(Parser *parser, Token token, const Command *command) {
    if (token.generation >= MATH_DEEPEST_NESTING)
        math_fail(parser, token.place, "a macro cannot use itself",
                  "'%.*s' goes through more than %d other macros", TOKEN_TEXT(token),
                  MATH_DEEPEST_NESTING);
    Macro macro = command->macro ? *command->macro : macro_of_text(parser->arena, command->text);
    Tokens arguments[9] = {0};
    bool defaulted = macro.has_default && !math_read_optional(parser, &arguments[0]);
    for (int i = macro.has_default; i < macro.arity; i++)
        arguments[i] = math_read_argument(parser, token);
    for (size_t i = macro.body.count; i-- > 0;) {
        int parameter = i > 0 ? parameter_at(macro.body, i - 1) : 0;
        if (!parameter || parameter > macro.arity) {
            put_back_borrowed(parser, macro.body.items[i], token);
            continue;
        }
        i--;
        parser->token_count++; /* an empty argument is work too */
        math_put_back_all(parser, arguments[parameter - 1]);
        for (size_t j = defaulted && parameter == 1 ? macro.first_default.count : 0; j-- > 0;)
            put_back_borrowed(parser, macro.first_default.items[j], token);
    }
}

static Command *macro_command(Arena *arena, const char *name, Macro macro) {
    Macro *kept = NEW(arena, Macro);
    *kept = macro;
    Command *command = NEW(arena, Command);
    *command = (Command){.name = name, .role = ROLE_MACRO, .macro = kept};
    return command;
}

static void define(Parser *parser, const Command *command) {
    struct MathMacros **own = &parser->formula->definitions;
    if (!*own) {
        *own = NEW(parser->arena, struct MathMacros);
        (*own)->by_name = string_map(parser->arena);
    }
    g_hash_table_insert((*own)->by_name, (char *)command->name, (Command *)command);
    vec_push(parser->arena, &(*own)->list, command);
}

static bool is_command_name(Arena *arena, const char *name) {
    Tokens tokens = math_tokens_of(arena, name, (MathPlace){0});
    return tokens.count == 1 && tokens.items[0].kind == TOKEN_COMMAND &&
           tokens.items[0].text.length == strlen(name) && strlen(name) <= LONGEST_NAME;
}

static const char *read_name(Parser *parser, Token owner) {
    MathPlace place;
    const char *name = math_read_word(parser, owner, &place);
    if (!is_command_name(parser->arena, name))
        math_fail(parser, place, "a name is a backslash and letters",
                  "'%s' cannot be the name of a macro", name);
    return name;
}

static bool accept_raw(Parser *parser, uint32_t character) {
    return math_peek_raw(parser).character == character && math_take_raw(parser).character;
}

enum { KEEPS_EXISTING = 1 };

static MathNode *parse_newcommand(Parser *parser, Token token) {
    accept_raw(parser, '*');
    const char *name = read_name(parser, token);
    Macro macro = {0};
    Tokens count;
    if (math_read_optional(parser, &count)) {
        const char *digit = math_tokens_text(parser, count);
        if (!g_ascii_isdigit(digit[0]) || digit[1])
            math_fail(parser, token.place, NULL, "a macro takes from 0 to 9 arguments, not '%s'",
                      digit);
        macro.arity = digit[0] - '0';
        macro.has_default = macro.arity && math_read_optional(parser, &macro.first_default);
    }
    macro.body = math_read_argument(parser, token);
    int last = last_parameter(macro.body);
    if (last > macro.arity)
        math_fail(
            parser, token.place,
            arena_printf(parser->arena, "write %.*s{%s}[%d]{…}", TOKEN_TEXT(token), name, last),
            "'%s' uses #%d, but does not take that many arguments", name, last);
    if (token.command->option != KEEPS_EXISTING || !math_find_command(parser, bytes_of(name)))
        define(parser, macro_command(parser->arena, name, macro));
    return NULL;
}

static MathNode *parse_def(Parser *parser, Token token) {
    const char *name = read_name(parser, token);
    Macro macro = {0};
    while (macro.arity < 9 && accept_raw(parser, '#') && accept_raw(parser, '1' + macro.arity))
        macro.arity++;
    Token next = math_peek_raw(parser);
    if (next.kind != TOKEN_SPACE && next.character != '{')
        math_fail(parser, next.place, "only plain parameters are understood: \\def\\f#1#2{…}",
                  "the body of '%s' should start here", name);
    macro.body = math_read_argument(parser, token);
    define(parser, macro_command(parser->arena, name, macro));
    return NULL;
}

static MathNode *parse_let(Parser *parser, Token token) {
    const char *name = read_name(parser, token);
    accept_raw(parser, '=');
    Macro macro = {.body = math_read_argument(parser, token)};
    Command *alias = macro_command(parser->arena, name, macro);
    const Command *meaning =
        macro.body.count == 1 ? math_find_command(parser, macro.body.items[0].text) : NULL;
    if (meaning) {
        *alias = *meaning;
        alias->name = name;
    }
    define(parser, alias);
    return NULL;
}

static MathNode *parse_declare_operator(Parser *parser, Token token) {
    const char *opening = accept_raw(parser, '*') ? "\\operatorname*{" : "\\operatorname{";
    const char *name = read_name(parser, token);
    Macro macro = {.body = math_tokens_of(parser->arena, opening, token.place)};
    Tokens word = math_read_argument(parser, token);
    vec_push_all(parser->arena, &macro.body, word);
    vec_push(parser->arena, &macro.body, math_character_token('}', token.place));
    define(parser, macro_command(parser->arena, name, macro));
    return NULL;
}

/* Its macros are that for plain or given sizes, and that for a star. */
static MathNode *parse_paired(Parser *parser, Token token) {
    math_expand(parser, token, &(Command){.macro = &token.command->macro[accept_raw(parser, '*')]});
    return NULL;
}

static MathNode *parse_declare_paired(Parser *parser, Token token) {
    Arena *arena = parser->arena;
    const char *name = read_name(parser, token);
    const char *left = math_read_word(parser, token, NULL);
    const char *right = math_read_word(parser, token, NULL);
    Macro *macros = NEW_ARRAY(arena, Macro, 2);
    macros[0] = macro_of_text(
        arena, arena_printf(arena, "\\mathopen{#1%s}#2\\mathclose{#1%s}", left, right));
    macros[0].has_default = true;
    macros[1] = macro_of_text(arena, arena_printf(arena, "\\left %s #1\\right %s", left, right));
    Command *command = NEW(arena, Command);
    *command = (Command){name, parse_paired, .macro = macros};
    define(parser, command);
    return NULL;
}

/* For hints about page breaks, with their strength in square brackets. */
static MathNode *skip_option(Parser *parser, Token token) {
    (void)token;
    Tokens strength;
    if (math_peek_raw(parser).character == '[')
        math_read_optional(parser, &strength);
    return NULL;
}

/* For \require, as all that weft has is loaded, and for small shifts. */
static MathNode *skip_argument(Parser *parser, Token token) {
    math_read_argument(parser, token);
    return NULL;
}

static const Command definition_commands[] = {
    {"\\newcommand", .parse = parse_newcommand},
    {"\\renewcommand", .parse = parse_newcommand},
    {"\\providecommand", .parse = parse_newcommand, KEEPS_EXISTING},
    {"\\def", .parse = parse_def},
    {"\\gdef", .parse = parse_def},
    {"\\let", .parse = parse_let},
    {"\\DeclareMathOperator", .parse = parse_declare_operator},
    {"\\DeclarePairedDelimiter", .parse = parse_declare_paired},
    {"\\allowdisplaybreaks", .parse = skip_option},
    {"\\displaybreak", .parse = skip_option},
    {"\\leftroot", .parse = skip_argument},
    {"\\uproot", .parse = skip_argument},
    {"\\require", .parse = skip_argument},
    {"\\vspace", .parse = skip_argument},
};

void math_add_command(MathCommands *commands, const Command *command) {
    if (g_hash_table_insert(commands->by_name, (char *)command->name, (Command *)command))
        vec_push(commands->arena, &commands->names, command->name);
}

static void add_commands(MathCommands *commands, CommandList list) {
    for (size_t i = 0; i < list.count; i++)
        math_add_command(commands, &list.items[i]);
}

static void add_text_macro(MathCommands *commands, const char *name, const char *text) {
    Command *command = NEW(commands->arena, Command);
    *command = (Command){.name = name, .text = text, .role = ROLE_MACRO};
    math_add_command(commands, command);
}

static bool has_balanced_braces(Tokens tokens) {
    int depth = 0;
    for (size_t i = 0; i < tokens.count && depth >= 0; i++)
        depth += (tokens.items[i].character == '{') - (tokens.items[i].character == '}');
    return depth == 0;
}

static void add_book_macro(MathCommands *commands, const Yaml *entry, Diagnostics *diagnostics) {
    Arena *arena = commands->arena;
    const char *name = entry->key[0] == '\\' ? entry->key : arena_printf(arena, "\\%s", entry->key);
    if (!is_command_name(arena, name)) {
        add_hint(report_error(diagnostics, entry->key_span, "'%s' cannot be the name of a macro",
                              entry->key),
                 "a name is made of the letters A to Z");
    } else if (entry->kind != YAML_TEXT) {
        add_hint(report_error(diagnostics, entry->span, "the macro '%s' must be TeX text", name),
                 "put it in single quotes, with #1 to #9 for its arguments");
    } else {
        Macro macro = macro_of_text(arena, entry->text);
        if (!has_balanced_braces(macro.body))
            report_error(diagnostics, entry->span, "the braces of the macro '%s' do not match",
                         name);
        math_add_command(commands, macro_command(arena, name, macro));
    }
}

MathCommands *math_commands_new(Arena *arena, const Yaml *macros, Diagnostics *diagnostics) {
    MathCommands *commands = NEW(arena, MathCommands);
    *commands = (MathCommands){arena, string_map(arena), .by_character = pointer_map(arena)};
    add_commands(commands, math_structure_commands);
    add_commands(commands, math_text_commands);
    math_add_symbols(commands);
    add_commands(commands, math_table_commands);
    add_commands(commands, math_column_commands);
    add_commands(commands, math_measure_commands);
    add_commands(commands, math_number_commands);
    add_commands(commands, (CommandList){definition_commands, COUNT_OF(definition_commands)});
    for (size_t i = 0; i < COUNT_OF(standard_macros); i++)
        add_text_macro(commands, standard_macros[i][0], standard_macros[i][1]);
    for (const Yaml *entry = macros ? macros->first : NULL; entry; entry = entry->next)
        add_book_macro(commands, entry, diagnostics);
    return commands;
}

void math_commands_keep(MathCommands *commands, const MathFormula *formula) {
    for (size_t i = 0; formula->definitions && i < formula->definitions->list.count; i++)
        math_add_command(commands, formula->definitions->list.items[i]);
}

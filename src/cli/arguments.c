#include "cli/arguments.h"

#include "base/text.h"

#include <glib.h>
#include <string.h>

typedef struct {
    const char *name, *operand, *purpose;
} CommandHelp;

static const CommandHelp commands[] = {
    [COMMAND_NEW] = {"new", "DIR", "make a small working book to start from"},
    [COMMAND_BUILD] = {"build", "[DIR]", "tangle, run, verify and weave the book into book/"},
    [COMMAND_CHECK] = {"check", "[DIR|FILE]", "verify a book, or audit the arithmetic in a file"},
    [COMMAND_UPDATE] = {"update", "[DIR]", "rewrite outdated claims and output blocks"},
    [COMMAND_TANGLE] = {"tangle", "[DIR]", "write each file= block's file; run nothing"},
    [COMMAND_SHEETS] = {"sheets", "FILE", "make variants of a worksheet, and their answer key"},
    [COMMAND_SERVE] = {"serve", "[DIR]", "preview the book in a browser while you edit it"},
    [COMMAND_CLEAN] = {"clean", "[DIR]", "remove what weft wrote, except the ledger"},
};

enum {
    BUILD = 1 << COMMAND_BUILD,
    CHECK = 1 << COMMAND_CHECK,
    TANGLE = 1 << COMMAND_TANGLE,
    SHEETS = 1 << COMMAND_SHEETS,
    SERVE = 1 << COMMAND_SERVE,
    CLEAN = 1 << COMMAND_CLEAN,
    RUNNING = BUILD | CHECK | SHEETS | SERVE | 1 << COMMAND_UPDATE,
};

typedef enum {
    OPTION_TO,
    OPTION_OUT,
    OPTION_PARAMETER,
    OPTION_PROFILE,
    OPTION_LANG,
    OPTION_KEEP_GOING,
    OPTION_STRICT,
    OPTION_DEEP,
    OPTION_JSON,
    OPTION_COUNT,
    OPTION_CLASS,
    OPTION_PORT,
    OPTION_JOBS,
    OPTION_EXPLAIN,
    OPTION_UNCONFINED,
} OptionId;

typedef struct {
    const char *name, *short_name, *value;
    unsigned commands;
    const char *purpose;
} Option;

static const Option options[] = {
    [OPTION_TO] = {"--to", NULL, "FORMAT", BUILD, "html, pdf, or png for slides; default html,pdf"},
    [OPTION_OUT] = {"--out", "-o", "OUT", BUILD | CHECK | TANGLE | SHEETS | CLEAN,
                    "the output folder"},
    [OPTION_PARAMETER] = {"--param", "-P", "NAME=VALUE", BUILD | CHECK | SHEETS | SERVE,
                          "what weft_param gives for NAME"},
    [OPTION_PROFILE] = {"--profile", NULL, "NAME", BUILD | CHECK | SERVE,
                        "student (no solutions) or teacher (all open)"},
    [OPTION_LANG] = {"--lang", NULL, "TAG", RUNNING,
                     "only this language; for a file, its language"},
    [OPTION_KEEP_GOING] = {"--keep-going", NULL, NULL, BUILD,
                           "write a draft with each error marked in place"},
    [OPTION_STRICT] = {"--strict", NULL, NULL, BUILD | CHECK, "fail on each unverified decimal"},
    [OPTION_DEEP] = {"--deep", NULL, NULL, CHECK, "rerun all programs in other ways and compare"},
    [OPTION_JSON] = {"--json", NULL, NULL, CHECK, "print the findings as JSON"},
    [OPTION_COUNT] = {"--count", "-n", "N", SHEETS, "make N variants, from the seeds 1 to N"},
    [OPTION_CLASS] = {"--class", NULL, "CSV", SHEETS,
                      "make a variant for each row of a class list"},
    [OPTION_PORT] = {"--port", NULL, "N", SERVE, "listen on this port; 0 picks a free one"},
    [OPTION_JOBS] = {"--jobs", "-j", "N", RUNNING, "do at most N things at once"},
    [OPTION_EXPLAIN] = {"--explain", NULL, NULL, RUNNING, "say why each thing ran"},
    [OPTION_UNCONFINED] = {"--unconfined", NULL, NULL, RUNNING,
                           "give the book's programs all your rights"},
};

static void write_general_help(Buffer *out) {
    buffer_add(out, "weft turns Markdown chapters with C in them into a verified HTML and PDF book."
                    "\n\nUsage: weft COMMAND [OPTION]... [DIR]\n\n");
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        buffer_printf(out, "  %-6s %-11s %s\n", commands[i].name, commands[i].operand,
                      commands[i].purpose);
    buffer_add(out,
               "\nDIR is the book's folder, by default the current one.\n"
               "'weft COMMAND --help' lists a command's options; 'weft --version' prints the "
               "version.\n"
               "Exit status: 0 fine, 1 the book has errors, 2 wrong usage or a missing tool.\n");
}

void help_write(Buffer *out, Command topic) {
    if (topic >= COUNT_OF(commands)) {
        write_general_help(out);
        return;
    }
    buffer_printf(out, "Usage: weft %s [OPTION]... %s\n\n%c%s.\n\n", commands[topic].name,
                  commands[topic].operand, g_ascii_toupper(*commands[topic].purpose),
                  commands[topic].purpose + 1);
    for (const Option *option = options; option < options + COUNT_OF(options); option++)
        if (option->commands & 1U << topic)
            buffer_printf(
                out, "  %2s%c %-21s %s\n", option->short_name ? option->short_name : "",
                option->short_name ? ',' : ' ',
                arena_printf(out->arena, "%s %s", option->name, option->value ? option->value : ""),
                option->purpose);
}

typedef struct {
    Arena *arena;
    Diagnostics *diagnostics;
    Arguments *arguments;
} Parser;

#define wrong_usage(parser, ...)                                                                   \
    report((parser)->diagnostics, SEVERITY_SETUP, (Span){0}, __VA_ARGS__)

static size_t choice(const Parser *parser, OptionId id, const char *value,
                     const char *const choices[3]) {
    for (size_t i = 0; i < 3; i++)
        if (g_ascii_strcasecmp(value, choices[i]) == 0)
            return i;
    wrong_usage(parser, "%s takes %s, %s or %s, not '%s'", options[id].name, choices[0], choices[1],
                choices[2], value);
    return 0;
}

static size_t number(const Parser *parser, OptionId id, const char *value, unsigned least,
                     unsigned most) {
    guint64 parsed = least;
    if (!g_ascii_string_to_unsigned(value, 10, least, most, &parsed, NULL))
        wrong_usage(parser, "%s takes a whole number from %u to %u, not '%s'", options[id].name,
                    least, most, value);
    return parsed;
}

static void add_parameter(const Parser *parser, const char *setting) {
    const char *equals = strchr(setting, '=');
    if (!equals || equals == setting) {
        wrong_usage(parser, "-P takes NAME=VALUE, not '%s'", setting);
        return;
    }
    vec_push(parser->arena, &parser->arguments->build.parameters,
             (Parameter){.name = text_trim(parser->arena, setting, (size_t)(equals - setting)),
                         .value = text_trim(parser->arena, equals + 1, strlen(equals + 1)),
                         .varied = true});
}

static void apply_option(const Parser *parser, OptionId id, const char *value) {
    static const char *const formats[] = {"html", "pdf", "png"};
    static const char *const profiles[] = {"default", "student", "teacher"};
    Arguments *arguments = parser->arguments;
    BuildOptions *build = &arguments->build;
    switch (id) {
    case OPTION_TO:
        for (char *rest = arena_strdup(parser->arena, value); rest;)
            build->formats |= 1U << choice(parser, id, strsep(&rest, ","), formats);
        break;
    case OPTION_OUT:
        arguments->out = value;
        break;
    case OPTION_PARAMETER:
        add_parameter(parser, value);
        break;
    case OPTION_PROFILE:
        build->profile = (Profile)choice(parser, id, value, profiles);
        break;
    case OPTION_LANG:
        build->lang = value;
        break;
    case OPTION_KEEP_GOING:
        build->keep_going = true;
        break;
    case OPTION_STRICT:
        build->strict = true;
        break;
    case OPTION_DEEP:
        build->run.deep = true;
        break;
    case OPTION_JSON:
        arguments->json = true;
        break;
    case OPTION_COUNT:
        arguments->variants = number(parser, id, value, 1, 1000);
        break;
    case OPTION_CLASS:
        arguments->class_list = value;
        break;
    case OPTION_PORT:
        arguments->port = (long)number(parser, id, value, 0, 65535);
        break;
    case OPTION_JOBS:
        arguments->jobs = number(parser, id, value, 1, 256);
        break;
    case OPTION_EXPLAIN:
        build->run.explain = true;
        break;
    case OPTION_UNCONFINED:
        build->run.unconfined = true;
        break;
    }
}

/* Reads "--name", "--name=value", "--name value", "-n value" or "-nvalue". Gives the next word. */
static char **read_option(const Parser *parser, char **words) {
    const char *word = *words++, *command = commands[parser->arguments->command].name;
    size_t length = word[1] == '-' ? strcspn(word, "=") : 2;
    const char *name = arena_strndup(parser->arena, word, length);
    const char *value = word[length] ? word + length + (word[length] == '=') : NULL;
    Strings known = {0};
    for (OptionId id = 0; id < COUNT_OF(options); id++) {
        const Option *option = &options[id];
        if (!(option->commands & 1U << parser->arguments->command))
            continue;
        vec_push(parser->arena, &known, option->name);
        if (!text_equal(name, option->name) && !text_equal(name, option->short_name))
            continue;
        if (option->value && !value && *words)
            value = *words++;
        if (option->value && (!value || !*value))
            wrong_usage(parser, "%s needs a value: %s %s", name, name, option->value);
        else if (!option->value && value)
            wrong_usage(parser, "%s takes no value", name);
        else
            apply_option(parser, id, value ? value : "");
        return words;
    }
    Diagnostic *error = wrong_usage(parser, "'weft %s' has no option '%s'", command, name);
    if (!add_suggestion(error, name, known.items, known.count))
        add_hint(error, "'weft %s --help' lists its options", command);
    return words;
}

static bool asks_for_help(const char *word) {
    return text_equal(word, "--help") || text_equal(word, "-h");
}

static Command read_command(const Parser *parser, const char *word) {
    Strings names = {0};
    for (Command command = 0; command < COUNT_OF(commands); command++) {
        if (text_equal(word, commands[command].name))
            return command;
        vec_push(parser->arena, &names, commands[command].name);
    }
    if (text_equal(word, "--version"))
        return COMMAND_VERSION;
    if (asks_for_help(word) || text_equal(word, "help"))
        return COMMAND_HELP;
    Diagnostic *error = word ? wrong_usage(parser, "there is no command '%s'", word)
                             : wrong_usage(parser, "no command was given");
    if (!word || !add_suggestion(error, word, names.items, names.count))
        add_hint(error, "'weft --help' lists the commands");
    return COMMAND_HELP;
}

static void read_words(const Parser *parser, char **words) {
    Arguments *arguments = parser->arguments;
    const CommandHelp *command = &commands[arguments->command];
    for (bool only_operands = false;
         *words && !diagnostics_count(parser->diagnostics, SEVERITY_SETUP);) {
        if (only_operands || (*words)[0] != '-' || !(*words)[1]) {
            if (arguments->path)
                wrong_usage(parser, "'weft %s' takes one path, but '%s' is a second", command->name,
                            *words);
            arguments->path = *words++;
        } else if (asks_for_help(*words)) {
            arguments->help_topic = arguments->command;
            arguments->command = COMMAND_HELP;
            return;
        } else if (text_equal(*words, "--")) {
            only_operands = true;
            words++;
        } else {
            words = read_option(parser, words);
        }
    }
    if (!arguments->path && *command->operand != '[')
        wrong_usage(parser, "'weft %s' needs a %s", command->name, command->operand);
}

bool arguments_parse(Arena *arena, Diagnostics *diagnostics, char **words, Arguments *arguments) {
    Parser parser = {arena, diagnostics, arguments};
    *arguments = (Arguments){.command = read_command(&parser, *words),
                             .help_topic = COMMAND_HELP,
                             .jobs = g_get_num_processors(),
                             .port = -1,
                             .build.run.unconfined = text_equal(g_getenv("WEFT_UNCONFINED"), "1")};
    if (arguments->command < COUNT_OF(commands))
        read_words(&parser, words + 1);
    else if (arguments->command == COMMAND_HELP && *words && words[1])
        arguments->help_topic = read_command(&parser, words[1]);
    if (!arguments->path)
        arguments->path = ".";
    if (arguments->command == COMMAND_BUILD && !arguments->build.formats)
        arguments->build.formats = FORMAT_HTML | FORMAT_PDF;
    return !diagnostics_count(diagnostics, SEVERITY_SETUP);
}

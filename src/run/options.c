#include "run/options.h"

#include "base/path.h"
#include "base/text.h"

#include <string.h>

/* Flags that name no file or program, and hand nothing on to the assembler or the linker. */
static const char harmless_flag[] =
    "(?x) ^-( O[0-3sgz]? | Ofast | g[0-3]? | w | W[a-z][a-z0-9=+-]*"
    "| ansi | pedantic(-errors)? | std=[a-z0-9:]+ | pthread"
    "| D[A-Za-z_].* | U[A-Za-z_]\\w* | I[\\w.][^:]*"
    "| m(arch|tune)=[a-z0-9.+-]+ | m(no-)?(sse|avx|fma|bmi|popcnt)[a-z0-9.]*"
    "| ffp-contract=(on|off|fast)"
    "| f(no-)?( openmp(-simd)? | wrapv | trapv | strict-(aliasing|overflow)"
    "         | (un)?signed-char | common | builtin(-\\w+)? | (gnu89-)?inline"
    "         | unroll-loops | (tree-)?vectorize | (fast|rounding)-math | math-errno"
    "         | short-enums | stack-protector(-all|-strong)? | omit-frame-pointer"
    "         | ms-extensions | sanitize=[a-z,-]+ ))\\z";

typedef struct {
    const Context *context;
    const Node *cell;
    Options *options;
    bool sound;
} Reader;

static Diagnostic *refuse(Reader *reader, const Attribute *attribute, const char *word,
                          const char *problem) {
    reader->sound = false;
    return report_error(reader->context->diagnostics,
                        node_attribute_span(reader->cell, attribute->key), "in %s=, '%s' %s",
                        attribute->key, word, problem);
}

static Strings words_of(Reader *reader, const Attribute *attribute) {
    Arena *arena = reader->context->arena;
    Strings words = {0};
    g_auto(GStrv) parsed = NULL;
    if (!attribute || !*text_trim(arena, attribute->value, strlen(attribute->value)))
        return words;
    if (!g_shell_parse_argv(attribute->value, NULL, &parsed, NULL))
        refuse(reader, attribute, attribute->value, "has a quotation mark that is not closed");
    for (char **word = parsed; word && *word; word++)
        vec_push(arena, &words, arena_strdup(arena, *word));
    return words;
}

static const Attribute *option(const Reader *reader, const char *name) {
    return find_attribute(&reader->cell->attributes, name);
}

static double read_timeout(Reader *reader) {
    const Attribute *attribute = option(reader, "timeout");
    if (!attribute)
        return DEFAULT_TIMEOUT;
    char *end;
    double seconds = g_ascii_strtod(attribute->value, &end);
    if ((*end && !text_equal(end, "s")) || !(seconds > 0 && seconds <= LONGEST_TIMEOUT))
        add_hint(refuse(reader, attribute, attribute->value, "is not a usable number of seconds"),
                 "give a number above 0 and up to %d", LONGEST_TIMEOUT);
    return seconds;
}

static void read_expectation(Reader *reader) {
    const Attribute *attribute = option(reader, "expect");
    Options *options = reader->options;
    guint64 status;
    if (!attribute)
        return;
    options->expectation_span = node_attribute_span(reader->cell, "expect");
    if (text_equal(attribute->value, "compile-error")) {
        options->expectation = EXPECT_COMPILE_ERROR;
    } else if (text_equal(attribute->value, "crash")) {
        options->expectation = EXPECT_CRASH;
    } else if (text_starts_with(attribute->value, "exit:") &&
               g_ascii_string_to_unsigned(attribute->value + 5, 10, 0, 255, &status, NULL)) {
        options->expectation = EXPECT_EXIT;
        options->expected_status = (int)status;
    } else {
        add_hint(refuse(reader, attribute, attribute->value, "is not a way to fail"),
                 "write compile-error, crash, or exit: and a status, as in exit:3");
    }
}

static void read_flags(Reader *reader, bool unconfined) {
    Arena *arena = reader->context->arena;
    const Attribute *attribute = option(reader, "flags");
    Strings flags = words_of(reader, attribute);
    for (size_t i = 0; i < flags.count; i++) {
        const char *flag = flags.items[i];
        if (text_is_among(flag, "-D -U -I") && i + 1 < flags.count)
            flag = arena_printf(arena, "%s%s", flag, flags.items[++i]);
        bool is_folder = text_starts_with(flag, "-I");
        const char *folder = is_folder ? path_resolve(arena, "", flag + 2) : NULL;
        if (folder)
            vec_push(arena, &reader->options->include_folders, folder);
        if (unconfined ||
            (g_regex_match_simple(harmless_flag, flag, 0, 0) && (folder || !is_folder)))
            vec_push(arena, &reader->options->flags, flag);
        else
            add_hint(refuse(reader, attribute, flag, "is not a flag that a book may use"), "%s",
                     text_starts_with(flag, "-l")
                         ? "name libraries in libs="
                         : "-O, -D, -U, -W, -std=, -I within the book and some -f and -m flags are "
                           "allowed; for a book that you trust, --unconfined allows all");
    }
}

static void read_libraries(Reader *reader) {
    Arena *arena = reader->context->arena;
    const Attribute *attribute = option(reader, "libs");
    Strings names = words_of(reader, attribute);
    for (size_t i = 0; i < names.count; i++) {
        const char *name = names.items[i] + (text_starts_with(names.items[i], "-l") ? 2 : 0);
        if (g_regex_match_simple("^\\w[\\w.+-]*\\z", name, 0, 0))
            vec_push(arena, &reader->options->libraries, arena_printf(arena, "-l%s", name));
        else
            add_hint(refuse(reader, attribute, names.items[i], "is not the name of a library"),
                     "for libz.so, write libs=z");
    }
}

static void read_paths(Reader *reader, const char *name, NamedFiles *files) {
    Arena *arena = reader->context->arena;
    const Attribute *attribute = option(reader, name);
    Strings words = words_of(reader, attribute);
    for (size_t i = 0; i < words.count; i++) {
        const char *path = path_resolve(arena, "", words.items[i]);
        if (!path)
            refuse(reader, attribute, words.items[i], "lies outside the book's folder");
        else if (!*path || path_is_hidden(path))
            refuse(reader, attribute, words.items[i], "is hidden, or is the whole book");
        else
            vec_push(arena, files, (NamedFile){path, attribute->span});
    }
}

static void read_input(Reader *reader, Buffer *input) {
    const Attribute *attribute = option(reader, "stdin");
    if (!attribute)
        return;
    const char *text = attribute->value;
    const File *file =
        *text && !path_is_hidden(text) ? world_read(reader->context->world, text) : NULL;
    if (file && !file->problem) {
        buffer_add_bytes(input, file->bytes.data, file->bytes.length);
    } else if (file && text_starts_with(text, "data/")) {
        refuse(reader, attribute, text,
               arena_printf(input->arena, "cannot be read: %s", file->problem));
    } else {
        for (; *text; text++) {
            bool is_escape = text[0] == '\\' && text[1] == 'n';
            buffer_add_char(input, is_escape ? '\n' : *text);
            text += is_escape;
        }
        if (!input->length || input->data[input->length - 1] != '\n')
            buffer_add_char(input, '\n');
    }
    reader->options->input = buffer_bytes(input);
}

static void read_arguments(Reader *reader) {
    const Attribute *attribute = option(reader, "args");
    if (attribute && reader->options->arguments.count)
        add_hint(
            refuse(reader, attribute, attribute->value, "comes after another cell's arguments"),
            "a chapter's cells are one program; a cell that defines main can have its own");
    else if (attribute)
        reader->options->arguments = words_of(reader, attribute);
}

bool options_read(const Context *context, const Program *program, bool unconfined,
                  Options *options) {
    Reader reader = {.context = context, .options = options, .sound = true};
    Buffer input = {.arena = context->arena};
    *options = (Options){.timeouts = NEW_ARRAY(context->arena, double, program->steps.count + 1)};
    for (size_t i = 0; i <= program->steps.count; i++) {
        options->timeouts[i] = DEFAULT_TIMEOUT;
        if (i == program->steps.count || !program->steps.items[i].cell)
            continue;
        reader.cell = program->steps.items[i].node;
        options->timeouts[i] = read_timeout(&reader);
        options->optimised |= has_class(&reader.cell->attributes, "optimised") ||
                              has_class(&reader.cell->attributes, "optimized");
        read_expectation(&reader);
        read_flags(&reader, unconfined);
        read_libraries(&reader);
        read_paths(&reader, "sources", &options->sources);
        read_paths(&reader, "inputs", &options->inputs);
        read_input(&reader, &input);
        read_arguments(&reader);
    }
    return reader.sound;
}

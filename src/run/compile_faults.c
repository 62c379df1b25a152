#include "run/faults.h"

#include "base/text.h"

#include <string.h>

#define LOCATED "^(.+?):(\\d+):(?:(\\d+):)? "

typedef struct {
    Arena *arena;
    const Job *job;
    Faults faults;
    Faults strays;      /* uses of plain variables that a header gave another meaning */
    bool ignores_notes; /* they speak of such a use */
    Place includer;     /* the author's line that the current header was included from */
} Reader;

static Place whole_program(const Job *job) {
    return (Place){job_step_span(job, job_last_cell(job)), SIZE_MAX, NULL};
}

static const Name *find_name(const Cell *cell, const char *text) {
    for (size_t i = 0; cell && i < cell->names.count; i++)
        if (text_equal(cell->names.items[i].text, text))
            return &cell->names.items[i];
    return NULL;
}

static bool is_in_main(const Cell *cell, Span span) {
    for (size_t i = 0; i < cell->pieces.count; i++) {
        const Piece *piece = &cell->pieces.items[i];
        for (size_t j = piece->first_lexeme; j < piece->end_lexeme; j++) {
            Span typed = cell_span(cell, cell->lexemes.items[j].start);
            if (typed.source == span.source && typed.start == span.start)
                return piece->kind == PIECE_STATEMENT;
        }
    }
    return false;
}

static const char *hint_for_undeclared(const Reader *reader, Place place, const char *text) {
    const Program *program = reader->job->program;
    if (program_has_main(program))
        return place.step > 0 && place.step != SIZE_MAX
                   ? "after a cell that defines main, a value sees only its file-scope names"
                   : NULL;
    for (size_t i = 0; i < program->steps.count; i++) {
        const Step *step = &program->steps.items[i];
        const Name *name = find_name(step->cell, text);
        if (name && i > place.step)
            return program->steps.items[place.step].cell
                       ? "it is declared only further down the chapter"
                       : "it is declared only further down the chapter; an expression is evaluated "
                         "at its place, and a footnote's where it is cited";
        if (name && i == place.step && is_in_main(step->cell, place.span))
            return NULL;
        if (name && name->kind == NAME_PLAIN)
            return arena_printf(
                reader->arena, "'%s' is a plain variable, which %s cannot see; declare it static%s",
                text,
                step->role == STEP_DEFINITIONS ? "a lab" : "functions, types and static variables",
                step->role == STEP_DEFINITIONS ? "" : ", or pass it as an argument");
    }
    return NULL;
}

static void add_advice(const Reader *reader, Fault *fault) {
    Arena *arena = reader->arena;
    Strings name =
        match_groups(arena, "'(\\w+)' undeclared|undeclared identifier '(\\w+)'", fault->message);
    if (name.count)
        fault->hint = hint_for_undeclared(reader, fault->place, name.items[*name.items[1] ? 1 : 2]);
    else if (strstr(fault->message, "uninitialized"))
        fault->hint = "give the variable a value where it is declared";
    else if (strstr(fault->message, "reaches end of non-void"))
        fault->hint = "end it with a return, or with abort() if it never gets there";
    else if (strstr(fault->message, "initializer element is not"))
        fault->hint = "declare the static variable first, and assign to it in a statement";
    else if (match_groups(arena, "Permission denied|No such file|file not found", fault->message)
                 .count)
        fault->hint = "a program includes the system's headers, file= blocks and files in the "
                      "book's folder; for a book that you trust, --unconfined allows others";
}

static const char *in_authors_terms(Arena *arena, const char *message) {
    if (match_groups(arena, "weft_put_|WeftGrid", message).count)
        return "only a number or a string can go into the book, and this is neither";
    message =
        replace_matches(arena, " \\[-W[^\\]]*\\]$| \\(first use in this function\\)", message, "");
    message = replace_matches(arena, "; did you mean '(?i:weft)(?!_row|_grid|_param)\\w*'\\?",
                              message, "");
    message =
        replace_matches(arena, "weft_(?:end|real|text)_(row|grid|param)", message, "weft_\\1");
    return replace_matches(arena, PROGRAM_FOLDER "/\\S+", message, "the program");
}

static void add_error(Reader *reader, Place place, const char *message) {
    if (!place.span.source)
        place = reader->includer.span.source ? reader->includer : whole_program(reader->job);
    Fault fault = {place, in_authors_terms(reader->arena, message), NULL, NULL};
    add_advice(reader, &fault);
    vec_push(reader->arena, &reader->faults, fault);
}

static void add_note(Reader *reader, Place place, const char *path, const char *note) {
    if (!reader->faults.count || reader->ignores_notes)
        return;
    Fault *fault = &vec_last(&reader->faults);
    if (text_starts_with(path, "/usr/") && text_starts_with(note, "previous "))
        fault->hint = "the standard library already uses this name; choose another";
    else if (text_starts_with(note, "include '") && !fault->hint)
        fault->hint = note;
    else if (place.span.source && !fault->detail && !strcasestr(note, "weft") &&
             match_groups(reader->arena, "^previous |^expected |declared here", note).count)
        fault->detail = arena_printf(reader->arena, "%s:%u: %s", place.span.source->path,
                                     span_line(place.span), note);
}

/* The first line that has this name, since a linker knows places poorly. */
static Place first_mention(const Reader *reader, const char *name) {
    const Job *job = reader->job;
    for (size_t i = 0; i <= job->code.count; i++) {
        const char *text = i ? job->code.items[i - 1].code->text : job->text.text;
        Lexemes lexemes = c_lexemes(reader->arena, text);
        const Lexeme *at = lexemes.items;
        while (*at->text && !text_equal(at->text, name))
            at++;
        size_t line = 1;
        for (uint32_t offset = 0; offset < at->start; offset++)
            line += text[offset] == '\n';
        if (*at->text)
            return job_locate(reader->arena, job, i ? job->code.items[i - 1].path : PROGRAM_PATH,
                              line, 0);
    }
    return whole_program(job);
}

static bool read_link_error(Reader *reader, const char *line) {
    Arena *arena = reader->arena;
    Strings symbol =
        match_groups(arena, "(undefined reference to|multiple definition of) [`'](\\w+)'", line);
    Strings library = match_groups(arena, "cannot find -l([^\\s:]+)", line);
    if (symbol.count) {
        bool is_missing = *symbol.items[1] == 'u';
        add_error(reader, first_mention(reader, symbol.items[2]),
                  arena_printf(arena, "'%s' is %s", symbol.items[2],
                               is_missing ? "declared but never defined" : "defined in two files"));
        if (is_missing)
            vec_last(&reader->faults).hint =
                "define it (an inline function as static), or name its file in sources= or its "
                "library in libs=";
    } else if (library.count) {
        add_error(reader, whole_program(reader->job),
                  arena_printf(arena, "the library '%s' is not installed", library.items[1]));
    }
    return symbol.count || library.count;
}

static void read_error(Reader *reader, Place place, Strings said) {
    const ProgramText *text = &reader->job->text;
    size_t line = strtoul(said.items[2], NULL, 10) - 1;
    bool is_ours = text_equal(said.items[1], PROGRAM_PATH) && line < text->origins.count;
    const char *stray = is_ours ? text->origins.items[line].stray : NULL;
    reader->ignores_notes = stray != NULL;
    add_error(reader, place,
              stray ? arena_printf(reader->arena, "'%s' undeclared", stray) : said.items[5]);
    if (stray)
        vec_push(reader->arena, &reader->strays, reader->faults.items[--reader->faults.count]);
}

static void read_line(Reader *reader, const char *line) {
    Arena *arena = reader->arena;
    if (read_link_error(reader, line))
        return;
    Strings from = match_groups(arena, "^(?:In file included| +) from (.+?):(\\d+)()", line);
    Strings said = match_groups(arena, LOCATED "(?:fatal )?(error|note): (.*)", line);
    if (from.count) {
        Place place = locate_groups(arena, reader->job, from.items + 1);
        reader->includer = place.span.source ? place : reader->includer;
    } else if (said.count) {
        Place place = locate_groups(arena, reader->job, said.items + 1);
        if (text_equal(said.items[4], "error"))
            read_error(reader, place, said);
        else
            add_note(reader, place, said.items[1], said.items[5]);
    }
}

static Fault unexplained(Arena *arena, const Job *job, const Process *compiler, Strings lines) {
    const char *what = limit_message(arena, compiler->ending);
    if (!what)
        what = compiler->ending == ENDED_BY_WATCHER ? "took too long" : "failed";
    Buffer said = {.arena = arena};
    for (size_t i = 0; i < MIN(lines.count, 10); i++)
        buffer_printf(&said, "%s\n",
                      replace_matches(arena, "\\S*(" PROGRAM_FOLDER "/|/weft-)[^\\s:]+",
                                      lines.items[i], "the program"));
    return (Fault){whole_program(job), arena_printf(arena, "the compiler %s", what), said.data,
                   NULL};
}

static bool is_about_flow(const Fault *fault) {
    return strstr(fault->message, "reaches end of non-void") ||
           strstr(fault->message, "does not return a value") ||
           strstr(fault->message, "uninitialized");
}

/* A compiler drops a statement that has an error, and then misses its return or its assignment. */
static bool follows_from_another(const Reader *reader, const Fault *fault) {
    Span span = fault->place.span;
    for (size_t i = 0; i < reader->strays.count; i++) {
        Span stray = reader->strays.items[i].place.span;
        if (span.source && stray.source == span.source && span_line(stray) == span_line(span) &&
            !strstr(fault->message, "undeclared"))
            return true;
    }
    for (size_t i = 0; is_about_flow(fault) && i < reader->faults.count; i++) {
        const Fault *other = &reader->faults.items[i];
        if (other->place.step == fault->place.step && !is_about_flow(other))
            return true;
    }
    return false;
}

Faults compile_faults(Arena *arena, const Job *job, const Process *compiler) {
    Reader reader = {.arena = arena, .job = job};
    Strings lines = message_lines(arena, compiler->errors);
    for (size_t i = 0; i < lines.count; i++)
        read_line(&reader, lines.items[i]);
    Faults faults = reader.strays;
    for (size_t i = 0; i < reader.faults.count; i++)
        if (!follows_from_another(&reader, &reader.faults.items[i]))
            vec_push(arena, &faults, reader.faults.items[i]);
    if (!faults.count)
        vec_push(arena, &faults, unexplained(arena, job, compiler, lines));
    return faults;
}

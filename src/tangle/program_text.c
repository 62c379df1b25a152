#include "tangle/program_text.h"

#include "base/owned.h"
#include "base/text.h"
#include "doc/value.h"
#include "tangle/directives.h"
#include "tangle/echoes.h"
#include "tangle/macro_order.h"
#include "tangle/standard_headers.h"
#include "tangle/stray_uses.h"

#include <string.h>

typedef struct {
    Arena *arena;
    Steps steps;
    TextPurpose purpose;
    Buffer out;
    ProgramText result;
    GHashTable *declared;          /* the set of names at file scope */
    size_t step;                   /* the one being written */
    const char *indent;            /* for the lines of cells */
    size_t body_start;             /* in `out`: no gap opens the file or main */
    bool wants_gap;                /* a blank line is due before the next one */
    GHashTable *unsettled, *saved; /* macros, and those of them whose first meaning is saved */
} Writer;

static void end_line(Writer *writer, LineOrigin origin) {
    origin.step = writer->step;
    buffer_add_char(&writer->out, '\n');
    vec_push(writer->arena, &writer->result.origins, origin);
}

static void start_line(Writer *writer) {
    if (writer->wants_gap && writer->out.length > writer->body_start)
        end_line(writer, (LineOrigin){0});
    writer->wants_gap = false;
}

PRINTF_LIKE(2) static void write_line(Writer *writer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    start_line(writer);
    buffer_add(&writer->out, arena_vprintf(writer->arena, format, arguments));
    end_line(writer, (LineOrigin){0});
    va_end(arguments);
}

/* Writes a part of the step's cell. Blank lines at either end of it become one gap. */
static void write_typed(Writer *writer, Piece piece) {
    const char *text = writer->steps.items[writer->step].cell->text;
    uint32_t first = piece.start + (uint32_t)strspn(text + piece.start, " \t\n"), end = piece.end;
    while (end > first && g_ascii_isspace(text[end - 1]))
        end--;
    uint32_t at = first;
    while (at > piece.start && text[at - 1] != '\n')
        at--;
    writer->wants_gap |= at > piece.start;
    if (at > 0 && text[at - 1] != '\n')
        at = first;
    for (bool continued = false; at < end;) {
        uint32_t line_end = MIN(end, at + (uint32_t)strcspn(text + at, "\n"));
        start_line(writer);
        if (!continued && line_end > at && text[at] != '#')
            buffer_add(&writer->out, writer->indent);
        buffer_add(&writer->out, piece.prefix && at <= first ? piece.prefix : "");
        buffer_add_bytes(&writer->out, text + at, line_end - at);
        buffer_add(&writer->out, piece.suffix && line_end == end ? piece.suffix : "");
        end_line(writer, (LineOrigin){.is_typed = true, .offset = at});
        continued = line_end > at && text[line_end - 1] == '\\';
        at = line_end + 1;
    }
}

static void write_echo(Writer *writer, const char *text) {
    g_auto(GStrv) lines = g_strsplit(text, "\n", 0);
    for (char **line = lines; *line; line++)
        write_line(writer, "%s", *line);
}

/* Writes the piece, with those after it that go the same way, and gives the last one's index. */
static size_t write_pieces(Writer *writer, const Cell *cell, size_t index) {
    Piece run = cell->pieces.items[index];
    bool joins = run.kind == PIECE_STATEMENT || run.kind == PIECE_DEFINITION;
    for (; joins && !run.suffix && index + 1 < cell->pieces.count; index++) {
        const Piece *next = &cell->pieces.items[index + 1];
        if (next->kind != run.kind || next->prefix)
            break;
        run.end = next->end;
        run.suffix = next->suffix;
    }
    if (run.echo)
        write_echo(writer, run.echo);
    else
        write_typed(writer, run);
    return index;
}

static void declare_names(GHashTable *declared, const Cell *cell) {
    for (size_t i = 0; cell && i < cell->names.count; i++)
        if (cell->names.items[i].kind != NAME_PLAIN || cell->has_main)
            g_hash_table_add(declared, (gpointer)cell->names.items[i].text);
}

static void survey_cell(HeaderSurvey *survey, const Cell *cell, StepRole role) {
    for (size_t i = 0; cell && i < cell->pieces.count; i++)
        if (role != STEP_DEFINITIONS || cell->pieces.items[i].kind != PIECE_STATEMENT)
            survey_headers(survey, cell->pieces.items[i].words);
}

static HeaderSurvey survey_program(Writer *writer, Cells headers) {
    GHashTable *declared = writer->declared = string_map(writer->arena);
    for (size_t i = 0; i < headers.count; i++)
        declare_names(declared, headers.items[i]);
    for (size_t i = 0; i < writer->steps.count; i++)
        declare_names(declared, writer->steps.items[i].cell);
    /* Such a macro may be used in the library's meaning before it gets the program's. */
    Strings unsettled = sorted_keys(writer->arena, writer->unsettled);
    for (size_t i = 0; i < unsettled.count; i++)
        g_hash_table_remove(declared, unsettled.items[i]);
    HeaderSurvey survey = {.declared = declared};
    for (size_t i = 0; i < headers.count; i++) {
        survey_cell(&survey, headers.items[i], STEP_OWN);
        survey.included = 0;
    }
    for (size_t i = 0; i < writer->steps.count; i++) {
        const Step *step = &writer->steps.items[i];
        survey_cell(&survey, step->cell, step->role);
        survey_headers(&survey, step->words);
    }
    return survey;
}

static void write_preamble(Writer *writer, Cells headers) {
    for (writer->step = 0; writer->step < writer->steps.count; writer->step++) {
        const Cell *cell = writer->steps.items[writer->step].cell;
        for (size_t i = 0; cell && i < cell->pieces.count; i++)
            if (cell->pieces.items[i].kind == PIECE_FEATURE)
                write_typed(writer, cell->pieces.items[i]);
    }
    writer->step = 0;
    HeaderSurvey survey = survey_program(writer, headers);
    Strings names = header_names(writer->arena, survey.needed);
    Strings contested = contested_names(writer->arena, &survey);
    for (size_t i = 0; i < contested.count; i++)
        write_line(writer, "#define %s library_%s /* keeps the name free for this program */",
                   contested.items[i], contested.items[i]);
    for (size_t i = 0; i < names.count; i++)
        write_line(writer, "#include %s", names.items[i]);
    for (size_t i = 0; i < contested.count; i++)
        write_line(writer, "#undef %s", contested.items[i]);
    if (writer->purpose == TEXT_FOR_WEFT)
        write_line(writer, "#include \"weft.h\"");
}

static void save_unsettled_macros(Writer *writer, const Cell *cell, size_t index) {
    for (size_t i = index; i <= cell->pieces.items[index].last; i++) {
        const char *macro = cell->pieces.items[i].macro;
        if (!macro || !g_hash_table_contains(writer->unsettled, macro) ||
            !g_hash_table_add(writer->saved, (gpointer)macro))
            continue;
        const Setting *setting = setting_find(macro);
        if (!setting)
            write_line(writer, "#pragma push_macro(\"%s\")", macro);
        else if (setting->save)
            write_line(writer, "#pragma %s", setting->save);
    }
}

/* How many more times the cells push the macro than they pop it. */
static int open_pushes(const Writer *writer, const char *macro) {
    int count = 0;
    for (size_t i = 0; i < writer->steps.count; i++) {
        const Cell *cell = writer->steps.items[i].cell;
        for (size_t j = 0; cell && j < cell->pieces.count; j++) {
            const Piece *piece = &cell->pieces.items[j];
            if (text_equal(piece->macro, macro))
                count += text_equal(piece->pragma, "push_macro") -
                         text_equal(piece->pragma, "pop_macro");
        }
    }
    return MAX(count, 0);
}

static void restore_unsettled_macros(Writer *writer) {
    Strings macros = sorted_keys(writer->arena, writer->unsettled);
    for (size_t i = 0; i < macros.count; i++) {
        const Setting *setting = setting_find(macros.items[i]);
        if (setting)
            write_line(writer, "#pragma %s", setting->restore);
        else
            for (int left = open_pushes(writer, macros.items[i]); left >= 0; left--)
                write_line(writer, "#pragma pop_macro(\"%s\")", macros.items[i]);
    }
}

static bool is_at_file_scope(const Cell *cell, size_t index) {
    for (size_t i = index; i <= cell->pieces.items[index].last; i++)
        if (cell->pieces.items[i].kind == PIECE_DEFINITION ||
            (cell->pieces.items[i].kind == PIECE_MACRO && !cell->pieces.items[i].only_in_main))
            return true;
    return false;
}

/* Writes the pieces of the step's cell that go into main, or those that go above it. */
static void write_cell(Writer *writer, bool in_main) {
    const Step *step = &writer->steps.items[writer->step];
    const Cell *cell = step->cell;
    for (size_t i = 0; cell && i < cell->pieces.count; i++) {
        const Piece *piece = &cell->pieces.items[i];
        bool belongs =
            piece->kind == PIECE_ELSE || piece->kind == PIECE_ENDIF ||
            (in_main ? piece_is_in_main(step, i, writer->unsettled) : is_at_file_scope(cell, i));
        if (!in_main)
            save_unsettled_macros(writer, cell, i);
        i = belongs ? write_pieces(writer, cell, i) : piece->last;
    }
}

static void write_value(Writer *writer) {
    const Step *step = &writer->steps.items[writer->step];
    Lexemes lexemes = c_lexemes(writer->arena, node_value(step->node)->expression);
    Buffer expression = {.arena = writer->arena};
    for (const Lexeme *at = lexemes.items; *at->text; at++)
        buffer_printf(&expression, "%s%s", at->text, at[1].start > at->end ? " " : "");
    g_strdelimit(expression.data, "\n", ' ');
    write_line(writer,
               step->isolated ? "if (weft_isolated_step(%zu)) { %s((%s)); weft_end_value(); }"
                              : "{ weft_value_step(%zu); %s((%s)); weft_end_value(); }",
               writer->step, step->node->kind == NODE_SPAN ? "WEFT_PUT_TRUTH" : "WEFT_PUT",
               expression.data);
}

static void write_main(Writer *writer) {
    bool for_weft = writer->purpose == TEXT_FOR_WEFT, has_arguments = false;
    for (size_t i = 0; i < writer->steps.count; i++)
        has_arguments |= find_attribute(&writer->steps.items[i].node->attributes, "args") != NULL;
    writer->step = 0; /* where a frame that is too large for the stack is reported */
    write_line(writer, "int main(%s) {", has_arguments ? "int argc, char **argv" : "void");
    writer->indent = for_weft ? "" : "    ";
    writer->body_start = writer->out.length;
    Buffer closing = {.arena = writer->arena};
    for (size_t i = 0; i < writer->steps.count; i++) {
        const Step *step = &writer->steps.items[writer->step = i];
        writer->wants_gap = true;
        if (!step->cell)
            write_value(writer);
        else if (for_weft)
            write_line(writer, "{ weft_step(%zu); }", i);
        if (step->redeclares) {
            write_line(writer, "    { /* From here on, some variables are declared anew. */");
            buffer_add_char(&closing, '}');
        }
        write_cell(writer, true);
    }
    writer->wants_gap = false;
    if (for_weft)
        write_line(writer, "{ weft_step(%zu); return 0; }", writer->steps.count);
    if (closing.length)
        write_line(writer, "    %s", closing.data);
    write_line(writer, "}");
}

/* Each line is an error if a header declares the name, and so lent the use another meaning. */
static void write_probes(Writer *writer, StrayUses uses) {
    for (size_t i = 0; i < uses.count; i++) {
        StrayUse use = uses.items[i];
        writer->step = use.step;
        write_line(writer, "#undef %s", use.name);
        write_line(writer, "enum {");
        buffer_printf(&writer->out, "%s };", use.name);
        end_line(writer, (LineOrigin){.is_typed = writer->steps.items[use.step].cell != NULL,
                                      .offset = use.offset,
                                      .stray = use.name});
    }
}

static void write_notebook(Writer *writer) {
    writer->saved = string_map(writer->arena);
    for (size_t i = 0; i < writer->steps.count; i++) {
        writer->step = i;
        writer->wants_gap = true;
        write_cell(writer, false);
    }
    writer->wants_gap = true;
    restore_unsettled_macros(writer);
    write_main(writer);
}

static void write_whole(Writer *writer) {
    const Cell *cell = writer->steps.items[0].cell;
    Piece rest = {.end = cell->line_starts[cell->lines.count]};
    writer->wants_gap = true;
    for (size_t i = 0; i < cell->pieces.count; i++) {
        const Piece *piece = &cell->pieces.items[i];
        if (piece->kind == PIECE_FEATURE) {
            write_typed(writer, (Piece){.start = rest.start, .end = piece->start});
            rest.start = piece->end;
        }
    }
    write_typed(writer, rest);
    if (writer->steps.count == 1)
        return;
    write_line(writer, "__attribute__((destructor)) static void weft_values(void) {");
    for (size_t i = 1; i < writer->steps.count; i++) {
        writer->step = i;
        write_value(writer);
    }
    write_line(writer, "weft_step(%zu); }", writer->steps.count);
}

ProgramText program_text(Arena *arena, const Program *program, Headers headers,
                         TextPurpose purpose) {
    Writer writer = {.arena = arena, .purpose = purpose, .out = {.arena = arena}, .indent = ""};
    for (size_t i = 0; i < program->steps.count; i++)
        if (purpose == TEXT_FOR_WEFT || program->steps.items[i].cell)
            vec_push(arena, &writer.steps, program->steps.items[i]);
    Steps typed = writer.steps;
    bool is_whole = typed.count && program_has_main(program);
    if (!is_whole)
        writer.steps = with_echoes(arena, typed, headers.included);
    writer.unsettled = is_whole ? string_map(arena) : unsettled_macros(arena, writer.steps);
    write_preamble(&writer, headers.cells);
    (is_whole ? write_whole : write_notebook)(&writer);
    if (!is_whole && purpose == TEXT_FOR_WEFT)
        write_probes(&writer, stray_uses(arena, typed, writer.declared));
    writer.result.text = buffer_text(&writer.out);
    return writer.result;
}

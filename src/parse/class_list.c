#include "parse/class_list.h"

#include "base/owned.h"
#include "base/text.h"

#include <csv.h>
#include <string.h>

typedef struct {
    Strings fields;
    Span span;
} Row;

typedef struct {
    Arena *arena;
    VEC(Row) rows;
    Row open;
    Span line; /* being read */
    bool broken;
} Table;

/* Spreadsheets pad with no-break spaces, and a quoted field may span lines. */
static const char *tidy(Arena *arena, const char *text, size_t length) {
    Buffer out = {.arena = arena};
    bool gap = false;
    for (const char *at = text; at < text + length; at = g_utf8_next_char(at)) {
        bool is_space = g_unichar_isspace(g_utf8_get_char(at));
        if (!is_space && gap && out.length)
            buffer_add_char(&out, ' ');
        if (!is_space)
            buffer_add_bytes(&out, at, (size_t)(g_utf8_next_char(at) - at));
        gap = is_space;
    }
    return owned(arena, g_utf8_normalize(buffer_text(&out), -1, G_NORMALIZE_NFC));
}

static void end_field(void *text, size_t length, void *data) {
    Table *table = data;
    if (!table->open.fields.count)
        table->open.span = table->line;
    vec_push(table->arena, &table->open.fields, length ? tidy(table->arena, text, length) : "");
}

static void end_row(int terminator, void *data) {
    (void)terminator;
    Table *table = data;
    Strings *fields = &table->open.fields;
    while (fields->count && !*vec_last(fields))
        fields->count--;
    if (fields->count)
        vec_push(table->arena, &table->rows, table->open);
    table->open = (Row){0};
}

static Table read_table(Arena *arena, const Source *source, char separator) {
    Table table = {.arena = arena};
    struct csv_parser parser;
    csv_init(&parser, CSV_STRICT_FINI | CSV_STRICT);
    csv_set_delim(&parser, (unsigned char)separator);
    for (uint32_t number = 1; number <= source->line_count && !table.broken; number++) {
        table.line = source_line(source, number);
        size_t length = MIN(table.line.end + 1, source->length) - table.line.start;
        table.broken = csv_parse(&parser, source->text + table.line.start, length, end_field,
                                 end_row, &table) != length;
    }
    table.broken |= csv_fini(&parser, end_field, end_row, &table) != 0;
    csv_free(&parser);
    return table;
}

static const char *heading_key(Arena *arena, const char *heading) {
    return g_strdelimit(owned_lower_case(arena, heading), "_-", ' ');
}

static bool is_name_heading(Arena *arena, const char *heading) {
    static const char *const headings[] = {
        "name",      "names",         "full name", "student",  "student name", "first name",
        "firstname", "given name",    "last name", "lastname", "surname",      "family name",
        "nome",      "nome completo", "sobrenome", "aluno",    "estudante",    "имя",
        "фамилия",   "отчество",      "фио",       "ф.и.о.",   "студент",      "ученик"};
    return text_is_one_of(heading_key(arena, heading), headings, COUNT_OF(headings));
}

static const Row *find_header(const Table *table) {
    for (size_t i = 0; i < table->rows.count; i++)
        for (size_t j = 0; j < table->rows.items[i].fields.count; j++)
            if (is_name_heading(table->arena, table->rows.items[i].fields.items[j]))
                return &table->rows.items[i];
    return NULL;
}

/* Where fields are not parted by commas, "0,5" is a number. */
static const char *with_decimal_point(Arena *arena, const char *field, char separator) {
    bool is_decimal = separator != ',' && g_regex_match_simple("^-?\\d+,\\d+$", field, 0, 0);
    return is_decimal ? g_strdelimit(arena_strdup(arena, field), ",", '.') : field;
}

static Student read_student(const Context *context, const Row *header, const Row *row,
                            char separator) {
    Arena *arena = context->arena;
    Student student = {.span = row->span};
    Buffer name = {.arena = arena};
    for (size_t i = 0; i < MIN(row->fields.count, header->fields.count); i++) {
        const char *heading = header->fields.items[i], *field = row->fields.items[i];
        if (*field && is_name_heading(arena, heading))
            buffer_printf(&name, "%s%s", name.length ? " " : "", field);
        else if (*field && *heading)
            vec_push(
                arena, &student.columns,
                (Parameter){heading, with_decimal_point(arena, field, separator), row->span, true});
    }
    student.name = buffer_text(&name);
    if (row->fields.count > header->fields.count)
        add_hint(report_error(context->diagnostics, row->span,
                              "this row has more fields than the header"),
                 "put a field that holds '%c' in double quotes", separator);
    else if (!name.length)
        report_error(context->diagnostics, row->span, "this row has no name");
    return student;
}

/* A spreadsheet's "Total" or "Average: 7.5". Ann Sum is a student: no other name may stand by. */
static bool is_summary(Arena *arena, const Row *header, const Row *row) {
    Buffer label = {.arena = arena};
    for (size_t i = 0; i < MIN(row->fields.count, header->fields.count); i++)
        if (is_name_heading(arena, header->fields.items[i]))
            buffer_printf(&label, "%s ", row->fields.items[i]);
    bool has_name = g_regex_match_simple("\\pL", buffer_text(&label), 0, 0);
    return g_regex_match_simple("^ *(grand |class )?(totals?|sum|average|mean|count|soma|média|"
                                "итог[ои]?|всего|сумма|среднее)( students| geral)?\\PL*$",
                                has_name ? label.data : row->fields.items[0], G_REGEX_CASELESS, 0);
}

ClassList class_list_parse(const Context *context, const Source *source) {
    ClassList list = {0};
    Table table = {0};
    const Row *header = NULL;
    char separator = ',';
    /* The separator is the one that splits the header into the most headings. */
    for (const char *candidate = ",;\t"; *candidate; candidate++) {
        Table attempt = read_table(context->arena, source, *candidate);
        const Row *found = find_header(&attempt);
        if (found && (!header || found->fields.count > header->fields.count)) {
            table = attempt;
            header = found;
            separator = *candidate;
        }
    }
    if (!header) {
        add_hint(report_error(context->diagnostics, source_line(source, 1),
                              "this class list has no column of names"),
                 "give it a header row in which that column is called 'name'");
        return list;
    }
    list.header = header->span;
    for (size_t i = 0; i < header->fields.count; i++)
        if (!is_name_heading(context->arena, header->fields.items[i]))
            vec_push(context->arena, &list.headings, header->fields.items[i]);
    if (table.broken)
        report_error(context->diagnostics, table.open.fields.count ? table.open.span : table.line,
                     "a double quote here is out of place or never closed");
    const Row *last = &vec_last(&table.rows);
    for (; last > header && is_summary(context->arena, header, last); last--)
        report(context->diagnostics, SEVERITY_NOTE, last->span,
               "this row sums up the class, and gets no sheet");
    for (const Row *row = header + 1; row <= last; row++)
        vec_push(context->arena, &list.students, read_student(context, header, row, separator));
    if (!list.students.count && !table.broken)
        report_error(context->diagnostics, header->span, "no student follows this header");
    return list;
}

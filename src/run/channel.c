#include "run/channel.h"

#include "base/text.h"

#include <string.h>

enum { MOST_NAMES = 1000 }; /* of tables, of grids and of parameters, which are searched in turn */

enum { MOST_DENIALS = 20 };

typedef struct {
    const char *name, *columns;
    DataTable *table; /* NULL until a row counts */
} RowSource;

typedef struct {
    Arena *arena;
    const bool *keeps_data;
    size_t step_count;
    Results results;
    VEC(Scalar) fields; /* of the current record */
    VEC(RowSource) sources;
} Decoder;

/* False if no whole field starts at `at`. */
static bool read_field(Bytes channel, size_t *at, Scalar *field) {
    static const char tags[] = {'i', 'u', 'r', 't', 'j', 'v'}; /* in the order of ScalarKind */
    const char *tag = *at < channel.length ? memchr(tags, channel.data[*at], sizeof tags) : NULL;
    if (!tag)
        return false;
    const char *start = channel.data + *at + 1;
    size_t left = channel.length - *at - 1, size = sizeof field->natural;
    field->kind = (ScalarKind)((tag - tags) % (SCALAR_TEXT + 1));
    field->has_32_bits = tag - tags > SCALAR_TEXT;
    if (field->kind == SCALAR_TEXT) {
        const char *end = memchr(start, '\0', left);
        size = end ? (size_t)(end - start) + 1 : SIZE_MAX;
        field->text = start;
    } else if (size <= left) {
        memcpy(&field->natural, start, size);
    }
    *at += size <= left ? size + 1 : 0;
    return size <= left;
}

/* The letter that ends a record, or 0 if there is none at `at`. */
static char read_kind(Bytes channel, size_t *at) {
    bool found = *at < channel.length && channel.data[*at] >= 'A' && channel.data[*at] <= 'Z';
    return found ? channel.data[(*at)++] : '\0';
}

static bool advances(Scalar next, size_t step, size_t step_count) {
    return next.kind == SCALAR_INTEGER && next.natural > step && next.natural <= step_count;
}

void channel_follow(Bytes channel, size_t *position, size_t *step, size_t step_count) {
    for (size_t at = *position;; *position = at) {
        Scalar first = {0}, other;
        read_field(channel, &at, &first);
        while (read_field(channel, &at, &other))
            continue;
        char kind = read_kind(channel, &at);
        if (!kind)
            return;
        if (kind == 'S' && advances(first, *step, step_count))
            *step = (size_t)first.natural;
    }
}

static void complain(Decoder *decoder, const char *problem) {
    if (!decoder->results.problem) {
        decoder->results.problem = problem;
        decoder->results.problem_step = decoder->results.last_step;
    }
}

/* The record's last fields, if they are of the kinds that `shape` spells; else NULL. */
static const Scalar *tail(Decoder *decoder, const char *shape) {
    size_t count = strlen(shape), length = decoder->fields.count;
    bool fits = count <= length;
    for (size_t i = 0; fits && i < count; i++)
        fits =
            shape[i] == '*' || shape[i] == "iurt"[decoder->fields.items[length - count + i].kind];
    if (!fits)
        complain(decoder, "the program wrote to descriptor 3, which weft keeps for its values");
    return fits ? decoder->fields.items + length - count : NULL;
}

static bool has_room(Decoder *decoder, size_t count) {
    if (count >= MOST_NAMES)
        complain(decoder, "a program may have at most 1000 tables, grids and parameters each");
    return count < MOST_NAMES;
}

static bool keeps_data(const Decoder *decoder) {
    size_t step = decoder->results.last_step;
    return step < decoder->step_count && decoder->keeps_data[step];
}

static const char *after_quoted(const char *at) {
    for (char quote = *at++; *at && *at != quote; at++)
        at += at[0] == '\\' && at[1];
    return at + (*at != '\0');
}

static Strings split_columns(Arena *arena, const char *text) {
    Strings columns = {0};
    for (const char *at = text;; text = ++at) {
        for (long depth = 0; *at && (depth || *at != ',');) {
            depth += (*at == '(') - (*at == ')');
            at = *at == '"' || *at == '\'' ? after_quoted(at) : at + 1;
        }
        vec_push(arena, &columns, text_trim(arena, text, (size_t)(at - text)));
        if (!*at)
            return columns;
    }
}

static DataTable *find_table(Decoder *decoder, const RowSource *source) {
    Data *data = &decoder->results.data;
    for (size_t i = 0; i < data->tables.count; i++)
        if (text_equal(data->tables.items[i]->name, source->name))
            return (DataTable *)data->tables.items[i];
    if (!has_room(decoder, data->tables.count))
        return NULL;
    DataTable *table = NEW(decoder->arena, DataTable);
    table->name = source->name;
    table->columns = split_columns(decoder->arena, source->columns);
    vec_push(decoder->arena, &data->tables, table);
    return table;
}

/* An isolated value's copy of the program uses numbers that the original then uses again. */
static void add_source(Decoder *decoder, const Scalar *fields) {
    RowSource source = {fields[1].text, fields[2].text, NULL};
    if (fields[0].natural < decoder->sources.count)
        decoder->sources.items[fields[0].natural] = source;
    else if (fields[0].natural == decoder->sources.count)
        vec_push(decoder->arena, &decoder->sources, source);
}

static void add_row(Decoder *decoder, const Scalar *number) {
    if (!keeps_data(decoder) || number->natural >= decoder->sources.count)
        return;
    RowSource *source = &decoder->sources.items[number->natural];
    DataTable *table = source->table ? source->table : find_table(decoder, source);
    size_t count = decoder->fields.count - 1;
    source->table = table;
    if (table && count == table->columns.count)
        for (size_t i = 0; i < count; i++)
            vec_push(decoder->arena, &table->cells, decoder->fields.items[i]);
    else if (table)
        complain(decoder, arena_printf(decoder->arena,
                                       "a row of '%s' has %zu columns, but its first row has %zu",
                                       table->name, count, table->columns.count));
}

static void add_grid(Decoder *decoder, const Scalar *shape) {
    size_t count = (size_t)(shape - decoder->fields.items);
    uint64_t columns = shape[4].natural;
    if (!keeps_data(decoder) || columns < 2 || count / columns < 2)
        return;
    double *values = NEW_ARRAY(decoder->arena, double, count);
    for (size_t i = 0; i < count; i++)
        values[i] = scalar_number(decoder->fields.items[i]);
    DataGrid *grid = NEW(decoder->arena, DataGrid);
    *grid = (DataGrid){shape[5].text, shape[0].real,   shape[1].real,           shape[2].real,
                       shape[3].real, (size_t)columns, count / (size_t)columns, values};
    Data *data = &decoder->results.data;
    for (size_t i = 0; i < data->grids.count; i++) {
        if (text_equal(data->grids.items[i]->name, grid->name)) {
            data->grids.items[i] = grid;
            return;
        }
    }
    if (has_room(decoder, data->grids.count))
        vec_push(decoder->arena, &data->grids, grid);
}

static void add_parameter(Decoder *decoder, Scalar value, const char *name) {
    Strings *names = &decoder->results.parameters;
    if (text_is_one_of(name, names->items, names->count) || !has_room(decoder, names->count))
        return;
    vec_push(decoder->arena, names, name);
    vec_push(decoder->arena, &decoder->results.parameter_values, value);
}

static void start_step(Decoder *decoder, const Scalar *fields) {
    Results *results = &decoder->results;
    if (!advances(fields[0], results->last_step, decoder->step_count))
        return;
    results->last_step = (size_t)fields[0].natural;
    results->steps[results->last_step] =
        (StepResult){.reached = true, .output_start = (size_t)fields[1].natural};
}

static void take_record(Decoder *decoder, char kind) {
    static const char *const shapes['Z' + 1] = {
        ['S'] = "ii", ['V'] = "*",  ['T'] = "utt", ['R'] = "u", ['G'] = "rrrrut",
        ['P'] = "*t", ['D'] = "ti", ['N'] = "",    ['U'] = "",  ['L'] = "t"};
    const Scalar *fields = tail(decoder, shapes[(int)kind] ? shapes[(int)kind] : "?");
    StepResult *step = &decoder->results.steps[decoder->results.last_step];
    switch (fields ? kind : '\0') {
    case 'S':
        start_step(decoder, fields);
        break;
    case 'V':
        step->has_value = true;
        step->value = *fields;
        break;
    case 'N':
        step->narrowed = true;
        break;
    case 'U':
        step->undecided = true;
        break;
    case 'L':
        if (decoder->results.libraries.count < MOST_NAMES)
            vec_push(decoder->arena, &decoder->results.libraries, fields[0].text);
        break;
    case 'T':
        add_source(decoder, fields);
        break;
    case 'R':
        add_row(decoder, fields);
        break;
    case 'G':
        add_grid(decoder, fields);
        break;
    case 'P':
        add_parameter(decoder, fields[0], fields[1].text);
        break;
    case 'D':
        if (decoder->results.denials.count < MOST_DENIALS)
            vec_push(decoder->arena, &decoder->results.denials,
                     (Denial){decoder->results.last_step, fields[0].text, fields[1].integer != 0});
        break;
    default:
        break;
    }
}

Results channel_decode(Arena *arena, Bytes channel, const bool *keeps, size_t step_count) {
    Decoder decoder = {.arena = arena, .keeps_data = keeps, .step_count = step_count};
    decoder.results.steps = NEW_ARRAY(arena, StepResult, step_count + 1);
    decoder.results.steps[0].reached = true;
    /* Room from the start, so that even a first record without fields has a tail to point to. */
    decoder.fields.items = vec_enlarge(arena, NULL, &decoder.fields.capacity, sizeof(Scalar));
    for (size_t at = 0; at < channel.length; decoder.fields.count = 0) {
        for (Scalar field; read_field(channel, &at, &field);)
            vec_push(arena, &decoder.fields, field);
        char kind = read_kind(channel, &at);
        take_record(&decoder, kind);
        if (!kind)
            break;
    }
    return decoder.results;
}

#include "run/doubts.h"

#include "base/text.h"
#include "run/trial_results.h"
#include "tangle/filling.h"

#include <math.h>
#include <string.h>

/* gcc's and clang's, with the groups path, line, column and name. */
#define DECLARATION_NOTE                                                                           \
    "^(.+?):(\\d+):(\\d+): note: (?:initialize the variable )?'(\\w+)' "                           \
    "(?:to silence|(?:was )?declared here)"

/* Whether the code next speaks of a variable that it declares at `offset` in order to set it, or a
 * part of it. `if (x > most) most = x;` may well give the same with any first value, but is wrong.
 */
static bool is_set_first(Arena *arena, const char *text, size_t offset, const char *name) {
    Lexemes lexemes = c_lexemes(arena, text + offset);
    size_t at = next_mention(&lexemes, lexeme_after(&lexemes, 0), name);
    at = lexeme_after(&lexemes, at);
    while (lexeme_is(&lexemes.items[at], "[ ."))
        at = lexeme_after(&lexemes, at + lexeme_is(&lexemes.items[at], "."));
    if (!lexeme_is(&lexemes.items[at], "=") || lexeme_is(&lexemes.items[at + 1], "="))
        return false;
    size_t again = next_mention(&lexemes, at, name);
    while (at < again && !lexeme_is(&lexemes.items[at], ";"))
        at++;
    return at < again;
}

static bool declares_one_set_first(Arena *arena, const Job *job, Strings note) {
    const char *text = job_file_text(arena, job, note.items[1]), *at = text;
    for (size_t line = strtoul(note.items[2], NULL, 10); at && line > 1; line--)
        if ((at = strchr(at, '\n')))
            at++;
    size_t skipped = strtoul(note.items[3], NULL, 10) - 1;
    return at && skipped < strlen(at) &&
           is_set_first(arena, text, (size_t)(at - text) + skipped, note.items[4]);
}

static bool has_only_doubts(Arena *arena, const Job *job, const Process *compiler) {
    Strings lines = message_lines(arena, compiler->errors);
    size_t errors = 0, doubts = 0;
    for (size_t i = 0; i < lines.count; i++) {
        const char *error = strstr(lines.items[i], "error: ");
        if (error && !strstr(error, "maybe-uninitialized]") &&
            !strstr(error, "conditional-uninitialized]"))
            return false;
        errors += error != NULL;
        Strings note = match_groups(arena, DECLARATION_NOTE, lines.items[i]);
        doubts += doubts < errors && note.count && declares_one_set_first(arena, job, note);
    }
    return errors > 0 && doubts == errors;
}

/* Other variables need another executable; other allocated blocks do not. */
static bool run_zeroed(Runner *runner, const Context *context, const Job *job, bool stack_too,
                       Execution *zeroed) {
    Job copy = *job;
    copy.options.zeroes_heap = true;
    copy.options.zeroes_stack = stack_too;
    return execute(runner, context, &copy, WAY_USUAL, zeroed) && zeroed->compiled;
}

const Job *try_doubted_variables(Runner *runner, const Context *context, const Job *job,
                                 Execution *execution) {
    if (execution->compiled || job->options.expectation ||
        !has_only_doubts(context->arena, job, &execution->process))
        return job;
    Job *lenient = NEW(context->arena, Job);
    *lenient = *job;
    lenient->options.allows_doubts = true;
    Execution usual, zeroed;
    if (!execute(runner, context, lenient, WAY_USUAL, &usual) || !usual.compiled ||
        !run_zeroed(runner, context, lenient, true, &zeroed) ||
        first_difference(context->arena, job, &usual, &zeroed) != SIZE_MAX)
        return job;
    *execution = usual;
    return lenient;
}

/* The pattern is the byte 0xFE, or 0xAA in clang's variables. Either gives one of these integers,
 * signed or not; as a float or a double it is huge or not a number. */
static bool resembles_pattern(double number) {
    static const double integers[] = {
        0xFEFEFEFE, 0x01010102, 0xFEFEFEFEFEFEFEFEp0, 0x0101010101010102p0,
        0xAAAAAAAA, 0x55555556, 0xAAAAAAAAAAAAAAAAp0, 0x5555555555555556p0};
    for (size_t i = 0; i < COUNT_OF(integers); i++)
        if (fabs(fabs(number) / integers[i] - 1) < 1e-3)
            return true;
    return !(fabs(number) < 1e30);
}

static bool is_doubtful(Scalar value) {
    return value.kind != SCALAR_TEXT && resembles_pattern(scalar_number(value));
}

static bool prints_doubtful(const char *output) {
    bool found = strstr(output, "-nan") != NULL;
    for (char *at = (char *)output; !found && (at = strpbrk(at, "0123456789"));)
        found = resembles_pattern(g_ascii_strtod(at, &at));
    return found;
}

static bool has_doubtful_result(const Job *job, const Execution *execution) {
    const Results *results = &execution->results;
    bool found = prints_doubtful(execution->process.output.data);
    for (size_t i = 0; i < job->program->steps.count; i++)
        found |= is_doubtful(results->steps[i].value);
    for (size_t i = 0; i < results->data.tables.count; i++)
        for (size_t j = 0; j < results->data.tables.items[i]->cells.count; j++)
            found |= is_doubtful(results->data.tables.items[i]->cells.items[j]);
    return found;
}

/* Whether the job's code holds any of the texts. */
static bool code_holds(Arena *arena, const Job *job, const char *texts) {
    Strings list = text_words(arena, texts);
    for (size_t i = 0; i < list.count; i++)
        for (size_t j = 0; j <= job->code.count; j++)
            if (strstr(j ? job->code.items[j - 1].code->text : job->text.text, list.items[i]))
                return true;
    return false;
}

static bool may_read_unset_variable(Arena *arena, const Job *job) {
    for (size_t i = 0; i < job->code.count; i++)
        if (!fills_all_locals(arena, &job->code.items[i].code->lexemes))
            return true;
    Lexemes lexemes = c_lexemes(arena, job->text.text);
    return !fills_all_locals(arena, &lexemes) || code_holds(arena, job, "alloca(");
}

typedef enum { DOUBT_NONE, DOUBT_HEAP, DOUBT_ALL } Doubt;

static Doubt doubt_of(Arena *arena, const Job *job, const Execution *execution) {
    if (has_doubtful_result(job, execution))
        return DOUBT_ALL;
    /* The runs of such a program may differ and agree by chance. */
    if (code_holds(arena, job,
                   "clock( clock_gettime( timespec_get( gettimeofday( pthread_create( thrd_create( "
                   "fork(") ||
        text_is_one_of("-fopenmp", job->options.flags.items, job->options.flags.count))
        return DOUBT_NONE;
    if (may_read_unset_variable(arena, job))
        return DOUBT_ALL;
    return code_holds(arena, job, "malloc realloc aligned_alloc memalign") ? DOUBT_HEAP
                                                                           : DOUBT_NONE;
}

void try_doubted_results(Runner *runner, const Context *context, const Job *job,
                         Execution *execution) {
    const Process *process = &execution->process;
    if (!execution->compiled || job->options.expectation || process->ending != ENDED_BY_EXIT ||
        process->code != 0)
        return;
    Doubt doubt = doubt_of(context->arena, job, execution);
    Execution zeroed, again;
    if (doubt == DOUBT_NONE || !run_zeroed(runner, context, job, doubt == DOUBT_ALL, &zeroed) ||
        zeroed.process.ending > ENDED_BY_SIGNAL)
        return;
    size_t step = first_difference(context->arena, job, execution, &zeroed);
    /* The third run shows that the fill made the difference, and not the date. */
    if (step != SIZE_MAX && execute(runner, context, job, WAY_USUAL, &again) &&
        first_difference(context->arena, job, execution, &again) == SIZE_MAX) {
        execution->reads_unset_memory = true;
        execution->unset_step = step;
    }
}

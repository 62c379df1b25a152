#include "run/doubts.h"

#include "base/text.h"
#include "run/trial_results.h"
#include "tangle/filling.h"

#include <math.h>
#include <string.h>

/* Chance survives a round of the two fills at most one time in four. */
enum { FEWEST_ROUNDS = 4, MOST_ROUNDS = 12, TRIAL_SECONDS = 5 };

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
    /* As in `scanf("%d", &n)`. */
    if (at >= 2 && lexeme_is(&lexemes.items[at - 1], "&") &&
        lexeme_is(&lexemes.items[at - 2], "( ,"))
        return true;
    at = lexeme_after(&lexemes, at);
    while (lexeme_is(&lexemes.items[at], "[ ."))
        at = lexeme_after(&lexemes, at + lexeme_is(&lexemes.items[at], "."));
    if (!lexeme_assigns(&lexemes.items[at]))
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

/* The first step whose result depends on the fill, or SIZE_MAX. Results may also vary with the
 * clock or with chance, so a difference counts only if it comes back each time that the two fills
 * take turns. A result that always varies counts if only the pattern makes it look doubtful. */
static size_t step_that_reads_fill(Runner *runner, const Context *context, const Job *job,
                                   bool stack_too, const Execution *usual,
                                   const Execution *zeroed) {
    Arena *arena = context->arena;
    size_t count = job->program->steps.count;
    bool *cleared = NEW_ARRAY(arena, bool, count + 1), shows_pattern = true;
    Execution patterned = *usual, blank = *zeroed;
    int64_t started = g_get_monotonic_time();
    for (int round = 1;; round++) {
        shows_pattern = shows_pattern && has_doubtful_result(job, &patterned) &&
                        !has_doubtful_result(job, &blank);
        size_t differing = SIZE_MAX, first = SIZE_MAX;
        for (size_t i = count + 1; i-- > 0;) {
            bool differs = !same_result(arena, job, &patterned, &blank, i);
            cleared[i] = cleared[i] || !differs || !same_result(arena, job, usual, &patterned, i);
            differing = differs ? i : differing;
            first = cleared[i] ? first : i;
        }
        first = first == SIZE_MAX && shows_pattern ? differing : first;
        bool is_slow = g_get_monotonic_time() - started > (int64_t)TRIAL_SECONDS * G_USEC_PER_SEC;
        if (first == SIZE_MAX || round == MOST_ROUNDS || (round >= FEWEST_ROUNDS && is_slow) ||
            !execute(runner, context, job, WAY_USUAL, &patterned) ||
            !run_zeroed(runner, context, job, stack_too, &blank))
            return first == count ? job_last_cell(job) : first;
    }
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
        !run_zeroed(runner, context, lenient, true, &zeroed))
        return job;
    bool was_stopped = MAX(usual.process.ending, zeroed.process.ending) > ENDED_BY_SIGNAL;
    if (was_stopped
            ? usual.process.ending != zeroed.process.ending
            : step_that_reads_fill(runner, context, lenient, true, &usual, &zeroed) != SIZE_MAX)
        return job;
    *execution = usual;
    return lenient;
}

static bool may_read_unset_variable(Arena *arena, const Job *job) {
    for (size_t i = 0; i < job->code.count; i++)
        if (!fills_all_locals(arena, &job->code.items[i].code->lexemes))
            return true;
    Lexemes lexemes = c_lexemes(arena, job->text.text);
    return !fills_all_locals(arena, &lexemes) || job_code_holds(arena, job, "alloca(");
}

typedef enum { DOUBT_NONE, DOUBT_HEAP, DOUBT_ALL } Doubt;

static Doubt doubt_of(Arena *arena, const Job *job, const Execution *execution) {
    if (has_doubtful_result(job, execution))
        return DOUBT_ALL;
    /* The runs of such a program may differ and agree by chance. */
    if (job_code_holds(
            arena, job,
            "clock( clock_gettime( timespec_get( gettimeofday( pthread_create( thrd_create( "
            "fork(") ||
        text_is_one_of("-fopenmp", job->options.flags.items, job->options.flags.count))
        return DOUBT_NONE;
    if (may_read_unset_variable(arena, job))
        return DOUBT_ALL;
    return job_code_holds(arena, job, "malloc realloc aligned_alloc memalign") ? DOUBT_HEAP
                                                                               : DOUBT_NONE;
}

void try_doubted_results(Runner *runner, const Context *context, const Job *job,
                         Execution *execution) {
    const Process *process = &execution->process;
    if (!execution->compiled || job->options.expectation || process->ending != ENDED_BY_EXIT ||
        process->code != 0)
        return;
    Doubt doubt = doubt_of(context->arena, job, execution);
    Execution zeroed;
    if (doubt == DOUBT_NONE || !run_zeroed(runner, context, job, doubt == DOUBT_ALL, &zeroed) ||
        zeroed.process.ending > ENDED_BY_SIGNAL)
        return;
    execution->unset_step =
        step_that_reads_fill(runner, context, job, doubt == DOUBT_ALL, execution, &zeroed);
    execution->reads_unset_memory = execution->unset_step != SIZE_MAX;
}

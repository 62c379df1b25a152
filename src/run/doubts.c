#include "run/doubts.h"

#include "base/text.h"
#include "tangle/expressions.h"

#include <string.h>

static size_t next_mention(const Lexemes *lexemes, size_t at, const char *name) {
    while (at < lexemes->count &&
           (!text_equal(lexemes->items[at].text, name) || is_member(lexemes, &lexemes->items[at])))
        at++;
    return at;
}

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

/* `note` has the groups path, line, column and name. */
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
        if (strstr(lines.items[i], "error: ") && !strstr(lines.items[i], "=maybe-uninitialized]"))
            return false;
        errors += strstr(lines.items[i], "error: ") != NULL;
        Strings note = match_groups(
            arena, "^(.+?):(\\d+):(\\d+): note: '(\\w+)' (?:was )?declared here", lines.items[i]);
        doubts += doubts < errors && note.count && declares_one_set_first(arena, job, note);
    }
    return errors > 0 && doubts == errors;
}

static const Job *with_flag(Arena *arena, const Job *job, const char *flag) {
    Job *copy = NEW(arena, Job);
    *copy = *job;
    copy->options.flags = (Strings){0};
    for (size_t i = 0; i < job->options.flags.count; i++)
        vec_push(arena, &copy->options.flags, job->options.flags.items[i]);
    vec_push(arena, &copy->options.flags, flag);
    return copy;
}

static bool same_bytes(Bytes a, Bytes b) {
    return digest_equal(digest_of(a), digest_of(b));
}

const Job *dispel_doubts(Runner *runner, const Context *context, const Job *job,
                         Execution *execution) {
    Arena *arena = context->arena;
    if (job->options.expectation || !has_only_doubts(arena, job, &execution->process))
        return job;
    const Job *patterned = with_flag(arena, job, "-Wno-maybe-uninitialized");
    const Job *zeroed = with_flag(arena, patterned, "-ftrivial-auto-var-init=zero");
    Execution one, other;
    if (!execute(runner, context, patterned, WAY_USUAL, &one) ||
        !execute(runner, context, zeroed, WAY_USUAL, &other) || !one.compiled || !other.compiled ||
        one.process.code != other.process.code ||
        !same_bytes(one.process.output, other.process.output) ||
        !same_bytes(one.process.channel, other.process.channel))
        return job;
    *execution = one;
    return patterned;
}

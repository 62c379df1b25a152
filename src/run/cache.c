/* Which parameters a program reads is known only once it has run. So one entry lists the names
 * that it read last time, and its execution is filed under their values. */
#include "run/cache.h"

#include "run/installed.h"
#include "world/store.h"

#include <string.h>

typedef enum {
    OF_COMPILER,
    OF_CODE,
    OF_HEADERS,
    OF_OPTIONS,
    OF_INSTALLED,
    OF_DATA,
    OF_PARAMETERS,
    INGREDIENT_COUNT
} Ingredient;

typedef struct {
    Digest of[INGREDIENT_COUNT];
} Ingredients;

/* An entry is the stamp of installed.h, this, and then the bytes of the three streams, each with a
 * NUL. */
typedef struct {
    uint64_t compiled, ending, code, lengths[3];
} Heading;

static void add_strings(Digest *digest, Strings strings) {
    for (size_t i = 0; i < strings.count; i++)
        digest_add(digest, strings.items[i]);
    digest_add(digest, NULL);
}

static Digest digest_options(const Runner *runner, Arena *arena, const Job *job) {
    const Options *options = &job->options;
    Digest digest = {0};
    add_strings(&digest, compiler_arguments(arena, runner->compiler, job, WAY_USUAL));
    add_strings(&digest, options->arguments);
    digest_add_bytes(&digest, options->input.data, options->input.length);
    digest_add_bytes(&digest, options->timeouts, job->program->steps.count * sizeof(double));
    int choices[] = {options->expectation, options->expected_status, runner->options->unconfined};
    digest_add_bytes(&digest, choices, sizeof choices);
    return digest;
}

/* All but the parameters. */
static Ingredients ingredients_of(const Runner *runner, const Context *context, const Job *job) {
    return (Ingredients){{[OF_COMPILER] = runner->compiler->digest,
                          [OF_CODE] = digest_of(bytes_of(job->text.text)),
                          [OF_HEADERS] = job_files_digest(job->code),
                          [OF_OPTIONS] = digest_options(runner, context->arena, job),
                          [OF_INSTALLED] = installed_digest(context, runner->compiler, job),
                          [OF_DATA] = job_files_digest(job->data)}};
}

static Digest key_of(const Ingredients *ingredients) {
    return digest_of((Bytes){(const char *)ingredients, sizeof *ingredients});
}

/* `names` follow each other, each with its NUL. */
static void add_parameters(Ingredients *ingredients, const Runner *runner, Bytes names) {
    Digest *digest = &ingredients->of[OF_PARAMETERS];
    digest_add_bytes(digest, names.data, names.length);
    for (const char *name = names.data; name < names.data + names.length;
         name += strlen(name) + 1) {
        const Parameter *parameter = runner_parameter(runner, name);
        digest_add(digest, parameter ? parameter->value : NULL);
    }
}

/* Where a program's latest ingredients are kept, for --explain. */
static Digest history_key(const Job *job) {
    Digest key = digest_of(bytes_of("history"));
    digest_add(&key, job->program->chapter->stem);
    digest_add(&key, job->program->chapter->lang);
    digest_add_bytes(&key, &job->program->number, sizeof job->program->number);
    return key;
}

static bool unpack(Bytes entry, Execution *execution) {
    Heading heading;
    if (entry.length < sizeof heading)
        return false;
    memcpy(&heading, entry.data, sizeof heading);
    Process *process = &execution->process;
    *execution =
        (Execution){.compiled = heading.compiled,
                    .process = {.ending = (Ending)heading.ending, .code = (int)heading.code}};
    Bytes *streams[] = {&process->output, &process->errors, &process->channel};
    size_t at = sizeof heading;
    for (size_t i = 0; i < COUNT_OF(streams); i++) {
        if (heading.lengths[i] >= entry.length - at)
            return false;
        *streams[i] = (Bytes){entry.data + at, heading.lengths[i]};
        at += heading.lengths[i] + 1;
    }
    return true;
}

static Bytes pack(const Runner *runner, const Context *context, const Execution *execution) {
    const Process *process = &execution->process;
    Bytes streams[] = {process->output, process->errors, process->channel};
    Heading heading = {execution->compiled,
                       process->ending,
                       (uint64_t)process->code,
                       {streams[0].length, streams[1].length, streams[2].length}};
    Buffer entry = {.arena = context->arena};
    installed_stamp(runner, context, execution->installed, &entry);
    buffer_add_bytes(&entry, &heading, sizeof heading);
    for (size_t i = 0; i < COUNT_OF(streams); i++)
        buffer_add_bytes(&entry, streams[i].data, streams[i].length + 1);
    return buffer_bytes(&entry);
}

bool cache_get(const Runner *runner, const Context *context, const Job *job, Execution *execution) {
    Ingredients ingredients = ingredients_of(runner, context, job);
    Bytes names, entry;
    if (!store_get(context, key_of(&ingredients), &names))
        return false;
    add_parameters(&ingredients, runner, names);
    Strings installed;
    if (!store_get(context, key_of(&ingredients), &entry) ||
        !installed_unstamp(context, &entry, &installed) || !unpack(entry, execution))
        return false;
    execution->installed = installed;
    if (execution->compiled)
        execution_decode(context->arena, job, execution);
    return true;
}

void cache_put(const Runner *runner, const Context *context, const Job *job,
               const Execution *execution) {
    Context passing = *context;
    Arena *arena = passing.arena = arena_new();
    Ingredients ingredients = ingredients_of(runner, context, job);
    Buffer names = {.arena = arena};
    Strings read = execution->results.parameters;
    for (size_t i = 0; i < read.count; i++)
        buffer_add_bytes(&names, read.items[i], strlen(read.items[i]) + 1);
    store_put(context, key_of(&ingredients), buffer_bytes(&names));
    add_parameters(&ingredients, runner, buffer_bytes(&names));
    store_put(context, key_of(&ingredients), pack(runner, &passing, execution));
    store_put(context, history_key(job), (Bytes){(const char *)&ingredients, sizeof ingredients});
    arena_free(arena);
}

const char *cache_miss_reason(const Runner *runner, const Context *context, const Job *job) {
    static const char *const reasons[] = {
        [OF_COMPILER] = "the compiler changed",
        [OF_CODE] = "its code or one of its expressions changed",
        [OF_HEADERS] = "a header or source changed",
        [OF_OPTIONS] = "its options changed",
        [OF_INSTALLED] = "an installed header or library changed",
        [OF_DATA] = "its data changed",
        [OF_PARAMETERS] = "a parameter that it reads changed",
    };
    Ingredients now = ingredients_of(runner, context, job), before;
    Bytes names, history;
    if (store_get(context, key_of(&now), &names))
        add_parameters(&now, runner, names);
    Bytes entry;
    Strings installed;
    if (store_get(context, key_of(&now), &entry) && !installed_unstamp(context, &entry, &installed))
        return reasons[OF_INSTALLED];
    if (store_get(context, history_key(job), &history) && history.length == sizeof before) {
        memcpy(&before, history.data, sizeof before);
        for (size_t i = 0; i < INGREDIENT_COUNT; i++)
            if (!digest_equal(now.of[i], before.of[i]))
                return reasons[i];
    }
    return "the cache holds no result for it";
}

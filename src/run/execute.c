#include "run/execute.h"

#include "base/owned.h"
#include "base/text.h"
#include "run/installed.h"
#include "world/disk.h"
#include "world/store.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* The other ways of building a program may be slower than the one that its author timed. */
enum { SLOWER_WAYS = 10 };

typedef struct {
    Runner *runner;
    const Job *job;
    double patience;
    size_t position, step; /* how far the channel has been followed */
    double step_started;
} Watcher;

static bool may_go_on(void *data, double seconds, Bytes channel) {
    Watcher *watcher = data;
    const Steps *steps = &watcher->job->program->steps;
    size_t before = watcher->step;
    channel_follow(channel, &watcher->position, &watcher->step, steps->count);
    if (watcher->step != before)
        watcher->step_started = seconds;
    double allowed = watcher->job->options.timeouts[watcher->step] * watcher->patience;
    bool is_late = seconds - watcher->step_started >= allowed;
    if (watcher->step < steps->count && steps->items[watcher->step].role != STEP_DEFINITIONS)
        is_late = runner_timed_out(watcher->runner, steps->items[watcher->step].node, is_late);
    return !is_late && runner_advance(watcher->runner, 0);
}

static Digest executable_key(const Runner *runner, const Context *context, const Job *job) {
    const Digest parts[] = {runner->compiler->digest, job_files_digest(job->code),
                            installed_digest(context, runner->compiler, job)};
    Digest key = digest_of((Bytes){(const char *)parts, sizeof parts});
    digest_add(&key, runner->options->unconfined ? "unconfined" : "confined");
    digest_add(&key, job->text.text);
    Strings arguments = compiler_arguments(context->arena, runner->compiler, job, WAY_USUAL);
    for (size_t i = 0; i < arguments.count; i++)
        digest_add(&key, arguments.items[i]);
    return key;
}

static bool compile(Runner *runner, const Context *context, const Job *job, Way way,
                    Compilation *compilation) {
    Digest key = executable_key(runner, context, job);
    bool is_kept = way <= WAY_AGAIN && job->options.expectation != EXPECT_COMPILE_ERROR;
    bool must_be_fresh = way == WAY_USUAL && runner->options->deep;
    Bytes kept;
    if (is_kept && !must_be_fresh && store_get(context, key, &kept) &&
        installed_unstamp(context, &kept, &compilation->installed)) {
        compilation->executable = kept;
        return true;
    }
    Arena *arena = context->arena;
    const Compiler *compiler =
        way == WAY_OTHER_COMPILER ? runner->other_compiler : runner->compiler;
    Strings arguments = compiler_arguments(arena, compiler, job, way);
    vec_push_all(arena, &arguments, text_words(arena, installed_listing_flags(job)));
    if (!compiler_compile(runner, context, compiler, job, arguments, compilation))
        return false;
    compilation->installed = installed_take_listing(arena, &compilation->process);
    if (is_kept && compilation->executable.data) {
        Buffer entry = {.arena = arena};
        installed_stamp(runner, context, compilation->installed, &entry);
        buffer_add_bytes(&entry, compilation->executable.data, compilation->executable.length);
        store_put(context, key, buffer_bytes(&entry));
    }
    return true;
}

static Strings environment_for(Arena *arena, const Runner *runner, const Job *job, Way way) {
    static const char *const fixed[] = {"PATH=/usr/bin:/bin", "LC_ALL=C.UTF-8", "TZ=UTC", "HOME=.",
                                        "TMPDIR=."};
    Strings environment = {0};
    for (size_t i = 0; i < COUNT_OF(fixed); i++)
        vec_push(arena, &environment, fixed[i]);
    /* Always there, since the length of the environment moves the stack. */
    vec_push(arena, &environment, job->options.zeroes_heap ? "WEFT_TRIAL=1" : "WEFT_TRIAL=0");
    if (way != WAY_USUAL) {
        vec_push(arena, &environment, "WEFT_OTHER_DAY=1");
        vec_push(arena, &environment, "MALLOC_PERTURB_=165");
    }
    for (size_t i = runner->supplies.parameters->count; i-- > 0;) {
        const Parameter *parameter = &runner->supplies.parameters->items[i];
        vec_push(arena, &environment,
                 arena_printf(arena, "WEFT_PARAM_%s=%s", parameter->name, parameter->value));
    }
    return environment;
}

/* The program starts in work/, where it may write. What it may only read lies in given/, and
 * links in work/ lead there. */
static bool furnish(const Context *context, const Job *job, const char *folder, Bytes executable) {
    Arena *arena = context->arena;
    const char *given = arena_printf(arena, "%s/given", folder);
    if (!runner_write(context, folder, "program", executable))
        return false;
    chmod(arena_printf(arena, "%s/program", folder), S_IRWXU);
    mkdir(arena_printf(arena, "%s/work", folder), S_IRWXU);
    for (size_t i = 0; i < job->data.count; i++) {
        const JobFile *file = &job->data.items[i];
        if (!runner_write(context, given, file->path, file->bytes))
            return false;
        const char *top = arena_strndup(arena, file->path, strcspn(file->path, "/"));
        if (symlink(arena_printf(arena, "../given/%s", top),
                    arena_printf(arena, "%s/work/%s", folder, top)) != 0 &&
            errno != EEXIST)
            break;
    }
    return true;
}

static Process run(Runner *runner, Arena *arena, const Job *job, Way way, const char *folder,
                   bool large_stack) {
    Watcher watcher = {runner, job, .patience = way > WAY_AGAIN ? SLOWER_WAYS : 1};
    Access access = {.writable = arena_printf(arena, "%s/work", folder)};
    vec_push(arena, &access.readable, folder);
    Command command = {.name = "./a.out",
                       .environment = environment_for(arena, runner, job, way),
                       .folder = access.writable,
                       .input = job->options.input,
                       .access = runner->options->unconfined ? NULL : &access,
                       .fixed_addresses = way == WAY_USUAL,
                       .large_stack = large_stack,
                       .may_go_on = may_go_on,
                       .watcher = &watcher};
    /* The length of an absolute path would move the stack. */
    vec_push(arena, &command.arguments, "../program");
    vec_push_all(arena, &command.arguments, job->options.arguments);
    return process_run(arena, runner->scratch, &command);
}

static bool execute_once(Runner *runner, const Context *context, const Job *job, Way way,
                         bool large_stack, Execution *execution) {
    Compilation compilation = {0};
    if (!runner_advance(runner, 0) || !compile(runner, context, job, way, &compilation))
        return false;
    *execution = (Execution){.compiled = compilation.executable.data != NULL,
                             .process = compilation.process,
                             .installed = compilation.installed};
    if (!execution->compiled || job->options.expectation == EXPECT_COMPILE_ERROR)
        return true;
    const char *folder = runner_folder(runner, context);
    if (!folder)
        return false;
    bool ready = furnish(context, job, folder, compilation.executable);
    if (ready) {
        execution->process = run(runner, context->arena, job, way, folder, large_stack);
        execution_decode(context->arena, job, execution);
        vec_push_all(context->arena, &execution->installed, execution->results.libraries);
    }
    disk_remove_tree(folder);
    return ready && runner_advance(runner, 0);
}

static bool overflowed_stack(const Execution *execution) {
    return execution->compiled &&
           strstr(execution->process.errors.data, "Sanitizer: stack-overflow");
}

/* The sanitizers make frames larger, so a program that fits the stack without them gets more. */
bool execute(Runner *runner, const Context *context, const Job *job, Way way,
             Execution *execution) {
    if (!execute_once(runner, context, job, way, false, execution))
        return false;
    if (!overflowed_stack(execution))
        return true;
    Job plain = *job;
    plain.options.is_plain = true;
    Execution trial;
    if (!execute_once(runner, context, &plain, WAY_USUAL, false, &trial))
        return false;
    bool fits = trial.compiled &&
                (trial.process.ending != ENDED_BY_SIGNAL || trial.process.code != SIGSEGV);
    return !fits || execute_once(runner, context, job, way, true, execution);
}

static const char *valid_text(Arena *arena, const char *text, size_t length) {
    return g_utf8_validate_len(text, length, NULL) && !text[length]
               ? text
               : owned(arena, g_utf8_make_valid(text, (gssize)length));
}

static void make_valid(Arena *arena, const char **text) {
    *text = valid_text(arena, *text, strlen(*text));
}

void execution_decode(Arena *arena, const Job *job, Execution *execution) {
    const Steps *steps = &job->program->steps;
    bool *keeps_data = NEW_ARRAY(arena, bool, steps->count);
    for (size_t i = 0; i < steps->count; i++)
        keeps_data[i] = step_is_own_cell(&steps->items[i]);
    Results results = channel_decode(arena, execution->process.channel, keeps_data, steps->count);
    for (size_t i = 0; i < steps->count; i++)
        if (results.steps[i].value.kind == SCALAR_TEXT)
            make_valid(arena, &results.steps[i].value.text);
    for (size_t i = 0; i < results.data.tables.count; i++) {
        const DataTable *table = results.data.tables.items[i];
        for (size_t j = 0; j < table->columns.count; j++)
            make_valid(arena, &table->columns.items[j]);
        for (size_t j = 0; j < table->cells.count; j++)
            if (table->cells.items[j].kind == SCALAR_TEXT)
                make_valid(arena, &table->cells.items[j].text);
    }
    execution->results = results;
}

/* Values print nothing, so a cell's output reaches to the next cell's, or to the very end. */
const char *execution_output(Arena *arena, const Job *job, const Execution *execution,
                             size_t step) {
    const Steps *steps = &job->program->steps;
    const StepResult *results = execution->results.steps;
    size_t next = step + 1;
    while (next < steps->count && !(steps->items[next].cell && results[next].reached))
        next++;
    Bytes output = execution->process.output;
    size_t start = results[step].output_start;
    size_t end =
        next < steps->count ? MIN(results[next].output_start, output.length) : output.length;
    return results[step].reached && start < end
               ? valid_text(arena, output.data + start, end - start)
               : NULL;
}

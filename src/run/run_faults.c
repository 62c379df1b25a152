#include "run/faults.h"

#include "base/text.h"

#include <string.h>

enum { MOST_CALLERS = 6, SHOWN_OUTPUT_LINES = 5 };

/* AddressSanitizer's kinds of report. A phrase that starts with a space follows the access. */
static const struct {
    const char *kind, *phrase;
} memory_faults[] = {
    {"heap-buffer-overflow", " outside an allocated block"},
    {"stack-buffer-overflow", " past the end of a local array"},
    {"stack-buffer-underflow", " before the start of a local array"},
    {"dynamic-stack-buffer-overflow", " outside a variable-length array"},
    {"global-buffer-overflow", " outside a static array"},
    {"heap-use-after-free", " in a block that was freed"},
    {"stack-use-after-scope", " in a variable whose block has ended"},
    {"stack-use-after-return", " in a variable whose function has returned"},
    {"double-free", "a block is freed twice"},
    {"bad-free", "this frees what was not allocated"},
    {"stack-overflow", "the stack overflowed, through endless recursion or a huge local array"},
    {"SEGV", "the program crashed with a segmentation fault"},
    {"FPE", "the program crashed in an arithmetic operation"},
    {"ABRT", "the program aborted"},
};

static const char *memory_message(Arena *arena, const char *report) {
    Strings kind = match_groups(arena, "^SUMMARY: AddressSanitizer: ([\\w-]+)", report);
    if (!kind.count)
        kind = match_groups(arena, "ERROR: \\w+Sanitizer: ([\\w-]+)", report);
    if (!kind.count)
        return NULL;
    const char *phrase = "the program misuses memory";
    for (size_t i = 0; i < COUNT_OF(memory_faults); i++)
        if (text_equal(kind.items[1], memory_faults[i].kind))
            phrase = memory_faults[i].phrase;
    Strings access = match_groups(arena, "^(READ|WRITE) of size (\\d+)", report);
    if (*phrase == ' ' && access.count)
        phrase =
            arena_printf(arena, "%s of %s byte%s%s", *access.items[1] == 'R' ? "read" : "write",
                         access.items[2], text_equal(access.items[2], "1") ? "" : "s", phrase);
    return g_ascii_isupper(*kind.items[1])
               ? phrase
               : arena_printf(arena, "%s (AddressSanitizer: %s)", phrase, kind.items[1]);
}

/* Puts the fault at the innermost of the author's lines in the first stack trace, unless it has
 * a place, and lists the others. */
static void read_stack(Arena *arena, const Job *job, Strings lines, Fault *fault) {
    Buffer callers = {.arena = arena};
    Span previous = fault->place.span;
    size_t frames = 0, listed = 0;
    for (size_t i = 0; i < lines.count && listed < MOST_CALLERS && (!frames || *lines.items[i]);
         i++) {
        Strings frame = match_groups(arena, "^ +#\\d+ 0x\\w+ in \\S+ (.+?):(\\d+)(?::(\\d+))?$",
                                     lines.items[i]);
        frames += frame.count > 0;
        Place place = frame.count ? locate_groups(arena, job, frame.items + 1) : (Place){0};
        if (!place.span.source ||
            (previous.source == place.span.source && span_line(previous) == span_line(place.span)))
            continue;
        if (previous.source) {
            buffer_printf(&callers, "called from %s:%u\n", place.span.source->path,
                          span_line(place.span));
            listed++;
        } else {
            fault->place = place;
        }
        previous = place.span;
    }
    fault->detail = callers.data;
}

/* False if the program's descriptor 2 holds no report of a failure. */
static bool read_report(Arena *arena, const Job *job, Bytes errors, Fault *fault) {
    Strings lines = message_lines(arena, errors);
    Buffer report = {.arena = arena};
    for (size_t i = 0; i < lines.count; i++)
        buffer_printf(&report, "%s\n", lines.items[i]);
    const char *text = buffer_text(&report);
    Strings located =
        match_groups(arena, "^(.+?):(\\d+):(\\d+): (runtime error|assertion failed): (.*)", text);
    Strings own = match_groups(arena, "^weft: (.*)", text);
    if (located.count) {
        fault->place = locate_groups(arena, job, located.items + 1);
        fault->message = arena_printf(
            arena, "%s: %s", *located.items[4] == 'r' ? "undefined behaviour" : located.items[4],
            replace_matches(arena, "0x[0-9a-f]{12}", located.items[5], "…"));
    } else {
        fault->message = own.count ? own.items[1] : memory_message(arena, text);
    }
    if (strstr(text, "stack-overflow"))
        fault->hint = "the stack holds 8 MiB; declare a large array static, or allocate it";
    if (fault->message)
        read_stack(arena, job, lines, fault);
    return fault->message != NULL;
}

/* What a program says just before it gives up is usually the reason. */
static const char *last_words(const char *output) {
    if (!output)
        return NULL;
    const char *start = output + strlen(output) - 1;
    for (size_t lines = 0; start > output; start--)
        if (start[-1] == '\n' && ++lines == SHOWN_OUTPUT_LINES)
            break;
    return strlen(start) < 1000 ? start : NULL;
}

static Stop read_ending(Arena *arena, const Job *job, const Execution *execution, size_t step,
                        Fault *fault) {
    const Process *process = &execution->process;
    bool is_cell = job->program->steps.items[step].cell != NULL;
    const char *what = is_cell ? "cell" : "expression";
    switch (process->ending) {
    case ENDED_BY_EXIT:
        fault->message = arena_printf(arena, "the program exited with status %d", process->code);
        fault->detail = last_words(is_cell ? execution_output(arena, job, execution, step) : NULL);
        return process->code ? STOP_EXIT : STOP_NONE;
    case ENDED_BY_SIGNAL:
        fault->message = arena_printf(arena, "the program crashed: %s", g_strsignal(process->code));
        fault->hint = job->options.optimised ? "without .optimised, weft can name the line" : NULL;
        return STOP_CRASH;
    case ENDED_BY_WATCHER:
        fault->message = arena_printf(arena, "this %s timed out after %g s", what,
                                      job->options.timeouts[execution->results.last_step]);
        fault->hint = is_cell ? "look for an endless loop, or allow more with timeout=SECONDS"
                              : "compute it in a cell, where timeout= can allow more";
        return STOP_LIMIT;
    case ENDED_UNSTARTED:
        fault->message =
            arena_printf(arena, "cannot start the program: %s", g_strerror(process->code));
        fault->hint = "TMPDIR must name a folder in which programs may run";
        return STOP_LIMIT;
    default:
        fault->message = arena_printf(arena, "the program %s, which is weft's limit",
                                      limit_message(arena, process->ending));
        return STOP_LIMIT;
    }
}

Stop run_fault(Arena *arena, const Job *job, const Execution *execution, Fault *fault) {
    const Process *process = &execution->process;
    size_t step = execution->results.last_step;
    /* A program with its own main reaches its values on the way out, whatever its status. */
    if (step == job->program->steps.count)
        step = job_last_cell(job);
    *fault = (Fault){0};
    bool failed = process->ending <= ENDED_BY_SIGNAL && process->code != 0;
    Stop stop = failed && read_report(arena, job, process->errors, fault)
                    ? STOP_CRASH
                    : read_ending(arena, job, execution, step, fault);
    if (!fault->place.span.source)
        fault->place.span = job_step_span(job, step);
    fault->place.step = step;
    return stop;
}

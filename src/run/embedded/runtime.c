/* Linked into every program that weft runs: sends values, rows and grids to weft on a file
 * descriptor of their own. run/channel.h describes the records. */
#define _GNU_SOURCE
#define WEFT_RUNTIME
#include "weft.h"

#include <errno.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { CHANNEL = 3, DEEPEST_RECORD = 64, WATCHED_FILES = 32 };

#define TEXT_OF(x) #x
#define VERSION(major, minor, patch) TEXT_OF(major) "." TEXT_OF(minor) "." TEXT_OF(patch)

/* weft finds this in the object file. */
const char weft_compiler[] =
    "weft was compiled by "
#ifdef __clang__
    "clang " VERSION(__clang_major__, __clang_minor__, __clang_patchlevel__);
#else
    "gcc " VERSION(__GNUC__, __GNUC_MINOR__, __GNUC_PATCHLEVEL__);
#endif

static FILE *channel;
static int is_copy; /* this process was forked to evaluate one value */

/* The records being built. They nest when a column's expression adds rows of its own. */
static _Thread_local struct {
    char *bytes;
    size_t length, capacity, starts[DEEPEST_RECORD], depth;
} pending;

static struct Table { const char *name, *columns; } * tables;
static size_t table_count;

static struct Parameter {
    const char *name, *text;
    struct Parameter *next;
} * parameters;

/* The sanitizers would otherwise look in /proc, which a confined program cannot read. */
const char *__asan_default_options(void) {
    return "detect_leaks=0:handle_abort=1:handle_sigill=1:allocator_may_return_null=1:"
           "detect_stack_use_after_return=1:max_malloc_fill_size=16777216:malloc_fill_byte=254:"
           "print_legend=0";
}

const char *__ubsan_default_options(void) {
    return "print_stacktrace=1";
}

/* Descriptor 2 is kept for reports of failure; what the program prints to stderr is output. */
__attribute__((constructor(101))) static void start(void) {
    channel = fdopen(CHANNEL, "w");
    setvbuf(stdout, NULL, _IOLBF, BUFSIZ);
    stderr = stdout;
}

static _Noreturn void fail(const char *format, const char *text) {
    dprintf(STDERR_FILENO, "weft: ");
    dprintf(STDERR_FILENO, format, text);
    dprintf(STDERR_FILENO, "\n");
    abort();
}

void __assert_fail(const char *condition, const char *file, unsigned line, const char *function) {
    (void)function;
    dprintf(STDERR_FILENO, "%s:%u:0: assertion failed: %s\n", file, line, condition);
    abort();
}

/* Lets --deep see a use of the clock, however quickly the runs follow each other. */
__attribute__((weak)) time_t time(time_t *result) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    if (getenv("WEFT_OTHER_DAY"))
        now.tv_sec += ((400 * 24 + 5) * 60 + 7) * 60 + 11;
    return result ? *result = now.tv_sec : now.tv_sec;
}

static void put(char tag, const void *bytes, size_t length) {
    if (pending.length + length + 1 > pending.capacity) {
        pending.capacity = 2 * (pending.length + length) + 256;
        pending.bytes = realloc(pending.bytes, pending.capacity);
        if (!pending.bytes)
            fail("%s", "there is no memory left for this data");
    }
    pending.bytes[pending.length] = tag;
    memcpy(pending.bytes + pending.length + 1, bytes, length);
    pending.length += length + 1;
}

void weft_put_integer(long long number) {
    put('i', &number, sizeof number);
}

void weft_put_natural(unsigned long long number) {
    put('u', &number, sizeof number);
}

void weft_put_real(double number) {
    put('r', &number, sizeof number);
}

void weft_put_text(const char *text) {
    if (!text)
        fail("%s", "this string is a null pointer");
    put('t', text, strlen(text) + 1);
}

void weft_begin(void) {
    if (pending.depth == DEEPEST_RECORD)
        fail("%s", "calls of weft_row and weft_grid are nested too deeply");
    pending.starts[pending.depth++] = pending.length;
}

static void end_record(char kind) {
    put(kind, "", 0);
    size_t start = pending.starts[--pending.depth];
    fwrite(pending.bytes + start, 1, pending.length - start, channel);
    pending.length = start;
}

static size_t table_number(const char *name, const char *columns) {
    for (size_t i = table_count; i-- > 0;)
        if (tables[i].columns == columns && strcmp(tables[i].name, name) == 0)
            return i;
    tables = realloc(tables, (table_count + 1) * sizeof *tables);
    tables[table_count] = (struct Table){strdup(name), columns};
    weft_begin();
    weft_put_natural(table_count);
    weft_put_text(name);
    weft_put_text(columns);
    end_record('T');
    return table_count++;
}

void weft_end_row(const char *name, const char *columns) {
    flockfile(channel);
    weft_put_natural(table_number(name, columns));
    end_record('R');
    funlockfile(channel);
}

void weft_end_grid(const char *name, const double *bounds) {
    if (pending.length == pending.starts[pending.depth - 1])
        fail("the grid '%s' needs from 2 to 4000 samples along each side", name);
    if (!(bounds[0] < bounds[1] && bounds[2] < bounds[3]))
        fail("the grid '%s' needs x_min < x_max and y_min < y_max, in that order", name);
    for (int i = 0; i < 4; i++)
        weft_put_real(bounds[i]);
    weft_put_natural((unsigned long long)bounds[4]);
    weft_put_text(name);
    end_record('G');
}

/* Cells may ask in a loop, and weft needs to hear of each name only once. */
static struct Parameter *first_reading(const char *name) {
    char *variable;
    struct Parameter *parameter = malloc(sizeof *parameter);
    if (!parameter || asprintf(&variable, "WEFT_PARAM_%s", name) < 0)
        fail("there is no memory left for the parameter '%s'", name);
    *parameter =
        (struct Parameter){strchr(variable, '\0') - strlen(name), getenv(variable), parameters};
    weft_begin();
    weft_put_text(name);
    end_record('P');
    fflush(channel);
    return parameters = parameter;
}

const char *weft_text_param(const char *name, const char *fallback) {
    flockfile(channel);
    struct Parameter *parameter = parameters;
    while (parameter && strcmp(parameter->name, name) != 0)
        parameter = parameter->next;
    const char *text = (parameter ? parameter : first_reading(name))->text;
    funlockfile(channel);
    return text ? text : fallback;
}

double weft_real_param(const char *name, double fallback) {
    const char *text = weft_text_param(name, NULL);
    if (!text)
        return fallback;
    char *end;
    double number = strtod(text, &end);
    if (end == text || *end)
        fail("the parameter '%s' must be a number, written as in C: 0.25", name);
    return number;
}

/* The linker sends the program's calls through these three, so that weft can explain a refusal. */

static void note_refusal(const char *path) {
    int saved_errno = errno;
    if (errno == EACCES || errno == EPERM || (errno == ENOENT && *path != '/')) {
        weft_begin();
        weft_put_text(path);
        weft_put_integer(saved_errno != ENOENT);
        end_record('D');
        fflush(channel);
    }
    errno = saved_errno;
}

FILE *__real_fopen(const char *path, const char *mode);
FILE *__wrap_fopen(const char *path, const char *mode) {
    FILE *file = __real_fopen(path, mode);
    if (!file && path && *path)
        note_refusal(path);
    return file;
}

int __real_open(const char *path, int flags, int mode);
int __wrap_open(const char *path, int flags, int mode) {
    int file = __real_open(path, flags, mode);
    if (file < 0 && path && *path)
        note_refusal(path);
    return file;
}

int __real_socket(int domain, int type, int protocol);
int __wrap_socket(int domain, int type, int protocol) {
    int file = __real_socket(domain, type, protocol);
    if (file < 0)
        note_refusal("");
    return file;
}

void weft_step(int step) {
    int saved_errno = errno;
    fflush(stdout);
    weft_begin();
    weft_put_integer(step);
    weft_put_integer(lseek(STDOUT_FILENO, 0, SEEK_CUR));
    end_record('S');
    fflush(channel);
    errno = saved_errno;
}

void weft_value_step(int step) {
    weft_step(step);
    weft_begin();
}

void weft_end_value(void) {
    end_record('V');
    if (is_copy) {
        fflush(channel);
        _exit(0);
    }
}

/* True in a copy of the process, whose changes are lost when it has sent the value. Only the
 * positions in open files are shared, so the original puts those back. */
int weft_isolated_step(int step) {
    int saved_errno = errno, status = 0;
    weft_step(step);
    off_t positions[WATCHED_FILES];
    for (int file = 0; file < WATCHED_FILES; file++)
        positions[file] = file == CHANNEL ? -1 : lseek(file, 0, SEEK_CUR);
    pid_t copy = fork();
    if (copy < 0)
        fail("this expression cannot be evaluated: %s", strerror(errno));
    if (copy == 0) {
        is_copy = 1;
        weft_begin();
        errno = saved_errno;
        return 1;
    }
    while (waitpid(copy, &status, 0) < 0 && errno == EINTR)
        continue;
    if (WIFSIGNALED(status))
        raise(WTERMSIG(status));
    if (status)
        _exit(WEXITSTATUS(status));
    if (positions[STDOUT_FILENO] >= 0 && ftruncate(STDOUT_FILENO, positions[STDOUT_FILENO]) != 0)
        fail("this expression's output cannot be discarded: %s", strerror(errno));
    for (int file = 0; file < WATCHED_FILES; file++)
        if (positions[file] >= 0)
            lseek(file, positions[file], SEEK_SET);
    errno = saved_errno;
    return 0;
}

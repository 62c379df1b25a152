/* Sends values, rows and grids to weft on a file descriptor of their own; run/channel.h describes
 * the records. This is the common part of two runtimes: that of a build, and that of a live lab. */
#define _GNU_SOURCE
#define WEFT_RUNTIME
#include "weft.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { CHANNEL = 3, DEEPEST_RECORD = 64 };

static FILE *channel;
static int shown_output = STDOUT_FILENO; /* a descriptor of what the book shows */

/* The records being built. They nest when a column's expression adds rows of its own. */
static _Thread_local struct {
    char *bytes;
    size_t length, capacity, starts[DEEPEST_RECORD], depth;
} pending;

struct Table {
    const char *name, *columns;
};

struct Parameter {
    const char *name, *setting;
    struct Parameter *next;
};

static struct Table *tables;
static size_t table_count;
static struct Parameter *parameters;

static _Noreturn void fail(const char *format, const char *text) {
    dprintf(STDERR_FILENO, "weft: ");
    dprintf(STDERR_FILENO, format, text);
    dprintf(STDERR_FILENO, "\n");
    abort();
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

void weft_put_int(long long number) {
    put('j', &number, sizeof number);
}

void weft_put_unsigned(unsigned long long number) {
    put('v', &number, sizeof number);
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

void weft_put_long(long double number) {
    double narrowed = (double)number;
    if (narrowed != number && number == number) {
        if (!__builtin_isnormal(narrowed))
            fail("%s", "this long double is beyond the range of a double; print it in a cell");
        weft_begin();
        end_record('N');
    }
    weft_put_real(narrowed);
}

void weft_put_truth(_Bool truth) {
    weft_put_integer(truth);
}

void weft_put_real_truth(long double number) {
    if (number != number) {
        weft_begin();
        end_record('U');
    }
    weft_put_truth(number < 0 || number > 0);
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
static const char *parameter_setting(const char *name, int *is_new) {
    flockfile(channel);
    struct Parameter *parameter = parameters;
    while (parameter && strcmp(parameter->name, name) != 0)
        parameter = parameter->next;
    *is_new = !parameter;
    if (!parameter) {
        char *variable;
        parameter = malloc(sizeof *parameter);
        if (!parameter || asprintf(&variable, "WEFT_PARAM_%s", name) < 0)
            fail("there is no memory left for the parameter '%s'", name);
        *parameter = (struct Parameter){strdup(name), getenv(variable), parameters};
        parameters = parameter;
    }
    funlockfile(channel);
    return parameter->setting;
}

static void note_parameter(const char *name, const char *text, double number) {
    weft_begin();
    text ? weft_put_text(text) : weft_put_real(number);
    weft_put_text(name);
    end_record('P');
    fflush(channel);
}

const char *weft_text_param(const char *name, const char *fallback) {
    int is_new;
    const char *text = parameter_setting(name, &is_new);
    text = text ? text : fallback;
    if (is_new)
        note_parameter(name, text ? text : "", 0);
    return text;
}

double weft_real_param(const char *name, double fallback) {
    int is_new;
    const char *text = parameter_setting(name, &is_new);
    char *end = NULL;
    double number = text ? strtod(text, &end) : fallback;
    if (is_new)
        note_parameter(name, NULL, number);
    if (text && (end == text || *end)) {
        char problem[512];
        snprintf(
            problem, sizeof problem,
            "the parameter '%.200s' must be a number, written as in C (0.25), but it is '%.200s'",
            name, text);
        fail("%s", problem);
    }
    return number;
}

void weft_step(int step) {
    int saved_errno = errno;
    fflush(stdout);
    weft_begin();
    weft_put_integer(step);
    weft_put_integer(lseek(shown_output, 0, SEEK_CUR));
    end_record('S');
    fflush(channel);
    errno = saved_errno;
}

void weft_value_step(int step) {
    weft_step(step);
    weft_begin();
}

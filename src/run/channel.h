/* Reads what a running program sent to weft. Plain C: this file also compiles to WebAssembly.
 *
 * A record is any number of fields and then a capital letter that says what it is. A field is
 * 'i', 'u' or 'r' and the 8 bytes of an integer, a natural or a real, or 't' and a C string.
 * 'j' and 'v' are 'i' and 'u' for a value whose type has 32 bits.
 *
 *   S  step, offset                 a step starts, with this much output written so far
 *   V  value                        the result of the current step
 *   N                               a long double lost digits on its way into a field
 *   U                               a condition was NaN, and is sent as false
 *   T  number, name, columns        rows with this number belong to this table
 *   R  cell…, number                a row
 *   G  value…, x_min, x_max, y_min, y_max, columns, name
 *   L  path                         a shared library was loaded
 *   P  value, name                  a parameter was read
 *   D  path, exists                 a file could not be opened, or with "" a socket
 *
 * The bytes come from the book's program, so nothing about them is trusted. */
#pragma once

#include "base/buffer.h"
#include "base/data.h"

typedef struct {
    bool reached, has_value;
    bool narrowed;  /* only the first 15 digits of its value are the program's */
    bool undecided; /* it is a condition, and was NaN */
    size_t output_start;
    Scalar value;
} StepResult;

typedef struct {
    size_t step;
    const char *path;
    bool exists; /* or might: the failure was not for want of a file */
} Denial;

typedef struct Results {
    StepResult *steps; /* and one more, which is reached when all have ended */
    size_t last_step;  /* the last that was reached */
    Data data;
    Strings libraries;
    Strings parameters;
    VEC(Scalar) parameter_values; /* what each gave when it was first read */
    VEC(Denial) denials;          /* the first few */
    const char *problem;          /* NULL, or what is wrong with the data of this step: */
    size_t problem_step;
} Results;

/* Rows and grids count only in the steps for which `keeps_data` is true. Step 0 is reached from
 * the start. Strings in the results point into `channel`. */
Results channel_decode(Arena *arena, Bytes channel, const bool *keeps_data, size_t step_count);

/* For a channel that is still growing: reads the whole records from `position` on, and advances
 * `step` with them, but not beyond `step_count`. */
void channel_follow(Bytes channel, size_t *position, size_t *step, size_t step_count);

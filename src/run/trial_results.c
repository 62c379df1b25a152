#include "run/trial_results.h"

#include "base/text.h"

#include <string.h>

/* Where a program's code and static variables lie, and how far other code can move them. */
enum { LOWEST_ADDRESS = 0x400000, HIGHEST_ADDRESS = 0x7fffffff, LONGEST_MOVE = 0x10000 };

/* The stack lies just below 2 to the power of 47 or 48, and another executable has other frames. */
static bool is_address(uint64_t number) {
    return (number >= LOWEST_ADDRESS && number <= HIGHEST_ADDRESS) || number >> 36 == 0x7ff ||
           number >> 36 == 0xfff;
}

static bool is_moved_address(uint64_t a, uint64_t b) {
    return is_address(a) && is_address(b) && MAX(a, b) - MIN(a, b) <= LONGEST_MOVE;
}

/* Passes over an address at the start of both texts, if there is one. */
static bool skip_address(const char **a, const char **b, unsigned base) {
    char *end_a, *end_b;
    bool found =
        is_moved_address(g_ascii_strtoull(*a, &end_a, base), g_ascii_strtoull(*b, &end_b, base));
    *a = found ? end_a : *a;
    *b = found ? end_b : *b;
    return found;
}

static bool same_output(const char *a, const char *b) {
    if (!a || !b || text_equal(a, b))
        return text_equal(a, b);
    for (char before = ' '; *a;) {
        bool starts_number = g_ascii_isxdigit(*a) && !g_ascii_isalnum(before) && before != '.';
        if (starts_number && (skip_address(&a, &b, 10) || skip_address(&a, &b, 16)))
            before = '0';
        else if ((before = *a++) != *b++)
            return false;
    }
    return !*b;
}

static bool same_scalar(Scalar a, Scalar b) {
    if (a.kind == SCALAR_TEXT || b.kind == SCALAR_TEXT)
        return a.kind == b.kind && same_output(a.text, b.text);
    return a.natural == b.natural ||
           (a.kind != SCALAR_REAL && is_moved_address(a.natural, b.natural));
}

static bool same_data(const Data *a, const Data *b) {
    bool same = a->tables.count == b->tables.count && a->grids.count == b->grids.count;
    for (size_t i = 0; same && i < a->tables.count; i++) {
        const DataTable *x = a->tables.items[i], *y = b->tables.items[i];
        same = x->cells.count == y->cells.count;
        for (size_t j = 0; same && j < x->cells.count; j++)
            same = same_scalar(x->cells.items[j], y->cells.items[j]);
    }
    for (size_t i = 0; same && i < a->grids.count; i++) {
        const DataGrid *x = a->grids.items[i], *y = b->grids.items[i];
        same = x->rows == y->rows && x->columns == y->columns &&
               memcmp(x->values, y->values, x->rows * x->columns * sizeof *x->values) == 0;
    }
    return same;
}

bool same_result(Arena *arena, const Job *job, const Execution *a, const Execution *b,
                 size_t step) {
    const Steps *steps = &job->program->steps;
    if (step == steps->count)
        return a->process.code == b->process.code && same_data(&a->results.data, &b->results.data);
    return steps->items[step].cell
               ? same_output(execution_output(arena, job, a, step),
                             execution_output(arena, job, b, step))
               : same_scalar(a->results.steps[step].value, b->results.steps[step].value);
}

/* weft.h: how a program hands data to its book.
 *
 *   weft_row("loss", epoch, error);           adds a row to the table "loss"
 *   weft_grid("field", f, -1, 2, -1, 2);      samples f(x, y) for x and y from -1 to 2
 *   double rate = weft_param("rate", 0.7);    0.7, unless the book says otherwise
 *
 * Outside weft, the same arguments are evaluated and the data goes nowhere. */
#ifndef WEFT_H
#define WEFT_H

/* Spares a program that is compiled with -pedantic gcc's remarks about this file. */
#if defined __GNUC__ && !defined __clang__
#pragma GCC system_header
#endif

/* Columns are numbers or strings, and are named as the first call spells them. */
#define weft_row(name, ...)                                                                        \
    (weft_begin(), WEFT_SCAN(WEFT_PUT_EACH(__VA_ARGS__, )) weft_end_row(name, #__VA_ARGS__))

/* After the function come x_min, x_max, y_min and y_max, and then perhaps the number of samples
 * along x (101 by default) and along y (as many as along x by default). */
#define weft_grid(name, function, ...)                                                             \
    do {                                                                                           \
        WeftGrid weft_grid_ = {.bounds = {__VA_ARGS__}};                                           \
        weft_begin();                                                                              \
        while (weft_next_point(&weft_grid_))                                                       \
            weft_put_real(function(weft_grid_.x, weft_grid_.y));                                   \
        weft_end_grid(name, weft_grid_.bounds);                                                    \
    } while (0)

// clang-format off
/* Gives a string if the default is a string, and otherwise a double. */
#define weft_param(name, fallback)                                                                 \
    __extension__ _Generic((fallback), char *: weft_text_param, const char *: weft_text_param,     \
             default: weft_real_param)(name, fallback)

/* The rest serves the three macros above. */

/* The conditional promotes small integers, enumerations and bit-fields. */
#define WEFT_PUT(x)                                                                                \
    __extension__ _Generic(1 ? (x) : (x), int: weft_put_int, long: weft_put_integer,               \
             long long: weft_put_integer, unsigned: weft_put_unsigned,                             \
             unsigned long: weft_put_natural, unsigned long long: weft_put_natural,                \
             float: weft_put_real, double: weft_put_real, long double: weft_put_long,              \
             char *: weft_put_text, const char *: weft_put_text, default: weft_put_unsupported)(x)

/* C would take NaN for true. */
#define WEFT_PUT_TRUTH(x)                                                                          \
    __extension__ _Generic(1 ? (x) : (x), float: weft_put_real_truth, double: weft_put_real_truth, \
             long double: weft_put_real_truth, default: weft_put_truth)(x)
// clang-format on

/* A macro cannot call itself, so each scan of the text unrolls one more column. */
#define WEFT_PUT_EACH(x, ...) WEFT_PUT(x), __VA_OPT__(WEFT_PUT_REST WEFT_LATER(__VA_ARGS__))
#define WEFT_PUT_REST() WEFT_PUT_EACH
#define WEFT_LATER(...) ()(__VA_ARGS__)
#define WEFT_SCAN(...) WEFT_SCAN_16(WEFT_SCAN_16(WEFT_SCAN_16(WEFT_SCAN_16(__VA_ARGS__))))
#define WEFT_SCAN_16(...) WEFT_SCAN_4(WEFT_SCAN_4(WEFT_SCAN_4(WEFT_SCAN_4(__VA_ARGS__))))
#define WEFT_SCAN_4(...) WEFT_SCAN_1(WEFT_SCAN_1(WEFT_SCAN_1(WEFT_SCAN_1(__VA_ARGS__))))
#define WEFT_SCAN_1(...) __VA_ARGS__

typedef struct {
    double bounds[6], x, y;
    long sampled;
} WeftGrid;

void weft_put_unsupported(WeftGrid);

#ifdef WEFT_BUILD

void weft_begin(void);
void weft_put_integer(long long number);
void weft_put_natural(unsigned long long number);
void weft_put_int(long long number);
void weft_put_unsigned(unsigned long long number);
void weft_put_real(double number);
void weft_put_long(long double number);
void weft_put_text(const char *text);
void weft_end_row(const char *name, const char *columns);
void weft_end_grid(const char *name, const double *bounds);
int weft_next_point(WeftGrid *grid);
double weft_real_param(const char *name, double fallback);
const char *weft_text_param(const char *name, const char *fallback);

/* These stand between the cells, in the program that weft itself runs. */
__extension__ void weft_put_truth(_Bool truth);
void weft_put_real_truth(long double number);
void weft_step(int step);
void weft_value_step(int step);
int weft_isolated_step(int step);
void weft_end_value(void);

#else

#include <stdlib.h>
#include <string.h>

#define WEFT_IGNORE(function, Type)                                                                \
    static inline void function(Type value) {                                                      \
        (void)value;                                                                               \
    }
WEFT_IGNORE(weft_put_integer, long long)
WEFT_IGNORE(weft_put_natural, unsigned long long)
WEFT_IGNORE(weft_put_int, long long)
WEFT_IGNORE(weft_put_unsigned, unsigned long long)
WEFT_IGNORE(weft_put_real, double)
WEFT_IGNORE(weft_put_long, long double)
WEFT_IGNORE(weft_put_text, const char *)
#define weft_begin() ((void)0)
#define weft_end_row(name, columns) ((void)(name))
#define weft_end_grid(name, bounds) ((void)(name))

static inline const char *weft_text_param(const char *name, const char *fallback) {
    static const char *const parameters[] = {/* the book's names and values */ NULL};
    for (const char *const *pair = parameters; *pair; pair += 2)
        if (strcmp(pair[0], name) == 0)
            return pair[1];
    return fallback;
}

static inline double weft_real_param(const char *name, double fallback) {
    const char *text = weft_text_param(name, NULL);
    return text ? strtod(text, NULL) : fallback;
}

#endif

#if !defined WEFT_BUILD || defined WEFT_RUNTIME
#ifndef WEFT_BUILD
static inline
#endif
    int
    weft_next_point(WeftGrid *grid) {
    double *bounds = grid->bounds;
    if (bounds[4] == 0)
        bounds[4] = 101;
    if (bounds[5] == 0)
        bounds[5] = bounds[4];
    if (!(bounds[4] >= 2 && bounds[4] <= 4000 && bounds[5] >= 2 && bounds[5] <= 4000))
        return 0;
    long columns = (long)bounds[4], rows = (long)bounds[5];
    long column = grid->sampled % columns, row = grid->sampled / columns;
    grid->x = bounds[0] + (bounds[1] - bounds[0]) * column / (columns - 1);
    grid->y = bounds[2] + (bounds[3] - bounds[2]) * row / (rows - 1);
    grid->sampled++;
    return row < rows;
}
#endif

#endif

/*   sum     = product {("+" | "−") product}
 *   product = signed {("×" | "÷") signed | power that starts with a bracket or a root}
 *   signed  = ["+" | "−"] power
 *   power   = primary ["!" | "%"] ["²" | "^" ["−"] primary]
 *   primary = number | "(" sum ")" | fraction | binomial | root
 *
 * Whatever cannot be read evaluates to NaN, which spreads to the result. */
#include "verify/arithmetic.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { DEEPEST_BRACKET = 32, LARGEST_FACTORIAL = 170 };

#define WIDEST_POWER 0.02   /* of its size, from the rounding of its base and exponent */
#define UNDER_HALF 0.499999 /* no one number rounds to both 3.70 and 3.71 */
#define UNREADABLE ((Range){NAN, NAN})

typedef struct {
    const Term *at, *end;
    Reading reading;
    bool pinned; /* no number is rounded: each is as printed */
    bool divided_by_zero;
    int depth;
} Parser;

static Range point(double number) {
    return (Range){number, number};
}

static bool is_whole(Range range) {
    return range.low == range.high && range.low == floor(range.low) && fabs(range.low) < 0x1p53;
}

/* Allows for the rounding of one binary operation. Whole numbers need none. */
static Range widened(Range range) {
    if (is_whole(range))
        return range;
    return (Range){range.low - fabs(range.low) * 2 * DBL_EPSILON,
                   range.high + fabs(range.high) * 2 * DBL_EPSILON};
}

static Range spanning(double a, double b, double c, double d) {
    if (isnan(a) || isnan(b) || isnan(c) || isnan(d))
        return UNREADABLE;
    return widened((Range){fmin(fmin(a, b), fmin(c, d)), fmax(fmax(a, b), fmax(c, d))});
}

static Range negate(Range a) {
    return (Range){-a.high, -a.low};
}

static Range multiply(Range a, Range b) {
    return spanning(a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high);
}

static Range divide(Range a, Range b) {
    if (b.low <= 0 && b.high >= 0)
        return UNREADABLE;
    return spanning(a.low / b.low, a.low / b.high, a.high / b.low, a.high / b.high);
}

static Range raise_to(Range a, Range b) {
    if (isnan(a.low) || isnan(b.low) || (a.low == 0 && b.low == 0))
        return UNREADABLE;
    Range result =
        spanning(pow(a.low, b.low), pow(a.low, b.high), pow(a.high, b.low), pow(a.high, b.high));
    if (a.low < 0 && a.high > 0 && result.low > 0)
        result.low = 0;
    return result;
}

/* The product of `count` whole numbers down from `top`, each divided by its place if `choose`. */
static Range falling_product(Range top, Range count, bool choose) {
    if (!is_whole(top) || !is_whole(count) || count.low < 0 || count.low > LARGEST_FACTORIAL)
        return UNREADABLE;
    Range result = point(1);
    for (int i = 0; i < (int)count.low; i++)
        result = divide(multiply(result, point(top.low - i)), point(choose ? i + 1 : 1));
    return result;
}

static bool is_next(const Parser *parser, TermKind kind) {
    return parser->at < parser->end && parser->at->kind == kind;
}

static bool accept(Parser *parser, TermKind kind) {
    bool found = is_next(parser, kind);
    parser->at += found;
    return found;
}

static Range number(const Parser *parser, const Term *term) {
    if (parser->reading == READ_AS_BINARY)
        return strspn(term->text, "01") == term->length
                   ? point((double)strtoull(term->text, NULL, 2))
                   : UNREADABLE;
    double printed = parser->reading == READ_AS_COMPUTED ? term->exact : term->number;
    double exact = parser->pinned ? printed : term->exact;
    Range range = {fmin(printed, exact), fmax(printed, exact)};
    if (parser->reading == READ_AS_ROUNDED && !parser->pinned && term->is_decimal &&
        term->significant >= 3)
        range = (Range){range.low - term->unit * UNDER_HALF, range.high + term->unit * UNDER_HALF};
    if (term->is_cut)
        range = (Range){range.low - term->unit / 2, range.high + term->unit};
    return widened(range);
}

/* The digits in brackets repeat for ever, or are the uncertainty of a longer number. */
static Range number_with_brackets(Parser *parser, const Term *term) {
    const Term *digits = term + 2;
    parser->at += 3;
    double repeating = term->number + term->unit * digits->number / (pow(10, digits->length) - 1);
    if (term->significant <= (int)digits->length)
        return widened(point(repeating));
    return widened(
        (Range){term->number - term->unit / 2, fmax(repeating, term->number + term->unit / 2)});
}

static bool has_brackets(const Parser *parser, const Term *term) {
    return term->is_decimal && parser->end - term > 3 && term_is(term + 1, "(") &&
           !term[1].spaced && term[2].kind == TERM_NUMBER && !term[2].is_decimal &&
           term_is(term + 3, ")");
}

static Range quotient(Parser *parser, const Term *sign, Range a, Range b) {
    parser->divided_by_zero |= b.low == 0 && b.high == 0 && (a.low > 0 || a.high < 0);
    bool truncates = parser->reading == READ_AS_QUOTIENTS ||
                     (parser->reading == READ_AS_C && term_is(sign, "/"));
    return truncates && is_whole(a) && is_whole(b) ? point(trunc(a.low / b.low)) : divide(a, b);
}

static Range sum(Parser *parser);
static Range primary(Parser *parser);

static Range bracket(Parser *parser) {
    static const char pairs[] = "()[]{}";
    char closer = strchr(pairs, *parser->at[-1].text)[1];
    Range inside = sum(parser);
    return accept(parser, TERM_CLOSE) && *parser->at[-1].text == closer ? inside : UNREADABLE;
}

static Range root(Parser *parser) {
    bool has_degree = is_next(parser, TERM_OPEN) && term_is(parser->at, "[");
    Range degree = has_degree ? primary(parser) : point(2);
    return raise_to(primary(parser), divide(point(1), degree));
}

static Range compound(Parser *parser, const Term *term) {
    TermKind kind = term->kind;
    if (kind == TERM_OPEN)
        return bracket(parser);
    if (kind == TERM_ROOT)
        return root(parser);
    if (kind != TERM_FRACTION && kind != TERM_BINOMIAL)
        return UNREADABLE;
    Range top = primary(parser), bottom = primary(parser);
    return kind == TERM_FRACTION ? quotient(parser, term, top, bottom)
                                 : falling_product(top, bottom, true);
}

static Range primary(Parser *parser) {
    if (parser->at == parser->end || parser->depth > DEEPEST_BRACKET)
        return UNREADABLE;
    const Term *term = parser->at++;
    if (term->kind == TERM_NUMBER)
        return parser->reading == READ_AS_SHORTHAND && has_brackets(parser, term)
                   ? number_with_brackets(parser, term)
                   : number(parser, term);
    parser->depth++;
    Range result = compound(parser, term);
    parser->depth--;
    return result;
}

static Range suffixed(Parser *parser) {
    Range result = primary(parser);
    if (accept(parser, TERM_FACTORIAL))
        return falling_product(result, result, false);
    return accept(parser, TERM_PERCENT) ? divide(result, point(100)) : result;
}

static Range exponent(Parser *parser) {
    if (accept(parser, TERM_RAISED))
        return point(parser->at[-1].number);
    parser->at++;
    return accept(parser, TERM_MINUS) ? negate(primary(parser)) : primary(parser);
}

static Range power(Parser *parser) {
    Parser again = *parser;
    Range base = suffixed(parser);
    if (!is_next(parser, TERM_RAISED) && !is_next(parser, TERM_POWER))
        return base;
    bool may_be_xor = is_next(parser, TERM_POWER) && !parser->at->in_math;
    Range degree = exponent(parser);
    if (parser->reading == READ_AS_C && may_be_xor && is_whole(base) && is_whole(degree))
        return point((double)((int64_t)base.low ^ (int64_t)degree.low));
    Range result = raise_to(base, degree);
    /* If 1.01 could be a rounded number in 1.01^365, any result from 6 to 229 would do. */
    bool is_wide =
        fabs(degree.low) > 3 && result.high - result.low > fabs(result.low) * WIDEST_POWER;
    again.pinned = true;
    return is_wide && !parser->pinned ? power(&again) : result;
}

static Range signed_power(Parser *parser) {
    if (accept(parser, TERM_MINUS))
        return negate(power(parser));
    accept(parser, TERM_PLUS);
    return power(parser);
}

/* 2(3 + 4) and 2√3 are products. 2\frac12 may be a mixed number, and in prose "5 (2)" a note. */
static bool starts_factor(const Parser *parser) {
    const Term *term = parser->at;
    if (is_next(parser, TERM_FRACTION))
        return term[-1].kind != TERM_NUMBER;
    return is_next(parser, TERM_ROOT) || is_next(parser, TERM_BINOMIAL) ||
           (is_next(parser, TERM_OPEN) && !term_is(term, "{") && (term->in_math || !term->spaced));
}

static Range divisor(Parser *parser) {
    Range result = signed_power(parser);
    const Term *next = parser->at;
    bool is_scaled = parser->reading == READ_AS_SHORTHAND && parser->end - next > 2 &&
                     term_starts_power_of_ten(next + 1) && accept(parser, TERM_TIMES);
    return is_scaled ? multiply(result, power(parser)) : result;
}

static Range product(Parser *parser) {
    Range result = signed_power(parser);
    for (bool divided = false; !isnan(result.low);) {
        if (accept(parser, TERM_TIMES)) {
            result = multiply(result, signed_power(parser));
        } else if (accept(parser, TERM_DIVIDE)) {
            const Term *sign = parser->at - 1;
            result = quotient(parser, sign, result, divisor(parser));
            divided = true;
        } else if (starts_factor(parser) && !divided) { /* people disagree about 6/2(1 + 2) */
            result = multiply(result, power(parser));
        } else {
            break;
        }
    }
    return result;
}

static Range sum(Parser *parser) {
    Range result = product(parser);
    while (accept(parser, TERM_PLUS) || accept(parser, TERM_MINUS)) {
        Range next = parser->at[-1].kind == TERM_MINUS ? negate(product(parser)) : product(parser);
        result = widened((Range){result.low + next.low, result.high + next.high});
    }
    return result;
}

bool arithmetic_evaluate(Side side, Reading reading, Range *result) {
    bool whole_only = reading == READ_AS_C || reading == READ_AS_QUOTIENTS;
    for (const Term *term = side.first; whole_only && term < side.end; term++)
        if (term->is_decimal)
            return false;
    Parser parser = {.at = side.first, .end = side.end, .reading = reading};
    *result = sum(&parser);
    return parser.at == side.end && isfinite(result->low) && isfinite(result->high);
}

bool arithmetic_divides_by_zero(Side side) {
    Parser parser = {.at = side.first, .end = side.end};
    sum(&parser);
    return parser.divided_by_zero;
}

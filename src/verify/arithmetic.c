/*   sum     = product {("+" | "−") product}
 *   product = signed {("×" | "÷") signed | power that starts with a bracket or a root}
 *   signed  = ["+" | "−"] power
 *   power   = primary ["!" | "%" | "²"] ["^" ["−"] primary]
 *   primary = number | "(" sum ")" | fraction | binomial | root
 *
 * Whatever cannot be read evaluates to NaN, which spreads to the result. */
#include "verify/arithmetic.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { DEEPEST_BRACKET = 32, LARGEST_FACTORIAL = 170 };

#define UNREADABLE ((Range){NAN, NAN})

typedef struct {
    const Term *at, *end;
    Reading reading;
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
    Range range = {fmin(term->number, term->exact), fmax(term->number, term->exact)};
    if (parser->reading == READ_AS_ROUNDED && term->is_decimal && term->significant >= 3)
        range = (Range){range.low - term->unit / 2, range.high + term->unit / 2};
    if (term->is_cut)
        range = (Range){range.low - term->unit / 2, range.high + term->unit};
    return widened(range);
}

static Range quotient(const Parser *parser, Range a, Range b) {
    bool truncates = parser->reading == READ_AS_C && is_whole(a) && is_whole(b);
    return truncates ? point(trunc(a.low / b.low)) : divide(a, b);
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

static Range compound(Parser *parser, TermKind kind) {
    if (kind == TERM_OPEN)
        return bracket(parser);
    if (kind == TERM_ROOT)
        return root(parser);
    if (kind != TERM_FRACTION && kind != TERM_BINOMIAL)
        return UNREADABLE;
    Range top = primary(parser), bottom = primary(parser);
    return kind == TERM_FRACTION ? quotient(parser, top, bottom)
                                 : falling_product(top, bottom, true);
}

static Range primary(Parser *parser) {
    if (parser->at == parser->end || parser->depth > DEEPEST_BRACKET)
        return UNREADABLE;
    const Term *term = parser->at++;
    if (term->kind == TERM_NUMBER)
        return number(parser, term);
    parser->depth++;
    Range result = compound(parser, term->kind);
    parser->depth--;
    return result;
}

static Range suffixed(Parser *parser) {
    Range result = primary(parser);
    if (accept(parser, TERM_FACTORIAL))
        return falling_product(result, result, false);
    if (accept(parser, TERM_PERCENT))
        return divide(result, point(100));
    return accept(parser, TERM_RAISED) ? raise_to(result, point(parser->at[-1].number)) : result;
}

static Range power(Parser *parser) {
    Range base = suffixed(parser);
    if (!accept(parser, TERM_POWER))
        return base;
    bool in_prose = !parser->at[-1].in_math;
    Range exponent = accept(parser, TERM_MINUS) ? negate(primary(parser)) : primary(parser);
    if (parser->reading == READ_AS_C && in_prose && is_whole(base) && is_whole(exponent))
        return point((double)((int64_t)base.low ^ (int64_t)exponent.low));
    return raise_to(base, exponent);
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

static Range product(Parser *parser) {
    Range result = signed_power(parser);
    for (bool divided = false; !isnan(result.low);) {
        if (accept(parser, TERM_TIMES)) {
            result = multiply(result, signed_power(parser));
        } else if (accept(parser, TERM_DIVIDE)) {
            result = quotient(parser, result, signed_power(parser));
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
    for (const Term *term = side.first; reading == READ_AS_C && term < side.end; term++)
        if (term->is_decimal)
            return false;
    Parser parser = {side.first, side.end, reading, 0};
    *result = sum(&parser);
    return parser.at == side.end && isfinite(result->low) && isfinite(result->high);
}

#include "verify/audit.h"

#include "base/number.h"
#include "verify/units.h"

#include <math.h>
#include <string.h>

/* An expression, and the side that gives its result. */
typedef struct {
    Side work, result;
    const Term *literal; /* the result's number, unless the result is an expression too */
    double worked, stated;
    double unit; /* the worth of the literal's last digit, or 0 */
    bool about;
} Equation;

static double middle(Range range) {
    return range.low / 2 + range.high / 2;
}

static double last_digit_worth(const Term *literal, double value) {
    if (!literal)
        return 0;
    return literal->number == 0 ? literal->unit : literal->unit * fabs(value / literal->number);
}

/* The result is the side that is a literal: of two, the one with fewer digits. */
static bool read_equation(const Link *link, Equation *equation) {
    Range left, right;
    if (!arithmetic_evaluate(link->left, READ_AS_TYPED, &left) ||
        !arithmetic_evaluate(link->right, READ_AS_TYPED, &right))
        return false;
    const Term *left_literal = side_literal(link->left), *literal = side_literal(link->right);
    double left_unit = last_digit_worth(left_literal, middle(left));
    double unit = last_digit_worth(literal, middle(right));
    bool about = link->relation->kind == TERM_ABOUT;
    if (left_literal && (!literal || (left_unit > unit && left_literal + 1 == link->left.end)))
        *equation = (Equation){link->right,  link->left, left_literal, middle(right),
                               middle(left), left_unit,  about};
    else
        *equation =
            (Equation){link->left, link->right, literal, middle(left), middle(right), unit, about};
    return true;
}

/* 20/3 = 7 has to round, but 0.26 × 12 = 3 would be a slip. */
static double rounding_slack(const Equation *equation, bool converted) {
    const Term *literal = equation->literal;
    if (!literal || literal->is_cut)
        return 0;
    double shifted = equation->worked * 1e4;
    bool is_inexact = converted ? literal->significant == 2 /* 2048 × 16384 = 34 MB */
                                : fabs(shifted - round(shifted)) > 1e-6;
    bool may_round = equation->about || literal->is_decimal || literal + 1 < equation->result.end ||
                     literal->significant >= 3 || is_inexact;
    return may_round ? equation->unit / 2 * (1 + 1e-9) : 0;
}

/* Whether the result is the work times `factor`. */
static bool agrees(const Equation *equation, Reading reading, double factor) {
    Range work, result;
    bool as_typed = equation->literal && reading != READ_AS_BINARY;
    if (!arithmetic_evaluate(equation->work, reading, &work) ||
        !arithmetic_evaluate(equation->result, as_typed ? READ_AS_TYPED : reading, &result))
        return false;
    double slack = rounding_slack(equation, factor != 1);
    if (factor != 1)
        slack += fabs(equation->stated) * 1e-12;
    return work.low * factor <= result.high + slack && work.high * factor >= result.low - slack;
}

static bool has_term(Side side, TermKind kind) {
    for (const Term *term = side.first; term < side.end; term++)
        if (term->kind == kind)
            return true;
    return false;
}

static bool agrees_in_another_unit(const Link *link, const Equation *equation) {
    if (!link->unit || equation->stated == 0 || has_term(equation->result, TERM_POWER))
        return false;
    Factors factors = unit_conversions(link->unit, link->terms);
    for (size_t i = 0; i < factors.count; i++)
        if (agrees(equation, READ_AS_TYPED, factors.items[i]))
            return true;
    return false;
}

/* "9.8 × 72 = 710 N": a product of measurements keeps as many digits as the shortest of them. */
static bool keeps_significant_digits(const Link *link, const Equation *equation) {
    const Term *literal = equation->literal;
    if (!literal || literal->is_decimal || !link->unit || !unit_is_symbol(link->unit) ||
        has_term(equation->work, TERM_PLUS) || has_term(equation->work, TERM_MINUS))
        return false;
    int digits = literal->significant;
    bool is_measured = false;
    for (const Term *term = equation->work.first; term < equation->work.end; term++) {
        is_measured |= term->is_decimal;
        if (term->kind == TERM_NUMBER && term->significant >= 2 && term->significant < digits)
            digits = term->significant;
    }
    double unit = equation->unit * pow(10, literal->significant - digits);
    return is_measured && digits < literal->significant && fmod(equation->stated, unit) == 0 &&
           fabs(equation->worked - equation->stated) <= unit / 2;
}

/* "1/4 × 100 = 25%", "80 + 10% = 88" */
static bool is_loose_percentage(const Equation *equation) {
    bool in_work = has_term(equation->work, TERM_PERCENT);
    if (has_term(equation->result, TERM_PERCENT))
        return !in_work && agrees(equation, READ_AS_TYPED, 0.01);
    return in_work && (has_term(equation->work, TERM_PLUS) || has_term(equation->work, TERM_MINUS));
}

static bool has_one_digit(double number) {
    double leading = fabs(number) / pow(10, floor(log10(fabs(number))));
    return fabs(leading - round(leading)) < 1e-9;
}

/* An approximation may be cut short, be a few per cent off if it is whole or has one digit, or give
 * only the order of a large or small number. */
static bool is_fair_approximation(const Equation *equation) {
    double worked = equation->worked, stated = equation->stated, gap = fabs(worked - stated);
    if (gap < equation->unit && fabs(stated) < fabs(worked))
        return true;
    const Term *literal = equation->literal;
    if (literal && literal->is_decimal && literal->significant >= 2)
        return false;
    bool is_order = stated != 0 && (fabs(stated) >= 1e3 || fabs(stated) <= 1e-3);
    if (is_order && has_one_digit(stated) && worked / stated > 0.1 && worked / stated < 10)
        return !literal || literal->number == 1 || gap < fabs(stated) / 2;
    return gap <= fabs(worked) / 10;
}

/* 2^{10} = 10^3, as engineers have it. */
static bool is_round_power(const Equation *equation) {
    return term_starts_power_of_ten(equation->result.first) && has_one_digit(equation->stated) &&
           fabs(equation->worked - equation->stated) < equation->stated / 10;
}

/* "ages 10–19 = 35 people" */
static bool is_range(const Equation *equation) {
    const Term *dash = equation->work.first + 1;
    return dash + 2 == equation->work.end && dash->kind == TERM_MINUS && !dash->in_math &&
           !dash->spaced && equation->worked < 0 && equation->stated > 0;
}

static bool is_congruence(const Equation *equation, double modulus) {
    double worked = round(equation->worked), stated = round(equation->stated);
    if (modulus == 0)
        return false;
    if (isnan(modulus) || fabs(worked) > 0x1p53 || has_term(equation->work, TERM_DIVIDE) ||
        worked != equation->worked)
        return equation->literal && (stated < worked || worked < 0 || worked != equation->worked);
    return fmod(worked - stated, modulus) == 0;
}

/* A numeral such as 1101 or 0.11. */
static bool has_binary_numeral(Side side) {
    for (const Term *term = side.first; term < side.end; term++)
        if (term->kind == TERM_NUMBER && term->length > 2 &&
            strspn(term->text, "01.,") >= term->length)
            return true;
    return false;
}

/* "255 + 1 = 0", in the fewest bits that hold the result, and a byte at least. */
static bool wraps_around(const Equation *equation) {
    double size = 256;
    while (size <= fabs(equation->stated))
        size *= 2;
    return equation->literal && fmod(equation->worked - equation->stated, size) == 0;
}

static bool agrees_in_its_setting(Setting setting, const Equation *equation) {
    return setting.has_base || is_congruence(equation, setting.modulus) ||
           (setting.has_remainder && agrees(equation, READ_AS_QUOTIENTS, 1)) ||
           (setting.is_binary && has_binary_numeral(equation->result)) ||
           ((setting.has_width || setting.is_binary) && wraps_around(equation));
}

static bool has_other_meaning(const Link *link, const Equation *equation) {
    return link->doubtful || (equation->literal && agrees(equation, READ_AS_C, 1)) ||
           agrees(equation, READ_AS_BINARY, 1) || agrees_in_its_setting(link->setting, equation) ||
           is_loose_percentage(equation) || is_round_power(equation) || is_range(equation) ||
           agrees_in_another_unit(link, equation) || keeps_significant_digits(link, equation) ||
           (equation->about && is_fair_approximation(equation));
}

static const char *side_text(Arena *arena, Side side) {
    Buffer out = {.arena = arena};
    for (const Term *term = side.first; term < side.end; term++) {
        if (term->spaced && out.length)
            buffer_add_char(&out, ' ');
        buffer_add_bytes(&out, term->text, term->length);
    }
    return buffer_text(&out);
}

static Span side_span(Side side) {
    Span span = term_span(side.first), last = term_span(side.end - 1);
    if (last.source == span.source && last.end > span.end)
        span.end = last.end;
    return span;
}

/* With enough digits to tell it from `other`, and to show how it rounds to `unit`. */
static const char *worked_text(Arena *arena, double number, double other, double unit,
                               const Language *language) {
    double finest = fmin(fabs(number - other), unit > 0 ? unit : INFINITY);
    double digits = fmin(fmax(ceil(log10(fabs(number) / finest)) + 2, 6), 15);
    return number_format(arena, real_scalar(number), arena_printf(arena, "%%.%dg", (int)digits),
                         language, NOTATION_TEXT);
}

static Diagnostic *report_difference(const Context *context, Severity severity,
                                     const Equation *equation, const Language *language) {
    Arena *arena = context->arena;
    const char *result = side_text(arena, equation->result);
    if (!equation->literal)
        result = arena_printf(arena, "%s, which is %s", result,
                              worked_text(arena, equation->stated, equation->worked, 0, language));
    const char *worked =
        worked_text(arena, equation->worked, equation->stated, equation->unit, language);
    return report(context->diagnostics, severity, side_span(equation->result),
                  severity == SEVERITY_NOTE
                      ? "this holds only if its operands are rounded: as typed, %s is %s, not %s"
                      : "wrong arithmetic: %s is %s, not %s",
                  side_text(arena, equation->work), worked, result);
}

static void hint_at_exemption(Diagnostic *diagnostic) {
    add_hint(diagnostic, "if it is meant, mark it as in [$1 + 1 = 0$]{.unchecked}");
}

/* "6/0 = 2". Some define 1/0 as 0, and 1/0 = 2/0 states no number. */
static void audit_division(const Context *context, const Link *link, Side work, Side result) {
    Range value;
    if (link->doubtful || !arithmetic_divides_by_zero(work) ||
        !arithmetic_evaluate(result, READ_AS_TYPED, &value) || value.low == 0)
        return;
    hint_at_exemption(report_error(context->diagnostics, side_span(work),
                                   "wrong arithmetic: %s divides by zero",
                                   side_text(context->arena, work)));
}

void audit_link(const Context *context, const Link *link, const Language *language) {
    Equation equation;
    if (!read_equation(link, &equation)) {
        audit_division(context, link, link->left, link->right);
        audit_division(context, link, link->right, link->left);
        return;
    }
    bool holds = agrees(&equation, READ_AS_TYPED, 1) || agrees(&equation, READ_AS_COMPUTED, 1) ||
                 agrees(&equation, READ_AS_SHORTHAND, 1);
    if (holds || agrees(&equation, READ_AS_ROUNDED, 1)) {
        for (Term *term = link->left.first; term < link->right.end; term++)
            term->audited = true;
        if (!holds)
            report_difference(context, SEVERITY_NOTE, &equation, language);
    } else if (!has_other_meaning(link, &equation)) {
        /* 0.99^{100} ≈ 0.368 may well be meant, as the limit 1/e. */
        bool close = equation.about &&
                     fabs(equation.worked - equation.stated) <= fabs(equation.worked) / 100;
        hint_at_exemption(report_difference(context, close ? SEVERITY_WARNING : SEVERITY_ERROR,
                                            &equation, language));
    }
}

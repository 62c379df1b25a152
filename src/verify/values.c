#include "verify/values.h"

#include "verify/claim.h"

#include <math.h>
#include <string.h>

enum { MORE_DIGITS = 3 };

const char *value_printed(Arena *arena, const Value *value, const Language *language,
                          Notation notation) {
    if (!value->claim)
        return number_format(arena, value->result, value->format, language, notation);
    if (value->varied)
        return claim_format(arena, value->claim, value->result, language, notation);
    Claim claim = claim_read(value->claim, value->result.kind, language);
    return claim_show(arena, &claim, notation);
}

bool value_is_sound(Arena *arena, const Value *value, const Language *language) {
    if (!value->computed || !value->claim || value->varied)
        return value->computed;
    Claim claim = claim_read(value->claim, value->result.kind, language);
    return claim_holds(arena, &claim, value->result);
}

void report_look_alike(const Context *context, Span span, Bytes number, const char *letter) {
    add_hint(report_error(context->diagnostics, span, "'%.*s' has %s in place of a zero",
                          (int)number.length, number.data, numeral_letter_name(letter)),
             "type the digit 0");
}

static void report_unreadable(const Context *context, const Value *value, const Claim *claim) {
    const char *digits = claim->sign.data + claim->sign.length;
    size_t letter, length = numeral_look_alike(digits, &letter);
    if (length) {
        report_look_alike(context, value->claim_span, (Bytes){digits, length}, digits + letter);
        return;
    }
    const char *fitting = claim_retype(
        context->arena, &(Claim){.typed = "", .language = claim->language}, value->result, 0);
    const char *mark = claim->language->decimal_mark == '.' ? "point" : "comma";
    NumeralForm form = claim->numeral.form;
    const char *why =
        form == NUMERAL_AMBIGUOUS || form == NUMERAL_FOREIGN
            ? arena_printf(context->arena,
                           "is ambiguous: this chapter's language writes a decimal %s", mark)
            : "is not a number that weft can read";
    add_hint(report_error(context->diagnostics, value->claim_span, "the claim '%s' %s",
                          value->claim, why),
             "`%s` is %s; a unit or other words go after the closing backtick", value->expression,
             fitting);
}

static void report_false(const Context *context, const Value *value, const Claim *claim) {
    const char *computed = claim_retype(context->arena, claim, value->result, MORE_DIGITS);
    Diagnostic *error =
        report_error(context->diagnostics, value->claim_span, "the text says %s, but `%s` is %s",
                     value->claim, value->expression, computed);
    double number = scalar_number(value->result);
    if (value->result.kind != SCALAR_TEXT && !isfinite(number))
        add_hint(error, "look for a division by zero or an overflow");
    else if (value->result.kind == SCALAR_TEXT && strpbrk(value->result.text, "\r\n"))
        add_hint(error, "a claim cannot hold a line end; print the string in a cell");
    else if (claim_is_exact(claim) && claim->number == 0 && fabs(number) <= 0.5)
        add_hint(error, "0 claims exactly zero; for about zero write ~0, or 0.000 for zero to "
                        "three decimals");
    else if (claim_is_exact(claim) && fabs(number - claim->number) <= claim->unit / 2 &&
             value->result.kind == SCALAR_REAL)
        add_hint(error, "a whole number must be exact; write ~%s for a rounded one", value->claim);
    else if (claim->percent.length && fabs(number / 100 - claim->number) <= claim->unit / 2)
        add_hint(error, "a percentage claims a fraction, as 50%% does 0.5; for a value that is "
                        "in percent already, put the %% after the closing backtick");
    else
        add_hint(error, "if the code is right, `weft update` rewrites the claim");
}

static bool check_claim(const Context *context, const Value *value, const Language *language) {
    Claim claim = claim_read(value->claim, value->result.kind, language);
    if (claim.kind == CLAIM_UNREADABLE) {
        report_unreadable(context, value, &claim);
        return false;
    }
    bool can_follow = value->result.kind != SCALAR_REAL || isfinite(value->result.real);
    if ((value->varied && can_follow) || claim_holds(context->arena, &claim, value->result))
        return true;
    report_false(context, value, &claim);
    return false;
}

static bool check_format(const Context *context, const Node *node) {
    const char *format = node->as.value->format;
    const char *problem = format ? number_format_problem(format) : NULL;
    if (problem)
        add_hint(report_error(context->diagnostics, node->span, "'%s' is not a format: %s", format,
                              problem),
                 "a format is one of printf's, as in `{c %%.3f} x`");
    return !problem;
}

static bool check_inserted(const Context *context, const Node *node, const Language *language) {
    const Value *value = node->as.value;
    if (value->result.kind != SCALAR_REAL || isfinite(value->result.real))
        return true;
    const char *name = number_format(context->arena, value->result, NULL, language, NOTATION_TEXT);
    Diagnostic *error =
        report_error(context->diagnostics, node->span, "`%s` is %s", value->expression, name);
    if (node->span.source && value->expression_span.start > node->span.start)
        add_hint(error, "if that is meant, claim it: `{c} %s => %s`", value->expression, name);
    return false;
}

static bool check_condition(const Context *context, const Node *node) {
    const Value *value = node->as.value;
    if (scalar_number(value->result) != 0)
        return true;
    Diagnostic *error =
        report_error(context->diagnostics, node->span, "the text says \"%s\", but `%s` is false",
                     node_plain_text(context->arena, node), value->expression);
    add_hint(error, value->varied ? "it does not hold with these parameters"
                                  : "reword the sentence or mend the code");
    return false;
}

static void show(Arena *arena, const Node *node, const Language *language) {
    Value *value = node->as.value;
    bool tex = node->parent->kind == NODE_MATH;
    value->shown = value->exact = "?";
    if (!value->computed)
        return;
    value->exact = number_exact(arena, value->result);
    value->shown = value_printed(arena, value, language, tex ? NOTATION_TEX : NOTATION_TEXT);
}

void value_verify(const Context *context, const Node *node, const Language *language,
                  Coverage *coverage) {
    const Value *value = node->as.value;
    FOR_EACH_NODE(inner, node) { /* a false condition's message quotes the values within it */
        if (inner->kind == NODE_VALUE)
            show(context->arena, inner, language);
    }
    if (!check_format(context, node) || !value->computed)
        return;
    if (node->kind == NODE_SPAN)
        coverage->conditions += check_condition(context, node);
    else if (!value->claim)
        coverage->computed += check_inserted(context, node, language);
    else if (check_claim(context, value, language))
        ++*(value->varied ? &coverage->computed : &coverage->claimed);
}

#include "verify/claim.h"

#include "base/text.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define ONE_OF(...) ((const char *const[]){__VA_ARGS__, NULL})

static Bytes between(const char *start, const char *end) {
    return (Bytes){start, (size_t)(end - start)};
}

/* Moves past the first of `choices` that stands at `*at`, and gives it. */
static Bytes take(const char **at, const char *const *choices) {
    const char *start = *at;
    for (; *choices && *at == start; choices++)
        if (strncasecmp(start, *choices, strlen(*choices)) == 0)
            *at += strlen(*choices);
    return between(start, *at);
}

static void skip_spaces(const char **at) {
    while (take(at, ONE_OF(" ", "\\,", "\u00A0", "\u202F", "\u2009")).length)
        continue;
}

static Bytes take_sign(const char **at) {
    return take(at, ONE_OF("-", "−", "–", "+"));
}

static bool is_minus(Bytes sign) {
    return sign.length && *sign.data != '+';
}

static bool contains(Bytes part, const char *text) {
    return part.length && memmem(part.data, part.length, text, strlen(text));
}

static bool has_e(const Claim *claim) {
    return claim->power.length == 1;
}

/* Reads "e-5", " \times 10^{-5}" or " × 10⁻⁵"; or, with no numeral before it, "10^{-5}". */
static bool read_power(const char **cursor, Claim *claim) {
    const char *at = *cursor;
    bool bare = claim->numeral.length == 0;
    bool e = !bare && take(&at, ONE_OF("e")).length;
    if (!e) {
        skip_spaces(&at);
        if (!bare && !take(&at, ONE_OF("\\times", "\\cdot", "×", "·", "⋅", "*", "x")).length)
            return false;
        skip_spaces(&at);
        if (!take(&at, ONE_OF("10")).length)
            return false;
    }
    int exponent = 0;
    const char *digits = at, *closer = "";
    size_t raised = e ? 0 : number_read_raised(at, &exponent);
    at += raised;
    if (!raised) {
        Bytes opener = e ? (Bytes){0} : take(&at, ONE_OF("^{", "^(", "^"));
        closer = contains(opener, "{") ? "}" : contains(opener, "(") ? ")" : "";
        digits = at;
        bool negative = is_minus(take_sign(&at));
        size_t count = strspn(at, "0123456789");
        if (!(e || opener.length) || count < 1 || count > 3 ||
            !text_starts_with(at + count, closer))
            return false;
        exponent = (int)strtol(at, NULL, 10) * (negative ? -1 : 1);
        at += count;
    }
    claim->power = between(*cursor, digits);
    claim->exponent = exponent;
    claim->exponent_digits = between(digits, at);
    *cursor = at + strlen(closer);
    claim->power_end = between(at, *cursor);
    return true;
}

/* The power of ten by which the numeral is multiplied. */
static int scale(const Claim *claim) {
    return claim->exponent - (claim->percent.length ? 2 : 0);
}

/* Moves the decimal point in text, which unlike pow() is right even for the smallest doubles. */
static double times_ten_to(double number, int exponent) {
    if (!exponent || !isfinite(number))
        return number;
    char text[48];
    snprintf(text, sizeof text, "%.19e", number);
    char *power = strchr(text, 'e') + 1;
    snprintf(power, 16, "%d", (int)strtol(power, NULL, 10) + exponent);
    return strtod(text, NULL);
}

static ClaimKind read_decimal(const char **at, Claim *claim) {
    if (read_power(at, claim)) {
        claim->numeral = (Numeral){.plain = "1", .significant = 1};
    } else {
        numeral_read(*at, claim->language, &claim->numeral);
        if (!claim->numeral.length || claim->numeral.form != NUMERAL_SOUND)
            return CLAIM_UNREADABLE;
        *at += claim->numeral.length;
        read_power(at, claim);
    }
    const char *end = *at;
    skip_spaces(&end);
    if (take(&end, ONE_OF("%", "\\%")).length) {
        claim->percent = between(*at, end);
        *at = end;
    }
    claim->number = times_ten_to(strtod(claim->numeral.plain, NULL), scale(claim));
    claim->unit = times_ten_to(1, scale(claim) - claim->numeral.decimals);
    return isfinite(claim->number) && isfinite(claim->unit) ? CLAIM_DECIMAL : CLAIM_UNREADABLE;
}

Claim claim_read(const char *typed, ScalarKind kind, const Language *language) {
    Claim claim = {.kind = CLAIM_TEXT, .typed = typed, .language = language};
    if (kind == SCALAR_TEXT)
        return claim;
    const char *at = typed;
    take(&at, ONE_OF("~", "≈", "\\approx"));
    skip_spaces(&at);
    claim.about = between(typed, at);
    claim.sign = take_sign(&at);
    if (take(&at, ONE_OF("nan")).length) {
        claim.kind = CLAIM_NAN;
    } else if (take(&at, ONE_OF("infinity", "inf", "\\infty", "∞")).length) {
        claim.kind = CLAIM_INFINITY;
        claim.number = INFINITY;
    } else if (take(&at, ONE_OF("0x")).length) {
        size_t digits = strspn(at, "0123456789abcdefABCDEF");
        claim.kind = digits && at == typed + 2 ? CLAIM_HEXADECIMAL : CLAIM_UNREADABLE;
        at += digits;
    } else {
        claim.kind = read_decimal(&at, &claim);
    }
    if (*at)
        claim.kind = CLAIM_UNREADABLE;
    if (is_minus(claim.sign))
        claim.number = -claim.number;
    return claim;
}

bool claim_is_exact(const Claim *claim) {
    bool whole = !claim->numeral.decimals && !claim->power.length && !claim->percent.length;
    return claim->kind == CLAIM_DECIMAL && !claim->about.length &&
           (whole || !claim->numeral.length);
}

static bool is_quoted(const char *typed) {
    return *typed == '"' && text_ends_with(typed + 1, "\"");
}

static const char *claimed_text(Arena *arena, const Claim *claim) {
    const char *typed = claim->typed;
    return is_quoted(typed) ? arena_strndup(arena, typed + 1, strlen(typed) - 2) : typed;
}

/* `value` divided by ten to the `exponent`, as C writes it: "-0.46". */
static const char *scaled_digits(Arena *arena, Scalar value, int exponent, int decimals) {
    if (exponent)
        value = real_scalar(times_ten_to(scalar_number(value), -exponent));
    return number_format(arena, value, arena_printf(arena, "%%.%df", decimals), language_find("en"),
                         NOTATION_TEX);
}

static const char *retype_hexadecimal(Arena *arena, const Claim *claim, Scalar value) {
    const char *digits = claim->typed + 2;
    const char *format = arena_printf(arena, "%.2s%%.%zu%c", claim->typed, strlen(digits),
                                      strpbrk(digits, "ABCDEF") ? 'X' : 'x');
    double number = scalar_number(value);
    bool fits =
        value.kind != SCALAR_REAL || (number == floor(number) && number >= 0 && number <= 0x1p53);
    return fits ? number_format(arena, value, format, claim->language, NOTATION_TEXT) : NULL;
}

static bool decimal_holds(Arena *arena, const Claim *claim, Scalar value) {
    double number = scalar_number(value), gap = fabs(number - claim->number);
    if (!isfinite(number))
        return false;
    if (claim_is_exact(claim) && (value.kind == SCALAR_REAL || claim->power.length))
        return gap <= 1e-12 * fabs(claim->number);

    /* Digits are compared, not doubles, so that even the twentieth one counts. */
    const char *digits = scaled_digits(arena, value, scale(claim), claim->numeral.decimals);
    const char *typed = claim->numeral.plain;
    if ((*digits == '-') == (claim->number < 0) &&
        text_equal(digits + strspn(digits, "-0"), typed + strspn(typed, "0")))
        return true;
    /* A decimal tie such as 0.74375 is a few bits off in binary, and a float has fewer bits. */
    bool from_float = fabs(number) < FLT_MAX && (float)number == number;
    double slack =
        fmin((from_float ? FLT_EPSILON : 8 * DBL_EPSILON) * fabs(number), claim->unit / 1000);
    return fabs(gap - claim->unit / 2) <= slack;
}

bool claim_holds(Arena *arena, const Claim *claim, Scalar value) {
    switch (claim->kind) {
    case CLAIM_DECIMAL:
        return decimal_holds(arena, claim, value);
    case CLAIM_HEXADECIMAL: {
        const char *digits = retype_hexadecimal(arena, claim, value);
        return digits && strcasecmp(digits, claim->typed) == 0;
    }
    case CLAIM_INFINITY:
        return scalar_number(value) == claim->number;
    case CLAIM_NAN:
        return isnan(scalar_number(value));
    case CLAIM_TEXT:
        return text_equal(claimed_text(arena, claim), value.text);
    default:
        return false;
    }
}

static void add_part(Buffer *out, Bytes part) {
    buffer_add_bytes(out, part.data, part.length);
}

static const char *part_text(Arena *arena, Bytes part) {
    return part.length ? arena_strndup(arena, part.data, part.length) : "";
}

/* Adds unsigned digits as C writes them, with other marks and the claim's way with ".5". */
static void add_digits(Buffer *out, const Claim *claim, const char *digits, const char *separator,
                       const char *mark) {
    size_t whole = strcspn(digits, ".e");
    bool starts_with_mark =
        claim->numeral.mark.length && claim->numeral.length == 1 + (size_t)claim->numeral.decimals;
    if (!starts_with_mark || !text_starts_with(digits, "0."))
        number_add_grouped(out, digits, whole, separator);
    if (digits[whole] == '.') {
        buffer_add(out, mark);
        buffer_add_bytes(out, digits + whole + 1, strcspn(digits + whole + 1, "e"));
    }
}

static const char *typed_minus(const Claim *claim) {
    return strstr(claim->typed, "−") ? "−" : strstr(claim->typed, "–") ? "–" : "-";
}

static void add_typed_digits(Buffer *out, const Claim *claim, const char *digits) {
    enum { WIDEST_PADDING = 20 }; /* the digits of a 64-bit number */
    if (*digits == '-')
        buffer_add(out, typed_minus(claim));
    else if (contains(claim->sign, "+"))
        buffer_add_char(out, '+');
    const char *mark = claim->numeral.mark.length ? part_text(out->arena, claim->numeral.mark)
                                                  : (char[]){claim->language->decimal_mark, '\0'};
    digits += *digits == '-';
    const char *typed = claim->numeral.plain; /* 007 stays three digits wide */
    size_t width = *typed == '0' ? strcspn(typed, ".") : 0;
    for (size_t i = strcspn(digits, ".e"); i < width && i < WIDEST_PADDING; i++)
        buffer_add_char(out, '0');
    add_digits(out, claim, digits, part_text(out->arena, claim->numeral.separator), mark);
}

static void add_typed_power(Buffer *out, const Claim *claim, int exponent) {
    Bytes typed = claim->exponent_digits;
    add_part(out, claim->power);
    if (!has_e(claim) && !contains(claim->power, "^")) {
        number_add_raised(out, exponent);
        return;
    }
    const char *digits = typed.data;
    take_sign(&digits);
    const char *sign = exponent < 0 ? typed_minus(claim) : contains(typed, "+") ? "+" : "";
    int width = *digits == '0' ? (int)(typed.data + typed.length - digits) : 1;
    buffer_printf(out, "%s%0*d", sign, width, abs(exponent));
    add_part(out, claim->power_end);
}

/* For a value that the typed precision cannot state, such as 16.4 where "16" was typed. */
static const char *retype_afresh(Arena *arena, const Claim *claim, Scalar value, int digits) {
    double number = scalar_number(value);
    bool whole = value.kind != SCALAR_REAL || (number == floor(number) && fabs(number) <= 0x1p53);
    const char *text =
        whole ? scaled_digits(arena, value, 0, 0) : arena_printf(arena, "%.*g", digits, number);
    const char *exponent = strchr(text, 'e');
    Buffer out = {.arena = arena};
    if (!whole && !strpbrk(text, ".e"))
        buffer_add_char(&out, '~');
    add_typed_digits(&out, claim, text);
    if (exponent)
        buffer_printf(&out, "e%ld", strtol(exponent + 1, NULL, 10));
    return buffer_text(&out);
}

static const char *retype_decimal(Arena *arena, const Claim *claim, Scalar value, int more_digits) {
    int decimals = claim->numeral.decimals + more_digits, exponent = claim->exponent;
    int percent = scale(claim) - exponent;
    /* 3.5e-5 moves its exponent to keep one digit before the mark; 35e-6 keeps its exponent. */
    if (claim->power.length && claim->numeral.significant == claim->numeral.decimals + 1) {
        const char *text = arena_printf(arena, "%.*e", decimals, scalar_number(value));
        exponent = (int)strtol(strchr(text, 'e') + 1, NULL, 10) - percent;
    }
    Buffer out = {.arena = arena};
    if (!more_digits)
        add_part(&out, claim->about);
    if (claim->numeral.length)
        add_typed_digits(&out, claim, scaled_digits(arena, value, exponent + percent, decimals));
    else if (scalar_number(value) < 0)
        buffer_add(&out, typed_minus(claim));
    if (claim->power.length)
        add_typed_power(&out, claim, exponent);
    add_part(&out, claim->percent);
    return buffer_text(&out);
}

static const char *retype_text(Arena *arena, const Claim *claim, const char *text) {
    bool bare = *text && !is_quoted(text) && text_equal(text_trim(arena, text, strlen(text)), text);
    return bare && !is_quoted(claim->typed) ? text : arena_printf(arena, "\"%s\"", text);
}

const char *claim_retype(Arena *arena, const Claim *claim, Scalar value, int more_digits) {
    if (value.kind == SCALAR_TEXT)
        return retype_text(arena, claim, value.text);
    if (!isfinite(scalar_number(value)))
        return number_format(arena, value, NULL, claim->language, NOTATION_TEXT);
    const char *text = NULL;
    if (claim->kind == CLAIM_HEXADECIMAL)
        text = retype_hexadecimal(arena, claim, value);
    else if (claim->kind == CLAIM_DECIMAL && (claim->numeral.length || !more_digits))
        text = retype_decimal(arena, claim, value, claim_is_exact(claim) ? 0 : more_digits);
    if (text) {
        Claim retyped = claim_read(text, value.kind, claim->language);
        if (claim_holds(arena, &retyped, value))
            return text;
    }
    return retype_afresh(arena, claim, value, more_digits ? DBL_DIG : 6);
}

static const char *shown_mark(Bytes mark, Notation notation) {
    bool tex = notation == NOTATION_TEX;
    char meaning = numeral_mark_meaning(mark);
    if (!mark.length)
        return "";
    if (meaning == ' ')
        return tex ? "\\," : "\u00A0";
    return meaning == '.' ? "." : tex ? "{,}" : ",";
}

static void add_shown_power(Buffer *out, const Claim *claim, Notation notation) {
    bool dot = contains(claim->power, "cdot") || contains(claim->power, "·") ||
               contains(claim->power, "⋅");
    if (notation == NOTATION_TEX) {
        const char *times = !claim->numeral.length ? "" : dot ? " \\cdot " : " \\times ";
        buffer_printf(out, "%s10^{%d}", times, claim->exponent);
    } else if (has_e(claim)) {
        add_part(out, claim->power);
        add_part(out, claim->exponent_digits);
    } else {
        if (claim->numeral.length)
            buffer_add(out, dot ? "\u00A0·\u00A0" : "\u00A0×\u00A0");
        buffer_add(out, "10");
        number_add_raised(out, claim->exponent);
    }
}

const char *claim_show(Arena *arena, const Claim *claim, Notation notation) {
    if (claim->kind != CLAIM_DECIMAL) {
        Scalar value = {SCALAR_REAL, .real = claim->kind == CLAIM_NAN ? NAN : claim->number};
        if (claim->kind != CLAIM_NAN && claim->kind != CLAIM_INFINITY)
            value = (Scalar){SCALAR_TEXT, .text = claimed_text(arena, claim)};
        return number_format(arena, value, NULL, claim->language, notation);
    }
    bool tex = notation == NOTATION_TEX;
    const Numeral *numeral = &claim->numeral;
    Buffer out = {.arena = arena};
    if (claim->sign.length && claim->number != 0)
        buffer_add(&out, claim->number > 0 ? "+" : tex ? "-" : "−");
    if (numeral->length)
        add_digits(&out, claim, numeral->plain, shown_mark(numeral->separator, notation),
                   shown_mark(numeral->mark, notation));
    if (claim->power.length)
        add_shown_power(&out, claim, notation);
    if (claim->percent.length > (contains(claim->percent, "\\%") ? 2U : 1U))
        buffer_add(&out, tex ? "\\," : "\u00A0");
    if (claim->percent.length)
        buffer_add(&out, tex ? "\\%" : "%");
    return buffer_text(&out);
}

/* A rate of 0.25 or 0.04 must not be printed as 0.2 or 0.0 only because 0.5 was typed. */
static int digits_to_add(Arena *arena, const Claim *claim, Scalar value) {
    if (claim->kind != CLAIM_DECIMAL || !claim->numeral.decimals || claim->about.length)
        return 0;
    for (int more = 0; more <= 3; more++) {
        Claim longer =
            claim_read(claim_retype(arena, claim, value, more), value.kind, claim->language);
        if (fabs(longer.number - scalar_number(value)) <= fabs(longer.number) * 1e-12) {
            bool is_tie = more == 1 && text_ends_with(longer.numeral.plain, "5");
            return is_tie || longer.numeral.significant <= 2 ? more : 0;
        }
    }
    return 0;
}

const char *claim_format(Arena *arena, const char *typed, Scalar value, const Language *language,
                         Notation notation) {
    Claim claim = claim_read(typed, value.kind, language);
    if (!claim_holds(arena, &claim, value)) {
        const char *retyped =
            claim_retype(arena, &claim, value, digits_to_add(arena, &claim, value));
        claim = claim_read(retyped, value.kind, language);
    }
    return claim_show(arena, &claim, notation);
}

/* An author's format never reaches printf: it is taken apart, and the digits come from formats
 * written here for the value's real type. */
#include "base/number.h"

#include "base/text.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { LARGEST_FIELD = 99, DEFAULT_DIGITS = 6 };

/* Past this every double is whole, and its last digits mean nothing. */
#define LARGEST_EXACT_WHOLE 0x1p53
#define DIGITS "0123456789"
#define WHOLE_CONVERSIONS "diuoxX"

typedef struct {
    Bytes before, after; /* the words around the conversion, with "%%" still doubled */
    bool left, plus, space, alternate, zeros, grouped;
    int width, precision; /* precision is -1 if none is given */
    int bits;             /* 8 for "hh" and 16 for "h"; otherwise 0 */
    char conversion;
} Format;

static const char *next_conversion(const char *text) {
    while ((text = strchr(text, '%')) && text[1] == '%')
        text += 2;
    return text;
}

static int read_field(const char **at) {
    int field = 0;
    for (; **at >= '0' && **at <= '9'; ++*at)
        if (field <= LARGEST_FIELD)
            field = field * 10 + (**at - '0');
    return field;
}

static const char *read_format(const char *text, Format *format) {
    const char *at = next_conversion(text);
    if (!at)
        return "it has no conversion such as %d or %.3f";
    *format = (Format){.before = {text, (size_t)(at - text)}, .precision = -1};
    size_t flags = strspn(++at, "-+ #0'");
    format->left = memchr(at, '-', flags);
    format->plus = memchr(at, '+', flags);
    format->space = memchr(at, ' ', flags);
    format->alternate = memchr(at, '#', flags);
    format->zeros = memchr(at, '0', flags);
    format->grouped = memchr(at, '\'', flags);
    at += flags;
    format->width = read_field(&at);
    if (*at == '.') {
        at++;
        format->precision = read_field(&at);
    }
    if (format->width > LARGEST_FIELD || format->precision > LARGEST_FIELD)
        return "its width and its precision may be at most 99";
    if (*at == '*')
        return "its width and its precision must be numbers, not '*'";
    format->bits = *at != 'h' ? 0 : at[1] == 'h' ? 8 : 16;
    at += strspn(at, "hlLjzt"); /* the value knows how long it is */
    if (!*at || !strchr("diuoxXfFeEgGaAcs", *at))
        return "its conversion must be one of d, i, u, o, x, f, e, g, a, c and s";
    format->conversion = *at;
    if (strchr("uoxX", *at))
        format->plus = format->space = false;
    if (strchr(WHOLE_CONVERSIONS, *at) && format->precision >= 0)
        format->zeros = false;
    format->after = bytes_of(at + 1);
    return next_conversion(at + 1) ? "it has a second conversion; a percent sign is written %%"
                                   : NULL;
}

const char *number_format_problem(const char *format) {
    Format parts;
    return read_format(format, &parts);
}

bool number_format_is_decimal(const char *format) {
    Format parts;
    return read_format(format, &parts) || !strchr("oxXaAc", parts.conversion);
}

char number_group_mark(const Language *language) {
    static const char *const with_point[] = {"pt", "de", "es", "it", "nl"};
    if (language->decimal_mark == '.')
        return ',';
    return text_is_one_of(language->code, with_point, COUNT_OF(with_point)) ? '.' : ' ';
}

void number_add_grouped(Buffer *out, const char *digits, size_t count, const char *separator) {
    for (size_t i = 0; i < count; i++) {
        if (i > 0 && (count - i) % 3 == 0)
            buffer_add(out, separator);
        buffer_add_char(out, digits[i]);
    }
}

static const char *const raised_digits[] = {"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};

void number_add_raised(Buffer *out, int exponent) {
    for (const char *at = arena_printf(out->arena, "%d", exponent); *at; at++)
        buffer_add(out, *at == '-' ? "⁻" : raised_digits[*at - '0']);
}

size_t number_read_raised(const char *text, int *exponent) {
    size_t sign = text_starts_with(text, "⁻") ? strlen("⁻") : 0, length = sign;
    int size = 0;
    for (int digit = 0; digit < 10 && size < 1000; digit++) {
        if (text_starts_with(text + length, raised_digits[digit])) {
            length += strlen(raised_digits[digit]);
            size = size * 10 + digit;
            digit = -1;
        }
    }
    *exponent = sign ? -size : size;
    return length > sign ? length : 0;
}

static void add_words(Buffer *out, const char *words, Notation notation) {
    if (notation == NOTATION_TEXT) {
        buffer_add(out, words);
        return;
    }
    buffer_add(out, "\\text{");
    for (; *words; words++) {
        if (*words == '\\')
            buffer_add(out, "\\textbackslash{}");
        else if (*words == '^')
            buffer_add(out, "\\textasciicircum{}");
        else if (*words == '~')
            buffer_add(out, "\\textasciitilde{}");
        else
            buffer_printf(out, strchr("{}$%&#_", *words) ? "\\%c" : "%c", *words);
    }
    buffer_add_char(out, '}');
}

static void add_format_words(Buffer *out, Bytes typed, Notation notation) {
    Buffer words = {.arena = out->arena};
    for (size_t i = 0; i < typed.length; i += typed.data[i] == '%' ? 2 : 1)
        buffer_add_char(&words, typed.data[i]);
    if (notation == NOTATION_TEX && text_equal(words.data, "%"))
        buffer_add(out, "\\%");
    else if (words.length)
        add_words(out, words.data, notation);
}

/* An integer's bits as the conversion reads them: −1 in "%x" is ffffffff. A plain "%d" asks only
 * for decimal digits, and leaves an unsigned value as it is. */
static Scalar converted(Scalar value, const Format *format) {
    if (value.kind == SCALAR_REAL || !strchr(WHOLE_CONVERSIONS, format->conversion))
        return value;
    int bits = format->bits ? format->bits : value.has_32_bits ? 32 : 64;
    uint64_t mask = UINT64_MAX >> (64 - bits), kept = value.natural & mask;
    if (!strchr("di", format->conversion) || (value.kind == SCALAR_UNSIGNED && !format->bits))
        return (Scalar){SCALAR_UNSIGNED, .natural = kept};
    return (Scalar){SCALAR_INTEGER, .natural = kept > mask / 2 ? kept | ~mask : kept};
}

/* Whether the value is a whole number that is known to its last digit, and then its size. */
static bool whole_size(Scalar value, uint64_t *size) {
    if (value.kind == SCALAR_REAL) {
        if (!(fabs(value.real) <= LARGEST_EXACT_WHOLE) || value.real != floor(value.real))
            return false;
        *size = (uint64_t)fabs(value.real);
    } else {
        *size = value.kind == SCALAR_INTEGER && value.integer < 0 ? -value.natural : value.natural;
    }
    return true;
}

static const char *whole_digits(Arena *arena, uint64_t size, const Format *format) {
    int least = format->precision > 1 ? format->precision : 1;
    bool marked = format->alternate && size;
    switch (format->conversion) {
    case 'o':
        return arena_printf(arena, marked ? "%#.*" PRIo64 : "%.*" PRIo64, least, size);
    case 'x':
        return arena_printf(arena, "%s%.*" PRIx64, marked ? "0x" : "", least, size);
    case 'X':
        return arena_printf(arena, "%s%.*" PRIX64, marked ? "0X" : "", least, size);
    default:
        return arena_printf(arena, "%.*" PRIu64, least, size);
    }
}

static const char *real_digits(Arena *arena, double size, const Format *format) {
    int precision = format->precision;
    if (strchr("fF", format->conversion))
        return arena_printf(arena, "%.*f", precision, size);
    if (strchr("eE", format->conversion))
        return arena_printf(arena, "%.*e", precision, size);
    if (strchr("gG", format->conversion))
        return arena_printf(arena, format->alternate ? "%#.*g" : "%.*g", precision, size);
    return arena_printf(arena, format->conversion == 'a' ? "%.*a" : "%.*A", precision, size);
}

/* A finite value without its sign, as C writes it. Changes the conversion if it does not fit. */
static const char *unsigned_digits(Arena *arena, Scalar value, Format *format) {
    uint64_t size = 0;
    bool whole = whole_size(value, &size);
    bool fits_double = value.kind == SCALAR_REAL || size <= (uint64_t)LARGEST_EXACT_WHOLE;
    int precision = format->precision < 0 ? DEFAULT_DIGITS : format->precision;
    if (whole && strchr(scalar_number(value) < 0 ? "di" : WHOLE_CONVERSIONS, format->conversion))
        return whole_digits(arena, size, format);
    if (!fits_double && strchr("fF", format->conversion))
        return arena_printf(arena, "%" PRIu64 ".%.*d", size, precision, 0);
    if (strchr("fFeEgGaA", format->conversion) && (fits_double || precision < 15))
        return real_digits(arena, fabs(scalar_number(value)), format);
    format->conversion = 'g';
    return whole ? arena_printf(arena, "%" PRIu64, size)
                 : arena_printf(arena, "%.*g", DEFAULT_DIGITS, fabs(value.real));
}

static const char *group_separator(const Language *language, Notation notation) {
    bool tex = notation == NOTATION_TEX;
    char mark = number_group_mark(language);
    if (mark == ' ')
        return tex ? "\\," : "\u202F";
    return mark == '.' ? "." : tex ? "{,}" : ",";
}

static void add_power_of_ten(Buffer *out, int exponent, Notation notation) {
    buffer_add(out, "10");
    if (notation == NOTATION_TEX)
        buffer_printf(out, "^{%d}", exponent);
    else
        number_add_raised(out, exponent);
}

/* Turns C's "1234.5e-07" into the language's and the notation's spelling. */
static void add_decimal(Buffer *out, const char *digits, bool grouped, const Language *language,
                        Notation notation) {
    bool tex = notation == NOTATION_TEX;
    const char *exponent = strchr(digits, 'e');
    if (!text_starts_with(digits, "1e")) {
        size_t whole = strspn(digits, DIGITS);
        size_t decimals = digits[whole] == '.' ? strspn(digits + whole + 1, DIGITS) : 0;
        number_add_grouped(out, digits, whole, grouped ? group_separator(language, notation) : "");
        if (decimals) {
            buffer_add(out, language->decimal_mark == '.' ? "." : tex ? "{,}" : ",");
            buffer_add_bytes(out, digits + whole + 1, decimals);
        }
        if (exponent)
            buffer_add(out, tex ? " \\times " : "\u00A0×\u00A0");
    }
    if (exponent)
        add_power_of_ten(out, (int)strtol(exponent + 1, NULL, 10), notation);
}

static void add_number(Buffer *out, Scalar value, Format format, const Language *language,
                       Notation notation) {
    bool tex = notation == NOTATION_TEX;
    double number = scalar_number(value);
    if (isnan(number)) {
        buffer_add(out, tex ? "\\mathrm{NaN}" : "NaN");
        return;
    }
    const char *digits = isinf(number) ? "inf" : unsigned_digits(out->arena, value, &format);
    bool decimal = !strchr("oxXaA", format.conversion);
    bool is_zero = number == 0 || (decimal && digits[strspn(digits, "0.")] == '\0');
    const char *sign = format.space ? " " : "";
    if (!is_zero && (number < 0 || format.plus))
        sign = number > 0 ? "+" : tex ? "-" : "−";
    buffer_add(out, sign);
    if (isinf(number)) {
        buffer_add(out, tex ? "\\infty " : "∞");
        return;
    }

    int missing = format.width - (int)strlen(digits) - (*sign != '\0');
    if (format.zeros && !format.left && missing > 0) {
        int prefix = digits[1] == 'x' || digits[1] == 'X' ? 2 : 0;
        digits =
            arena_printf(out->arena, "%.*s%0*d%s", prefix, digits, missing, 0, digits + prefix);
    }
    if (decimal)
        add_decimal(out, digits, format.grouped, language, notation);
    else
        add_words(out, digits, notation);
}

static int count_characters(const char *text) {
    int count = 0;
    for (; *text; text++)
        count += text_starts_character(*text);
    return count;
}

/* As in printf, "%.3s" cuts a string short, though never within a character. */
static const char *cut_text(Arena *arena, const char *text, const Format *format) {
    if (format->conversion != 's' || format->precision < 0)
        return text;
    size_t length = strnlen(text, (size_t)format->precision);
    while (length && !text_starts_character(text[length]))
        length--;
    return arena_strndup(arena, text, length);
}

const char *number_format(Arena *arena, Scalar value, const char *format, const Language *language,
                          Notation notation) {
    Format parts;
    if (!format || read_format(format, &parts))
        parts = (Format){.precision = -1, .conversion = 's'};

    Buffer body = {.arena = arena};
    double number = scalar_number(value);
    if (value.kind == SCALAR_TEXT)
        add_words(&body, cut_text(arena, value.text, &parts), notation);
    else if (parts.conversion == 'c' && number >= ' ' && number <= '~' && number == floor(number))
        add_words(&body, (char[]){(char)number, '\0'}, notation);
    else
        add_number(&body, converted(value, &parts), parts, language, notation);
    if (!format)
        return buffer_text(&body);

    int missing = parts.width - count_characters(buffer_text(&body));
    int padding = missing > 0 && notation == NOTATION_TEXT ? missing : 0;
    Buffer out = {.arena = arena};
    add_format_words(&out, parts.before, notation);
    buffer_printf(&out, "%*s%s%*s", parts.left ? 0 : padding, "", buffer_text(&body),
                  parts.left ? padding : 0, "");
    add_format_words(&out, parts.after, notation);
    return buffer_text(&out);
}

const char *number_exact(Arena *arena, Scalar value) {
    if (value.kind == SCALAR_TEXT)
        return value.text;
    if (value.kind == SCALAR_INTEGER)
        return arena_printf(arena, "%" PRId64, value.integer);
    if (value.kind == SCALAR_UNSIGNED)
        return arena_printf(arena, "%" PRIu64, value.natural);
    if (!isfinite(value.real))
        return isnan(value.real) ? "NAN" : value.real < 0 ? "-INFINITY" : "INFINITY";
    /* "%g" drops trailing zeros, and a normal double keeps any decimal of up to 15 digits. */
    for (int digits = isnormal(value.real) ? 15 : 1;; digits++) {
        const char *text = arena_printf(arena, "%.*g", digits, value.real);
        if (digits == 17 || strtod(text, NULL) == value.real)
            return text;
    }
}

#include "verify/signs.h"

#include "base/text.h"

#include <glib.h>
#include <string.h>

typedef struct {
    const char *spellings; /* parted by spaces */
    SignRole role;
    TermKind kind;
} Meaning;

static const Meaning characters[] = {
    {"− – ‐ ‑", SIGN_TERM, TERM_MINUS},
    {"× · ⋅ ∙ ∗", SIGN_TERM, TERM_TIMES},
    {"÷ ∕", SIGN_TERM, TERM_DIVIDE},
    {"√", SIGN_TERM, TERM_ROOT},
    {"≈ ≃", SIGN_TERM, TERM_ABOUT},
    {"— ≤ ≥ ≠ ≪ ≫ → ⇒ ⇔ ⟹ • “ ” „ « » ‘", SIGN_TERM, TERM_BREAK},
    {"\u00A0 \u202F \u2009 € £ ₽ ¥ ₹", SIGN_SPACE, TERM_GAP},
};

static const Meaning commands[] = {
    {"\\cdot \\times \\ast", SIGN_TERM, TERM_TIMES},
    {"\\div", SIGN_TERM, TERM_DIVIDE},
    {"\\frac \\dfrac \\tfrac \\cfrac", SIGN_TERM, TERM_FRACTION},
    {"\\binom \\dbinom \\tbinom", SIGN_TERM, TERM_BINOMIAL},
    {"\\sqrt", SIGN_TERM, TERM_ROOT},
    {"\\%", SIGN_TERM, TERM_PERCENT},
    {"\\approx \\simeq", SIGN_TERM, TERM_ABOUT},
    {"\\\\ \\quad \\qquad", SIGN_TERM, TERM_GAP},
    {"\\le \\leq \\leqslant \\ge \\geq \\geqslant \\lt \\gt \\ne \\neq \\ll \\gg \\to \\gets "
     "\\leftarrow \\rightarrow \\Rightarrow \\Longrightarrow \\implies \\iff \\Leftrightarrow",
     SIGN_TERM, TERM_BREAK},
    {"\\, \\; \\: \\! \\left \\right \\big \\Big \\bigg \\Bigg \\bigl \\bigr \\Bigl \\Bigr "
     "\\displaystyle \\textstyle \\mathbf \\boldsymbol \\boxed \\nonumber \\notag",
     SIGN_SPACE, TERM_GAP},
    {"\\text \\textrm \\textbf \\textit \\mbox", SIGN_TEXT, TERM_GAP},
    {"\\begin \\end \\label \\tag \\hspace \\vspace \\rule \\ref \\eqref", SIGN_SETTING, TERM_GAP},
    {"\\intertext \\shortintertext", SIGN_REMARK, TERM_GAP},
    {"\\multicolumn", SIGN_CELL, TERM_GAP},
    {"\\hline", SIGN_TERM, TERM_BREAK},
    {"\\cline", SIGN_SETTING, TERM_BREAK},
    {"\\color \\textcolor", SIGN_COLOUR, TERM_GAP},
};

static Sign look_up(const Meaning *meanings, size_t count, const char *text, size_t length) {
    char entry[24] = "";
    if (length < sizeof entry) {
        memcpy(entry, text, length);
        for (size_t i = 0; i < count; i++)
            if (text_is_among(entry, meanings[i].spellings))
                return (Sign){length, meanings[i].role, meanings[i].kind};
    }
    return (Sign){length, SIGN_TERM, TERM_UNKNOWN};
}

/* Some Markdown doubles the backslashes of TeX, so "\\times" need not end a row. */
static bool is_escaped_command(const char *text) {
    return (g_ascii_isalpha(text[1]) && g_ascii_isalpha(text[2])) || text[1] == '%';
}

static Sign read_command(const char *text) {
    if (g_ascii_isspace(text[1]))
        return (Sign){2, SIGN_SPACE, TERM_GAP};
    if (text[1] == '\\' && is_escaped_command(text + 1))
        return (Sign){2, SIGN_TERM, TERM_UNKNOWN};
    size_t length = 1;
    while (g_ascii_isalpha(text[length]))
        length++;
    if (length == 1 && text[1])
        length = (size_t)(g_utf8_next_char(text + 1) - text);
    return look_up(commands, COUNT_OF(commands), text, length);
}

static bool is_letter(const char *text) {
    return *text & 0x80 ? g_unichar_isalpha(g_utf8_get_char(text)) : g_ascii_isalpha(*text);
}

static size_t word_length(const char *text) {
    const char *end = text;
    while (is_letter(end))
        end = g_utf8_next_char(end);
    return (size_t)(end - text);
}

static TermKind punctuation_kind(const char *text, bool in_math) {
    switch (*text) {
    case '+':
        return TERM_PLUS;
    case '-':
        return TERM_MINUS;
    case '*':
        return TERM_TIMES;
    case '/':
    case ':':
        return TERM_DIVIDE;
    case '^':
        return TERM_POWER;
    case '!':
        return TERM_FACTORIAL;
    case '%':
        return in_math ? TERM_UNKNOWN : TERM_PERCENT;
    case '(':
    case '[':
    case '{':
        return TERM_OPEN;
    case ')':
    case ']':
    case '}':
        return TERM_CLOSE;
    case '=':
        return TERM_EQUALS;
    case ',':
    case ';':
    case '<':
    case '>':
    case '"':
        return TERM_BREAK;
    case '.':
    case '?':
        return TERM_STOP;
    case '&':
        return in_math ? TERM_GAP : TERM_UNKNOWN;
    default:
        return TERM_UNKNOWN;
    }
}

/* C's operators and others that only begin like a sign of arithmetic. */
static Sign read_pair(const char *text) {
    if (text_starts_with(text, "..."))
        return (Sign){3, SIGN_TERM, TERM_UNKNOWN};
    if (text[1] == '=' && strchr("<>", *text))
        return (Sign){2, SIGN_TERM, TERM_BREAK};
    if (text[1] == '>' && strchr("=-", *text))
        return (Sign){2, SIGN_TERM, TERM_BREAK};
    if (text[1] == *text && strchr("<>=.-/", *text))
        return (Sign){2, SIGN_TERM, TERM_UNKNOWN};
    return (Sign){0};
}

/* The "$", "R$" or "US\$" before an amount. */
static size_t currency_length(const char *text) {
    size_t letters = 0;
    while (letters < 2 && g_ascii_isupper(text[letters]))
        letters++;
    const char *sign = text + letters;
    if (text_starts_with(sign, "\\$"))
        return letters + 2;
    if (*sign != '$')
        return 0;
    size_t space = sign[1] == ' ' ? 1 : text_starts_with(sign + 1, "\u00A0") ? 2 : 0;
    return g_ascii_isdigit(sign[1 + (letters ? space : 0)]) ? letters + 1 : 0;
}

Sign sign_read(const char *text, bool in_math) {
    if (g_ascii_isspace(*text) || (in_math && *text == '~'))
        return (Sign){1, SIGN_SPACE, TERM_GAP};
    size_t currency = currency_length(text);
    if (currency)
        return (Sign){currency, SIGN_SPACE, TERM_GAP};
    size_t letters = word_length(text);
    if (letters)
        return (Sign){letters, SIGN_TERM, in_math ? TERM_UNKNOWN : TERM_WORD};
    if (*text & 0x80)
        return look_up(characters, COUNT_OF(characters), text,
                       (size_t)(g_utf8_next_char(text) - text));
    if (*text == '\\')
        return read_command(text);
    Sign pair = read_pair(text);
    return pair.length ? pair : (Sign){1, SIGN_TERM, punctuation_kind(text, in_math)};
}

/* The length of the group that `text` opens, or 0 if it opens none. */
static size_t group_length(const char *text, char open, char close) {
    size_t length = 0;
    for (int depth = 0; *text == open && text[length];) {
        depth += (text[length] == open) - (text[length] == close);
        length++;
        if (!depth)
            break;
    }
    return length;
}

/* With the star, the spaces and the option before it. */
static const char *skip_argument(const char *text) {
    text += strspn(text, "* ");
    text += group_length(text, '[', ']');
    return text + (g_ascii_isalnum(*text) ? 1 : group_length(text, '{', '}'));
}

static bool begins_with_columns(const char *text) {
    return text_starts_with(text, "\\begin{array}") || text_starts_with(text, "\\begin{alignat") ||
           text_starts_with(text, "\\begin{alignedat}");
}

size_t sign_settings_length(Sign sign, const char *text) {
    const char *start = text + sign.length, *end = start;
    if (text_starts_with(text, "\\\\"))
        return group_length(start, '[', ']');
    if (sign.role == SIGN_SETTING || sign.role == SIGN_COLOUR || sign.role == SIGN_CELL)
        end = skip_argument(end);
    if (sign.role == SIGN_CELL || begins_with_columns(text))
        end = skip_argument(end);
    return (size_t)(end - start);
}

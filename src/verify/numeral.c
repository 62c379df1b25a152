#include "verify/numeral.h"

#include "base/number.h"
#include "base/text.h"

#include <ctype.h>
#include <string.h>

static bool is_digit(char byte) {
    return byte >= '0' && byte <= '9';
}

static size_t count_digits(const char *text) {
    size_t count = 0;
    while (is_digit(text[count]))
        count++;
    return count;
}

/* The comma, point or space at `text`, if a digit follows it. */
static Bytes mark_at(const char *text) {
    static const char *const marks[] = {".",   ",", " ",      "{,}",    "{.}",   "\\,",
                                        "\\ ", "~", "\u00A0", "\u202F", "\u2009"};
    for (size_t i = 0; i < COUNT_OF(marks); i++)
        if (*text == *marks[i] && text_starts_with(text, marks[i]) &&
            is_digit(text[strlen(marks[i])]))
            return (Bytes){text, strlen(marks[i])};
    return (Bytes){0};
}

char numeral_mark_meaning(Bytes mark) {
    char core = mark.length ? mark.data[mark.data[0] == '{'] : ' ';
    return core == ',' || core == '.' ? core : ' ';
}

static void take_digits(Numeral *numeral, const char *text, size_t count) {
    size_t used = strlen(numeral->plain);
    if (used + count > LONGEST_NUMERAL) {
        numeral->form = NUMERAL_MALFORMED;
        return;
    }
    memcpy(numeral->plain + used, text, count);
    numeral->plain[used + count] = '\0';
}

static const char *read_thousands(const char *at, const Language *language, Numeral *numeral) {
    for (Bytes mark; (mark = mark_at(at)).length && count_digits(at + mark.length) == 3;) {
        char meaning = numeral_mark_meaning(mark);
        if (numeral->separator.length ? meaning != numeral_mark_meaning(numeral->separator)
                                      : meaning != ' ' && meaning != number_group_mark(language))
            break;
        numeral->separator = mark;
        take_digits(numeral, at + mark.length, 3);
        at += mark.length + 3;
    }
    return at;
}

void numeral_read(const char *text, const Language *language, Numeral *numeral) {
    *numeral = (Numeral){0};
    size_t whole = count_digits(text);
    if (!whole && !(*text == '.' && is_digit(text[1])))
        return;
    take_digits(numeral, whole ? text : "0", whole ? whole : 1);
    bool may_group = whole >= 1 && whole <= 3 && *text != '0';
    const char *at = may_group ? read_thousands(text + whole, language, numeral) : text + whole;

    for (Bytes mark; numeral_mark_meaning(mark = mark_at(at)) != ' ';) {
        size_t decimals = count_digits(at + mark.length);
        if (numeral_mark_meaning(mark) != language->decimal_mark && !numeral->form)
            numeral->form = numeral->separator.length    ? NUMERAL_MALFORMED
                            : may_group && decimals == 3 ? NUMERAL_AMBIGUOUS
                                                         : NUMERAL_FOREIGN;
        if (numeral->mark.length)
            numeral->form = NUMERAL_MALFORMED;
        numeral->mark = mark;
        numeral->decimals = (int)decimals;
        take_digits(numeral, ".", 1);
        take_digits(numeral, at + mark.length, decimals);
        at += mark.length + decimals;
    }
    numeral->length = (size_t)(at - text);
    for (const char *digit = numeral->plain + strspn(numeral->plain, "0."); *digit; digit++)
        numeral->significant += *digit != '.';
}

static const struct {
    const char *letter, *name;
    bool capital;
} round_letters[] = {
    {"O", "the Latin letter O", true},
    {"o", "the Latin letter o", false},
    {"\u041E", "the Cyrillic letter \u041E", true},
    {"\u043E", "the Cyrillic letter \u043E", false},
    {"\u039F", "the Greek letter \u039F", true},
    {"\u03BF", "the Greek letter \u03BF", false},
};

static int round_letter_at(const char *text) {
    for (size_t i = 0; i < COUNT_OF(round_letters); i++)
        if (*text == *round_letters[i].letter && text_starts_with(text, round_letters[i].letter))
            return (int)i;
    return -1;
}

const char *numeral_letter_name(const char *letter) {
    int index = round_letter_at(letter);
    return index < 0 ? "a letter" : round_letters[index].name;
}

/* Latin, Greek and Cyrillic letters, and what makes O a function or a chemical element. */
static bool continues_word(const char *text) {
    unsigned char byte = (unsigned char)*text;
    return isalpha(byte) || byte == '(' || byte == '_' || (byte > 0xC3 && byte <= 0xD3) ||
           (byte == 0xC3 && !text_starts_with(text, "×") && !text_starts_with(text, "÷")) ||
           text_starts_with(text, "₂");
}

size_t numeral_look_alike(const char *text, size_t *letter) {
    /* The word's shape: 9 for a digit, O or o for a round letter, and a point for a mark. */
    char shape[32] = "";
    size_t count = 0;
    const char *at = text, *first = NULL;
    for (; count + 1 < sizeof shape; count++) {
        int index = round_letter_at(at);
        size_t mark = *at == '.' || *at == ',' ? 1 : text_starts_with(at, "{,}") ? 3 : 0;
        if (index >= 0) {
            first = first ? first : at;
            shape[count] = round_letters[index].capital ? 'O' : 'o';
            at += strlen(round_letters[index].letter);
        } else if (is_digit(*at)) {
            shape[count] = '9';
            at++;
        } else if (mark && count && (is_digit(at[mark]) || round_letter_at(at + mark) >= 0)) {
            shape[count] = '.';
            at += mark;
        } else {
            break;
        }
    }
    if (!first || !strchr(shape, '9') || continues_word(at))
        return 0;
    /* These are no slips: O2 and -O3, the ordinal or degree 1o, and the octal 0o17. */
    if (*shape != '9' && shape[1] != '.')
        return 0;
    if (text_equal(shape + strspn(shape, "9"), "o") || text_starts_with(text, "0o"))
        return 0;
    *letter = (size_t)(first - text);
    return (size_t)(at - text);
}

#include "verify/links.h"

#include "base/text.h"
#include "verify/units.h"

#include <glib.h>
#include <math.h>
#include <string.h>

static const char operators[] =
    "plus minus times over x xor choose div twice half third quarter log lg ln exp sin cos tan "
    "sqrt root square floor ceil round percent multiplied divided "
    "mais menos vezes sobre metade dobro raiz sen multiplicado dividido "
    "плюс минус х половина корень логарифм умножить разделить делить";
static const char suffixes[] = "squared cubed factorial \\bmod \\pmod \\mod";
static const char conjunctions[] = "and e и целых";
static const char connectives[] = "of by de por от на из";
static const char moduli[] = "mod \\bmod \\pmod \\mod modulo modulus modular overflow overflows "
                             "wraps módulo модулю переполнение";
static const char remainders[] = "remainder rem quotient integer resto quociente inteira "
                                 "остаток остатком остатке ост частное целочисленное нацело";
static const char binaries[] = "binary complement binário binária complemento "
                               "двоичной двоичном дополнительном";
static const char bases[] = "octal hexadecimal hex ternary radix "
                            "восьмеричной шестнадцатеричной троичной счисления";
static const char widths[] = "unsigned signed char short int uint byte bit register "
                             "байт байте битном беззнаковом регистре";

const Term *side_literal(Side side) {
    const Term *number = side.first;
    number += number->kind == TERM_MINUS || number->kind == TERM_PLUS;
    if (number >= side.end || number->kind != TERM_NUMBER)
        return NULL;
    const Term *rest = number + 1;
    ptrdiff_t count = side.end - rest;
    if (count == 0 || (count == 1 && rest->kind == TERM_PERCENT))
        return number;
    if (count < 3 || rest->kind != TERM_TIMES || !term_starts_power_of_ten(rest + 1))
        return NULL;
    size_t exponents = rest[2].kind == TERM_RAISED;
    for (rest += 3; rest < side.end; rest++)
        exponents += rest->kind == TERM_NUMBER;
    return exponents == 1 ? number : NULL;
}

/* The far end of the arithmetic that starts beside `relation`, going by `step`. It stops at a
 * bracket that is not its own. */
static Term *reach(Term *relation, int step) {
    TermKind deeper = step > 0 ? TERM_OPEN : TERM_CLOSE;
    TermKind shallower = step > 0 ? TERM_CLOSE : TERM_OPEN;
    Term *whole = relation;
    int depth = 0;
    for (Term *term = relation + step; term_is_arithmetic(term); term += step) {
        depth += (term->kind == deeper) - (term->kind == shallower);
        if (depth < 0)
            break;
        if (depth == 0)
            whole = term;
    }
    return whole;
}

static bool is_dash(const Term *term) {
    return term->kind == TERM_MINUS && !term->in_math && term->spaced && term[1].spaced;
}

static bool is_one_letter(const Term *word) {
    return g_utf8_strlen(word->text, word->length) == 1;
}

/* Whether the words that end with `word` go on into the arithmetic: "2 times", "20% of", and
 * the "1 and" before a fraction. */
static bool leads_on(const Term *word) {
    if (term_is_listed(word, conjunctions))
        return word[-1].kind == TERM_NUMBER && word[1].kind == TERM_NUMBER &&
               word[2].kind == TERM_DIVIDE && !term_is_relation(word - 2);
    if (term_is_listed(word, connectives))
        return word[-1].kind != TERM_WORD
                   ? word[-1].kind != TERM_STOP && word[-1].kind != TERM_BREAK
                   : term_is_listed(word - 1, operators);
    return term_is_listed(word, operators);
}

/* Whether the left side starts an expression, rather than going on with one. */
static bool starts_whole(Link *link) {
    Term *first = link->left.first, *before = first - 1;
    if (is_dash(first) && before->kind == TERM_WORD) { /* "the sum – 2 + 3 = 5", or "n - 2 + 3" */
        link->left.first++;
        link->doubtful = true;
        return true;
    }
    switch (before->kind) {
    case TERM_GAP:
        if (before[-1].kind != TERM_WORD)
            link->doubtful |= term_is_operator(first) && !(term_is(before, "$") && first->in_math);
        else if (!term_is(before, "$"))
            link->doubtful |= leads_on(before - 1);
        return true;
    case TERM_WORD: /* "3 boxes - 2 = 1" and "n -2 + 3 = 4" have no negative number */
        link->doubtful |=
            leads_on(before) ||
            (term_is_operator(first) && (before[-1].kind != TERM_WORD || is_one_letter(before)));
        return first->spaced && first->kind != TERM_PLUS;
    case TERM_OPEN: /* P(1 + 1 = 3) asserts nothing */
        link->doubtful |= before[-1].kind == TERM_UNKNOWN || !before->spaced;
        return true;
    case TERM_CLOSE: /* "a) 2 + 3 = 5" */
        return !first->in_math && first->spaced && !term_is_operator(first);
    default:
        return before->kind >= TERM_EQUALS && before->kind <= TERM_STOP;
    }
}

/* Whether more arithmetic follows the words at `word`, as in "= 3 boxes × 4". */
static bool goes_on_after(const Term *word) {
    const Term *next = word;
    for (int words = 0; words < 4 && (next->kind == TERM_WORD || unit_starts_at(next)); words++)
        next = unit_end(next);
    if (unit_is_symbol(word) && unit_end(word)->kind == TERM_NUMBER) /* "1 h 30 min" */
        return true;
    if (next > word && next->in_math && (next->kind == TERM_OPEN || term_is(next, "_")))
        return true; /* \mathrm{Var}(X) is no unit */
    bool joins = term_is_listed(word, operators) || term_is_listed(word, connectives);
    return term_is_listed(word, suffixes) ||
           (term_is_operator(next) && next[1].kind != TERM_WORD) ||
           (joins && next <= word + 2 && (next->kind == TERM_NUMBER || next->kind == TERM_OPEN));
}

static bool ends_whole(Link *link) {
    Side *right = &link->right;
    Term *last = right->end - 1;
    if (last > right->first && is_dash(last) && last[1].kind == TERM_WORD) {
        right->end--;
        link->doubtful = true;
        return true;
    }
    if (last > right->first && last->kind == TERM_FACTORIAL && !last->in_math)
        link->doubtful = true; /* "2 + 2 = 4!" */
    const Term *after = right->end;
    if (last > right->first && last->kind == TERM_POWER) { /* 45^\circ */
        link->unit = after + term_is(after, "{");
        link->doubtful |= goes_on_after(link->unit);
        right->end--;
        return term_is(link->unit, "\\circ");
    }
    switch (unit_starts_at(after) ? TERM_WORD : after->kind) {
    case TERM_GAP:
        link->doubtful |= !term_is(after, "$") && goes_on_after(after + 1);
        link->unit = after[1].kind == TERM_WORD || after[1].kind == TERM_UNKNOWN ? after + 1 : NULL;
        return true;
    case TERM_WORD:
        link->doubtful |= (!after->spaced && after->kind == TERM_WORD && is_one_letter(after)) ||
                          goes_on_after(after);
        link->unit = after;
        return true;
    case TERM_OPEN: /* "2 + 3 = 5 (see below)" */
        link->unit = after + 1;
        return !after->in_math && after->spaced;
    default:
        return after->kind >= TERM_CLOSE && after->kind <= TERM_STOP;
    }
}

/* In prose, "step 1 = 5" and "the odds of 6 = 1/5" name things. */
static bool is_naming(const Link *link) {
    const Term *left = link->left.first, *before = left - 1;
    if (left->in_math || left + 1 != link->left.end || left->node->kind == NODE_VALUE ||
        term_is_relation(before))
        return false;
    return link->relation->in_math || term_is_listed(before, connectives) ||
           (side_literal(link->right) && (before->kind == TERM_WORD || !left->is_decimal));
}

/* "4\!" is a thin space to TeX, but a factorial where Markdown's escapes come first. */
static bool has_escaped_factorial(const Link *link) {
    for (const Term *term = link->left.first; term < link->right.end; term++)
        if ((term->kind == TERM_NUMBER || term->kind == TERM_CLOSE) &&
            text_starts_with(term->text + term->length, "\\!"))
            return true;
    return false;
}

static bool read_link(Term *relation, Link *link) {
    /* What follows a line end may be the next of several sums that are left to the reader. */
    Term *start = relation + (relation[1].kind == TERM_GAP);
    *link = (Link){.left = {reach(relation, -1), relation},
                   .right = {start + 1, reach(start, 1) + 1},
                   .relation = relation};
    if (relation->unchecked || link->left.first == relation || link->right.first == link->right.end)
        return false;
    if (!starts_whole(link) || !ends_whole(link))
        return false;
    link->doubtful |= is_naming(link) || has_escaped_factorial(link) ||
                      (start != relation && !side_literal(link->right));
    return true;
}

/* Tells a sentence's links what modulus it names, if any. */
static void note_modulus(Term *term, Link *first, const Link *end) {
    while (term->kind != TERM_STOP && !term_is_listed(term, moduli))
        term++;
    if (term->kind == TERM_STOP)
        return;
    Term *last = term + (term[1].kind == TERM_GAP);
    Range modulus;
    bool known = arithmetic_evaluate((Side){last + 1, reach(last, 1) + 1}, READ_AS_TYPED, &modulus);
    for (Link *link = first; link < end; link++)
        if (known || !term->in_math || term->node->parent == link->relation->node->parent)
            link->setting.modulus = known ? modulus.low : NAN;
}

static Setting read_setting(const Term *term) {
    Setting setting = {0};
    for (; term->kind != TERM_STOP; term++) {
        bool is_in_base = term_is_listed(term, "base") && term_is_listed(term - 1, "in na em");
        setting.has_remainder |= term_is_listed(term, remainders) ||
                                 (term_is_listed(term, "r") && term[1].kind == TERM_NUMBER);
        setting.is_binary |= term_is_listed(term, binaries);
        setting.has_base |= is_in_base || term_is_listed(term, bases);
        setting.has_width |= term_is_listed(term, widths);
    }
    return setting;
}

void links_find(Arena *arena, const Terms *terms, Links *links) {
    links->count = 0;
    Term *sentence = terms->items + 1;
    size_t earlier = 0; /* the links before this sentence */
    for (Term *term = terms->items + 1; term < terms->items + terms->count; term++) {
        Link link;
        if (term_is_relation(term) && read_link(term, &link))
            vec_push(arena, links, link);
        if (term->kind != TERM_STOP)
            continue;
        if (earlier < links->count) {
            Setting setting = read_setting(sentence);
            for (size_t i = earlier; i < links->count; i++) {
                links->items[i].terms = terms;
                links->items[i].setting = setting;
            }
            note_modulus(sentence, links->items + earlier, links->items + links->count);
        }
        earlier = links->count;
        sentence = term + 1;
    }
}

#include "verify/links.h"

#include <glib.h>
#include <string.h>

/* Lists of words in lower case, with a space before and after each. */
static const char operators[] =
    " of plus minus times over by than x xor choose div twice half log lg ln exp sin cos tan sqrt "
    "floor ceil round squared cubed factorial percent "
    "de mais menos vezes por sobre sen "
    "от плюс минус на из х ";
static const char other_arithmetics[] =
    " mod \\bmod \\pmod \\mod modulo modulus modular binary hexadecimal octal overflow overflows "
    "módulo binário binária octal "
    "модулю двоичной восьмеричной шестнадцатеричной переполнение ";

static bool is_listed(const Term *term, const char *list) {
    if ((term->kind != TERM_WORD && term->kind != TERM_UNKNOWN) || !term->length)
        return false;
    g_autofree char *word = g_utf8_strdown(term->text, term->length);
    g_autofree char *entry = g_strconcat(" ", word, " ", NULL);
    return strstr(list, entry);
}

const Term *side_literal(Side side) {
    const Term *number = side.first;
    number += number->kind == TERM_MINUS || number->kind == TERM_PLUS;
    if (number >= side.end || number->kind != TERM_NUMBER)
        return NULL;
    const Term *rest = number + 1;
    ptrdiff_t count = side.end - rest;
    if (count == 0 || (count == 1 && rest->kind == TERM_PERCENT))
        return number;
    if (count < 3 || rest->kind != TERM_TIMES || !term_is(rest + 1, "10") ||
        (rest[2].kind != TERM_POWER && rest[2].kind != TERM_RAISED))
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

static bool is_operator(const Term *term) {
    return term->kind >= TERM_PLUS && term->kind <= TERM_POWER;
}

static bool is_dash(const Term *term) {
    return term->kind == TERM_MINUS && !term->in_math && term->spaced && term[1].spaced;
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
        link->doubtful |= is_listed(before - 1, operators) || is_operator(first) ||
                          (first->in_math && before[-1].in_math && before[-1].kind == TERM_UNKNOWN);
        if (before[-1].kind == TERM_WORD && first->in_math)
            link->doubtful = is_listed(before - 1, operators);
        return true;
    case TERM_WORD:
        link->doubtful |= is_listed(before, operators) ||
                          (is_operator(first) && g_utf8_strlen(before->text, before->length) < 2);
        return first->spaced && first->kind != TERM_PLUS;
    case TERM_OPEN: /* P(1 + 1 = 3) asserts nothing */
        link->doubtful |= before[-1].kind == TERM_UNKNOWN || !before->spaced;
        return true;
    case TERM_CLOSE: /* "a) 2 + 3 = 5" */
        return !first->in_math && first->spaced && !is_operator(first);
    default:
        return before->kind >= TERM_EQUALS && before->kind <= TERM_STOP;
    }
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
    switch (after->kind) {
    case TERM_GAP:
        link->doubtful |= is_operator(after + 1) || is_listed(after + 1, operators) ||
                          (after[1].in_math && after[1].kind == TERM_UNKNOWN && last->in_math);
        link->has_unit = after[1].kind == TERM_WORD;
        return true;
    case TERM_WORD:
        link->doubtful |= !after->spaced || is_listed(after, operators);
        link->has_unit = true;
        return true;
    case TERM_OPEN: /* "2 + 3 = 5 (see below)" */
        return !after->in_math && after->spaced;
    default:
        return after->kind >= TERM_CLOSE && after->kind <= TERM_STOP;
    }
}

/* In prose, "step 1 = 5" and "class 0 = 35" name things. */
static bool is_naming(const Link *link) {
    const Term *left = link->left.first;
    return !left->in_math && left + 1 == link->left.end && !term_is_relation(left - 1) &&
           left->node->kind != NODE_VALUE && (left[-1].kind == TERM_WORD || !left->is_decimal) &&
           side_literal(link->right);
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
    link->doubtful |= is_naming(link) || (start != relation && !side_literal(link->right));
    return true;
}

void links_find(Arena *arena, const Terms *terms, Links *links) {
    links->count = 0;
    Term *sentence = terms->items;
    size_t earlier = 0; /* the links before this sentence */
    for (Term *term = terms->items + 1; term < terms->items + terms->count; term++) {
        Link link;
        if (term_is_relation(term) && read_link(term, &link))
            vec_push(arena, links, link);
        if (term->kind != TERM_STOP)
            continue;
        bool other_arithmetic = false;
        for (; earlier < links->count && sentence < term; sentence++)
            other_arithmetic |= is_listed(sentence, other_arithmetics);
        for (; earlier < links->count; earlier++)
            links->items[earlier].doubtful |= other_arithmetic;
        sentence = term;
    }
}

#include "verify/terms.h"

#include "base/text.h"
#include "verify/claim.h"
#include "verify/signs.h"
#include "verify/values.h"

#include <glib.h>
#include <math.h>
#include <string.h>

/* An open brace of a formula. */
typedef struct {
    SignRole role; /* of the command whose argument it starts, or SIGN_TERM if it is a bracket */
    bool in_math;  /* what stands around it */
} Brace;

typedef struct {
    const Context *context;
    const Language *language;
    Terms *terms;
    Term next; /* what the next term inherits: its node, its flags, the space before it */
    VEC(Brace) braces;
    Terms remarks;        /* those of \intertext, held back until the formula's sentence ends */
    Terms *lines;         /* while a remark is read, the terms that it interrupts */
    int single_arguments; /* in TeX, how many of the next arguments are one digit each: \frac12 */
} Reader;

bool term_is(const Term *term, const char *text) {
    return term->length == strlen(text) && memcmp(term->text, text, term->length) == 0;
}

bool term_is_listed(const Term *term, const char *list) {
    char entry[64], *end = entry; /* a small letter may be longer than its capital */
    if ((term->kind != TERM_WORD && term->kind != TERM_UNKNOWN) ||
        term->length > sizeof entry / 2 - 2)
        return false;
    for (const char *at = term->text; at < term->text + term->length; at = g_utf8_next_char(at))
        if (!(*at & 0x80))
            *end++ = (char)(*at >= 'A' && *at <= 'Z' ? *at - 'A' + 'a' : *at);
        else
            end += g_unichar_to_utf8(g_unichar_tolower(g_utf8_get_char(at)), end);
    *end = '\0';
    return text_is_among(entry, list);
}

Span term_span(const Term *term) {
    if (term->node->kind != NODE_TEXT)
        return term->node->span;
    return node_text_span(term->node, (size_t)(term->text - term->node->text), term->length);
}

static Term *add(Reader *reader, TermKind kind, const char *text, size_t length) {
    vec_push(reader->context->arena, reader->terms, reader->next);
    Term *term = &vec_last(reader->terms);
    term->kind = kind;
    term->text = text;
    term->length = (uint32_t)length;
    reader->next.spaced = false;
    return term;
}

static bool follows_script(const Reader *reader) {
    const Term *last = &vec_last(reader->terms);
    if (term_is(last, "{"))
        last--;
    return term_is(last, "_") || term_is(last, "^");
}

static size_t read_exponent(const char *text, int *exponent) {
    size_t sign = text[0] && (text[1] == '-' || text[1] == '+');
    if ((*text != 'e' && *text != 'E') || !g_ascii_isdigit(text[1 + sign]))
        return 0;
    char *end;
    long size = strtol(text + 1, &end, 10);
    *exponent = (int)CLAMP(size, -999, 999);
    return (size_t)(end - text);
}

/* Where a point is the decimal mark, "1,2" is a list and "2 100" two numbers. */
static bool is_one_number(const Numeral *numeral, const char *text, const Language *language) {
    bool point = language->decimal_mark == '.';
    if (numeral->form == NUMERAL_MALFORMED || (*text == '0' && g_ascii_isdigit(text[1])))
        return false;
    if (point && numeral->separator.length && *numeral->separator.data == ' ')
        return false;
    return numeral->form == NUMERAL_SOUND || !point || *numeral->mark.data == '{' ||
           (*text == '0' && numeral->decimals > 1);
}

static size_t ellipsis_length(const char *text) {
    static const char *const spellings[] = {"...", "…", "\\ldots", "\\dots", "\\cdots"};
    for (size_t i = 0; i < COUNT_OF(spellings); i++)
        if (text_starts_with(text, spellings[i]))
            return strlen(spellings[i]);
    return 0;
}

/* Adds the period of "0,(3)" or "0.1\overline{6}" to a number, and gives its length. With decimals
 * before it, a bracket may be a factor, and is left to the arithmetic. */
static size_t read_period(Term *term, const char *text, const Language *language) {
    const char *at = text;
    if (!term->is_decimal && *at != language->decimal_mark && !text_starts_with(at, "{,}"))
        return 0;
    at += term->is_decimal ? 0 : *at == '{' ? 3 : 1;
    bool bracketed = *at == '(' && !term->is_decimal;
    if (!bracketed && !text_starts_with(at, "\\overline{") && !text_starts_with(at, "\\bar{") &&
        !text_starts_with(at, "\\dot{"))
        return 0;
    at += strcspn(at, "({") + 1;
    size_t digits = strspn(at, "0123456789");
    if (!digits || at[digits] != (bracketed ? ')' : '}'))
        return 0;
    term->exact = term->number +=
        term->unit * g_ascii_strtod(at, NULL) / (pow(10, (double)digits) - 1);
    term->unit = 0;
    term->is_decimal = true;
    return (size_t)(at - text) + digits + 1;
}

static Term *add_number(Reader *reader, const char *text, const Numeral *numeral, bool single) {
    int exponent = 0;
    size_t length =
        numeral->length + (single ? 0 : read_exponent(text + numeral->length, &exponent));
    const Term *last = &vec_last(reader->terms);
    bool attached = follows_script(reader) ||
                    (last->kind == TERM_WORD && !reader->next.spaced && last->length > 1);
    if (!is_one_number(numeral, text, reader->language))
        return add(reader, TERM_UNKNOWN, text, length);
    Term *term = add(reader, TERM_NUMBER, text, length);
    term->is_decimal = numeral->decimals || exponent;
    term->is_index = attached && !term->is_decimal;
    term->significant = numeral->significant;
    term->number = term->exact = g_ascii_strtod(numeral->plain, NULL) * pow(10, exponent);
    term->unit = pow(10, exponent - numeral->decimals);
    return term;
}

/* Each number of "0.1,0.2" counts. No arithmetic is read across the marks between them, for the
 * whole may be another language's "1.200,50". */
static size_t read_list(Reader *reader, const char *text, size_t length) {
    const char *at = text;
    while (at < text + length) {
        size_t digits = strspn(at, "0123456789.");
        if (!digits) {
            at += add(reader, TERM_UNKNOWN, at, strcspn(at, "0123456789"))->length;
            continue;
        }
        Numeral numeral;
        numeral_read(arena_strndup(reader->context->arena, at, digits), reader->language, &numeral);
        at += numeral.length ? add_number(reader, at, &numeral, false)->length : 1;
    }
    return (size_t)(at - text);
}

static size_t read_number(Reader *reader, const char *text) {
    Numeral numeral;
    /* TeX takes one digit for x^23 as well, but there the author has slipped. */
    bool single = reader->single_arguments > 0 && *text != '.';
    numeral_read(single ? (char[]){*text, '\0'} : text, reader->language, &numeral);
    reader->single_arguments -= single;
    int exponent = 0;
    bool has_decimal =
        memchr(text, '.', numeral.length) || read_exponent(text + numeral.length, &exponent);
    if (has_decimal && !is_one_number(&numeral, text, reader->language))
        return read_list(reader, text, numeral.length);
    Term *term = add_number(reader, text, &numeral, single);
    if (term->kind != TERM_NUMBER || single)
        return term->length;
    term->length += (uint32_t)read_period(term, text + term->length, reader->language);
    size_t ellipsis = numeral.decimals ? ellipsis_length(text + term->length) : 0;
    term->is_cut = ellipsis > 0;
    return term->length + ellipsis;
}

static bool starts_number(const Reader *reader, const char *text) {
    TermKind last = vec_last(reader->terms).kind;
    bool ends_sentence = !reader->next.spaced && (last == TERM_WORD || last == TERM_CLOSE);
    return g_ascii_isdigit(*text) || (*text == '.' && g_ascii_isdigit(text[1]) && !ends_sentence);
}

/* Whether the text has a reaction's arrow, or a formula such as H2O or 4Fe. */
static bool has_reaction(const char *text) {
    static const char *const arrows[] = {"→", "⟶", "⇌", "⇄", "->", "\\to", "\\rightarrow"};
    for (size_t i = 0; i < COUNT_OF(arrows); i++)
        if (strstr(text, arrows[i]))
            return true;
    return g_regex_match_simple("(?![OОΟ])\\p{Lu}\\p{L}?\\d|\\d(?![OОΟ])\\p{Lu}", text, 0, 0);
}

/* The 2O2 of a reaction, whose text is `whole`. */
static bool is_oxygen(Bytes word, size_t letter, const char *whole) {
    const char *rest = g_utf8_next_char(word.data + letter), *end = word.data + word.length;
    bool fits = rest == end ? letter == 1 && *word.data == '2'
                            : rest + 1 == end && (*rest == '2' || *rest == '3');
    return fits && letter >= 1 && letter <= 2 && has_reaction(whole);
}

static size_t read_look_alike(Reader *reader, const char *text) {
    const Term *last = &vec_last(reader->terms);
    bool within_word = !reader->next.spaced && (last->kind == TERM_WORD || term_is(last, "#"));
    size_t letter, length = within_word ? 0 : numeral_look_alike(text, &letter);
    if (!length || is_oxygen((Bytes){text, length}, letter, reader->next.node->text))
        return 0;
    const Term *term = add(reader, TERM_UNKNOWN, text, length);
    if (!term->unchecked)
        report_look_alike(reader->context, term_span(term), (Bytes){text, length}, text + letter);
    return length;
}

/* Signs that are arithmetic in some places and punctuation in others. */
static TermKind kind_in_place(const Reader *reader, TermKind kind, const char *text) {
    const Term *last = &vec_last(reader->terms);
    bool after_operand = last->kind == TERM_NUMBER || last->kind == TERM_CLOSE;
    if (*text == ':' && !reader->next.in_math && !(reader->next.spaced && after_operand))
        return g_ascii_isdigit(text[1]) && after_operand ? TERM_UNKNOWN : TERM_BREAK;
    if (*text == ':' && reader->next.in_math && reader->language->decimal_mark == '.')
        return TERM_UNKNOWN; /* a ratio; elsewhere it is the schools' sign of division */
    if (*text == '.' && reader->next.in_math && after_operand && text[1] == ' ' &&
        g_ascii_isdigit(text[2]))
        return TERM_UNKNOWN; /* TeX prints "0. 482" as one number */
    if (*text == '.' && after_operand && text_starts_with(text + 1, "\\underbrace"))
        return TERM_UNKNOWN; /* its decimals follow */
    if (*text == '.' && reader->next.spaced && after_operand && text[1] == ' ' &&
        (g_ascii_isdigit(text[2]) || text[2] == '('))
        return reader->language->decimal_mark == ',' ? TERM_TIMES : TERM_UNKNOWN;
    if (*text == '!' && !reader->next.in_math && !after_operand)
        return TERM_STOP;
    if (*text == '!' && reader->next.spaced)
        return TERM_UNKNOWN;
    return kind;
}

static void add_gap(Reader *reader, const char *text) {
    reader->next.spaced = true;
    add(reader, TERM_GAP, text, strlen(text));
    reader->next.spaced = true;
}

static void open_brace(Reader *reader, SignRole role) {
    if (role == SIGN_REMARK && reader->lines)
        role = SIGN_TEXT;
    vec_push(reader->context->arena, &reader->braces, (Brace){role, reader->next.in_math});
    reader->next.in_math &= role != SIGN_TEXT && role != SIGN_REMARK;
    if (role == SIGN_REMARK) {
        reader->lines = reader->terms;
        reader->terms = &reader->remarks;
        add(reader, TERM_BREAK, "", 0);
    }
    reader->next.spaced |= role != SIGN_TERM;
}

static void close_brace(Reader *reader) {
    Brace brace = reader->braces.items[--reader->braces.count];
    if (brace.role == SIGN_REMARK) {
        add(reader, TERM_BREAK, "", 0);
        reader->terms = reader->lines;
        reader->lines = NULL;
    }
    reader->next.in_math = brace.in_math;
    reader->next.spaced |= brace.role != SIGN_TERM;
}

/* Remarks join the formula's sentence, since they may say how to read it: "and modulo 5". */
static void add_remarks(Reader *reader) {
    for (size_t i = 0; i < reader->remarks.count; i++) {
        Term term = reader->remarks.items[i];
        term.kind = term.kind == TERM_STOP ? TERM_BREAK : term.kind;
        vec_push(reader->context->arena, reader->terms, term);
    }
    reader->remarks.count = 0;
}

/* Follows a formula's braces and the formulas within its text. Gives 0 if a term is to be read. */
static size_t read_nesting(Reader *reader, const char *text) {
    bool is_inside = reader->braces.count > 0;
    if (is_inside &&
        (*text == '$' || text_starts_with(text, "\\(") || text_starts_with(text, "\\)"))) {
        add_gap(reader, "$");
        reader->next.in_math = !reader->next.in_math || vec_last(&reader->braces).role == SIGN_TERM;
        return *text == '$' ? 1 : 2;
    }
    if (*text == '{' && (is_inside || reader->next.in_math)) {
        open_brace(reader, reader->next.in_math ? SIGN_TERM : SIGN_TEXT);
        return !reader->next.in_math;
    }
    if (*text != '}' || !is_inside)
        return 0;
    bool is_bracket = vec_last(&reader->braces).role == SIGN_TERM;
    close_brace(reader);
    return !is_bracket;
}

static size_t read_sign(Reader *reader, const char *text) {
    int exponent = 0;
    size_t raised = *text == *"²" || *text == *"⁴" ? number_read_raised(text, &exponent) : 0;
    if (raised) {
        add(reader, TERM_RAISED, text, raised)->number = exponent;
        return raised;
    }
    size_t nesting = read_nesting(reader, text);
    if (nesting)
        return nesting;
    Sign sign = sign_read(text, reader->next.in_math);
    size_t length = sign.length + sign_settings_length(sign, text);
    if (sign.role == SIGN_TERM) {
        TermKind kind = kind_in_place(reader, sign.kind, text);
        if (kind == TERM_STOP && !reader->lines)
            add_remarks(reader);
        add(reader, kind, text, sign.length);
        bool has_two = sign.kind == TERM_FRACTION || sign.kind == TERM_BINOMIAL;
        reader->single_arguments = has_two ? 2 : 0;
        return length;
    }
    reader->next.spaced = true;
    if (sign.role == SIGN_SETTING)
        add(reader, sign.kind, text, sign.length);
    bool has_content = sign.role == SIGN_TEXT || sign.role == SIGN_REMARK || sign.role == SIGN_CELL;
    size_t brace = length + strspn(text + length, " ");
    if (!has_content || !reader->next.in_math || text[brace] != '{')
        return length;
    open_brace(reader, sign.role);
    return brace + 1;
}

/* A short cut for most of any English text: small letters and then a space. */
static size_t plain_word_length(const char *text) {
    size_t length = 0;
    while (text[length] >= 'a' && text[length] <= 'z')
        length++;
    return text[length] == ' ' ? length : 0;
}

static void read_text(Reader *reader, const char *text) {
    while (*text) {
        if (*text == ' ') {
            reader->next.spaced = true;
            text++;
            continue;
        }
        size_t word = reader->next.in_math ? 0 : plain_word_length(text);
        if (word) {
            text += add(reader, TERM_WORD, text, word)->length;
            continue;
        }
        bool number = starts_number(reader, text);
        size_t length = number || *text == 'O' || *text == 'o' || *text & 0x80
                            ? read_look_alike(reader, text)
                            : 0;
        text += length ? length : number ? read_number(reader, text) : read_sign(reader, text);
    }
}

/* A value takes part as the number that the reader sees. */
static void read_value(Reader *reader, const Value *value) {
    Arena *arena = reader->context->arena;
    if (!value->shown || !value_is_sound(arena, value, reader->language)) {
        add(reader, TERM_UNKNOWN, "?", 1);
        return;
    }
    const char *printed = value_printed(arena, value, reader->language, NOTATION_TEXT);
    Claim claim = claim_read(printed + strspn(printed, " "), value->result.kind, reader->language);
    Term *term = add(reader, claim.kind == CLAIM_DECIMAL ? TERM_NUMBER : TERM_UNKNOWN, printed,
                     strlen(printed));
    double exact = scalar_number(value->result);
    term->is_decimal = claim.numeral.decimals || claim.power.length || claim.percent.length;
    term->number = claim.number;
    term->unit = claim.numeral.length ? claim.unit : 0;
    term->exact = fabs(exact - claim.number) <= claim.unit ? exact : claim.number;
    reader->single_arguments = 0;
}

static void take_classes(Term *term, const Node *node) {
    if (node->attributes.list.count) {
        term->given |= has_class(&node->attributes, "given");
        term->unchecked |= has_class(&node->attributes, "unchecked");
    }
}

static bool is_address(const Node *link) {
    return link_shows_address(link) && strchr(link->first->text, '/');
}

static void read_inline(Reader *reader, const Node *node);

static void read_children(Reader *reader, const Node *node) {
    Term outer = reader->next;
    take_classes(&reader->next, node);
    FOR_EACH_CHILD(child, node) {
        read_inline(reader, child);
    }
    reader->next.given = outer.given;
    reader->next.unchecked = outer.unchecked;
}

static void read_formula(Reader *reader, const Node *formula) {
    add_gap(reader, "$");
    reader->next.in_math = true;
    read_children(reader, formula);
    while (reader->braces.count)
        close_brace(reader);
    reader->next.in_math = false;
    reader->single_arguments = 0;
    add_remarks(reader);
    add_gap(reader, "$");
}

/* A tag of raw HTML counts as the Markdown that it stands for. */
static void read_tag(Reader *reader, const char *name) {
    if (text_is_among(name, "td th caption p div center blockquote li ul ol dt dd figcaption "
                            "details summary section h1 h2 h3 h4 h5 h6")) {
        add(reader, TERM_STOP, "", 0);
        reader->next.spaced = true;
    } else if (text_equal(name, "br")) {
        add_gap(reader, "\n");
    } else if (!text_is_among(name, "b strong i em u mark a")) {
        add(reader, TERM_UNKNOWN, "", 0);
    }
}

static void read_inline(Reader *reader, const Node *node) {
    reader->next.node = node;
    if (node->kind == NODE_TEXT) {
        read_text(reader, node->text);
    } else if (node->kind == NODE_VALUE) {
        read_value(reader, node->as.value);
    } else if (node->kind == NODE_FOOTNOTE ||
               (node->kind == NODE_SOFT_BREAK && node->parent->kind == NODE_MATH)) {
        reader->next.spaced = true;
    } else if (node->kind == NODE_SOFT_BREAK || node->kind == NODE_LINE_BREAK) {
        add_gap(reader, "\n");
    } else if (node->kind == NODE_MATH) {
        read_formula(reader, node);
    } else if (node->kind == NODE_HTML_TAG) {
        read_tag(reader, node->as.tag.name);
    } else if (node->first && !(node->kind == NODE_LINK && is_address(node))) {
        read_children(reader, node);
    } else if (node->kind == NODE_CODE) { /* its first word may name a type: `uint8_t` */
        add(reader, TERM_UNKNOWN, node->text, strspn(node->text, "abcdefghijklmnopqrstuvwxyz"));
    } else {
        add(reader, TERM_UNKNOWN, "", 0);
    }
}

/* Whether arithmetic goes on across the gaps between two terms. */
static bool runs_on(const Term *before, const Term *after) {
    bool open_ended = term_is_operator(before) || before->kind == TERM_OPEN;
    if (open_ended) /* some repeat the operator on the next line */
        return before->kind != after->kind;
    return term_is_relation(before) || term_is_relation(after) || after->kind == TERM_CLOSE;
}

static bool is_letter_x(const Term *term) {
    return term->kind == TERM_WORD && (term_is(term, "x") || term_is(term, "\u0445")) &&
           (term[-1].kind == TERM_NUMBER || term[-1].kind == TERM_CLOSE) &&
           (term[1].kind == TERM_NUMBER || (term[1].kind == TERM_OPEN && term->spaced)) &&
           term->spaced == term[1].spaced && (term->spaced || !term_is(term - 1, "0"));
}

/* Drops the gaps that part nothing, leaves one of each other run, and reads "3 x 4". */
static void tidy(Terms *terms) {
    Term *kept = terms->items;
    for (Term *term = kept + 1; term < terms->items + terms->count; term++) {
        if (term->kind == TERM_GAP && term[1].kind == TERM_GAP)
            continue;
        bool new_line = term->kind == TERM_GAP && term_is(term, "\n") && term_is_relation(kept);
        if (term->kind == TERM_GAP && runs_on(kept, term + 1) && !new_line)
            continue;
        if (is_letter_x(term))
            term->kind = TERM_TIMES;
        *++kept = *term;
    }
    terms->count = (size_t)(kept - terms->items) + 1;
}

bool terms_stand_in(const Node *node) {
    if (!node_is_block(node) || !node->first || node_is_block(node->first))
        return false;
    FOR_EACH_NODE(inner, node) {
        if (inner->kind == NODE_VALUE ||
            (inner->kind == NODE_TEXT && strpbrk(inner->text, "0123456789")))
            return true;
    }
    return false;
}

void terms_read(const Context *context, const Node *block, const Language *language, Terms *terms) {
    Reader reader = {context, language, terms, .next = {.node = block}};
    for (const Node *outer = block->parent; outer; outer = outer->parent)
        take_classes(&reader.next, outer);
    terms->count = 0;
    add(&reader, TERM_STOP, "", 0);
    reader.next.spaced = true;
    read_children(&reader, block);
    add(&reader, TERM_STOP, "", 0);
    tidy(terms);
}

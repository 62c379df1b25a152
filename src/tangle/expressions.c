#include "tangle/expressions.h"

#define CLAIM_HINT "a claim is written with '=>'"

static const char pure_library_names[] =
    "sizeof fabs abs labs sqrt cbrt exp exp2 log log2 log10 pow hypot sin cos tan asin acos atan "
    "atan2 tanh floor ceil round lround trunc fmod fmin fmax isnan isinf isfinite strlen strcmp "
    "M_PI M_E true false size_t const " C_TYPE_WORDS;

static bool touches(const Lexeme *left, const char *words, const Lexeme *right) {
    return left->end == right->start && lexeme_is(left, words);
}

/* Each mark is a lexeme, so an operator is recognised at its last one. */
static bool changes_state(const Lexeme *first, const Lexeme *at) {
    if (lexeme_is(at, "+ -"))
        return at > first && touches(at - 1, at->text, at);
    if (!lexeme_is(at, "=") || (at[1].start == at->end && lexeme_is(at + 1, "=")))
        return false;
    bool shifts =
        at > first + 1 && lexeme_is(at - 1, "< >") && touches(at - 2, at[-1].text, at - 1);
    return at == first || shifts || !touches(at - 1, "= ! < >", at);
}

static Diagnostic *complain(const Context *context, const Value *value, const Lexeme *at,
                            const char *message) {
    return report_error(context->diagnostics,
                        span_part(value->expression_span, at->start, at->end - at->start), "%s",
                        message);
}

/* Whether a number ends the expression after something that resembles "=>". */
static bool is_mistyped_claim(const char *expression) {
    /* Compiling the pattern takes long, and most expressions have none of its signs. */
    if (!strpbrk(expression, "=>") && g_str_is_ascii(expression))
        return false;
    return g_regex_match_simple("([^-+*/%&|^<>=!]=|[^-]->|= >|⇒|→|≈)\\s*[-−~]?\\d[\\d.,]*%?\\s*$",
                                expression, 0, 0);
}

bool expression_check(const Context *context, const Value *value, const Lexemes *lexemes) {
    if (!lexemes->count || lexemes->unmatched) {
        complain(context, value, lexemes->count ? lexemes->unmatched : lexemes->items,
                 lexemes->count ? "this mark has no partner in the expression"
                                : "expected a C expression");
        return false;
    }
    bool may_be_claim = is_mistyped_claim(value->expression);
    for (size_t i = 0; i < lexemes->count; i++) {
        const Lexeme *at = &lexemes->items[i];
        if (lexeme_is(at, "{")) {
            i = at->partner;
        } else if (lexeme_is(at, ";") || at->kind == TOKEN_DIRECTIVE) {
            add_hint(complain(context, value, at, "only one C expression can stand here"),
                     "statements belong in a cell, which .hide keeps out of sight");
            return false;
        } else if (changes_state(lexemes->items, at)) {
            add_hint(complain(context, value, at,
                              "an expression in the text must not change the program's state"),
                     "%s",
                     may_be_claim       ? CLAIM_HINT "; a change belongs in a cell"
                     : *at->text == '=' ? "make the change in a cell, or compare with =="
                                        : "make the change in a cell");
            return false;
        }
    }
    if (may_be_claim)
        add_hint(report_error(context->diagnostics, value->expression_span,
                              "this is not a C expression"),
                 CLAIM_HINT);
    return !may_be_claim;
}

bool is_member(const Lexemes *lexemes, const Lexeme *at) {
    const Lexeme *first = lexemes->items;
    return (at > first && lexeme_is(at - 1, ".")) ||
           (at > first + 1 && lexeme_is(at - 1, ">") && touches(at - 2, "-", at - 1));
}

static bool name_only_reads(const Lexemes *lexemes, const Lexeme *at, GHashTable *names) {
    const Name *name = g_hash_table_lookup(names, at->text);
    if (!name && !is_member(lexemes, at))
        return lexeme_is(at, pure_library_names);
    return !lexeme_is(at + 1, "(") && !(name && name->kind == NAME_MACRO);
}

bool expression_only_reads(const Lexemes *lexemes, GHashTable *names) {
    for (const Lexeme *at = lexemes->items; *at->text; at++) {
        bool calls_result =
            lexeme_is(at, ") ]") && lexeme_is(at + 1, "(") && !lexeme_is(at - 1, C_TYPE_WORDS);
        if (calls_result || lexeme_is(at, "{") ||
            (at->kind == TOKEN_NAME && !name_only_reads(lexemes, at, names)))
            return false;
    }
    return true;
}

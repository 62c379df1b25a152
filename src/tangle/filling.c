#include "tangle/filling.h"

#include "base/text.h"
#include "tangle/expressions.h"
#include "tangle/locals.h"

enum { DEEPEST_CALL = 4 };

typedef struct {
    size_t first, end;
} Range;

typedef struct {
    Arena *arena;
    const Lexemes *lexemes;
    const Lexeme *items;
    Locals locals;
    VEC(Range) lengths; /* of the variable's dimensions */
} Proof;

size_t next_mention(const Lexemes *lexemes, size_t at, const char *name) {
    while (at < lexemes->count &&
           (!text_equal(lexemes->items[at].text, name) || is_member(lexemes, &lexemes->items[at])))
        at++;
    return at;
}

/* Whether the head that opens here is `(int i = 0; i < LENGTH; i++)`. */
static bool counts_through(const Proof *proof, size_t head, const char *index, Range length) {
    Buffer seen = {.arena = proof->arena}, wanted = {.arena = proof->arena};
    for (size_t i = next_mention(proof->lexemes, head, index); i < proof->items[head].partner; i++)
        buffer_add(&seen, proof->items[i].text);
    buffer_printf(&wanted, "%s=0;%s<", index, index);
    for (size_t i = length.first; i < length.end; i++)
        buffer_add(&wanted, proof->items[i].text);
    return text_equal(seen.data, arena_printf(proof->arena, "%s;%s++", wanted.data, index)) ||
           text_equal(seen.data, arena_printf(proof->arena, "%s;++%s", wanted.data, index));
}

/* The body of a loop around `at` that takes `index` through the whole length; or an empty range. */
static Range loop_around(const Proof *proof, Range scope, size_t at, const char *index,
                         Range length) {
    for (size_t head = at; head > scope.first; head--) {
        if (!lexeme_is(&proof->items[head - 1], "for") ||
            !counts_through(proof, head, index, length))
            continue;
        Range body = {lexeme_after(proof->lexemes, head), 0};
        body.end = statement_end(proof->lexemes, body.first, proof->lexemes->count);
        for (size_t i = body.first; i < body.end; i++)
            if (lexeme_is(&proof->items[i], "break continue goto return"))
                return (Range){0};
        body.first += lexeme_is(&proof->items[body.first], "{");
        return at < body.end ? body : (Range){0};
    }
    return (Range){0};
}

static bool starts_statement(const Proof *proof, Range body, size_t at) {
    size_t start = body.first;
    while (start < at)
        start = statement_end(proof->lexemes, start, proof->lexemes->count);
    return start == at;
}

/* Whether no struct with the first of these members has any other. */
static bool are_all_members(const Proof *proof, Strings members) {
    bool found = false;
    const Local *locals = proof->locals.items;
    for (size_t i = 0; i < proof->locals.count; i++) {
        if (!locals[i].is_member || !text_equal(locals[i].name.text, members.items[0]))
            continue;
        found = true;
        for (size_t j = 0; j < proof->locals.count; j++)
            if (locals[j].scope_end == locals[i].scope_end &&
                !text_is_one_of(locals[j].name.text, members.items, members.count))
                return false;
    }
    return found;
}

/* Whether the body's statements set the element at `first`, which is `width` lexemes wide, as a
 * whole or member by member. */
static bool sets_element(const Proof *proof, Range body, size_t first, size_t width) {
    const char *name = proof->items[first].text;
    Strings members = {0};
    for (size_t at = first; at + width < body.end;) {
        for (size_t i = 0; i < width; i++)
            if (!text_equal(proof->items[at + i].text, proof->items[first + i].text))
                return false;
        const Lexeme *after = &proof->items[at + width];
        const char *member = lexeme_is(after, ".") && *after[1].text ? after[1].text : NULL;
        if (!lexeme_assigns(member ? after + 2 : after) || !starts_statement(proof, body, at))
            return false;
        size_t end = statement_end(proof->lexemes, at, proof->lexemes->count);
        for (at = next_mention(proof->lexemes, at + 1, name); at < end;
             at = next_mention(proof->lexemes, at + 1, name))
            if (at + width + 1 >= end ||
                !text_is_one_of(proof->items[at + width + 1].text, members.items, members.count))
                return false;
        if (member)
            vec_push(proof->arena, &members, member);
        if (!member || are_all_members(proof, members))
            return true;
    }
    return false;
}

static bool is_filled_in_place(const Proof *proof, Range scope, size_t at) {
    Range body = {at, scope.end};
    const Lexeme *next = &proof->items[at + 1];
    for (size_t i = 0; i < proof->lengths.count; i++, next += 3) {
        if (!lexeme_is(next, "[") || next[1].kind != TOKEN_NAME || !lexeme_is(next + 2, "]"))
            return false;
        Range loop = loop_around(proof, scope, at, next[1].text, proof->lengths.items[i]);
        if (!loop.end || (i > 0 && loop.first == body.first))
            return false;
        if (i == 0 || loop.first > body.first)
            body = loop;
    }
    return sets_element(proof, body, at, 1 + 3 * proof->lengths.count);
}

static bool is_filled(const Proof *proof, Range scope, const char *name, int depth);

static bool function_fills(const Proof *proof, const char *function, size_t position, int depth) {
    for (size_t at = 0; at < proof->lexemes->count; at = lexeme_after(proof->lexemes, at)) {
        if (!text_equal(proof->items[at].text, function) || !lexeme_is(&proof->items[at + 1], "("))
            continue;
        size_t body = lexeme_after(proof->lexemes, at + 1);
        if (!lexeme_is(&proof->items[body], "{"))
            continue;
        const char *parameter = "";
        for (size_t i = at + 2, commas = 0; i < body; i = lexeme_after(proof->lexemes, i)) {
            commas += lexeme_is(&proof->items[i], ",");
            if (commas == position && proof->items[i].kind == TOKEN_NAME)
                parameter = proof->items[i].text;
        }
        return is_filled(proof, (Range){body, proof->items[body].partner}, parameter, depth + 1);
    }
    return false;
}

static bool is_filled_by_call(const Proof *proof, Range scope, size_t at, int depth) {
    size_t open = at - 1, position = 0;
    for (; open > scope.first && proof->items[open].partner <= open; open--) {
        open = proof->items[open].partner;
        position += lexeme_is(&proof->items[open], ",");
    }
    if (!lexeme_is(&proof->items[open], "(") || open == 0)
        return false;
    const Lexeme *function = &proof->items[open - 1];
    if (lexeme_is(function, "memset memcpy")) {
        size_t again = next_mention(proof->lexemes, at + 1, proof->items[at].text);
        return position == 0 && again < proof->items[open].partner &&
               !lexeme_is(&proof->items[again + 1], "[") &&
               !lexeme_is(&proof->items[again - 1], "*");
    }
    if (lexeme_is(function, "snprintf sprintf strcpy va_start va_copy setjmp"))
        return position == 0;
    return proof->lengths.count && depth < DEEPEST_CALL &&
           function_fills(proof, function->text, position, depth);
}

static bool is_filled(const Proof *proof, Range scope, const char *name, int depth) {
    size_t at = next_mention(proof->lexemes, scope.first, name);
    if (at >= scope.end)
        return !proof->lengths.count; /* a macro may stand for an array's elements */
    const Lexeme *mention = &proof->items[at];
    if (!proof->lengths.count && lexeme_assigns(mention + 1))
        return !lexeme_is(mention - 1, "*");
    if (lexeme_is(mention - 1, "( ,") && lexeme_is(mention + 1, ", )"))
        return is_filled_by_call(proof, scope, at, depth);
    return is_filled_in_place(proof, scope, at);
}

bool fills_all_locals(Arena *arena, const Lexemes *lexemes) {
    Proof proof = {arena, lexemes, lexemes->items,
                   .locals = locals_between(arena, lexemes, 0, lexemes->count)};
    for (size_t i = 0; i < proof.locals.count; i++) {
        const Local *local = &proof.locals.items[i];
        if (local->is_member || local->name.kind != NAME_PLAIN)
            continue;
        proof.lengths.count = 0;
        size_t at = local->at + 1;
        for (; at < local->scope_end && !lexeme_is(&proof.items[at], ", ; =");
             at = lexeme_after(lexemes, at))
            if (lexeme_is(&proof.items[at], "["))
                vec_push(arena, &proof.lengths, (Range){at + 1, proof.items[at].partner});
        if (!lexeme_is(&proof.items[at], "=") &&
            !is_filled(&proof, (Range){at, local->scope_end}, local->name.text, 0))
            return false;
    }
    return true;
}

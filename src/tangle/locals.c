#include "tangle/locals.h"

#include <glib.h>

/* `scope` is what the names will have in common. */
static void add_declared(Arena *arena, const Lexemes *lexemes, size_t at, Local scope,
                         Locals *locals) {
    Declaration declaration;
    Names names = {0};
    /* `{a * b, c}` starts like a declaration, but no semicolon ends it. */
    if (!read_declaration(arena, lexemes, at, &declaration, &names) ||
        declaration.end > scope.scope_end)
        return;
    for (size_t i = 0; i < names.count; i++) {
        while (lexemes->items[at].start < names.items[i].offset)
            at++;
        scope.name = names.items[i];
        scope.at = at;
        vec_push(arena, locals, scope);
    }
}

/* Of the loop whose head opens here. */
static size_t loop_end(const Lexemes *lexemes, size_t head, size_t limit) {
    size_t next = statement_end(lexemes, lexeme_after(lexemes, head), limit);
    return lexeme_is(&lexemes->items[next], "else while") ? limit : MIN(next, limit);
}

Locals locals_between(Arena *arena, const Lexemes *lexemes, size_t first, size_t end) {
    Locals locals = {0}, blocks = {0};
    for (size_t i = first; i < end; i++) {
        const Lexeme *at = &lexemes->items[i];
        if (at->kind == TOKEN_NAME)
            continue;
        if (*at->text == '{') {
            bool has_members = (i > 0 && lexeme_is(at - 1, "struct union")) ||
                               (i > 1 && lexeme_is(at - 2, "struct union"));
            vec_push(arena, &blocks, (Local){.scope_end = at->partner, .is_member = has_members});
        } else if (*at->text == '}' && blocks.count) {
            blocks.count--;
        }
        if (*at->text == '(' && i > 0 && lexeme_is(at - 1, "for")) {
            size_t limit = blocks.count ? vec_last(&blocks).scope_end : end;
            add_declared(arena, lexemes, i + 1,
                         (Local){.scope_end = loop_end(lexemes, i, limit), .is_of_loop = true},
                         &locals);
        } else if (blocks.count && (at->kind == TOKEN_DIRECTIVE || lexeme_is(at, "{ } ;"))) {
            add_declared(arena, lexemes, i + 1, vec_last(&blocks), &locals);
        }
    }
    return locals;
}

#include "resolve/listings.h"

#include "base/owned.h"
#include "base/parallel.h"
#include "base/text.h"
#include "doc/code.h"
#include "resolve/collate.h"
#include "tangle/lexer.h"
#include "tangle/syntax.h"

#include <string.h>

typedef struct {
    Node *block;
    ChunkReferences references;
    Strings functions;
} Listing;

typedef VEC(Listing) Listings;

/* ---- Tokens ---- */

static void add_token(Arena *arena, Tokens *tokens, TokenKind kind, size_t start, size_t end) {
    if (start < end)
        vec_push(arena, tokens, (Token){kind, (uint32_t)start, (uint32_t)(end - start), NULL});
}

/* To the lexer a whole directive is one token, but only "#define" should have that colour. */
static void add_directive(Arena *arena, Tokens *tokens, const char *text, Token directive) {
    size_t at = directive.start + 1, end = directive.start + directive.length;
    at += strspn(text + at, " \t");
    bool includes = text_starts_with(text + at, "include");
    while (g_ascii_isalpha(text[at]))
        at++;
    add_token(arena, tokens, TOKEN_DIRECTIVE, directive.start, at);
    size_t open = at + strspn(text + at, " \t");
    const char *close = includes && text[open] == '<' ? memchr(text + open, '>', end - open) : NULL;
    if (close) {
        add_token(arena, tokens, TOKEN_PLAIN, at, open);
        at = (size_t)(close + 1 - text);
        add_token(arena, tokens, TOKEN_STRING, open, at);
    }
    Tokens rest = lex(arena, "c", text + at, end - at);
    for (const Token *token = rest.items; rest.count--; token++)
        add_token(arena, tokens, token->kind, at + token->start, at + token->start + token->length);
}

static Tokens lex_for_reading(Arena *arena, const char *language, const char *text) {
    Tokens whole = lex(arena, language, text, strlen(text)), parted = {0};
    if (!strchr(text, '#'))
        return whole;
    for (size_t i = 0; i < whole.count; i++) {
        if (whole.items[i].kind == TOKEN_DIRECTIVE && text[whole.items[i].start] == '#')
            add_directive(arena, &parted, text, whole.items[i]);
        else
            vec_push(arena, &parted, whole.items[i]);
    }
    return parted;
}

/* References are blanked for the lexer, so each lies within one token, which is then cut. */
static Tokens lex_with_references(Arena *arena, const Node *block, ChunkReferences references) {
    char *blanked = arena_strdup(arena, block->text);
    for (size_t i = 0; i < references.count; i++)
        memset(blanked + references.items[i].start, ' ', references.items[i].length);
    Tokens whole = lex_for_reading(arena, block->as.code->language, blanked), cut = {0};
    for (size_t i = 0, next = 0; i < whole.count; i++) {
        Token token = whole.items[i];
        size_t at = token.start, end = token.start + token.length;
        for (; next < references.count && references.items[next].start < end; next++) {
            ChunkReference reference = references.items[next];
            add_token(arena, &cut, token.kind, at, reference.start);
            at = reference.start + reference.length;
            add_token(arena, &cut, TOKEN_CHUNK, reference.start, at);
        }
        add_token(arena, &cut, token.kind, at, end);
    }
    return cut;
}

static void highlight(void *shared, size_t index, Arena *arena, size_t worker) {
    (void)worker;
    Listing *listing = (Listing *)shared + index;
    const Node *block = listing->block;
    listing->references = chunk_references(arena, block);
    block->as.code->tokens = listing->references.count
                                 ? lex_with_references(arena, block, listing->references)
                                 : lex_for_reading(arena, block->as.code->language, block->text);
    listing->functions = listing_functions(arena, block);
}

/* ---- Chunks ---- */

static void wish_anchor(Arena *arena, Node *block, const char *kind, const char *name) {
    if (!block->anchor)
        block->anchor = anchor_for(arena, kind, name);
}

static bool is_shown(const Node *block) {
    return !block->as.code->hidden && node_chapter(block);
}

/* The shown parts of a chunk or file. The first call for a name links them in a chain. */
static const Nodes *shown_parts(Arena *arena, GHashTable *known, const Chunks *chunks,
                                const char *name) {
    Nodes *shown = g_hash_table_lookup(known, name);
    if (shown)
        return shown;
    shown = NEW(arena, Nodes);
    g_hash_table_insert(known, (gpointer)name, shown);
    Nodes parts = chunks_parts(chunks, name);
    for (size_t i = 0; i < parts.count; i++) {
        Node *part = parts.items[i], *before = shown->count ? vec_last(shown) : NULL;
        if (!is_shown(part))
            continue;
        if (before && !before->as.code->continued)
            before->as.code->continued = part;
        if (before && !part->as.code->continues)
            part->as.code->continues = before;
        vec_push(arena, shown, part);
    }
    return shown;
}

static void link_references(Arena *arena, GHashTable *known, const Chunks *chunks,
                            const Listing *listing) {
    Node *block = listing->block;
    Token *token = block->as.code->tokens.items;
    for (size_t i = 0; i < listing->references.count; i++) {
        ChunkReference reference = listing->references.items[i];
        const Nodes *parts = shown_parts(arena, known, chunks, reference.name);
        if (!parts->count)
            continue;
        while (token->start < reference.start)
            token++;
        token->target = parts->items[0];
        Nodes *users = &parts->items[0]->as.code->used_in;
        if (is_shown(block) && (!users->count || vec_last(users) != block)) {
            vec_push(arena, users, block);
            wish_anchor(arena, block, "use", reference.name);
        }
    }
}

static void link_chunks(Arena *arena, const Chunks *chunks, const Listings *listings) {
    GHashTable *known = string_map(arena);
    for (size_t i = 0; i < listings->count; i++) {
        Node *block = listings->items[i].block;
        const CodeBlock *code = block->as.code;
        const char *name = code->chunk ? code->chunk : code->file;
        if (name && !code->hidden) {
            wish_anchor(arena, block, code->chunk ? "chunk" : "file", name);
            shown_parts(arena, known, chunks, name);
        }
        link_references(arena, known, chunks, &listings->items[i]);
    }
    for (size_t i = 0; i < listings->count; i++) {
        CodeBlock *code = listings->items[i].block->as.code;
        if (code->chunk && code->continues &&
            text_equal(code->chunk, code->continues->as.code->chunk))
            code->used_in = code->continues->as.code->used_in;
    }
}

/* ---- C functions ---- */

static bool is_c(const Node *block) {
    return syntax_find(block->as.code->language) == syntax_find("c");
}

static bool is_blank(const Token *token) {
    return token->kind == TOKEN_PLAIN || token->kind == TOKEN_COMMENT;
}

static char mark_of(const Node *block, const Token *token) {
    return token->kind == TOKEN_PUNCTUATION ? block->text[token->start] : '\0';
}

/* A definition is a type, a name, something in brackets and then "{". */
Strings listing_functions(Arena *arena, const Node *block) {
    Strings names = {0};
    Tokens tokens = is_c(block) ? block->as.code->tokens : (Tokens){0};
    const Token *name = NULL;
    size_t depth = 0;
    bool after_type = false;
    for (const Token *token = tokens.items; tokens.count--; token++) {
        if (is_blank(token))
            continue;
        char mark = mark_of(block, token);
        if (mark == '(' || mark == ')') {
            depth = mark == '(' ? depth + 1 : depth - (depth > 0);
        } else if (depth == 0) {
            const char *text = name && mark == '{'
                                   ? arena_strndup(arena, block->text + name->start, name->length)
                                   : NULL;
            if (text && !text_equal(text, "main"))
                vec_push(arena, &names, text);
            name = token->kind == TOKEN_FUNCTION && after_type ? token : NULL;
        }
        after_type = token->kind == TOKEN_TYPE || token->kind == TOKEN_NAME || mark == '*';
    }
    return names;
}

/* Chapters often define a name anew, so a call means the nearest definition that it can see. Each
 * table maps names to blocks. */
typedef struct {
    GHashTable *solution; /* those of the solution being read */
    GHashTable *chapter;  /* the chapter's latest so far, or else its first */
    GHashTable *book;     /* the same for code that other chapters can use */
} Scopes;

static const Node *solution_of(const Node *block) {
    return node_enclosing_div(block, DIV_SOLUTION);
}

static bool is_reusable(const Node *block) {
    const CodeBlock *code = block->as.code;
    return !solution_of(block) &&
           (code->chunk || code->file || find_attribute(&block->attributes, "include"));
}

static void define(GHashTable *scope, const Listing *listing) {
    for (size_t i = 0; i < listing->functions.count; i++)
        g_hash_table_insert(scope, (gpointer)listing->functions.items[i], listing->block);
}

static const Node *look_up(const Scopes *scopes, const char *name) {
    const Node *block = g_hash_table_lookup(scopes->solution, name);
    if (!block)
        block = g_hash_table_lookup(scopes->chapter, name);
    return block ? block : g_hash_table_lookup(scopes->book, name);
}

static void link_calls(Arena *arena, const Scopes *scopes, const Node *block) {
    Tokens tokens = block->as.code->tokens;
    for (Token *token = tokens.items; tokens.count--; token++) {
        if (token->kind != TOKEN_FUNCTION)
            continue;
        const char *name = block->text + token->start;
        bool is_member = token->start >= 2 && (name[-1] == '.' || text_starts_with(name - 2, "->"));
        const Node *target = look_up(scopes, arena_strndup(arena, name, token->length));
        if (target && target != block && !is_member && is_shown(target))
            token->target = target;
    }
}

static void link_chapter(Arena *arena, const Scopes *scopes, const Listing *listings,
                         size_t count) {
    g_hash_table_remove_all(scopes->chapter);
    for (size_t i = count; i-- > 0;)
        if (!solution_of(listings[i].block))
            define(scopes->chapter, &listings[i]);
    for (size_t i = 0; i < count; i++) {
        Node *block = listings[i].block;
        if (i == 0 || solution_of(block) != solution_of(listings[i - 1].block))
            g_hash_table_remove_all(scopes->solution);
        define(solution_of(block) ? scopes->solution : scopes->chapter, &listings[i]);
        if (is_reusable(block))
            define(scopes->book, &listings[i]);
        if (listings[i].functions.count && is_shown(block))
            wish_anchor(arena, block, "function", listings[i].functions.items[0]);
        if (is_c(block))
            link_calls(arena, scopes, block);
    }
}

static void link_functions(Arena *arena, const Listings *listings) {
    Scopes scopes = {string_map(arena), string_map(arena), string_map(arena)};
    for (size_t i = listings->count; i-- > 0;)
        if (is_reusable(listings->items[i].block))
            define(scopes.book, &listings->items[i]);
    for (size_t first = 0, end = 0; first < listings->count; first = end) {
        const Chapter *chapter = node_chapter(listings->items[first].block);
        while (end < listings->count && node_chapter(listings->items[end].block) == chapter)
            end++;
        link_chapter(arena, &scopes, listings->items + first, end - first);
    }
}

void listings_resolve(const Context *context, Manuscript *manuscript, const Chunks *chunks) {
    Listings listings = {0};
    for (size_t i = 0; i < manuscript->chapters.count; i++)
        FOR_EACH_NODE(node, manuscript->chapters.items[i]->root)
            if (node->kind == NODE_CODE_BLOCK)
                vec_push(context->arena, &listings, (Listing){.block = node});
    parallel_for(context->arena, context->jobs, listings.count, highlight, listings.items);
    link_chunks(context->arena, chunks, &listings);
    link_functions(context->arena, &listings);
}

#include "doc/code.h"
#include "parse/chapter.h"
#include "resolve/listings.h"
#include "unit.h"

#include <string.h>

/* The code blocks of chapters, which "\f" separates, once they are linked. */
static Node **blocks_of(const Context *context, const char *text) {
    Manuscript manuscript = {0};
    Nodes blocks = {0};
    for (size_t length; *text; text += length + (text[length] == '\f')) {
        length = strcspn(text, "\f");
        Span span = test_span(context, arena_strndup(context->arena, text, length));
        vec_push(context->arena, &manuscript.chapters,
                 chapter_parse(context, span.source, "x", "en"));
        FOR_EACH_NODE(node, vec_last(&manuscript.chapters)->root)
            if (node->kind == NODE_CODE_BLOCK)
                vec_push(context->arena, &blocks, node);
    }
    listings_resolve(context, &manuscript, chunks_collect(context, &manuscript));
    assert_int_equal(diagnostics_count(context->diagnostics, SEVERITY_ERROR), 0);
    return blocks.items;
}

/* The first token with this text. The tokens must cover the block. */
static Token token_of(const Node *block, const char *text) {
    Tokens tokens = block->as.code->tokens;
    Token found = {0};
    size_t at = 0;
    for (size_t i = 0; i < tokens.count; at += tokens.items[i++].length) {
        assert_int_equal(tokens.items[i].start, at);
        if (!found.length && tokens.items[i].length == strlen(text) &&
            strncmp(block->text + at, text, strlen(text)) == 0)
            found = tokens.items[i];
    }
    assert_int_equal(at, strlen(block->text));
    assert_true(found.length);
    return found;
}

static void links_the_shown_parts_of_a_chunk(void **state) {
    Node **blocks = blocks_of(*state, "```c {#a .hide}\n```\n"
                                      "```c {#a}\nx\n```\n"
                                      "```c {file=f}\n/*\n  <<a>>\n*/\n<<a>>\n<<b>>\n```\n\f"
                                      "```c {#a}\nx\n```\n"
                                      "```c {#b .hide}\n<<a>>\n```\n");
    assert_int_equal(token_of(blocks[2], "<<a>>").kind, TOKEN_CHUNK);
    assert_ptr_equal(token_of(blocks[2], "<<a>>").target, blocks[1]);
    assert_null(token_of(blocks[2], "<<b>>").target);
    assert_null(blocks[1]->as.code->continues);
    assert_ptr_equal(blocks[1]->as.code->continued, blocks[3]);
    assert_ptr_equal(blocks[3]->as.code->continues, blocks[1]);
    assert_int_equal(blocks[3]->as.code->used_in.count, 1);
    assert_ptr_equal(blocks[3]->as.code->used_in.items[0], blocks[2]);
    assert_string_equal(blocks[1]->anchor, "chunk-a");
    assert_string_equal(blocks[3]->as.code->download, "code/f");
}

static void links_a_call_to_the_definition_that_it_sees(void **state) {
    Node **blocks =
        blocks_of(*state, "```c {file=h}\nint f(int (*p)(int)) {}\nT *g() {}\nint h() {}\n```\n"
                          "```c\nint own() {}\nint k(void);\nelse EACH(x) {}\n```\n\f"
                          "```c\nint g() {}\n```\n"
                          "```c {.hide}\nint h() {}\n```\n"
                          "::: solution\n```c\nint f() {}\n```\n```c\nf();\n```\n:::\n"
                          "```c\nf(); g(); h(); own(); k(); EACH(x);\n```\n"
                          "```c\nnet->f();\n```\n");
    assert_ptr_equal(token_of(blocks[5], "f").target, blocks[4]);
    assert_ptr_equal(token_of(blocks[6], "f").target, blocks[0]);
    assert_ptr_equal(token_of(blocks[6], "g").target, blocks[2]);
    assert_null(token_of(blocks[6], "h").target);
    assert_null(token_of(blocks[6], "own").target);
    assert_null(token_of(blocks[7], "f").target);
    assert_int_equal(listing_functions(((Context *)*state)->arena, blocks[1]).count, 1);
}

static void colours_the_parts_of_a_directive(void **state) {
    Node **blocks = blocks_of(*state, "```c\n#include <a.h> // why\n# define N 3\n#\n```\n");
    assert_int_equal(token_of(blocks[0], "#include").kind, TOKEN_DIRECTIVE);
    assert_int_equal(token_of(blocks[0], "<a.h>").kind, TOKEN_STRING);
    assert_int_equal(token_of(blocks[0], "// why").kind, TOKEN_COMMENT);
    assert_int_equal(token_of(blocks[0], "3").kind, TOKEN_NUMBER);
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(links_the_shown_parts_of_a_chunk),
                                       TEST(links_a_call_to_the_definition_that_it_sees),
                                       TEST(colours_the_parts_of_a_directive)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

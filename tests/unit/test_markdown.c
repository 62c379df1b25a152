#include "unit.h"

#include "base/text.h"
#include "doc/code.h"
#include "doc/value.h"
#include "parse/markdown.h"

#include <glib.h>
#include <string.h>

static void dump_field(Buffer *out, const char *name, const char *value) {
    if (value) {
        buffer_printf(out, " %s%s", name, *name ? "=" : "");
        buffer_add_json(out, value);
    }
}

/* One line for each node, indented by depth: kind, line:column, attributes and text. */
static void dump_node(Buffer *out, const Node *node, int depth) {
    buffer_printf(out, "%*s%s", depth * 2, "", node_kind_name(node->kind));
    if (node->span.source)
        buffer_printf(out, " %u:%u", span_line(node->span), span_column(node->span));
    if (node->attributes.id)
        buffer_printf(out, " #%s", node->attributes.id);
    for (size_t i = 0; i < node->attributes.list.count; i++) {
        Attribute attribute = node->attributes.list.items[i];
        if (!attribute.value)
            buffer_printf(out, " .%s", attribute.key);
        dump_field(out, attribute.key, attribute.value);
    }
    if (node->kind == NODE_VALUE) {
        dump_field(out, "", node->as.value->expression);
        dump_field(out, "format", node->as.value->format);
        dump_field(out, "claim", node->as.value->claim);
    }
    dump_field(out, "", node->text);
    buffer_add_char(out, '\n');
    FOR_EACH_CHILD(child, node)
        dump_node(out, child, depth + 1);
}

static Node *parse(const Context *context, const char *text) {
    return markdown_parse(context, test_span(context, text));
}

static void assert_tree(const Context *context, const char *text, const char *expected) {
    Buffer dump = {.arena = context->arena};
    FOR_EACH_CHILD(block, parse(context, text))
        dump_node(&dump, block, 0);
    assert_string_equal(buffer_text(&dump), expected);
}

static Node *first_of(Node *root, NodeKind kind) {
    FOR_EACH_NODE(node, root)
        if (node->kind == kind)
            return node;
    return NULL;
}

static const char *first_formula(const Context *context, const char *text) {
    Node *formula = first_of(parse(context, text), NODE_MATH);
    return formula ? node_plain_text(context->arena, formula) : "none";
}

static void formulas_come_through_whole(void **state) {
    static const char *const cases[][2] = {
        {"$a_i * b_i * c$ and $d_i$", "a_i * b_i * c"},
        {"$\\{a\\} \\\\ b$", "\\{a\\} \\\\ b"},
        {"| p |\n|---|\n| $P(A|B)$ |\n", "P(A|B)"},
        {"$$\na\n- b\n$$\n", " a - b "},
        {"> $$\n> a\n> > b\n> $$\n", " a > b "},
        {"$\\text{if $x$}$", "\\text{if $x$}"},
        {"$ \\alpha $", " \\alpha "},
        {"costs $5 or $10", "none"},
        {"R$ 5 ou R$ 10", "none"},
        {"\\$a\\$", "none"},
        {"`$a$`", "none"},
        {"```\n$a$\n```\n", "none"},
        {"text\n\n    $a$\n", "none"},
        {"    ```\n\n$a$\n", "a"},
        {"- $a\n- b$\n", "none"},
        {"[x](http://a/$b$)", "none"},
        {"<td>$a<b$</td>\n", "a<b"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(first_formula(*state, cases[i][0]), cases[i][1]);
}

static void inlines_have_their_true_places(void **state) {
    assert_tree(*state, "- a\\\n     *b* [c\n  d](x \"c\") &amp; \\* `e` @fig-f\n",
                "list 1:1\n"
                "  item 1:1\n"
                "    paragraph 1:3\n"
                "      text 1:3 \"a\"\n"
                "      line_break 1:5\n"
                "      emphasis 2:6\n"
                "        text 2:7 \"b\"\n"
                "      text 2:9 \" \"\n"
                "      link 2:10 \"x\"\n"
                "        text 2:11 \"c\"\n"
                "        soft_break 2:12\n"
                "        text 3:3 \"d\"\n"
                "      text 3:12 \" & * \"\n"
                "      code 3:22 \"e\"\n"
                "      text 3:25 \" \"\n"
                "      reference 3:26 \"fig-f\"\n");
}

static void values_are_split_into_their_parts(void **state) {
    assert_tree(*state, "| a |\n|---|\n| `{c %.2f} a | b => 1,5` `{c} \"=>\"` `{c}` |\n",
                "table 1:1\n"
                "  row 1:1\n"
                "    cell 1:3\n"
                "      text 1:3 \"a\"\n"
                "  row 3:1\n"
                "    cell 3:3\n"
                "      value 3:3 \"a | b\" format=\"%.2f\" claim=\"1,5\"\n"
                "      text 3:26 \" \"\n"
                "      value 3:27 \"\\\"=>\\\"\"\n"
                "      text 3:37 \" \"\n"
                "      code 3:38 \"{c}\"\n");
}

static void a_bar_may_be_escaped(void **state) {
    Node *root = parse(*state, "| a |\n|---|\n| `{c} a \\|\\| b` |\n");
    assert_string_equal(first_of(root, NODE_VALUE)->as.value->expression, "a || b");
}

static void attribute_spellings_agree(void **state) {
    static const char *const spellings[] = {
        "```c {#name .run timeout=5}\nx;\n```\n",
        "``` {.c #name .run timeout=\"5\"}\nx;\n```\n",
        "```{c}\n//| label: name\n//| timeout: 5\nx;\n```\n",
        "~~~C {  .Run  Timeout = 5 .other-tool}\n#| id: name\nx;\n~~~\n",
    };
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        const Node *block = parse(*state, spellings[i])->first;
        assert_string_equal(block->as.code->language, "c");
        assert_string_equal(block->as.code->chunk, "name");
        assert_true(block->as.code->is_cell);
        assert_string_equal(attribute_value(&block->attributes, "timeout"), "5");
        assert_string_equal(block->text, "x;\n");
        assert_string_equal(span_text(((Context *)*state)->arena, code_span(block, 0)), "x;");
    }
    assert_false(has_errors(*state));
}

static void tabs_survive_a_list(void **state) {
    Node *root = parse(*state, "- item\n\n  ```make\n  all:\n\tone\n  \ttwo\n  ```\n");
    assert_string_equal(first_of(root, NODE_CODE_BLOCK)->text, "all:\n\tone\n\ttwo\n");
}

static void divs_nest_and_take_titles(void **state) {
    assert_tree(*state, "::: {#exr-a}\n## T\n- x\n::: solution\ny\n:::\n:::\nz\n",
                "div 1:1 #exr-a\n"
                "  caption 2:1\n"
                "    text 2:4 \"T\"\n"
                "  list 3:1\n"
                "    item 3:1\n"
                "      paragraph 3:3\n"
                "        text 3:3 \"x\"\n"
                "  div 4:1 .solution\n"
                "    paragraph 5:1\n"
                "      text 5:1 \"y\"\n"
                "paragraph 8:1\n"
                "  text 8:1 \"z\"\n");
}

static void a_fence_ends_raw_html(void **state) {
    Node *root = parse(*state, "> ::: a\n> <div>b</div>\n> :::\n> c\n");
    assert_false(has_errors(*state));
    assert_int_equal(span_line(root->first->last->first->span), 4);
    assert_int_equal(root->first->first->last->kind, NODE_HTML_BLOCK);
}

static void a_footnote_stands_where_it_is_cited(void **state) {
    assert_tree(*state, "[^n]: b\n\na[^n] c[^n]\n",
                "paragraph 3:1\n"
                "  text 3:1 \"a\"\n"
                "  footnote 3:2\n"
                "    paragraph 1:7\n"
                "      text 1:7 \"b\"\n"
                "  text 3:6 \" c\"\n"
                "  footnote 3:8\n");
}

static void other_text_stays_as_typed(void **state) {
    static const char *const texts[] = {"2*3*4 = 24",     "about ~16 or ~17", "a {b=c}",
                                        "x\001y {\0010}", "[a]{b}",           "1 << (n >> 1)",
                                        "a@fig-b"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        const Node *paragraph = parse(*state, texts[i])->first;
        assert_int_equal(paragraph->first->kind, NODE_TEXT);
        assert_string_equal(paragraph->first->text, texts[i]);
    }
}

/* Whatever the markup around them, words and values must be found where they were typed. */
static void random_documents_keep_places(void **state) {
    static const char *const pieces[] = {
        " ",         " ",      "\n",   "\n\n",  "\n> ", "\n- ", "\n   ", "*",
        "**",        "[",      "](u)", "]{.a}", "$x$",  "\\*",  "&amp;", "<b>",
        "\n# ",      "\\\n",   "`c`",  "~~",    "![",   "é",    "@a ",   "\n\n|a|\n|-|\n|",
        "\n::: a\n", "\n:::\n"};
    const Context *context = *state;
    GRand *random = g_rand_new_with_seed(1);
    for (int round = 0; round < 1500; round++) {
        Buffer text = {.arena = context->arena};
        for (int i = 0; i < 14; i++) {
            buffer_add(&text, pieces[g_rand_int_range(random, 0, COUNT_OF(pieces))]);
            if (g_rand_boolean(random))
                buffer_printf(&text, g_rand_boolean(random) ? "Q%c" : " `{c} v%c` ", 'a' + i);
        }
        Node *root = parse(context, buffer_text(&text));
        FOR_EACH_NODE(node, root) {
            assert_true(node->span.start <= node->span.end && node->span.end <= text.length);
            if (node->kind == NODE_VALUE)
                assert_string_equal(span_text(context->arena, node->as.value->expression_span),
                                    node->as.value->expression);
            const char *word = node->kind == NODE_TEXT ? strchr(node->text, 'Q') : NULL;
            if (word && !text_starts_with(
                            word, span_text(context->arena,
                                            node_text_span(node, (size_t)(word - node->text), 2))))
                fail_msg("%.2s is misplaced in:\n%s", word, buffer_text(&text));
            if (word && node_text_span(node, (size_t)(word - node->text), 2).start ==
                            node_text_span(node, (size_t)(word - node->text), 2).end)
                fail_msg("%.2s has no place in:\n%s", word, buffer_text(&text));
        }
    }
    g_rand_free(random);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(formulas_come_through_whole),         TEST(inlines_have_their_true_places),
        TEST(values_are_split_into_their_parts),   TEST(a_bar_may_be_escaped),
        TEST(attribute_spellings_agree),           TEST(tabs_survive_a_list),
        TEST(divs_nest_and_take_titles),           TEST(a_fence_ends_raw_html),
        TEST(a_footnote_stands_where_it_is_cited), TEST(other_text_stays_as_typed),
        TEST(random_documents_keep_places),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

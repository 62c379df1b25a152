/* A code block with its options, in all three spellings: `c {#name}`, `{.c #name}`, and first
 * lines such as `//| id: name`. */
#include "parse/reader.h"

#include "base/owned.h"
#include "base/text.h"
#include "doc/code.h"
#include "doc/figure.h"
#include "doc/labels.h"
#include "parse/attributes.h"
#include "parse/lines.h"
#include "parse/markdown.h"
#include "parse/value.h"

#include <string.h>

static const char *const code_options[] = {
    ".run", ".hide",   ".figure", ".optimised", ".optimized", ".original", ".verbatim",
    "file", "include", "region",  "timeout",    "args",       "stdin",     "flags",
    "libs", "sources", "inputs",  "expect",     "caption"};

static bool is_our_class(const char *name) {
    for (size_t i = 0; i < COUNT_OF(code_options); i++)
        if (*code_options[i] == '.' && text_distance(name, code_options[i] + 1) <= 1)
            return true;
    return false;
}

/* cmark turns a tab into spaces where it straddles a list's indentation. This puts it back. */
static const char *text_with_tabs(const Reader *reader, const char *literal, uint32_t first_line) {
    const Source *masked = reader->masked.source;
    Buffer out = {.arena = reader->arena};
    for (uint32_t number = first_line; *literal; number++) {
        size_t length = strcspn(literal, "\n"), shared = 0;
        Span line = source_line(masked, number);
        const char *typed_end = masked->text + line.end;
        if (*literal == ' ')
            while (shared < MIN(length, line.end - line.start) &&
                   literal[length - shared - 1] == typed_end[-(ptrdiff_t)shared - 1])
                shared++;
        bool split_tab = *literal == ' ' && shared < MIN(length, line.end - line.start) &&
                         typed_end[-(ptrdiff_t)shared - 1] == '\t';
        buffer_add_bytes(&out, split_tab ? typed_end - shared - 1 : literal,
                         split_tab ? shared + 1 : length);
        buffer_add_char(&out, '\n');
        literal += length + (literal[length] == '\n');
    }
    return unmask(reader->arena, &reader->masked, buffer_text(&out));
}

/* Markdown ignores what follows the language, so "c .run" would be shown and never run. */
static void check_unbraced(const Reader *reader, Span rest) {
    g_auto(GStrv) words = g_strsplit_set(span_text(reader->arena, rest), " \t,()[]", 0);
    for (char **word = words; *word; word++)
        if (text_equal(*word, "run") || text_starts_with(*word, "{.") ||
            (**word == '.' && is_our_class(*word + 1)))
            add_hint(report_error(reader->context->diagnostics, rest,
                                  "a fence's options stand in braces, right after its language"),
                     "write them as in 'c {.run}'");
}

/* Reads what follows the opening fence, and gives the language. */
static const char *read_info(Reader *reader, Node *block) {
    const Source *source = block->span.source;
    const char *fence = source->text + block->span.start;
    const char *info = fence + strspn(fence, "`~ \t");
    info += spacing_length(info);
    size_t word_length = 0;
    while (!strchr("\n{,", info[word_length]) && !spacing_length(info + word_length))
        word_length++;
    const char *language = word_length ? arena_strndup(reader->arena, info, word_length) : NULL;
    const char *brace = info + word_length + spacing_length(info + word_length);
    Span braces = {source, (uint32_t)(brace - source->text),
                   source_line(source, span_line(block->span)).end};
    const char *bare = NULL;
    if (*brace != '{' && braces.start < braces.end && text_equal(language, "c"))
        check_unbraced(reader, braces);
    if (*brace == '{' && brace[1] != '=' &&
        !attributes_parse(reader->arena, braces, &block->attributes, language ? &language : &bare))
        add_hint(report_error(reader->context->diagnostics, braces, "cannot read these attributes"),
                 "write {#name .class key=\"value\"} on the fence's own line");
    if (!language && bare && g_ascii_strcasecmp(bare, "c") == 0)
        add_class(reader->arena, &block->attributes, "run");
    if (!language)
        language = bare;
    for (size_t i = 0; !language && i < block->attributes.list.count; i++) {
        Attribute attribute = block->attributes.list.items[i];
        if (!attribute.value && !is_our_class(attribute.key))
            language = attribute.key;
    }
    return language ? owned(reader->arena, g_ascii_strdown(language, -1)) : "";
}

static void add_option(Reader *reader, Node *block, Attribute option) {
    bool is_true = text_equal(option.value, "true"), is_false = text_equal(option.value, "false");
    if (text_equal(option.key, "id") || text_equal(option.key, "label")) {
        block->attributes.id = option.value;
        return;
    }
    if (text_equal(option.key, "echo") ||
        (text_equal(option.key, "include") && (is_true || is_false))) {
        if (is_false)
            add_class(reader->arena, &block->attributes, "hide");
        return;
    }
    if (is_our_class(option.key) && is_false)
        return;
    if (is_our_class(option.key) && is_true)
        option.value = NULL;
    vec_push(reader->arena, &block->attributes.list, option);
}

/* Takes one "//| key: value" line off the top of the block, if it starts with one. */
static bool read_option_line(Reader *reader, Node *block) {
    const char *line = block->text, *at = line + strspn(line, " \t");
    size_t mark = text_starts_with(at, "#|")                                   ? 2
                  : text_starts_with(at, "//|") || text_starts_with(at, "--|") ? 3
                                                                               : 0;
    at += mark + strspn(at + mark, " \t");
    size_t key_length = strcspn(at, ": \t\n");
    const char *colon = at + key_length + strspn(at + key_length, " \t");
    if (!mark || !key_length || *colon != ':')
        return false;
    const char *value = colon + 1 + strspn(colon + 1, " \t");
    char *text = text_trim(reader->arena, value, strcspn(value, "\n"));
    size_t length = strlen(text);
    bool quoted = length >= 2 && (*text == '"' || *text == '\'') && text[length - 1] == *text;
    Span span = span_part(code_span(block, (size_t)(value - line)), quoted, length - 2 * quoted);
    add_option(reader, block,
               (Attribute){owned(reader->arena, g_ascii_strdown(at, (gssize)key_length)),
                           arena_strndup(reader->arena, text + quoted, length - 2 * quoted), span});
    Span *body = &block->as.code->body;
    body->start = MIN(source_line(body->source, span_line(*body)).end + 1, body->end);
    block->text = strchr(line, '\n') + 1;
    return true;
}

static void make_figure(Reader *reader, Node *block) {
    const CodeBlock *code = block->as.code;
    if (!text_equal(code->language, "lua"))
        report_error(reader->context->diagnostics, block->span,
                     "a figure's script must be in the language 'lua'");
    block->kind = NODE_FIGURE;
    block->as.figure = NEW(reader->arena, Figure);
    *block->as.figure = (Figure){.kind = FIGURE_INLINE_SCRIPT, .body = code->body};
}

void code_block_apply_options(const Context *context, Node *block) {
    CodeBlock *code = block->as.code;
    Attributes *attributes = &block->attributes;
    attributes_check(context, attributes, code_options, COUNT_OF(code_options));
    code->chunk = attributes->id;
    code->file = attribute_value(attributes, "file");
    code->hidden = has_class(attributes, "hide");
    code->is_cell =
        has_class(attributes, "run") && !text_equal(attribute_value(attributes, "eval"), "false");
    if (code->is_cell && !text_equal(code->language, "c")) {
        add_hint(report_error(context->diagnostics, block->span, "only C can be run"),
                 "start the fence with 'c {.run}', or remove '.run'");
        code->is_cell = false;
    }
}

/* Markdown lets a fence run to the end of the file, where it would hide claims from every check. */
static void check_closed(const Reader *reader, const Node *block, uint32_t end_line) {
    const Source *masked = reader->masked.source;
    bool reaches_end =
        end_line > masked->line_count || source_line(masked, end_line).start == masked->length;
    if (reaches_end && (strstr(block->text, "`{c") || strstr(block->text, "{holds")))
        report_error(reader->context->diagnostics, block->span, "this fence is never closed");
}

static bool is_figure(const Node *block) {
    LabelKind label = label_kind(block->attributes.id);
    return has_class(&block->attributes, "figure") ||
           ((label == LABEL_FIGURE || label == LABEL_TABLE) &&
            text_equal(block->as.code->language, "lua") &&
            !has_class(&block->attributes, "original") &&
            !find_attribute(&block->attributes, "file"));
}

/* GitHub's fence in the language "math" is a display formula. */
static Node *read_formula(Reader *reader, const Node *block) {
    Span tex = block->as.code->body;
    tex.start--; /* From the end of the fence's line, so that the next one loses its quote marks. */
    Node *paragraph = node_new(reader->arena, NODE_PARAGRAPH, block->span);
    node_append(paragraph, formula_parse(reader->context, tex, true));
    paragraph->first->attributes = block->attributes;
    return paragraph;
}

Node *read_code_block(Reader *reader, cmark_node *from, Span span) {
    int fence_length, fence_indent;
    char fence_character;
    bool fenced = cmark_node_get_fenced(from, &fence_length, &fence_indent, &fence_character);
    const Source *masked = reader->masked.source;
    uint32_t first_line = (uint32_t)cmark_node_get_start_line(from) + fenced, end_line = first_line;
    Node *block = node_new(reader->arena, NODE_CODE_BLOCK, span);
    block->text = text_with_tabs(reader, cmark_node_get_literal(from), first_line);
    for (const char *at = block->text; (at = strchr(at, '\n')); at++)
        end_line++;
    if (fenced)
        check_closed(reader, block, end_line);
    CodeBlock *code = block->as.code = NEW(reader->arena, CodeBlock);
    code->body = unmasked_span(&reader->masked, source_line(masked, first_line).start,
                               end_line > masked->line_count ? masked->length
                                                             : source_line(masked, end_line).start);
    code->language = fenced ? read_info(reader, block) : "";
    if (text_equal(code->language, "math") && *block->text &&
        !find_attribute(&block->attributes, "file"))
        return read_formula(reader, block);
    while (fenced && !text_equal(code->language, "output") && read_option_line(reader, block)) {
    }
    /* A figure's other attributes are its script's parameters, and may have any name. */
    if (is_figure(block))
        make_figure(reader, block);
    else
        code_block_apply_options(reader->context, block);
    if (block->kind == NODE_CODE_BLOCK && has_class(&block->attributes, "figure"))
        make_figure(reader, block);
    read_caption_attribute(reader, block);
    return block;
}

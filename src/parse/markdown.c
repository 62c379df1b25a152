#include "parse/markdown.h"

#include "base/path.h"
#include "base/text.h"
#include "doc/code.h"
#include "doc/figure.h"
#include "doc/value.h"
#include "parse/lines.h"
#include "parse/reader.h"

#include <cmark-gfm-core-extensions.h>
#include <glib.h>
#include <string.h>

/* While it parses with extensions, cmark changes tables that all threads share. */
G_LOCK_DEFINE_STATIC(cmark);

static cmark_node *run_cmark(const Source *masked) {
    static const char *const extensions[] = {"table", "strikethrough", "autolink", "tasklist"};
    G_LOCK(cmark);
    cmark_gfm_core_extensions_ensure_registered();
    /* A single tilde is "about", as in ~16. */
    cmark_parser *parser =
        cmark_parser_new(CMARK_OPT_FOOTNOTES | CMARK_OPT_STRIKETHROUGH_DOUBLE_TILDE);
    for (size_t i = 0; i < COUNT_OF(extensions); i++)
        cmark_parser_attach_syntax_extension(parser, cmark_find_syntax_extension(extensions[i]));
    cmark_parser_feed(parser, masked->text, masked->length);
    cmark_node *document = cmark_parser_finish(parser);
    cmark_parser_free(parser);
    G_UNLOCK(cmark);
    return document;
}

static const char *line_content(const Source *source, uint32_t number) {
    const char *line = source->text + source_line(source, number).start;
    return line + line_prefix(line).length;
}

/* Pairs up the lines that look like fences. */
static bool *guess_code_lines(Arena *arena, Span span) {
    bool *is_code = NEW_ARRAY(arena, bool, span.source->line_count + 2);
    const char *opening = NULL;
    for (uint32_t number = span_line(span); number <= span.source->line_count; number++) {
        const char *content = line_content(span.source, number);
        size_t length = code_fence_length(content);
        is_code[number] = opening || length;
        if (!opening)
            opening = length ? content : NULL;
        else if (length && *content == *opening && length >= code_fence_length(opening) &&
                 is_blank(content + length))
            opening = NULL;
    }
    return is_code;
}

static void mark_code_block(const Reader *reader, cmark_node *block, bool *is_code) {
    const Source *masked = reader->masked.source;
    uint32_t start = block_start(reader, block), last = (uint32_t)cmark_node_get_start_line(block);
    for (const char *at = cmark_node_get_literal(block); (at = strchr(at, '\n')); at++)
        last++;
    int fence_length, fence_indent;
    char fence_character;
    if (!cmark_node_get_fenced(block, &fence_length, &fence_indent, &fence_character))
        last--;
    else if (code_fence_length(line_content(masked, last + 1)))
        last++;
    Span span = unmasked_span(&reader->masked, start, source_line(masked, last).end);
    uint32_t last_line = span_line((Span){span.source, span.end, span.end});
    for (uint32_t number = span_line(span); number <= last_line; number++)
        is_code[number] = true;
}

static bool *true_code_lines(const Reader *reader, cmark_node *document, uint32_t line_count) {
    bool *is_code = NEW_ARRAY(reader->arena, bool, line_count + 2);
    cmark_iter *iterator = cmark_iter_new(document);
    for (cmark_event_type event; (event = cmark_iter_next(iterator)) != CMARK_EVENT_DONE;) {
        cmark_node *node = cmark_iter_get_node(iterator);
        if (cmark_node_get_type(node) == CMARK_NODE_CODE_BLOCK)
            mark_code_block(reader, node, is_code);
        else if (event == CMARK_EVENT_ENTER && cmark_node_get_type(node) == CMARK_NODE_PARAGRAPH)
            cmark_iter_reset(iterator, node, CMARK_EVENT_EXIT);
    }
    cmark_iter_free(iterator);
    return is_code;
}

static cmark_node *mask_and_parse(Reader *reader, Span span, const bool *is_code) {
    Masks masks;
    if (!masks_find(reader->context, span, is_code, &masks))
        return NULL;
    reader->is_code = is_code;
    Masked masked = masks_apply(reader->arena, span, masks);
    reader->masked = masked;
    return run_cmark(masked.source);
}

/* Masking must pass over code, but only cmark knows for sure where code is. The guess is nearly
 * always right, so a second parse is rare. */
static cmark_node *parse_blocks(Reader *reader, Span span) {
    const bool *guessed = guess_code_lines(reader->arena, span);
    cmark_node *document = mask_and_parse(reader, span, guessed);
    if (!document)
        return NULL;
    const bool *is_code = true_code_lines(reader, document, span.source->line_count);
    if (memcmp(guessed, is_code, span.source->line_count + 1) == 0)
        return document;
    cmark_node_free(document);
    return mask_and_parse(reader, span, is_code);
}

/* cmark leaves the cited definitions at the end of the document, in the order of their numbers. */
static void gather_footnotes(Reader *reader, cmark_node *document) {
    VEC(struct Footnote) footnotes = {0};
    vec_push(reader->arena, &footnotes, (struct Footnote){0});
    for (cmark_node *node = cmark_node_first_child(document); node; node = cmark_node_next(node))
        if (cmark_node_get_type(node) == CMARK_NODE_FOOTNOTE_DEFINITION)
            vec_push(reader->arena, &footnotes, (struct Footnote){node, NULL});
    reader->footnotes = footnotes.items;
    reader->footnote_count = footnotes.count;
}

static Reader reader_for(const Context *context, const Source *source) {
    return (Reader){.context = context,
                    .arena = context->arena,
                    .folder = path_folder(context->arena, source->path)};
}

Node *markdown_parse(const Context *context, Span span) {
    Reader reader = reader_for(context, span.source);
    Node *root = node_new(context->arena, NODE_DOCUMENT, span);
    cmark_node *document = parse_blocks(&reader, span);
    if (document) {
        gather_footnotes(&reader, document);
        read_blocks(&reader, document, root);
        settle_images(&reader, root);
        report_slips(&reader, root);
        report_dropped(&reader);
        cmark_node_free(document);
    }
    return root;
}

void place_all_at(Node *root, Span span) {
    FOR_EACH_NODE(node, root) {
        node->span = span;
        for (size_t i = 0; i < node->attributes.list.count; i++)
            node->attributes.list.items[i].span = span;
        if (node->kind == NODE_FIGURE)
            node->as.figure->body = span;
        if (node->kind == NODE_CODE_BLOCK) {
            node->as.code->body = (Span){0};
            place_all_at(node->as.code->expected_output, span);
        }
        Value *value = node_value(node);
        if (value) {
            value->expression_span = span;
            value->claim_span = span;
        }
    }
}

void markdown_parse_inlines(const Context *context, Node *parent, const char *text, Span typed_at) {
    Span span = typed_at;
    bool as_typed = span.source && text_equal(span_text(context->arena, span), text);
    if (!as_typed) {
        const char *path = typed_at.source ? typed_at.source->path : "";
        span = (Span){source_new(context->arena, path, bytes_of(text)), 0, 0};
        span.end = span.source->length;
    }
    Reader reader = reader_for(context, span.source);
    cmark_node *document = mask_and_parse(&reader, span, NULL);
    if (!document)
        return;
    Node *inlines = node_new(context->arena, NODE_CAPTION, span);
    for (cmark_node *block = cmark_node_first_child(document); block;
         block = cmark_node_next(block)) {
        if (inlines->first)
            node_add(context->arena, inlines, NODE_SOFT_BREAK);
        read_inlines(&reader, block, inlines);
    }
    cmark_node_free(document);
    settle_images(&reader, inlines);
    if (as_typed)
        report_slips(&reader, inlines);
    else
        place_all_at(inlines, typed_at);
    node_move_children(parent, inlines);
}

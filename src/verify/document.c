/* Audits a document's text block by block, and accounts for each of its numerals. */
#include "verify/verify.h"

#include "base/text.h"
#include "doc/code.h"
#include "doc/value.h"
#include "verify/audit.h"

#include <glib.h>
#include <math.h>
#include <string.h>

static bool names_number(const char *expression, double wanted) {
    const char *at = expression;
    for (char *end; (at = strpbrk(at, "0123456789")); at = end) {
        double number = g_ascii_strtod(at - (at > expression && at[-1] == '.'), &end);
        if (fabs(number - wanted) <= wanted * 1e-12)
            return true;
    }
    return false;
}

/* In [below 0.01]{holds="error < 0.01"}, the condition vouches for the numeral. */
static bool is_in_condition(const Term *term) {
    for (const Node *node = term->node; !node_is_block(node); node = node->parent) {
        const Value *value = node_value(node);
        if (value &&
            (names_number(value->expression, term->number) ||
             (term[1].kind == TERM_PERCENT && names_number(value->expression, term->number / 100))))
            return true;
    }
    return false;
}

static void count_numeral(const Context *context, const Term *term, bool strict,
                          Coverage *coverage) {
    if (term->kind != TERM_NUMBER || term->node->kind == NODE_VALUE)
        return;
    if (term->given) {
        coverage->given++;
    } else if (term->audited) {
        coverage->audited++;
    } else if (is_in_condition(term)) {
        coverage->claimed++;
    } else if (!term->is_index) {
        coverage->unverified++;
        if (strict && term->is_decimal)
            add_hint(
                report_error(context->diagnostics, term_span(term), "nothing verifies %.*s",
                             (int)term->length, term->text),
                "claim it, as in `{c} x => %.*s`, or mark an input or a quotation as [%s]{.given}",
                (int)term->length, term->text, term->in_math ? "$…$" : "…");
    }
}

/* In a plain text file, an indented passage is no code. */
static const Node *as_prose(Arena *arena, const Node *block) {
    Node *paragraph = node_new(arena, NODE_PARAGRAPH, block->span);
    for (const char *line = block->text; *line;) {
        size_t length = strcspn(line, "\n");
        node_add_text(arena, paragraph, arena_strndup(arena, line, length))->span =
            code_span(block, (size_t)(line - block->text));
        node_add(arena, paragraph, NODE_SOFT_BREAK);
        line += length + (line[length] == '\n');
    }
    return paragraph;
}

Coverage verify_document(const Context *context, const Chapter *document, bool strict) {
    Coverage coverage = {0};
    Terms terms = {0};
    Links links = {0};
    bool is_plain_text = document->source && text_ends_with(document->source->path, ".txt");
    FOR_EACH_NODE(node, document->root) {
        bool is_passage =
            is_plain_text && node->kind == NODE_CODE_BLOCK && !*node->as.code->language;
        const Node *block = is_passage ? as_prose(context->arena, node) : node;
        if (!terms_stand_in(block))
            continue;
        terms_read(context, block, document->language, &terms);
        links_find(context->arena, &terms, &links);
        for (size_t i = 0; i < links.count; i++)
            audit_link(context, &links.items[i], document->language);
        for (size_t i = 0; i < terms.count; i++)
            count_numeral(context, &terms.items[i], strict, &coverage);
    }
    return coverage;
}

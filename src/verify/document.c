/* Audits a document's text block by block, and accounts for each of its numerals. */
#include "verify/verify.h"

#include "doc/value.h"
#include "verify/audit.h"

#include <glib.h>
#include <math.h>
#include <string.h>

/* In [below 0.01]{holds="error < 0.01"}, the condition vouches for the numeral. */
static bool is_in_condition(const Term *term) {
    for (const Node *node = term->node; !node_is_block(node); node = node->parent) {
        const Value *value = node_value(node);
        const char *at = value && value->computed ? value->expression : "";
        for (char *end; (at = strpbrk(at, "0123456789")); at = end) {
            double number = g_ascii_strtod(at - (at > value->expression && at[-1] == '.'), &end);
            double typed = term->number / (term[1].kind == TERM_PERCENT ? 100 : 1);
            if (number == term->number || fabs(number - typed) <= typed * 1e-12)
                return true;
        }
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

Coverage verify_document(const Context *context, const Chapter *document, bool strict) {
    Coverage coverage = {0};
    Terms terms = {0};
    Links links = {0};
    FOR_EACH_NODE(node, document->root) {
        if (!terms_stand_in(node))
            continue;
        terms_read(context, node, document->language, &terms);
        links_find(context->arena, &terms, &links);
        for (size_t i = 0; i < links.count; i++)
            audit_link(context, &links.items[i], document->language);
        for (size_t i = 0; i < terms.count; i++)
            count_numeral(context, &terms.items[i], strict, &coverage);
    }
    return coverage;
}

/* Measures the arithmetic audit on real text; docs/verification.md gives the figures.
 *
 *   make build/unit/measure_audit && build/unit/measure_audit LANG FILE...
 *
 * It lists each alarm, to be judged by eye. Then, in each link that holds, it changes every digit
 * to each other one in turn (but never to a leading zero), and lists the changes that raise no
 * alarm. */
#include "parse/chapter.h"
#include "verify/audit.h"
#include "world/disk.h"

#include <stdio.h>
#include <string.h>

typedef struct {
    size_t held, passed_over, alarms;
    size_t planted, caught, noted, still_true, whole_division, missed;
} Tally;

typedef enum { HOLDS, WHOLE_DIVISION, PASSED_OVER, NOTED, ALARM } Verdict;

static bool holds_in_c(const Link *link) {
    Range left, right;
    return arithmetic_evaluate(link->left, READ_AS_C, &left) &&
           arithmetic_evaluate(link->right, READ_AS_C, &right) && left.low == right.low;
}

/* The audit's verdict on the link whose relation stands at `relation`, or on a neighbour in its
 * chain that shares the side with `digit`. */
static Verdict judge(const Node *block, const Language *language, const char *relation,
                     const char *digit, bool print) {
    Arena *arena = arena_new();
    Context context = {arena, NULL, diagnostics_new(arena), 1};
    Terms terms = {0};
    Links links = {0};
    terms_read(&context, block, language, &terms);
    links_find(arena, &terms, &links);
    context.diagnostics = diagnostics_new(arena);
    Verdict verdict = PASSED_OVER;
    for (const Link *link = links.items; link < links.items + links.count; link++) {
        bool chosen = link->relation->text == relation;
        for (const Term *term = link->left.first; term < link->right.end; term++)
            chosen |= digit >= term->text && digit < term->text + term->length;
        if (chosen)
            audit_link(&context, link, language);
        if (link->relation->text == relation)
            verdict = link->relation->audited ? HOLDS
                      : holds_in_c(link)      ? WHOLE_DIVISION
                                              : PASSED_OVER;
    }
    if (diagnostics_count(context.diagnostics, SEVERITY_NOTE))
        verdict = diagnostics_count(context.diagnostics, SEVERITY_WARNING) ? ALARM : NOTED;
    size_t count;
    Diagnostic *const *reports = diagnostics_sorted(context.diagnostics, &count);
    Buffer out = {.arena = arena};
    for (size_t i = 0; print && i < count; i++)
        diagnostic_format(&out, reports[i], false);
    fputs(buffer_text(&out), stdout);
    arena_free(arena);
    return verdict;
}

static void print_link(const char *label, const Link *link) {
    printf("%s:", label);
    for (const Term *term = link->left.first; term < link->right.end; term++)
        printf("%s%.*s", term->spaced ? " " : "", (int)term->length, term->text);
    Span span = term_span(link->relation);
    printf("  (%s:%u)\n", span.source->path, span_line(span));
}

static void plant_errors(const Node *block, const Language *language, const Link *link, char *digit,
                         char least, Tally *tally) {
    char typed = *digit;
    for (*digit = least; *digit <= '9'; ++*digit) {
        if (*digit == typed)
            continue;
        Verdict verdict = judge(block, language, link->relation->text, digit, false);
        tally->planted++;
        tally->caught += verdict == ALARM;
        tally->noted += verdict == NOTED;
        tally->still_true += verdict == HOLDS;
        tally->whole_division += verdict == WHOLE_DIVISION;
        tally->missed += verdict == PASSED_OVER;
        if (verdict != ALARM)
            print_link((const char *[]){"still true", "true in C", "missed", "noted"}[verdict],
                       link);
    }
    *digit = typed;
}

static void measure_link(const Node *block, const Language *language, const Link *link,
                         Tally *tally) {
    Verdict verdict = judge(block, language, link->relation->text, NULL, true);
    tally->alarms += verdict == ALARM;
    Range value;
    if (!arithmetic_evaluate(link->left, READ_AS_TYPED, &value) ||
        !arithmetic_evaluate(link->right, READ_AS_TYPED, &value))
        return;
    if (verdict == PASSED_OVER || verdict == WHOLE_DIVISION) {
        tally->passed_over++;
        print_link("passed over", link);
    }
    if (verdict != HOLDS && verdict != NOTED)
        return;
    tally->held++;
    for (const Term *term = link->left.first; term < link->right.end; term++)
        for (uint32_t i = 0; term->kind == TERM_NUMBER && i < term->length; i++)
            if (strchr("0123456789", term->text[i]))
                plant_errors(block, language, link, (char *)&term->text[i],
                             i == 0 && term->number >= 10 ? '1' : '0', tally);
}

static void measure_file(const char *path, const char *lang, Tally *tally) {
    Arena *arena = arena_new();
    Context context = {arena, world_new(arena, "."), diagnostics_new(arena), 1};
    Bytes bytes = bytes_of("");
    if (disk_read(arena, path, &bytes))
        fprintf(stderr, "cannot read %s\n", path);
    const Chapter *chapter = chapter_parse(&context, source_new(arena, path, bytes), "text", lang);
    Terms terms = {0};
    Links links = {0};
    FOR_EACH_NODE(node, chapter->root) {
        if (!terms_stand_in(node))
            continue;
        terms_read(&context, node, chapter->language, &terms);
        links_find(arena, &terms, &links);
        for (size_t i = 0; i < links.count; i++)
            measure_link(node, chapter->language, &links.items[i], tally);
    }
    arena_free(arena);
}

int main(int count, char **arguments) {
    if (count < 3 || !language_find(arguments[1])) {
        fputs("usage: measure_audit LANG FILE...\n", stderr);
        return 2;
    }
    Tally tally = {0};
    for (int i = 2; i < count; i++)
        measure_file(arguments[i], arguments[1], &tally);
    printf("links: %zu hold, %zu passed over, %zu alarms\n", tally.held, tally.passed_over,
           tally.alarms);
    printf("changed digits: %zu, of which %zu caught, %zu noted as rounding, %zu still true, "
           "%zu true with integer division, %zu missed\n",
           tally.planted, tally.caught, tally.noted, tally.still_true, tally.whole_division,
           tally.missed);
    return 0;
}

#include "build/update.h"

#include "base/text.h"
#include "doc/value.h"
#include "verify/claim.h"
#include "verify/outputs.h"
#include "world/disk.h"

#include <errno.h>
#include <glib.h>
#include <limits.h>
#include <math.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    Span span;
    const char *text; /* takes the span's place; its line ends are the file's own */
    const char *note; /* tells the author; NULL for an edit that only goes with another */
    const char *detail;
} Edit;

typedef VEC(Edit) Edits;

static void lengthen_marks(Arena *arena, Span marks, size_t length, Edits *edits) {
    if (marks.end - marks.start >= length)
        return;
    char *text = arena_alloc(arena, length + 1);
    memset(text, marks.source->text[marks.start], length);
    vec_push(arena, edits, (Edit){.span = marks, .text = text});
}

static size_t longest_backtick_run(const char *text) {
    size_t longest = 0;
    for (; (text = strchr(text, '`')); text += strspn(text, "`"))
        longest = MAX(longest, strspn(text, "`"));
    return longest;
}

/* Gives a code span enough backticks to hold `text`, as well as all that it holds now. */
static void make_room_for_backticks(Arena *arena, Span code, const char *text, Edits *edits) {
    const char *typed = span_text(arena, code);
    uint32_t ticks = (uint32_t)strspn(typed, "`");
    size_t length = MAX(longest_backtick_run(text), longest_backtick_run(typed)) + 1;
    if (longest_backtick_run(text) < ticks)
        return;
    lengthen_marks(arena, span_part(code, 0, ticks), length, edits);
    lengthen_marks(arena, (Span){code.source, code.end - ticks, code.end}, length, edits);
}

static void edit_claim(Arena *arena, const Chapter *chapter, const Node *node, Edits *edits) {
    const Value *value = node->as.value;
    Span span = value->claim_span;
    if (!value->computed || !value->claim || value->varied || span.source != chapter->source ||
        !text_equal(span_text(arena, span), value->claim))
        return;
    /* NaN is more likely a fault than a result, so only the author may claim it. */
    Claim claim = claim_read(value->claim, value->result.kind, chapter->language);
    if (claim.kind == CLAIM_UNREADABLE || claim_holds(arena, &claim, value->result) ||
        (value->result.kind == SCALAR_REAL && !isfinite(value->result.real)))
        return;
    const char *text = claim_retype(arena, &claim, value->result, 0);
    if (strpbrk(text, "\r\n"))
        return;
    const char *note =
        arena_printf(arena, "updated `%s` from %s to %s", value->expression, value->claim, text);
    make_room_for_backticks(arena, node->span, text, edits);
    if (text_ends_with(text, "`") && span.source->text[span.end] == '`')
        text = arena_printf(arena, "%s ", text);
    vec_push(arena, edits, (Edit){span, text, note, NULL});
}

static const char *line_end_after(Span line) {
    const char *end = line.source->raw.data + source_raw_offset(line.source, line.end);
    return text_starts_with(end, "\r\n") ? "\r\n" : *end == '\r' ? "\r" : "\n";
}

/* The run of backticks or tildes in a fence's line; empty if it has none. */
static Span fence_marks(Span line) {
    const char *text = line.source->text + line.start;
    size_t start = strcspn(text, "`~\n");
    return span_part(line, start, strspn(text + start, text[start] == '~' ? "~" : "`"));
}

/* How many marks a fence needs so that none of `lines` closes it. */
static size_t fence_length_for(Strings lines, const char *mark) {
    size_t needed = 0;
    for (size_t i = 0; i < lines.count; i++)
        needed = MAX(needed, strspn(lines.items[i] + strspn(lines.items[i], " \t"), mark) + 1);
    return needed;
}

/* What begins each line of a block in a list or a quote: all before its opening fence. */
static const char *line_prefix(Arena *arena, Span opening) {
    return span_text(arena, (Span){opening.source, opening.start, fence_marks(opening).start});
}

static void edit_output(Arena *arena, const Chapter *chapter, const CodeBlock *cell, Edits *edits) {
    const Source *source = chapter->source;
    if (!output_is_outdated(arena, cell) || cell->expected_output->as.code->body.source != source)
        return;
    Span block = cell->expected_output->span;
    uint32_t first = span_line(block), last = span_line((Span){source, block.end - 1, block.end});
    Span opening = source_line(source, first), closing = source_line(source, last);
    Span opener = fence_marks(opening), closer = fence_marks(closing);
    if (last == first || closer.end - closer.start < opener.end - opener.start)
        return;

    Strings typed = output_lines(arena, cell->expected_output->text);
    Strings lines = output_lines(arena, cell->output);
    const char *prefix = line_prefix(arena, opening), *line_end = line_end_after(opening);
    const char *blank = g_strchomp(arena_strdup(arena, prefix));
    size_t same = output_common_start(typed, lines);
    Buffer text = {.arena = arena};
    for (size_t i = same; i < lines.count; i++)
        buffer_printf(&text, "%s%s%s", *lines.items[i] ? prefix : blank, lines.items[i], line_end);

    size_t length = fence_length_for(lines, source->text[opener.start] == '~' ? "~" : "`");
    Span body = {source, source_line(source, first + 1 + (uint32_t)same).start, closing.start};
    lengthen_marks(arena, opener, length, edits);
    vec_push(
        arena, edits,
        (Edit){body, buffer_text(&text), "updated the output block", output_diff(arena, cell)});
    lengthen_marks(arena, closer, length, edits);
}

static int compare_edits(const void *left, const void *right) {
    return span_compare(((const Edit *)left)->span, ((const Edit *)right)->span);
}

/* Takes the first `length` bytes of text off `rest`, and gives them as they were saved. */
static Bytes take_raw(Source *rest, uint32_t length) {
    Bytes taken = {rest->raw.data, source_raw_offset(rest, length)};
    rest->raw = (Bytes){taken.data + taken.length, rest->raw.length - taken.length};
    rest->length -= length;
    return taken;
}

static Bytes apply(Arena *arena, const Source *source, Edits edits) {
    qsort(edits.items, edits.count, sizeof(Edit), compare_edits);
    Buffer out = {.arena = arena};
    Source rest = {.raw = source->raw, .length = source->length};
    for (const Edit *edit = edits.items; edit < edits.items + edits.count; edit++) {
        uint32_t done = source->length - rest.length;
        if (edit->span.start < done) /* a filter has copied this claim */
            continue;
        Bytes kept = take_raw(&rest, edit->span.start - done);
        buffer_add_bytes(&out, kept.data, kept.length);
        buffer_add(&out, edit->text);
        take_raw(&rest, edit->span.end - edit->span.start);
    }
    buffer_add_bytes(&out, rest.raw.data, rest.raw.length);
    return buffer_bytes(&out);
}

/* NULL, or why the chapter was left as it is. */
static const char *save(const Context *context, const Source *source, Bytes bytes) {
    Arena *arena = context->arena;
    char path[PATH_MAX]; /* a chapter that is a symbolic link stays one */
    if (!realpath(arena_printf(arena, "%s/%s", world_root(context->world), source->path), path) ||
        access(path, W_OK) != 0)
        return g_strerror(errno);
    Bytes on_disk;
    const char *problem = disk_read(arena, path, &on_disk);
    if (problem)
        return problem;
    if (!digest_equal(digest_of(on_disk), digest_of(source->raw)))
        return "it has changed since weft read it";
    return disk_replace(arena, path, bytes);
}

static size_t update_chapter(const Context *context, const Chapter *chapter) {
    Arena *arena = context->arena;
    Edits edits = {0};
    FOR_EACH_NODE(node, chapter->root) {
        if (node->kind == NODE_VALUE)
            edit_claim(arena, chapter, node, &edits);
        else if (node->kind == NODE_CODE_BLOCK)
            edit_output(arena, chapter, node->as.code, &edits);
    }
    if (!edits.count)
        return 0;
    const char *problem = save(context, chapter->source, apply(arena, chapter->source, edits));
    if (problem) {
        report_error(context->diagnostics, edits.items[0].span, "cannot update '%s': %s",
                     chapter->source->path, problem);
        return 0;
    }
    size_t changes = 0;
    for (const Edit *edit = edits.items; edit < edits.items + edits.count; edit++) {
        if (!edit->note)
            continue;
        Diagnostic *note =
            report(context->diagnostics, SEVERITY_NOTE, edit->span, "%s", edit->note);
        if (edit->detail)
            add_detail(note, edit->detail);
        changes++;
    }
    return changes;
}

size_t update_chapters(const Context *context, const Manuscript *manuscript) {
    size_t changes = 0;
    for (size_t i = 0; i < manuscript->chapters.count; i++)
        if (manuscript->chapters.items[i]->source)
            changes += update_chapter(context, manuscript->chapters.items[i]);
    return changes;
}

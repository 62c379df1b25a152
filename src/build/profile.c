#include "build/profile.h"

#include "base/text.h"
#include "doc/code.h"
#include "doc/figure.h"
#include "parse/lines.h"
#include "tangle/starter.h"

#include <glib.h>
#include <string.h>

static const char *prompt_for(const Book *book, const Node *block) {
    return word(book->words, node_chapter(block)->language, "your-code");
}

static const char *starter_of(const Context *context, const Book *book, const Node *block) {
    const CodeBlock *code = block->as.code;
    const char *prompt = prompt_for(book, block);
    Starter starter = code->included && code->body.source
                          ? starter_excerpt(context->arena, block->text, code->body, prompt)
                          : starter_code(context->arena, block->text, prompt);
    if (starter.problem)
        report_error(context->diagnostics, code_span(block, starter.problem_offset), "%s",
                     starter.problem);
    return starter.text;
}

static Node *solution_for(Arena *arena, Node *exercise) {
    if (node_is_div(exercise->last, DIV_SOLUTION))
        return exercise->last;
    if (!node_is_div(exercise->next, DIV_SOLUTION)) {
        node_insert_after(exercise, node_new(arena, NODE_DIV, exercise->span));
        exercise->next->as.div = DIV_SOLUTION;
    }
    return exercise->next;
}

static void move_to_solution(Arena *arena, Node *block, Node *exercise, const char *starter) {
    Node *copy = node_new(arena, NODE_CODE_BLOCK, block->span);
    copy->text = starter;
    copy->as.code = NEW(arena, CodeBlock);
    copy->as.code->language = block->as.code->language;
    node_insert_after(block, copy);
    Node *solution = solution_for(arena, exercise);
    if (node_caption(solution))
        node_insert_after(solution->first, block);
    else
        node_prepend(solution, block);
}

/* A chunk that only solutions define is a gap for the student to fill. */
static bool is_only_in_solutions(const Chunks *chunks, const char *name) {
    Nodes parts = chunks_parts(chunks, name);
    for (size_t i = 0; i < parts.count; i++)
        if (!node_enclosing_div(parts.items[i], DIV_SOLUTION))
            return false;
    return parts.count > 0;
}

/* Gives whether there were any. */
static bool blank_references(Arena *arena, const Chunks *chunks, const Book *book, Node *block) {
    static const char *const with_hash[] = {"python", "py",   "sh",      "shell",
                                            "bash",   "make", "makefile"};
    const char *language = block->as.code->language;
    const char *comment = text_is_one_of(language, with_hash, COUNT_OF(with_hash)) ? "#"
                          : text_equal(language, "lua")                            ? "--"
                                                                                   : "//";
    ChunkReferences references = chunk_references(arena, block);
    Buffer out = {.arena = arena};
    size_t copied = 0;
    for (size_t i = 0; i < references.count; i++) {
        ChunkReference reference = references.items[i];
        if (!is_only_in_solutions(chunks, reference.name))
            continue;
        buffer_printf(&out, "%.*s%s %s: %s", (int)(reference.start - copied), block->text + copied,
                      comment, prompt_for(book, block), reference.name);
        copied = reference.start + reference.length;
    }
    if (copied)
        block->text = arena_printf(arena, "%s%s", buffer_text(&out), block->text + copied);
    return copied > 0;
}

static Nodes blocks_outside_solutions(Arena *arena, const Manuscript *manuscript) {
    Nodes blocks = {0};
    for (size_t i = 0; i < manuscript->chapters.count; i++)
        FOR_EACH_NODE(node, manuscript->chapters.items[i]->root)
            if (node->kind == NODE_CODE_BLOCK && !node_enclosing_div(node, DIV_SOLUTION))
                vec_push(arena, &blocks, node);
    return blocks;
}

static bool has_marker(Arena *arena, const char *text) {
    Starter starter = starter_code(arena, text, "");
    return starter.text || starter.problem;
}

/* A line of prose that is a marker. */
static bool is_stray_mark(const char *text) {
    return text_starts_with(text + strspn(text, "=#/ "), "BEGIN SOLUTION");
}

/* A div that is indented too far is a code block to Markdown. */
static bool is_indented_solution(const Node *block) {
    if (*block->as.code->language || !block->span.source ||
        code_fence_length(block->span.source->text + block->span.start))
        return false;
    for (const char *at = block->text; (at = strstr(at, ":::")); at += strcspn(at, "\n"))
        if (memmem(at, strcspn(at, "\n"), "sol", 3))
            return true;
    return false;
}

static bool is_meant_as_solution(const Context *context, const Node *node) {
    const char *classes = attribute_value(&node->attributes, "class");
    if (has_class(&node->attributes, "solution") || (classes && strstr(classes, "solution")))
        return true;
    if (node->kind == NODE_TEXT)
        return (!node->previous || node->previous->kind == NODE_SOFT_BREAK) &&
               is_stray_mark(node->text);
    if (node->kind == NODE_CODE_BLOCK)
        return is_indented_solution(node);
    if (node->kind == NODE_HTML_TAG)
        return has_marker(context->arena, node->text);
    const Figure *figure =
        node_is_picture(node) || node->kind == NODE_TABLE ? node->as.figure : NULL;
    const char *script = NULL;
    if (figure && figure->kind == FIGURE_SCRIPT_FILE)
        script = world_read(context->world, figure->path)->bytes.data;
    else if (figure && figure->kind == FIGURE_INLINE_SCRIPT && figure->body.source)
        script = span_text(context->arena, figure->body);
    return script && has_marker(context->arena, script);
}

static void report_unremoved(const Context *context, const Node *root) {
    FOR_EACH_NODE(node, root)
        if (is_meant_as_solution(context, node))
            add_hint(report_error(
                         context->diagnostics, node->span,
                         "this would reach the students, as only a fenced div can be a solution"),
                     "put it between '::: {.solution}' and ':::'; BEGIN SOLUTION works only in "
                     "listings");
}

static void remove_solutions(Node *root) {
    for (Node *node = root, *next; node; node = next) {
        next = node_is_div(node, DIV_SOLUTION) ? node_skip(node, root) : node_next(node, root);
        if (node_is_div(node, DIV_SOLUTION))
            node_unlink(node);
    }
    /* A note that a solution cited first, and the text cites too, moves to the text. */
    FOR_EACH_NODE(node, root) {
        if (node->kind != NODE_FOOTNOTE || !node->target || node_chapter(node->target))
            continue;
        Node *removed = (Node *)node->target;
        node->target = removed->target;
        if (!removed->target) {
            node_move_children(node, removed);
            removed->target = node;
        }
    }
}

void profile_apply(const Context *context, Manuscript *manuscript, const Chunks *chunks,
                   const Book *book) {
    bool for_students = book->profile == PROFILE_STUDENT;
    Nodes blocks = blocks_outside_solutions(context->arena, manuscript);
    /* Backwards, so that listings that move to the top of a solution keep their order. */
    for (size_t i = blocks.count; i-- > 0;) {
        Node *block = blocks.items[i], *exercise = node_enclosing_div(block, DIV_EXERCISE);
        const char *starter = starter_of(context, book, block);
        if (for_students) {
            block->text = starter ? starter : block->text;
            /* What the missing lines printed may be the answer, and an error quotes them. */
            if (blank_references(context->arena, chunks, book, block) || starter)
                block->as.code->output = block->as.code->failure = NULL;
        } else if (starter && exercise && book->profile == PROFILE_DEFAULT &&
                   !block->as.code->hidden) {
            move_to_solution(context->arena, block, exercise, starter);
        }
    }
    for (size_t i = 0; i < manuscript->chapters.count && for_students; i++) {
        remove_solutions(manuscript->chapters.items[i]->root);
        report_unremoved(context, manuscript->chapters.items[i]->root);
    }
}

Bytes profile_file(const Context *context, const Book *book, const char *path, Bytes bytes) {
    if (book->profile != PROFILE_STUDENT || strlen(bytes.data) < bytes.length)
        return bytes;
    const char *prompt = word(book->words, book->settings.language, "your-code");
    Starter starter = starter_code(context->arena, bytes.data, prompt);
    /* A listing's faults have been reported at its own line. */
    if (starter.problem && !has_errors(context)) {
        const Source *before =
            source_new(context->arena, path, (Bytes){bytes.data, starter.problem_offset});
        report_error(context->diagnostics, (Span){0}, "in '%s', at line %u: %s", path,
                     before->line_count, starter.problem);
    }
    return starter.text ? bytes_of(starter.text) : bytes;
}

void profile_add_code(const Context *context, Output *code, const Book *book, Output *output) {
    Strings paths = output_paths(code, context->arena);
    for (size_t i = 0; i < paths.count; i++) {
        const char *path = paths.items[i];
        output_add(output, path, profile_file(context, book, path, output_find(code, path)));
    }
}

#include "verify/outputs.h"

#include "base/text.h"

#include <glib.h>
#include <string.h>

enum { CONTEXT_LINES = 2, LONGEST_DIFF = 40, MOST_LINES_ALIGNED = 200 };

Strings output_lines(Arena *arena, const char *text) {
    Strings lines = {0};
    while (text && *text) {
        size_t length = strcspn(text, "\r\n"), kept = length;
        while (kept && (text[kept - 1] == ' ' || text[kept - 1] == '\t'))
            kept--;
        vec_push(arena, &lines, arena_strndup(arena, text, kept));
        text += length;
        text += text_starts_with(text, "\r\n") ? 2 : *text != '\0';
    }
    while (lines.count && !*vec_last(&lines))
        lines.count--;
    return lines;
}

size_t output_common_start(Strings a, Strings b) {
    size_t same = 0;
    while (same < a.count && same < b.count && text_equal(a.items[same], b.items[same]))
        same++;
    return same;
}

static bool is_comparable(const CodeBlock *cell) {
    return cell->expected_output && cell->ran && !cell->varied;
}

bool output_is_outdated(Arena *arena, const CodeBlock *cell) {
    if (!is_comparable(cell))
        return false;
    Strings typed = output_lines(arena, cell->expected_output->text);
    Strings printed = output_lines(arena, cell->output);
    return output_common_start(typed, printed) < MAX(typed.count, printed.count);
}

typedef uint8_t CommonLines[MOST_LINES_ALIGNED + 1][MOST_LINES_ALIGNED + 1];

/* The lines of both texts from `from` on, each marked "-", "+" or " ", in the order that keeps the
 * most lines in common. It looks only as far as a diff is shown. */
static Strings align(Arena *arena, Strings typed, Strings printed, size_t from) {
    size_t rows = typed.count > from ? MIN(typed.count - from, MOST_LINES_ALIGNED) : 0;
    size_t columns = printed.count > from ? MIN(printed.count - from, MOST_LINES_ALIGNED) : 0;
    CommonLines *common = NEW(arena, CommonLines);
    for (size_t i = rows; i-- > 0;)
        for (size_t j = columns; j-- > 0;)
            (*common)[i][j] = text_equal(typed.items[from + i], printed.items[from + j])
                                  ? (*common)[i + 1][j + 1] + 1
                                  : MAX((*common)[i + 1][j], (*common)[i][j + 1]);
    Strings marked = {0};
    for (size_t i = 0, j = 0; i < rows || j < columns;) {
        char mark = '+';
        if (i < rows && j < columns && text_equal(typed.items[from + i], printed.items[from + j]))
            mark = ' ';
        else if (j == columns || (i < rows && (*common)[i + 1][j] >= (*common)[i][j + 1]))
            mark = '-';
        const char *line = mark == '+' ? printed.items[from + j] : typed.items[from + i];
        vec_push(arena, &marked, arena_printf(arena, "%c %s", mark, line));
        i += mark != '+';
        j += mark != '-';
    }
    return marked;
}

static bool is_near_change(Strings marked, size_t index) {
    for (size_t i = index - MIN(index, CONTEXT_LINES); i <= index + CONTEXT_LINES; i++)
        if (i < marked.count && *marked.items[i] != ' ')
            return true;
    return false;
}

const char *output_diff(Arena *arena, const CodeBlock *cell) {
    Strings typed = output_lines(arena, cell->expected_output->text);
    Strings printed = output_lines(arena, cell->output);
    size_t same = output_common_start(typed, printed), shown = 0;
    Strings marked = align(arena, typed, printed, same - MIN(same, CONTEXT_LINES));
    Buffer out = {.arena = arena};
    for (size_t i = 0; i < marked.count && shown <= LONGEST_DIFF; i++) {
        if (is_near_change(marked, i))
            buffer_printf(&out, "%s\n", shown++ < LONGEST_DIFF ? marked.items[i] : "  …");
        else if (i > 0 && is_near_change(marked, i - 1))
            buffer_add(&out, "  …\n");
    }
    return buffer_text(&out);
}

bool output_verify(const Context *context, const Node *block) {
    Arena *arena = context->arena;
    const CodeBlock *cell = block->as.code;
    if (text_equal(cell->language, "output")) /* the parser took those that follow a cell */
        add_hint(report_error(context->diagnostics, block->span,
                              "this output block cannot be checked, as it does not follow a cell"),
                 "put it right after its 'c {.run}' block, with no text between them; or, if no "
                 "cell prints it, call its language 'text'");
    if (!output_is_outdated(arena, cell))
        return is_comparable(cell);
    const Node *typed = cell->expected_output;
    size_t same =
        output_common_start(output_lines(arena, typed->text), output_lines(arena, cell->output));
    Span place = typed->span;
    if (place.source)
        place = source_line(place.source, span_line(place) + 1 + (uint32_t)same);
    Diagnostic *error = report_error(context->diagnostics, place,
                                     "the output block (-) differs from what the cell printed (+)");
    add_detail(error, output_diff(arena, cell));
    add_hint(error, "if the code is right, `weft update` rewrites the block");
    return false;
}

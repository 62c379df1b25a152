#include "type/drawing_labels.h"

#include "math/parse.h"
#include "type/math.h"

#include <string.h>

struct LabelSetter {
    Context context;
    Shaper *shaper;
    const Yaml *macros;
    MathCommands *commands;
    MathSetter *math;
};

LabelSetter *label_setter_new(const Context *context, Fonts *fonts, const Yaml *macros) {
    LabelSetter *setter = NEW(context->arena, LabelSetter);
    *setter = (LabelSetter){*context, .macros = macros};
    setter->shaper = shaper_new(&setter->context, fonts);
    return setter;
}

static const Box *set_formula(LabelSetter *setter, MathSource source, float size, Span typed_at) {
    Arena *arena = setter->context.arena;
    Diagnostics *diagnostics = setter->context.diagnostics;
    if (!setter->math) {
        setter->commands = math_commands_new(arena, setter->macros, diagnostics);
        setter->math = math_setter_new(arena, setter->shaper);
    }
    bool has_control = source.tex[strcspn(source.tex, "\a\b\f\n\r\t\v")];
    MathFormula formula = math_parse(arena, setter->commands, source);
    if (has_control) {
        add_hint(
            report_error(diagnostics, typed_at, "Lua took a backslash in this label's formula"),
            "write TeX in long brackets, as in [[$\\theta$]]");
    } else if (!formula.tree) {
        Diagnostic *error = report_error(diagnostics, typed_at, "in the label's formula $%s$: %s",
                                         source.tex, formula.error);
        error->hint = formula.hint;
    } else {
        return math_set_box(setter->math, formula.tree, size, typed_at);
    }
    return box_group(arena);
}

/* The dollar sign that closes a formula opened at `text`, by the rules of the book's prose. */
static const char *formula_end(const char *text) {
    if (text[0] != '$' || text[1] == ' ')
        return NULL;
    for (const char *at = text + 1; *at; at += at[0] == '\\' && at[1] ? 2 : 1)
        if (*at == '$')
            return at > text + 1 && at[-1] != ' ' && !(at[1] >= '0' && at[1] <= '9') ? at : NULL;
    return NULL;
}

/* Sets the line that `*text` starts, and leaves `*text` at its end. */
static const Box *set_line(LabelSetter *setter, const char **text, float size,
                           const Language *language, Span typed_at) {
    Arena *arena = setter->context.arena;
    TextStyle style = {.typeface = {.family = FAMILY_SANS}, .size = size};
    Box *line = box_group(arena);
    Buffer words = {.arena = arena};
    for (const char *at = *text;; at++) {
        const char *end = formula_end(at);
        bool line_ends = !*at || *at == '\n';
        if (!end && !line_ends) {
            at += at[0] == '\\' && at[1] == '$';
            buffer_add_char(&words, (unsigned char)*at < ' ' ? ' ' : *at);
            continue;
        }
        if (words.length)
            box_append(arena, line,
                       shape_text(setter->shaper, style, words.data, words.length, typed_at));
        if (line_ends) {
            *text = at;
            return line;
        }
        words = (Buffer){.arena = arena};
        MathSource source = {arena_strndup(arena, at + 1, end - at - 1), .language = language};
        box_append(arena, line, set_formula(setter, source, size, typed_at));
        at = end;
    }
}

void label_set(LabelSetter *setter, Label *label, const Language *language, Span typed_at) {
    Arena *arena = setter->context.arena;
    VEC(const Box *) lines = {0};
    float width = 0;
    for (const char *text = label->text; !lines.count || *text++;) {
        vec_push(arena, &lines, set_line(setter, &text, label->size, language, typed_at));
        width = vec_last(&lines)->width > width ? vec_last(&lines)->width : width;
    }
    Box *box = box_group(arena);
    for (size_t i = 0; i < lines.count; i++)
        box_place(arena, box, lines.items[i], (width - lines.items[i]->width) / 2,
                  i * LABEL_LINE_PITCH * label->size);
    *label = (Label){label->text, label->size, width, box->height, box->depth, box};
}

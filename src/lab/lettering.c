#include "lab/lettering.h"

#include "base/number.h"
#include "base/owned.h"
#include "base/text.h"
#include "doc/figure.h"
#include "draw/sketch.h"
#include "type/box.h"
#include "type/drawing_labels.h"

#include <math.h>
#include <string.h>

static const double SET_SIZE = 10, UNITS_PER_EM = 1000;

typedef struct {
    Arena *arena;
    LabelSetter *setter;
    const Language *language;
    cairo_t *cairo;
    GHashTable *taken;   /* "mode:text" */
    GHashTable *numbers; /* from a glyph's or a rule's name to its outline's number */
    Buffer outlines, stamps;
    Lettering lettering;
} Letterer;

static void add_comma(Buffer *out) {
    if (out->length && out->data[out->length - 1] != '[')
        buffer_add_char(out, ',');
}

/* Takes Cairo's current path. */
static void add_outline(Letterer *letterer) {
    static const char verbs[] = {[CAIRO_PATH_MOVE_TO] = 'M',
                                 [CAIRO_PATH_LINE_TO] = 'L',
                                 [CAIRO_PATH_CURVE_TO] = 'C',
                                 [CAIRO_PATH_CLOSE_PATH] = 'Z'};
    Buffer *out = &letterer->outlines;
    cairo_path_t *path = cairo_copy_path(letterer->cairo);
    add_comma(out);
    buffer_add_char(out, '"');
    for (int i = 0; i < path->num_data; i += path->data[i].header.length) {
        const cairo_path_data_t *data = &path->data[i];
        buffer_add_char(out, verbs[data->header.type]);
        for (int j = 1; j < data->header.length; j++)
            buffer_printf(out, "%s%ld %ld", j > 1 ? " " : "", lround(data[j].point.x),
                          lround(data[j].point.y));
    }
    buffer_add_char(out, '"');
    cairo_path_destroy(path);
    cairo_new_path(letterer->cairo);
}

static long in_units(double points) {
    return lround(points / SET_SIZE * UNITS_PER_EM);
}

/* `glyph` is NULL for a rule. */
static void add_stamp(Letterer *letterer, const Box *box, const Glyph *glyph, double x, double y) {
    const char *name =
        glyph ? arena_printf(letterer->arena, "%p %d", (void *)box->run.face, glyph->id)
              : arena_printf(letterer->arena, "%p", (void *)box);
    gpointer number;
    if (!g_hash_table_lookup_extended(letterer->numbers, name, NULL, &number)) {
        number = GUINT_TO_POINTER(g_hash_table_size(letterer->numbers));
        g_hash_table_insert(letterer->numbers, (gpointer)name, number);
        if (glyph) {
            cairo_set_font_face(letterer->cairo, box->run.face->cairo);
            cairo_glyph_path(letterer->cairo, &(cairo_glyph_t){.index = glyph->id}, 1);
        } else {
            cairo_rectangle(letterer->cairo, 0, (double)in_units(-box->height),
                            (double)in_units(box->width),
                            (double)in_units(box->height + box->depth));
        }
        add_outline(letterer);
    }
    add_comma(&letterer->stamps);
    buffer_printf(&letterer->stamps, "[%u,%ld,%ld,%ld]", GPOINTER_TO_UINT(number), in_units(x),
                  in_units(y), in_units(glyph ? box->run.size : SET_SIZE));
}

static void add_stamps(Letterer *letterer, const Box *box, double x, double y) {
    if (box->kind == BOX_RULE)
        add_stamp(letterer, box, NULL, x, y);
    for (size_t i = 0; box->kind == BOX_GLYPHS && i < box->run.count; i++)
        add_stamp(letterer, box, &box->run.glyphs[i], x + box->run.glyphs[i].x,
                  y + box->run.glyphs[i].y);
    for (size_t i = 0; box->kind == BOX_GROUP && i < box->children.count; i++) {
        Placed child = box->children.items[i];
        add_stamps(letterer, child.box, x + child.x, y + child.y);
    }
}

/* `text` is what the piece stands for, and `looks` a whole label that looks the same. */
static void add_piece(Letterer *letterer, const char *text, const char *looks, PieceMode before,
                      PieceMode after) {
    char *key = arena_printf(letterer->arena, "%d:%s", before, text);
    if (!*text || !g_hash_table_add(letterer->taken, key))
        return;
    Label label = {.text = looks, .size = SET_SIZE};
    label_set(letterer->setter, &label, letterer->language, (Span){0});
    vec_push(letterer->arena, &letterer->lettering.pieces,
             (LabelPiece){text, before, after, label.width / SET_SIZE, label.ascent / SET_SIZE,
                          label.descent / SET_SIZE});
    add_comma(&letterer->stamps);
    buffer_add_char(&letterer->stamps, '[');
    add_stamps(letterer, label.typeset, 0, 0);
    buffer_add_char(&letterer->stamps, ']');
}

/* The text may start or end inside a formula, beside a number. */
static void add_lines(Letterer *letterer, const char *text, PieceMode first, PieceMode last) {
    for (PieceMode before = first;; before = MODE_TEXT) {
        const char *line = arena_strndup(letterer->arena, text, strcspn(text, "\n"));
        text += strlen(line);
        PieceMode after = *text ? MODE_TEXT : last;
        add_piece(letterer, line,
                  arena_printf(letterer->arena, "%s%s%s", before == MODE_MATH ? "${}" : "", line,
                               after == MODE_MATH ? "{}$" : ""),
                  before, after);
        if (!*text++)
            return;
    }
}

static void add_characters(Letterer *letterer, const char *text) {
    for (; *text; text = g_utf8_next_char(text)) {
        char *character = arena_strndup(letterer->arena, text, g_utf8_next_char(text) - text);
        if ((unsigned char)*text > 127)
            add_piece(letterer, character, character, MODE_TEXT, MODE_TEXT);
    }
}

static void add_alphabet(Letterer *letterer) {
    for (int code = ' '; code <= '~'; code++) {
        const char *text = code == '$' ? "\\$" : arena_printf(letterer->arena, "%c", code);
        add_piece(letterer, text, text, MODE_TEXT, MODE_TEXT);
    }
    add_characters(letterer, NUMBER_SIGNS);
}

/* All that number_format writes as TeX. */
static void add_math_numerals(Letterer *letterer) {
    static const char *const signs[] = {"{,}", "\\,",      " \\times ",
                                        "\\%", "\\infty ", "\\mathrm{NaN}"};
    Arena *arena = letterer->arena;
    for (const char *at = "0123456789.+- "; *at; at++) {
        const char *text = arena_strndup(arena, at, 1);
        add_piece(letterer, text, arena_printf(arena, "${%c}$", *at), MODE_MATH, MODE_MATH);
        add_piece(letterer, text, arena_printf(arena, "${}^{%c}$", *at), MODE_EXPONENT,
                  MODE_EXPONENT);
    }
    for (size_t i = 0; i < COUNT_OF(signs); i++)
        add_piece(letterer, signs[i], arena_printf(arena, "${}%s{}$", signs[i]), MODE_MATH,
                  MODE_MATH);
    add_piece(letterer, "^{", "", MODE_MATH, MODE_EXPONENT);
    add_piece(letterer, "}", "", MODE_EXPONENT, MODE_MATH);
}

bool is_label_format(Arena *arena, const Description *item) {
    return item->kind == DESCRIPTION_TEXT && text_equal(item->key, "format") &&
           !label_format_problem(arena, item->text);
}

FormatSides format_sides(Arena *arena, const char *format, const Language *language) {
    /* Infinity shows where the number stands, and whether it is written as TeX there. */
    const char *label = label_format(arena, real_scalar(INFINITY), format, language);
    const char *in_math = g_strrstr(label, "\\infty "),
               *number = in_math ? in_math : strstr(label, "∞");
    if (!number)
        return (FormatSides){0};
    const char *after = number + strlen(in_math ? "\\infty " : "∞");
    number -= number > label && number[-1] == '+' && strstr(format, "%+");
    const char *before = arena_strndup(arena, label, number - label);
    return (FormatSides){before, after, in_math && strchr(before, '$')};
}

static void add_format(Letterer *letterer, const char *format) {
    FormatSides sides = format_sides(letterer->arena, format, letterer->language);
    if (!sides.before)
        return;
    PieceMode mode = sides.in_math ? MODE_MATH : MODE_TEXT;
    add_lines(letterer, sides.before, MODE_TEXT, mode);
    add_lines(letterer, sides.after, mode, MODE_TEXT);
    if (sides.in_math)
        add_math_numerals(letterer);
}

static void add_description(Letterer *letterer, const Description *item) {
    for (size_t i = 0; item->kind == DESCRIPTION_TABLE && i < item->count + item->field_count; i++)
        add_description(letterer, &item->items[i]);
    if (is_label_format(letterer->arena, item))
        add_format(letterer, item->text);
    else if (item->kind == DESCRIPTION_TEXT)
        add_lines(letterer, item->text, MODE_TEXT, MODE_TEXT);
}

static void add_figure(Letterer *letterer, const Drawing *drawing) {
    add_description(letterer, drawing->description);
    for (; drawing; drawing = drawing->narrow)
        for (size_t i = 0; i < drawing->shapes.count; i++)
            if (drawing->shapes.items[i].kind == SHAPE_TEXT)
                add_lines(letterer, drawing->shapes.items[i].label.text, MODE_TEXT, MODE_TEXT);
}

const char *lab_own_text(Arena *arena, const Lab *lab) {
    Buffer text = {.arena = arena};
    buffer_add(&text, lab->job->text.text);
    for (size_t i = 0; i < lab->job->code.count; i++)
        buffer_add(&text, lab->job->code.items[i].bytes.data);
    for (size_t i = 0; i < lab->controls.list.count; i++) {
        const Control *control = lab->controls.list.items[i];
        for (size_t j = 0; j < control->changes.count; j++)
            buffer_add(&text, number_exact(arena, control->changes.items[j].value));
    }
    return buffer_text(&text);
}

static cairo_t *outline_tracer(void) {
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_A8, 1, 1);
    cairo_t *cairo = cairo_create(surface);
    cairo_surface_destroy(surface);
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_set_font_options(cairo, options);
    cairo_font_options_destroy(options);
    cairo_set_font_size(cairo, UNITS_PER_EM);
    return cairo;
}

Lettering lettering_for(const Context *context, const Lab *lab, Fonts *fonts, const Yaml *macros) {
    Arena *arena = context->arena;
    Context quiet = *context; /* most of a script's strings are no labels, and may not set */
    quiet.diagnostics = diagnostics_new(arena);
    Letterer letterer = {.arena = arena,
                         .setter = label_setter_new(&quiet, fonts, macros),
                         .language = node_chapter(lab->div)->language,
                         .cairo = outline_tracer(),
                         .taken = string_map(arena),
                         .numbers = string_map(arena),
                         .outlines = {.arena = arena},
                         .stamps = {.arena = arena}};
    bool has_figures = false;
    for (size_t i = 0; i < lab->slots.count; i++) {
        if (lab->slots.items[i].kind == SLOT_FIGURE) {
            add_figure(&letterer, lab->slots.items[i].node->as.figure->drawing);
            has_figures = true;
        }
    }
    if (has_figures) {
        add_alphabet(&letterer);
        add_characters(&letterer, lab_own_text(arena, lab));
    }
    cairo_destroy(letterer.cairo);
    letterer.lettering.json =
        arena_printf(arena, "{\"outlines\":[%s],\"pieces\":[%s]}", buffer_text(&letterer.outlines),
                     buffer_text(&letterer.stamps));
    return letterer.lettering;
}

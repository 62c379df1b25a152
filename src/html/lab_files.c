/* templates/lab/types.js describes what is written here. */
#include "html/lab_files.h"

#include "base/number.h"
#include "base/owned.h"
#include "draw/sketch.h"
#include "html/assets.h"
#include "html/figures.h"
#include "lab/lettering.h"

/* All that lab/embedded/value_mathml.c sets in the math font. The other fonts always have ASCII. */
#define MATH_NUMERALS "0123456789.,()+−×⋅%∞NaN"

const char *lab_file_path(Arena *arena, const Lab *lab) {
    return arena_printf(arena, "assets/labs/%s-%zu.js", node_chapter(lab->div)->stem, lab->number);
}

static void add_text(Buffer *out, const char *before, const char *text) {
    buffer_add(out, before);
    buffer_add_json(out, text);
}

static void add_scalar(Buffer *out, const char *before, Scalar value) {
    if (value.kind == SCALAR_TEXT)
        add_text(out, before, value.text);
    else if (isfinite(value.real))
        buffer_printf(out, "%s%s", before, number_exact(out->arena, value));
    else
        buffer_printf(out, "%s%s/0", before, isnan(value.real) ? "0" : value.real > 0 ? "1" : "-1");
}

static void add_base64(Buffer *out, const char *before, Bytes bytes) {
    g_autofree char *text = g_base64_encode((const guchar *)bytes.data, bytes.length);
    buffer_printf(out, "%s\"%s\"", before, text);
}

static void add_knob(Buffer *out, const Knob *knob) {
    add_text(out, "{name:", knob->name);
    add_scalar(out, ",initial:", knob->initial);
    if (knob->has_range) {
        add_scalar(out, ",range:{min:", real_scalar(knob->min));
        add_scalar(out, ",max:", real_scalar(knob->max));
        add_scalar(out, ",step:", real_scalar(knob->step));
        buffer_add(out, "}");
    }
    buffer_add(out, "},");
}

static void add_control(Buffer *out, const Control *control) {
    add_text(out, "{kind:", control_name(control->kind));
    add_text(out, ",name:", control->knob ? control->knob->name : "");
    add_scalar(out, ",speed:", real_scalar(control->speed));
    buffer_add(out, ",changes:[");
    for (size_t i = 0; i < control->changes.count; i++) {
        const Change *change = &control->changes.items[i];
        add_text(out, "{name:", change->knob->name);
        add_scalar(out, ",value:", change->value);
        buffer_printf(out, ",adds:%s},", change->adds ? "true" : "false");
    }
    buffer_add(out, "]},");
}

static void add_program(Buffer *out, const Lab *lab) {
    const Options *options = &lab->job->options;
    add_base64(out, "\nprogram:{code:", lab->program);
    add_base64(out, ",\nview:", lab->view);
    add_base64(out, ",\ninput:", options->input);
    buffer_add(out, ",\nargs:[\"./a.out\"");
    for (size_t i = 0; i < options->arguments.count; i++)
        add_text(out, ",", options->arguments.items[i]);
    buffer_add(out, "],fixed:[");
    for (size_t i = 0; i < lab->fixed.count; i++) {
        add_text(out, "[", lab->fixed.items[i].name);
        add_text(out, ",", lab->fixed.items[i].value);
        buffer_add(out, "],");
    }
    buffer_add(out, "]},");
}

static void add_messages(Buffer *out, const Book *book, const Lab *lab, Characters *characters) {
    static const char *const keys[] = {"output",           "lab-reset",    "lab-crashed",
                                       "lab-stopped",      "lab-too-slow", "lab-too-much",
                                       "lab-unlike-print", "lab-share"};
    buffer_add(out, "\nwords:{");
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        const char *text = word(book->words, node_chapter(lab->div)->language, keys[i]);
        characters_add(&characters->text, bytes_of(text));
        add_text(out, "", keys[i]);
        add_text(out, ":", text);
        buffer_add(out, ",");
    }
    buffer_add(out, "},");
}

static Bytes lab_file(Arena *arena, const Book *book, const Lab *lab, Characters *characters) {
    Buffer out = {.arena = arena};
    buffer_printf(&out, "startLab({number:%zu", lab->number);
    add_text(&out, ",name:", lab->name);
    add_scalar(&out, ",scale:", real_scalar(DRAWING_SCALE));
    add_text(&out, ",narrowScreen:", NARROW_SCREEN);
    buffer_add(&out, ",\nknobs:[");
    for (size_t i = 0; i < lab->controls.knobs.count; i++)
        add_knob(&out, lab->controls.knobs.items[i]);
    buffer_add(&out, "],\ncontrols:[");
    for (size_t i = 0; i < lab->controls.list.count; i++)
        add_control(&out, lab->controls.list.items[i]);
    buffer_add(&out, "],");
    add_messages(&out, book, lab, characters);
    add_program(&out, lab);
    buffer_printf(&out, "\nlettering:%s});\n", lab->lettering);
    return buffer_bytes(&out);
}

static Bytes shared_script(const Context *context, Bytes engine) {
    Buffer out = {.arena = context->arena};
    add_base64(&out, "\"use strict\";\nconst LAB_ENGINE = ", engine);
    buffer_add(&out, ";\n");
    assets_add_folder(context, &out, "templates/lab/");
    return buffer_bytes(&out);
}

void lab_files_add(const Context *context, const Book *book, Characters *characters,
                   Output *output) {
    Arena *arena = context->arena;
    if (!book->labs || !book->labs->engine.data)
        return;
    output_add(output, LAB_SCRIPT, shared_script(context, book->labs->engine));
    characters_add(&characters->text, bytes_of(NUMBER_SIGNS));
    for (const char *at = MATH_NUMERALS; *at; at = g_utf8_next_char(at))
        character_add(&characters->math, g_utf8_get_char(at));
    for (size_t i = 0; i < book->labs->list.count; i++) {
        const Lab *lab = book->labs->list.items[i];
        characters_add(&characters->text, bytes_of(lab_own_text(arena, lab)));
        if (lab->program.data)
            output_add(output, lab_file_path(arena, lab), lab_file(arena, book, lab, characters));
    }
}

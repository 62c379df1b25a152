#include "html/lab.h"

#include "base/number.h"
#include "draw/sketch.h"
#include "html/lab_files.h"
#include "html/nodes.h"

bool is_lab_part(const Page *page, const void *node_or_value) {
    return !page->is_copy && lab_part(page->book->labs, node_or_value);
}

void put_lab_attributes(Page *page, const void *node_or_value) {
    if (!is_lab_part(page, node_or_value))
        return;
    const LabPart *part = lab_part(page->book->labs, node_or_value);
    size_t lab = part->lab->number;
    if (node_or_value == part->lab->div)
        buffer_printf(&page->out, " data-lab=\"%zu\"", lab);
    if (part->slot)
        buffer_printf(&page->out, " data-slot=\"%zu.%zu\"", lab, part->slot - 1);
    if (part->control)
        buffer_printf(&page->out, " data-control=\"%zu.%zu\"", lab, part->control->index);
}

static void put_number(Page *page, const char *name, double number) {
    put_attribute(page, name, number_exact(page->arena, real_scalar(number)));
}

static void write_slider(Page *page, const Control *control) {
    const Knob *knob = control->knob;
    put(page, "<label><span class=\"name\">");
    write_children(page, control->label);
    put(page, "</span> <input type=\"range\" autocomplete=\"off\" disabled");
    put_number(page, "min", knob->min);
    put_number(page, "max", knob->max);
    put_number(page, "step", knob->step);
    put_number(page, "value", knob->initial.real);
    put_attribute(page, "aria-valuetext", control->shown);
    put(page, "> <span class=\"setting\" aria-hidden=\"true\">");
    put_text(page, control->shown);
    put(page, "</span></label>");
}

static void write_choice(Page *page, const Control *control, const char *id) {
    buffer_printf(&page->out, "<span class=\"name\" id=\"%s\">", id);
    write_children(page, control->label);
    buffer_printf(&page->out,
                  "</span> <span class=\"options\" role=\"radiogroup\" aria-labelledby=\"%s\">",
                  id);
    for (size_t i = 0; i < control->changes.count; i++) {
        const Change *option = &control->changes.items[i];
        buffer_printf(&page->out,
                      "<label><input type=\"radio\" name=\"%s\" autocomplete=\"off\" disabled%s>",
                      id, change_is_initial(option) ? " checked" : "");
        write_children(page, option->label);
        put(page, "</label> ");
    }
    put(page, "</span>");
}

static void write_button(Page *page, const Control *control) {
    put(page, "<button type=\"button\" disabled");
    put(page, control->kind == CONTROL_PLAY ? " aria-pressed=\"false\">" : ">");
    write_children(page, control->label);
    put(page, "</button>");
}

void write_control(Page *page, const Node *span) {
    const LabPart *part = lab_part(page->book->labs, span);
    const Control *control = part->control;
    bool was_in_link = page->in_link;
    open_tag(page, "span", span, "control");
    put(page, ">");
    page->in_link = true; /* nothing in a label may take the focus */
    if (control->kind == CONTROL_SLIDER)
        write_slider(page, control);
    else if (control->kind == CONTROL_CHOICE)
        write_choice(
            page, control,
            arena_printf(page->arena, "weft-lab%zu-%zu", part->lab->number, control->index));
    else
        write_button(page, control);
    page->in_link = was_in_link;
    put(page, "</span>");
}

static void write_script(Page *page, const char *path) {
    put(page, "<script defer");
    put_attribute(page, "src", url_of_file(page, path));
    put(page, "></script>\n");
}

void write_lab_scripts(Page *page, const Node *div) {
    const Lab *lab = is_lab_part(page, div) ? lab_part(page->book->labs, div)->lab : NULL;
    if (!lab || !lab->program.data)
        return;
    if (!page->has_lab_script)
        write_script(page, LAB_SCRIPT);
    page->has_lab_script = true;
    write_script(page, lab_file_path(page->arena, lab));
}

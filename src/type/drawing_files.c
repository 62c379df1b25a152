#include "type/drawing_files.h"

#include "type/paint_drawing.h"

#include <cairo-svg.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static cairo_status_t append(void *buffer, const unsigned char *bytes, unsigned length) {
    buffer_add_bytes(buffer, bytes, length);
    return CAIRO_STATUS_SUCCESS;
}

static bool paint_on(cairo_surface_t *surface, const Drawing *drawing, Theme theme, double scale) {
    cairo_t *cairo = cairo_create(surface);
    if (cairo_surface_get_type(surface) == CAIRO_SURFACE_TYPE_IMAGE) {
        cairo_set_source_rgb(cairo, 1, 1, 1);
        cairo_paint(cairo);
    }
    cairo_scale(cairo, scale, scale);
    paint_drawing(cairo, drawing, theme);
    bool succeeded = cairo_status(cairo) == CAIRO_STATUS_SUCCESS;
    cairo_destroy(cairo);
    return succeeded;
}

/* The length of the start of a name that Cairo numbers by a counter of the whole process, such as
 * "surface" in id="surface7" or in href="#surface7"; or 0. */
static size_t counted_name(const char *text) {
    static const char *const names[] = {"surface", "image", "source-"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        size_t length = strlen(names[i]);
        if (strncmp(text, names[i], length) == 0 && text[length] >= '0' && text[length] <= '9')
            return length;
    }
    return 0;
}

/* Numbers those names in order of appearance, so that the file does not depend on what else has
 * been painted. */
static void add_renumbered(Buffer *out, const Buffer *file) {
    const char *svg = buffer_text(file);
    VEC(unsigned long) seen = {0};
    const char *copied = svg;
    for (const char *at = svg; (at = strpbrk(at, "\"#"));) {
        size_t length = counted_name(++at), place = 0;
        if (!length)
            continue;
        char *end;
        unsigned long number = strtoul(at + length, &end, 10);
        while (place < seen.count && seen.items[place] != number)
            place++;
        if (place == seen.count)
            vec_push(file->arena, &seen, number);
        buffer_add_bytes(out, copied, at + length - copied);
        buffer_printf(out, "%zu", place);
        at = copied = end;
    }
    buffer_add(out, copied);
}

bool drawing_add_svg(Buffer *out, const Drawing *drawing, Theme theme) {
    Buffer svg = {.arena = arena_new()};
    cairo_surface_t *surface =
        cairo_svg_surface_create_for_stream(append, &svg, drawing->width, drawing->height);
    cairo_svg_surface_set_document_unit(surface, CAIRO_SVG_UNIT_PT);
    bool succeeded = paint_on(surface, drawing, theme, 1);
    cairo_surface_finish(surface);
    succeeded &= cairo_surface_status(surface) == CAIRO_STATUS_SUCCESS;
    cairo_surface_destroy(surface);
    add_renumbered(out, &svg);
    arena_free(svg.arena);
    return succeeded;
}

bool drawing_add_png(Buffer *out, const Drawing *drawing) {
    const double pixels_per_point = 5, most_pixels = 4000;
    double scale = fmin(pixels_per_point, most_pixels / fmax(drawing->width, drawing->height));
    cairo_surface_t *surface = cairo_image_surface_create(
        CAIRO_FORMAT_RGB24, (int)ceil(drawing->width * scale), (int)ceil(drawing->height * scale));
    bool succeeded =
        paint_on(surface, drawing, THEME_LIGHT, scale) &&
        cairo_surface_write_to_png_stream(surface, append, out) == CAIRO_STATUS_SUCCESS;
    cairo_surface_destroy(surface);
    return succeeded;
}

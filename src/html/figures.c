#include "html/figures.h"

#include "base/path.h"
#include "base/text.h"
#include "base/url.h"
#include "doc/figure.h"
#include "draw/drawing.h"
#include "html/nodes.h"

#include <math.h>
#include <string.h>

/* CSS pixels to a point of an image, which keeps its own size. */
static const double IMAGE_SCALE = 96.0 / 72;

/* A drawing of more pixels than this would have to shrink too far to fit the text column. */
enum { WIDE_DRAWING = 740 };

static long pixels(const Figure *figure, double points) {
    return lround(fmax(1, points * (figure->kind == FIGURE_IMAGE ? IMAGE_SCALE : DRAWING_SCALE)));
}

/* The attribute as a CSS length, or NULL if it is none. A bare number counts pixels. */
static const char *css_length(Arena *arena, const Node *node, const char *key) {
    static const char *const units[] = {"%", "px", "pt", "mm", "cm", "in", "em"};
    const char *typed = attribute_value(&node->attributes, key);
    size_t digits = typed ? strspn(typed, "0123456789.") : 0;
    if (!digits)
        return NULL;
    if (!typed[digits])
        return arena_printf(arena, "%spx", typed);
    return text_is_one_of(typed + digits, units, COUNT_OF(units)) ? typed : NULL;
}

static void put_size(Page *page, const Node *node) {
    const Figure *figure = node->as.figure;
    if (figure->width > 0 && figure->height > 0)
        buffer_printf(&page->out, " width=\"%ld\" height=\"%ld\"", pixels(figure, figure->width),
                      pixels(figure, figure->height));
    const char *width = css_length(page->arena, node, "width");
    const char *height = css_length(page->arena, node, "height");
    if (width)
        buffer_printf(&page->out, " style=\"width:%s\"", width);
    else if (height)
        buffer_printf(&page->out, " style=\"width:auto;max-height:%s\"", height);
}

static void write_remote(Page *page, const Figure *figure) {
    const char *name = figure->alt && *figure->alt ? figure->alt : figure->path;
    if (page->in_link || !url_is_safe(figure->path)) {
        put_text(page, name);
        return;
    }
    put(page, "<a class=\"remote-image\"");
    put_attribute(page, "href", figure->path);
    put(page, ">");
    put_text(page, name);
    put(page, "</a>");
}

static void write_img(Page *page, const Node *node, const char *file) {
    put(page, "<img");
    put_attribute(page, "src", url_of_file(page, file));
    put_attribute(page, "alt", node->as.figure->alt ? node->as.figure->alt : "");
    put_size(page, node);
    put(page, ">");
}

const char *narrow_figure_file(Arena *arena, const char *file) {
    return arena_printf(arena, "figures/narrow/%s", path_name(file));
}

/* The styles choose the theme, because a <source> knows nothing of the page's switch. */
static void write_themed(Page *page, const Node *node, const char *file, const char *class) {
    const Figure *figure = node->as.figure;
    const Drawing *narrow = figure->drawing->narrow;
    buffer_printf(&page->out, "<picture class=\"%s\">", class);
    if (narrow) {
        put(page, "<source");
        put_attribute(page, "media", NARROW_SCREEN);
        put_attribute(page, "srcset", url_of_file(page, narrow_figure_file(page->arena, file)));
        buffer_printf(&page->out, " width=\"%ld\" height=\"%ld\">", pixels(figure, narrow->width),
                      pixels(figure, narrow->height));
    }
    write_img(page, node, file);
    put(page, "</picture>");
}

static void write_picture(Page *page, const Node *node) {
    const Figure *figure = node->as.figure;
    if (figure->kind == FIGURE_REMOTE) {
        write_remote(page, figure);
    } else if (!figure->file) {
        put_element(page, "span", "missing-image", figure->alt);
    } else if (!figure->drawing) {
        write_img(page, node, figure->file);
    } else {
        put(page, "<span class=\"drawing\">");
        write_themed(page, node, figure->file, "on-light");
        write_themed(page, node, figure->dark_file, "on-dark");
        put(page, "</span>");
    }
}

void write_image(Page *page, const Node *image) {
    open_tag(page, "span", image, "image");
    put(page, ">");
    write_picture(page, image);
    put(page, "</span>");
}

void write_figure(Page *page, const Node *node) {
    const Figure *figure = node->as.figure;
    bool is_wide = figure->drawing && pixels(figure, figure->width) > WIDE_DRAWING;
    open_tag(page, "figure", node, is_wide ? "figure wide" : "figure");
    put(page, ">");
    write_picture(page, node);
    write_caption(page, node, "figcaption");
    put(page, "</figure>\n");
}

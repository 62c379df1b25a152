#include "type/paint_drawing.h"

#include "type/paint.h"

static bool set_colour(cairo_t *cairo, Colour colour, Theme theme) {
    uint32_t argb = colour_in_theme(colour, theme);
    if (argb >> 24 == 0)
        return false;
    cairo_set_source_rgba(cairo, (argb >> 16 & 255) / 255.0, (argb >> 8 & 255) / 255.0,
                          (argb & 255) / 255.0, (argb >> 24) / 255.0);
    return true;
}

static void trace(cairo_t *cairo, const Path *path) {
    const Point *point = path->points.items;
    for (size_t i = 0; i < path->verbs.count; i++) {
        switch ((PathVerb)path->verbs.items[i]) {
        case PATH_MOVE:
            cairo_move_to(cairo, point->x, point->y);
            point++;
            break;
        case PATH_LINE:
            cairo_line_to(cairo, point->x, point->y);
            point++;
            break;
        case PATH_CURVE:
            cairo_curve_to(cairo, point[0].x, point[0].y, point[1].x, point[1].y, point[2].x,
                           point[2].y);
            point += 3;
            break;
        case PATH_CLOSE:
            cairo_close_path(cairo);
            break;
        }
    }
}

static void paint_path(cairo_t *cairo, const Shape *shape, Theme theme) {
    const Stroke *stroke = &shape->stroke;
    trace(cairo, &shape->path);
    if (set_colour(cairo, shape->fill, theme))
        cairo_fill_preserve(cairo);
    if (stroke->width > 0 && set_colour(cairo, stroke->colour, theme)) {
        cairo_set_line_width(cairo, stroke->width);
        cairo_set_dash(cairo, stroke->dashes, stroke->dashes[1] > 0 ? 4 : 0, 0);
        cairo_stroke_preserve(cairo);
    }
    cairo_new_path(cairo);
}

static void paint_text(cairo_t *cairo, const Shape *shape, Theme theme) {
    cairo_save(cairo);
    cairo_translate(cairo, shape->origin.x, shape->origin.y);
    cairo_rotate(cairo, shape->angle);
    if (set_colour(cairo, shape->ink, theme))
        box_paint(cairo, shape->label.typeset, 0, 0);
    cairo_restore(cairo);
}

static uint32_t premultiplied(uint32_t argb) {
    uint32_t alpha = argb >> 24, pixel = alpha << 24;
    for (int shift = 0; shift < 24; shift += 8)
        pixel |= ((argb >> shift & 255) * alpha + 127) / 255 << shift;
    return pixel;
}

static cairo_surface_t *raster_image(const Raster *raster, Theme theme) {
    uint32_t palette[256];
    for (size_t i = 0; i < COUNT_OF(palette); i++)
        palette[i] = premultiplied(colour_in_theme(raster->palette[i], theme));
    cairo_surface_t *image =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, raster->columns, raster->rows);
    unsigned char *data = cairo_image_surface_get_data(image);
    for (size_t row = 0; data && row < raster->rows; row++) {
        uint32_t *pixels = (uint32_t *)(data + row * cairo_image_surface_get_stride(image));
        for (size_t column = 0; column < raster->columns; column++)
            pixels[column] = palette[raster->pixels[row * raster->columns + column]];
    }
    cairo_surface_mark_dirty(image);
    return image;
}

static void paint_raster(cairo_t *cairo, const Raster *raster, Theme theme) {
    Rect area = raster->area;
    cairo_surface_t *image = raster_image(raster, theme);
    cairo_save(cairo);
    cairo_translate(cairo, area.left, area.top);
    cairo_scale(cairo, (area.right - area.left) / raster->columns,
                (area.bottom - area.top) / raster->rows);
    cairo_set_source_surface(cairo, image, 0, 0);
    cairo_paint(cairo);
    cairo_restore(cairo);
    cairo_surface_destroy(image);
}

void paint_drawing(cairo_t *cairo, const Drawing *drawing, Theme theme) {
    cairo_save(cairo);
    cairo_new_path(cairo);
    cairo_set_line_cap(cairo, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND);
    cairo_set_fill_rule(cairo, CAIRO_FILL_RULE_WINDING);
    for (size_t i = 0; i < drawing->shapes.count; i++) {
        const Shape *shape = &drawing->shapes.items[i];
        switch (shape->kind) {
        case SHAPE_PATH:
            paint_path(cairo, shape, theme);
            break;
        case SHAPE_TEXT:
            paint_text(cairo, shape, theme);
            break;
        case SHAPE_RASTER:
            paint_raster(cairo, &shape->raster, theme);
            break;
        case SHAPE_CLIP:
            cairo_save(cairo);
            cairo_rectangle(cairo, shape->clip.left, shape->clip.top,
                            shape->clip.right - shape->clip.left,
                            shape->clip.bottom - shape->clip.top);
            cairo_clip(cairo);
            break;
        case SHAPE_UNCLIP:
            cairo_restore(cairo);
            break;
        }
    }
    cairo_restore(cairo);
}

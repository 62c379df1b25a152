/* Cairo's cost is mostly per call, so neighbouring runs of one face, size and colour are gathered
 * and shown together. */
#include "type/paint.h"

#include <glib.h>

struct Painter {
    cairo_t *cairo;
    MarkHandler *handler;
    void *user;
    cairo_pattern_t *inherited; /* the source for boxes without a colour */

    /* What Cairo is set to. */
    Rgb colour;
    const Face *face;
    float size;

    /* Gathered, and not yet shown. */
    cairo_glyph_t *glyphs;
    cairo_text_cluster_t *clusters;
    int glyph_count, cluster_count, capacity;
    Buffer text;
};

void painter_flush(Painter *painter) {
    if (!painter->glyph_count)
        return;
    cairo_show_text_glyphs(painter->cairo, buffer_text(&painter->text), painter->text.length,
                           painter->glyphs, painter->glyph_count, painter->clusters,
                           painter->cluster_count, 0);
    painter->glyph_count = painter->cluster_count = 0;
    buffer_truncate(&painter->text, 0);
}

void paint_use_colour(cairo_t *cairo, Rgb colour) {
    cairo_set_source_rgb(cairo, (colour >> 16 & 255) / 255.0, (colour >> 8 & 255) / 255.0,
                         (colour & 255) / 255.0);
}

static void use_colour(Painter *painter, Rgb colour) {
    if (colour == painter->colour)
        return;
    painter_flush(painter);
    painter->colour = colour;
    if (colour)
        paint_use_colour(painter->cairo, colour);
    else
        cairo_set_source(painter->cairo, painter->inherited);
}

static void use_font(Painter *painter, const Face *face, float size) {
    if (size == painter->size && face == painter->face)
        return;
    painter_flush(painter);
    cairo_set_font_face(painter->cairo, face->cairo);
    cairo_set_font_size(painter->cairo, size);
    painter->face = face;
    painter->size = size;
}

static void gather_run(Painter *painter, const Box *box, double x, double y) {
    int count = (int)box->run.count;
    if (painter->glyph_count + count > painter->capacity) {
        painter->capacity = 2 * (painter->glyph_count + count) + 64;
        painter->glyphs = g_renew(cairo_glyph_t, painter->glyphs, painter->capacity);
        painter->clusters = g_renew(cairo_text_cluster_t, painter->clusters, painter->capacity);
    }
    cairo_glyph_t *glyphs = painter->glyphs + painter->glyph_count;
    cairo_text_cluster_t *cluster = painter->clusters + painter->cluster_count;
    size_t length = 0;
    for (int i = 0; i < count; i++) {
        Glyph glyph = box->run.glyphs[i];
        glyphs[i] = (cairo_glyph_t){glyph.id, x + glyph.x, y + glyph.y};
        if (glyph.bytes || i == 0)
            *cluster++ = (cairo_text_cluster_t){glyph.bytes, 1};
        else
            cluster[-1].num_glyphs++;
        length += glyph.bytes;
    }
    painter->glyph_count += count;
    painter->cluster_count = (int)(cluster - painter->clusters);
    buffer_add_bytes(&painter->text, box->run.text, length);
}

static void paint_picture(cairo_t *cairo, const Box *box, double x, double y) {
    cairo_save(cairo);
    cairo_translate(cairo, x, y - box->height);
    box->picture.paint(cairo, box);
    cairo_restore(cairo);
}

static void paint_at(Painter *painter, const Box *box, double x, double y, Rgb colour) {
    colour = box->colour ? box->colour : colour;
    switch (box->kind) {
    case BOX_GROUP:
        for (size_t i = 0; i < box->children.count; i++) {
            Placed child = box->children.items[i];
            paint_at(painter, child.box, x + child.x, y + child.y, colour);
        }
        break;
    case BOX_GLYPHS:
        if (!box->run.count)
            break;
        use_colour(painter, colour);
        use_font(painter, box->run.face, box->run.size);
        gather_run(painter, box, x, y);
        break;
    case BOX_RULE:
        painter_flush(painter);
        use_colour(painter, colour);
        cairo_rectangle(painter->cairo, x, y - box->height, box->width, box->height + box->depth);
        cairo_fill(painter->cairo);
        break;
    case BOX_PICTURE:
        painter_flush(painter);
        use_colour(painter, colour);
        paint_picture(painter->cairo, box, x, y);
        break;
    case BOX_MARK:
        if (painter->handler)
            painter->handler(painter->user, painter, box, x, y);
        break;
    }
}

void box_paint_marked(cairo_t *cairo, const Box *box, double x, double y, MarkHandler *handler,
                      void *user) {
    Arena *arena = arena_new();
    Painter painter = {cairo, handler, user, cairo_get_source(cairo), .text = {.arena = arena}};
    cairo_save(cairo); /* the saved state also keeps `inherited` alive */
    cairo_new_path(cairo);
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    cairo_set_font_options(cairo, options);
    cairo_font_options_destroy(options);
    paint_at(&painter, box, x, y, 0);
    painter_flush(&painter);
    cairo_restore(cairo);
    g_free(painter.glyphs);
    g_free(painter.clusters);
    arena_free(arena);
}

void box_paint(cairo_t *cairo, const Box *box, double x, double y) {
    box_paint_marked(cairo, box, x, y, NULL, NULL);
}

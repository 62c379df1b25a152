#include "type/paint.h"

#include <glib.h>
#include <math.h>

typedef struct {
    cairo_t *cairo;
    MarkHandler *handler;
    void *user;
    cairo_pattern_t *inherited; /* the source for boxes without a colour */

    /* What Cairo is set to. */
    Rgb colour;
    const Face *face;
    float size;

    /* Room for the longest run so far. */
    cairo_glyph_t *glyphs;
    cairo_text_cluster_t *clusters;
    size_t capacity;
} Painter;

void paint_use_colour(cairo_t *cairo, Rgb colour) {
    cairo_set_source_rgb(cairo, (colour >> 16 & 255) / 255.0, (colour >> 8 & 255) / 255.0,
                         (colour & 255) / 255.0);
}

static void use_colour(Painter *painter, Rgb colour) {
    if (colour == painter->colour)
        return;
    painter->colour = colour;
    if (colour)
        paint_use_colour(painter->cairo, colour);
    else
        cairo_set_source(painter->cairo, painter->inherited);
}

/* Cairo writes six decimals. Those past the second cannot be seen, and do not compress. */
static double rounded(double points) {
    return rint(points * 100) / 100;
}

static void use_font(Painter *painter, const Face *face, float size) {
    if (face != painter->face)
        cairo_set_font_face(painter->cairo, face->cairo);
    if (size != painter->size)
        cairo_set_font_size(painter->cairo, size);
    painter->face = face;
    painter->size = size;
}

static void paint_run(Painter *painter, const Box *box, double x, double y) {
    size_t count = box->run.count;
    if (count > painter->capacity) {
        painter->capacity = 2 * count;
        painter->glyphs = g_renew(cairo_glyph_t, painter->glyphs, painter->capacity);
        painter->clusters = g_renew(cairo_text_cluster_t, painter->clusters, painter->capacity);
    }
    cairo_text_cluster_t *cluster = painter->clusters;
    int length = 0;
    for (size_t i = 0; i < count; i++) {
        Glyph glyph = box->run.glyphs[i];
        painter->glyphs[i] = (cairo_glyph_t){glyph.id, x + glyph.x, y + glyph.y};
        if (glyph.bytes || i == 0)
            *cluster++ = (cairo_text_cluster_t){glyph.bytes, 1};
        else
            cluster[-1].num_glyphs++;
        length += glyph.bytes;
    }
    use_font(painter, box->run.face, box->run.size);
    cairo_show_text_glyphs(painter->cairo, box->run.text, length, painter->glyphs, (int)count,
                           painter->clusters, (int)(cluster - painter->clusters), 0);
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
        use_colour(painter, colour);
        paint_run(painter, box, rounded(x), rounded(y));
        break;
    case BOX_RULE:
        use_colour(painter, colour);
        cairo_rectangle(painter->cairo, x, y - box->height, box->width, box->height + box->depth);
        cairo_fill(painter->cairo);
        break;
    case BOX_PICTURE:
        use_colour(painter, colour);
        paint_picture(painter->cairo, box, x, y);
        break;
    case BOX_MARK:
        if (painter->handler)
            painter->handler(painter->user, box, x, y);
        break;
    }
}

void box_paint_marked(cairo_t *cairo, const Box *box, double x, double y, MarkHandler *handler,
                      void *user) {
    Painter painter = {cairo, handler, user, .inherited = cairo_get_source(cairo)};
    cairo_save(cairo); /* the saved state also keeps `inherited` alive */
    cairo_new_path(cairo);
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    cairo_set_font_options(cairo, options);
    cairo_font_options_destroy(options);
    paint_at(&painter, box, x, y, 0);
    cairo_restore(cairo);
    g_free(painter.glyphs);
    g_free(painter.clusters);
}

void box_paint(cairo_t *cairo, const Box *box, double x, double y) {
    box_paint_marked(cairo, box, x, y, NULL, NULL);
}

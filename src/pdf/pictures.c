/* Figures and images. */
#include "doc/figure.h"
#include "pdf/blocks.h"
#include "pdf/inlines.h"
#include "type/image.h"
#include "type/paint_drawing.h"

/* Of the text area's height, leaving room for a caption. */
static const float TALLEST_PICTURE = 0.8f;

static void paint_figure(cairo_t *cairo, const Box *box) {
    const Figure *figure = box->picture.data;
    /* Unclipped, a paint on a blank page makes Cairo forget the page's tags so far. */
    cairo_rectangle(cairo, 0, 0, box->width, box->height);
    cairo_clip(cairo);
    if (figure->drawing) {
        cairo_scale(cairo, box->width / figure->width, box->height / figure->height);
        paint_drawing(cairo, figure->drawing, THEME_LIGHT);
    } else {
        image_paint(cairo, figure->image, box->width, box->height);
    }
}

/* The scale that width= or height= of an image asks for, or 0. */
static float asked_scale(Column column, const Node *node, const char *key, float natural,
                         float whole) {
    const char *text = attribute_value(&node->attributes, key);
    if (!text && node->parent && node->parent->kind == NODE_HTML_TAG)
        text = attribute_value(&node->parent->attributes, key);
    float length = text ? length_parse(text, em(column), whole) : 0;
    return length >= 1 ? length / natural : 0;
}

const Box *picture_of(Column column, const Node *node) {
    const Figure *figure = node->as.figure;
    if (!(figure->drawing || figure->image) || !(figure->width > 0 && figure->height > 0))
        return NULL;
    float tallest = TALLEST_PICTURE * column.layout->style->height, scale = 0;
    if (figure->image)
        scale = asked_scale(column, node, "width", figure->width, column.width);
    if (figure->image && scale == 0)
        scale = asked_scale(column, node, "height", figure->height, tallest);
    scale = MIN(scale > 0 ? scale : 1, MIN(column.width / figure->width, tallest / figure->height));
    return box_picture(column.layout->arena, figure->width * scale, figure->height * scale,
                       paint_figure, figure);
}

void add_picture_words(Paragraph *paragraph, Look look, const Node *node) {
    const Figure *figure = node->as.figure;
    const char *words = figure->alt && *figure->alt ? figure->alt : figure->path;
    if (figure->kind == FIGURE_REMOTE && node->kind == NODE_FIGURE)
        words = figure->path;
    if (!words)
        return;
    look.verbatim |= words == figure->path;
    if (figure->kind == FIGURE_REMOTE && !look.target && !look.address)
        look = look_of_link(paragraph->column, look, NULL, figure->path);
    paragraph_add_words(paragraph, look, words);
}

static void set_stand_in(Column column, const Node *figure) {
    Column inside = frame_open(column_sized(column, 0.9f * em(column)),
                               (Frame){.border = ink(column, INK_RULE)}, em(column), em(column));
    inside.alignment = ALIGN_CENTRE;
    Paragraph paragraph = paragraph_new(inside);
    add_picture_words(&paragraph, look_label(inside, INK_MUTED, false), figure);
    paragraph_set(&paragraph, "P");
    frame_close(inside, em(column));
}

static Flow *figure_flow(Column column, const Node *figure, const Box *picture) {
    Layout *layout = column.layout;
    Column apart = column_tagged(column, "Div");
    apart.flow = flow_new(layout);
    apart.frame = NULL;
    flow_anchor(apart.flow, figure);
    Tag *tag = tag_new(layout->kept, apart.tag, "Figure");
    tag->described = figure;
    if (picture)
        flow_add(apart.flow, tag_box(layout->arena, tag, picture),
                 column.x + (column.width - picture->width) / 2, NULL);
    else
        set_stand_in(apart, figure);
    flow_space(apart.flow, 0.45f * column.line_height);
    set_caption(apart, figure);
    return apart.flow;
}

void set_figure_block(Column column, const Node *figure) {
    static const float reductions[] = {0.92f, 0.85f, 0.78f};
    const Box *picture = picture_of(column, figure);
    Row *row = set_apart(column, figure_flow(column, figure, picture), figure);
    for (size_t i = 0; picture && row->floats && i < COUNT_OF(reductions); i++) {
        const Box *reduced = box_scaled(column.layout->arena, picture, reductions[i]);
        column.flow = flow_new(column.layout);
        row->smaller = set_apart(column, figure_flow(column, figure, reduced), figure);
        row->smaller->anchors = row->anchors;
        row = row->smaller;
    }
}

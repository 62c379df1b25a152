/* A drawing for templates/lab/painter.js. */
#include "engine.h"

#include "draw/geometry.h"

/* printf works in 128-bit arithmetic, which WebAssembly has to emulate. */
static void add_digits(Buffer *out, uint64_t number, int decimals) {
    char digits[24], *end = digits + sizeof digits, *at = end;
    for (int place = 0; number || place <= decimals; place++, number /= 10) {
        if (decimals && place == decimals)
            *--at = '.';
        *--at = (char)('0' + number % 10);
    }
    buffer_add_bytes(out, at, (size_t)(end - at));
}

static void add_number(Buffer *out, const char *before, double number) {
    buffer_add(out, before);
    if (number < 0)
        buffer_add_char(out, '-');
    add_digits(out, (uint64_t)(fmin(fabs(number), 1e9) * 1000 + 0.5), 3);
}

static void add_list(Buffer *out, const char *before, const double *numbers, size_t count) {
    buffer_add(out, before);
    for (size_t i = 0; i < count; i++)
        add_number(out, i ? "," : "[", numbers[i]);
    buffer_add_char(out, ']');
}

static void add_rect(Buffer *out, const char *before, Rect rect) {
    const double numbers[] = {rect.left, rect.top, rect.right - rect.left, rect.bottom - rect.top};
    add_list(out, before, numbers, COUNT_OF(numbers));
}

static void add_colour(Buffer *out, const char *before, Colour colour) {
    buffer_add(out, before);
    buffer_add_char(out, '[');
    add_digits(out, colour_in_theme(colour, THEME_LIGHT), 0);
    buffer_add_char(out, ',');
    add_digits(out, colour_in_theme(colour, THEME_DARK), 0);
    buffer_add_char(out, ']');
}

static void add_path(Buffer *out, const Shape *shape) {
    static const int point_counts[] = {
        [PATH_MOVE] = 1, [PATH_LINE] = 1, [PATH_CURVE] = 3, [PATH_CLOSE] = 0};
    const Point *point = shape->path.points.items;
    buffer_add(out, "\"kind\":\"path\",\"path\":\"");
    for (size_t i = 0; i < shape->path.verbs.count; i++) {
        uint8_t verb = shape->path.verbs.items[i];
        buffer_add_char(out, "MLCZ"[verb]);
        for (int j = 0; j < point_counts[verb]; j++, point++) {
            add_number(out, " ", point->x);
            add_number(out, " ", point->y);
        }
    }
    add_colour(out, "\",\"fill\":", shape->fill);
    add_colour(out, ",\"stroke\":", shape->stroke.colour);
    add_number(out, ",\"width\":", shape->stroke.width);
    add_list(out, ",\"dashes\":", shape->stroke.dashes, COUNT_OF(shape->stroke.dashes));
}

static void add_text(Buffer *out, const Shape *shape) {
    const PlacedPieces *placed = shape->label.typeset;
    add_number(out, "\"kind\":\"text\",\"x\":", shape->origin.x);
    add_number(out, ",\"y\":", shape->origin.y);
    add_number(out, ",\"angle\":", shape->angle);
    add_number(out, ",\"size\":", shape->label.size);
    add_colour(out, ",\"fill\":", shape->ink);
    buffer_add(out, ",\"text\":");
    buffer_add_json(out, shape->label.text);
    buffer_add(out, ",\"pieces\":[");
    for (size_t i = 0; i < placed->count; i++) {
        const double numbers[] = {placed->items[i].piece, placed->items[i].x, placed->items[i].y};
        add_list(out, i ? "," : "", numbers, COUNT_OF(numbers));
    }
    buffer_add_char(out, ']');
}

static void add_raster(Buffer *out, const Raster *raster) {
    add_rect(out, "\"kind\":\"raster\",\"area\":", raster->area);
    add_number(out, ",\"columns\":", raster->columns);
    for (size_t i = 0; i < 256; i++)
        add_colour(out, i ? "," : ",\"palette\":[", raster->palette[i]);
    buffer_add(out, "],\"pixels\":");
    for (size_t i = 0; i < raster->columns * raster->rows; i++) {
        buffer_add_char(out, i ? ',' : '[');
        add_digits(out, raster->pixels[i], 0);
    }
    buffer_add_char(out, ']');
}

void drawing_add_json(Buffer *out, const Drawing *drawing) {
    add_number(out, "{\"width\":", drawing->width);
    add_number(out, ",\"height\":", drawing->height);
    buffer_add(out, ",\"shapes\":[");
    for (size_t i = 0; i < drawing->shapes.count; i++) {
        const Shape *shape = &drawing->shapes.items[i];
        buffer_add(out, i ? ",{" : "{");
        switch (shape->kind) {
        case SHAPE_PATH:
            add_path(out, shape);
            break;
        case SHAPE_TEXT:
            add_text(out, shape);
            break;
        case SHAPE_RASTER:
            add_raster(out, &shape->raster);
            break;
        case SHAPE_CLIP:
            add_rect(out, "\"kind\":\"clip\",\"area\":", shape->clip);
            break;
        case SHAPE_UNCLIP:
            buffer_add(out, "\"kind\":\"unclip\"");
            break;
        }
        buffer_add_char(out, '}');
    }
    buffer_add(out, "]}");
}

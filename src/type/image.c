#include "type/image.h"

#include "type/image_header.h"
#include "world/library.h"

#include <gdk-pixbuf/gdk-pixbuf.h>
#include <librsvg/rsvg.h>
#include <math.h>
#include <string.h>

enum {
    LONGEST_SIDE = 32767, /* Cairo's limit */
    MOST_MEGAPIXELS = 100,
    SVG_PIXELS_PER_POINT = 4, /* for the parts that only pixels can show, such as a blur */
};

struct Image {
    const char *path, *id;
    Bytes file;
    ImageHeader header;
    Diagnostics *diagnostics;
    Span asked_at;
};

static void report_unusable(const Image *image, const char *problem) {
    report_error(image->diagnostics, image->asked_at, "cannot use the image '%s': %s", image->path,
                 problem);
}

static const char *size_problem(Arena *arena, const ImageHeader *header) {
    double longest = MAX(header->width, header->height);
    if (header->format == IMAGE_SVG
            ? longest <= MOST_MEGAPIXELS * 1e6
            : longest <= LONGEST_SIDE && header->width * header->height <= MOST_MEGAPIXELS * 1e6)
        return NULL;
    return arena_printf(arena, "%.6g × %.6g pixels is over the limit of %d million, or %d a side",
                        header->width, header->height, MOST_MEGAPIXELS, LONGEST_SIDE);
}

const Image *image_load(const Context *context, const char *path, Span asked_at) {
    const File *file = world_read(context->world, path);
    if (file->problem) {
        world_source(context, path, asked_at); /* says why, and suggests a near name */
        return NULL;
    }
    Image *image = NEW(context->arena, Image);
    *image = (Image){.path = path,
                     .id = digest_hex(context->arena, file->digest),
                     .file = file->bytes,
                     .diagnostics = context->diagnostics,
                     .asked_at = asked_at};
    const char *problem = image_header_read(file->bytes, &image->header);
    if (!problem)
        problem = size_problem(context->arena, &image->header);
    if (problem)
        report_unusable(image, problem);
    return problem ? NULL : image;
}

void image_size(const Image *image, double *width, double *height) {
    const ImageHeader *header = &image->header;
    /* Many programs write 72 to the inch and mean nothing by it; only a finer grain is believed. */
    double scale = header->density > 97 ? 72 / header->density : POINTS_PER_PIXEL;
    bool on_its_side = header->orientation >= 5;
    *width = scale * (on_its_side ? header->height : header->width);
    *height = scale * (on_its_side ? header->width : header->height);
}

static cairo_surface_t *new_recording(double width, double height) {
    return cairo_recording_surface_create(CAIRO_CONTENT_COLOR_ALPHA,
                                          &(cairo_rectangle_t){0, 0, width, height});
}

/* ---- Each of these gives a surface with the picture, or reports why not and gives NULL ---- */

static cairo_status_t read_bytes(void *stream, unsigned char *into, unsigned length) {
    Bytes *rest = stream;
    if (length > rest->length)
        return CAIRO_STATUS_READ_ERROR;
    memcpy(into, rest->data, length);
    *rest = (Bytes){rest->data + length, rest->length - length};
    return CAIRO_STATUS_SUCCESS;
}

static cairo_surface_t *decode_png(const Image *image) {
    Bytes rest = image->file;
    cairo_surface_t *surface = cairo_image_surface_create_from_png_stream(read_bytes, &rest);
    if (!cairo_surface_status(surface))
        return surface;
    cairo_surface_destroy(surface);
    report_unusable(image, "its pixels are damaged");
    return NULL;
}

static cairo_surface_t *surface_of_pixbuf(void *library, const GdkPixbuf *pixbuf) {
    int width = FROM_LIBRARY(library, gdk_pixbuf_get_width)(pixbuf);
    int height = FROM_LIBRARY(library, gdk_pixbuf_get_height)(pixbuf);
    int channels = FROM_LIBRARY(library, gdk_pixbuf_get_n_channels)(pixbuf);
    size_t stride = (size_t)FROM_LIBRARY(library, gdk_pixbuf_get_rowstride)(pixbuf);
    const guint8 *pixels = FROM_LIBRARY(library, gdk_pixbuf_read_pixels)(pixbuf);
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width, height);
    uint32_t *to = (uint32_t *)cairo_image_surface_get_data(surface);
    for (int y = 0; to && y < height; y++) {
        const guint8 *from = pixels + y * stride;
        /* JPEG has no transparency and GIF none in part, so there is nothing to multiply. */
        for (int x = 0; x < width; x++, from += channels)
            *to++ = channels == 4 && !from[3]
                        ? 0
                        : 0xFFu << 24 | from[0] << 16 | from[1] << 8 | from[2];
    }
    cairo_surface_mark_dirty(surface);
    return surface;
}

static cairo_surface_t *decode_with_pixbuf(const Image *image) {
    void *library =
        library_open(image->diagnostics, "libgdk_pixbuf-2.0.so.0", "libgdk-pixbuf-2.0-0");
    if (!library)
        return NULL;
    g_autoptr(GError) error = NULL;
    GdkPixbufLoader *loader = FROM_LIBRARY(library, gdk_pixbuf_loader_new_with_type)(
        image->header.format == IMAGE_GIF ? "gif" : "jpeg", &error);
    const guchar *bytes = (const guchar *)image->file.data;
    const GdkPixbuf *pixbuf = NULL;
    if (loader &&
        FROM_LIBRARY(library, gdk_pixbuf_loader_write)(loader, bytes, image->file.length, &error) &&
        FROM_LIBRARY(library, gdk_pixbuf_loader_close)(loader, &error))
        pixbuf = FROM_LIBRARY(library, gdk_pixbuf_loader_get_pixbuf)(loader);
    cairo_surface_t *surface = pixbuf ? surface_of_pixbuf(library, pixbuf) : NULL;
    if (!surface)
        report_unusable(image, error ? error->message : "it holds no picture");
    if (loader)
        FROM_LIBRARY(library, g_object_unref)(loader);
    return surface;
}

/* A PDF takes the file as it is, and never looks at the surface's pixels. */
static cairo_surface_t *wrap_jpeg(const Image *image) {
    cairo_surface_t *surface = cairo_image_surface_create(
        CAIRO_FORMAT_RGB24, (int)image->header.width, (int)image->header.height);
    cairo_surface_set_mime_data(surface, CAIRO_MIME_TYPE_JPEG, (const guchar *)image->file.data,
                                image->file.length, NULL, NULL);
    return surface;
}

/* A PDF holds pixels with one id once, however often they are shown. Each showing is recorded
 * apart, or Cairo would repeat a key in the page's resources. */
static cairo_surface_t *record_shared(const Image *image, cairo_surface_t *pixels) {
    cairo_surface_set_mime_data(pixels, CAIRO_MIME_TYPE_UNIQUE_ID, (const guchar *)image->id,
                                strlen(image->id), NULL, NULL);
    cairo_surface_t *recording = new_recording(image->header.width, image->header.height);
    cairo_t *cairo = cairo_create(recording);
    cairo_set_source_surface(cairo, pixels, 0, 0);
    cairo_paint(cairo);
    cairo_destroy(cairo);
    cairo_surface_destroy(pixels);
    return recording;
}

static cairo_surface_t *raster_surface(const Image *image, cairo_surface_t *target) {
    bool to_pdf = cairo_surface_get_type(target) == CAIRO_SURFACE_TYPE_PDF;
    /* Cairo would embed a CMYK file with its inks inverted. */
    bool embeds = to_pdf && image->header.format == IMAGE_JPEG && !image->header.is_cmyk;
    cairo_surface_t *pixels = embeds                              ? wrap_jpeg(image)
                              : image->header.format == IMAGE_PNG ? decode_png(image)
                                                                  : decode_with_pixbuf(image);
    return pixels && to_pdf ? record_shared(image, pixels) : pixels;
}

/* librsvg is given no base address, and so follows no reference but a data: one. It draws on a
 * surface of its own, where a failure cannot spoil the page. */
static cairo_surface_t *record_svg(const Image *image, double width, double height) {
    void *library = library_open(image->diagnostics, "librsvg-2.so.2", "librsvg2-2");
    if (!library)
        return NULL;
    g_autoptr(GError) error = NULL;
    /* A link within a picture would make Cairo damage the whole PDF. */
    g_autofree char *text = svg_without_links(image->file);
    RsvgHandle *svg = FROM_LIBRARY(library, rsvg_handle_new_from_data)((const guint8 *)text,
                                                                       image->file.length, &error);
    cairo_surface_t *surface = new_recording(width, height);
    if (svg) {
        RsvgRectangle viewport = {0, 0, image->header.width, image->header.height};
        cairo_t *cairo = cairo_create(surface);
        cairo_scale(cairo, width / viewport.width, height / viewport.height);
        FROM_LIBRARY(library, rsvg_handle_set_dpi)(svg, 72 / POINTS_PER_PIXEL);
        FROM_LIBRARY(library, rsvg_handle_render_document)(svg, cairo, &viewport, &error);
        FROM_LIBRARY(library, g_object_unref)(svg);
        cairo_destroy(cairo);
    }
    if (!error)
        return surface;
    report_unusable(image, g_strchomp(error->message));
    cairo_surface_destroy(surface);
    return NULL;
}

void image_paint(cairo_t *cairo, const Image *image, double width, double height) {
    /* How each EXIF orientation turns the unit square upright. */
    static const cairo_matrix_t upright[] = {
        {1, 0, 0, 1, 0, 0}, {-1, 0, 0, 1, 1, 0}, {-1, 0, 0, -1, 1, 1}, {1, 0, 0, -1, 0, 1},
        {0, 1, 1, 0, 0, 0}, {0, 1, -1, 0, 1, 0}, {0, -1, -1, 0, 1, 1}, {0, -1, 1, 0, 0, 1}};
    if (!(width > 0 && height > 0))
        return;
    bool is_svg = image->header.format == IMAGE_SVG;
    double columns = is_svg ? ceil(width * SVG_PIXELS_PER_POINT) : image->header.width;
    double rows = is_svg ? ceil(height * SVG_PIXELS_PER_POINT) : image->header.height;
    cairo_surface_t *surface =
        is_svg ? record_svg(image, columns, rows) : raster_surface(image, cairo_get_target(cairo));
    if (!surface)
        return;
    cairo_save(cairo);
    cairo_scale(cairo, width, height);
    cairo_transform(cairo, &upright[image->header.orientation - 1]);
    cairo_scale(cairo, 1 / columns, 1 / rows);
    cairo_set_source_surface(cairo, surface, 0, 0);
    cairo_paint(cairo);
    cairo_restore(cairo);
    cairo_surface_destroy(surface);
}

#include "type/image.h"
#include "type/image_header.h"
#include "unit.h"

#include <cairo-pdf.h>
#include <glib.h>
#include <stdio.h>
#include <string.h>

/* 16 by 8 pixels, in base 64: the left half red and the right half blue. */
static const char png[] =
    "iVBORw0KGgoAAAANSUhEUgAAABAAAAAIAQMAAADKuO3UAAAABlBMVEX/AAAAAP9sof2OAAAADklEQVQI12Ng+M+ADQEA"
    "W7wH+aHHReoAAAAASUVORK5CYII=";
static const char gif[] =
    "R0lGODlhEAAIAPAAAP8AAAAA/yH5BAAAAAAALAAAAAAQAAgAAAIThG+hq4jM3IFLJhoswNly/XlYAQA7";
static const char jpeg[] =
    "/9j/4AAQSkZJRgABAQAAAQABAAD/2wBDABALDA4MChAODQ4SERATGCgaGBYWGDEjJR0oOjM9PDkzODdASFxOQERXRTc4"
    "UG1RV19iZ2hnPk1xeXBkeFxlZ2P/2wBDARESEhgVGC8aGi9jQjhCY2NjY2NjY2NjY2NjY2NjY2NjY2NjY2NjY2NjY2Nj"
    "Y2NjY2NjY2NjY2NjY2NjY2NjY2P/wAARCAAIABADASIAAhEBAxEB/8QAFQABAQAAAAAAAAAAAAAAAAAAAAX/xAAUEAEA"
    "AAAAAAAAAAAAAAAAAAAA/8QAFAEBAAAAAAAAAAAAAAAAAAAABf/EABkRAAIDAQAAAAAAAAAAAAAAAABDBYHBBv/aAAwD"
    "AQACEQMRAD8Aio4FOdbWjM8u8P/Z";
static const char cmyk_jpeg[] =
    "/9j/7gAOQWRvYmUAZAAAAAAC/9sAQwAQCwwODAoQDg0OEhEQExgoGhgWFhgxIyUdKDozPTw5Mzg3QEhcTkBEV0U3OFBt"
    "UVdfYmdoZz5NcXlwZHhcZWdj/9sAQwEREhIYFRgvGhovY0I4QmNjY2NjY2NjY2NjY2NjY2NjY2NjY2NjY2NjY2NjY2Nj"
    "Y2NjY2NjY2NjY2NjY2NjY2Nj/8AAFAgACAAQBAEiAAIRAQMRAQQiAP/EABcAAQEBAQAAAAAAAAAAAAAAAAAFAwb/xAAd"
    "EAABAwUBAAAAAAAAAAAAAAAAAQIDBDI0cXKx/8QAFAEBAAAAAAAAAAAAAAAAAAAABf/EABoRAAEFAQAAAAAAAAAAAAAA"
    "AAADBTGBwQb/2gAOBAEAAhEDEQQAAD8AsOsXRXZY3QAV0Mp3gKxSpWndz48nKmdNhRcJ4Af/2Q==";

#define SVG "<svg xmlns='http://www.w3.org/2000/svg' "

static Bytes decoded(const Context *context, const char *base64) {
    char *text = arena_strdup(context->arena, base64);
    gsize length;
    g_base64_decode_inplace(text, &length);
    return (Bytes){arena_strndup(context->arena, text, length), length};
}

/* The current folder is the book. */
static const Image *load(const Context *context, Bytes file) {
    const char *name = digest_hex(context->arena, digest_of(file));
    assert_true(g_file_set_contents(name, file.data, (gssize)file.length, NULL));
    const Image *image = image_load(context, name, (Span){0});
    remove(name);
    return image;
}

static void assert_size(const Image *image, double width, double height) {
    double found_width, found_height;
    image_size(image, &found_width, &found_height);
    assert_float_equal(found_width, width, 0.01);
    assert_float_equal(found_height, height, 0.01);
}

/* The colours of the picture's quarters, row by row. */
static void assert_quarters(const Image *image, const char *expected) {
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, 8, 8);
    cairo_t *cairo = cairo_create(surface);
    image_paint(cairo, image, 8, 8);
    assert_int_equal(cairo_status(cairo), CAIRO_STATUS_SUCCESS);
    const uint32_t *pixels = (uint32_t *)cairo_image_surface_get_data(surface);
    char found[5] = "";
    for (size_t i = 0; i < 4; i++) {
        uint32_t strong = pixels[(i / 2 ? 6 : 1) * 8 + (i % 2 ? 6 : 1)] & 0x808080;
        found[i] = strong == 0x800000 ? 'r' : strong == 0x80 ? 'b' : '-';
    }
    cairo_destroy(cairo);
    cairo_surface_destroy(surface);
    assert_string_equal(found, expected);
}

static void paints_each_format(void **state) {
    const char *const files[] = {png, gif, jpeg, cmyk_jpeg};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        const Image *image = load(*state, decoded(*state, files[i]));
        assert_size(image, 12, 6);
        assert_quarters(image, "rbrb");
    }
}

static Bytes oriented_jpeg(const Context *context, int orientation) {
    static const char exif[] = "\xFF\xD8\xFF\xE1\0\x1A"
                               "Exif\0\0II*\0\x08\0\0\0\1\0\x12\1\3\0\1\0\0\0";
    Bytes plain = decoded(context, jpeg);
    Buffer file = {.arena = context->arena};
    buffer_add_bytes(&file, exif, sizeof exif - 1);
    buffer_add_bytes(&file, (char[]){(char)orientation, 0, 0, 0}, 4);
    file.data[5] = (char)(file.length - 4);
    buffer_add_bytes(&file, plain.data + 2, plain.length - 2);
    return buffer_bytes(&file);
}

static void turns_a_photograph_upright(void **state) {
    static const char *const expected[] = {"rbrb", "brbr", "brbr", "rbrb",
                                           "rrbb", "rrbb", "bbrr", "bbrr"};
    for (int i = 0; i < 8; i++) {
        const Image *image = load(*state, oriented_jpeg(*state, i + 1));
        assert_size(image, i < 4 ? 12 : 6, i < 4 ? 6 : 12);
        assert_quarters(image, expected[i]);
    }
}

static void measures_svg(void **state) {
    assert_size(load(*state, bytes_of(SVG "width='1in' height=\"25.4mm\"/>")), 72, 72);
    assert_size(load(*state, bytes_of(SVG "stroke-width='9' viewBox='0,0,40,20' width='100%'/>")),
                30, 15);
    assert_size(load(*state, bytes_of("<?xml?><!-- <p> --><!DOCTYPE svg [<!ENTITY a 'b'>]>" SVG
                                      "viewBox='0 0 2 1' height='10pt'/>")),
                20, 10);
}

static void svg_reads_no_other_file(void **state) {
    const Context *context = *state;
    Bytes picture = decoded(context, png);
    assert_true(g_file_set_contents("other.png", picture.data, (gssize)picture.length, NULL));
    const char *folder = world_root(context->world);
    const char *addresses[] = {arena_printf(context->arena, "data:image/png;base64,%s", png),
                               "other.png",
                               arena_printf(context->arena, "file://%s/other.png", folder)};
    for (size_t i = 0; i < COUNT_OF(addresses); i++) {
        const char *svg =
            arena_printf(context->arena,
                         SVG "width='16' height='8'><image width='16' height='8' href='%s'/></svg>",
                         addresses[i]);
        assert_quarters(load(context, bytes_of(svg)), i == 0 ? "rbrb" : "----");
    }
    remove("other.png");
}

static cairo_status_t collect(void *buffer, const unsigned char *bytes, unsigned length) {
    buffer_add_bytes(buffer, bytes, length);
    return CAIRO_STATUS_SUCCESS;
}

static void pdf_holds_the_jpeg_itself_and_survives_links(void **state) {
    const Context *context = *state;
    Buffer pdf = {.arena = context->arena};
    cairo_surface_t *surface = cairo_pdf_surface_create_for_stream(collect, &pdf, 99, 99);
    cairo_t *cairo = cairo_create(surface);
    Bytes file = decoded(context, jpeg);
    image_paint(cairo, load(context, file), 20, 10);
    image_paint(
        cairo,
        load(context,
             bytes_of(SVG "><a href='https://example.org'><rect width='9' height='9'/></a></svg>")),
        20, 10);
    cairo_destroy(cairo);
    cairo_surface_finish(surface);
    assert_int_equal(cairo_surface_status(surface), CAIRO_STATUS_SUCCESS);
    cairo_surface_destroy(surface);
    assert_non_null(memmem(pdf.data, pdf.length, file.data, file.length));
}

static void refuses_what_is_damaged_or_huge(void **state) {
    const Context *context = *state;
    Bytes whole[] = {decoded(context, png), oriented_jpeg(context, 6)};
    for (size_t i = 0; i < COUNT_OF(whole); i++) {
        for (size_t length = 0; length < whole[i].length; length++) {
            ImageHeader header;
            Bytes part = {arena_strndup(context->arena, whole[i].data, length), length};
            assert_non_null(image_header_read(part, &header));
        }
    }
    assert_null(load(context, (Bytes){"GIF89a\xFF\x7F\xFF\x7F", 10}));
    assert_null(load(context, bytes_of(SVG "width='-1' height='nan'/>")));
    assert_null(load(context, bytes_of("<html><svg/></html>")));
    assert_quarters(load(context, bytes_of(SVG "><unclosed></svg>")), "----");
    assert_quarters(load(context, (Bytes){"GIF89a\1\0\1\0", 10}), "----");
    assert_int_equal(diagnostics_count(context->diagnostics, SEVERITY_ERROR), 5);
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(paints_each_format),
                                       TEST(turns_a_photograph_upright),
                                       TEST(measures_svg),
                                       TEST(svg_reads_no_other_file),
                                       TEST(pdf_holds_the_jpeg_itself_and_survives_links),
                                       TEST(refuses_what_is_damaged_or_huge)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

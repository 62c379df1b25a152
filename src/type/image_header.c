#include "type/image_header.h"

#include "base/text.h"

#include <glib.h>
#include <stdint.h>
#include <string.h>

static const char damaged[] = "it is damaged or cut short";

static Bytes bytes_from(Bytes bytes, size_t offset, size_t length) {
    offset = MIN(offset, bytes.length);
    return (Bytes){bytes.data + offset, MIN(length, bytes.length - offset)};
}

static bool has_at(Bytes bytes, size_t offset, const char *text) {
    return bytes_equal(bytes_from(bytes, offset, strlen(text)), bytes_of(text));
}

/* An unsigned number of `size` bytes; 0 past the end. */
static size_t number_at(Bytes bytes, size_t offset, size_t size, bool little_endian) {
    Bytes part = bytes_from(bytes, offset, size);
    size_t number = 0;
    for (size_t i = 0; part.length == size && i < size; i++)
        number = number << 8 | (guchar)part.data[little_endian ? size - 1 - i : i];
    return number;
}

static size_t big_endian(Bytes bytes, size_t offset, size_t size) {
    return number_at(bytes, offset, size, false);
}

/* ---- PNG: chunks of length, name, data and checksum ---- */

static const char *read_png(Bytes file, ImageHeader *header) {
    header->format = IMAGE_PNG;
    for (size_t at = 8; at + 12 <= file.length; at += 12 + big_endian(file, at, 4)) {
        Bytes data = bytes_from(file, at + 8, big_endian(file, at, 4));
        if (at == 8 && has_at(file, at + 4, "IHDR")) {
            header->width = (double)big_endian(data, 0, 4);
            header->height = (double)big_endian(data, 4, 4);
        } else if (has_at(file, at + 4, "pHYs") && big_endian(data, 8, 1) == 1) {
            header->density = (double)big_endian(data, 0, 4) * 0.0254;
        } else if (has_at(file, at + 4, "IEND")) {
            return NULL;
        }
    }
    return damaged;
}

/* ---- JPEG: segments of marker, length and data ---- */

enum {
    JPEG_BASELINE = 0xC0,
    JPEG_PROGRESSIVE = 0xC2,
    JPEG_SCAN = 0xDA,
    JPEG_JFIF = 0xE0,
    JPEG_EXIF = 0xE1,
    EXIF_ORIENTATION = 0x112,
    EXIF_ENTRY_SIZE = 12,
};

static void read_exif(Bytes tiff, ImageHeader *header) {
    bool little = has_at(tiff, 0, "II");
    size_t directory = number_at(tiff, 4, 4, little), count = number_at(tiff, directory, 2, little);
    for (size_t at = directory + 2; count-- && at < tiff.length; at += EXIF_ENTRY_SIZE) {
        size_t value = number_at(tiff, at + 8, 2, little);
        if (number_at(tiff, at, 2, little) == EXIF_ORIENTATION && value >= 1 && value <= 8)
            header->orientation = (unsigned)value;
    }
}

static void read_jpeg_segment(size_t marker, Bytes data, ImageHeader *header) {
    if (marker >= JPEG_BASELINE && marker <= JPEG_PROGRESSIVE && big_endian(data, 0, 1) == 8) {
        header->height = (double)big_endian(data, 1, 2);
        header->width = (double)big_endian(data, 3, 2);
        header->is_cmyk = big_endian(data, 5, 1) == 4;
    } else if (marker == JPEG_JFIF && has_at(data, 0, "JFIF")) {
        size_t unit = big_endian(data, 7, 1);
        header->density = (double)big_endian(data, 8, 2) * (unit == 1 ? 1 : unit == 2 ? 2.54 : 0);
    } else if (marker == JPEG_EXIF && has_at(data, 0, "Exif")) {
        read_exif(bytes_from(data, 6, SIZE_MAX), header);
    }
}

static const char *read_jpeg(Bytes file, ImageHeader *header) {
    header->format = IMAGE_JPEG;
    for (size_t at = 2; has_at(file, at, "\xFF");) {
        size_t marker = big_endian(file, at + 1, 1), length = big_endian(file, at + 2, 2);
        if (marker == 0xFF) {
            at++;
            continue;
        }
        if (marker == JPEG_SCAN && !header->width)
            return "it is a kind of JPEG that browsers and PDF readers do not show";
        if (marker == JPEG_SCAN)
            return memmem(file.data + at, file.length - at, "\xFF\xD9", 2) ? NULL : damaged;
        read_jpeg_segment(marker, bytes_from(bytes_from(file, at + 2, length), 2, length), header);
        at += 2 + length;
    }
    return damaged;
}

/* ---- SVG: the attributes of the root element ---- */

static const char spaces[] = " \t\r\n";

/* Past the name of the tag at `at` if that is `name`, with or without a prefix; else NULL. */
static const char *past_tag_name(const char *at, const char *name) {
    const char *end = at + 1 + strcspn(at + 1, " \t\r\n/<>");
    const char *colon = memchr(at, ':', (size_t)(end - at)), *local = colon ? colon + 1 : at + 1;
    return (size_t)(end - local) == strlen(name) && text_starts_with(local, name) ? end : NULL;
}

char *svg_without_links(Bytes file) {
    char *copy = g_memdup2(file.data, file.length + 1);
    for (char *tag = copy; (tag = strchr(tag, '<')); tag++)
        if (past_tag_name(tag, "a"))
            for (char *at = tag + 1; *at && *at != '<' && *at != '>'; at++)
                if (text_starts_with(at, "href"))
                    *at = '_';
    return copy;
}

/* Past the name of the first element if that is <svg>, else NULL. */
static const char *find_svg_root(const char *at) {
    while (at && (at = strchr(at, '<'))) {
        if (text_starts_with(at, "<!--")) {
            at = strstr(at, "-->");
        } else if (at[1] == '?' || at[1] == '!') {
            at++;
        } else {
            return past_tag_name(at, "svg");
        }
    }
    return NULL;
}

/* Where the value of an attribute starts; "" if there is none. */
static const char *svg_attribute(const char *at, const char *name) {
    for (;;) {
        at += strspn(at, spaces);
        const char *quote = at + strcspn(at, "\"'>");
        const char *end = *quote && *quote != '>' ? strchr(quote + 1, *quote) : NULL;
        if (!end)
            return "";
        if (text_starts_with(at, name) && strcspn(at, "= \t\r\n") == strlen(name))
            return quote + 1;
        at = end + 1;
    }
}

/* In pixels; 0 for a percentage or for nothing. */
static double svg_length(const char *value) {
    static const struct {
        const char *unit;
        double pixels;
    } units[] = {{"%", 0},          {"pt", 96 / 72.0}, {"pc", 16}, {"in", 96},
                 {"cm", 96 / 2.54}, {"mm", 96 / 25.4}, {"em", 16}, {"ex", 8}};
    char *unit;
    double number = g_ascii_strtod(value, &unit);
    for (size_t i = 0; i < COUNT_OF(units); i++)
        if (text_starts_with(unit, units[i].unit))
            return number * units[i].pixels;
    return number;
}

static void read_svg(const char *root, ImageHeader *header) {
    double box[4];
    char *at = (char *)svg_attribute(root, "viewBox");
    for (size_t i = 0; i < COUNT_OF(box); i++)
        box[i] = g_ascii_strtod(at + strspn(at, ", \t\r\n"), &at);
    double width = svg_length(svg_attribute(root, "width"));
    double height = svg_length(svg_attribute(root, "height"));
    bool has_box = box[2] > 0 && box[3] > 0;
    /* Where the file gives no size at all, browsers take 300 by 150. */
    if (width == 0)
        width = !has_box ? 300 : height == 0 ? box[2] : height * box[2] / box[3];
    if (height == 0)
        height = has_box ? width * box[3] / box[2] : 150;
    header->format = IMAGE_SVG;
    header->width = width;
    header->height = height;
}

static const char *read_any(Bytes file, ImageHeader *header) {
    if (has_at(file, 0, "\x89PNG\r\n\x1A\n"))
        return read_png(file, header);
    if (has_at(file, 0, "\xFF\xD8"))
        return read_jpeg(file, header);
    if (has_at(file, 0, "GIF8")) {
        header->format = IMAGE_GIF;
        header->width = (double)number_at(file, 6, 2, true);
        header->height = (double)number_at(file, 8, 2, true);
        return NULL;
    }
    if (has_at(file, 0, "\xFF\xFE<"))
        return "it is saved as UTF-16, and must be UTF-8";
    const char *root = find_svg_root(file.data);
    if (root)
        read_svg(root, header);
    return root ? NULL : "it is not PNG, JPEG, GIF or SVG";
}

const char *image_header_read(Bytes file, ImageHeader *header) {
    *header = (ImageHeader){.orientation = 1};
    const char *problem = read_any(file, header);
    if (!problem && !(header->width >= 0.01 && header->height >= 0.01))
        return "it has no width or no height";
    return problem;
}

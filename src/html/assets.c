#include "html/assets.h"

#include "base/text.h"
#include "world/embedded.h"

#include <string.h>

#define TEMPLATES "templates/"
#define COPIED_FOLDER TEMPLATES "assets/"

static void add_template(const Context *context, Buffer *out, const char *path) {
    const Source *source = world_template(context, path + strlen(TEMPLATES));
    if (source) {
        buffer_add_bytes(out, source->text, source->length);
        buffer_add_char(out, '\n');
    }
}

/* The built-in files of `folder` or the book's replacements, then the book's other files of that
 * type, each in name order. */
static Bytes bundle(const Context *context, const char *opening, const char *folder,
                    const char *ending, const Strings *own) {
    Buffer out = {.arena = context->arena};
    buffer_add(&out, opening);
    Strings built_in = embedded_list(context->arena, folder);
    for (size_t i = 0; i < built_in.count; i++)
        add_template(context, &out, built_in.items[i]);
    for (size_t i = 0; i < own->count; i++) {
        const char *path = own->items[i];
        if (text_ends_with(path, ending) && !embedded_file(path).data &&
            !text_starts_with(path, COPIED_FOLDER))
            add_template(context, &out, path);
    }
    return buffer_bytes(&out);
}

static void copy_asset(const Context *context, const char *path, Output *output) {
    const File *file = world_read(context->world, path);
    if (file->problem)
        report_error(context->diagnostics, (Span){0}, "cannot read '%s': %s", path, file->problem);
    else
        output_add(output, path + strlen(TEMPLATES), file->bytes);
}

void assets_write(const Context *context, const char *font_rules, Output *output) {
    Strings own = world_list_tree(context->world, "templates");
    for (size_t i = 0; i < own.count; i++)
        if (text_starts_with(own.items[i], COPIED_FOLDER))
            copy_asset(context, own.items[i], output);
    output_add(output, "assets/book.css",
               bundle(context, font_rules, TEMPLATES "styles/", ".css", &own));
    output_add(output, "assets/book.js",
               bundle(context, "\"use strict\";\n", TEMPLATES "scripts/", ".js", &own));
}

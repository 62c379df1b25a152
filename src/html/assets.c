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

void assets_add_folder(const Context *context, Buffer *out, const char *folder) {
    Strings built_in = embedded_list(context->arena, folder);
    for (size_t i = 0; i < built_in.count; i++)
        add_template(context, out, built_in.items[i]);
}

static const char *bundle(const Context *context, const char *folder, const char *ending) {
    Buffer out = {.arena = context->arena};
    assets_add_folder(context, &out, folder);
    Strings own = world_list_tree(context->world, "templates");
    for (size_t i = 0; i < own.count; i++) {
        const char *path = own.items[i];
        if (text_ends_with(path, ending) && !embedded_file(path).data &&
            !text_starts_with(path, COPIED_FOLDER))
            add_template(context, &out, path);
    }
    return buffer_text(&out);
}

const char *assets_styles(const Context *context) {
    return bundle(context, TEMPLATES "styles/", ".css");
}

const char *assets_scripts(const Context *context) {
    return bundle(context, TEMPLATES "scripts/", ".js");
}

void assets_copy(const Context *context, Output *output) {
    Strings paths = world_list_tree(context->world, TEMPLATES "assets");
    for (size_t i = 0; i < paths.count; i++) {
        const char *path = paths.items[i];
        const File *file = world_read(context->world, path);
        if (file->problem)
            report_error(context->diagnostics, (Span){0}, "cannot read '%s': %s", path,
                         file->problem);
        else
            output_add(output, path + strlen(TEMPLATES), file->bytes);
    }
}

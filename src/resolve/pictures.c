#include "resolve/pictures.h"

#include "base/owned.h"
#include "base/path.h"
#include "doc/figure.h"
#include "type/image.h"

#include <string.h>

typedef struct {
    const Context *context;
    GHashTable *images; /* path → the first Figure that shows it */
    GHashTable *names;  /* the file names in use, in lower case as some disks ignore case */
} Pictures;

/* A name that no other picture has, together with its dark twin. */
static const char *free_name(Pictures *pictures, const char *wish, const char *ending) {
    Arena *arena = pictures->context->arena;
    char *safe = g_strdelimit(arena_strdup(arena, wish), "/\\:*?\"<>|#% \t\n", '-');
    safe += strspn(safe, ".");
    const char *name = safe;
    for (int number = 2;; number++) {
        char *key = owned_lower_case(arena, name);
        char *light = arena_printf(arena, "%s%s", key, ending);
        char *dark = arena_printf(arena, "%s-dark%s", key, ending);
        if (!g_hash_table_contains(pictures->names, light) &&
            !g_hash_table_contains(pictures->names, dark)) {
            g_hash_table_add(pictures->names, light);
            g_hash_table_add(pictures->names, dark);
            return name;
        }
        name = arena_printf(arena, "%s-%d", safe, number);
    }
}

static void load_image(Pictures *pictures, const Node *node) {
    Arena *arena = pictures->context->arena;
    Figure *figure = node->as.figure;
    const Figure *earlier = g_hash_table_lookup(pictures->images, figure->path);
    figure->image =
        earlier ? earlier->image : image_load(pictures->context, figure->path, node->span);
    if (!figure->image)
        return;
    image_size(figure->image, &figure->width, &figure->height);
    if (earlier) {
        figure->file = earlier->file;
        return;
    }
    const char *name = path_name(figure->path), *stem = path_stem(arena, name);
    const char *ending = owned(arena, g_ascii_strdown(name + strlen(stem), -1));
    figure->file = arena_printf(arena, "figures/%s%s", free_name(pictures, stem, ending), ending);
    g_hash_table_insert(pictures->images, (gpointer)figure->path, figure);
}

static void name_drawing(Pictures *pictures, const Node *node, const char *fallback) {
    Arena *arena = pictures->context->arena;
    const char *name =
        free_name(pictures, node->attributes.id ? node->attributes.id : fallback, ".svg");
    node->as.figure->file = arena_printf(arena, "figures/%s.svg", name);
    node->as.figure->dark_file = arena_printf(arena, "figures/%s-dark.svg", name);
}

void pictures_resolve(const Context *context, Book *book) {
    Pictures pictures = {context, string_map(context->arena), string_map(context->arena)};
    for (size_t i = 0; i < book->chapters.count; i++) {
        const Chapter *chapter = book->chapters.items[i];
        size_t drawings = 0;
        FOR_EACH_NODE(node, chapter->root) {
            if (!node_is_picture(node))
                continue;
            Figure *figure = node->as.figure;
            if (figure->kind == FIGURE_IMAGE)
                load_image(&pictures, node);
            else if (figure->drawing)
                name_drawing(&pictures, node,
                             arena_printf(context->arena, "%s-%zu", chapter->stem, ++drawings));
            if (!figure->alt)
                figure->alt = node_caption(node) ? node_plain_text(context->arena, node->first)
                              : node->label      ? node->label
                                                 : "";
        }
    }
}

#include "build/figure_files.h"

#include "base/owned.h"
#include "base/parallel.h"
#include "base/path.h"
#include "doc/figure.h"
#include "html/figures.h"
#include "type/drawing_digest.h"
#include "type/drawing_files.h"
#include "world/store.h"

typedef struct {
    const Context *context;
    Output *output;
    VEC(const Figure *) drawn;
} Work;

static void report_unpainted(const Work *work, const Figure *figure) {
    report_error(work->context->diagnostics, figure->body, "Cairo cannot paint %s", figure->file);
}

/* Light and dark, parted by a NUL, as the store keeps them. `data` is NULL if painting fails. */
static Bytes both_themes(const Context *context, const Drawing *drawing) {
    Digest key = digest_of(bytes_of("svg files"));
    bool has_key = drawing_digest(drawing, &key);
    Bytes stored;
    if (has_key && store_get(context, key, &stored))
        return stored;
    Buffer both = {.arena = context->arena};
    bool painted = drawing_add_svg(&both, drawing, THEME_LIGHT);
    buffer_add_char(&both, '\0');
    if (!painted || !drawing_add_svg(&both, drawing, THEME_DARK))
        return (Bytes){0};
    if (has_key)
        store_put(context, key, buffer_bytes(&both));
    return buffer_bytes(&both);
}

static void add_layout(const Work *work, Arena *arena, const Figure *figure) {
    Context context = *work->context;
    context.arena = arena;
    Bytes both = both_themes(&context, figure->drawing);
    if (!both.data) {
        report_unpainted(work, figure);
        return;
    }
    Bytes light = bytes_of(both.data);
    output_add(work->output, figure->file, light);
    output_add(work->output, figure->dark_file, bytes_of(light.data + light.length + 1));
}

static void add_svg_files(void *shared, size_t index, Arena *arena, size_t worker) {
    (void)worker;
    const Work *work = shared;
    const Figure *figure = work->drawn.items[index];
    add_layout(work, arena, figure);
    if (figure->drawing->narrow)
        add_layout(work, arena,
                   &(Figure){.body = figure->body,
                             .drawing = figure->drawing->narrow,
                             .file = narrow_figure_file(arena, figure->file),
                             .dark_file = narrow_figure_file(arena, figure->dark_file)});
}

static void add_png_file(void *shared, size_t index, Arena *arena, size_t worker) {
    (void)worker;
    const Work *work = shared;
    const Figure *figure = work->drawn.items[index];
    Buffer png = {.arena = arena};
    if (drawing_add_png(&png, figure->drawing))
        output_add(work->output, arena_printf(arena, "%s.png", path_stem(arena, figure->file)),
                   buffer_bytes(&png));
    else
        report_unpainted(work, figure);
}

static void add_all(const Context *context, const Book *book, Output *output, bool with_images,
                    ParallelTask *add_drawing) {
    Work work = {.context = context, .output = output};
    GHashTable *added = string_map(context->arena);
    for (size_t i = 0; i < book->chapters.count; i++) {
        FOR_EACH_NODE(node, book->chapters.items[i]->root) {
            if (!node_is_picture(node))
                continue;
            const Figure *figure = node->as.figure;
            if (!figure->file || !g_hash_table_add(added, (gpointer)figure->file))
                continue;
            if (figure->drawing)
                vec_push(context->arena, &work.drawn, figure);
            else if (with_images)
                output_add(output, figure->file, world_read(context->world, figure->path)->bytes);
        }
    }
    parallel_for(context->arena, context->jobs, work.drawn.count, add_drawing, &work);
}

void figure_files_for_pages(const Context *context, const Book *book, Output *output) {
    add_all(context, book, output, true, add_svg_files);
}

void figure_files_for_slides(const Context *context, const Book *book, Output *output) {
    add_all(context, book, output, false, add_png_file);
}

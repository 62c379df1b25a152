#include "build/figure_files.h"

#include "base/owned.h"
#include "base/parallel.h"
#include "base/path.h"
#include "doc/figure.h"
#include "type/drawing_files.h"

typedef struct {
    const char *path;
    const Drawing *drawing;
    Theme theme;
} Job;

typedef struct {
    const Context *context;
    Output *output;
    bool for_slides;
    VEC(Job) jobs;
} Work;

static void write_one(void *shared, size_t index, Arena *arena, size_t worker) {
    (void)worker;
    const Work *work = shared;
    Job job = work->jobs.items[index];
    Bytes bytes = work->for_slides ? drawing_as_png(arena, job.drawing)
                                   : drawing_as_svg(arena, job.drawing, job.theme);
    if (bytes.data)
        output_add(work->output, job.path, bytes);
    else
        report_error(work->context->diagnostics, (Span){0}, "cannot paint %s", job.path);
}

static void add_figure(Work *work, const Figure *figure) {
    Arena *arena = work->context->arena;
    if (figure->drawing && work->for_slides) {
        const char *path = arena_printf(arena, "%s.png", path_stem(arena, figure->file));
        vec_push(arena, &work->jobs, (Job){path, figure->drawing, THEME_LIGHT});
    } else if (figure->drawing) {
        vec_push(arena, &work->jobs, (Job){figure->file, figure->drawing, THEME_LIGHT});
        vec_push(arena, &work->jobs, (Job){figure->dark_file, figure->drawing, THEME_DARK});
    } else if (figure->image && !work->for_slides) {
        output_add(work->output, figure->file,
                   world_read(work->context->world, figure->path)->bytes);
    }
}

static void add_all(const Context *context, const Book *book, Output *output, bool for_slides) {
    Work work = {context, output, .for_slides = for_slides};
    GHashTable *added = string_map(context->arena);
    for (size_t i = 0; i < book->chapters.count; i++)
        FOR_EACH_NODE(node, book->chapters.items[i]->root)
            if ((node->kind == NODE_FIGURE || node->kind == NODE_IMAGE) && node->as.figure->file &&
                g_hash_table_add(added, (gpointer)node->as.figure->file))
                add_figure(&work, node->as.figure);
    if (work.jobs.count)
        parallel_for(context->arena, context->jobs, work.jobs.count, write_one, &work);
}

void figure_files_for_pages(const Context *context, const Book *book, Output *output) {
    add_all(context, book, output, false);
}

void figure_files_for_slides(const Context *context, const Book *book, Output *output) {
    add_all(context, book, output, true);
}

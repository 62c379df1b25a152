/* Sections are set side by side on all threads. Text that quotes page numbers is first set with
 * guesses, and set again until they are right. */
#include "pdf/pdf.h"

#include "base/owned.h"
#include "base/parallel.h"
#include "pdf/file.h"

/* A number's width can move the very thing that it points to, so settling may take a few rounds. */
enum { MOST_ROUNDS = 6 };

typedef struct {
    Layout *layouts; /* one for each worker */
    Sections sections;
    VEC(Section *) unsettled;
    const Tag *document;
} Job;

static bool has_asides(const Book *book) {
    for (size_t i = 0; i < book->chapters.count; i++) {
        const Node *root = book->chapters.items[i]->root;
        for (const Node *node = root; node;
             node = node->kind == NODE_DOCUMENT || node->kind == NODE_DIV ? node_next(node, root)
                                                                          : node_skip(node, root))
            if (node_is_div(node, DIV_ASIDE))
                return true;
    }
    return false;
}

static GHashTable *moved_solutions(Arena *arena, const Book *book) {
    GHashTable *solutions = pointer_map(arena);
    for (size_t i = book->solutions.count; i-- > 0;) {
        Node *solution = book->solutions.items[i];
        if (solution_is_moved(book, solution))
            g_hash_table_insert(solutions, (void *)solution->target, solution);
    }
    return solutions;
}

static Layout *layouts_new(const Context *context, const Book *book, Hyphenator *hyphenator,
                           size_t count) {
    Layout shared = {.book = book,
                     .style = page_style_load(context, &book->settings, has_asides(book)),
                     .hyphenator = hyphenator,
                     .solutions = moved_solutions(context->arena, book),
                     .pages = pointer_map(context->arena)};
    Fonts *fonts = fonts_new(context, &book->settings);
    Layout *layouts = NEW_ARRAY(context->arena, Layout, count);
    for (size_t i = 0; i < count; i++) {
        Context own = *context;
        own.arena = arena_child(context->arena);
        layouts[i] = shared;
        layouts[i].arena = layouts[i].kept = own.arena;
        layouts[i].shaper = shaper_new(&own, fonts);
        layouts[i].math = math_setter_new(own.arena, layouts[i].shaper);
        layouts[i].divisions = pointer_map(own.arena);
    }
    return layouts;
}

static void set_section(void *shared, size_t index, Arena *arena, size_t worker) {
    (void)arena;
    Job *job = shared;
    Layout *layout = &job->layouts[worker];
    section_set(layout, &job->sections, job->unsettled.items[index], job->document);
}

static void number_pages(Job *job) {
    const Layout *layout = job->layouts;
    int front = 1, body = 1;
    for (size_t i = 0; i < job->sections.count; i++) {
        Section *section = &job->sections.items[i];
        int *next = section_is_front_matter(section) ? &front : &body;
        section->first_page = *next;
        for (size_t j = 0; j < section->pages.count; j++, (*next)++) {
            const Anchors *anchors = &section->pages.items[j].anchors;
            for (size_t k = 0; k < anchors->count; k++)
                g_hash_table_insert(layout->pages, (void *)anchors->items[k].node,
                                    GINT_TO_POINTER(*next));
        }
        *next += layout->style->two_sided && *next % 2 == 0;
    }
}

static bool is_settled(const Section *section, GHashTable *pages) {
    for (size_t i = 0; i < section->guesses.count; i++)
        if (section->guesses.items[i].page != page_lookup(pages, section->guesses.items[i].node))
            return false;
    return section->pages.count > 0;
}

static bool find_unsettled(Arena *arena, Job *job) {
    job->unsettled.count = 0;
    for (size_t i = 0; i < job->sections.count; i++)
        if (!is_settled(&job->sections.items[i], job->layouts->pages))
            vec_push(arena, &job->unsettled, &job->sections.items[i]);
    return job->unsettled.count > 0;
}

Bytes pdf_write(const Context *context, const Book *book, Hyphenator *hyphenator) {
    Context work = *context;
    work.arena = arena_child(context->arena);
    size_t jobs = CLAMP(context->jobs, 1, book->chapters.count + 1);
    Job job = {layouts_new(&work, book, hyphenator, jobs),
               .document = tag_new(work.arena, NULL, "Document")};
    job.sections = sections_of(work.arena, book, job.layouts->style);
    for (int round = 0; find_unsettled(work.arena, &job); round++) {
        if (round == MOST_ROUNDS) {
            report_warning(context->diagnostics, (Span){0},
                           "a page number that the PDF quotes may be off by one: setting it right "
                           "moves the text that it refers to");
            break;
        }
        parallel_for(work.arena, jobs, job.unsettled.count, set_section, &job);
        number_pages(&job);
    }
    return file_write(context, job.layouts, &job.sections);
}

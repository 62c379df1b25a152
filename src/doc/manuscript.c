#include "doc/manuscript.h"

#include "base/text.h"

static bool has_stem(const Manuscript *manuscript, const char *stem) {
    for (size_t i = 0; i < manuscript->chapters.count; i++)
        if (text_equal(manuscript->chapters.items[i]->stem, stem))
            return true;
    return false;
}

Chapter *chapter_generate(Arena *arena, Manuscript *manuscript, const char *stem,
                          const char *title) {
    Chapter *chapter = NEW(arena, Chapter);
    *chapter = (Chapter){.kind = CHAPTER_GENERATED,
                         .stem = stem,
                         .lang = manuscript->settings.lang,
                         .language = manuscript->settings.language,
                         .root = node_new(arena, NODE_DOCUMENT, (Span){0})};
    for (int number = 2; has_stem(manuscript, chapter->stem); number++)
        chapter->stem = arena_printf(arena, "%s-%d", stem, number);
    chapter->root->as.chapter = chapter;
    Node *heading = node_add(arena, chapter->root, NODE_HEADING);
    heading->as.level = 1;
    node_add_text(arena, heading, title);
    vec_push(arena, &manuscript->chapters, chapter);
    return chapter;
}

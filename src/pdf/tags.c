#include "pdf/tags.h"

Tag *tag_new(Arena *arena, const Tag *parent, const char *name) {
    Tag *tag = NEW(arena, Tag);
    *tag = (Tag){.name = name, .parent = parent, .depth = parent ? parent->depth + 1 : 1};
    return tag;
}

Box *tag_mark(Arena *arena, const Tag *tag) {
    Box *mark = NEW(arena, Box);
    *mark = (Box){BOX_MARK, .mark = tag};
    return mark;
}

Box *tag_box(Arena *arena, const Tag *tag, const Box *box) {
    Box *group = box_group(arena);
    box_append(arena, group, tag_mark(arena, tag));
    box_append(arena, group, box);
    return group;
}

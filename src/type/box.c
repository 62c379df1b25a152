#include "type/box.h"

#include <glib.h>

Box *box_group(Arena *arena) {
    return NEW(arena, Box);
}

void box_place(Arena *arena, Box *group, const Box *child, float x, float y) {
    vec_push(arena, &group->children, (Placed){child, x, y});
    group->width = MAX(group->width, x + child->width);
    group->height = MAX(group->height, child->height - y);
    group->depth = MAX(group->depth, child->depth + y);
}

void box_append(Arena *arena, Box *group, const Box *child) {
    float x = group->width;
    box_place(arena, group, child, x, 0);
    group->width = x + child->width;
}

static Box *copy_of(Arena *arena, Box box) {
    Box *copy = NEW(arena, Box);
    *copy = box;
    return copy;
}

Box *box_rule(Arena *arena, float width, float height, float depth) {
    return copy_of(arena, (Box){BOX_RULE, .width = width, .height = height, .depth = depth});
}

Box *box_glyph(Arena *arena, const Face *face, float size, uint32_t glyph, const char *text) {
    Glyph *glyphs = NEW(arena, Glyph);
    *glyphs = (Glyph){.id = glyph, .bytes = strlen(text)};
    Ink ink = face_ink(face, glyph);
    float advance = hb_font_get_glyph_h_advance(face->font, glyph) / face->units_per_em;
    return copy_of(arena, (Box){BOX_GLYPHS, .width = advance * size, .height = ink.height * size,
                                .depth = ink.depth * size, .run = {face, glyphs, text, 1, size}});
}

Box *box_picture(Arena *arena, float width, float height, PaintPicture *paint, const void *data) {
    return copy_of(arena,
                   (Box){BOX_PICTURE, .width = width, .height = height, .picture = {paint, data}});
}

Box *box_coloured(Arena *arena, const Box *box, Rgb colour) {
    Box *copy = copy_of(arena, *box);
    copy->colour = colour;
    return copy;
}

Box *box_scaled(Arena *arena, const Box *box, float factor) {
    Box *copy = copy_of(arena, *box);
    copy->width *= factor;
    copy->height *= factor;
    copy->depth *= factor;
    if (box->kind == BOX_GLYPHS) {
        Glyph *glyphs = NEW_ARRAY(arena, Glyph, box->run.count);
        for (size_t i = 0; i < box->run.count; i++) {
            Glyph glyph = box->run.glyphs[i];
            glyphs[i] = (Glyph){glyph.id, glyph.bytes, glyph.x * factor, glyph.y * factor};
        }
        copy->run.glyphs = glyphs;
        copy->run.size *= factor;
    } else if (box->kind == BOX_GROUP) {
        Placed *children = NEW_ARRAY(arena, Placed, box->children.count);
        for (size_t i = 0; i < box->children.count; i++) {
            Placed child = box->children.items[i];
            children[i] =
                (Placed){box_scaled(arena, child.box, factor), child.x * factor, child.y * factor};
        }
        copy->children.items = children;
        copy->children.capacity = box->children.count;
    }
    return copy;
}

Box *box_of_items(Arena *arena, const Item *items, size_t count) {
    Box *group = box_group(arena);
    float x = 0;
    for (size_t i = 0; i < count; i++) {
        if (items[i].box)
            box_place(arena, group, items[i].box, x, 0);
        x += items[i].width;
    }
    group->width = x;
    return group;
}

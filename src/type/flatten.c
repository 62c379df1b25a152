#include "type/flatten.h"

#include "base/buffer.h"

#include <string.h>

typedef struct {
    Arena *arena, *scratch;
    VEC(Placed) leaves;
    const Box *last_mark;

    Box *run; /* the last leaf, while more glyphs may join it */
    float run_x, run_y;
    VEC(Glyph) glyphs;
    Buffer text;
} Flattener;

static void *copy_into(Arena *arena, const void *bytes, size_t size) {
    return size ? memcpy(arena_alloc(arena, size), bytes, size) : NULL;
}

static void end_run(Flattener *flat) {
    if (!flat->run)
        return;
    flat->run->run.count = flat->glyphs.count;
    flat->run->run.glyphs =
        copy_into(flat->arena, flat->glyphs.items, flat->glyphs.count * sizeof(Glyph));
    flat->run->run.text = arena_strndup(flat->arena, flat->text.data, flat->text.length);
    flat->run = NULL;
    flat->glyphs.count = 0;
    buffer_truncate(&flat->text, 0);
}

static Box *add_leaf(Flattener *flat, const Box *box, float x, float y, Rgb colour) {
    end_run(flat);
    Box *leaf = box_coloured(flat->arena, box, colour);
    vec_push(flat->scratch, &flat->leaves, (Placed){leaf, x, y});
    return leaf;
}

/* A first glyph without text would be taken for a part of the character before it. */
static bool may_join(const Box *run, const Box *more, Rgb colour) {
    return run && run->colour == colour && run->run.face == more->run.face &&
           run->run.size == more->run.size && more->run.glyphs[0].bytes;
}

static void add_glyphs(Flattener *flat, const Box *box, float x, float y, Rgb colour) {
    if (!may_join(flat->run, box, colour)) {
        flat->run = add_leaf(flat, box, x, y, colour);
        flat->run_x = x;
        flat->run_y = y;
    }
    size_t length = 0;
    for (size_t i = 0; i < box->run.count; i++) {
        Glyph glyph = box->run.glyphs[i];
        glyph.x += x - flat->run_x;
        glyph.y += y - flat->run_y;
        vec_push(flat->scratch, &flat->glyphs, glyph);
        length += glyph.bytes;
    }
    buffer_add_bytes(&flat->text, box->run.text, length);
}

static void add_box(Flattener *flat, const Box *box, float x, float y, Rgb colour) {
    colour = box->colour ? box->colour : colour;
    if (box->kind == BOX_GROUP) {
        for (size_t i = 0; i < box->children.count; i++) {
            Placed child = box->children.items[i];
            add_box(flat, child.box, x + child.x, y + child.y, colour);
        }
    } else if (box->kind == BOX_GLYPHS) {
        if (box->run.count)
            add_glyphs(flat, box, x, y, colour);
    } else if (box->kind != BOX_MARK) {
        add_leaf(flat, box, x, y, colour);
    } else if (!flat->last_mark || flat->last_mark->mark != box->mark) {
        flat->last_mark = add_leaf(flat, box, x, y, colour);
    }
}

const Box *box_flatten(Arena *arena, const Box *box) {
    Arena *scratch = arena_new();
    Flattener flat = {arena, scratch, .text.arena = scratch};
    add_box(&flat, box, 0, 0, 0);
    end_run(&flat);
    size_t count = flat.leaves.count;
    Box *group = box_group(arena);
    *group = (Box){
        BOX_GROUP, .width = box->width, .height = box->height, .depth = box->depth,
        .children = {copy_into(arena, flat.leaves.items, count * sizeof(Placed)), count, count}};
    arena_free(scratch);
    return group;
}

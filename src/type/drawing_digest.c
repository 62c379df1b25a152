#include "type/drawing_digest.h"

#include "type/box.h"

/* Only fields without padding are added whole. */
#define ADD(digest, field) digest_add_bytes(digest, &(field), sizeof(field))

typedef struct {
    Digest digest;
    bool is_opaque;
    Arena *arena;
    VEC(const Face *) faces; /* those whose files are added already */
} Summary;

static void add_face(Summary *summary, const Face *face) {
    size_t place = 0;
    while (place < summary->faces.count && summary->faces.items[place] != face)
        place++;
    ADD(&summary->digest, place);
    if (place < summary->faces.count)
        return;
    vec_push(summary->arena, &summary->faces, face);
    ADD(&summary->digest, face->digest);
    ADD(&summary->digest, face->index);
}

static void add_box(Summary *summary, const Box *box) {
    Digest *digest = &summary->digest;
    double fields[] = {box->kind, box->colour, box->width, box->height, box->depth};
    ADD(digest, fields);
    summary->is_opaque |= box->kind == BOX_PICTURE;
    if (box->kind == BOX_GLYPHS) {
        add_face(summary, box->run.face);
        ADD(digest, box->run.size);
        digest_add_bytes(digest, box->run.glyphs, box->run.count * sizeof(Glyph));
    }
    for (size_t i = 0; box->kind == BOX_GROUP && i < box->children.count; i++) {
        Placed child = box->children.items[i];
        double place[] = {box->children.count, child.x, child.y};
        ADD(digest, place);
        add_box(summary, child.box);
    }
}

static void add_shape(Summary *summary, const Shape *shape) {
    Digest *digest = &summary->digest;
    ADD(digest, shape->kind);
    switch (shape->kind) {
    case SHAPE_PATH:
        digest_add_bytes(digest, shape->path.verbs.items, shape->path.verbs.count);
        digest_add_bytes(digest, shape->path.points.items,
                         shape->path.points.count * sizeof(Point));
        ADD(digest, shape->fill);
        ADD(digest, shape->stroke.colour);
        ADD(digest, shape->stroke.width);
        ADD(digest, shape->stroke.dashes);
        break;
    case SHAPE_TEXT:
        add_box(summary, shape->label.typeset);
        ADD(digest, shape->origin);
        ADD(digest, shape->angle);
        ADD(digest, shape->ink);
        break;
    case SHAPE_RASTER:
        ADD(digest, shape->raster.area);
        ADD(digest, shape->raster.columns);
        digest_add_bytes(digest, shape->raster.pixels, shape->raster.columns * shape->raster.rows);
        digest_add_bytes(digest, shape->raster.palette, 256 * sizeof(Colour));
        break;
    case SHAPE_CLIP:
        ADD(digest, shape->clip);
        break;
    case SHAPE_UNCLIP:
        break;
    }
}

bool drawing_digest(const Drawing *drawing, Digest *digest) {
    Summary summary = {*digest, .arena = arena_new()};
    digest_add(&summary.digest, cairo_version_string());
    ADD(&summary.digest, drawing->width);
    ADD(&summary.digest, drawing->height);
    for (size_t i = 0; i < drawing->shapes.count; i++)
        add_shape(&summary, &drawing->shapes.items[i]);
    arena_free(summary.arena);
    *digest = summary.digest;
    return !summary.is_opaque;
}

/* Boxes, glue and penalties: what text, formulas and pages are made of.
 *
 * Lengths are in points. A box's origin is the left end of its baseline; it reaches `height` above
 * that and `depth` below. x grows to the right and y grows DOWN. A finished box never changes, so
 * it may stand in many places and be read by any thread. */
#pragma once

#include "type/fonts.h"

/* RGB(0x336699), or 0 for the colour of whatever holds the box. */
typedef uint32_t Rgb;
#define RGB(hex) ((Rgb)(0xFF000000u | (hex)))

typedef struct {
    uint16_t id;
    uint16_t bytes; /* how much of the run's text it stands for; 0 joins the glyph before */
    float x, y;
} Glyph;

typedef struct Box Box;

typedef struct {
    const Box *box;
    float x, y; /* its origin within the group */
} Placed;

/* Paints on an area of `box`'s size whose top left corner is at (0, 0). */
typedef void PaintPicture(cairo_t *cairo, const Box *box);

typedef enum {
    BOX_GROUP,   /* other boxes, painted in order; without any, blank space */
    BOX_GLYPHS,  /* a run in one face and size, with the text that it copies out as */
    BOX_RULE,    /* filled with its colour */
    BOX_PICTURE, /* painted by a function */
    BOX_MARK,    /* invisible: tells the painter's user where something lies */
} BoxKind;

struct Box {
    BoxKind kind;
    Rgb colour;
    float width, height, depth;
    union {
        VEC(Placed) children;
        struct {
            const Face *face;
            const Glyph *glyphs;
            const char *text; /* valid UTF-8, ended by a NUL */
            uint32_t count;
            float size;
        } run;
        struct {
            PaintPicture *paint;
            const void *data;
        } picture;
        const void *mark;
    };
};

/* An empty group; set its `width` for a space. */
Box *box_group(Arena *arena);
/* Puts the child's origin at (x, y), and enlarges the group to hold it. */
void box_place(Arena *arena, Box *group, const Box *child, float x, float y);
/* Puts the child on the baseline at the group's right edge. */
void box_append(Arena *arena, Box *group, const Box *child);

Box *box_rule(Arena *arena, float width, float height, float depth);
/* One glyph, with its advance as width and its ink as height and depth. `text` is what it copies
 * out as; it may be "" and must outlive the box. */
Box *box_glyph(Arena *arena, const Face *face, float size, uint32_t glyph, const char *text);
/* Stands on the baseline. */
Box *box_picture(Arena *arena, float width, float height, PaintPicture *paint, const void *data);

/* A copy in another colour. Parts with a colour of their own keep it. */
Box *box_coloured(Arena *arena, const Box *box, Rgb colour);
/* A copy that is `factor` times as large. */
Box *box_scaled(Arena *arena, const Box *box, float factor);

/* A line may break at glue that follows a box, and at a penalty below PENALTY_NEVER. Glue and
 * penalties that follow a break are dropped. */
typedef enum { ITEM_BOX, ITEM_GLUE, ITEM_PENALTY } ItemKind;
enum { PENALTY_NEVER = 10000, PENALTY_FORCED = -10000 };

typedef struct {
    ItemKind kind;
    int penalty;
    const Box *box; /* for glue, NULL or the space that it copies out as */
    float width, stretch, shrink;
} Item;

typedef VEC(Item) Items;

static inline Item item_box(const Box *box) {
    return (Item){.kind = ITEM_BOX, .box = box, .width = box->width};
}

static inline Item item_glue(float width, float stretch, float shrink) {
    return (Item){.kind = ITEM_GLUE, .width = width, .stretch = stretch, .shrink = shrink};
}

static inline Item item_penalty(int penalty) {
    return (Item){.kind = ITEM_PENALTY, .penalty = penalty};
}

/* The items side by side, with glue at its natural width. */
Box *box_of_items(Arena *arena, const Item *items, size_t count);

#include "type/math_font.h"

#include "base/owned.h"

#include <math.h>

enum {
    CONSTANT_COUNT = HB_OT_MATH_CONSTANT_RADICAL_DEGREE_BOTTOM_RAISE_PERCENT + 1,
    MOST_VARIANTS = 32,
    MOST_PARTS = 16,
    MOST_REPEATS = 500,
};

struct MathFont {
    Arena *arena;
    Shaper *shaper;
    const Face *face;
    float constants[CONSTANT_COUNT];
    GHashTable *known; /* a set of KnownGlyph */
};

typedef struct {
    gint64 key; /* first, for g_int64_hash */
    Piece piece;
} KnownGlyph;

static void release_table(void *table) {
    g_hash_table_destroy(table);
}

MathFont *math_font_new(Arena *arena, Shaper *shaper) {
    MathFont *font = NEW(arena, MathFont);
    const Face *face = fonts_face(shaper_fonts(shaper), (Typeface){.family = FAMILY_MATH});
    *font = (MathFont){arena, shaper, face, .known = g_hash_table_new(g_int64_hash, g_int64_equal)};
    arena_defer(arena, release_table, font->known);
    for (int i = 0; i < CONSTANT_COUNT; i++) {
        bool is_percentage = i <= HB_OT_MATH_CONSTANT_SCRIPT_SCRIPT_PERCENT_SCALE_DOWN ||
                             i == HB_OT_MATH_CONSTANT_RADICAL_DEGREE_BOTTOM_RAISE_PERCENT;
        font->constants[i] =
            hb_ot_math_get_constant(face->font, i) / (is_percentage ? 100 : face->units_per_em);
    }
    return font;
}

float math_font_constant(const MathFont *font, hb_ot_math_constant_t constant) {
    return font->constants[constant];
}

static float points(MathPen pen, float units) {
    return units * pen.size / pen.font->face->units_per_em;
}

static const char *text_of(MathPen pen, uint32_t character) {
    Buffer text = {.arena = pen.font->arena};
    math_add_character(&text, character);
    return buffer_text(&text);
}

static uint32_t script_form(MathPen pen, uint32_t character) {
    hb_buffer_t *buffer = hb_buffer_create();
    hb_buffer_add_codepoints(buffer, &character, 1, 0, 1);
    hb_buffer_set_direction(buffer, HB_DIRECTION_LTR);
    hb_buffer_set_script(buffer, HB_SCRIPT_MATH);
    hb_feature_t feature = {HB_TAG('s', 's', 't', 'y'), pen.script_level, 0, (unsigned)-1};
    hb_shape(pen.font->face->font, buffer, &feature, 1);
    uint32_t glyph = hb_buffer_get_length(buffer) == 1
                         ? hb_buffer_get_glyph_infos(buffer, NULL)->codepoint
                         : face_glyph(pen.font->face, character);
    hb_buffer_destroy(buffer);
    return glyph;
}

static Piece piece_of(MathPen pen, uint32_t glyph, const char *text) {
    const Face *face = pen.font->face;
    return (Piece){box_glyph(pen.font->arena, face, pen.size, glyph, text),
                   points(pen, hb_ot_math_get_glyph_italics_correction(face->font, glyph)),
                   points(pen, hb_ot_math_get_glyph_top_accent_attachment(face->font, glyph)),
                   true};
}

static hb_glyph_extents_t extents_of(MathPen pen, uint32_t glyph) {
    hb_glyph_extents_t extents = {0};
    hb_font_get_glyph_extents(pen.font->face->font, glyph, &extents);
    return extents;
}

/* A lone glyph, moved right by `shift` within a box of this width. */
static Piece reframed(MathPen pen, Piece piece, float shift, float width) {
    Glyph *glyph = NEW(pen.font->arena, Glyph);
    *glyph = piece.box->run.glyphs[0];
    glyph->x += shift;
    Box *box = NEW(pen.font->arena, Box);
    *box = *piece.box;
    box->run.glyphs = glyph;
    box->width = width;
    piece.box = box;
    piece.accent_x += shift;
    return piece;
}

/* The tail of an italic f or j would run into what stands before it. */
static Piece with_room_for_tail(MathPen pen, Piece piece) {
    float tail = -points(pen, extents_of(pen, piece.box->run.glyphs[0].id).x_bearing);
    float room = tail - 0.05f * pen.size;
    return room > 0 && piece.box->width > 0 ? reframed(pen, piece, room, piece.box->width + room)
                                            : piece;
}

static Piece fallback_glyph(MathPen pen, uint32_t character) {
    const char *text = text_of(pen, character);
    TextStyle style = {.typeface = {.family = FAMILY_MATH}, pen.size};
    const Box *box = shape_text(pen.font->shaper, style, text, strlen(text), pen.typed_at);
    return (Piece){box, 0, box->width / 2, true};
}

Piece math_glyph(MathPen pen, uint32_t character, MathAlphabet alphabet) {
    MathFont *font = pen.font;
    gint64 key =
        (gint64)(pen.size * 256) << 32 | alphabet << 23 | pen.script_level << 21 | character;
    KnownGlyph *known = g_hash_table_lookup(font->known, &key);
    if (known)
        return known->piece;
    uint32_t styled = math_styled(character, alphabet), glyph = face_glyph(font->face, styled);
    if (!glyph)
        return fallback_glyph(pen, styled);
    /* An italic x copies out as the x that a reader would search for. */
    Piece piece = piece_of(pen, pen.script_level ? script_form(pen, styled) : glyph,
                           text_of(pen, alphabet == ALPHABET_ITALIC ? character : styled));
    known = NEW(font->arena, KnownGlyph);
    *known = (KnownGlyph){key, with_room_for_tail(pen, piece)};
    g_hash_table_add(font->known, known);
    return known->piece;
}

/* A font's recipe for a glyph of any length, in font units. */
typedef struct {
    hb_ot_math_glyph_part_t parts[MOST_PARTS];
    unsigned count;
    hb_position_t italic;
    float least_overlap;
    hb_direction_t direction;
} Assembly;

/* How often each extender is needed to reach `length` when the parts overlap least. */
static int repeats_needed(const Assembly *assembly, float length) {
    float fixed = assembly->least_overlap, growth = 0;
    for (unsigned i = 0; i < assembly->count; i++) {
        bool extends = assembly->parts[i].flags & HB_OT_MATH_GLYPH_PART_FLAG_EXTENDER;
        *(extends ? &growth : &fixed) += assembly->parts[i].full_advance - assembly->least_overlap;
    }
    return growth > 0 ? CLAMP(ceilf((length - fixed) / growth), 1, MOST_REPEATS) : 1;
}

static Piece assemble(MathPen pen, const Assembly *assembly, float length, const char *text) {
    Arena *arena = pen.font->arena;
    const Face *face = pen.font->face;
    VEC(const hb_ot_math_glyph_part_t *) parts = {0};
    int repeats = repeats_needed(assembly, length);
    float total = 0, overlap = INFINITY;
    for (unsigned i = 0; i < assembly->count; i++) {
        const hb_ot_math_glyph_part_t *part = &assembly->parts[i];
        for (int n = part->flags & HB_OT_MATH_GLYPH_PART_FLAG_EXTENDER ? repeats : 1; n > 0; n--) {
            if (parts.count)
                overlap = MIN(overlap, MIN(vec_last(&parts)->end_connector_length,
                                           part->start_connector_length));
            vec_push(arena, &parts, part);
            total += part->full_advance;
        }
    }
    overlap = parts.count > 1 ? MIN(overlap, (total - length) / (parts.count - 1)) : 0;
    overlap = MAX(overlap, assembly->least_overlap);

    bool upright = assembly->direction == HB_DIRECTION_BTT;
    Glyph *glyphs = NEW_ARRAY(arena, Glyph, parts.count);
    Box *box = NEW(arena, Box);
    *box = (Box){BOX_GLYPHS, .run = {face, glyphs, text, parts.count, pen.size}};
    float at = 0;
    for (size_t i = 0; i < parts.count; i++) {
        uint32_t id = parts.items[i]->glyph;
        Ink ink = face_ink(face, id);
        glyphs[i] = (Glyph){id, i ? 0 : strlen(text), upright ? 0 : points(pen, at),
                            upright ? -points(pen, at) - ink.depth * pen.size : 0};
        at += parts.items[i]->full_advance;
        box->width = MAX(box->width,
                         points(pen, upright ? hb_font_get_glyph_h_advance(face->font, id) : at));
        box->height = MAX(box->height, ink.height * pen.size - glyphs[i].y);
        box->depth = MAX(box->depth, ink.depth * pen.size + glyphs[i].y);
        at -= overlap;
    }
    return (Piece){box, points(pen, assembly->italic), box->width / 2, false};
}

static Piece stretched(MathPen pen, uint32_t character, hb_direction_t direction, float length) {
    hb_font_t *font = pen.font->face->font;
    uint32_t plain = face_glyph(pen.font->face, character);
    if (!plain)
        return fallback_glyph(pen, character);
    const char *text = text_of(pen, character);
    float units = length / points(pen, 1);
    hb_ot_math_glyph_variant_t variants[MOST_VARIANTS];
    unsigned count = MOST_VARIANTS;
    hb_ot_math_get_glyph_variants(font, plain, direction, 0, &count, variants);
    for (unsigned i = 0; i < count; i++)
        if (variants[i].advance >= units)
            return piece_of(pen, variants[i].glyph, text);
    Assembly assembly = {.count = MOST_PARTS,
                         .least_overlap = hb_ot_math_get_min_connector_overlap(font, direction),
                         .direction = direction};
    hb_ot_math_get_glyph_assembly(font, plain, direction, 0, &assembly.count, assembly.parts,
                                  &assembly.italic);
    if (assembly.count && length > 0)
        return assemble(pen, &assembly, units, text);
    return piece_of(pen, count ? variants[count - 1].glyph : plain, text);
}

Piece math_tall_glyph(MathPen pen, uint32_t character, float length) {
    return stretched(pen, character, HB_DIRECTION_BTT, length);
}

Piece math_wide_glyph(MathPen pen, uint32_t character, float length) {
    Piece piece = stretched(pen, character, HB_DIRECTION_LTR, length);
    const Box *box = piece.box;
    if (box->kind != BOX_GLYPHS || box->run.count != 1 || box->run.face != pen.font->face)
        return piece;
    hb_glyph_extents_t ink = extents_of(pen, box->run.glyphs[0].id);
    return reframed(pen, piece, -points(pen, ink.x_bearing), points(pen, ink.width));
}

InkRange math_ink(const Box *box) {
    if (box->kind != BOX_GLYPHS)
        return (InkRange){box->height, -box->depth};
    InkRange range = {-INFINITY, INFINITY};
    for (size_t i = 0; i < box->run.count; i++) {
        Ink ink = face_ink(box->run.face, box->run.glyphs[i].id);
        range.top = MAX(range.top, ink.height * box->run.size - box->run.glyphs[i].y);
        range.bottom = MIN(range.bottom, -ink.depth * box->run.size - box->run.glyphs[i].y);
    }
    return box->run.count ? range : (InkRange){0};
}

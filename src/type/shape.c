#include "type/shape.h"

#include "base/owned.h"

/* A cluster's length must fit a Glyph, and a right-to-left run is one cluster. */
enum { LONGEST_RUN = 16 * 1024, REPLACEMENT_MARK = 0xFFFD };

typedef struct {
    TextStyle style;
    Bytes text;
    guint hash;
    const Box *box;
    uint32_t missing; /* a character that no font has, or 0 */
} Shaped;

struct Shaper {
    Context context;
    Fonts *fonts;
    GHashTable *known; /* a set of Shaped */
    hb_buffer_t *buffer;
};

static guint hash_of(TextStyle style, Bytes text) {
    guint hash = (guint)(style.size * 64) << 6 ^ style.features << 4 ^ style.typeface.family << 2 ^
                 style.typeface.bold << 1 ^ style.typeface.italic;
    for (size_t i = 0; i < text.length; i++)
        hash = hash * 33 + (unsigned char)text.data[i];
    return hash;
}

static guint shaped_hash(gconstpointer shaped) {
    return ((const Shaped *)shaped)->hash;
}

static gboolean shaped_equal(gconstpointer first, gconstpointer second) {
    const Shaped *a = first, *b = second;
    return a->style.size == b->style.size && a->style.features == b->style.features &&
           a->style.typeface.family == b->style.typeface.family &&
           a->style.typeface.bold == b->style.typeface.bold &&
           a->style.typeface.italic == b->style.typeface.italic && bytes_equal(a->text, b->text);
}

static void release_shaper(void *object) {
    Shaper *shaper = object;
    g_hash_table_destroy(shaper->known);
    hb_buffer_destroy(shaper->buffer);
}

Shaper *shaper_new(const Context *context, Fonts *fonts) {
    Shaper *shaper = NEW(context->arena, Shaper);
    *shaper =
        (Shaper){*context, fonts, g_hash_table_new(shaped_hash, shaped_equal), hb_buffer_create()};
    arena_defer(context->arena, release_shaper, shaper);
    return shaper;
}

Fonts *shaper_fonts(const Shaper *shaper) {
    return shaper->fonts;
}

typedef struct {
    hb_feature_t items[32];
    unsigned count;
} Features;

static void set_feature(Features *features, const char *name, bool on, size_t start, size_t end) {
    if (features->count < COUNT_OF(features->items))
        features->items[features->count++] =
            (hb_feature_t){hb_tag_from_string(name, 4), on, (unsigned)start, (unsigned)end};
}

/* Only ff, fi, fl, ffi and ffl are joined. Unicode has no character for others, such as Th, and in
 * many PDF readers they would spoil searching and copying. */
static void choose_ligatures(Features *features, Bytes text) {
    for (size_t i = 0; i + 1 < text.length; i++) {
        if (text.data[i] != 'f')
            continue;
        size_t end = i + 1 + (text.data[i + 1] == 'f');
        end += end < text.length && (text.data[end] == 'i' || text.data[end] == 'l');
        if (end > i + 1)
            set_feature(features, "liga", true, i, end);
        i = end - 1;
    }
}

static Features features_for(TextStyle style, Bytes text) {
    Features features = {.count = 0};
    const size_t all = HB_FEATURE_GLOBAL_END;
    set_feature(&features, "liga", false, 0, all);
    if (style.features & FEATURE_SMALL_CAPS)
        set_feature(&features, "smcp", true, 0, all);
    if (style.typeface.family == FAMILY_CODE) {
        /* A reader must see the characters to type: != is not ≠. */
        set_feature(&features, "calt", false, 0, all);
        set_feature(&features, "kern", false, 0, all);
    } else {
        choose_ligatures(&features, text);
    }
    return features;
}

static void run_harfbuzz(hb_buffer_t *buffer, const Face *face, TextStyle style, Bytes text) {
    Features features = features_for(style, text);
    hb_buffer_clear_contents(buffer);
    hb_buffer_add_utf8(buffer, text.data, (int)text.length, 0, (int)text.length);
    /* Left unset, the language would be the user's locale. */
    hb_buffer_set_language(buffer, hb_language_from_string("und", -1));
    hb_buffer_guess_segment_properties(buffer);
    hb_shape(face->font, buffer, features.items, features.count);
}

/* Gives the first glyph of each cluster the cluster's text. */
static void assign_text(Glyph *glyphs, const hb_glyph_info_t *infos, unsigned count,
                        size_t length) {
    for (unsigned i = count; i-- > 0;) {
        if (i > 0 && infos[i - 1].cluster == infos[i].cluster)
            continue;
        glyphs[i].bytes = length - infos[i].cluster;
        length = infos[i].cluster;
    }
}

static const Box *shape_run(Shaper *shaper, const Face *face, TextStyle style, Bytes text) {
    Arena *arena = shaper->context.arena;
    run_harfbuzz(shaper->buffer, face, style, text);
    unsigned count;
    const hb_glyph_info_t *infos = hb_buffer_get_glyph_infos(shaper->buffer, &count);
    const hb_glyph_position_t *positions = hb_buffer_get_glyph_positions(shaper->buffer, NULL);
    Glyph *glyphs = NEW_ARRAY(arena, Glyph, count);
    Box *box = NEW(arena, Box);
    *box = (Box){BOX_GLYPHS, .run = {face, glyphs, arena_strndup(arena, text.data, text.length),
                                     count, style.size}};
    float scale = style.size / face->units_per_em;
    for (unsigned i = 0; i < count; i++) {
        glyphs[i] = (Glyph){infos[i].codepoint, 0, box->width + positions[i].x_offset * scale,
                            -positions[i].y_offset * scale};
        Ink ink = face_ink(face, glyphs[i].id);
        box->width += positions[i].x_advance * scale;
        box->height = MAX(box->height, ink.height * style.size - glyphs[i].y);
        box->depth = MAX(box->depth, ink.depth * style.size + glyphs[i].y);
    }
    if (hb_buffer_get_direction(shaper->buffer) == HB_DIRECTION_LTR)
        assign_text(glyphs, infos, count, text.length);
    else if (count)
        glyphs[0].bytes = text.length;
    return box;
}

/* HarfBuzz makes spaces of any width from the plain one, and hides format characters. */
static bool needs_no_glyph(uint32_t character) {
    GUnicodeType type = g_unichar_type(character);
    return type == G_UNICODE_SPACE_SEPARATOR || type == G_UNICODE_FORMAT ||
           (character >= 0xFE00 && character <= 0xFE0F);
}

static const Face *face_for(Shaper *shaper, Typeface typeface, const Face *before,
                            uint32_t character) {
    if (needs_no_glyph(character))
        return before;
    if (g_unichar_ismark(character) && face_glyph(before, character))
        return before;
    return fonts_face_for(shaper->fonts, typeface, character);
}

static const Box *replacement_mark(Shaper *shaper, TextStyle style, Bytes text) {
    const Face *face = fonts_face_for(shaper->fonts, style.typeface, REPLACEMENT_MARK);
    uint32_t glyph = face ? face_glyph(face, REPLACEMENT_MARK) : 0;
    Arena *arena = shaper->context.arena;
    return box_glyph(arena, face ? face : fonts_face(shaper->fonts, style.typeface), style.size,
                     glyph, arena_strndup(arena, text.data, text.length));
}

/* Cuts the text into runs of one face each. */
static void shape_runs(Shaper *shaper, Shaped *shaped) {
    Arena *arena = shaper->context.arena;
    Typeface typeface = shaped->style.typeface;
    const Face *own = fonts_face(shaper->fonts, typeface);
    const char *text = shaped->text.data;
    if (!g_utf8_validate(text, shaped->text.length, NULL))
        text = owned(arena, g_utf8_make_valid(text, shaped->text.length));
    Box *group = NULL;
    for (const char *start = text, *end; *start; start = end) {
        const Face *face = face_for(shaper, typeface, own, g_utf8_get_char(start));
        end = g_utf8_next_char(start);
        while (face && *end && end - start < LONGEST_RUN &&
               face_for(shaper, typeface, face, g_utf8_get_char(end)) == face)
            end = g_utf8_next_char(end);
        Bytes part = {start, end - start};
        if (!face)
            shaped->missing = g_utf8_get_char(start);
        shaped->box = face ? shape_run(shaper, face, shaped->style, part)
                           : replacement_mark(shaper, shaped->style, part);
        if (start == text && !*end)
            return;
        group = group ? group : box_group(arena);
        box_append(arena, group, shaped->box);
    }
    shaped->box = group ? group : box_group(arena);
}

const Box *shape_text(Shaper *shaper, TextStyle style, const char *text, size_t length,
                      Span typed_at) {
    Shaped wanted = {.style = style, .text = {text, length}};
    wanted.hash = hash_of(style, wanted.text);
    Shaped *shaped = g_hash_table_lookup(shaper->known, &wanted);
    if (!shaped) {
        shaped = NEW(shaper->context.arena, Shaped);
        *shaped = wanted;
        shaped->text.data = arena_strndup(shaper->context.arena, text, length);
        shape_runs(shaper, shaped);
        g_hash_table_add(shaper->known, shaped);
    }
    if (shaped->missing)
        add_hint(report_warning(shaper->context.diagnostics, typed_at,
                                "no installed font has the character U+%04X", shaped->missing),
                 "install a font that has it; until then it is printed as a replacement mark");
    return shaped->box;
}

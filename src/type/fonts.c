#include "type/fonts.h"

#include "base/owned.h"
#include "base/parallel.h"

#include <cairo-ft.h>
#include <fontconfig/fontconfig.h>
#include <hb-ot.h>
#include <stdatomic.h>

static const char *const default_families[FAMILY_COUNT] = {
    "Linux Libertine O", "Linux Biolinum O", "JetBrains Mono", "TeX Gyre Termes Math"};

typedef struct {
    _Atomic(const Face *) face;
    FcFontSet *nearest; /* all installed fonts, best first; made when a fallback is needed */
} Slot;

struct Fonts {
    Context context; /* with an arena of its own, used under the lock */
    GMutex lock;
    const char *families[FAMILY_COUNT];
    Slot slots[FAMILY_COUNT][2][2];
    GHashTable *faces; /* by index and path */
};

static void release_face(void *object) {
    Face *face = object;
    hb_font_destroy(face->font);
    cairo_font_face_destroy(face->cairo);
}

static void release_font_set(void *set) {
    FcFontSetDestroy(set);
}

static gpointer set_up_fontconfig(gpointer unused) {
    FcInit();
    return unused;
}

void fonts_warm_up(Arena *arena) {
    start_in_background(arena, set_up_fontconfig, NULL);
}

Fonts *fonts_new(const Context *context, const Settings *settings) {
    Fonts *fonts = NEW(context->arena, Fonts);
    fonts->context = *context;
    fonts->context.arena = arena_child(context->arena);
    owned_lock_init(context->arena, &fonts->lock);
    const char *chosen[FAMILY_COUNT] = {settings->fonts.text, settings->fonts.sans,
                                        settings->fonts.code, settings->fonts.math};
    for (size_t i = 0; i < FAMILY_COUNT; i++)
        fonts->families[i] = chosen[i] ? chosen[i] : default_families[i];
    fonts->faces = string_map(context->arena);
    return fonts;
}

uint32_t face_glyph(const Face *face, uint32_t character) {
    hb_codepoint_t glyph = 0;
    return hb_font_get_nominal_glyph(face->font, character, &glyph) ? glyph : 0;
}

/* Measuring a glyph means running its outline, so the answer is kept. Threads that race here
 * store the same value. */
Ink face_ink(const Face *face, uint32_t glyph) {
    if (glyph >= hb_face_get_glyph_count(hb_font_get_face(face->font)))
        return (Ink){0};
    uint64_t packed = atomic_load_explicit(&face->known_ink[glyph], memory_order_relaxed);
    if (!packed) {
        hb_glyph_extents_t extents = {0};
        hb_font_get_glyph_extents(face->font, glyph, &extents);
        packed = (uint64_t)1 << 32 | (uint32_t)(uint16_t)extents.y_bearing << 16 |
                 (uint16_t)(-extents.y_bearing - extents.height);
        atomic_store_explicit(&face->known_ink[glyph], packed, memory_order_relaxed);
    }
    return (Ink){(int16_t)(packed >> 16) / face->units_per_em,
                 (int16_t)packed / face->units_per_em};
}

static const char *pattern_text(const FcPattern *pattern, const char *property) {
    FcChar8 *text = NULL;
    if (pattern)
        FcPatternGetString(pattern, property, 0, &text);
    return text ? (const char *)text : "";
}

/* A pattern that names just the file keeps the machine's hinting rules out of the output. */
static cairo_font_face_t *cairo_face_of(const char *path, int index) {
    FcPattern *pattern = FcPatternCreate();
    FcPatternAddString(pattern, FC_FILE, (const FcChar8 *)path);
    FcPatternAddInteger(pattern, FC_INDEX, index);
    FcPatternAddBool(pattern, FC_HINTING, FcFalse);
    cairo_font_face_t *face = cairo_ft_font_face_create_for_pattern(pattern);
    FcPatternDestroy(pattern);
    return face;
}

static hb_font_t *harfbuzz_font_of(Bytes file, unsigned index) {
    hb_blob_t *blob = hb_blob_create(file.data, file.length, HB_MEMORY_MODE_READONLY, NULL, NULL);
    hb_face_t *face = hb_face_create(blob, index);
    hb_font_t *font = hb_font_create(face);
    hb_font_make_immutable(font);
    hb_face_destroy(face);
    hb_blob_destroy(blob);
    return font;
}

/* An unreadable file, or no match at all, gives a face without glyphs. */
static const Face *load_face(Fonts *fonts, const FcPattern *match) {
    Arena *arena = fonts->context.arena;
    const char *path = pattern_text(match, FC_FILE);
    int index = 0;
    if (match)
        FcPatternGetInteger(match, FC_INDEX, 0, &index);
    g_autofree char *key = g_strdup_printf("%d %s", index, path);
    Face *face = g_hash_table_lookup(fonts->faces, key);
    if (face)
        return face;

    face = NEW(arena, Face);
    face->family = arena_strdup(arena, pattern_text(match, FC_FAMILY));
    const File *file = world_read_system(fonts->context.world, path);
    face->file = file->bytes;
    face->digest = file->digest;
    face->index = index;
    face->font = harfbuzz_font_of(face->file, face->index);
    face->cairo = cairo_face_of(path, index);
    arena_defer(arena, release_face, face);
    hb_face_t *tables = hb_font_get_face(face->font);
    face->units_per_em = hb_face_get_upem(tables);
    face->known_ink = arena_alloc(arena, sizeof(uint64_t) * hb_face_get_glyph_count(tables));
    face->x_height = face_ink(face, face_glyph(face, 'x')).height;
    g_hash_table_insert(fonts->faces, arena_strdup(arena, key), face);
    return face;
}

static void note_paths(World *world, FcStrList *paths) {
    if (!paths)
        return;
    for (const char *path; (path = (const char *)FcStrListNext(paths));) {
        g_autofree char *folder = g_strconcat(path, "/", NULL);
        world_note_system(world, g_file_test(path, G_FILE_TEST_IS_REGULAR) ? path : folder);
    }
    FcStrListDone(paths);
}

/* Installing a font or changing a rule can change what a family's name leads to. */
static void note_font_setup(World *world) {
    note_paths(world, FcConfigGetFontDirs(NULL));
    note_paths(world, FcConfigGetConfigFiles(NULL));
}

static FcPattern *request_for(const Fonts *fonts, Typeface typeface) {
    FcPattern *request = FcPatternCreate();
    FcPatternAddString(request, FC_FAMILY, (const FcChar8 *)fonts->families[typeface.family]);
    FcPatternAddInteger(request, FC_WEIGHT, typeface.bold ? FC_WEIGHT_BOLD : FC_WEIGHT_REGULAR);
    FcPatternAddInteger(request, FC_SLANT, typeface.italic ? FC_SLANT_ITALIC : FC_SLANT_ROMAN);
    /* Otherwise the user's locale would choose among fallbacks. */
    FcPatternAddString(request, FC_LANG, (const FcChar8 *)"en");
    FcConfigSubstitute(NULL, request, FcMatchPattern);
    FcDefaultSubstitute(request);
    return request;
}

static bool is_of_family(const FcPattern *match, const char *family) {
    FcChar8 *name;
    for (int i = 0; match && FcPatternGetString(match, FC_FAMILY, i, &name) == FcResultMatch; i++)
        if (FcStrCmpIgnoreCase(name, (const FcChar8 *)family) == 0)
            return true;
    return false;
}

static const Face *find_face(Fonts *fonts, Typeface typeface) {
    const char *family = fonts->families[typeface.family];
    if (!g_hash_table_size(fonts->faces))
        note_font_setup(fonts->context.world);
    FcPattern *request = request_for(fonts, typeface);
    FcResult result;
    FcPattern *match = FcFontMatch(NULL, request, &result);
    const Face *face = load_face(fonts, match);
    bool is_installed = is_of_family(match, family) && face_glyph(face, ' ');
    if (!is_installed) {
        Diagnostic *missing = report(fonts->context.diagnostics, SEVERITY_SETUP, (Span){0},
                                     "no OpenType font of the family '%s' is installed", family);
        add_hint(missing, "install it, or name another under 'fonts' in book.yaml");
    }
    if (match)
        FcPatternDestroy(match);
    FcPatternDestroy(request);
    if (typeface.family != FAMILY_MATH || family == default_families[FAMILY_MATH] ||
        hb_ot_math_has_data(hb_font_get_face(face->font)))
        return face;
    if (is_installed)
        add_hint(report_error(fonts->context.diagnostics, (Span){0},
                              "the font '%s' cannot set formulas: it has no MATH table", family),
                 "name a math font, such as '%s'", default_families[FAMILY_MATH]);
    fonts->families[FAMILY_MATH] = default_families[FAMILY_MATH];
    return find_face(fonts, typeface);
}

static Slot *slot_of(Fonts *fonts, Typeface typeface) {
    return &fonts->slots[typeface.family][typeface.bold][typeface.italic];
}

const Face *fonts_face(Fonts *fonts, Typeface typeface) {
    Slot *slot = slot_of(fonts, typeface);
    if (!slot->face) {
        g_mutex_lock(&fonts->lock);
        if (!slot->face)
            slot->face = find_face(fonts, typeface);
        g_mutex_unlock(&fonts->lock);
    }
    return slot->face;
}

static const Face *find_installed(Fonts *fonts, Typeface typeface, uint32_t character) {
    Slot *slot = slot_of(fonts, typeface);
    if (!slot->nearest) {
        FcPattern *request = request_for(fonts, typeface);
        FcResult result;
        slot->nearest = FcFontSort(NULL, request, FcFalse, NULL, &result);
        FcPatternDestroy(request);
        if (!slot->nearest)
            return NULL;
        arena_defer(fonts->context.arena, release_font_set, slot->nearest);
    }
    for (int i = 0; i < slot->nearest->nfont; i++) {
        FcCharSet *characters;
        FcPattern *font = slot->nearest->fonts[i];
        if (FcPatternGetCharSet(font, FC_CHARSET, 0, &characters) != FcResultMatch ||
            !FcCharSetHasChar(characters, character))
            continue;
        const Face *face = load_face(fonts, font);
        if (face_glyph(face, character))
            return face;
    }
    return NULL;
}

const Face *fonts_face_for(Fonts *fonts, Typeface typeface, uint32_t character) {
    const Typeface own[] = {
        typeface, {FAMILY_TEXT, typeface.bold, typeface.italic}, {.family = FAMILY_MATH}};
    for (size_t i = 0; i < COUNT_OF(own); i++) {
        const Face *face = fonts_face(fonts, own[i]);
        if (face_glyph(face, character))
            return face;
    }
    g_mutex_lock(&fonts->lock);
    const Face *face = find_installed(fonts, typeface, character);
    g_mutex_unlock(&fonts->lock);
    return face;
}

#include "html/web_fonts.h"

#include "base/parallel.h"
#include "base/text.h"
#include "type/fonts.h"
#include "world/store.h"

#include <hb-ot.h>
#include <hb-subset.h>

static const char *const family_names[FAMILY_COUNT] = {
    [FAMILY_TEXT] = "text", [FAMILY_SANS] = "sans", [FAMILY_CODE] = "code", [FAMILY_MATH] = "math"};

/* What the built-in styles ask for. A browser fetches only those that a page shows. */
static const Typeface typefaces[] = {
    {.family = FAMILY_TEXT},
    {.family = FAMILY_TEXT, .italic = true},
    {.family = FAMILY_TEXT, .bold = true},
    {.family = FAMILY_TEXT, .bold = true, .italic = true},
    {.family = FAMILY_SANS},
    {.family = FAMILY_SANS, .bold = true},
    {.family = FAMILY_CODE},
    {.family = FAMILY_MATH},
};

/* Each further feature would keep more glyphs; code has no ligatures, so that `!=` reads as typed.
 */
static const char *const text_features[] = {"ccmp", "locl", "mark", "mkmk", "kern",
                                            "liga", "smcp", "tnum", "lnum", "pnum"};
enum { CODE_FEATURES = 4 };

typedef struct {
    const Face *face; /* NULL if it is not needed */
    const char *name; /* of its file */
} WebFont;

typedef struct {
    const Context *context;
    Fonts *fonts;
    const Characters *used;
    size_t used_count;
    Output *output;
    WebFont written[COUNT_OF(typefaces)];
} Subsetting;

static void choose_characters(const Subsetting *job, Family family, hb_set_t *characters) {
    if (family != FAMILY_MATH)
        hb_set_add_range(characters, ' ', '~');
    for (size_t i = 0; i < job->used_count; i++)
        characters_export(family == FAMILY_MATH ? &job->used[i].math : &job->used[i].text,
                          characters);
}

static void choose_features(Family family, hb_set_t *features) {
    if (family == FAMILY_MATH)
        return;
    hb_set_clear(features);
    for (size_t i = 0; i < (family == FAMILY_CODE ? CODE_FEATURES : COUNT_OF(text_features)); i++)
        hb_set_add(features, hb_tag_from_string(text_features[i], -1));
}

/* No bytes if HarfBuzz cannot cut this kind of font. */
static Bytes subset(Arena *arena, const Face *face, const hb_subset_input_t *input) {
    hb_face_t *cut = hb_subset_or_fail(hb_font_get_face(face->font), input);
    if (!cut)
        return (Bytes){0};
    hb_blob_t *blob = hb_face_reference_blob(cut);
    unsigned length;
    const char *data = hb_blob_get_data(blob, &length);
    Bytes bytes = bytes_copy(arena, (Bytes){data, length});
    hb_blob_destroy(blob);
    hb_face_destroy(cut);
    return bytes;
}

/* Features and names follow from the family. */
static Bytes stored_subset(const Context *context, const Face *face, Family family,
                           hb_subset_input_t *input) {
    Digest key = face->digest;
    const unsigned choices[] = {face->index, family};
    digest_add_bytes(&key, choices, sizeof choices);
    digest_add(&key, hb_version_string());
    hb_codepoint_t range[] = {HB_SET_VALUE_INVALID, HB_SET_VALUE_INVALID};
    while (hb_set_next_range(hb_subset_input_unicode_set(input), &range[0], &range[1]))
        digest_add_bytes(&key, range, sizeof range);
    Bytes bytes;
    if (!store_get(context, key, &bytes)) {
        bytes = subset(context->arena, face, input);
        store_put(context, key, bytes);
    }
    return bytes;
}

/* NULL if the family lacks this style: left undeclared, it is imitated by the browser. */
static const Face *own_face(Fonts *fonts, Typeface typeface) {
    const Face *face = fonts_face(fonts, typeface);
    Typeface upright = {typeface.family, typeface.bold, false};
    Typeface light = {typeface.family, false, typeface.italic};
    bool is_stand_in = (typeface.italic && face == fonts_face(fonts, upright)) ||
                       (typeface.bold && face == fonts_face(fonts, light));
    return is_stand_in ? NULL : face;
}

static void write_font(void *shared, size_t index, Arena *arena, size_t worker) {
    (void)worker;
    Subsetting *job = shared;
    Context context = *job->context;
    context.arena = arena;
    Typeface typeface = typefaces[index];
    hb_subset_input_t *input = hb_subset_input_create_or_fail();
    choose_characters(job, typeface.family, hb_subset_input_unicode_set(input));
    choose_features(typeface.family, hb_subset_input_set(input, HB_SUBSET_SETS_LAYOUT_FEATURE_TAG));
    hb_set_add_range(hb_subset_input_set(input, HB_SUBSET_SETS_NAME_ID), HB_OT_NAME_ID_LICENSE,
                     HB_OT_NAME_ID_LICENSE_URL);
    bool is_used = !hb_set_is_empty(hb_subset_input_unicode_set(input));
    const Face *face = is_used ? own_face(job->fonts, typeface) : NULL;
    Bytes bytes = face ? stored_subset(&context, face, typeface.family, input) : (Bytes){0};
    hb_subset_input_destroy(input);
    if (!bytes.length)
        return;
    const char *name = arena_printf(arena, "%s%s%s.%s", family_names[typeface.family],
                                    typeface.bold ? "-bold" : "", typeface.italic ? "-italic" : "",
                                    text_starts_with(bytes.data, "OTTO") ? "otf" : "ttf");
    output_add(job->output, name, bytes);
    job->written[index] = (WebFont){face, name};
}

static void add_notice(Buffer *out, const WebFont *font) {
    static const hb_ot_name_id_t ids[] = {HB_OT_NAME_ID_COPYRIGHT, HB_OT_NAME_ID_LICENSE,
                                          HB_OT_NAME_ID_LICENSE_URL};
    hb_face_t *face = hb_font_get_face(font->face->font);
    buffer_printf(out, "%s is a subset of %s.\n", font->name, font->face->family);
    for (size_t i = 0; i < COUNT_OF(ids); i++) {
        unsigned size = hb_ot_name_get_utf8(face, ids[i], HB_LANGUAGE_INVALID, NULL, NULL) + 1;
        char *text = arena_alloc(out->arena, size);
        if (hb_ot_name_get_utf8(face, ids[i], HB_LANGUAGE_INVALID, &size, text))
            buffer_printf(out, "%s\n", text);
    }
    buffer_add_char(out, '\n');
}

const char *web_fonts_write(const Context *context, const Book *book, const Characters *used,
                            size_t count, Output *output) {
    Subsetting job = {.context = context,
                      .fonts = fonts_new(context, &book->settings),
                      .used = used,
                      .used_count = count,
                      .output = output_below(context->arena, output, "assets/fonts")};
    parallel_for(context->arena, context->jobs, COUNT_OF(typefaces), write_font, &job);

    Buffer rules = {.arena = context->arena}, notices = {.arena = context->arena};
    for (size_t i = 0; i < COUNT_OF(typefaces); i++) {
        if (!job.written[i].face)
            continue;
        buffer_printf(&rules,
                      "@font-face { font-family: \"weft %s\"; font-weight: %s; font-style: %s; "
                      "src: url(fonts/%s); }\n",
                      family_names[typefaces[i].family], typefaces[i].bold ? "bold" : "normal",
                      typefaces[i].italic ? "italic" : "normal", job.written[i].name);
        add_notice(&notices, &job.written[i]);
    }
    output_add(job.output, "LICENCES.txt", buffer_bytes(&notices));
    return buffer_text(&rules);
}

/* The book's typefaces. fontconfig finds them, and each is read when it is first asked for.
 * Any thread may call these functions and use the faces, which live as long as the context. */
#pragma once

#include "doc/manuscript.h"
#include "world/world.h"

#include <cairo.h>
#include <hb.h>

typedef enum { FAMILY_TEXT, FAMILY_SANS, FAMILY_CODE, FAMILY_MATH, FAMILY_COUNT } Family;

typedef struct {
    Family family;
    bool bold, italic;
} Typeface;

typedef struct {
    const char *family; /* as the font names itself */
    Bytes file;
    Digest digest;   /* of the file */
    unsigned index;  /* of the face within the file */
    hb_font_t *font; /* immutable, and scaled to font units */
    float units_per_em;
    float x_height; /* in ems */
    cairo_font_face_t *cairo;
    _Atomic uint64_t *known_ink; /* private to face_ink */
} Face;

typedef struct Fonts Fonts;

/* Lets fontconfig read its setup on another thread, which `arena` waits for when it is freed. */
void fonts_warm_up(Arena *arena);

/* Reads nothing yet. A family that `settings` leaves NULL gets its default. */
Fonts *fonts_new(const Context *context, const Settings *settings);

/* Never NULL: a family that is not installed is reported, and another stands in for it. */
const Face *fonts_face(Fonts *fonts, Typeface typeface);

/* The face that sets this character: the typeface's own, else that of another of the book's
 * families, else the nearest one installed. NULL if no font has it. */
const Face *fonts_face_for(Fonts *fonts, Typeface typeface, uint32_t character);

/* The glyph for a character, or 0 if the face has none. */
uint32_t face_glyph(const Face *face, uint32_t character);

/* How far a glyph's ink reaches above and below the baseline, in ems. */
typedef struct {
    float height, depth;
} Ink;

Ink face_ink(const Face *face, uint32_t glyph);

/* Text into glyphs. A shaper remembers each text that it has shaped, and belongs to one thread. */
#pragma once

#include "type/box.h"

typedef struct Shaper Shaper;

/* The shaper and all its boxes live in the context's arena. */
Shaper *shaper_new(const Context *context, Fonts *fonts);
Fonts *shaper_fonts(const Shaper *shaper);

/* Text has kerning and ligatures, except in FAMILY_CODE. This can be added: */
enum { FEATURE_SMALL_CAPS = 1 };

typedef struct {
    Typeface typeface;
    float size;
    unsigned features;
} TextStyle;

/* `length` bytes on one line, spaces included; its height and depth are those of its ink.
 * Characters that the face lacks come from other fonts. One that no font has is reported at
 * `typed_at`, and shown as a replacement mark. */
const Box *shape_text(Shaper *shaper, TextStyle style, const char *text, size_t length,
                      Span typed_at);

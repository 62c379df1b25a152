/* The page settings: templates/page.yaml, with the book's changes. Lengths are in points. */
#pragma once

#include "type/box.h"

typedef enum {
    INK_TEXT,
    INK_MUTED,
    INK_ACCENT,
    INK_LINK,
    INK_RULE,
    INK_PANEL,
    INK_HIGHLIGHT,
    INK_ERROR,
    INK_NOTE, /* the callouts, in the order of DivKind */
    INK_TIP,
    INK_IMPORTANT,
    INK_WARNING,
    INK_CAUTION,
    INK_KEYWORD,
    INK_TYPE,
    INK_FUNCTION,
    INK_NUMBER,
    INK_STRING,
    INK_COMMENT,
    INK_DIRECTIVE,
    INK_COUNT,
} InkRole;

typedef struct {
    float paper_width, paper_height;
    float top, left;     /* of the text area on a right-hand page */
    float width, height; /* of the text area */
    float aside_width;   /* 0 if asides stay in the text */
    float aside_gap;
    float size, line_height, code_size, indent, paragraph_space;
    bool two_sided, justify, hyphenate;
    int contents_depth;
    Rgb inks[INK_COUNT];
} PageStyle;

/* A wrong setting is reported, and its default holds. If the book `has_asides`, the text moves
 * inwards as far as they need, paper permitting. */
const PageStyle *page_style_load(const Context *context, const Settings *settings, bool has_asides);

/* A number and a unit as points, or NAN. `percent_of` is 100%; a bare number counts CSS pixels. */
float length_parse(const char *text, float em, float percent_of);

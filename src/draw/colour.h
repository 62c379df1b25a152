/* A drawing names its colours by role, and a theme says how each role looks. Plain C. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum { THEME_LIGHT, THEME_DARK } Theme;

typedef enum {
    COLOUR_NONE,
    COLOUR_PAPER,
    COLOUR_INK,
    COLOUR_MUTED,     /* tick labels and axes */
    COLOUR_FAINT,     /* grid lines */
    COLOUR_SERIES,    /* `value` counts from 0, and wraps round after SERIES_COLOURS */
    COLOUR_RAMP,      /* `value` from 0 (low) to 255 (high) */
    COLOUR_DIVERGING, /* `value` from 0 (negative) to 255 (positive) */
    COLOUR_FIXED,     /* `value` is 0xRRGGBB in every theme */
} ColourRole;

enum { SERIES_COLOURS = 8 };

/* A zeroed colour paints nothing. */
typedef struct {
    ColourRole role;
    uint32_t value;
    float opacity;
} Colour;

static inline Colour colour_of(ColourRole role, uint32_t value) {
    return (Colour){role, value, 1};
}

static inline Colour colour_faded(Colour colour, double share) {
    colour.opacity *= (float)share;
    return colour;
}

/* 0xAARRGGBB, not premultiplied. */
uint32_t colour_in_theme(Colour colour, Theme theme);

/* Reads a name from `colour_names` or "#rrggbb". */
bool colour_parse(const char *text, Colour *colour);
/* Separated by spaces. */
extern const char colour_names[];

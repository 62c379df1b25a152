#include "draw/colour.h"

#include <stdlib.h>
#include <string.h>

enum { RAMP_STOPS = 5 };

typedef struct {
    uint32_t paper, ink, muted, faint;
    uint32_t series[SERIES_COLOURS];
    uint32_t ramp[RAMP_STOPS], diverging[RAMP_STOPS];
} Palette;

/* The series follow the hues of Okabe and Ito's set for colour-blind readers, and neighbours
 * differ in lightness. The light yellow is dull, or it would look like the orange to them. The
 * ramp's lightness moves steadily away from the paper's. */
static const Palette palettes[] = {
    [THEME_LIGHT] = {0xffffff,
                     0x1f2023,
                     0x5c636b,
                     0xe4e6e9,
                     {0x155a9c, 0xe69100, 0x168f6f, 0xcc79a7, 0xb53d00, 0x4aa8de, 0x50555c,
                      0xb8ae68},
                     {0xfaf7d9, 0xa9dbb4, 0x3fa7b8, 0x2360a5, 0x14204f},
                     {0x124e8c, 0x7fb0d9, 0xf6f5f2, 0xf0b35c, 0xa85400}},
    [THEME_DARK] = {0x17191c,
                    0xdfddd7,
                    0xa4a9b0,
                    0x33373d,
                    {0x4a90dc, 0xf7b345, 0x35b890, 0xeba3cb, 0xea6f3c, 0xa5dcf7, 0x9298a1,
                     0xeee36a},
                    {0x1b2140, 0x245b9c, 0x35a0b0, 0x9bd6a8, 0xf7f2c4},
                    {0x8cc4f7, 0x2f6aa6, 0x25282c, 0xa86d17, 0xfbc874}},
};

const char colour_names[] = "blue orange green pink red sky grey yellow none paper ink muted faint";

bool colour_parse(const char *text, Colour *colour) {
    if (text[0] == '#' && strlen(text) == 7 && strspn(text + 1, "0123456789abcdefABCDEF") == 6) {
        *colour = colour_of(COLOUR_FIXED, strtoul(text + 1, NULL, 16));
        return true;
    }
    const char *wanted = strcmp(text, "gray") ? text : "grey";
    uint32_t index = 0;
    for (const char *name = colour_names; *name; index++) {
        size_t length = strcspn(name, " ");
        if (strlen(wanted) == length && memcmp(wanted, name, length) == 0) {
            *colour = index < SERIES_COLOURS ? colour_of(COLOUR_SERIES, index)
                                             : colour_of(index - SERIES_COLOURS, 0);
            return true;
        }
        name += length + (name[length] == ' ');
    }
    return false;
}

static uint32_t along_ramp(const uint32_t *stops, uint32_t level) {
    uint32_t place = level * (RAMP_STOPS - 1), stop = place / 255, share = place % 255, rgb = 0;
    if (stop >= RAMP_STOPS - 1)
        return stops[RAMP_STOPS - 1];
    for (int shift = 0; shift < 24; shift += 8) {
        uint32_t from = stops[stop] >> shift & 255, to = stops[stop + 1] >> shift & 255;
        rgb |= (from * (255 - share) + to * share) / 255 << shift;
    }
    return rgb;
}

static uint32_t rgb_of(Colour colour, const Palette *palette) {
    switch (colour.role) {
    case COLOUR_PAPER:
        return palette->paper;
    case COLOUR_INK:
        return palette->ink;
    case COLOUR_MUTED:
        return palette->muted;
    case COLOUR_FAINT:
        return palette->faint;
    case COLOUR_SERIES:
        return palette->series[colour.value % SERIES_COLOURS];
    case COLOUR_RAMP:
        return along_ramp(palette->ramp, colour.value);
    case COLOUR_DIVERGING:
        return along_ramp(palette->diverging, colour.value);
    default:
        return colour.value;
    }
}

uint32_t colour_in_theme(Colour colour, Theme theme) {
    if (colour.role == COLOUR_NONE)
        return 0;
    return (uint32_t)(colour.opacity * 255 + 0.5F) << 24 | rgb_of(colour, &palettes[theme]);
}

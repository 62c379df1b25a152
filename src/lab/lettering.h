/* The pieces of label that a lab's figures may need, typeset once, as outlines. */
#pragma once

#include "draw/description.h"
#include "lab/lab.h"
#include "type/fonts.h"

/* Those characters of a formatted number that are not ASCII. */
#define NUMBER_SIGNS "−×·∞⁻⁰¹²³⁴⁵⁶⁷⁸⁹\u00A0\u202F"

typedef struct {
    VEC(LabelPiece) pieces;
    /* {"outlines": [SVG path, …], "pieces": [[[outline, x, y, scale], …], …]}, in 1/1000 em. */
    const char *json;
} Lettering;

Lettering lettering_for(const Context *context, const Lab *lab, Fonts *fonts, const Yaml *macros);

/* What a label's format writes on either side of its number. */
typedef struct {
    const char *before, *after; /* NULL if the number cannot be found */
    bool in_math;               /* the number stands in a formula, which `before` opens */
} FormatSides;

bool is_label_format(Arena *arena, const Description *item);
FormatSides format_sides(Arena *arena, const char *format, const Language *language);

/* The program's code and the controls' values, which are where its strings come from. */
const char *lab_own_text(Arena *arena, const Lab *lab);

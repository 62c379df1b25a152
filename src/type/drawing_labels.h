/* Sets the labels of drawings in the book's fonts, for paint_drawing to paint. */
#pragma once

#include "draw/drawing.h"
#include "type/fonts.h"

/* Belongs to one thread. It loads what formulas need when it meets the first. */
typedef struct LabelSetter LabelSetter;

/* The setter and all that it sets live in the context's arena. `macros` may be NULL. */
LabelSetter *label_setter_new(const Context *context, Fonts *fonts, const Yaml *macros);

/* Fills in a label that has its text and size. Its lines are centred. Faults go to `typed_at`. */
void label_set(LabelSetter *setter, Label *label, const Language *language, Span typed_at);

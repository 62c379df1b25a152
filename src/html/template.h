/* HTML templates: text with {{placeholders}}, read once and filled for each page. */
#pragma once

#include "resolve/words.h"

typedef struct Template Template;

/* Reads templates/NAME. It may use `{{word:KEY}}` and each of `placeholders`; any other is
 * reported and left out. */
const Template *template_load(const Context *context, const Words *words, const char *name,
                              const char *const *placeholders, size_t count);

/* `values` are HTML, in the order of the template's placeholders. */
void template_fill(Buffer *out, const Template *template, const Language *language,
                   const char *const *values);

/* The files under assets/ that come from templates. */
#pragma once

#include "world/output.h"

/* Adds book.css, which opens with `font_rules`; book.js; and the book's templates/assets/. */
void assets_write(const Context *context, const char *font_rules, Output *output);

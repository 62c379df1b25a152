/* The book's fonts, cut down to the characters that its pages use. */
#pragma once

#include "html/characters.h"
#include "resolve/book.h"
#include "world/output.h"

/* Adds assets/fonts/ with the fonts' licence notices, and gives the CSS that declares the families
 * "weft text", "weft sans", "weft code" and "weft math". `used` is an array of `count`. */
const char *web_fonts_write(const Context *context, const Book *book, const Characters *used,
                            size_t count, Output *output);

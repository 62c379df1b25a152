/* Where words may be divided, by libhyphen and the system's patterns. Any thread may ask. */
#pragma once

#include "base/language.h"
#include "world/world.h"

typedef struct Hyphenator Hyphenator;

/* A language's patterns are read when its first word needs them. That takes as long as parsing a
 * book, so those of the `expected` language start loading at once, on a thread of their own. */
Hyphenator *hyphenator_new(const Context *context, const Language *expected);

/* Bit i is set if `text` may be divided before its byte i. Punctuation around the word is passed
 * over; a word with digits or inner capitals, or longer than 64 bytes, is left whole. */
uint64_t hyphenation_points(Hyphenator *hyphenator, const Language *language, const char *text);

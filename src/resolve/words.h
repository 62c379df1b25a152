/* The words that weft generates, in each language. They come from the tables in templates/words/,
 * which have a column of keys and one for each language; a book's own table of the same
 * name overrides the words that it holds. */
#pragma once

#include "base/language.h"
#include "world/world.h"

typedef struct Words Words;

const Words *words_load(const Context *context);

/* The word in `language`, else in English, else the key itself. */
const char *word(const Words *words, const Language *language, const char *key);

/* The word with "{1}", "{2}", … replaced by the arguments, of which the last must be NULL. */
const char *phrase(Arena *arena, const Words *words, const Language *language, const char *key, ...)
    __attribute__((sentinel));

/* Small questions about UTF-8 strings. Plain C. */
#pragma once

#include "base/vec.h"

#include <stdbool.h>

/* NULL equals only NULL. */
bool text_equal(const char *a, const char *b);
bool text_starts_with(const char *text, const char *prefix);
/* Ignores the case of ASCII letters, as file endings need. */
bool text_ends_with(const char *text, const char *suffix);
bool text_is_one_of(const char *text, const char *const *choices, size_t count);

/* False for the second and later bytes of a character. */
static inline bool text_starts_character(char byte) {
    return (byte & 0xC0) != 0x80;
}

/* In these two, `words` are parted by spaces. */
bool text_is_among(const char *word, const char *words);
Strings text_words(Arena *arena, const char *words);

/* "1 file", "2 files" */
const char *text_counted(Arena *arena, size_t count, const char *noun);

/* A copy of `length` bytes without the ASCII white space at either end. */
char *text_trim(Arena *arena, const char *text, size_t length);

/* The slips (insertions, deletions, changes, swaps) between two words, ignoring ASCII case. */
size_t text_distance(const char *a, const char *b);

/* The candidate that `word` is most likely a misspelling of, or NULL if none is close. */
const char *text_nearest(const char *word, const char *const *candidates, size_t count);

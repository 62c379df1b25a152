/* Roman numerals, for parts and for the pages before the first chapter. */
#pragma once

#include "base/arena.h"

/* In capitals. `number` is at least 1. */
const char *roman_numeral(Arena *arena, size_t number);

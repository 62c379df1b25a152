/* Which characters the pages use, and so which the web fonts must keep. */
#pragma once

#include "base/buffer.h"

#include <hb.h>

/* Later planes hold only ideographs, which are left to the reader's own fonts. */
enum { CHARACTER_LIMIT = 0x20000 };

typedef struct {
    uint64_t bits[CHARACTER_LIMIT / 64];
} CharacterSet;

typedef struct {
    CharacterSet text, math;
} Characters;

void character_add(CharacterSet *set, uint32_t character);
/* Adds the characters of UTF-8 `text` that are not ASCII, which the fonts keep in any case. */
void characters_add(CharacterSet *set, Bytes text);
/* Adds the members of `set` to `to`. */
void characters_export(const CharacterSet *set, hb_set_t *to);

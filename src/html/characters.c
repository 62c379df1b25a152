#include "html/characters.h"

#include <glib.h>

void character_add(CharacterSet *set, uint32_t character) {
    if (character < CHARACTER_LIMIT)
        set->bits[character / 64] |= UINT64_C(1) << character % 64;
}

void characters_add(CharacterSet *set, Bytes text) {
    for (size_t i = 0; i < text.length; i++)
        if ((unsigned char)text.data[i] >= 0xC0)
            character_add(set, g_utf8_get_char(text.data + i));
}

void characters_export(const CharacterSet *set, hb_set_t *to) {
    for (uint32_t i = 0; i < COUNT_OF(set->bits); i++)
        for (uint64_t rest = set->bits[i]; rest; rest &= rest - 1)
            hb_set_add(to, i * 64 + (uint32_t)__builtin_ctzll(rest));
}

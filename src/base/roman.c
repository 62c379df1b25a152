#include "base/roman.h"

#include "base/buffer.h"

const char *roman_numeral(Arena *arena, size_t number) {
    static const struct {
        size_t value;
        const char *letters;
    } steps[] = {{1000, "M"}, {900, "CM"}, {500, "D"}, {400, "CD"}, {100, "C"},
                 {90, "XC"},  {50, "L"},   {40, "XL"}, {10, "X"},   {9, "IX"},
                 {5, "V"},    {4, "IV"},   {1, "I"}};
    Buffer out = {.arena = arena};
    for (size_t i = 0; i < COUNT_OF(steps); i++)
        for (; number >= steps[i].value; number -= steps[i].value)
            buffer_add(&out, steps[i].letters);
    return buffer_text(&out);
}

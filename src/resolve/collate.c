#include "resolve/collate.h"

#include "base/buffer.h"
#include "base/owned.h"
#include "base/text.h"

/* Lower-case letters without their accents and digits, with one space between words. */
static const char *bare_letters(Arena *arena, const char *text) {
    /* Unicode does not take these apart, or does although they are letters in their own right. */
    static const char *const exceptions[][2] = {{"й", "й"},  {"ø", "o"},  {"ł", "l"}, {"đ", "d"},
                                                {"æ", "ae"}, {"œ", "oe"}, {"ı", "i"}};
    g_autofree char *composed = g_utf8_normalize(text, -1, G_NORMALIZE_ALL_COMPOSE);
    g_autofree char *folded = g_utf8_casefold(composed, -1);
    Buffer out = {.arena = arena};
    for (const char *at = folded; *at; at = g_utf8_next_char(at)) {
        gunichar parts[G_UNICHAR_MAX_DECOMPOSITION_LENGTH];
        g_unichar_fully_decompose(g_utf8_get_char(at), false, parts, COUNT_OF(parts));
        char base[8] = "";
        g_unichar_to_utf8(parts[0], base);
        const char *letter = base;
        for (size_t i = 0; i < COUNT_OF(exceptions); i++)
            if (text_starts_with(at, exceptions[i][0]))
                letter = exceptions[i][1];
        if (g_unichar_isalnum(parts[0]))
            buffer_add(&out, letter);
        else if (g_ascii_ispunct(*at) ? *at != '\'' : g_unichar_isspace(parts[0]))
            buffer_add(&out, out.length && out.data[out.length - 1] != ' ' ? " " : "");
    }
    return text_trim(arena, buffer_text(&out), out.length);
}

const char *collation_key(Arena *arena, const Language *language, const char *text) {
    GUnicodeScript own =
        text_equal(language->code, "ru") ? G_UNICODE_SCRIPT_CYRILLIC : G_UNICODE_SCRIPT_LATIN;
    Buffer key = {.arena = arena};
    for (const char *at = bare_letters(arena, text); *at; at = g_utf8_next_char(at)) {
        gunichar letter = g_utf8_get_char(at);
        if (g_unichar_isalpha(letter))
            buffer_add_char(&key, g_unichar_get_script(letter) == own ? 'a' : 'b');
        buffer_add_bytes(&key, at, (size_t)(g_utf8_next_char(at) - at));
    }
    g_autofree char *folded = g_utf8_casefold(text, -1);
    g_autofree char *with_accents = g_utf8_normalize(folded, -1, G_NORMALIZE_ALL);
    buffer_printf(&key, "\1%s\1", with_accents);
    return buffer_text(&key);
}

const char *collation_initial(Arena *arena, const char *text) {
    const char *bare = bare_letters(arena, text);
    if (!g_unichar_isalpha(g_utf8_get_char(bare)))
        return NULL;
    return owned(arena, g_utf8_strup(bare, g_utf8_next_char(bare) - bare));
}

const char *anchor_for(Arena *arena, const char *kind, const char *name) {
    return g_strdelimit(arena_printf(arena, "%s-%s", kind, bare_letters(arena, name)), " ", '-');
}

#include "base/language.h"

#include "base/arena.h"

#include <string.h>
#include <strings.h>

static const Language languages[] = {
    {"en", '.', {"“", "”", "‘", "’"}, "en_US"}, {"pt", ',', {"“", "”", "‘", "’"}, "pt_BR"},
    {"ru", ',', {"«", "»", "„", "“"}, "ru_RU"}, {"de", ',', {"„", "“", "‚", "‘"}, "de_DE"},
    {"es", ',', {"«", "»", "“", "”"}, "es_ES"}, {"fr", ',', {"«\u202F", "\u202F»", "“", "”"}, "fr"},
    {"it", ',', {"«", "»", "“", "”"}, "it_IT"}, {"nl", ',', {"“", "”", "‘", "’"}, "nl_NL"},
    {"pl", ',', {"„", "”", "«", "»"}, "pl_PL"}, {"uk", ',', {"«", "»", "„", "“"}, "uk_UA"},
};

const Language *language_find(const char *tag) {
    size_t length = strcspn(tag, "-_");
    for (size_t i = 0; i < COUNT_OF(languages); i++)
        if (strlen(languages[i].code) == length && strncasecmp(tag, languages[i].code, length) == 0)
            return &languages[i];
    return NULL;
}

#include "pdf/hyphenation.h"

#include "base/owned.h"
#include "base/parallel.h"
#include "base/text.h"

#include <hyphen.h>

enum { LONGEST_WORD = 64, SHORTEST_WORD = 5, LEAST_BEFORE = 2 };

typedef struct {
    HyphenDict *dictionary; /* NULL if the patterns are not installed */
    const char *path;
    bool warned;
    gunichar upper_half[128]; /* what each byte above 127 means, if they are not in UTF-8 */
} Patterns;

struct Hyphenator {
    Context context; /* with an arena of its own, used under the lock */
    GMutex lock;
    GHashTable *patterns; /* by language */
    const Language *expected;
};

static void release_dictionary(void *dictionary) {
    hnj_hyphen_free(dictionary);
}

static void learn_encoding(Patterns *patterns) {
    for (int i = 0; i < 128; i++) {
        char byte = (char)(128 + i);
        g_autofree char *text =
            g_convert(&byte, 1, "UTF-8", patterns->dictionary->cset, NULL, NULL, NULL);
        patterns->upper_half[i] = text ? g_utf8_get_char(text) : 0;
    }
}

static Patterns *load_patterns(const Context *context, const Language *language) {
    Patterns *patterns = NEW(context->arena, Patterns);
    patterns->path =
        arena_printf(context->arena, "/usr/share/hyphen/hyph_%s.dic", language->hyphenation);
    Bytes bytes = world_read_system(context->world, patterns->path)->bytes;
    FILE *stream = bytes.length ? fmemopen((void *)bytes.data, bytes.length, "r") : NULL;
    if (!stream)
        return patterns;
    patterns->dictionary = hnj_hyphen_load_file(stream);
    fclose(stream);
    arena_defer(context->arena, release_dictionary, patterns->dictionary);
    if (!patterns->dictionary->utf8)
        learn_encoding(patterns);
    return patterns;
}

/* Called with the lock held. */
static Patterns *load_once(Hyphenator *hyphenator, const Language *language) {
    Patterns *patterns = g_hash_table_lookup(hyphenator->patterns, language);
    if (!patterns) {
        patterns = load_patterns(&hyphenator->context, language);
        g_hash_table_insert(hyphenator->patterns, (void *)language, patterns);
    }
    return patterns;
}

static const Patterns *patterns_for(Hyphenator *hyphenator, const Language *language) {
    g_mutex_lock(&hyphenator->lock);
    Patterns *patterns = load_once(hyphenator, language);
    if (!patterns->dictionary && !patterns->warned)
        add_hint(report_warning(hyphenator->context.diagnostics, (Span){0},
                                "the PDF is set without hyphenation in '%s'", language->code),
                 "install the patterns as %s, or set 'hyphenate: false' under 'page'",
                 patterns->path);
    patterns->warned = true;
    g_mutex_unlock(&hyphenator->lock);
    return patterns;
}

static gpointer load_expected(gpointer data) {
    Hyphenator *hyphenator = data;
    g_mutex_lock(&hyphenator->lock);
    load_once(hyphenator, hyphenator->expected);
    g_mutex_unlock(&hyphenator->lock);
    return NULL;
}

Hyphenator *hyphenator_new(const Context *context, const Language *expected) {
    Hyphenator *hyphenator = NEW(context->arena, Hyphenator);
    hyphenator->context = *context;
    hyphenator->context.arena = arena_child(context->arena);
    hyphenator->patterns = pointer_map(context->arena);
    hyphenator->expected = expected;
    owned_lock_init(context->arena, &hyphenator->lock);
    if (context->jobs > 1)
        start_in_background(context->arena, load_expected, hyphenator);
    return hyphenator;
}

/* Writes a letter as the patterns spell it, and returns its length; 0 if they cannot. */
static int encode(const Patterns *patterns, gunichar letter, char *out) {
    if (letter < 128 || patterns->dictionary->utf8)
        return g_unichar_to_utf8(letter, out);
    for (int i = 0; i < 128; i++) {
        if (patterns->upper_half[i] == letter) {
            *out = (char)(128 + i);
            return 1;
        }
    }
    return 0;
}

typedef struct {
    gunichar letters[LONGEST_WORD]; /* in lower case */
    uint8_t offsets[LONGEST_WORD];
    int count;
} Word;

static bool find_word(const char *text, Word *word) {
    const char *at = text;
    while (*at && g_unichar_ispunct(g_utf8_get_char(at)))
        at = g_utf8_next_char(at);
    for (gunichar letter; g_unichar_isalpha(letter = g_utf8_get_char(at));
         at = g_utf8_next_char(at)) {
        if (word->count && g_unichar_isupper(letter))
            return false;
        word->offsets[word->count] = at - text;
        word->letters[word->count++] = g_unichar_tolower(letter);
    }
    return word->count >= SHORTEST_WORD && (!*at || g_unichar_ispunct(g_utf8_get_char(at)));
}

/* A word in the other alphabet than the chapter's is taken for Russian or English. */
static const Language *language_of_word(const Word *word, const Language *language) {
    bool is_cyrillic = g_unichar_get_script(word->letters[0]) == G_UNICODE_SCRIPT_CYRILLIC;
    if (is_cyrillic == (text_equal(language->code, "ru") || text_equal(language->code, "uk")))
        return language;
    return language_find(is_cyrillic ? "ru" : "en");
}

uint64_t hyphenation_points(Hyphenator *hyphenator, const Language *language, const char *text) {
    Word word = {.count = 0};
    if (strlen(text) > LONGEST_WORD || !find_word(text, &word))
        return 0;
    const Patterns *patterns = patterns_for(hyphenator, language_of_word(&word, language));
    if (!patterns->dictionary)
        return 0;

    char spelled[4 * LONGEST_WORD + 1] = "", marks[sizeof spelled + 5];
    int length = 0;
    for (int i = 0; i < word.count; i++) {
        int added = encode(patterns, word.letters[i], spelled + length);
        if (!added)
            return 0;
        length += added;
    }
    /* These describe divisions that change the spelling, which weft does not make. */
    char **changes = NULL;
    int *starts = NULL, *cuts = NULL;
    if (hnj_hyphen_hyphenate2(patterns->dictionary, spelled, length, marks, NULL, &changes, &starts,
                              &cuts) != 0)
        return 0;

    uint64_t points = 0; /* `marks` has a digit for each letter: odd if a hyphen may follow */
    for (int i = LEAST_BEFORE; i + 2 <= word.count; i++)
        if (marks[i - 1] & 1 && !(changes && changes[i - 1]))
            points |= (uint64_t)1 << word.offsets[i];
    for (int i = 0; changes && i < length; i++)
        free(changes[i]);
    free(changes);
    free(starts);
    free(cuts);
    return points;
}

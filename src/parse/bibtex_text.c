/* What stands in a BibTeX field: a little TeX, or a list of names. */
#include "parse/bibtex.h"

#include "base/owned.h"
#include "base/text.h"

#include <string.h>

enum { DEEPEST_GROUP = 20 }; /* deeper braces are dropped */

typedef const char *const Pair[2];

static Pair accents[] = {{"`", "\u0300"}, {"'", "\u0301"}, {"^", "\u0302"}, {"~", "\u0303"},
                         {"=", "\u0304"}, {"u", "\u0306"}, {".", "\u0307"}, {"\"", "\u0308"},
                         {"r", "\u030A"}, {"H", "\u030B"}, {"v", "\u030C"}, {"d", "\u0323"},
                         {"c", "\u0327"}, {"k", "\u0328"}, {"b", "\u0331"}, {0}};

static Pair symbols[] = {{"i", "ı"},
                         {"j", "ȷ"},
                         {"l", "ł"},
                         {"L", "Ł"},
                         {"o", "ø"},
                         {"O", "Ø"},
                         {"aa", "å"},
                         {"AA", "Å"},
                         {"ae", "æ"},
                         {"AE", "Æ"},
                         {"oe", "œ"},
                         {"OE", "Œ"},
                         {"ss", "ß"},
                         {"dj", "đ"},
                         {"DJ", "Đ"},
                         {"dh", "ð"},
                         {"th", "þ"},
                         {"TH", "Þ"},
                         {"S", "§"},
                         {"P", "¶"},
                         {"dots", "…"},
                         {"ldots", "…"},
                         {"textendash", "–"},
                         {"textemdash", "—"},
                         {"textquoteright", "’"},
                         {"textquoteleft", "‘"},
                         {"textquotesingle", "’"},
                         {"textquotedblleft", "“"},
                         {"textquotedblright", "”"},
                         {"textregistered", "®"},
                         {"texttrademark", "™"},
                         {"copyright", "©"},
                         {"textdegree", "°"},
                         {"textunderscore", "_"},
                         {"textbackslash", "\\"},
                         {"textless", "<"},
                         {"textgreater", ">"},
                         {"textbar", "|"},
                         {"textasciitilde", "~"},
                         {"cprime", "ʹ"},
                         {"slash", "/"},
                         {",", "\u202F"},
                         {"\\", " "},
                         {"\n", " "},
                         {"-", ""},
                         {"/", ""},
                         {"@", ""},
                         {"relax", ""},
                         {"protect", ""},
                         {"sc", ""},
                         {"rm", ""},
                         {"sf", ""},
                         {"tt", ""},
                         {0}};

static Pair ligatures[] = {{"---", "—"}, {"--", "–"}, {"``", "“"},     {"''", "”"},
                           {"`", "‘"},   {"'", "’"},  {"~", "\u00A0"}, {0}};

static const char *look_up(Pair *table, const char *name) {
    while ((*table)[0] && !text_equal((*table)[0], name))
        table++;
    return (*table)[1];
}

typedef struct {
    Arena *arena;
    const char *at;
    Buffer text;        /* read, but not yet made a node */
    const char *accent; /* waits for its letter */
    bool after_space;
} Reader;

static void flush(Reader *reader, Node *parent) {
    if (reader->text.length)
        node_add_text(
            reader->arena, parent,
            owned(reader->arena, g_utf8_normalize(reader->text.data, -1, G_NORMALIZE_NFC)));
    buffer_truncate(&reader->text, 0);
}

static void add_letter(Reader *reader, const char *letter) {
    bool is_space = text_equal(letter, " ");
    if (is_space && (reader->after_space || reader->accent))
        return;
    if (reader->accent && text_equal(letter, "ı"))
        letter = "i";
    buffer_printf(&reader->text, "%s%s", letter, reader->accent ? reader->accent : "");
    reader->accent = NULL;
    reader->after_space = is_space;
}

static const char *take_character(Reader *reader) {
    const char *start = reader->at;
    if (*start)
        reader->at = g_utf8_next_char(start);
    return arena_strndup(reader->arena, start, (size_t)(reader->at - start));
}

/* The text up to `mark` as it is, and past the mark. */
static const char *take_until(Reader *reader, char mark) {
    const char *start = reader->at, *end = strchrnul(start, mark);
    reader->at = end + (*end != '\0');
    return g_strdelimit(arena_strndup(reader->arena, start, (size_t)(end - start)), "\n", ' ');
}

static Node *open_node(Reader *reader, Node *parent, NodeKind kind) {
    flush(reader, parent);
    reader->after_space = false;
    return node_add(reader->arena, parent, kind);
}

static const char *take_command_name(Reader *reader) {
    if (!g_ascii_isalpha(*reader->at))
        return take_character(reader);
    const char *start = reader->at;
    while (g_ascii_isalpha(*reader->at))
        reader->at++;
    return arena_strndup(reader->arena, start, (size_t)(reader->at - start));
}

static void read_group(Reader *reader, Node *parent, size_t depth);

/* \emph{…} styles its argument, and \em the rest of its group. False for any other command. */
static bool read_style(Reader *reader, Node *parent, const char *name, size_t depth) {
    static const struct {
        const char *with_argument, *for_the_rest;
        NodeKind kind;
    } styles[] = {{"emph", "em", NODE_EMPHASIS},
                  {"textit", "it", NODE_EMPHASIS},
                  {"textsl", "itshape", NODE_EMPHASIS},
                  {"textbf", "bf", NODE_STRONG}};
    for (size_t i = 0; i < COUNT_OF(styles) && depth < DEEPEST_GROUP; i++) {
        bool has_argument = text_equal(name, styles[i].with_argument) && *reader->at == '{';
        if (!has_argument && !text_equal(name, styles[i].for_the_rest))
            continue;
        reader->at += has_argument ? 1 : strspn(reader->at, " \t\n");
        Node *styled = open_node(reader, parent, styles[i].kind);
        read_group(reader, styled, depth + 1);
        flush(reader, styled);
        reader->at += has_argument && *reader->at == '}';
        return true;
    }
    return false;
}

static void read_command(Reader *reader, Node *parent, size_t depth) {
    const char *name = take_command_name(reader), *symbol = look_up(symbols, name);
    bool has_argument = *reader->at == '{';
    if (look_up(accents, name) && !text_starts_with(reader->at, "{}")) {
        reader->accent = look_up(accents, name);
    } else if (symbol) {
        add_letter(reader, symbol);
        reader->at += g_ascii_isalpha(*name) ? strspn(reader->at, " \t\n") : 0;
    } else if (has_argument && text_equal(name, "url")) {
        reader->at++;
        Node *link = open_node(reader, parent, NODE_LINK);
        link->text = take_until(reader, '}');
        node_add_text(reader->arena, link, link->text);
    } else if (has_argument && (text_equal(name, "href") || text_equal(name, "noopsort"))) {
        take_until(reader, '}');
    } else if (!read_style(reader, parent, name, depth) &&
               (!has_argument || !g_ascii_isalpha(*name) || reader->at[1] == '}')) {
        add_letter(reader, name);
    }
}

static const char *take_letter(Reader *reader) {
    for (Pair *ligature = ligatures; (*ligature)[0]; ligature++) {
        if (text_starts_with(reader->at, (*ligature)[0])) {
            reader->at += strlen((*ligature)[0]);
            return (*ligature)[1];
        }
    }
    const char *letter = take_character(reader);
    return g_ascii_isspace(*letter) ? " " : letter;
}

/* Stops at the brace that closes the group. */
static void read_group(Reader *reader, Node *parent, size_t depth) {
    while (*reader->at && (*reader->at != '}' || depth == 0)) {
        char mark = *reader->at;
        if (mark == '\\') {
            reader->at++;
            read_command(reader, parent, depth);
        } else if (mark == '$' && strchr(reader->at + 1, '$')) {
            reader->at++;
            const char *tex = take_until(reader, '$');
            node_add_text(reader->arena, open_node(reader, parent, NODE_MATH), tex);
        } else if (mark == '{' && depth < DEEPEST_GROUP) {
            reader->at++;
            read_group(reader, parent, depth + 1);
            reader->at += *reader->at == '}';
        } else if (mark == '{' || mark == '}') {
            reader->at++;
        } else {
            add_letter(reader, take_letter(reader));
        }
    }
}

void bibtex_add_inlines(Arena *arena, Node *parent, const char *tex, Span typed_at) {
    Reader reader = {arena, text_trim(arena, tex, strlen(tex)), {.arena = arena}, NULL, true};
    Node *inlines = node_new(arena, NODE_SPAN, typed_at);
    read_group(&reader, inlines, 0);
    flush(&reader, inlines);
    node_move_children(parent, inlines);
}

const char *bibtex_plain_text(Arena *arena, const char *tex) {
    Node *inlines = node_new(arena, NODE_SPAN, (Span){0});
    bibtex_add_inlines(arena, inlines, tex, (Span){0});
    return node_plain_text(arena, inlines);
}

/* ---- Names ---- */

/* Splits at white space and ties outside braces. A comma is a word of its own. */
static Strings split_words(Arena *arena, const char *at) {
    Strings words = {0};
    while (*(at += strspn(at, " \t\n~"))) {
        const char *start = at;
        for (size_t depth = 0; *at && (depth || !strchr(" \t\n~,", *at)); at++) {
            depth += (*at == '{') - (*at == '}' && depth > 0);
            if (*at == '\\' && at[1])
                at += 1 + (g_ascii_isalpha(at[1]) && at[2] == ' '); /* as in Fran\c cois */
        }
        at += at == start;
        vec_push(arena, &words, arena_strndup(arena, start, (size_t)(at - start)));
    }
    return words;
}

static const char *join(Arena *arena, const char *const *words, size_t from, size_t to) {
    Buffer tex = {.arena = arena};
    for (size_t i = from; i < to; i++)
        buffer_printf(&tex, "%s ", words[i]);
    return bibtex_plain_text(arena, buffer_text(&tex));
}

static bool is_particle(Arena *arena, const char *word) {
    return g_unichar_islower(g_utf8_get_char(bibtex_plain_text(arena, word)));
}

/* "von Family, Suffix, Given", "von Family, Given" or "Given von Family". */
static Person read_person(Arena *arena, const char *const *words, size_t count) {
    size_t first_comma = count, last_comma = count;
    for (size_t i = 0; i < count; i++) {
        if (*words[i] == ',') {
            first_comma = MIN(first_comma, i);
            last_comma = i;
        }
    }
    if (first_comma < count)
        return (Person){join(arena, words, last_comma + 1, count),
                        join(arena, words, 0, first_comma),
                        join(arena, words, first_comma + 1, last_comma)};
    size_t family = 0;
    while (family + 1 < count && !is_particle(arena, words[family]))
        family++;
    return (Person){join(arena, words, 0, family), join(arena, words, family, count), ""};
}

People bibtex_people(Arena *arena, const char *tex) {
    Strings words = split_words(arena, tex);
    People people = {0};
    for (size_t first = 0, end; first < words.count; first = end + 1) {
        for (end = first; end < words.count && g_ascii_strcasecmp(words.items[end], "and") != 0;)
            end++;
        size_t count = end - first - (end > first && *words.items[end - 1] == ',');
        Person person = read_person(arena, words.items + first, count);
        if (text_equal(person.family, "others") || text_equal(person.family, "et al."))
            people.and_others = true;
        else if (*person.family)
            vec_push(arena, &people.list, person);
    }
    return people;
}

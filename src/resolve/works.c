#include "resolve/works.h"

#include "base/text.h"
#include "resolve/collate.h"

#include <string.h>

enum { MOST_NAMES = 10 }; /* in a reference; the rest become "et al." */

/* One reference being written: sentences, whose parts are joined by commas. */
typedef struct {
    const CitationStyle *style;
    const BibEntry *entry;
    Node *paragraph;
    bool in_sentence;
} Writer;

#define SAY(style, ...) phrase((style)->arena, (style)->words, (style)->language, __VA_ARGS__, NULL)

/* The first that the work has of the fields in a list such as "journal journaltitle". */
static const Attribute *field(const CitationStyle *style, const BibEntry *entry,
                              const char *names) {
    const Attribute *found = NULL;
    Strings list = text_words(style->arena, names);
    for (size_t i = 0; i < list.count && !found; i++)
        found = bibtex_field(style->bibliography, entry, list.items[i]);
    return found;
}

static const char *field_text(const CitationStyle *style, const BibEntry *entry,
                              const char *names) {
    const Attribute *found = field(style, entry, names);
    return found ? bibtex_plain_text(style->arena, found->value) : NULL;
}

static People people_of(const CitationStyle *style, const BibEntry *entry, const char *names) {
    const Attribute *found = field(style, entry, names);
    return found ? bibtex_people(style->arena, found->value) : (People){0};
}

/* "D. E." for "Donald Ervin" or "DE", and "J.-P." for "Jean-Pierre". */
static void add_initials(Buffer *out, const char *given) {
    bool all_capitals = strlen(given) <= 3 && !strpbrk(given, "abcdefghijklmnopqrstuvwxyz");
    const char *gap = ", ";
    for (const char *at = given; *at; at = g_utf8_next_char(at)) {
        if (!g_unichar_isalpha(g_utf8_get_char(at))) {
            if (strchr(" .-", *at) && !text_equal(gap, ", "))
                gap = *at == '-' ? "-" : "\u00A0";
        } else if (gap || all_capitals) {
            buffer_printf(out, "%s%.*s.", gap ? gap : "\u00A0", (int)(g_utf8_next_char(at) - at),
                          at);
            gap = NULL;
        }
    }
}

static const char *full_name(Arena *arena, const Person *person) {
    Buffer name = {.arena = arena};
    buffer_add(&name, person->family);
    add_initials(&name, person->given);
    if (*person->suffix)
        buffer_printf(&name, ", %s", person->suffix);
    return buffer_text(&name);
}

static const char *list_people(const CitationStyle *style, People people) {
    size_t count = MIN(people.list.count, MOST_NAMES);
    bool is_cut = people.and_others || count < people.list.count;
    const char *list = full_name(style->arena, &people.list.items[0]);
    for (size_t i = 1; i < count; i++) {
        const char *name = full_name(style->arena, &people.list.items[i]);
        list = i + 1 == count && !is_cut ? SAY(style, "bib-and", list, name)
                                         : arena_printf(style->arena, "%s, %s", list, name);
    }
    return is_cut ? SAY(style, "bib-others", list) : list;
}

const char *work_short_name(const CitationStyle *style, const BibEntry *entry) {
    People people = people_of(style, entry, "author editor");
    const Person *list = people.list.items;
    if (!people.list.count) {
        const char *title = field_text(style, entry, "shorttitle title");
        return title ? title : entry->key;
    }
    if (people.list.count > 2 || people.and_others)
        return SAY(style, "bib-others", list[0].family);
    return people.list.count == 2 ? SAY(style, "bib-and", list[0].family, list[1].family)
                                  : list[0].family;
}

const char *work_year(const CitationStyle *style, const BibEntry *entry) {
    const char *year = field_text(style, entry, "year"), *date = field_text(style, entry, "date");
    if (year)
        return year;
    return date ? arena_strndup(style->arena, date, strcspn(date, "-/"))
                : SAY(style, "bib-no-date");
}

const char *work_sort_key(const CitationStyle *style, const BibEntry *entry) {
    Arena *arena = style->arena;
    People people = people_of(style, entry, "author editor");
    Buffer key = {.arena = arena};
    for (size_t i = 0; i < people.list.count; i++) {
        buffer_add(&key, collation_key(arena, style->language, people.list.items[i].family));
        buffer_add(&key,
                   collation_key(arena, style->language, full_name(arena, &people.list.items[i])));
    }
    if (!people.list.count)
        buffer_add(&key, collation_key(arena, style->language, work_short_name(style, entry)));
    const char *title = field_text(style, entry, "title");
    buffer_printf(&key, "\1%s\1%s%s", work_year(style, entry),
                  collation_key(arena, style->language, title ? title : ""), entry->key);
    return buffer_text(&key);
}

/* ---- The full reference ---- */

static void add_text(const Writer *writer, const char *text) {
    node_add_text(writer->style->arena, writer->paragraph, text);
}

static void open_part(Writer *writer) {
    if (writer->paragraph->first)
        add_text(writer, writer->in_sentence ? ", " : " ");
    writer->in_sentence = true;
}

static void end_sentence(Writer *writer) {
    if (!writer->in_sentence)
        return;
    const char *last = node_plain_text(writer->style->arena, writer->paragraph->last);
    if (!*last || !strchr(".?!", last[strlen(last) - 1]))
        add_text(writer, ".");
    writer->in_sentence = false;
}

static void add_part(Writer *writer, const char *text) {
    open_part(writer);
    add_text(writer, text);
}

static void add_value(const Writer *writer, const Attribute *value, bool italic) {
    Arena *arena = writer->style->arena;
    Node *parent = italic ? node_add(arena, writer->paragraph, NODE_EMPHASIS) : writer->paragraph;
    bibtex_add_inlines(arena, parent, value->value, value->span);
}

static bool add_field(Writer *writer, const char *names, bool italic) {
    const Attribute *found = field(writer->style, writer->entry, names);
    if (found) {
        open_part(writer);
        add_value(writer, found, italic);
    }
    return found;
}

/* Adds a field within the words of `key`, as in "vol. 3". */
static void add_phrase(Writer *writer, const char *name, const char *key) {
    const char *text = field_text(writer->style, writer->entry, name);
    if (text)
        add_part(writer, SAY(writer->style, key, text));
}

static void add_pages(Writer *writer, bool bare) {
    const char *pages = field_text(writer->style, writer->entry, "pages");
    if (!pages)
        return;
    g_autoptr(GString) range = g_string_new(pages);
    g_string_replace(range, "-", "–", 0);
    g_string_replace(range, " – ", "–", 0);
    const char *text = arena_strdup(writer->style->arena, range->str);
    const char *key = strstr(text, "–") ? "bib-pages" : "bib-page";
    add_part(writer, bare ? text : SAY(writer->style, key, text));
}

static void add_journal(Writer *writer) {
    const CitationStyle *style = writer->style;
    add_field(writer, "journal journaltitle", true);
    const char *volume = field_text(style, writer->entry, "volume");
    const char *issue = field_text(style, writer->entry, "number issue");
    if (volume)
        add_part(writer, issue ? arena_printf(style->arena, "%s(%s)", volume, issue) : volume);
    else
        add_phrase(writer, "number issue", "bib-number");
    add_pages(writer, volume);
}

static const char *editors(const CitationStyle *style, People people) {
    return SAY(style, people.list.count > 1 ? "bib-editors" : "bib-editor",
               list_people(style, people));
}

static void add_book_details(Writer *writer, const Attribute *container) {
    static const char *const kinds[] = {"phdthesis", "mastersthesis", "techreport"};
    const CitationStyle *style = writer->style;
    const BibEntry *entry = writer->entry;
    if (container) {
        add_part(writer, arena_printf(style->arena, "%s ", SAY(style, "bib-in")));
        add_value(writer, container, true);
    }
    People people = field(style, entry, "author") ? people_of(style, entry, "editor") : (People){0};
    if (people.list.count)
        add_part(writer, editors(style, people));
    if (!add_field(writer, "type", false) && text_is_one_of(entry->type, kinds, COUNT_OF(kinds)))
        add_part(writer, SAY(style, arena_printf(style->arena, "bib-%s", entry->type)));
    add_phrase(writer, "edition", "bib-edition");
    add_field(writer, "series", false);
    add_phrase(writer, "volume", "bib-volume");
    add_phrase(writer, "number", "bib-number");
    add_phrase(writer, "chapter", "bib-chapter");
    add_pages(writer, false);
    end_sentence(writer);
    add_field(writer, "publisher school institution organization", false);
    add_field(writer, "address location", false);
}

/* An address is no TeX, but exporters escape it all the same. */
static const char *field_address(const Writer *writer, const char *name) {
    const Attribute *found = field(writer->style, writer->entry, name);
    if (!found)
        return NULL;
    Buffer address = {.arena = writer->style->arena};
    for (const char *at = found->value; *at; at++) {
        if (text_starts_with(at, "\\url{"))
            at += strlen("\\url");
        if (!strchr("\\{} \t\n", *at))
            buffer_add_char(&address, *at);
    }
    return buffer_text(&address);
}

static void add_address(Writer *writer) {
    Arena *arena = writer->style->arena;
    const char *doi = field_address(writer, "doi"), *address = field_address(writer, "url");
    const char *eprint = field_address(writer, "eprint");
    const char *archive = field_address(writer, "archiveprefix eprinttype");
    if (doi)
        address =
            text_starts_with(doi, "http") ? doi : arena_printf(arena, "https://doi.org/%s", doi);
    if (!address && eprint && archive && g_ascii_strcasecmp(archive, "arxiv") == 0)
        address = arena_printf(arena, "https://arxiv.org/abs/%s", eprint);
    if (!address)
        return;
    open_part(writer);
    bool is_on_web = text_starts_with(address, "http://") || text_starts_with(address, "https://");
    Node *link = node_add(arena, writer->paragraph, is_on_web ? NODE_LINK : NODE_TEXT);
    link->text = address;
    if (is_on_web)
        node_add_text(arena, link, address);
}

void work_describe(const CitationStyle *style, const BibEntry *entry, const char *year,
                   Node *paragraph) {
    Writer writer = {style, entry, paragraph, false};
    People people = people_of(style, entry, "author editor");
    bool in_journal = field(style, entry, "journal journaltitle");
    const Attribute *container =
        text_equal(entry->type, "book") ? NULL : field(style, entry, "booktitle");
    bool stands_alone = !in_journal && !container;
    if (people.list.count)
        add_part(&writer, field(style, entry, "author") ? list_people(style, people)
                                                        : editors(style, people));
    else if (!add_field(&writer, "title", stands_alone))
        add_part(&writer, entry->key);
    add_text(&writer, arena_printf(style->arena, " (%s)", year));
    end_sentence(&writer);
    if (people.list.count)
        add_field(&writer, "title", stands_alone);
    end_sentence(&writer);
    if (in_journal)
        add_journal(&writer);
    else
        add_book_details(&writer, container);
    end_sentence(&writer);
    add_field(&writer, "howpublished", false);
    end_sentence(&writer);
    add_field(&writer, "note", false);
    end_sentence(&writer);
    add_address(&writer);
}

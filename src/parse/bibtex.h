/* BibTeX files: their entries, and the TeX and the names in their fields. */
#pragma once

#include "doc/node.h"
#include "world/world.h"

#include <glib.h>

typedef struct {
    const char *type; /* in lower case: "article" */
    const char *key;
    Span span;         /* of the key */
    Attributes fields; /* names in lower case; values as TeX, with @string abbreviations put in */
} BibEntry;

typedef struct {
    GHashTable *entries;       /* BibEntry by key */
    GHashTable *abbreviations; /* @string; one file's hold in the next */
    size_t size;               /* of all values so far */
} Bibliography;

Bibliography *bibliography_new(Arena *arena);

/* Adds a file's entries. A faulty one is reported and the rest are still read. */
void bibtex_parse(const Context *context, Bibliography *bibliography, const Source *source);

/* A field that is not empty, of the entry or else of the one that it cross-references; or NULL. */
const Attribute *bibtex_field(const Bibliography *bibliography, const BibEntry *entry,
                              const char *name);

/* Appends TeX to `parent` as inlines: accents, dashes, quotes, font changes and formulas. An
 * unknown command gives way to its argument, or stands for its own name if it has none. */
void bibtex_add_inlines(Arena *arena, Node *parent, const char *tex, Span typed_at);
const char *bibtex_plain_text(Arena *arena, const char *tex);

/* Plain text; a part that is missing is "". */
typedef struct {
    const char *given, *family, *suffix;
} Person;

typedef struct {
    VEC(Person) list;
    bool and_others;
} People;

/* Reads "Knuth, Donald E. and John von Neumann and {The GNU Project} and others". */
People bibtex_people(Arena *arena, const char *tex);

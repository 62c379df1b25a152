/* A book in one language as its author wrote it: settings and chapters. */
#pragma once

#include "base/language.h"
#include "doc/node.h"
#include "doc/yaml.h"

typedef struct {
    const char *name;
    const char *value; /* as typed */
    Span span;         /* none for one from the command line */
    bool varied;       /* set by -P or a worksheet, and not by book.yaml */
} Parameter;

typedef VEC(Parameter) Parameters;

typedef struct {
    const char *path;
    Span span; /* where book.yaml names it */
} NamedFile;

typedef VEC(NamedFile) NamedFiles;

/* book.yaml. Lists are empty and pointers NULL unless a comment gives a default. */
typedef struct {
    const char *title; /* default: the first chapter's title */
    const char *subtitle;
    Strings authors;
    const char *date;
    const char *lang; /* a tag such as "pt-BR"; default "en" */
    const Language *language;
    Parameters parameters;
    NamedFiles bibliographies, filters;
    const Yaml *macros; /* a map from TeX command names to their definitions */
    const Yaml *page;   /* a map that overrides templates/page.yaml */
    struct {
        const char *text, *sans, *code, *math; /* family names; type/ has the defaults */
    } fonts;
} Settings;

typedef enum {
    CHAPTER_NUMBERED,
    CHAPTER_UNNUMBERED, /* index.md, or a title with {.unnumbered} or {-} */
    CHAPTER_APPENDIX,
    CHAPTER_GENERATED, /* the bibliography, the index, the verification record */
} ChapterKind;

struct Chapter {
    ChapterKind kind;
    const Source *source; /* NULL if generated */
    const char *stem;     /* "02-xor", "part/x": its page is STEM.html */
    const char *part;     /* the title of the part that opens with this chapter, or NULL */
    bool is_untranslated; /* it stands in a translation for the lack of one of its own */
    const char *lang;
    const Language *language;
    const Yaml *front_matter; /* a map, or NULL */
    Node *root;               /* a document whose first child is the title, a level-1 heading */
    const char *part_label;   /* resolve/: "Part II", if `part` is set */
};

typedef VEC(Chapter *) Chapters;

typedef struct {
    Settings settings;
    Chapters chapters;
} Manuscript;

/* Appends a chapter that holds only its title. If `stem` is taken, it gets a number. */
Chapter *chapter_generate(Arena *arena, Manuscript *manuscript, const char *stem,
                          const char *title);

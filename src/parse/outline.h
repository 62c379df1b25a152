/* book.yaml: the settings, and which files make up the book. Every key has a default. */
#pragma once

#include "doc/manuscript.h"
#include "world/world.h"

typedef struct {
    NamedFile file;
    const char *stem;
    const char *part; /* the title of the part that opens here, or NULL */
    bool is_appendix;
} OutlineEntry;

typedef struct {
    Settings settings;
    const char *folder; /* below chapters/ and the output folder: the language's tag as typed */
    Span span;
    const Yaml *parts; /* a list of the parts' titles, or NULL */
} Translation;

typedef struct {
    Settings settings;
    VEC(OutlineEntry) entries;
    VEC(Translation) translations;
} Outline;

Outline outline_load(const Context *context);

/* Reads the chapters in the book's own language. */
Manuscript manuscript_load(const Context *context, const Outline *outline);

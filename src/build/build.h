/* The one way through: read, tangle, run, verify, resolve, weave. Nothing here touches the output
 * folder, so checking, previewing and publishing all build the same way. */
#pragma once

#include "pdf/hyphenation.h"
#include "resolve/book.h"
#include "run/run.h"
#include "verify/verify.h"

typedef enum { FORMAT_HTML = 1, FORMAT_PDF = 2, FORMAT_PNG = 4, ALL_FORMATS = 7 } Format;

typedef struct {
    unsigned formats; /* Format bits; none for a check */
    Profile profile;
    Parameters parameters; /* from the command line */
    const char *lang;      /* the one language to build, or NULL for all */
    Editions neighbours;   /* already in the output folder, for the pages to link to */
    bool strict;
    bool keep_going; /* weave a draft even if there are errors */
    RunOptions run;
} BuildOptions;

typedef struct {
    Manuscript manuscript;
    const Chunks *chunks;
    Coverage coverage;
    RunReport run;
    Book book;
} BuiltEdition;

typedef struct {
    size_t chapters, ran, cached;
    Coverage coverage;
} BuildSummary;

typedef struct {
    VEC(BuiltEdition *) editions;
    Strings langs;          /* all that the book has, built or not */
    Hyphenator *hyphenator; /* for all its PDFs, if it has any */
    const Words *words;
    Output *output;
    bool woven; /* `output` holds a whole book or draft */
    BuildSummary summary;
} Build;

Build build_book(const Context *context, const BuildOptions *options);

/* Only tangles: every file= of the book. */
Output *build_tangled_files(const Context *context);

/* Only runs, and rewrites outdated claims and output blocks. Gives the number of changes. */
size_t build_update(const Context *context, const BuildOptions *options);

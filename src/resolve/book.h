/* The finished book that both writers read. Nothing in it is left to count, format or look up:
 * references are links with their text, and the bibliography, the index and the verification
 * record are chapters like any other. */
#pragma once

#include "doc/manuscript.h"
#include "resolve/words.h"

typedef enum {
    PROFILE_DEFAULT, /* solutions are folded in HTML, and at the back of the PDF */
    PROFILE_STUDENT, /* the tree holds no solutions */
    PROFILE_TEACHER, /* solutions stand open, in place */
} Profile;

/* The book in one of its languages. */
typedef struct {
    const char *lang;
    const char *name;   /* in that language: "Русский" */
    const char *folder; /* in the output folder: "" for the original, "ru" for a translation */
    Strings stems;      /* of its chapters */
} Edition;

typedef VEC(Edition) Editions;

typedef struct {
    Settings settings;
    Chapters chapters;
    const Words *words;
    Profile profile;
    Nodes contents;     /* the headings of levels 1 to 3 outside divs, in order */
    Nodes solutions;    /* the solution divs, in order */
    Editions editions;  /* all that this build writes, this one too */
    const char *folder; /* this edition's */
    bool has_pdf;       /* book.pdf lies beside the pages */
    bool is_sheet;      /* a worksheet: no title page, contents or chapter numbers */
    struct Labs *labs;  /* set by lab/; NULL if no lab has controls */
} Book;

/* Classes that resolve/ gives to nodes, for writers to style:
 *
 *   link .reference     made from @fig-x; its text is the label
 *   link .citation      goes to an entry of the bibliography
 *   link .locator       in the index; its text is a section number, and print shows a page instead
 *   div .inactive       from lab/: a .when that the default parameters do not show
 *   div .bibliography   a paragraph for each work
 *   div .index          a paragraph for each entry, and headings between groups */

/* Starter code: what is left of a listing without the lines from a comment "BEGIN SOLUTION" to a
 * comment "END SOLUTION", or between other spellings of the two. */
#pragma once

#include "base/source.h"

typedef struct {
    const char *text;    /* each region is one comment that says `prompt`; NULL if there is none */
    const char *problem; /* NULL, or what is wrong with the marker at `problem_offset` */
    size_t problem_offset;
} Starter;

/* A region that never ends is blanked to the end, so that a slip reveals nothing. */
Starter starter_code(Arena *arena, const char *code, const char *prompt);

/* The same for `code` that was cut from a file at `place`, where a region may reach beyond it. */
Starter starter_excerpt(Arena *arena, const char *code, Span place, const char *prompt);

/* The labels of lettered lists, as the parts of an exercise have them: a. b) (c) (iv), in any
 * alphabet. A wrapped line of prose may start the same way, so the lines around it decide. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum { DEEPEST_LETTERING = 8 };

/* What the lines so far have left under way. It starts zeroed. */
typedef struct {
    struct {
        size_t indent;
        char closing; /* of its labels: '.' or ')' */
    } open[DEEPEST_LETTERING];
    size_t depth;
    bool in_paragraph; /* the last line had text, which the next may continue */
    bool after_item;   /* and it started an item of any list */
    const char *prose; /* a line ahead that rules out a list among those before it */
} Lettering;

/* Takes each line that is not code, in order. Gives the length of the label that follows the
 * line's prefix, without the space after it; or 0. */
size_t lettering_next(Lettering *lettering, const char *line);

/* The labels of lettered lists, as the parts of an exercise have them: a. b) (c) (iv), in any
 * alphabet. Prose may start a line the same way, so a label counts only in its sequence. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* What the lines so far have left under way. It starts zeroed. */
typedef struct {
    uint32_t letter; /* the latest, or 0 */
    char closing;    /* what followed it */
    int roman;       /* the latest number, or 0 */
    enum { AFTER_BREAK, AFTER_COLON, AFTER_PROSE } place;
} Lettering;

/* Takes each line that is not code, in order. Gives the length of the label that follows the
 * line's prefix, without the space after it; or 0. */
size_t lettering_next(Lettering *lettering, const char *line);

/* The labels of lettered lists, as the parts of an exercise have them: a. b) (c) (iv), in any
 * alphabet. Prose may start a line the same way, so a label counts only in its sequence. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The lists that are under way. Zeroed, there are none. */
typedef struct {
    uint32_t letter; /* the latest, or 0 */
    char closing;    /* what followed it */
    int roman;       /* the latest number, or 0 */
} Lettering;

/* The length of the label that `content` starts with, without the space after it; or 0.
 * `may_open` says that a list's first item may stand on this line. */
size_t lettering_next(Lettering *lettering, const char *content, bool may_open);

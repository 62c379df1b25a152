/* The labels that a cross-reference can name: sec-x, fig-x and so on, or fig:x as in LaTeX. */
#pragma once

typedef enum {
    LABEL_NONE,
    LABEL_SECTION,
    LABEL_FIGURE,
    LABEL_EQUATION,
    LABEL_TABLE,
    LABEL_LISTING,
    LABEL_EXERCISE,
    LABEL_KIND_COUNT,
} LabelKind;

/* The kind that `id` starts with, in any letter case. `id` may be NULL. */
LabelKind label_kind(const char *id);

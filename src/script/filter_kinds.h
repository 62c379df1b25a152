/* The kinds of node as filters know them. Names follow Pandoc's where it has the same kind. */
#pragma once

#include "doc/node.h"

/* What a kind of node may hold, and likewise where one may stand. */
typedef enum {
    CONTENT_NONE,
    CONTENT_BLOCKS,
    CONTENT_INLINES,
    CONTENT_ITEMS,
    CONTENT_ROWS,
    CONTENT_CELLS,
    CONTENT_DOCUMENT,
} Content;

typedef struct {
    const char *tag; /* NULL for a kind that filters never meet */
    Content place, content;
    bool has_caption;
    bool is_parsed; /* only Markdown can make one, though a filter may change or copy it */
} FilterKind;

enum { FILTER_KIND_COUNT = NODE_CITATION + 1 };

/* By NodeKind. */
extern const FilterKind filter_kinds[FILTER_KIND_COUNT];

/* In the order of Alignment and of Task, each ended by NULL. */
extern const char *const alignment_names[], *const task_names[];

/* False if no kind has this tag. */
bool filter_kind_find(const char *tag, NodeKind *kind);
/* The tag that `word` is a slip for, or NULL. */
const char *filter_kind_nearest(const char *word);

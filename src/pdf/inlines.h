/* Inline nodes into a paragraph. */
#pragma once

#include "pdf/paragraph.h"

/* Adds the children of `parent`. A display formula among them flushes the paragraph. */
void add_inlines(Paragraph *paragraph, Look look, const Node *parent);

/* How code looks within text. */
Look look_of_code(Look around);
/* Smaller and raised, or lowered if `direction` is negative. */
Look look_of_script(Look around, int direction);
Look look_of_link(Column column, Look around, const Node *target, const char *address);

/* Acts on a tag of the author's raw HTML, and returns the look of what follows it among its
 * siblings. `open` keeps track of their tags, and starts zeroed. */
typedef struct {
    const char *name;
    const Look *outside;
    long next_number; /* of an <ol> */
} OpenTag;

typedef VEC(OpenTag) OpenTags;

const Look *add_html_tag(Paragraph *paragraph, OpenTags *open, const Look *look, const Node *tag);
/* Whether line ends are kept at this point, as within <pre>. */
bool html_keeps_lines(const OpenTags *open);

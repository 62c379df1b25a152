/* The state shared by the files that turn cmark's tree into ours.
 *
 * cmark's inline positions are unreliable, so a cursor follows its tree through the masked text
 * and finds where each piece was typed. */
#pragma once

#include "doc/node.h"
#include "parse/mask.h"

/* Or cmark would define NODE_TEXT and its kin as its own constants. */
#define CMARK_NO_SHORT_NAMES
#include <cmark-gfm.h>

typedef struct {
    const Context *context;
    Arena *arena;
    Masked masked;
    const char *folder;  /* that paths are relative to */
    const bool *is_code; /* by line of the original text */
    uint32_t cursor;     /* in the masked text */
    int depth;

    struct Footnote {
        cmark_node *definition;
        Node *first_citation;
    } * footnotes; /* by cmark's number, from 1 */
    size_t footnote_count;
} Reader;

/* blocks.c */
void read_blocks(Reader *reader, cmark_node *from, Node *parent);
/* Goes one level deeper, or reports the limit and gives false. Undo with `depth--`. */
bool enter(Reader *reader, Span span);
/* Where a block starts in the masked text. */
uint32_t block_start(const Reader *reader, cmark_node *block);

/* inlines.c */
void read_inlines(Reader *reader, cmark_node *from, Node *parent);
/* Moves the cursor past `text` and gives the place where it was typed. */
Span follow(Reader *reader, const char *text, size_t length);
/* Adds text that may hold masks. `open` is `container` or a span opened in it; so is the result. */
Node *read_text(Reader *reader, const char *text, Node *container, Node *open);
/* Makes `node` show the image or script at `address`. */
void set_figure(Reader *reader, Node *node, const char *address);

/* fence.c */
Node *read_code_block(Reader *reader, cmark_node *block, Span span);

/* raw_html.c */
Node *read_tag(Reader *reader, const char *text, size_t length);
void read_html_block(Reader *reader, const char *text, Node *block);

/* divs.c */
/* Opens or closes a div in `container`. Gives the node that the next blocks belong in. */
Node *read_div_fence(Reader *reader, Span fence, Node *container, Node *open);
/* The div that a line such as !!! note "Title" stands for. */
Node *read_box_head(Reader *reader, Span head);
/* Turns GitHub's "> [!NOTE]" into a callout. */
void read_alert(Reader *reader, Node *quote);

/* captions.c */
/* Makes a caption of the first of these attributes that `node` has. */
void read_caption_attribute(Reader *reader, Node *node);
/* Whether a paragraph starts like a table's caption. */
bool is_table_caption(const Node *paragraph);
/* Joins the children of `parent` that belong together: captions, figures and output blocks. */
void join_blocks(Reader *reader, Node *parent);
/* Gives each picture its alternative text, once it is known which are figures. */
void settle_images(Reader *reader, Node *root);

/* slips.c */
/* Reports what was probably meant as a value, a footnote or text, but was not read as one. */
void report_slips(const Reader *reader, const Node *root);
/* Reports the footnotes and values that cmark has left out of the document. */
void report_dropped(const Reader *reader);
/* The same for a table's row, given as its line of the masked text. */
void report_surplus_cells(const Reader *reader, Span row, size_t columns);

/* Markdown into nodes. Any thread may call these functions. */
#pragma once

#include "doc/node.h"
#include "world/world.h"

/* A document node for the Markdown in `span`, which starts at the start of a line. Paths in it
 * are relative to the source's folder. */
Node *markdown_parse(const Context *context, Span span);

/* Appends the inlines of `text`, such as a caption, to `parent`. If `typed_at` spells exactly
 * that text, they get their true places, and otherwise all get `typed_at`. */
void markdown_parse_inlines(const Context *context, Node *parent, const char *text, Span typed_at);

/* Gives one place to all of a tree whose text stands in no file. `root` may be NULL. */
void place_all_at(Node *root, Span span);

/* What attributes mean, for whoever changes them after parsing. */
DivKind div_kind(const Attributes *attributes);
void code_block_apply_options(const Context *context, Node *block);

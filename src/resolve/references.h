/* Cross-references and links between chapters. */
#pragma once

#include "resolve/book.h"

#include <glib.h>

/* Turns each @label into a link with its text, and points links to chapters and #anchors at their
 * nodes. Reports those that lead nowhere. Numbers and anchors must be set.
 * `formulas` comes from formulas_resolve. */
void references_resolve(const Context *context, Book *book, GHashTable *formulas);

/* The file that a link names, decoded and without "?…" or "#…"; NULL unless it is relative. */
const char *link_file(Arena *arena, const Node *link);

/* Numbers and labels: "2.1", "Figure 2.1". */
#pragma once

#include "doc/labels.h"
#include "resolve/book.h"

/* Numbers the chapters, parts, sections, captioned or labelled blocks and footnotes, and pairs
 * each solution with its exercise. */
void number_book(const Context *context, Book *book);

/* The key of the word for what `node` is: "chapter", "figure", … */
const char *counted_word(const Node *node);

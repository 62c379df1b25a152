/* The web book. */
#pragma once

#include "resolve/book.h"
#include "world/output.h"

/* Adds index.html, a page for each chapter, and their styles, scripts, fonts and search index.
 * The files of figures and code are added by build/. */
void html_write(const Context *context, const Book *book, Output *output);

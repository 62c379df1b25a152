/* The files that show a book's figures outside the PDF. */
#pragma once

#include "resolve/book.h"
#include "world/output.h"

/* Adds each figure's `file` and `dark_file`: drawings as SVG in each layout, and images as they
 * are. */
void figure_files_for_pages(const Context *context, const Book *book, Output *output);

/* Adds each drawing as a PNG file for slides, named like its SVG file. */
void figure_files_for_slides(const Context *context, const Book *book, Output *output);

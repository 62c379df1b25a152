/* Worksheets: one chapter, built once for each student with other parameters. */
#pragma once

#include "build/build.h"
#include "parse/class_list.h"

#define KEY_FILE "key.pdf"

enum { MOST_VARIANTS = 1000 };

typedef struct {
    const char *path; /* of the sheet, in the book */
    size_t count;     /* of numbered variants, or 0 for one for each of: */
    ClassList list;
} SheetOrder;

/* A PDF without solutions for each variant, and key.pdf with all of them solved. A variant's
 * parameter `seed` is its number, or follows from its student's name. The sheet may use the
 * settings, chunks and files of the book around it. */
Build build_sheets(const Context *context, const BuildOptions *options, const SheetOrder *order);

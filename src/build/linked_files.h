/* Links to files: to those of the book's folder, which are published with it, and to weft's own. */
#pragma once

#include "build/build.h"

/* Reports each relative link of a resolved edition that leads to no file. Points the links to the
 * book's own files at copies below files/, which join the build's output if `copy` is set. */
void linked_files_add(const Context *context, const Build *build, const Book *book, bool copy);

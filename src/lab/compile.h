/* Makes labs live. */
#pragma once

#include "lab/lab.h"

typedef VEC(const Book *) Books;

/* Gives the labs of all editions their WebAssembly modules and views, each distinct module being
 * compiled once and cached. Without the tools, warns and leaves them static; so too a
 * lab whose module would hold a solution. */
void labs_compile(const Context *context, const RunOptions *options, Books books);

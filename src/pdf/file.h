/* Finished pages into the bytes of a PDF file. */
#pragma once

#include "pdf/sections.h"

/* `layout` has the page of every anchor, and sets the page numbers. */
Bytes file_write(const Context *context, Layout *layout, const Sections *sections);

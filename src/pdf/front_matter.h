/* The title page, the contents, and the pages that open parts. */
#pragma once

#include "pdf/sections.h"

void set_title_page(Column column);
void set_part_page(Column column, const Chapter *first_chapter);
void set_contents(Column column, Entries entries);

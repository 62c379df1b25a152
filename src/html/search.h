/* What the search box looks through: the plain text of each section. The reader's browser folds
 * case and accents, so the build only copies text. */
#pragma once

#include "html/page.h"

/* Adds `[address, chapter, section, text],` in JSON for each section of the page's chapter. */
void search_add_entries(Buffer *out, const Page *page);

/* The script that hands the entries of all pages to the search box. */
Bytes search_index(Arena *arena, const Bytes *entries, size_t count);

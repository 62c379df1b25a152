/* A draft shows each error where it stands. */
#pragma once

#include "resolve/book.h"

/* Puts a problem node after the block of each error so far. One that lies in no chapter goes to
 * the top of the first, unless it lies in another translation. */
void draft_mark_errors(const Context *context, Book *book);

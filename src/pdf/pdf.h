/* The printed book. */
#pragma once

#include "pdf/hyphenation.h"
#include "resolve/book.h"

/* The bytes of the PDF file, in the context's arena: the same for the same book. */
Bytes pdf_write(const Context *context, const Book *book, Hyphenator *hyphenator);

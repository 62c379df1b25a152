/* Images and drawings: their sizes, their alternative text and their files in the output. */
#pragma once

#include "resolve/book.h"

void pictures_resolve(const Context *context, Book *book);

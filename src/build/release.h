/* A book in its output folder: building it there, and asking whether it still holds. */
#pragma once

#include "build/build.h"

/* Builds the book, unless the folder already holds it, and publishes it with its ledgers. After
 * an error the folder stays as it was, unless a draft was asked for. */
BuildSummary release_book(const Context *context, const BuildOptions *options, const char *folder);

/* Reports each number in the folder's ledgers that `build` does not reproduce. */
void release_check(const Context *context, const BuildOptions *options, const Build *build,
                   const char *folder);

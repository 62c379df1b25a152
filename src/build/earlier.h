/* What builds for other formats or languages have left in an output folder and is still current. */
#pragma once

#include "build/build.h"
#include "world/publish.h"

/* The maker of a book's files, in the manifest. */
#define BOOK_MAKER "build"

typedef struct {
    EarlierBuilds files; /* for each edition of each such build */
    Editions on_web;     /* those of the editions whose pages lie in the folder, without names */
} Earlier;

Earlier earlier_builds(const Context *context, const BuildOptions *options, const char *folder);

/* What an earlier build read and wrote. While all that it read is unchanged, what it wrote is up
 * to date, and the same build need not be made again. */
#pragma once

#include "build/build.h"
#include "world/publish.h"

typedef struct {
    BuildSummary summary;
    bool quiet;      /* the build had no warning that would have to be repeated */
    Digest ledgers;  /* of the ledgers that it left in the output folder */
    Strings folders; /* its editions' */
    PublishedFiles files;
} Stamp;

/* Records a build that has just been made in this context's world. */
void stamp_save(const Context *context, const BuildOptions *options, const Stamp *stamp);

/* The last build with these options, if all that it read is still the same. */
bool stamp_load(const Context *context, const BuildOptions *options, Stamp *stamp);

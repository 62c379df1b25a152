/* What an earlier build read and wrote. While all that it read is unchanged, what it wrote is up
 * to date, and the same build need not be made again. */
#pragma once

#include "build/build.h"
#include "world/publish.h"

typedef struct {
    BuildSummary summary;
    Inputs inputs;
    Diagnostics *reports; /* its notes and warnings, which every such build must repeat */
    Digest ledgers;       /* of the ledgers that it left in the output folder */
    Strings folders;      /* its editions' */
    PublishedFiles files;
} Stamp;

void stamp_save(const Context *context, const BuildOptions *options, const Stamp *stamp);

/* The last build with these options, if the cache has it. */
bool stamp_load(const Context *context, const BuildOptions *options, Stamp *stamp);

/* The paths of the stamp's inputs that have changed since, up to `most` of them. */
Strings stamp_changes(const Context *context, const Stamp *stamp, size_t most);

/* The live preview: builds the web book in memory whenever one of its inputs changes. */
#pragma once

#include "build/build.h"
#include "serve/server.h"

/* Told of each build that was not overtaken by a newer edit. `context` holds its reports. */
typedef void PreviewListener(const Context *context, const BuildSummary *summary, int64_t started);

/* Returns only if it cannot go on, having reported why. */
void preview_run(const Context *context, const BuildOptions *options, Server *server,
                 PreviewListener *listener);

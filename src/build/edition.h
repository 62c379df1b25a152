/* The stages that one manuscript passes through, from its tree to its Book. */
#pragma once

#include "build/build.h"

/* Filters, tangles and runs. The chapters in `lenders` only lend their chunks and files. */
void edition_run(const Context *context, const BuildOptions *options, Chapters lenders,
                 BuiltEdition *edition);

/* Draws, verifies and resolves an edition that has run, and adds its code/ to `output`. */
void edition_resolve(const Context *context, const BuildOptions *options, BuiltEdition *edition,
                     Output *output);

void add_tangled_files(const Chunks *chunks, Output *output);
void summary_add(BuildSummary *summary, const BuiltEdition *edition);

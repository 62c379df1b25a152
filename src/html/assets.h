/* The files under assets/ that come from templates. */
#pragma once

#include "world/output.h"

/* All stylesheets as one: the built-in ones or the book's replacements, then the book's others. */
const char *assets_styles(const Context *context);
/* All scripts, likewise. */
const char *assets_scripts(const Context *context);

/* Copies the book's templates/assets/. */
void assets_copy(const Context *context, Output *output);

/* Adds the built-in files of a folder such as "templates/lab/", or the book's own in their place.
 */
void assets_add_folder(const Context *context, Buffer *out, const char *folder);

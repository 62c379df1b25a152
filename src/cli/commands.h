/* One function for each command. Each prints what it has to say and gives the exit status. */
#pragma once

#include "cli/arguments.h"

/* Below the book's folder; each worksheet has a folder of its own in it. */
#define SHEETS_FOLDER "book/sheets"

int command_new(const Context *context, const Arguments *arguments);
int command_build(const Context *context, const Arguments *arguments);
int command_check(const Context *context, const Arguments *arguments);
int command_update(const Context *context, const Arguments *arguments);
int command_tangle(const Context *context, const Arguments *arguments);
int command_sheets(const Context *context, const Arguments *arguments);
int command_serve(const Context *context, const Arguments *arguments);
int command_clean(const Context *context, const Arguments *arguments);

/* What -o names, or else `usual` in the book's folder. Reports and gives NULL if `usual` is a
 * symbolic link, since then the book, not the user, would choose where weft writes. */
const char *output_folder(const Context *context, const Arguments *arguments, const char *usual);

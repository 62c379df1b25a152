#include "cli/commands.h"

#include "base/owned.h"
#include "cli/console.h"
#include "world/disk.h"
#include "world/embedded.h"

#include <stdio.h>
#include <string.h>

#define STARTER "src/cli/embedded/"

static const char *destination(Arena *arena, const char *folder, const char *starter_file) {
    const char *name = starter_file + strlen(STARTER);
    /* Under its real name, the file would rule weft's own repository. */
    return arena_printf(arena, "%s/%s%s", folder, strcmp(name, "gitignore") ? "" : ".", name);
}

int command_new(const Context *context, const Arguments *arguments) {
    Arena *arena = context->arena;
    Strings files = embedded_list(arena, STARTER);
    for (size_t i = 0; i < files.count; i++) {
        const char *path = destination(arena, arguments->path, files.items[i]);
        if (g_file_test(path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK)) {
            add_hint(report(context->diagnostics, SEVERITY_SETUP, (Span){0}, "'%s' already exists",
                            path),
                     "name a new or empty folder");
            return console_report(context);
        }
    }
    for (size_t i = 0; i < files.count; i++) {
        const char *path = destination(arena, arguments->path, files.items[i]);
        const char *problem = disk_create(arena, path, embedded_file(files.items[i]));
        if (problem) {
            report(context->diagnostics, SEVERITY_SETUP, (Span){0}, "cannot write '%s': %s", path,
                   problem);
            return console_report(context);
        }
    }
    fprintf(stderr, "Made a book. Build it with: weft build %s\n",
            strpbrk(arguments->path, " '\"") ? owned(arena, g_shell_quote(arguments->path))
                                             : arguments->path);
    return EXIT_FINE;
}

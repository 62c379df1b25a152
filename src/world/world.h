/* The only way to read a file. The world remembers all that a build asked for, which makes its
 * list of inputs complete, and it answers the same question the same way for a whole build.
 *
 * A book's paths are relative to its folder and cannot leave it, by ".." or by a symbolic link,
 * nor reach a hidden file in it.
 * Any thread may call these functions; what they return lives as long as the world's arena. */
#pragma once

#include "base/diagnostics.h"
#include "base/vec.h"
#include "world/digest.h"

typedef struct World World;

/* What every stage works with. A worker thread copies it and puts in its own arena. */
typedef struct {
    Arena *arena;
    World *world;
    Diagnostics *diagnostics;
    size_t jobs; /* how many threads or programs may run at once */
} Context;

static inline bool has_errors(const Context *context) {
    return diagnostics_count(context->diagnostics, SEVERITY_ERROR) > 0;
}

typedef struct {
    Bytes bytes;         /* followed by a NUL */
    Digest digest;       /* of the bytes; zero if there is a problem */
    const char *problem; /* NULL, or why there are no bytes: "No such file or directory" */
    bool missing;        /* the problem is only that nothing is there */
} File;

/* `root` is the book's folder. */
World *world_new(Arena *arena, const char *root);
/* The book's folder as an absolute path without symbolic links. */
const char *world_root(const World *world);

/* Says that nobody wants the build's results any more, so that long work may stop early. Asking is
 * safe in a signal handler. */
void world_abandon(World *world);
bool world_is_abandoned(const World *world);

/* A file of the book. Never NULL. */
const File *world_read(World *world, const char *path);
/* A file outside the book that weft or its user chose, such as a font. Never for a path that a
 * book supplies. */
const File *world_read_system(World *world, const char *absolute_path);

/* Makes an input of a file that a library or a child process reads, without keeping its bytes, and
 * gives its digest. A path that ends in "/" stands for the names in that folder. */
Digest world_note_system(World *world, const char *absolute_path);
/* The absolute path that the shell would run for `name`, or NULL. Each place tried is an input. */
const char *world_find_program(World *world, Arena *arena, const char *name);

/* The names in a folder of the book, sorted, without hidden ones. Those of folders end in "/". */
Strings world_list(World *world, const char *folder);
/* The paths of all files in and below a folder of the book, sorted. */
Strings world_list_tree(World *world, const char *folder);

/* A UTF-8 text file of the book. If there is none, reports why at `asked_at` and gives NULL. */
const Source *world_source(const Context *context, const char *path, Span asked_at);

/* The same for a file that the user named on the command line, wherever it lies. */
const Source *world_user_source(const Context *context, const char *path);

/* "templates/NAME" from the book, or else the built-in one. NULL if neither exists. */
const Source *world_template(const Context *context, const char *name);

typedef enum { INPUT_FILE, INPUT_SYSTEM_FILE, INPUT_FOLDER } InputKind;

typedef struct {
    InputKind kind;
    const char *path;
    Digest digest; /* of a file's bytes or a folder's names; zero if there was none */
} Input;

typedef VEC(Input) Inputs;

/* All that was asked for so far, files that were missing too. */
Inputs world_inputs(World *world, Arena *arena);
/* Whether an input is still the same on the disk. Asking does not make it an input. */
bool world_has_input(const World *world, Input input);

/* Named chunks and files, gathered from all chapters in book order. */
#pragma once

#include "doc/manuscript.h"
#include "world/output.h"

typedef struct Chunks Chunks;

/* One line of expanded code. */
typedef struct {
    const char *indent; /* what the enclosing <<references>> add; "" for an empty line */
    const char *text;   /* not NUL-terminated, and without its line end */
    size_t length;
    const Node *block; /* the code block that it comes from */
    Span span;         /* where `text` was typed */
} CodeLine;

typedef VEC(CodeLine) CodeLines;

/* Loads the text of each include= block, gathers chunks and files, and reports unknown names,
 * cycles and bad paths. */
Chunks *chunks_collect(const Context *context, Manuscript *manuscript);

/* Appends the lines of a cell, chunk or file block, references expanded. False if a fault, already
 * reported, leaves them incomplete. */
bool chunks_expand(const Context *context, const Chunks *chunks, const Node *block,
                   CodeLines *lines);

typedef struct {
    const char *path;
    CodeLines lines;
    const char *text;
    bool complete; /* false if a reported fault left something out */
} TangledFile;

typedef VEC(TangledFile) TangledFiles;

/* Every file=, expanded, in order of first appearance. */
const TangledFiles *chunks_files(const Chunks *chunks);

/* The blocks that make up the chunk or else the file with this name, in book order. */
Nodes chunks_parts(const Chunks *chunks, const char *name);

/* A <<name>> alone on its line. */
typedef struct {
    const char *name;
    uint32_t start, length; /* in the block's `text`, brackets included */
} ChunkReference;

typedef VEC(ChunkReference) ChunkReferences;

/* The references of a block, in order. One with include= or the class .verbatim has none. */
ChunkReferences chunk_references(Arena *arena, const Node *block);

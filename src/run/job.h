/* A program with all that it is made from and all that it may read. The compiler and the program
 * are given copies of these files and no others, so the cache's keys cannot miss one. */
#pragma once

#include "run/options.h"
#include "tangle/program_text.h"

/* Where the program's text lies for the compiler, out of the way of the book's own files. */
#define PROGRAM_FOLDER ".weft"
#define PROGRAM_PATH PROGRAM_FOLDER "/chapter.c"

typedef struct {
    const char *path; /* relative to the book */
    Bytes bytes;
    Digest digest;
    const Cell *code; /* NULL for data */
    bool is_source;   /* it is compiled by itself, rather than included */
} JobFile;

typedef VEC(JobFile) JobFiles;

typedef struct Job {
    const Program *program;
    Options options;
    JobFiles code, data;
    ProgramText text;
} Job;

/* What a manuscript's jobs are made from, besides the book's files. */
typedef struct {
    const Chunks *chunks;
    const Parameters *parameters;
    bool any_flags; /* not only the harmless ones */
} Supplies;

/* NULL if a fault, now or earlier reported, keeps the program from being compiled. */
const Job *job_prepare(const Context *context, const Supplies *supplies, const Program *program,
                       TextPurpose purpose);

/* Of their paths and their bytes. */
Digest job_files_digest(JobFiles files);
/* The code that the compiler means by a path, or NULL if it is none of the job's. */
const char *job_file_text(Arena *arena, const Job *job, const char *path);
/* Whether the job's code holds any of the texts, which are separated by spaces. */
bool job_code_holds(Arena *arena, const Job *job, const char *texts);

/* The index of the program's last cell, or of its last step if it has none. */
size_t job_last_cell(const Job *job);
/* Where to report something that concerns a whole step. */
Span job_step_span(const Job *job, size_t step);

typedef struct {
    Span span;         /* `source` is NULL if this is not the author's code */
    size_t step;       /* SIZE_MAX for a header or a source */
    const Node *block; /* the code block in which it was typed, or NULL */
} Place;

/* What the compiler or a sanitizer means by a path, a line and a column (0 for none). */
Place job_locate(Arena *arena, const Job *job, const char *path, size_t line, size_t column);

/* Compiles and runs a manuscript's programs, and writes what they computed into its nodes. */
#pragma once

#include "doc/manuscript.h"
#include "tangle/chunks.h"

typedef struct {
    bool deep;       /* also rerun in other ways, uncached, and report what differs */
    bool explain;    /* report as a note why each program ran */
    bool unconfined; /* the user lifted the confinement */
    /* If set, called as programs finish and many times a second while they run, by one thread at
     * a time. Returning false ends all runs, with an error that says the build was cancelled. */
    bool (*progress)(void *listener, size_t finished, size_t total);
    void *listener;
} RunOptions;

/* A program that ended as it was meant to. */
typedef struct {
    const struct Job *job;
    const struct Results *results;
} FinishedProgram;

typedef struct {
    size_t ran, cached;   /* programs */
    const char *compiler; /* "gcc 12.2.0"; NULL if the book has no program */
    const char *flags;    /* the default ones */
    Strings parameters;   /* the names that the programs ask weft_param for, sorted */
    VEC(FinishedProgram) finished;
} RunReport;

/* Fills in each cell's output, each value's result and each figure's data. */
RunReport run_manuscript(const Context *context, Manuscript *manuscript, const Chunks *chunks,
                         const RunOptions *options);

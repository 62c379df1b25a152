/* A program as one C file. Its text depends on the code alone, and not on where in the chapter
 * that stands; a map leads back from each line. */
#pragma once

#include "tangle/programs.h"

typedef enum {
    TEXT_FOR_WEFT,    /* marks each step and sends each value; compile it with -DWEFT_BUILD */
    TEXT_FOR_READERS, /* only the cells */
} TextPurpose;

typedef struct {
    size_t step;       /* the step that the line belongs to, or the one before */
    bool is_typed;     /* it is a line of that step's cell, and then: */
    uint32_t offset;   /* where it starts in the cell's text */
    const char *stray; /* an error here means that this plain variable is out of sight there */
} LineOrigin;

typedef struct {
    const char *text;
    VEC(LineOrigin) origins; /* one for each line */
} ProgramText;

typedef VEC(const Cell *) Cells;

/* The book's own headers that a program includes. */
typedef struct {
    Cells cells;
    GHashTable *included; /* from one of Cell.directives to the header that it includes */
} Headers;

ProgramText program_text(Arena *arena, const Program *program, Headers headers,
                         TextPurpose purpose);

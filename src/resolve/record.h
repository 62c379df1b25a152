/* The verification record, which tells a reader what was checked and how to check it again. */
#pragma once

#include "resolve/words.h"
#include "run/run.h"
#include "verify/verify.h"

/* Adds the record as the last chapter, unless the book has no program and no checked number. */
void record_append(const Context *context, Manuscript *manuscript, const Words *words,
                   Coverage coverage, RunReport run);

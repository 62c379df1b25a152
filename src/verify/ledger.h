/* The ledger, results.tsv: each printed number and line of output, with its chapter and
 * expression. It holds no positions and no unprinted digits, so only a change that a reader would
 * see changes it. Every release must read the formats of all earlier ones. */
#pragma once

#include "doc/manuscript.h"
#include "world/world.h"

#define LEDGER_NAME "results.tsv"

/* The ledger of a manuscript whose programs have run. */
Bytes ledger_write(Arena *arena, const Manuscript *manuscript);

/* Whether these bytes are a ledger, of any format version. */
bool ledger_is_one(Bytes bytes);

typedef enum {
    LEDGER_TELL,  /* before it is rewritten: the differences are notes */
    LEDGER_CHECK, /* the differences are errors */
} LedgerUse;

/* Reports how the manuscript differs from `stored`, the contents of the ledger that messages call
 * `path`. A ledger of a later format is an error in either use. Chapters whose programs failed
 * are left out. */
void ledger_compare(const Context *context, const Manuscript *manuscript, const char *path,
                    Bytes stored, LedgerUse use);

/* Checks what a manuscript says against what its programs computed. */
#pragma once

#include "doc/manuscript.h"
#include "world/world.h"

/* How many of the text's numerals are accounted for in each way. */
typedef struct {
    size_t computed, claimed, audited, given, unverified;
    size_t conditions, outputs; /* true `holds=` sentences, and matching output blocks */
} Coverage;

/* Decides how each value is shown; checks claims, conditions, output blocks and arithmetic.
 * With `strict`, an unverified decimal is an error. */
Coverage verify_manuscript(const Context *context, Manuscript *manuscript, bool strict);

/* Checks only the arithmetic and the look-alikes of a document that belongs to no book. */
Coverage verify_document(const Context *context, const Chapter *document, bool strict);

void coverage_add(Coverage *sum, Coverage part);

/* "12 computed, 3 claimed, 8 audited, 1 given, 40 unverified; 2 conditions, 1 output block" */
const char *coverage_summary(Arena *arena, Coverage coverage);

/* What Cairo 1.16 cannot be asked for, added to the file that it wrote. */
#pragma once

#include "base/buffer.h"
#include "base/vec.h"

/* A copy of `pdf` that states its language, gives each "Figure" and "Formula" element the next of
 * `descriptions` (any may be NULL) as its alternative text, and lists a picture that a page shows
 * twice only once among the page's resources. Objects that a later Cairo packs into compressed
 * streams are left as they are. */
Bytes amend_pdf(Arena *arena, Bytes pdf, const char *lang, const Strings *descriptions);

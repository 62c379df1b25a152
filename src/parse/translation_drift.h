/* Whether a translated chapter still says what its original says, as far as that shows. */
#pragma once

#include "doc/manuscript.h"
#include "world/world.h"

/* Exercises and solutions that do not match are an error, and other differences a warning. */
void translation_compare(const Context *context, const Chapter *chapter, const Chapter *original);

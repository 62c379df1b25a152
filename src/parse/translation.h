/* A translation holds only prose. An empty fence marked {.original} stands for the next code block
 * or figure of the original chapter, so the code exists once and the numbers cannot drift. */
#pragma once

#include "parse/outline.h"

/* Reads the translated chapters and copies the blocks of `original` into them, so call it before
 * any other stage touches `original`. Reports where the two have fallen out of step. A chapter
 * that is not translated yet appears in the original language. */
Manuscript translation_load(const Context *context, const Translation *translation,
                            const Manuscript *original);

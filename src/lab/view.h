/* Writes a lab's view; view_format.h describes it. */
#pragma once

#include "lab/lettering.h"

Bytes view_write(Arena *arena, const Lab *lab, const Lettering *lettering);

/* The values that `weft_param` gives: from book.yaml, or changed for one build. */
#pragma once

#include "doc/manuscript.h"
#include "world/world.h"

/* Puts `changes` in place of the settings' parameters of the same name. */
void parameters_override(Arena *arena, Settings *settings, Parameters changes);

/* Reports each parameter that is not among those that the programs asked for. */
void parameters_check(const Context *context, Parameters parameters, Strings asked);

/* What a lab may not hold, because it could not follow the controls truthfully. Every build and
 * `weft check` report it, with or without the WebAssembly tools. */
#pragma once

#include "lab/lab.h"

/* Checks the labels of the lab's figures, and the values in its formulas. */
void lab_check_slots(const Context *context, const Lab *lab, const Yaml *macros);

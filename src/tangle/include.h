/* include= and region=: a code block whose text is a part of a real source file. */
#pragma once

#include "doc/node.h"
#include "world/world.h"

/* Gives a block with include= its text, and its language if it names none. Any other block is left
 * as it is. False after reporting a fault. */
bool include_load(const Context *context, Node *block);

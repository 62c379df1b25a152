/* The arithmetic audit: recomputes the equations between numerals that stand in the text. */
#pragma once

#include "verify/links.h"

/* Reports a link that is false, or that holds only if its operands are rounded ones. Marks the
 * terms of one that holds as audited. */
void audit_link(const Context *context, const Link *link, const Language *language);

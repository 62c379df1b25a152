/* A check's findings for other programs; docs/verification.md describes the fields. */
#pragma once

#include "verify/verify.h"

/* One JSON object with every diagnostic so far and the coverage. Its last line is ended. */
const char *findings_json(const Context *context, Coverage coverage);

/* Addresses that a book links to. */
#pragma once

#include <stdbool.h>

/* False for an address such as "javascript:…", which would run something when followed. */
bool url_is_safe(const char *address);

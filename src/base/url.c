#include "base/url.h"

#include "base/arena.h"

#include <glib.h>
#include <string.h>

bool url_is_safe(const char *address) {
    static const char *const schemes[] = {"http", "https", "ftp", "mailto", "tel"};
    size_t length = strcspn(address, ":/?#");
    if (address[length] != ':')
        return true;
    for (size_t i = 0; i < COUNT_OF(schemes); i++)
        if (strlen(schemes[i]) == length && g_ascii_strncasecmp(address, schemes[i], length) == 0)
            return true;
    return false;
}

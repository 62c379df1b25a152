#include "doc/labels.h"

#include <string.h>
#include <strings.h>

LabelKind label_kind(const char *id) {
    static const char *const prefixes[] = {"", "sec", "fig", "eq", "tbl", "lst", "exr"};
    for (LabelKind kind = LABEL_SECTION; id && kind < LABEL_KIND_COUNT; kind++) {
        size_t length = strlen(prefixes[kind]);
        if (strncasecmp(id, prefixes[kind], length) == 0 &&
            (id[length] == '-' || id[length] == ':'))
            return kind;
    }
    return LABEL_NONE;
}

/* What a figure's script said, as a tree of plain values that mirrors Lua's. Plain C.
 *
 * The root lists the script's statements in order. Each is the table given to one call, with the
 * function's name ("plot.line") as its key. It names data but holds none of the program's. */
#pragma once

#include <stdint.h>

typedef enum {
    DESCRIPTION_NUMBER,
    DESCRIPTION_FLAG, /* `number` is 0 or 1 */
    DESCRIPTION_TEXT,
    DESCRIPTION_TABLE,
} DescriptionKind;

typedef struct Description {
    DescriptionKind kind;
    uint32_t count, field_count; /* a table's items by position, then those by key */
    const char *key;             /* of a field or a statement; otherwise NULL */
    union {
        double number;
        const char *text;
        const struct Description *items;
    };
} Description;

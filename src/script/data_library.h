/* The functions through which a figure's script reads its program's data for itself. */
#pragma once

#include "base/data.h"
#include "base/language.h"

#include <lua.h>

typedef struct {
    const Data *data;
    const Language *language;
    bool was_read;
} DataLibrary;

/* Adds `columns`, `grid` and `format` to the table on top of the stack. */
void data_library_add(lua_State *lua, DataLibrary *library);

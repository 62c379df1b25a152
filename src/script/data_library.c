#include "script/data_library.h"

#include "draw/label_text.h"
#include "draw/options.h"
#include "draw/rows.h"
#include "script/sandbox.h"

static DataLibrary *library_of(lua_State *lua) {
    return lua_touserdata(lua, lua_upvalueindex(1));
}

static int raise_missing(lua_State *lua, const char *kind, const char *name) {
    Arena *arena = sandbox_context(lua)->arena;
    const Data *data = library_of(lua)->data;
    bool is_other_kind = data_table(data, name) || data_grid(data, name);
    return sandbox_error(lua,
                         is_other_kind ? "data.rows and data.column read rows, and data.grid a grid"
                                       : unknown_word_hint(arena, name, data_names(arena, data)),
                         "the program made no %s named '%s'", kind, name);
}

static void push_scalar(lua_State *lua, Scalar value) {
    if (value.kind == SCALAR_TEXT)
        lua_pushstring(lua, value.text);
    else if (value.kind == SCALAR_INTEGER || (value.kind == SCALAR_UNSIGNED && value.integer >= 0))
        lua_pushinteger(lua, value.integer);
    else
        lua_pushnumber(lua, scalar_number(value));
}

/* columns(name): a list of columns, each a list of values with a `name`. */
static int push_columns(lua_State *lua) {
    const char *name = luaL_checkstring(lua, 1);
    const DataTable *table = data_table(library_of(lua)->data, name);
    if (!table)
        return raise_missing(lua, "rows", name);
    library_of(lua)->was_read = true;
    size_t width = table->columns.count;
    lua_newtable(lua);
    for (size_t column = 0; column < width; column++) {
        lua_createtable(lua, table->cells.count / width, 1);
        for (size_t row = 0; row < table->cells.count / width; row++) {
            push_scalar(lua, table->cells.items[row * width + column]);
            lua_rawseti(lua, -2, row + 1);
        }
        lua_pushstring(lua, table->columns.items[column]);
        lua_setfield(lua, -2, "name");
        lua_rawseti(lua, -2, column + 1);
    }
    return 1;
}

static void set_number(lua_State *lua, const char *key, double value) {
    lua_pushnumber(lua, value);
    lua_setfield(lua, -2, key);
}

/* grid(name): a list of rows of values, with the bounds. */
static int push_grid(lua_State *lua) {
    const char *name = luaL_checkstring(lua, 1);
    const DataGrid *grid = data_grid(library_of(lua)->data, name);
    if (!grid)
        return raise_missing(lua, "grid", name);
    library_of(lua)->was_read = true;
    lua_createtable(lua, grid->rows, 4);
    for (size_t row = 0; row < grid->rows; row++) {
        lua_createtable(lua, grid->columns, 0);
        for (size_t column = 0; column < grid->columns; column++) {
            lua_pushnumber(lua, grid->values[row * grid->columns + column]);
            lua_rawseti(lua, -2, column + 1);
        }
        lua_rawseti(lua, -2, row + 1);
    }
    set_number(lua, "x_min", grid->x_min);
    set_number(lua, "x_max", grid->x_max);
    set_number(lua, "y_min", grid->y_min);
    set_number(lua, "y_max", grid->y_max);
    return 1;
}

/* format(number, format): the text of a label, in the chapter's language. */
static int push_formatted(lua_State *lua) {
    Scalar value = real_scalar(luaL_checknumber(lua, 1));
    const char *format = luaL_optstring(lua, 2, NULL);
    Arena *arena = sandbox_context(lua)->arena;
    const char *problem = format ? label_format_problem(arena, format) : NULL;
    if (problem)
        return sandbox_error(lua, problem, "'%s' is not a format for one value", format);
    lua_pushstring(lua, label_format(arena, value, format, library_of(lua)->language));
    return 1;
}

void data_library_add(lua_State *lua, DataLibrary *library) {
    static const luaL_Reg functions[] = {
        {"columns", push_columns}, {"grid", push_grid}, {"format", push_formatted}, {NULL, NULL}};
    lua_pushlightuserdata(lua, library);
    luaL_setfuncs(lua, functions, 1);
}

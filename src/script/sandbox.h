/* A Lua 5.4 state for a book's scripts: no files, clock or processes, limited time and memory,
 * and the same behaviour on every run.
 *
 * Scripts have the base, string, table, math and utf8 libraries. `pairs` goes in key order,
 * `table.sort` is stable, `math.random` starts from a fixed seed, `print` reports a note, and
 * `require` loads a module from the book. A sandbox belongs to the thread that made it. */
#pragma once

#include "world/world.h"

#include <lauxlib.h>
#include <lua.h>

/* For each sandbox_call. The time is the processor's, so a busy machine does not shorten it. */
enum { SANDBOX_SECONDS = 5, SANDBOX_MIB = 256 };

typedef struct Sandbox Sandbox;

/* Freed with the context's arena. */
Sandbox *sandbox_new(const Context *context);

/* Built-in Lua files, compiled once for all the sandboxes that one thread makes with it. Start
 * with `Precompiled files = {.arena = arena};`. */
typedef struct {
    Arena *arena;
    Strings paths;
    VEC(Buffer) codes;
} Precompiled;

Sandbox *sandbox_new_with(const Context *context, Precompiled *files);

/* Calls `function` in protected mode, with `argument` as a light userdata at index 1. Use Lua
 * only inside such a function, which may be left at any call into Lua: hold no lock, and allocate
 * from arenas. An error is reported at the innermost script's line, or at `otherwise` if none is
 * running, and gives false. Once a limit is passed, all further calls give false unreported. */
bool sandbox_call(Sandbox *sandbox, lua_CFunction function, void *argument, Span otherwise);

/* Says which place in a chapter a script in another file was working for. */
void add_script_user(Arena *arena, Diagnostic *diagnostic, Span user);

/* The rest is for use inside sandbox_call. */

/* Pushes `text` as a function, or raises its syntax error. Its lines are those of `typed_at`, one
 * for one. `require` looks beside that source, then in figures/, then in the book's folder. */
void sandbox_load(lua_State *lua, const char *text, Span typed_at);

/* Pushes a built-in Lua file as a function. Its errors are reported at the script that called. */
void sandbox_load_embedded(lua_State *lua, const char *path);

/* The line that the innermost script is running. */
Span sandbox_place(lua_State *lua);

/* Raises an error. `hint` may be NULL. */
int sandbox_error(lua_State *lua, const char *hint, const char *format, ...) PRINTF_LIKE(3);

const Context *sandbox_context(lua_State *lua);

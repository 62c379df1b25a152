/* Nodes as Lua tables, and back.
 *
 * A filter works on tables and never on the tree. Each table remembers the node that it was made
 * from, its origin. Reading a table makes a new node, which takes from the origin its place in the
 * source and all that the table does not show. */
#pragma once

#include "script/filter_kinds.h"
#include "script/sandbox.h"

/* Keys of Lua's registry: a weak table from node tables to origins, and the lists' metatable. */
#define FILTER_ORIGINS "weft.origins"
#define FILTER_LIST "weft.list"

enum {
    FILTER_MIB = 256,                     /* for all that one filter adds to a book */
    DEEPEST_RESULT = DEEPEST_NESTING - 3, /* a citation or a formula still has levels to add */
};

void filter_push_node(lua_State *lua, const Node *node);
/* Pushes the children, but for a caption, as a list. */
void filter_push_content(lua_State *lua, const Node *parent);

/* Reads the value on top of the stack as what takes the place of `old`, and gives a node whose
 * children are the new nodes. If they would not make a valid tree there, gives NULL and sets
 * `problem`. Adds the memory that it takes to `spent`. */
Node *filter_read_result(lua_State *lua, const Node *old, size_t *spent, const char **problem);

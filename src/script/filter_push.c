/* Nodes into tables. */
#include "script/filter_tables.h"

#include "doc/code.h"
#include "doc/figure.h"
#include "doc/value.h"

/* NULL leaves the field nil. */
static void set_text(lua_State *lua, const char *field, const char *text) {
    lua_pushstring(lua, text);
    lua_setfield(lua, -2, field);
}

static void set_integer(lua_State *lua, const char *field, int number) {
    lua_pushinteger(lua, number);
    lua_setfield(lua, -2, field);
}

static void set_flag(lua_State *lua, const char *field, bool flag) {
    lua_pushboolean(lua, flag);
    lua_setfield(lua, -2, field);
}

static void push_list(lua_State *lua) {
    lua_newtable(lua);
    luaL_setmetatable(lua, FILTER_LIST);
}

static void set_attributes(lua_State *lua, const Attributes *attributes) {
    set_text(lua, "identifier", attributes->id ? attributes->id : "");
    push_list(lua);
    lua_newtable(lua);
    for (size_t i = 0, classes = 0; i < attributes->list.count; i++) {
        Attribute attribute = attributes->list.items[i];
        if (attribute.value) {
            set_text(lua, attribute.key, attribute.value);
        } else {
            lua_pushstring(lua, attribute.key);
            lua_rawseti(lua, -3, (lua_Integer)++classes);
        }
    }
    lua_setfield(lua, -3, "attributes");
    lua_setfield(lua, -2, "classes");
}

static void set_own_fields(lua_State *lua, const Node *node) {
    set_text(lua, node->kind == NODE_LINK ? "target" : "text", node->text);
    switch (node->kind) {
    case NODE_HEADING:
        set_integer(lua, "level", node->as.level);
        break;
    case NODE_LIST:
        set_flag(lua, "ordered", node->as.list.ordered);
        set_flag(lua, "tight", node->as.list.tight);
        set_integer(lua, "start", node->as.list.ordered ? node->as.list.start : 1);
        break;
    case NODE_ITEM:
        set_text(lua, "task", task_names[node->as.task]);
        break;
    case NODE_CELL:
        set_text(lua, "alignment", alignment_names[node->as.alignment]);
        break;
    case NODE_CODE_BLOCK:
        set_text(lua, "language", node->as.code->language);
        break;
    case NODE_FIGURE:
    case NODE_IMAGE:
        set_text(lua, "src", node->as.figure->path);
        break;
    case NODE_MATH:
        set_text(lua, "text", node_plain_text(sandbox_context(lua)->arena, node));
        set_flag(lua, "display", node->as.formula.display);
        break;
    case NODE_VALUE:
        set_text(lua, "expression", node->as.value->expression);
        set_text(lua, "claim", node->as.value->claim);
        break;
    default:
        break;
    }
}

void filter_push_content(lua_State *lua, const Node *parent) {
    push_list(lua);
    lua_Integer count = 0;
    FOR_EACH_CHILD(child, parent) {
        if (child->kind != NODE_CAPTION) {
            filter_push_node(lua, child);
            lua_rawseti(lua, -2, ++count);
        }
    }
}

void filter_push_node(lua_State *lua, const Node *node) {
    const FilterKind *kind = &filter_kinds[node->kind];
    luaL_checkstack(lua, 8, NULL);
    lua_createtable(lua, 0, 6);
    set_text(lua, "tag", kind->tag);
    set_attributes(lua, &node->attributes);
    set_own_fields(lua, node);
    if (kind->content) {
        filter_push_content(lua, node);
        lua_setfield(lua, -2, "content");
    }
    if (node_caption(node)) {
        filter_push_content(lua, node->first);
        lua_setfield(lua, -2, "caption");
    }
    lua_getfield(lua, LUA_REGISTRYINDEX, FILTER_ORIGINS);
    lua_pushvalue(lua, -2);
    lua_pushlightuserdata(lua, (void *)node);
    lua_rawset(lua, -3);
    lua_pop(lua, 1);
}

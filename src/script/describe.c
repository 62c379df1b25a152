#include "script/describe.h"

#include "base/text.h"
#include "draw/options.h"
#include "script/curve.h"
#include "script/data_library.h"

#include <glib.h>
#include <string.h>

enum { DEEPEST = 8, MOST_VALUES = 5000000, MOST_STATEMENTS = 20000, LONGEST_TEXT = 1000 };

typedef struct {
    Arena *arena; /* outlives the sandbox */
    const Node *node;
    const Chapter *chapter;
    const char *code;
    Span whole;
    DataLibrary data;
    VEC(Description) statements;
    VEC(Span) places;
    size_t value_count;
} Recorder;

static Recorder *recorder_of(lua_State *lua) {
    return lua_touserdata(lua, lua_upvalueindex(1));
}

static const char *read_text(lua_State *lua, int index, const char *key) {
    size_t length;
    const char *text = lua_tolstring(lua, index, &length);
    if (!g_utf8_validate(text, length, NULL))
        sandbox_error(lua, NULL, "a string is not valid UTF-8");
    if (length > LONGEST_TEXT && !text_equal(key, "verbs"))
        sandbox_error(lua, NULL, "a string is over %d bytes long", LONGEST_TEXT);
    return arena_strndup(recorder_of(lua)->arena, text, length);
}

/* A table whose keys are all languages, such as { en = "error", ru = "ошибка" }. */
static bool is_translation(lua_State *lua, int index) {
    bool has_any = false;
    for (lua_pushnil(lua); lua_next(lua, index); lua_pop(lua, 1), has_any = true) {
        if (lua_type(lua, -2) != LUA_TSTRING || !language_find(lua_tostring(lua, -2))) {
            lua_pop(lua, 2);
            return false;
        }
    }
    return has_any;
}

/* Pushes the entry for the chapter's language. A missing one is a warning, and English stands in.
 */
static void push_translation(lua_State *lua, int index) {
    const Chapter *chapter = recorder_of(lua)->chapter;
    const char *const tags[] = {chapter->lang, chapter->language->code, "en"};
    for (size_t i = 0; i < COUNT_OF(tags); i++, lua_pop(lua, 1)) {
        if (lua_getfield(lua, index, tags[i]) == LUA_TNIL)
            continue;
        if (i == COUNT_OF(tags) - 1)
            report_warning(sandbox_context(lua)->diagnostics, sandbox_place(lua),
                           "a label has no text for '%s', so it stays in English", tags[1]);
        return;
    }
    sandbox_error(lua, NULL, "a label has no text for the language '%s'", chapter->language->code);
}

static int translate(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    push_translation(lua, 1);
    return 1;
}

static Description read_value(lua_State *lua, const char *key, int depth);

static int by_key(const void *a, const void *b) {
    return strcmp(((const Description *)a)->key, ((const Description *)b)->key);
}

/* The key below the top of the stack, or NULL for a position from 1 to `count`. */
static const char *read_key(lua_State *lua, size_t count) {
    if (lua_type(lua, -2) == LUA_TSTRING) {
        const char *key = read_text(lua, -2, NULL);
        return text_equal(key, "color") ? "colour" : text_equal(key, "colors") ? "colours" : key;
    }
    if (!lua_isinteger(lua, -2))
        sandbox_error(lua, NULL, "a table's keys must be strings or whole numbers");
    lua_Integer position = lua_tointeger(lua, -2);
    return position >= 1 && (size_t)position <= count
               ? NULL
               : arena_printf(recorder_of(lua)->arena, "%lld", position);
}

static Description read_table(lua_State *lua, const char *key, int depth) {
    Arena *arena = recorder_of(lua)->arena;
    int table = lua_gettop(lua);
    if (depth > DEEPEST)
        sandbox_error(lua, "a table may hold itself", "tables are nested over %d deep", DEEPEST);
    luaL_checkstack(lua, 4, NULL);
    VEC(Description) items = {0};
    /* Lua has no way to list a missing value but to leave a hole. */
    for (lua_Unsigned i = 1, length = lua_rawlen(lua, table); i <= length; i++) {
        lua_rawgeti(lua, table, i);
        vec_push(arena, &items, read_value(lua, NULL, depth + 1));
    }
    size_t count = items.count;
    for (lua_pushnil(lua); lua_next(lua, table);) {
        const char *field = read_key(lua, count);
        if (field)
            vec_push(arena, &items, read_value(lua, field, depth + 1));
        else
            lua_pop(lua, 1);
    }
    if (items.count > count)
        qsort(items.items + count, items.count - count, sizeof(Description), by_key);
    /* { [0] = "no", "yes" } lists the labels of the values 0 and 1. */
    const Description *zeroth = items.count == count + 1 ? &vec_last(&items) : NULL;
    if (zeroth && text_equal(zeroth->key, "0")) {
        Description first = *zeroth;
        memmove(items.items + 1, items.items, count++ * sizeof first);
        items.items[0] = first;
    }
    return (Description){DESCRIPTION_TABLE, count, items.count - count, key, .items = items.items};
}

/* Pops the value. */
static Description read_value(lua_State *lua, const char *key, int depth) {
    if (++recorder_of(lua)->value_count > MOST_VALUES)
        sandbox_error(lua, "make the values in a C cell, and name them with data = \"name\"",
                      "the script gives over %d values", MOST_VALUES);
    if (depth && !text_equal(key, "where") && lua_istable(lua, -1) &&
        is_translation(lua, lua_gettop(lua))) {
        push_translation(lua, lua_gettop(lua));
        lua_remove(lua, -2);
    }
    Description value = {DESCRIPTION_NUMBER, .key = key, .number = NAN};
    int type = lua_type(lua, -1);
    if (type == LUA_TNUMBER)
        value.number = lua_tonumber(lua, -1);
    else if (type == LUA_TBOOLEAN)
        value = (Description){DESCRIPTION_FLAG, .key = key, .number = lua_toboolean(lua, -1)};
    else if (type == LUA_TSTRING)
        value = (Description){DESCRIPTION_TEXT, .key = key, .text = read_text(lua, -1, key)};
    else if (type == LUA_TTABLE)
        value = read_table(lua, key, depth);
    else if (type != LUA_TNIL)
        sandbox_error(lua, type == LUA_TFUNCTION ? "plot.curve draws a function" : NULL,
                      "a %s cannot stand here", lua_typename(lua, type));
    lua_pop(lua, 1);
    return value;
}

/* record(name, table) */
static int record(lua_State *lua) {
    Recorder *recorder = recorder_of(lua);
    if (recorder->statements.count == MOST_STATEMENTS)
        sandbox_error(lua, "one statement can draw many points or a long path",
                      "the script draws over %d things", MOST_STATEMENTS);
    lua_settop(lua, 2);
    vec_push(recorder->arena, &recorder->statements, read_value(lua, read_text(lua, 1, NULL), 0));
    vec_push(recorder->arena, &recorder->places, sandbox_place(lua));
    return 0;
}

/* unknown(message, word, known): raises an error that suggests one of the known words. */
static int raise_unknown(lua_State *lua) {
    Arena *arena = sandbox_context(lua)->arena;
    const char *word = luaL_tolstring(lua, 2, NULL);
    Strings known = text_words(arena, lua_tostring(lua, 3));
    return sandbox_error(lua, unknown_word_hint(arena, word, known), "%s '%s'",
                         lua_tostring(lua, 1), word);
}

static double call_first_argument(void *lua, double x) {
    lua_pushvalue(lua, 1);
    lua_pushnumber(lua, x);
    lua_call(lua, 1, 1);
    double y = lua_tonumber(lua, -1);
    lua_pop(lua, 1);
    return y;
}

static void set_number(lua_State *lua, int list, size_t index, double number) {
    lua_pushnumber(lua, number);
    lua_rawseti(lua, list, (lua_Integer)index + 1);
}

/* sample(f, from, to, samples): a curve's x and y, and the range of y that axes should show. */
static int sample(lua_State *lua) {
    enum { XS = 5, YS, LIMITS };
    Curve curve = curve_sample(sandbox_context(lua)->arena, call_first_argument, lua,
                               lua_tonumber(lua, 2), lua_tonumber(lua, 3), lua_tointeger(lua, 4));
    lua_createtable(lua, (int)curve.points.count, 0);
    lua_createtable(lua, (int)curve.points.count, 0);
    lua_newtable(lua);
    for (size_t i = 0; i < curve.points.count; i++) {
        set_number(lua, XS, i, curve.points.items[i].x);
        set_number(lua, YS, i, curve.points.items[i].y);
    }
    set_number(lua, LIMITS, 0, curve.shown.low);
    set_number(lua, LIMITS, 1, curve.shown.high);
    return 3;
}

static void push_parameters(lua_State *lua, const Attributes *attributes) {
    lua_newtable(lua);
    for (size_t i = 0; i < attributes->list.count; i++) {
        const Attribute *attribute = &attributes->list.items[i];
        const char *value = attribute->value ? attribute->value : "true";
        if (text_equal(value, "true") || text_equal(value, "false"))
            lua_pushboolean(lua, value[0] == 't');
        else if (!lua_stringtonumber(lua, value))
            lua_pushstring(lua, value);
        lua_setfield(lua, -2, attribute->key);
    }
}

static int run_script(lua_State *lua) {
    static const luaL_Reg functions[] = {{"record", record},
                                         {"translate", translate},
                                         {"unknown", raise_unknown},
                                         {"sample", sample},
                                         {NULL, NULL}};
    Recorder *recorder = lua_touserdata(lua, 1);
    push_parameters(lua, &recorder->node->attributes);
    lua_setglobal(lua, "params");
    lua_pushstring(lua, recorder->chapter->language->code);
    lua_setglobal(lua, "lang");

    sandbox_load_embedded(lua, "src/script/embedded/plot.lua");
    lua_newtable(lua);
    lua_pushlightuserdata(lua, recorder);
    luaL_setfuncs(lua, functions, 1);
    data_library_add(lua, &recorder->data);
    lua_call(lua, 1, 0);

    sandbox_load(lua, recorder->code, recorder->whole);
    lua_call(lua, 0, 0);
    return 0;
}

Described describe_figure(const Context *context, const Node *node, Precompiled *files) {
    const Figure *figure = node->as.figure;
    const Chapter *chapter = node_chapter(node);
    Recorder recorder = {.arena = context->arena,
                         .node = node,
                         .chapter = chapter,
                         .code = node->text,
                         .whole = figure->body,
                         .data = {.data = figure->data, .language = chapter->language}};
    if (figure->kind == FIGURE_SCRIPT_FILE) {
        const Source *source = world_source(context, figure->path, node->span);
        if (!source)
            return (Described){0};
        recorder.code = source->text;
        recorder.whole = (Span){source, 0, source->length};
    }
    Context inner = *context;
    inner.arena = arena_new();
    bool ran = sandbox_call(sandbox_new_with(&inner, files), run_script, &recorder, node->span);
    arena_free(inner.arena);
    if (!ran)
        return (Described){0};
    if (!recorder.statements.count) {
        add_hint(
            report_error(context->diagnostics, node->span, "the figure's script draws nothing"),
            "start with something like plot.line{ data = \"name\" }");
        return (Described){0};
    }
    Description *root = NEW(context->arena, Description);
    *root = (Description){DESCRIPTION_TABLE, recorder.statements.count,
                          .items = recorder.statements.items};
    return (Described){root, recorder.places.items, recorder.whole, recorder.data.was_read};
}

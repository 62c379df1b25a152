#include "script/filters.h"

#include "base/owned.h"
#include "base/text.h"
#include "parse/markdown.h"
#include "script/filter_tables.h"

#include <string.h>

/* Keys of Lua's registry: the table `weft`, and a list with each pass's functions by NodeKind. */
#define MODULE "weft.module"
#define PASSES "weft.passes"

/* What parsing is taken to cost, towards FILTER_MIB. */
enum { BYTES_PER_PARSE = 1024, BYTES_PER_PARSED_BYTE = 64 };

typedef struct {
    const Context *context;
    const Source *script;
    lua_Integer pass_count, pass;
    Chapter *chapter;
    const Node *subject;  /* what the running function was given, or NULL */
    GHashTable *problems; /* those that already have a note */
    size_t spent;
} Filter;

/* ---- Markdown for scripts ---- */

/* Where the subject's source spells exactly `text`; or else no place. */
static Span find_typed(const Node *subject, Bytes text) {
    Span span = subject->span;
    const char *typed = span.source ? span.source->text + span.start : "";
    const char *found = memmem(typed, span.end - span.start, text.data, text.length);
    return found ? span_part(span, (size_t)(found - typed), text.length) : (Span){0};
}

static const char *markdown_argument(lua_State *lua, Filter *filter) {
    size_t length;
    const char *text = luaL_checklstring(lua, 1, &length);
    if (!filter->subject)
        sandbox_error(lua, NULL, "Markdown can be read only inside a filter's function");
    if (!g_utf8_validate_len(text, length, NULL))
        sandbox_error(lua, NULL, "this Markdown is not valid UTF-8");
    filter->spent += BYTES_PER_PARSE + BYTES_PER_PARSED_BYTE * length;
    if (filter->spent > (size_t)FILTER_MIB << 20)
        sandbox_error(lua, NULL, "the filter makes more than the limit of %d MiB", FILTER_MIB);
    return arena_strndup(filter->context->arena, text, length);
}

static int parse_blocks(lua_State *lua) {
    Filter *filter = lua_touserdata(lua, lua_upvalueindex(1));
    const char *text = markdown_argument(lua, filter);
    Span span = find_typed(filter->subject, bytes_of(text));
    bool as_typed = span.source && span_column(span) == 1;
    if (!as_typed) {
        /* Messages name the filter, while paths start from the chapter's folder. */
        Arena *arena = filter->context->arena;
        const char *path = arena_printf(arena, "%s (from a filter)", filter->chapter->source->path);
        const Source *source = source_new(arena, path, bytes_of(text));
        span = (Span){source, 0, source->length};
    }
    Node *root = markdown_parse(filter->context, span);
    if (!as_typed)
        place_all_at(root, filter->subject->span);
    filter_push_content(lua, root);
    return 1;
}

static int parse_inlines(lua_State *lua) {
    Filter *filter = lua_touserdata(lua, lua_upvalueindex(1));
    const char *text = markdown_argument(lua, filter);
    Span typed = find_typed(filter->subject, bytes_of(text));
    Node *root = node_new(filter->context->arena, NODE_PARAGRAPH, filter->subject->span);
    markdown_parse_inlines(filter->context, root, text, typed.source ? typed : root->span);
    filter_push_content(lua, root);
    return 1;
}

/* weft.error(message): a fault of the chapter's, at the node being filtered. */
static int report_fault(lua_State *lua) {
    const Filter *filter = lua_touserdata(lua, lua_upvalueindex(1));
    report_error(filter->context->diagnostics,
                 filter->subject ? filter->subject->span : sandbox_place(lua), "%s",
                 owned(filter->context->arena, g_utf8_make_valid(luaL_checkstring(lua, 1), -1)));
    return 0;
}

/* ---- Loading ---- */

/* Where the function on top of the stack is defined, if that is in the filter's own file. */
static Span definition_place(lua_State *lua, const Filter *filter) {
    lua_Debug function;
    lua_pushvalue(lua, -1);
    lua_getinfo(lua, ">S", &function);
    bool is_own = text_equal(function.short_src, "#1");
    return source_line(filter->script, is_own ? (uint32_t)function.linedefined : 1);
}

static bool can_be_filtered(NodeKind kind) {
    Content place = filter_kinds[kind].place;
    return place == CONTENT_BLOCKS || place == CONTENT_INLINES || place == CONTENT_DOCUMENT;
}

static void report_unknown_kind(lua_State *lua, const Filter *filter, const char *name) {
    Diagnostic *error = report_error(filter->context->diagnostics, definition_place(lua, filter),
                                     "'%s' is no kind of node that a filter can ask for", name);
    const char *nearest = filter_kind_nearest(name);
    if (nearest && !text_equal(nearest, name))
        add_hint(error, "did you mean '%s'?", nearest);
    else
        add_hint(error, "the kinds include Div, Span, Para, Header, CodeBlock, Str and Document; "
                        "declare any other function 'local'");
}

/* Adds the capitalised functions of the table on top of the stack as a pass. */
static void add_pass(lua_State *lua, Filter *filter) {
    int functions = lua_gettop(lua);
    if (!lua_istable(lua, functions))
        sandbox_error(
            lua, NULL,
            "a filter must return nothing, a table of functions, or a list of such tables");
    lua_getfield(lua, LUA_REGISTRYINDEX, PASSES);
    lua_newtable(lua);
    for (lua_pushnil(lua); lua_next(lua, functions); lua_pop(lua, 1)) {
        const char *name = lua_type(lua, -2) == LUA_TSTRING ? lua_tostring(lua, -2) : "";
        NodeKind kind;
        if (!lua_isfunction(lua, -1) || !g_ascii_isupper(*name))
            continue;
        if (filter_kind_find(name, &kind) && can_be_filtered(kind)) {
            lua_pushvalue(lua, -1);
            lua_rawseti(lua, functions + 2, kind);
        } else {
            report_unknown_kind(lua, filter, name);
        }
    }
    lua_rawseti(lua, -2, ++filter->pass_count);
    lua_settop(lua, functions - 1);
}

static void open_module(lua_State *lua, Filter *filter) {
    static const luaL_Reg functions[] = {
        {"blocks", parse_blocks}, {"inlines", parse_inlines}, {"error", report_fault}, {0}};
    sandbox_load_embedded(lua, "src/script/embedded/filter.lua");
    lua_newtable(lua);
    lua_pushlightuserdata(lua, filter);
    luaL_setfuncs(lua, functions, 1);
    lua_call(lua, 1, 3);
    lua_setfield(lua, LUA_REGISTRYINDEX, FILTER_ORIGINS);
    lua_setfield(lua, LUA_REGISTRYINDEX, FILTER_LIST);
    lua_pushvalue(lua, -1);
    lua_setfield(lua, LUA_REGISTRYINDEX, MODULE);
    lua_setglobal(lua, "weft");
}

static int load(lua_State *lua) {
    Filter *filter = lua_touserdata(lua, 1);
    open_module(lua, filter);
    lua_newtable(lua);
    lua_setfield(lua, LUA_REGISTRYINDEX, PASSES);
    sandbox_load(lua, filter->script->text, (Span){filter->script, 0, filter->script->length});
    lua_call(lua, 0, 1);
    if (lua_isnil(lua, -1))
        lua_pushglobaltable(lua);
    lua_Unsigned count = lua_istable(lua, -1) ? lua_rawlen(lua, -1) : 0;
    for (lua_Unsigned i = 1; i <= count; i++) {
        lua_rawgeti(lua, -1, (lua_Integer)i);
        add_pass(lua, filter);
    }
    if (!count)
        add_pass(lua, filter);
    return 0;
}

/* ---- Applying ---- */

static void note_subject(const Filter *filter) {
    report(filter->context->diagnostics, SEVERITY_NOTE, filter->subject->span,
           "%s failed on this %s", filter->script->path, filter_kinds[filter->subject->kind].tag);
}

static void replace(Node *old, Node *result) {
    if (old->kind == NODE_DOCUMENT) {
        while (old->first)
            node_unlink(old->first);
        node_move_children(old, result->first);
        return;
    }
    while (result->last)
        node_insert_after(old, result->last);
    node_unlink(old);
}

/* Calls the function on top of the stack. A result that cannot be used leaves the node alone. */
static void call_on(lua_State *lua, Filter *filter, Node *node) {
    filter->subject = node;
    lua_pushvalue(lua, -1);
    filter_push_node(lua, node);
    lua_call(lua, 1, 1);
    const char *problem = NULL;
    Node *result =
        lua_isnil(lua, -1) ? NULL : filter_read_result(lua, node, &filter->spent, &problem);
    lua_pop(lua, 1);
    if (problem) {
        report_error(filter->context->diagnostics, definition_place(lua, filter),
                     "this function returned %s", problem);
        if (g_hash_table_add(filter->problems, (gpointer)problem))
            note_subject(filter);
    }
    if (result)
        replace(node, result);
    filter->subject = NULL;
}

/* Children go first, and what a function returns is not visited again. The pass's functions are on
 * top of the stack. */
static void visit(lua_State *lua, Filter *filter, Node *node) {
    if (filter_kinds[node->kind].content || node_caption(node)) {
        for (Node *child = node->first, *next; child; child = next) {
            next = child->next;
            visit(lua, filter, child);
        }
    }
    if (lua_rawgeti(lua, -1, node->kind) == LUA_TFUNCTION && filter->spent <= (size_t)FILTER_MIB
                                                                                  << 20)
        call_on(lua, filter, node);
    lua_pop(lua, 1);
}

static void push_yaml(lua_State *lua, const Yaml *yaml) {
    luaL_checkstack(lua, 4, NULL);
    if (yaml && yaml->kind == YAML_TEXT) {
        lua_pushstring(lua, yaml->text);
        return;
    }
    lua_newtable(lua);
    for (const Yaml *part = yaml ? yaml->first : NULL; part; part = part->next) {
        push_yaml(lua, part);
        if (yaml->kind == YAML_MAP)
            lua_setfield(lua, -2, part->key);
        else
            lua_rawseti(lua, -2, (lua_Integer)lua_rawlen(lua, -2) + 1);
    }
}

static int apply(lua_State *lua) {
    Filter *filter = lua_touserdata(lua, 1);
    lua_getfield(lua, LUA_REGISTRYINDEX, MODULE);
    lua_newtable(lua);
    lua_pushstring(lua, filter->chapter->source->path);
    lua_setfield(lua, -2, "path");
    lua_pushstring(lua, filter->chapter->lang);
    lua_setfield(lua, -2, "lang");
    push_yaml(lua, filter->chapter->front_matter);
    lua_setfield(lua, -2, "meta");
    lua_setfield(lua, -2, "chapter");
    lua_getfield(lua, LUA_REGISTRYINDEX, PASSES);
    lua_rawgeti(lua, -1, filter->pass);
    visit(lua, filter, filter->chapter->root);
    return 0;
}

/* ---- Footnotes ---- */

typedef struct {
    const Context *context;
    GHashTable *holders; /* by note: a mark that has its text */
    GHashTable *firsts;  /* by note: its first mark */
} Notes;

static Node *note_of(const Node *mark) {
    return (Node *)(mark->target ? mark->target : mark);
}

static void settle_mark(const Notes *notes, Node *mark) {
    Node *note = note_of(mark), *holder = g_hash_table_lookup(notes->holders, note);
    mark->target = g_hash_table_lookup(notes->firsts, note);
    if (mark->target) {
        while (mark->first)
            node_unlink(mark->first);
        return;
    }
    g_hash_table_insert(notes->firsts, note, mark);
    holder = holder ? holder : note;
    if (!mark->first && holder != mark)
        node_move_children(mark, holder);
}

/* Moving a note's text can make the tree too deep. If so, the note is emptied. */
static bool settle_below(const Notes *notes, Node *node, int depth) {
    if (node->kind == NODE_FOOTNOTE)
        settle_mark(notes, node);
    bool fits = depth <= DEEPEST_RESULT;
    for (Node *child = node->first; child && fits; child = child->next)
        fits = settle_below(notes, child, depth + 1);
    if (fits || node->kind != NODE_FOOTNOTE || depth > DEEPEST_RESULT)
        return fits;
    report_error(notes->context->diagnostics, node->span, "this footnote is nested too deep");
    while (node->first)
        node_unlink(node->first);
    return true;
}

/* A filter may have copied, moved or dropped the mark that held a note's text. */
static void settle_footnotes(const Context *context, Node *root) {
    Notes notes = {context, pointer_map(context->arena), pointer_map(context->arena)};
    FOR_EACH_NODE(node, root)
        if (node->kind == NODE_FOOTNOTE && node->first)
            g_hash_table_insert(notes.holders, note_of(node), node);
    settle_below(&notes, root, 1);
}

static void run_filter(const Context *context, Manuscript *manuscript, const Source *script) {
    Filter filter = {.context = context, .script = script, .problems = string_map(context->arena)};
    Sandbox *sandbox = sandbox_new(context);
    Span start = source_line(script, 1);
    if (!sandbox_call(sandbox, load, &filter, start))
        return;
    for (filter.pass = 1; filter.pass <= filter.pass_count; filter.pass++) {
        for (size_t i = 0; i < manuscript->chapters.count; i++) {
            filter.chapter = manuscript->chapters.items[i];
            if (!sandbox_call(sandbox, apply, &filter, start) && filter.subject)
                note_subject(&filter);
            filter.subject = NULL;
            settle_footnotes(context, filter.chapter->root);
        }
    }
}

void filters_apply(const Context *context, Manuscript *manuscript) {
    const NamedFiles *files = &manuscript->settings.filters;
    for (size_t i = 0; i < files->count; i++) {
        const Source *script = world_source(context, files->items[i].path, files->items[i].span);
        if (script)
            run_filter(context, manuscript, script);
    }
}

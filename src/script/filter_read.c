/* Tables into nodes. Nothing that a filter gives is trusted: this file is what keeps the tree as
 * doc/node.h describes it. Tables are read raw, so no script runs meanwhile. Unless it says
 * otherwise, a function reads the value on top of Lua's stack and leaves it there. */
#include "script/filter_tables.h"

#include "base/owned.h"
#include "base/text.h"
#include "doc/code.h"
#include "doc/figure.h"
#include "doc/value.h"
#include "parse/markdown.h"

#include <string.h>

enum {
    MOST_COLUMNS = 200,
    LARGEST_START = 999999999,
};

typedef struct {
    lua_State *lua;
    const Context *context;
    Arena *arena;
    size_t *spent;
    const char *problem; /* the first; once it is set, reading winds down */
    Node *paragraph;     /* the last one made for inlines that stood among blocks */
} Reader;

PRINTF_LIKE(2) static void refuse(Reader *reader, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (!reader->problem)
        reader->problem = arena_vprintf(reader->arena, format, arguments);
    va_end(arguments);
}

static bool spend(Reader *reader, size_t bytes) {
    if ((*reader->spent += bytes) > (size_t)FILTER_MIB << 20)
        refuse(reader, "more than the limit of %d MiB", FILTER_MIB);
    return !reader->problem;
}

/* ---- Fields ---- */

static int push_field(lua_State *lua, const char *name) {
    lua_pushstring(lua, name);
    return lua_rawget(lua, -2);
}

/* `usual` itself if the text is the same. */
static const char *read_text(Reader *reader, const char *what, const char *usual) {
    size_t length;
    const char *text = lua_tolstring(reader->lua, -1, &length);
    if (!text) {
        refuse(reader, "%s that is a %s, not a string", what, luaL_typename(reader->lua, -1));
    } else if (!g_utf8_validate_len(text, length, NULL)) {
        refuse(reader, "%s that is not valid UTF-8", what);
    } else if (text_equal(text, usual)) {
        return usual;
    } else if (spend(reader, length)) {
        return arena_strndup(reader->arena, text, length);
    }
    return "";
}

static const char *text_field(Reader *reader, const char *name, const char *usual) {
    const char *text = "";
    if (push_field(reader->lua, name) != LUA_TNIL)
        text = read_text(reader, name, usual);
    lua_pop(reader->lua, 1);
    return text;
}

static int integer_field(Reader *reader, const char *name, int least, int most, int usual) {
    int is_whole = true;
    lua_Integer number =
        push_field(reader->lua, name) ? lua_tointegerx(reader->lua, -1, &is_whole) : usual;
    lua_pop(reader->lua, 1);
    if (is_whole && number >= least && number <= most)
        return (int)number;
    refuse(reader, "a %s that is not a whole number from %d to %d", name, least, most);
    return usual;
}

static bool flag_field(Reader *reader, const char *name, bool usual) {
    bool flag = push_field(reader->lua, name) ? lua_toboolean(reader->lua, -1) : usual;
    lua_pop(reader->lua, 1);
    return flag;
}

static int choice_field(Reader *reader, const char *name, const char *const *choices) {
    const char *text = text_field(reader, name, NULL);
    for (int i = 0; choices[i]; i++)
        if (!*text || text_equal(text, choices[i]))
            return i;
    refuse(reader, "the %s '%s', which is none of %s", name, text,
           owned(reader->arena, g_strjoinv(", ", (char **)choices)));
    return 0;
}

static const char *on_one_line(Arena *arena, const char *text) {
    return strpbrk(text, "\r\n") ? g_strdelimit(arena_strdup(arena, text), "\r\n", ' ') : text;
}

/* ---- Attributes ---- */

static const char *checked_name(Reader *reader, const char *name) {
    if (!*name || strpbrk(name, " \t\r\n\"<>{}="))
        refuse(reader, "'%s' as a name, which must be one word", name);
    return name;
}

/* Pushes a field that must be a table or nil, and says whether it is a table. */
static bool push_table_field(Reader *reader, const char *name) {
    int type = push_field(reader->lua, name);
    if (type != LUA_TTABLE && type != LUA_TNIL)
        refuse(reader, "%s that are a %s, not a table", name, luaL_typename(reader->lua, -1));
    return type == LUA_TTABLE;
}

/* An attribute that was there before keeps its place in the source. */
static void add_attribute(Reader *reader, Attributes *to, const Node *node, const char *key,
                          const char *value) {
    Attribute attribute = {checked_name(reader, key), value, node->span};
    for (size_t i = 0; i < node->attributes.list.count; i++) {
        Attribute old = node->attributes.list.items[i];
        if (text_equal(old.key, key) && text_equal(old.value, value))
            attribute = old;
    }
    if (spend(reader, sizeof attribute))
        vec_push(reader->arena, &to->list, attribute);
}

static void read_pairs(Reader *reader, Attributes *to, const Node *node) {
    lua_State *lua = reader->lua;
    Strings keys = {0};
    for (lua_pushnil(lua); lua_next(lua, -2);) {
        lua_pop(lua, 1);
        if (lua_type(lua, -1) == LUA_TSTRING)
            vec_push(reader->arena, &keys, read_text(reader, "an attribute's name", NULL));
        else
            refuse(reader, "an attribute whose name is not a string");
    }
    strings_sort(&keys);
    for (size_t i = 0; i < keys.count && !reader->problem; i++)
        add_attribute(reader, to, node, keys.items[i], text_field(reader, keys.items[i], NULL));
}

static void read_attributes(Reader *reader, Node *node) {
    lua_State *lua = reader->lua;
    const char *id = text_field(reader, "identifier", node->attributes.id);
    Attributes attributes = {.id = *id ? checked_name(reader, id) : NULL};
    size_t classes = push_table_field(reader, "classes") ? lua_rawlen(lua, -1) : 0;
    for (size_t i = 1; i <= classes && !reader->problem; i++) {
        lua_rawgeti(lua, -1, (lua_Integer)i);
        add_attribute(reader, &attributes, node, read_text(reader, "a class", NULL), NULL);
        lua_pop(lua, 1);
    }
    lua_pop(lua, 1);
    if (push_table_field(reader, "attributes"))
        read_pairs(reader, &attributes, node);
    lua_pop(lua, 1);
    node->attributes = attributes;
}

/* ---- What is particular to each kind ---- */

static void *copy_of(Arena *arena, const void *object, size_t size) {
    return memcpy(arena_alloc(arena, size), object, size);
}

/* Later stages fill in these parts, so no two nodes may share one. A copied footnote points to the
 * first of its line, by which filters.c knows the marks of one note. */
static Node *copy_node(Reader *reader, const Node *origin) {
    Arena *arena = reader->arena;
    spend(reader, sizeof(Node) + (origin->text ? strlen(origin->text) : 0));
    Node *node = copy_of(arena, origin, sizeof(Node));
    node->parent = node->first = node->last = node->previous = node->next = NULL;
    if (node->kind == NODE_CODE_BLOCK)
        node->as.code = copy_of(arena, origin->as.code, sizeof(CodeBlock));
    else if (node_is_picture(node))
        node->as.figure = copy_of(arena, origin->as.figure, sizeof(Figure));
    else if (node_value(node))
        node->as.value = copy_of(arena, origin->as.value, sizeof(Value));
    else if (node->kind == NODE_FOOTNOTE && !node->target)
        node->target = origin;
    if (node->kind == NODE_MATH || node->kind == NODE_HTML_TAG)
        FOR_EACH_CHILD(child, origin)
            node_append(node, copy_node(reader, child));
    return node;
}

static void read_code_block(Reader *reader, Node *block) {
    CodeBlock *code = block->as.code;
    const char *text = text_field(reader, "text", block->text);
    if (text != block->text) {
        bool is_ended = !*text || text_ends_with(text, "\n");
        block->text = is_ended ? text : arena_printf(reader->arena, "%s\n", text);
        code->body = (Span){0};
    }
    const char *language = text_field(reader, "language", code->language);
    code->language = owned(reader->arena, g_ascii_strdown(language, -1));
    code_block_apply_options(reader->context, block);
    if (code->expected_output && !code->is_cell)
        refuse(reader, "a block that no longer runs, although an output block follows it");
}

static void read_formula(Reader *reader, Node *formula) {
    const char *old = node_plain_text(reader->arena, formula),
               *tex = text_field(reader, "text", old);
    formula->as.formula.display = flag_field(reader, "display", false);
    if (tex == old)
        return;
    FOR_EACH_CHILD(piece, formula)
        if (piece->kind == NODE_VALUE)
            refuse(reader, "new text for a formula that holds computed values");
    formula->first = formula->last = NULL;
    node_add_text(reader->arena, formula, on_one_line(reader->arena, tex));
}

static void read_condition(Reader *reader, Node *span) {
    const Attribute *holds = find_attribute(&span->attributes, "holds");
    span->as.value = holds ? NEW(reader->arena, Value) : NULL;
    if (holds)
        *span->as.value = (Value){.expression = holds->value, .expression_span = holds->span};
}

static void read_own_fields(Reader *reader, Node *node) {
    switch (node->kind) {
    case NODE_HEADING:
        node->as.level = integer_field(reader, "level", 1, 6, 2);
        break;
    case NODE_LIST:
        node->as.list.ordered = flag_field(reader, "ordered", false);
        node->as.list.tight = flag_field(reader, "tight", true);
        node->as.list.start = integer_field(reader, "start", 0, LARGEST_START, 1);
        break;
    case NODE_ITEM:
        node->as.task = choice_field(reader, "task", task_names);
        break;
    case NODE_CELL:
        node->as.alignment = choice_field(reader, "alignment", alignment_names);
        break;
    case NODE_DIV:
        node->as.div = div_kind(&node->attributes);
        break;
    case NODE_CODE_BLOCK:
        read_code_block(reader, node);
        break;
    case NODE_TEXT:
    case NODE_CODE:
    case NODE_REFERENCE:
    case NODE_CITATION:
        node->text = on_one_line(reader->arena, text_field(reader, "text", node->text));
        break;
    case NODE_LINK:
        node->text = on_one_line(reader->arena, text_field(reader, "target", node->text));
        break;
    case NODE_SPAN:
        read_condition(reader, node);
        break;
    case NODE_MATH:
        read_formula(reader, node);
        break;
    default:
        break;
    }
}

static size_t count_children(const Node *parent) {
    size_t count = 0;
    FOR_EACH_CHILD(child, parent)
        count += child->kind != NODE_CAPTION;
    return count;
}

static void check_shape(Reader *reader, const Node *node) {
    if (node->kind != NODE_LIST && node->kind != NODE_TABLE && node->kind != NODE_ROW)
        return;
    size_t count = count_children(node);
    const Node *above = node->kind == NODE_ROW ? node->previous : NULL;
    if (count == 0)
        refuse(reader, "an empty %s", filter_kinds[node->kind].tag);
    else if (node->kind == NODE_ROW && count > MOST_COLUMNS)
        refuse(reader, "a Table of more than %d columns", MOST_COLUMNS);
    else if (above && above->kind == NODE_ROW && count != count_children(above))
        refuse(reader, "a Table whose rows differ in length");
}

/* ---- Nodes and lists of them ---- */

static const char *const content_names[] = {"nothing", "blocks", "inlines",     "Items",
                                            "Rows",    "Cells",  "the Document"};

static void read_into(Reader *reader, Node *parent, Content content, int depth);

static void place(Reader *reader, Node *parent, Content content, Node *node) {
    Content belongs = filter_kinds[node->kind].place;
    if (belongs == CONTENT_INLINES && content == CONTENT_BLOCKS) {
        if (!parent->last || parent->last != reader->paragraph) {
            reader->paragraph = node_new(reader->arena, NODE_PARAGRAPH, node->span);
            node_append(parent, reader->paragraph);
        }
        parent = reader->paragraph;
    } else if (belongs != content) {
        refuse(reader, "%s where only %s can stand", filter_kinds[node->kind].tag,
               content_names[content]);
    }
    if (node->kind != NODE_TEXT || *node->text)
        node_append(parent, node);
}

static const Node *origin_of(lua_State *lua) {
    lua_getfield(lua, LUA_REGISTRYINDEX, FILTER_ORIGINS);
    lua_pushvalue(lua, -2);
    lua_rawget(lua, -2);
    const Node *origin = lua_touserdata(lua, -1);
    lua_pop(lua, 2);
    return origin;
}

static void read_children(Reader *reader, Node *node, int depth) {
    const FilterKind *kind = &filter_kinds[node->kind];
    if (push_field(reader->lua, "caption")) {
        if (!kind->has_caption)
            refuse(reader, "a caption for a %s, which cannot have one", kind->tag);
        read_into(reader, node_add(reader->arena, node, NODE_CAPTION), CONTENT_INLINES, depth + 1);
        if (!node->last->first)
            node_unlink(node->last);
    }
    lua_pop(reader->lua, 1);
    if (push_field(reader->lua, "content"))
        read_into(reader, node, kind->content, depth);
    lua_pop(reader->lua, 1);
}

static void read_node(Reader *reader, Node *parent, Content content, const char *tag, int depth) {
    NodeKind kind;
    if (!filter_kind_find(tag, &kind)) {
        refuse(reader, "a node with the unknown tag '%s'", tag);
        return;
    }
    const Node *origin = origin_of(reader->lua);
    bool is_copy = origin && origin->kind == kind;
    if (!is_copy && filter_kinds[kind].is_parsed) {
        refuse(reader, "a %s that was not made from Markdown", tag);
        return;
    }
    Node *node = is_copy ? copy_node(reader, origin)
                         : node_new(reader->arena, kind, origin ? origin->span : parent->span);
    if (kind != NODE_HTML_TAG)
        read_attributes(reader, node);
    read_own_fields(reader, node);
    place(reader, parent, content, node);
    Node *paragraph = reader->paragraph;
    read_children(reader, node, depth + (node->parent != parent));
    reader->paragraph = paragraph;
    check_shape(reader, node);
}

/* A list, which may hold further lists. Other keys mark a node that lacks its tag. */
static void read_list(Reader *reader, Node *parent, Content content, int depth) {
    lua_State *lua = reader->lua;
    lua_Unsigned count = 0;
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1))
        count++;
    if (count != lua_rawlen(lua, -1))
        refuse(reader, "a table that is neither a node nor a list without gaps");
    for (lua_Unsigned i = 1; i <= count && !reader->problem; i++) {
        lua_rawgeti(lua, -1, (lua_Integer)i);
        read_into(reader, parent, content, depth);
        lua_pop(lua, 1);
    }
}

/* Appends a node, a string or a list of these to `parent`, which lies at `depth`. */
static void read_into(Reader *reader, Node *parent, Content content, int depth) {
    lua_State *lua = reader->lua;
    if (depth + 2 > DEEPEST_RESULT || lua_gettop(lua) > 4 * DEEPEST_NESTING)
        refuse(reader, "nodes that hold themselves, or nest more than %d deep", DEEPEST_RESULT);
    if (!spend(reader, sizeof(Node)))
        return;
    luaL_checkstack(lua, 8, NULL);
    if (lua_isstring(lua, -1)) {
        Node *text = node_new(reader->arena, NODE_TEXT, parent->span);
        text->text = on_one_line(reader->arena, read_text(reader, "text", NULL));
        place(reader, parent, content, text);
    } else if (lua_istable(lua, -1)) {
        const char *tag = text_field(reader, "tag", NULL);
        if (*tag)
            read_node(reader, parent, content, tag, depth + 1);
        else
            read_list(reader, parent, content, depth);
    } else {
        refuse(reader, "a %s where a node should be", luaL_typename(lua, -1));
    }
}

static void check_title(Reader *reader, const Node *result, const Node *old) {
    bool is_document = !old->parent;
    if (is_document && (!result->first || result->first->next)) {
        refuse(reader, "no Document, or more than one");
        return;
    }
    bool has_title = is_document || (old->parent->kind == NODE_DOCUMENT && !old->previous);
    const Node *title = !has_title ? NULL : is_document ? result->first->first : result->first;
    if (has_title && !(title && title->kind == NODE_HEADING && title->as.level == 1))
        refuse(reader, "a chapter that does not start with its title, a Header of level 1");
    FOR_EACH_NODE(node, result)
        if (node != title && node->kind == NODE_HEADING && node->as.level == 1)
            refuse(reader, "a Header of level 1, which only the chapter's title may have");
}

Node *filter_read_result(lua_State *lua, const Node *old, size_t *spent, const char **problem) {
    const Context *context = sandbox_context(lua);
    Reader reader = {lua, context, context->arena, .spent = spent};
    int depth = 0;
    for (const Node *above = old->parent; above; above = above->parent)
        depth++;
    Node *result = node_new(context->arena, NODE_DIV, old->span);
    read_into(&reader, result, filter_kinds[old->kind].place, depth);
    check_title(&reader, result, old);
    *problem = reader.problem;
    return reader.problem ? NULL : result;
}

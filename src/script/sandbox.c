/* A script that passes a limit is not unwound, since it could catch the error: control jumps
 * straight back to sandbox_call and the state is never used again. That is why the sandbox keeps
 * its own list of Lua's memory, and never calls lua_close. */
#include "script/sandbox.h"

#include "base/path.h"
#include "world/embedded.h"

#include <lualib.h>
#include <setjmp.h>
#include <signal.h>
#include <stdalign.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#define MEMORY_LIMIT ((size_t)SANDBOX_MIB << 20)

/* Most scripts end before they have used this much, and so never collect garbage. */
enum { FREE_KIB = 1024 };
enum { TICKS_PER_SECOND = 10 };

typedef struct Block {
    alignas(max_align_t) struct Block *previous;
    struct Block *next;
} Block;

struct Sandbox {
    Context context;
    lua_State *lua;
    Precompiled *files;
    VEC(Span) scripts; /* Lua knows script N by the chunk name "#N" */
    Block blocks;      /* the head of a ring */
    size_t memory;
    timer_t timer;
    bool has_timer, abandoned;
    volatile sig_atomic_t ticks_left, alarms, allocating;
    sigjmp_buf escape;
    Span otherwise, error_place;
    const char *hint, *hinted_message;
};

static Sandbox *sandbox_of(lua_State *lua) {
    void *sandbox;
    lua_getallocf(lua, &sandbox);
    return sandbox;
}

const Context *sandbox_context(lua_State *lua) {
    return &sandbox_of(lua)->context;
}

/* Places */

/* The script that a chunk name starts with, or NULL. `rest` is set to what follows. */
static const Span *script_named(const Sandbox *sandbox, const char *name, char **rest) {
    size_t index = name[0] == '#' ? strtoul(name + 1, rest, 10) : 0;
    return index && index <= sandbox->scripts.count ? &sandbox->scripts.items[index - 1] : NULL;
}

static Span script_line(Span script, long line) {
    if (!script.source)
        return script;
    uint32_t last = span_line((Span){script.source, script.end - (script.end > script.start), 0});
    uint32_t wanted = span_line(script) + (line > 0 ? line - 1 : 0);
    Span span = source_line(script.source, wanted < last ? wanted : last);
    span.start += strspn(script.source->text + span.start, " \t");
    return span;
}

Span sandbox_place(lua_State *lua) {
    Sandbox *sandbox = sandbox_of(lua);
    lua_Debug frame;
    for (int level = 0; lua_getstack(lua, level, &frame); level++) {
        char *rest;
        lua_getinfo(lua, "Sl", &frame);
        const Span *script = script_named(sandbox, frame.short_src, &rest);
        if (script)
            return script_line(*script, frame.currentline);
    }
    return sandbox->otherwise;
}

/* Limits */

static void check_limits(lua_State *lua, lua_Debug *event) {
    (void)event;
    Sandbox *sandbox = sandbox_of(lua);
    if (!sandbox->alarms) {
        lua_gc(lua, LUA_GCCOLLECT);
        lua_sethook(lua, NULL, 0, 0);
    }
    if (sandbox->alarms || sandbox->memory > MEMORY_LIMIT)
        siglongjmp(sandbox->escape, 1);
}

static void check_limits_soon(Sandbox *sandbox) {
    lua_sethook(sandbox->lua, check_limits, LUA_MASKCALL | LUA_MASKCOUNT, 1);
}

/* A second of alarms means that Lua is stuck where no hook runs, such as in matching a pattern. */
static void on_alarm(int number, siginfo_t *signal, void *machine) {
    (void)number, (void)machine;
    Sandbox *sandbox = signal->si_value.sival_ptr;
    if (signal->si_code != SI_TIMER)
        return;
    if (--sandbox->ticks_left > 0 && !world_is_abandoned(sandbox->context.world))
        return;
    if (sandbox->alarms++ >= TICKS_PER_SECOND && !sandbox->allocating)
        siglongjmp(sandbox->escape, 1);
    check_limits_soon(sandbox);
}

static bool make_timer(Sandbox *sandbox) {
    struct sigaction action = {.sa_sigaction = on_alarm,
                               .sa_flags = SA_SIGINFO | SA_NODEFER | SA_RESTART};
    struct sigevent event = {.sigev_notify = SIGEV_THREAD_ID,
                             .sigev_signo = SIGVTALRM,
                             .sigev_value.sival_ptr = sandbox,
                             ._sigev_un._tid = gettid()};
    return sigaction(SIGVTALRM, &action, NULL) == 0 &&
           timer_create(CLOCK_THREAD_CPUTIME_ID, &event, &sandbox->timer) == 0;
}

static void set_timer(Sandbox *sandbox, int seconds) {
    struct timespec tick = {.tv_nsec = seconds ? 1000000000 / TICKS_PER_SECOND : 0};
    struct itimerspec times = {tick, tick};
    sandbox->ticks_left = seconds * TICKS_PER_SECOND;
    timer_settime(sandbox->timer, 0, &times, NULL);
}

static Block *resize_block(Sandbox *sandbox, Block *old, size_t size) {
    Block links = old ? *old : (Block){&sandbox->blocks, sandbox->blocks.next};
    if (!size) {
        links.previous->next = links.next;
        links.next->previous = links.previous;
        free(old);
        return NULL;
    }
    Block *block = realloc(old, sizeof(Block) + size);
    if (block) {
        *block = links;
        links.previous->next = links.next->previous = block;
    }
    return block;
}

/* Memory may pass the limit for a moment, so that a hook can collect garbage and see the line. */
static void *allocate(void *owner, void *memory, size_t old_size, size_t size) {
    Sandbox *sandbox = owner;
    size_t total = sandbox->memory - (memory ? old_size : 0) + size;
    if (size > 2 * MEMORY_LIMIT || total > 3 * MEMORY_LIMIT)
        return NULL;
    sandbox->allocating = true;
    Block *block = resize_block(sandbox, memory ? (Block *)memory - 1 : NULL, size);
    sandbox->allocating = false;
    if (size && !block)
        return NULL;
    if (total > MEMORY_LIMIT && total > sandbox->memory)
        check_limits_soon(sandbox);
    sandbox->memory = total;
    return block ? block + 1 : NULL;
}

static void release(void *object) {
    Sandbox *sandbox = object;
    if (sandbox->has_timer)
        timer_delete(sandbox->timer);
    for (Block *block = sandbox->blocks.next, *next; block != &sandbox->blocks; block = next) {
        next = block->next;
        free(block);
    }
}

/* Loading */

void sandbox_load(lua_State *lua, const char *text, Span typed_at) {
    Sandbox *sandbox = sandbox_of(lua);
    Arena *arena = sandbox->context.arena;
    vec_push(arena, &sandbox->scripts, typed_at);
    const char *name = arena_printf(arena, "=#%zu", sandbox->scripts.count);
    if (luaL_loadbufferx(lua, text, strlen(text), name, "t") != LUA_OK)
        lua_error(lua);
}

static int add_bytecode(lua_State *lua, const void *bytes, size_t length, void *buffer) {
    (void)lua;
    buffer_add_bytes(buffer, bytes, length);
    return 0;
}

void sandbox_load_embedded(lua_State *lua, const char *path) {
    Precompiled *files = sandbox_of(lua)->files;
    size_t place = 0;
    while (place < files->paths.count && strcmp(files->paths.items[place], path) != 0)
        place++;
    bool is_new = place == files->paths.count;
    Bytes code = is_new ? embedded_file(path) : buffer_bytes(&files->codes.items[place]);
    if (luaL_loadbufferx(lua, code.data, code.length, "=#0", is_new ? "t" : "b") != LUA_OK)
        lua_error(lua);
    if (is_new) {
        vec_push(files->arena, &files->paths, arena_strdup(files->arena, path));
        vec_push(files->arena, &files->codes, (Buffer){.arena = files->arena});
        lua_dump(lua, add_bytecode, &vec_last(&files->codes), false);
    }
}

static int load_module(lua_State *lua) {
    const Context *context = sandbox_context(lua);
    const char *name = luaL_checkstring(lua, 1), *relative = luaL_gsub(lua, name, ".", "/");
    const char *file = arena_printf(context->arena, "%s.lua", relative);
    Span place = sandbox_place(lua);
    const char *folders[] = {place.source ? path_folder(context->arena, place.source->path) : "",
                             "figures", ""};
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        const char *path = path_resolve(context->arena, folders[i], file);
        if (!path || world_read(context->world, path)->missing)
            continue;
        const Source *source = world_source(context, path, place);
        if (!source)
            return sandbox_error(lua, NULL, "cannot load the module '%s'", name);
        sandbox_load(lua, source->text, (Span){source, 0, source->length});
        return 1;
    }
    return sandbox_error(lua, "modules lie beside the script, in figures/ or in the book's folder",
                         "there is no module '%s'", name);
}

static int add_note(lua_State *lua) {
    report(sandbox_context(lua)->diagnostics, SEVERITY_NOTE, sandbox_place(lua), "%.1000s",
           luaL_checkstring(lua, 1));
    return 0;
}

static int open_libraries(lua_State *lua) {
    static const luaL_Reg libraries[] = {{LUA_GNAME, luaopen_base},
                                         {LUA_STRLIBNAME, luaopen_string},
                                         {LUA_TABLIBNAME, luaopen_table},
                                         {LUA_MATHLIBNAME, luaopen_math},
                                         {LUA_UTF8LIBNAME, luaopen_utf8}};
    for (size_t i = 0; i < COUNT_OF(libraries); i++)
        luaL_requiref(lua, libraries[i].name, libraries[i].func, true);
    sandbox_load_embedded(lua, "src/script/embedded/sandbox.lua");
    lua_pushcfunction(lua, load_module);
    lua_pushcfunction(lua, add_note);
    lua_call(lua, 2, 0);
    return 0;
}

Sandbox *sandbox_new(const Context *context) {
    Precompiled *files = NEW(context->arena, Precompiled);
    files->arena = context->arena;
    return sandbox_new_with(context, files);
}

Sandbox *sandbox_new_with(const Context *context, Precompiled *files) {
    Sandbox *sandbox = NEW(context->arena, Sandbox);
    sandbox->context = *context;
    sandbox->files = files;
    sandbox->blocks = (Block){&sandbox->blocks, &sandbox->blocks};
    arena_defer(context->arena, release, sandbox);
    sandbox->lua = lua_newstate(allocate, sandbox);
    sandbox->has_timer = make_timer(sandbox);
    if (sandbox->lua && sandbox->has_timer) {
        lua_gc(sandbox->lua, LUA_GCSTEP, -FREE_KIB);
        sandbox_call(sandbox, open_libraries, NULL, (Span){0});
    } else {
        report(context->diagnostics, SEVERITY_SETUP, (Span){0}, "cannot start Lua with its limits");
        sandbox->abandoned = true;
    }
    return sandbox;
}

/* Errors */

int sandbox_error(lua_State *lua, const char *hint, const char *format, ...) {
    Sandbox *sandbox = sandbox_of(lua);
    va_list arguments;
    va_start(arguments, format);
    sandbox->hinted_message = arena_vprintf(sandbox->context.arena, format, arguments);
    va_end(arguments);
    sandbox->hint = hint;
    lua_pushstring(lua, sandbox->hinted_message);
    return lua_error(lua);
}

static int note_error_place(lua_State *lua) {
    sandbox_of(lua)->error_place = sandbox_place(lua);
    return 1;
}

/* Lua's syntax errors name a second line, as in "(to close 'do' at line 2)". */
static const char *with_source_line(Arena *arena, const char *message, Span script) {
    static const char words[] = " at line ";
    const char *found = strstr(message, words);
    char *rest;
    long line = found ? strtol(found + strlen(words), &rest, 10) : 0;
    if (!line || *rest != ')' || !script.source)
        return message;
    return arena_printf(arena, "%.*s%s%u%s", (int)(found - message), message, words,
                        span_line(script_line(script, line)), rest);
}

void add_script_user(Arena *arena, Diagnostic *diagnostic, Span user) {
    if (user.source && user.source != diagnostic->span.source)
        add_detail(diagnostic,
                   arena_printf(arena, "used at %s:%u\n", user.source->path, span_line(user)));
}

static void report_lua_error(Sandbox *sandbox) {
    const char *message = lua_type(sandbox->lua, -1) == LUA_TSTRING
                              ? lua_tostring(sandbox->lua, -1)
                              : "the script raised an error that is not a string";
    Span place = sandbox->error_place;
    char *rest = NULL;
    const Span *script = script_named(sandbox, message, &rest);
    long line = rest && *rest == ':' ? strtol(rest + 1, &rest, 10) : 0;
    if (line && rest[0] == ':' && rest[1] == ' ') {
        message = script ? with_source_line(sandbox->context.arena, rest + 2, *script) : rest + 2;
        place = script ? script_line(*script, line) : place;
    }
    Diagnostic *error = report_error(sandbox->context.diagnostics, place, "%.1000s", message);
    add_script_user(sandbox->context.arena, error, sandbox->otherwise);
    if (sandbox->hint && strcmp(message, sandbox->hinted_message) == 0)
        add_hint(error, "%s", sandbox->hint);
    else if (strstr(message, "invalid escape sequence"))
        add_hint(error, "write TeX in long brackets, as in [[$\\eta$]]");
}

static void report_limit(Sandbox *sandbox, Span place) {
    Diagnostics *diagnostics = sandbox->context.diagnostics;
    Diagnostic *error =
        sandbox->alarms
            ? report_error(diagnostics, place, "the script ran for over %d seconds",
                           SANDBOX_SECONDS)
            : report_error(diagnostics, place, "the script needs over %d MiB", SANDBOX_MIB);
    add_hint(error, "look for an endless loop, or move heavy work into a C cell");
    sandbox->abandoned = true;
}

bool sandbox_call(Sandbox *sandbox, lua_CFunction function, void *argument, Span otherwise) {
    if (sandbox->abandoned)
        return false;
    sandbox->otherwise = sandbox->error_place = otherwise;
    sandbox->alarms = 0;
    if (sigsetjmp(sandbox->escape, false)) {
        set_timer(sandbox, 0);
        report_limit(sandbox, sandbox_place(sandbox->lua));
        return false;
    }
    lua_State *lua = sandbox->lua;
    lua_pushcfunction(lua, note_error_place);
    lua_pushcfunction(lua, function);
    lua_pushlightuserdata(lua, argument);
    set_timer(sandbox, SANDBOX_SECONDS);
    int status = lua_pcall(lua, 1, 0, 1);
    set_timer(sandbox, 0);
    if (status == LUA_ERRMEM)
        report_limit(sandbox, otherwise);
    else if (status != LUA_OK)
        report_lua_error(sandbox);
    lua_settop(lua, 0);
    return status == LUA_OK;
}

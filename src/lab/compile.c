#include "lab/compile.h"

#include "base/owned.h"
#include "base/parallel.h"
#include "base/text.h"
#include "draw/options.h"
#include "lab/view.h"
#include "run/faults.h"
#include "world/embedded.h"
#include "world/store.h"

#include <string.h>

#define LAB_SOURCES "src/lab/embedded/"
#define COMMON_FLAGS "--target=wasm32-wasi -ffp-contract=off -w -fno-caret-diagnostics "
/* With the stack at the bottom of memory, an overflow traps. */
#define LINK_FLAGS "-Wl,--strip-all,--stack-first,-z,stack-size=8388608,--max-memory=536870912 -lm "

/* One run of the compiler. */
typedef struct {
    JobFiles files;
    Strings arguments;
    Digest key;
    bool is_kept; /* in the store */
    bool tried;
    Compilation compilation;
} Call;

typedef VEC(Call *) Calls;

typedef struct {
    const Context *context;
    Runner runner;
    Compiler clang;
    Calls due;
    _Atomic bool is_broken; /* a part of the engine failed, so the rest need not be tried */
} Workshop;

static Call *call_new(Arena *arena, const char *flags) {
    Call *call = NEW(arena, Call);
    vec_push_all(arena, &call->arguments, text_words(arena, flags));
    return call;
}

static void add_file(Arena *arena, Call *call, const char *path, Bytes bytes, bool is_input) {
    vec_push(arena, &call->files, (JobFile){.path = path, .bytes = bytes});
    if (is_input)
        vec_push(arena, &call->arguments, arena_printf(arena, "./%s", path));
}

static void run_call(void *shared, size_t index, Arena *arena, size_t worker) {
    (void)worker;
    Workshop *workshop = shared;
    Call *call = workshop->due.items[index];
    Context context = *workshop->context;
    context.arena = arena;
    call->tried = !workshop->is_broken && runner_advance(&workshop->runner, 0) &&
                  compiler_invoke(&workshop->runner, &context, &workshop->clang, call->files,
                                  call->arguments, &call->compilation);
    if (!call->is_kept && !call->compilation.executable.data)
        workshop->is_broken = true;
    if (call->is_kept && call->compilation.executable.data)
        store_put(&context, call->key, call->compilation.executable);
    runner_advance(&workshop->runner, 1);
}

static void run_due_calls(Workshop *workshop) {
    const Context *context = workshop->context;
    workshop->runner.total += workshop->due.count;
    parallel_for(context->arena, context->jobs, workshop->due.count, run_call, workshop);
    workshop->due.count = 0;
}

/* The linker and the C library are read so that a build notices when they come or change. */
static bool find_tools(Workshop *workshop) {
    static const char *const tools[] = {"/usr/bin/clang", "/usr/bin/wasm-ld",
                                        "/usr/lib/wasm32-wasi/libc.a"};
    for (size_t i = 0; i < COUNT_OF(tools); i++) {
        const File *file = world_read_system(workshop->context->world, tools[i]);
        digest_add_bytes(&workshop->clang.digest, &file->digest, sizeof file->digest);
    }
    return compiler_identify(workshop->context, "clang", &workshop->clang);
}

/* The engine */

static bool is_engine_file(const char *path) {
    bool is_other_runtime = text_equal(path, LAB_SOURCES "runtime.c");
    return !is_other_runtime &&
           (text_starts_with(path, LAB_SOURCES) || !strstr(path, "/embedded/"));
}

static Calls engine_objects(Arena *arena) {
    Strings paths = embedded_list(arena, "src/");
    Calls objects = {0};
    for (size_t i = 0; i < paths.count; i++) {
        if (!is_engine_file(paths.items[i]) || !text_ends_with(paths.items[i], ".c"))
            continue;
        Call *call = call_new(arena, COMMON_FLAGS "-c -O1 -std=c17 -D_GNU_SOURCE -Isrc");
        for (size_t j = 0; j < paths.count; j++)
            if (j == i || (is_engine_file(paths.items[j]) && text_ends_with(paths.items[j], ".h")))
                add_file(arena, call, paths.items[j], embedded_file(paths.items[j]), j == i);
        vec_push(arena, &objects, call);
    }
    return objects;
}

/* Runs the due calls too. Gives the call that made the engine, or else the first that failed. */
static const Call *make_engine(Workshop *workshop) {
    Arena *arena = workshop->context->arena;
    Call *link = call_new(arena, COMMON_FLAGS LINK_FLAGS
                          "-mexec-model=reactor -Wl,--export=malloc,--export=free");
    link->key = workshop->clang.digest;
    link->is_kept = true;
    digest_add(&link->key, "lab engine");
    bool is_cached = store_get(workshop->context, link->key, &link->compilation.executable);
    Calls objects = is_cached ? (Calls){0} : engine_objects(arena);
    vec_push_all(arena, &workshop->due, objects);
    run_due_calls(workshop);
    for (size_t i = 0; i < objects.count; i++) {
        Bytes object = objects.items[i]->compilation.executable;
        if (!object.data)
            return objects.items[i];
        add_file(arena, link, arena_printf(arena, "%zu.o", i), object, true);
    }
    if (!is_cached)
        vec_push(arena, &workshop->due, link);
    run_due_calls(workshop);
    return link;
}

/* The programs */

/* The runtime's table of files. */
static Bytes data_as_c(Arena *arena, JobFiles data) {
    Buffer out = {.arena = arena};
    buffer_add(
        &out,
        "const struct { const char *path, *bytes; unsigned long length; } weft_files[] = {\n");
    for (size_t i = 0; i < data.count; i++) {
        const Bytes strings[] = {bytes_of(data.items[i].path), data.items[i].bytes};
        buffer_add(&out, "{");
        for (const Bytes *string = strings; string < strings + COUNT_OF(strings); string++) {
            buffer_add(&out, "\"");
            for (size_t j = 0; j < string->length; j++) {
                unsigned char byte = (unsigned char)string->data[j];
                const char escape[] = {'\\', (char)('0' + byte / 64), (char)('0' + byte / 8 % 8),
                                       (char)('0' + byte % 8)};
                buffer_add_bytes(&out, escape, sizeof escape);
            }
            buffer_add(&out, "\", ");
        }
        buffer_printf(&out, "%zu},\n", data.items[i].bytes.length);
    }
    buffer_add(&out, "{0}};\n");
    return buffer_bytes(&out);
}

static bool has_isolated_value(const Program *program) {
    for (size_t i = 0; i < program->steps.count; i++)
        if (program->steps.items[i].isolated)
            return true;
    return false;
}

static Call *program_call(Arena *arena, const Job *job) {
    Call *call = call_new(arena, COMMON_FLAGS LINK_FLAGS
                          "-O2 -fbracket-depth=9999 -iquote . -iquote " PROGRAM_FOLDER
                          " -D_WASI_EMULATED_PROCESS_CLOCKS -lwasi-emulated-process-clocks"
                          " -lc-printscan-long-double -Wl,--wrap=fopen");
    /* Without these checks, a wild index or a null pointer would quietly give a wrong number. */
    if (!job->options.optimised)
        vec_push_all(arena, &call->arguments,
                     text_words(arena, "-fsanitize=undefined -fsanitize-trap=undefined"));
    /* The runtime undoes a value's effects by restoring memory, so none may stay in a register. */
    if (has_isolated_value(job->program))
        vec_push(arena, &call->arguments,
                 program_has_main(job->program)
                     ? "-Dweft_values=__attribute__((optnone)) weft_values"
                     : "-Dmain(...)=__attribute__((optnone)) main(__VA_ARGS__)");
    vec_push_all(arena, &call->arguments, job->options.flags);
    add_file(arena, call, PROGRAM_PATH, bytes_of(job->text.text), true);
    add_file(arena, call, PROGRAM_FOLDER "/runtime.c", embedded_file(LAB_SOURCES "runtime.c"),
             true);
    add_file(arena, call, PROGRAM_FOLDER "/run/embedded/records.h",
             embedded_file("src/run/embedded/records.h"), false);
    add_file(arena, call, PROGRAM_FOLDER "/data.c", data_as_c(arena, job->data), true);
    for (size_t i = 0; i < job->code.count; i++)
        add_file(arena, call, job->code.items[i].path, job->code.items[i].bytes,
                 job->code.items[i].is_source);
    vec_push_all(arena, &call->arguments, job->options.libraries);
    return call;
}

/* Gives a call that is cached or due; it is an earlier lab's if that has the same program. */
static const Call *order_program(Workshop *workshop, Call *call) {
    Arena *arena = workshop->context->arena;
    call->key = workshop->clang.digest;
    call->is_kept = true;
    digest_add(&call->key, workshop->runner.options->unconfined ? "unconfined" : "confined");
    for (size_t i = 0; i < call->arguments.count; i++)
        digest_add(&call->key, call->arguments.items[i]);
    for (size_t i = 0; i < call->files.count; i++) {
        const JobFile *file = &call->files.items[i];
        digest_add(&call->key, file->path);
        digest_add_bytes(&call->key, file->bytes.data, file->bytes.length);
    }
    for (size_t i = 0; i < workshop->due.count; i++)
        if (digest_equal(workshop->due.items[i]->key, call->key))
            return workshop->due.items[i];
    if (!store_get(workshop->context, call->key, &call->compilation.executable))
        vec_push(arena, &workshop->due, call);
    return call;
}

static void report_program(const Context *context, const Lab *lab, const Call *call) {
    const Process *compiler = &call->compilation.process;
    Fault fault = compile_faults(context->arena, lab->job, compiler).items[0];
    Strings lacking = match_groups(context->arena, "(?:undefined symbol: |find library -l)(\\S+)",
                                   compiler->errors.data ? compiler->errors.data : "");
    if (lacking.count)
        fault.message = arena_printf(context->arena, "there is no '%s' there", lacking.items[1]);
    add_hint(report_error(context->diagnostics,
                          fault.place.span.source ? fault.place.span : lab->div->span,
                          "this lab cannot be compiled for the browser: %s", fault.message),
             "a lab has the standard C library, but no other libraries, threads or processes");
}

static void warn_of_tools(const Context *context, const Lab *lab, const Call *failed) {
    Diagnostic *warning =
        report_warning(context->diagnostics, lab->div->span,
                       "the labs stay static, because the WebAssembly tools are missing or broken");
    if (failed)
        add_detail(warning, failed->compilation.process.errors.data);
    add_hint(warning,
             "on Debian or Ubuntu: apt install clang lld wasi-libc libclang-rt-dev-wasm32");
}

typedef struct {
    const Book *book;
    Lab *lab;
    const Call *call;
    const Call *probes[2]; /* with and without solutions, if the lab's text may hold any */
} Order;

typedef struct {
    const Context *context;
    VEC(Order) list;
} Orders;

static void write_view(void *shared, size_t index, Arena *arena, size_t worker) {
    (void)worker;
    const Orders *orders = shared;
    const Order *order = &orders->list.items[index];
    Context context = *orders->context;
    context.arena = arena;
    const Settings *settings = &order->book->settings;
    Lettering lettering =
        lettering_for(&context, order->lab, fonts_new(&context, settings), settings->macros);
    order->lab->lettering = lettering.json;
    order->lab->view = view_write(arena, order->lab, &lettering);
}

/* Blanking moves lines, and an assert must not make the probes differ by its line alone. */
static const Call *order_probe(Workshop *workshop, const Job *job) {
    Arena *arena = workshop->context->arena;
    Call *call = program_call(arena, job);
    vec_push(arena, &call->arguments, "-D__LINE__=0");
    return order_program(workshop, call);
}

static void place_order(Workshop *workshop, Order *order) {
    const Lab *lab = order->lab;
    order->call = order_program(workshop, program_call(workshop->context->arena, lab->job));
    if (lab->may_hold_solution && lab->starter) {
        order->probes[0] = order_probe(workshop, lab->job);
        order->probes[1] = order_probe(workshop, lab->starter);
    }
}

/* The linker drops what a lab does not use, so a solution that leaves no trace is not in it. */
static bool holds_solution(const Order *order) {
    if (!order->probes[0])
        return order->lab->may_hold_solution;
    Bytes with = order->probes[0]->compilation.executable;
    Bytes without = order->probes[1]->compilation.executable;
    return !with.data || !without.data || !digest_equal(digest_of(with), digest_of(without));
}

static void deliver(const Context *context, const Order *order) {
    Bytes module = order->call->compilation.executable;
    if (order->call->tried && !module.data)
        report_program(context, order->lab, order->call);
    else if (holds_solution(order))
        add_hint(report_warning(context->diagnostics, order->lab->div->span,
                                "this lab stays static for students, because its program needs "
                                "code from a solution"),
                 "to keep it live, give it code that students may read");
    else
        order->lab->program = module;
}

static void fill_orders(Workshop *workshop, Orders *orders) {
    const Context *context = workshop->context;
    for (size_t i = 0; i < orders->list.count; i++)
        place_order(workshop, &orders->list.items[i]);
    const Call *engine = make_engine(workshop);
    if (workshop->runner.cancelled)
        report_error(context->diagnostics, (Span){0}, "the build was cancelled");
    else if (engine->tried && !engine->compilation.executable.data)
        warn_of_tools(context, orders->list.items[0].lab, engine);
    if (workshop->runner.cancelled || !engine->compilation.executable.data)
        return;
    for (Order *order = orders->list.items; order < orders->list.items + orders->list.count;
         order++) {
        order->book->labs->engine = engine->compilation.executable;
        deliver(context, order);
    }
    parallel_for(context->arena, context->jobs, orders->list.count, write_view, orders);
}

void labs_compile(const Context *context, const RunOptions *options, Books books) {
    Orders orders = {.context = context};
    for (size_t i = 0; i < books.count; i++)
        for (size_t j = 0; books.items[i]->labs && j < books.items[i]->labs->list.count; j++)
            vec_push(context->arena, &orders.list,
                     (Order){books.items[i], .lab = books.items[i]->labs->list.items[j]});
    if (!orders.list.count)
        return;
    Arena *lasting = arena_new(); /* until the last compiler has ended */
    Workshop workshop = {context, .runner = {.options = options, .scratch = scratch_new(lasting)}};
    if (find_tools(&workshop))
        fill_orders(&workshop, &orders);
    else
        warn_of_tools(context, orders.list.items[0].lab, NULL);
    arena_free(lasting);
}

/* A child's descriptors are files in memory rather than pipes. So it never waits for weft, and
 * it can tell on its channel how far its output has come. */
#include "world/process.h"

#include "base/owned.h"
#include "world/process_usage.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdint.h>
#include <sys/mman.h>
#include <sys/personality.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

enum { INPUT, OUTPUT, ERRORS, CHANNEL, FILE_COUNT };
enum { TICK_MILLISECONDS = 20, TICKS_BETWEEN_SURVEYS = 4 };

typedef struct {
    const Command *command;
    char **arguments, **environment;
    Confinement *confinement;
    int files[FILE_COUNT];
    pid_t parent;
    volatile int failure; /* the errno of a child that could not start */
} Launch;

static char **null_terminated(Arena *arena, Strings strings) {
    char **list = NEW_ARRAY(arena, char *, strings.count + 1);
    for (size_t i = 0; i < strings.count; i++)
        list[i] = (char *)strings.items[i];
    return list;
}

/* The descriptors lie above those that they will become, so none is lost on the way. */
static bool open_files(Launch *launch) {
    bool opened = true;
    for (int i = 0; i < FILE_COUNT; i++) {
        int file = memfd_create("weft", MFD_CLOEXEC);
        launch->files[i] = fcntl(file, F_DUPFD_CLOEXEC, FILE_COUNT);
        opened &= launch->files[i] >= 0;
        close(file);
    }
    Bytes input = launch->command->input;
    return opened && (!input.length || pwrite(launch->files[INPUT], input.data, input.length, 0) ==
                                           (ssize_t)input.length);
}

static void set_limit(int resource, rlim_t amount) {
    setrlimit(resource, &(struct rlimit){amount, amount});
}

/* Runs in weft's memory, between vfork and exec: system calls only. */
static void become_child(Launch *launch) {
    const Command *command = launch->command;
    for (int number = 1; number < NSIG; number++)
        syscall(SYS_rt_sigaction, number, (long[4]){0}, NULL, NSIG / 8);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != launch->parent || setsid() < 0 || chdir(command->folder) != 0)
        return;
    set_limit(RLIMIT_CORE, 0);
    set_limit(RLIMIT_FSIZE, (rlim_t)FILE_LIMIT_MIB << 20);
    set_limit(RLIMIT_STACK, (rlim_t)(command->large_stack ? LARGE_STACK_MIB : STACK_MIB) << 20);
    if (command->fixed_addresses)
        personality(ADDR_NO_RANDOMIZE);
    close_range(FILE_COUNT, ~0U, CLOSE_RANGE_CLOEXEC);
    if (launch->confinement && !confine_self(launch->confinement))
        return;
    for (int i = 0; i < FILE_COUNT; i++)
        dup2(launch->files[i], i);
    /* Another thread's child may hold the program open for writing until its own exec. */
    do
        execve(command->arguments.items[0], launch->arguments, launch->environment);
    while (errno == ETXTBSY && sched_yield() == 0);
}

/* vfork, since fork would copy the page tables of a whole book for every program. */
static pid_t start(Launch *launch) {
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    // NOLINTBEGIN(clang-analyzer-security.insecureAPI.vfork,clang-analyzer-unix.Vfork)
    pid_t child = vfork();
    if (child == 0) {
        become_child(launch);
        launch->failure = errno;
        syscall(SYS_exit_group, EXIT_FAILURE);
    }
    // NOLINTEND(clang-analyzer-security.insecureAPI.vfork,clang-analyzer-unix.Vfork)
    if (child < 0)
        launch->failure = errno;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return child;
}

static size_t file_size(int file) {
    struct stat status;
    return fstat(file, &status) == 0 ? (size_t)status.st_size : 0;
}

/* Adds what the file holds beyond the buffer's length, up to `limit` bytes in all. */
static void catch_up(Buffer *buffer, int file, size_t limit) {
    char block[1 << 16];
    for (size_t size = MIN(file_size(file), limit); buffer->length < size;) {
        ssize_t got =
            pread(file, block, MIN(sizeof block, size - buffer->length), (off_t)buffer->length);
        if (got <= 0)
            break;
        buffer_add_bytes(buffer, block, (size_t)got);
    }
}

static Bytes printed_to(Arena *arena, int file) {
    Buffer buffer = {.arena = arena};
    catch_up(&buffer, file, (size_t)OUTPUT_LIMIT_MIB << 20);
    return buffer_bytes(&buffer);
}

static bool printed_too_much(const Launch *launch) {
    return file_size(launch->files[OUTPUT]) + file_size(launch->files[ERRORS]) >
           (size_t)OUTPUT_LIMIT_MIB << 20;
}

static Ending survey(const Launch *launch, pid_t group) {
    Usage usage = process_usage(group, launch->command->folder);
    if (usage.threads > THREAD_LIMIT)
        return ENDED_OVER_THREADS;
    if (MAX(usage.largest_memory, usage.memory / 2) > (size_t)MEMORY_LIMIT_MIB << 20)
        return ENDED_OVER_MEMORY;
    return usage.disk > (size_t)FILE_LIMIT_MIB << 20 ? ENDED_OVER_FILES : ENDED_BY_EXIT;
}

/* Waits for a tick at most. `handle` only cuts the wait short, so a kernel may lack it. */
static bool ends_soon(pid_t child, int handle) {
    poll(&(struct pollfd){.fd = handle, .events = POLLIN}, 1, TICK_MILLISECONDS);
    siginfo_t ended = {0};
    return waitid(P_PID, (id_t)child, &ended, WEXITED | WNOHANG | WNOWAIT) != 0 || ended.si_pid;
}

/* Waits until the child ends, which gives ENDED_BY_EXIT, or until it has to be ended. */
static Ending watch(const Launch *launch, pid_t child, Buffer *channel) {
    const Command *command = launch->command;
    int64_t started = g_get_monotonic_time();
    Ending ending = ENDED_BY_EXIT;
    int handle = (int)syscall(SYS_pidfd_open, child, 0);
    for (size_t tick = 1; !ending && !ends_soon(child, handle); tick++) {
        catch_up(channel, launch->files[CHANNEL], SIZE_MAX);
        double seconds = (double)(g_get_monotonic_time() - started) / G_USEC_PER_SEC;
        if (printed_too_much(launch))
            ending = ENDED_OVER_OUTPUT;
        else if (!command->may_go_on(command->watcher, seconds, buffer_bytes(channel)))
            ending = ENDED_BY_WATCHER;
        else if (tick % TICKS_BETWEEN_SURVEYS == 0)
            ending = survey(launch, child);
    }
    close(handle);
    return ending;
}

static Process see_through(Arena *arena, Scratch *scratch, Launch *launch, pid_t child) {
    Buffer channel = {.arena = arena};
    Process process = {0};
    scratch_note_group(scratch, child, true);
    process.ending = watch(launch, child, &channel);
    /* Until the child is waited for, no other group can take its number. */
    kill(-child, SIGKILL);
    scratch_note_group(scratch, child, false);
    int status = 0;
    TEMP_FAILURE_RETRY(waitpid(child, &status, 0));

    process.code = WIFEXITED(status) ? WEXITSTATUS(status) : WTERMSIG(status);
    if (printed_too_much(launch))
        process.ending = ENDED_OVER_OUTPUT;
    else if (!process.ending && WIFSIGNALED(status))
        process.ending = process.code == SIGXFSZ ? ENDED_OVER_FILES : ENDED_BY_SIGNAL;
    catch_up(&channel, launch->files[CHANNEL], SIZE_MAX);
    process.channel = buffer_bytes(&channel);
    process.output = printed_to(arena, launch->files[OUTPUT]);
    process.errors = printed_to(arena, launch->files[ERRORS]);
    return process;
}

Process process_run(Arena *arena, Scratch *scratch, const Command *command) {
    Arena *own = arena_new();
    Launch launch = {.command = command,
                     .arguments = null_terminated(own, command->arguments),
                     .environment = null_terminated(own, command->environment),
                     .parent = getpid()};
    if (command->name)
        launch.arguments[0] = (char *)command->name;
    Process process = {0};
    if (!open_files(&launch) ||
        (command->access && !(launch.confinement = confine_prepare(own, command->access)))) {
        launch.failure = errno ? errno : EIO;
    } else {
        pid_t child = start(&launch);
        if (child > 0)
            process = see_through(arena, scratch, &launch, child);
    }
    if (launch.failure)
        process =
            (Process){ENDED_UNSTARTED, launch.failure, bytes_of(""), bytes_of(""), bytes_of("")};
    for (int i = 0; i < FILE_COUNT; i++)
        close(launch.files[i]);
    arena_free(own);
    return process;
}

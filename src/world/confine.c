#include "world/confine.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <linux/capability.h>
#include <linux/filter.h>
#include <linux/landlock.h>
#include <linux/seccomp.h>
#include <linux/securebits.h>
#include <sched.h>
#include <seccomp.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

/* What later versions of Landlock added; the kernel's headers may be older than the kernel. */
enum { VERSION_WITH_REFER = 2, VERSION_WITH_TRUNCATE = 3, VERSION_WITH_SCOPES = 6 };
enum { ACCESS_REFER = 1 << 13, ACCESS_TRUNCATE = 1 << 14, SCOPE_SIGNALS = 1 << 1 };
typedef struct {
    uint64_t files, network, scopes;
} Ruleset;

enum {
    READING =
        LANDLOCK_ACCESS_FS_EXECUTE | LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR,
    OF_A_FILE = LANDLOCK_ACCESS_FS_EXECUTE | LANDLOCK_ACCESS_FS_READ_FILE |
                LANDLOCK_ACCESS_FS_WRITE_FILE | ACCESS_TRUNCATE,
    DEVICES = LANDLOCK_ACCESS_FS_MAKE_CHAR | LANDLOCK_ACCESS_FS_MAKE_BLOCK,
};

/* Stands in the filter for the confined process's id, which is not known before it starts. */
enum { OWN_ID = 0x7e57ab1e };

struct Confinement {
    int ruleset;
    struct sock_fprog filter;
};

/* Calls that reach only the process itself, or files that Landlock guards. All others fail. */
static const char allowed_calls[] =
    "read write readv writev pread64 pwrite64 preadv pwritev lseek _llseek close close_range dup "
    "dup2 dup3 pipe pipe2 poll ppoll select pselect6 epoll_create1 epoll_ctl epoll_wait "
    "epoll_pwait eventfd2 sendfile copy_file_range fsync fdatasync ftruncate fallocate fadvise64 "
    "flock creat stat lstat fstat newfstatat statx statfs fstatfs access faccessat faccessat2 "
    "readlink readlinkat getdents64 getcwd chdir fchdir mkdir mkdirat rmdir unlink unlinkat rename "
    "renameat renameat2 link linkat symlink symlinkat umask brk mmap mmap2 munmap mremap mprotect "
    "madvise msync mincore membarrier futex set_robust_list set_tid_address rseq arch_prctl fork "
    "vfork execve exit exit_group wait4 waitid rt_sigaction rt_sigprocmask rt_sigreturn "
    "rt_sigsuspend rt_sigpending rt_sigtimedwait sigaltstack restart_syscall pause alarm setitimer "
    "getitimer timer_create timer_settime timer_gettime timer_delete nanosleep clock_nanosleep "
    "clock_gettime clock_getres gettimeofday time times getrusage getrlimit setrlimit sysinfo "
    "uname getrandom getcpu sched_yield sched_getaffinity sched_getparam sched_getscheduler "
    "sched_get_priority_min sched_get_priority_max getpid getppid gettid getpgrp getuid geteuid "
    "getgid getegid getgroups getresuid getresgid";

static long landlock_version(void) {
    return syscall(SYS_landlock_create_ruleset, NULL, 0, LANDLOCK_CREATE_RULESET_VERSION);
}

const char *confine_problem(void) {
    if (landlock_version() < 1)
        return "this kernel does not offer Landlock";
    uint32_t action = SECCOMP_RET_ERRNO;
    if (syscall(SYS_seccomp, SECCOMP_GET_ACTION_AVAIL, 0, &action) != 0)
        return "this kernel does not offer seccomp filters";
    return NULL;
}

void access_add_installation(Arena *arena, Access *access, const char *prefix) {
    static const char *const folders[] = {"bin", "lib", "lib32", "lib64", "libexec", "include"};
    for (size_t i = 0; i < COUNT_OF(folders); i++)
        vec_push(arena, &access->readable, arena_printf(arena, "%s/%s", prefix, folders[i]));
}

static void allow_path(int ruleset, const char *path, uint64_t rights) {
    struct landlock_path_beneath_attr rule = {rights, open(path, O_PATH | O_CLOEXEC)};
    struct stat status;
    if (rule.parent_fd < 0)
        return;
    if (fstat(rule.parent_fd, &status) == 0 && !S_ISDIR(status.st_mode))
        rule.allowed_access &= OF_A_FILE;
    syscall(SYS_landlock_add_rule, ruleset, LANDLOCK_RULE_PATH_BENEATH, &rule, 0);
    close(rule.parent_fd);
}

static int make_ruleset(Arena *arena, const Access *access, long version) {
    Ruleset handled = {.files = (ACCESS_REFER - 1) |
                                (version >= VERSION_WITH_REFER ? ACCESS_REFER : 0) |
                                (version >= VERSION_WITH_TRUNCATE ? ACCESS_TRUNCATE : 0),
                       .scopes = version >= VERSION_WITH_SCOPES ? SCOPE_SIGNALS : 0};
    int ruleset = (int)syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0);
    if (ruleset < 0)
        return -1;
    Access system = {0};
    access_add_installation(arena, &system, "");
    access_add_installation(arena, &system, "/usr");
    access_add_installation(arena, &system, "/usr/local");
    for (size_t i = 0; i < system.readable.count; i++)
        allow_path(ruleset, system.readable.items[i], READING);
    for (size_t i = 0; i < access->readable.count; i++)
        allow_path(ruleset, access->readable.items[i], READING);
    allow_path(ruleset, "/etc/ld.so.cache", READING);
    allow_path(ruleset, "/dev/urandom", READING);
    allow_path(ruleset, "/dev/zero", READING);
    allow_path(ruleset, "/dev/null", handled.files);
    allow_path(ruleset, access->writable, handled.files & ~(uint64_t)DEVICES);
    return ruleset;
}

static void allow_if(scmp_filter_ctx filter, int call, unsigned argument, uint32_t mask,
                     uint32_t value) {
    seccomp_rule_add(filter, SCMP_ACT_ALLOW, call, 1,
                     SCMP_CMP(argument, SCMP_CMP_MASKED_EQ, mask, value));
}

/* Before Landlock guarded truncation, O_RDONLY | O_TRUNC could empty a file that is readable. */
static void allow_opening(scmp_filter_ctx filter, int call, unsigned flags) {
    allow_if(filter, call, flags, O_TRUNC, 0);
    allow_if(filter, call, flags, O_ACCMODE, O_WRONLY);
    allow_if(filter, call, flags, O_ACCMODE, O_RDWR);
}

static void add_rules(scmp_filter_ctx filter, long version) {
    g_auto(GStrv) names = g_strsplit(allowed_calls, " ", 0);
    for (char **name = names; *name; name++)
        seccomp_rule_add(filter, SCMP_ACT_ALLOW, seccomp_syscall_resolve_name(*name), 0);
    allow_opening(filter, SCMP_SYS(open), 1);
    allow_opening(filter, SCMP_SYS(openat), 2);
    allow_if(filter, SCMP_SYS(prlimit64), 0, UINT32_MAX, 0);
    /* The commands below F_SETOWN, which could aim signals at other processes. */
    allow_if(filter, SCMP_SYS(fcntl), 1, ~7U, 0);
    allow_if(filter, SCMP_SYS(fcntl), 1, UINT32_MAX, F_DUPFD_CLOEXEC);
    allow_if(filter, SCMP_SYS(clone), 0, CLONE_NEWUSER | CLONE_PARENT, 0);
    /* A filter cannot see the flags of clone3, and this answer makes libc use clone. */
    seccomp_rule_add(filter, SCMP_ACT_ERRNO(ENOSYS), SCMP_SYS(clone3), 0);
    seccomp_rule_add(filter, SCMP_ACT_ERRNO(ENOTTY), SCMP_SYS(ioctl), 0);
    const int signalling[] = {SCMP_SYS(kill), SCMP_SYS(tgkill)};
    for (size_t i = 0; i < COUNT_OF(signalling); i++) {
        if (version >= VERSION_WITH_SCOPES)
            seccomp_rule_add(filter, SCMP_ACT_ALLOW, signalling[i], 0);
        else
            allow_if(filter, signalling[i], 0, UINT32_MAX, OWN_ID);
    }
}

static bool make_filter(Arena *arena, long version, struct sock_fprog *program) {
    static GMutex libseccomp_lock; /* it probes the kernel into variables of its own */
    g_mutex_lock(&libseccomp_lock);
    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ERRNO(EPERM));
    add_rules(filter, version);
    int file = memfd_create("filter", MFD_CLOEXEC);
    size_t capacity = BPF_MAXINSNS * sizeof *program->filter;
    program->filter = arena_alloc(arena, capacity);
    ssize_t size =
        seccomp_export_bpf(filter, file) == 0 ? pread(file, program->filter, capacity, 0) : -1;
    program->len = (unsigned short)(size / (ssize_t)sizeof *program->filter);
    close(file);
    seccomp_release(filter);
    g_mutex_unlock(&libseccomp_lock);
    return size > 0;
}

static void release(void *confinement) {
    close(((Confinement *)confinement)->ruleset);
}

Confinement *confine_prepare(Arena *arena, const Access *access) {
    long version = landlock_version();
    Confinement *confinement = NEW(arena, Confinement);
    confinement->ruleset = make_ruleset(arena, access, version);
    if (confinement->ruleset < 0)
        return NULL;
    arena_defer(arena, release, confinement);
    return make_filter(arena, version, &confinement->filter) ? confinement : NULL;
}

bool confine_self(Confinement *confinement) {
    for (size_t i = 0; i < confinement->filter.len; i++)
        if (confinement->filter.filter[i].k == OWN_ID)
            confinement->filter.filter[i].k = (uint32_t)getpid();
    /* Otherwise root's exec counts as a gain of privilege, which makes addresses random again. */
    prctl(PR_SET_SECUREBITS, SECBIT_NOROOT | SECBIT_NOROOT_LOCKED, 0, 0, 0);
    struct __user_cap_header_struct header = {_LINUX_CAPABILITY_VERSION_3, 0};
    struct __user_cap_data_struct no_capabilities[2] = {{0}};
    return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
           syscall(SYS_capset, &header, no_capabilities) == 0 &&
           syscall(SYS_landlock_restrict_self, confinement->ruleset, 0) == 0 &&
           prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &confinement->filter) == 0;
}

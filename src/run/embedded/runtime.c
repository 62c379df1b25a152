/* Linked into every program that weft runs: the part of weft.h that needs an operating system. */
#include "records.h"

#include <ftw.h>
#include <signal.h>
#include <sys/wait.h>
#include <time.h>

/* Of <fcntl.h>, <link.h>, <malloc.h> and <pthread.h>, which every cold build would wait for. */
struct dl_phdr_info {
    size_t dlpi_addr;
    const char *dlpi_name;
};
int dl_iterate_phdr(int (*visit)(struct dl_phdr_info *, size_t, void *), void *data);
enum { M_PERTURB = -6 };
int mallopt(int option, int value);
pthread_t pthread_self(void);
enum { F_DUPFD_CLOEXEC = 1030 };
int fcntl(int file, int command, ...);

enum { WATCHED_FILES = 32, SPARE_FILES = 200 /* where the runtime's descriptors start */ };

#define TEXT_OF(x) #x
#define VERSION(major, minor, patch) TEXT_OF(major) "." TEXT_OF(minor) "." TEXT_OF(patch)

/* weft finds this in the object file. */
const char weft_compiler[] =
    "weft was compiled by "
#ifdef __clang__
    "clang " VERSION(__clang_major__, __clang_minor__, __clang_patchlevel__);
#else
    "gcc " VERSION(__GNUC__, __GNUC_MINOR__, __GNUC_PATCHLEVEL__);
#endif

static int is_copy;      /* this process was forked to evaluate one value */
static char *own_folder; /* where the program started, and may write */
static int is_trial;     /* of what the program does with other fresh memory */

#define LONGEST_FILL 16777216
#define TEXT_OF_VALUE(x) TEXT_OF(x)

/* The search for leaks would look in /proc, which a confined program cannot read. */
const char *__asan_default_options(void) {
    return "detect_leaks=0:handle_abort=1:handle_sigill=1:allocator_may_return_null=1:"
           "print_legend=0:detect_stack_use_after_return=1:malloc_fill_byte=254:"
           "max_malloc_fill_size=" TEXT_OF_VALUE(LONGEST_FILL);
}

/* ASan calls this with each new block. */
void __sanitizer_malloc_hook(void *block, size_t size) {
    if (is_trial)
        memset(block, 0, size < LONGEST_FILL ? size : LONGEST_FILL);
}

/* gcc 14's UBSan would read /proc for a stack trace, so it aborts and lets ASan print one. */
const char *__ubsan_default_options(void) {
#ifdef __clang__
    return "print_stacktrace=1";
#else
    return "abort_on_error=1";
#endif
}

static int note_library(struct dl_phdr_info *library, size_t size, void *unused) {
    (void)size, (void)unused;
    weft_begin();
    weft_put_text(library->dlpi_name);
    end_record('L');
    return 0;
}

/* Descriptor 2 is kept for reports of failure; what the program prints to stderr is output. The two
 * streams are buffered as on a terminal, and each can be closed or reopened by itself. */
__attribute__((constructor(101))) static void start(void) {
    channel = fdopen(CHANNEL, "w");
    dl_iterate_phdr(note_library, NULL);
    fflush(channel);
    setvbuf(stdout, NULL, _IOLBF, BUFSIZ);
    shown_output = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, SPARE_FILES);
    stderr = fdopen(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, SPARE_FILES), "w");
    setvbuf(stderr, NULL, _IONBF, 0);
    own_folder = getcwd(NULL, 0);
    const char *trial = getenv("WEFT_TRIAL");
    is_trial = trial && *trial == '1';
    unsetenv("WEFT_TRIAL");
    /* Without ASan, it is the usual run whose fresh blocks hold zeros. */
    if (is_trial)
        mallopt(M_PERTURB, 1);
}

void __assert_fail(const char *condition, const char *file, unsigned line, const char *function) {
    (void)function;
    dprintf(STDERR_FILENO, "%s:%u:0: assertion failed: %s\n", file, line, condition);
    abort();
}

/* Lets --deep see a use of the clock, however quickly the runs follow each other. */
__attribute__((weak)) time_t time(time_t *result) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    if (getenv("WEFT_OTHER_DAY"))
        now.tv_sec += ((400 * 24 + 5) * 60 + 7) * 60 + 11;
    return result ? *result = now.tv_sec : now.tv_sec;
}

/* The C library's own would use /tmp, whatever TMPDIR says. */
__attribute__((weak)) FILE *tmpfile(void) {
    char name[] = "tmpfile-XXXXXX";
    int file = mkstemp(name);
    return file >= 0 && unlink(name) == 0 ? fdopen(file, "w+") : NULL;
}

/* The linker sends the program's calls through these three, so that weft can explain a refusal. */

static void note_refusal(const char *path) {
    int saved_errno = errno;
    if (errno == EACCES || errno == EPERM || (errno == ENOENT && *path != '/')) {
        weft_begin();
        weft_put_text(path);
        weft_put_integer(saved_errno != ENOENT);
        end_record('D');
        fflush(channel);
    }
    errno = saved_errno;
}

FILE *__real_fopen(const char *path, const char *mode);
FILE *__wrap_fopen(const char *path, const char *mode) {
    FILE *file = __real_fopen(path, mode);
    if (!file && path && *path)
        note_refusal(path);
    return file;
}

int __real_open(const char *path, int flags, int mode);
int __wrap_open(const char *path, int flags, int mode) {
    int file = __real_open(path, flags, mode);
    if (file < 0 && path && *path)
        note_refusal(path);
    return file;
}

int __real_socket(int domain, int type, int protocol);
int __wrap_socket(int domain, int type, int protocol) {
    int file = __real_socket(domain, type, protocol);
    if (file < 0)
        note_refusal("");
    return file;
}

void weft_end_value(void) {
    end_record('V');
    if (is_copy) {
        fflush(channel);
        _exit(0);
    }
}

static unsigned long long files_sum;

static int add_to_sum(const char *path, const struct stat *status, int type, struct FTW *place) {
    (void)path, (void)type, (void)place;
    if (S_ISREG(status->st_mode))
        files_sum += status->st_ino + 3 * status->st_size + 5ULL * status->st_ctim.tv_nsec;
    return 0;
}

/* A number that changes with any file that the program can write, whether it has a name or not. */
static unsigned long long sum_of_files(void) {
    files_sum = 0;
    nftw(own_folder, add_to_sum, 8, FTW_PHYS);
    struct stat status;
    for (int file = CHANNEL + 1; file < WATCHED_FILES; file++)
        if (fstat(file, &status) == 0)
            add_to_sum(NULL, &status, 0, NULL);
    return files_sum;
}

/* True in a copy of the process, whose changes are lost when it has sent the value. Only files
 * are shared: the original puts their positions back, and fails if one was written. */
int weft_isolated_step(int step) {
    int saved_errno = errno, status = 0;
    weft_step(step);
    off_t positions[WATCHED_FILES], shown = lseek(shown_output, 0, SEEK_CUR);
    for (int file = 0; file < WATCHED_FILES; file++)
        positions[file] = file == CHANNEL ? -1 : lseek(file, 0, SEEK_CUR);
    unsigned long long files = sum_of_files();
    pid_t copy = fork();
    if (copy < 0)
        fail("this expression cannot be evaluated: %s", strerror(errno));
    if (copy == 0) {
        is_copy = 1;
        weft_begin();
        errno = saved_errno;
        return 1;
    }
    while (waitpid(copy, &status, 0) < 0 && errno == EINTR)
        continue;
    if (WIFSIGNALED(status))
        pthread_kill(pthread_self(), WTERMSIG(status));
    if (status)
        _exit(WEXITSTATUS(status));
    if (sum_of_files() != files)
        fail("%s", "an expression in the text must not change a file; do that in a cell");
    if (shown >= 0 &&
        (ftruncate(shown_output, shown) != 0 || lseek(shown_output, shown, SEEK_SET) < 0))
        fail("this expression's output cannot be discarded: %s", strerror(errno));
    for (int file = 0; file < WATCHED_FILES; file++)
        if (positions[file] >= 0)
            lseek(file, positions[file], SEEK_SET);
    errno = saved_errno;
    return 0;
}

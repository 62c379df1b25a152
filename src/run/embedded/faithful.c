/* AddressSanitizer replaces these functions with ones that a correct program can tell from the C
 * library's. The linker sends the program's calls here, where the sanitizer checks the memory and
 * the library gives the result. */
#include <errno.h>
#include <stddef.h>

/* Of <dlfcn.h>, <malloc.h> and <string.h>, which a cold build would wait for. */
enum { RTLD_LAZY = 1 };
void *dlopen(const char *name, int flags);
void *dlsym(void *library, const char *name);
void *memmove(void *to, const void *from, size_t size);
void *memalign(size_t alignment, size_t size);

typedef void Function(void);

static Function *from_library(Function **known, const char *name) {
    if (!*known) {
        int saved_errno = errno;
        *known = (Function *)dlsym(dlopen("libc.so.6", RTLD_LAZY), name);
        errno = saved_errno;
    }
    return *known;
}

/* The sanitizer's give only -1, 0 or 1. */
#define COMPARISON(name, parameters, arguments)                                                    \
    int __real_##name parameters;                                                                  \
    int __wrap_##name parameters {                                                                 \
        static Function *known;                                                                    \
        return __real_##name arguments ? ((int(*) parameters)from_library(&known, #name))arguments \
                                       : 0;                                                        \
    }
COMPARISON(strcmp, (const char *a, const char *b), (a, b))
COMPARISON(strcasecmp, (const char *a, const char *b), (a, b))
COMPARISON(strncmp, (const char *a, const char *b, size_t most), (a, b, most))
COMPARISON(strncasecmp, (const char *a, const char *b, size_t most), (a, b, most))

/* The sanitizer's first compares all neighbours. The memmove only has the bounds checked. */
void __wrap_qsort_r(void *items, size_t count, size_t size, void *compare, void *data) {
    static Function *known;
    if (count > 1)
        memmove(items, items, count * size);
    ((__typeof__(&__wrap_qsort_r))from_library(&known, "qsort_r"))(items, count, size, compare,
                                                                   data);
}

/* This is how the library defines it. */
void __wrap_qsort(void *items, size_t count, size_t size, void *compare) {
    __wrap_qsort_r(items, count, size, compare, NULL);
}

/* The sanitizer's refuses a size that is no multiple of the alignment, which C17 allows. */
void *__real_aligned_alloc(size_t alignment, size_t size);
void *__wrap_aligned_alloc(size_t alignment, size_t size) {
    return alignment && !(alignment & (alignment - 1)) ? memalign(alignment, size)
                                                       : __real_aligned_alloc(alignment, size);
}

#include "base/heap.h"

#include <malloc.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/prctl.h>

enum { HUGE_PAGE = 2 << 20, STEP = 30 << 20, USUAL_STEP = 128 << 10 };

void heap_set_up(void) {
    mallopt(M_TOP_PAD, STEP + HUGE_PAGE);
    mallopt(M_MMAP_THRESHOLD, STEP + HUGE_PAGE);
    heap_prepare_thread();
}

/* The block is never touched. Once freed, it is where malloc serves this thread from. */
void heap_prepare_thread(void) {
    char *block = malloc(STEP);
    if (block)
        madvise(block + -(uintptr_t)block % HUGE_PAGE, STEP - HUGE_PAGE, MADV_HUGEPAGE);
    free(block);
}

void heap_keep_small(void) {
    mallopt(M_TOP_PAD, USUAL_STEP);
    mallopt(M_MMAP_THRESHOLD, USUAL_STEP);
    prctl(PR_SET_THP_DISABLE, 1, 0, 0, 0);
}

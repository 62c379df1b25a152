/* libFuzzer's entry point, for the target that FUZZ_TARGET names. */
#include "targets.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_run(g_getenv("FUZZ_TARGET"), (Bytes){(const char *)data, size});
    return 0;
}
